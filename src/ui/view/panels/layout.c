#include "ui/view/panels/layout.h"

#include "base/wrap.h"
#include "ui/view/panels/panels.h"

enum {
    NARROWEST_BOX = 30,
    NARROWEST_COMPARED_BOX = 38,
    NARROWEST_FOR_BELOW = 2 * SIDE_WIDTH + 4,
    WIDEST_SIDE = 80,
    FEWEST_ROWS_FOR_SIDE = 8,
    FEWEST_ROWS_FOR_HINTS = 6,
    FEWEST_ROWS_FOR_TRACK = 12,
    FEWEST_ROWS_FOR_TWO_TOTALS = 10,
    FEWEST_ROWS_FOR_TWO_TABLES = 30, /* applies only until the user asks for the tables */
    FEWEST_TABLE_ROWS = 4,
    FEWEST_GRAPH_ROWS = 8,
    MOST_GRAPH_ROWS = 16,
    SCORE_ROWS = 3,
    CENTRE_ROWS = 2,
    STRIP_ROWS = 3,   /* for a collision of two balls in a wide area */
    FINDING_ROWS = 2, /* extra rows for the explanation of a finding */
    IMPACT_ROWS = 6,  /* for a collision of two balls in a narrow area */
};

/* The position of the panels of numbers (the "figures"), relative to the box. */
typedef enum { SIDE_NONE, SIDE_RIGHT, SIDE_BELOW } Side;

static int least(int a, int b)
{
    return a < b ? a : b;
}

static int most(int a, int b)
{
    return a > b ? a : b;
}

/* Removes the last `rows` rows from `cells`, and returns them. */
static Cells take_bottom(Cells *cells, int rows)
{
    const int kept = most(cells->rows - rows, 0);
    const Cells taken = cells_rows(*cells, kept, cells->rows - kept);
    *cells = cells_rows(*cells, 0, kept);
    return taken;
}

/* Removes the last `columns` columns from `cells`, and returns them. */
static Cells take_right(Cells *cells, int columns)
{
    const int kept = most(cells->columns - columns, 0);
    const Cells taken = cells_part(*cells, kept, 0, cells->columns - kept, cells->rows);
    *cells = cells_part(*cells, 0, 0, kept, cells->rows);
    return taken;
}

/* ---- The boxes ---- */

static int lanes_of(const View *view)
{
    return view->play->lane_count > 1 ? 2 : 1;
}

/* Divides `cells` into one area for each run, side by side. */
static void share_among_lanes(Cells parts[MOST_LANES], const View *view, Cells cells)
{
    const int width = cells.columns / lanes_of(view);
    for (int i = 0; i < lanes_of(view); i++)
        parts[i] = cells_part(cells, i * width, 0, width, cells.rows);
}

static int score_rows(const View *view, int rows)
{
    return lanes_of(view) > 1 && rows > FEWEST_ROWS_FOR_SIDE ? SCORE_ROWS : 0;
}

/* Returns the scale, in columns per unit of length, at which the whole box fits an area of this
 * size. */
static double scale_in(const View *view, int columns, int rows)
{
    const Vec2 size = box_size(view_box(view));
    const int across = columns / lanes_of(view) - 2, down = rows - score_rows(view, rows) - 2;
    return smaller(across / size.x, down * CELL_ASPECT / size.y);
}

/* Returns the number of rows that the boxes need in an area of this size. */
static int rows_used(const View *view, int columns, int rows)
{
    const double inside = scale_in(view, columns, rows) * box_size(view_box(view)).y / CELL_ASPECT;
    if (view->camera.zoom > 1)
        return rows;
    return (int)smaller(larger(ceil(inside), 1) + 2 + score_rows(view, rows), rows);
}

static void place_lanes(WindowLayout *layout, const View *view)
{
    const Cells cells = layout->boxes;
    const int above = score_rows(view, cells.rows);
    layout->changes = cells_rows(cells, 0, above > 0);
    share_among_lanes(layout->scores, view, cells_rows(cells, 1, above - 1));
    share_among_lanes(layout->pictures, view, cells_rows(cells, above, cells.rows - above));
}

/* ---- The figures ---- */

static int table_height(const View *view)
{
    return (int)smaller((double)view_source(view)->count + 1, INT16_MAX);
}

/* Returns true if the histogram replaces the table: the scene is a crowd, and the user has not
 * chosen a panel. */
static bool shows_crowd(const View *view)
{
    return !view->table_chosen && !view_has_table(view);
}

/* Places a column of panels. From the top, these are the table or the histogram, the details,
 * and the collisions (unless the strip shows them). If rows are missing, the totals are left out
 * first, then the selected ball's weaker forces, and then the selected ball. */
static void place_column(WindowLayout *layout, const View *view, Cells cells, bool has_table)
{
    const bool has_impacts = layout->strip.rows == 0;
    const int wanted = has_table ? table_height(view) + 1 : 0;
    const int reserved = least(wanted, FEWEST_TABLE_ROWS + 1);
    int details = details_height(view) + 1;
    const int impacts =
        has_impacts ? impacts_height(view, SIDE_WIDTH, cells.rows - details - reserved) : 0;
    const int room = cells.rows - impacts + (impacts == 0);
    if (reserved + details > room)
        details = details_height(view) - TOTALS_ROWS;
    if (reserved + details > room)
        details = room - reserved > BALL_ROWS ? room - reserved : 0;
    int above = least(wanted, room - details);
    if (has_table) {
        layout->tables[0] = cells_rows(cells, 0, above - 1);
    } else if (shows_crowd(view)) {
        above = cells.rows - details - most(impacts_height(view, SIDE_WIDTH, 0), IMPACT_ROWS);
        above = above > FEWEST_GRAPH_ROWS ? least(above, MOST_GRAPH_ROWS) : 0;
        layout->crowd = cells_part(cells, 0, 0, cells.columns - 1, above - 1);
    }
    layout->details = cells_rows(cells, above, details - 1);
    if (has_impacts)
        layout->impacts =
            cells_part(cells, 0, above + details, SIDE_WIDTH, least(impacts, cells.rows));
}

static void place_right(WindowLayout *layout, const View *view)
{
    Cells *boxes = &layout->boxes;
    int width = boxes->columns - SIDE_WIDTH;
    if (lanes_of(view) == 1)
        width = camera_width(&view->camera, view_box(view), width, boxes->rows);
    layout->side = take_right(boxes, boxes->columns - width);
    const int indent = layout->side.columns > SIDE_WIDTH + 1;
    Cells inner = cells_part(layout->side, indent, 0, WIDEST_SIDE, boxes->rows);
    if (view->graphs) {
        layout->graphs = cells_part(inner, 0, 0, inner.columns - 1, inner.rows);
        return;
    }
    if (view->centre_of_mass)
        layout->centres[0] = take_bottom(&inner, CENTRE_ROWS);
    place_column(layout, view, inner, view_has_table(view));
}

static bool has_strip(const View *view, Side side)
{
    return side == SIDE_NONE || view->graphs || (side == SIDE_BELOW && view->selected != NO_BALL);
}

static int strip_rows(const View *view, int rows)
{
    const int wanted =
        STRIP_ROWS + (source_has_flag(view_source(view), SOURCE_HAS_FINDINGS) ? FINDING_ROWS : 0);
    return rows >= 4 * wanted ? wanted : rows >= 4 * STRIP_ROWS ? STRIP_ROWS : 0;
}

static int rows_below(const View *view)
{
    if (view->graphs)
        return FEWEST_GRAPH_ROWS;
    const int column = most(IMPACT_ROWS, details_height(view) - TOTALS_ROWS - 1);
    return most(column, view_has_table(view) ? least(table_height(view), FEWEST_IN_A_CROWD) : 0);
}

static void place_below(WindowLayout *layout, const View *view)
{
    Cells *boxes = &layout->boxes;
    const int impacts = layout->strip.rows == 0 ? impacts_height(view, SIDE_WIDTH, 0) : 0;
    const int needed = most(rows_below(view), impacts);
    layout->side =
        take_bottom(boxes, boxes->rows - rows_used(view, boxes->columns, boxes->rows - needed));
    const int gap = layout->side.rows > needed + TOTALS_ROWS;
    Cells inner = cells_rows(layout->side, gap, layout->side.rows - gap);
    if (view->graphs) {
        layout->graphs = cells_part(inner, 0, 0, inner.columns - 1, MOST_GRAPH_ROWS);
        return;
    }
    if (view_has_table(view)) {
        const Cells column = take_right(&inner, most(SIDE_WIDTH, inner.columns - WIDEST_SIDE));
        layout->tables[0] = cells_part(inner, 0, 0, inner.columns - 1, inner.rows);
        inner = column;
    }
    place_column(layout, view, inner, false);
}

/* Places the strip. It shows the collisions of this tick, or the totals if there are no
 * collisions. It grows only for a long finding or in a narrow window. */
static void place_strip(WindowLayout *layout, const View *view, Side side)
{
    Cells *boxes = &layout->boxes;
    const int needed = impacts_height(view, boxes->columns, 0);
    int rows = strip_rows(view, boxes->rows);
    rows = 2 * needed <= boxes->rows ? most(rows, needed) : rows;
    if (side == SIDE_NONE)
        rows = boxes->rows - rows_used(view, boxes->columns, boxes->rows - rows);
    layout->strip = take_bottom(boxes, rows);
    if (needed > 0)
        layout->impacts = layout->strip;
}

static int rows_above_strip(const View *view, Side side, Cells body)
{
    return body.rows - (has_strip(view, side) ? strip_rows(view, body.rows) : 0);
}

/* Chooses the side for the figures that leaves the larger box. If both sides are nearly equal,
 * the figures go to the right. */
static Side side_for(const View *view, Cells body)
{
    const bool asked = view_has_table(view) || view->graphs || view->selected != NO_BALL;
    const int narrowest = SIDE_WIDTH + NARROWEST_BOX;
    if (body.columns < narrowest || body.rows < FEWEST_ROWS_FOR_SIDE)
        return SIDE_NONE;
    const double right =
        scale_in(view, body.columns - SIDE_WIDTH, rows_above_strip(view, SIDE_RIGHT, body));
    /* The user has asked for no panel, so use only room that the box does not need. */
    if (!asked) {
        const double alone = scale_in(view, body.columns, rows_above_strip(view, SIDE_NONE, body));
        return right >= alone && view->camera.zoom == 1 ? SIDE_RIGHT : SIDE_NONE;
    }
    const double below =
        scale_in(view, body.columns, rows_above_strip(view, SIDE_BELOW, body) - rows_below(view));
    return body.columns >= NARROWEST_FOR_BELOW && below > 1.2 * right ? SIDE_BELOW : SIDE_RIGHT;
}

/* ---- Two runs ---- */

static int compared_table_rows(const View *view, Cells body, int lane_width)
{
    const bool is_wanted =
        view_has_table(view) && (view->table_chosen || body.rows >= FEWEST_ROWS_FOR_TWO_TABLES);
    if (!is_wanted || lane_width < SIDE_WIDTH || body.rows < 4 * FEWEST_TABLE_ROWS)
        return 0;
    const size_t on_the_right = lane_source(view->play->lanes[1])->count;
    const int wanted = most(table_height(view), (int)smaller((double)on_the_right + 1, INT16_MAX));
    return least(wanted, body.rows / 4);
}

/* Places two runs, each with its own totals and table under its box. The selected ball and the
 * collisions belong to the left run. */
static void place_two_runs(WindowLayout *layout, const View *view)
{
    const Cells body = layout->body;
    Cells *boxes = &layout->boxes;
    place_strip(layout, view, SIDE_BELOW);
    if (view->selected != NO_BALL && body.columns >= SIDE_WIDTH + 2 * NARROWEST_COMPARED_BOX) {
        layout->side = take_right(boxes, SIDE_WIDTH);
        layout->details = cells_rows(layout->side, 0, details_height(view) - TOTALS_ROWS - 1);
    }
    const int totals = body.rows >= FEWEST_ROWS_FOR_TWO_TOTALS ? TOTALS_ROWS : 0;
    const int centre = view->centre_of_mass ? CENTRE_ROWS : 0;
    const int table = compared_table_rows(view, body, boxes->columns / 2);
    const int figures = totals + centre + table;
    const int used = rows_used(view, boxes->columns, most(boxes->rows - figures, 0));
    layout->under_boxes = take_bottom(boxes, boxes->rows - used);
    const Cells under = layout->under_boxes;
    /* Leave an empty row above the table, if there is room. */
    const int table_row = totals + centre + (under.rows > figures);
    share_among_lanes(layout->totals, view, cells_rows(under, 0, totals));
    share_among_lanes(layout->centres, view, cells_rows(under, totals, centre));
    if (table > 0)
        share_among_lanes(layout->tables, view,
                          cells_rows(under, table_row, under.rows - table_row));
}

/* ---- The whole window ---- */

/* Places the box of one run with its panels, or the boxes of two runs with their shared graphs. */
static void place_with_side(WindowLayout *layout, const View *view)
{
    const Side side = side_for(view, layout->body);
    if (view->centre_of_mass && (side != SIDE_RIGHT || view->graphs))
        share_among_lanes(layout->centres, view,
                          take_bottom(&layout->boxes, lanes_of(view) > 1 ? CENTRE_ROWS : 1));
    if (has_strip(view, side))
        place_strip(layout, view, side);
    if (side == SIDE_RIGHT)
        place_right(layout, view);
    else if (side == SIDE_BELOW)
        place_below(layout, view);
    if (layout->impacts.rows == 0 && layout->details.rows < details_height(view))
        share_among_lanes(layout->totals, view, layout->strip);
}

static void place_box_screen(WindowLayout *layout, const View *view)
{
    layout->boxes = layout->body;
    if (lanes_of(view) > 1 && !view->graphs)
        place_two_runs(layout, view);
    else
        place_with_side(layout, view);
    place_lanes(layout, view);
}

WindowLayout layout_of(const View *view, Cells window)
{
    const bool hints = window.rows >= FEWEST_ROWS_FOR_HINTS;
    const bool prompt = view->overlay == &PROMPT_SCREEN && window.rows > 1;
    WindowLayout layout = {.top = cells_rows(window, 0, 1),
                           .foot = cells_rows(window, window.rows - 1, hints || prompt)};
    int end = window.rows - layout.foot.rows;
    /* A notice covers the key hints, and takes any more rows that it needs from the body. */
    if (*view->notice.message) {
        const int last = window.rows - prompt;
        const int height = least(wrap_count(view->notice.message, window.columns - 2), last - 1);
        layout.notice = cells_rows(window, last - height, height);
        const int lines = view->notice_lines
                              ? least(wrap_count(view->notice_lines, window.columns - 2),
                                      most(last - height - FEWEST_ROWS_FOR_SIDE, 0))
                              : 0;
        layout.notice_lines = cells_rows(window, last - height - lines, lines);
        end = least(end, last - height - lines);
    }
    layout.body = cells_rows(window, 1, end - 1);
    const bool is_covered = view->overlay == &HELP_SCREEN || view->overlay == &BREAKS_SCREEN ||
                            view->overlay == &CODE_SCREEN;
    if (view->screen == &BOX_SCREEN && !is_covered && window.rows >= FEWEST_ROWS_FOR_TRACK)
        layout.track = take_bottom(&layout.body, 1);
    if (view->screen == &BOX_SCREEN)
        place_box_screen(&layout, view);
    return layout;
}

static bool shows_table(const View *view)
{
    const Cells window = cells_create(view->columns, view->rows);
    /* The first row of the table is its heading. */
    const bool has_a_ball = layout_of(view, window).tables[0].rows >= 2;
    cells_destroy(window);
    return has_a_ball;
}

TableState layout_table_state(const View *view)
{
    if (shows_table(view))
        return TABLE_SHOWN;
    View asked = *view;
    asked.screen = &BOX_SCREEN;
    asked.table = asked.table_chosen = true;
    asked.graphs = false;
    return shows_table(&asked) ? TABLE_HIDDEN : TABLE_HAS_NO_ROOM;
}
