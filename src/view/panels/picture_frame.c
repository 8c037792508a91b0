/* What goes round the picture: walls, a caption, a scale and a key to the colours. */
#include "view/panels/picture.h"

#include "base/utf8.h"
#include "text/number.h"

static Phrase caption_of(const View *view, int room)
{
    if (view->camera.zoom == 1 && view->play->lane_count > 1)
        return (Phrase){""};
    static const char GUESSED[] = "box guessed: --canvas WxH states it";
    if (view->camera.zoom == 1 && view_source(view)->box_guessed)
        return phrase("%s", room >= utf8_width(GUESSED) ? GUESSED : "box guessed");
    if (view->camera.zoom == 1)
        return phrase("%s", scene_title(view->scene));
    const Phrase zoom = phrase("zoom %sx", number_rounded(view->camera.zoom, 7).text);
    if (view->following && view->selected != NO_BALL)
        return phrase("%s, following ball %u", zoom.text, view->selected);
    return zoom;
}

/* Through the cells just outside a box. `sides` has the glyphs across and down. */
static void draw_border(Canvas canvas, Box inside, const char *sides)
{
    const Vec2 low = {inside.min.x - 0.5, inside.min.y - 0.5};
    const Vec2 high = {inside.max.x + 0.5, inside.max.y + 0.5};
    const Vec2 corners[] = {low, {high.x, low.y}, high, {low.x, high.y}};
    for (size_t i = 0; i < 4; i++)
        canvas_line(canvas, corners[i], corners[(i + 1) % 4], (uint32_t)sides[i % 2], STYLE_PLAIN);
    for (size_t i = 0; i < 4; i++)
        canvas_glyph(canvas, corners[i], '+', STYLE_PLAIN);
}

static Box within_edge(Cells cells)
{
    return (Box){{1, 1}, {cells.columns - 1, cells.rows - 1}};
}

/* The edge of the view is dotted, since balls pass through it. */
static void draw_edge(Canvas canvas)
{
    const Cells cells = canvas.cells;
    cells_clear(cells_rows(cells, 0, 1));
    cells_clear(cells_rows(cells, cells.rows - 1, 1));
    cells_clear(cells_part(cells, 0, 0, 1, cells.rows));
    cells_clear(cells_part(cells, cells.columns - 1, 0, 1, cells.rows));
    draw_border(canvas, within_edge(cells), ".:");
}

/* A bar that is 1, 2 or 5 times a power of ten long, in up to a third of the row. */
static void draw_scale(Cells row, double columns_per_unit)
{
    const double most = row.columns / 3.0 / columns_per_unit, power = pow(10, floor(log10(most)));
    const double length = power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1);
    const double columns = round(length * columns_per_unit);
    if (!(columns >= 2 && columns < row.columns))
        return;
    int column = cells_text(row, 0, 0, STYLE_PLAIN, " |");
    for (int i = 1; i < (int)columns; i++)
        column = cells_text(row, column, 0, STYLE_PLAIN, "-");
    cells_format(row, column, 0, STYLE_PLAIN, "| %s ", number_rounded(length, 7).text);
}

static void draw_key(Cells row)
{
    enum { WIDTH = sizeof " slow fast " - 1 };
    if (row.columns < 3 * WIDTH)
        return;
    const int column = cells_text(row, row.columns - WIDTH, 0, STYLE_OF(COLOUR_SLOW), " slow");
    cells_text(row, column, 0, STYLE_OF(COLOUR_FAST), " fast ");
}

void picture_frame(const Picture *picture)
{
    const Cells cells = picture->canvas.cells;
    const bool whole = picture->view->camera.zoom == 1;
    if (!whole)
        draw_edge(picture->canvas);
    draw_border(picture->canvas, picture->inside, picture->source->box_guessed ? ".:" : "-|");

    const Box box = whole ? picture->inside : within_edge(cells);
    const int left = (int)box.min.x + 1, width = (int)box_size(box).x - 2, room = width - 2;
    const Phrase caption = caption_of(picture->view, room);
    if (*caption.text && room > 3)
        cells_format(cells, left, (int)box.min.y - 1, STYLE_PLAIN, " %.*s ",
                     (int)utf8_fit(caption.text, room), caption.text);
    const Cells foot = cells_part(cells, left, (int)box.max.y, width, 1);
    if (!whole)
        draw_scale(foot, picture->lens.scale.x);
    if (picture->crowd_speed > 0)
        draw_key(foot);
}
