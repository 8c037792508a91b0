/* This is the main screen: one or two boxes, and the panels beside them. Its own keys move the
 * camera, and it handles the mouse. This file also defines GAME_SCREEN, which looks the same but
 * sends keys and the mouse to the user's program. */
#include "base/text/number.h"
#include "ui/view/panels/panels.h"
#include "ui/view/screens/screens.h"

#include <string.h>

enum { SHOWN_DIGITS = 5, FEWEST_COLUMNS_FOR_LONG_HINTS = 110 };

/* ---- Keys ---- */

static void move_camera(View *view, Key key)
{
    Camera *camera = &view->camera;
    const bool whole_box = camera->zoom == 1;
    *camera = view_camera(view, view_source(view));
    if (key == 'z' || key == 'Z') {
        camera_zoom(camera, view_box(view), key == 'z' ? 2 : 0.5);
        Ball ball;
        if (whole_box && view_selected_ball(view, view_source(view), &ball) &&
            ball_is_in_range(&ball))
            camera_aim(camera, view_box(view), ball.pos);
        else if (whole_box)
            view_aim_at_fault(view);
    } else if (key == 'f') {
        view->following = !view->following || view->selected == NO_BALL;
        if (view->selected == NO_BALL && view_source(view)->count > 0)
            view->selected = source_label(view_source(view), 0).id;
        if (view->following && whole_box)
            camera_zoom(camera, view_box(view), 2);
    } else {
        view->following = false;
        const int right = (key == RIGHT_KEY) - (key == LEFT_KEY),
                  up = (key == UP_KEY) - (key == DOWN_KEY);
        camera_pan(camera, view_box(view), (Vec2){right, up});
        if (whole_box)
            view_notify(view, STYLE_STRONG,
                        "The whole box is already visible. Press z to zoom in.");
    }
}

/* ---- The mouse ---- */

/* A drag across this fraction of the picture's width gives a ball the speed of the scene's
 * fastest ball. */
static const double FULL_DRAG = 0.2;

/* The mouse's position in the world of the run whose picture is under the mouse. */
typedef struct {
    const Source *source;
    Vec2 pos;
    double column, width; /* the widths of one cell and of the picture, in world units */
    bool inside;
} Pointer;

static Pointer point_at(const View *view, Mouse mouse)
{
    const Cells window = cells_create(view->columns, view->rows);
    const WindowLayout layout = layout_of(view, window);
    Pointer pointer = {.inside = false};
    for (size_t i = 0; i < view->play->lane_count && !pointer.inside; i++) {
        const Cells picture = layout.pictures[i];
        if (picture.rows == 0)
            break;
        const int offset = (int)(picture.first - window.first);
        const int column = mouse.column - offset % window.stride,
                  row = mouse.row - offset / window.stride;
        const Source *source = lane_source(view->play->lanes[i]);
        const Camera camera = view_camera(view, source);
        const Projection projection =
            camera_projection(&camera, source->world.box, picture.columns, picture.rows);
        const Vec2 from_anchor = vec2_sub((Vec2){column + 0.5, row + 0.5}, projection.anchor);
        pointer = (Pointer){source,
                            vec2_add(projection.origin, (Vec2){from_anchor.x / projection.scale.x,
                                                               from_anchor.y / projection.scale.y}),
                            1 / projection.scale.x, picture.columns / projection.scale.x,
                            cells_at(picture, column, row) != NULL};
        pointer.inside |= view->aiming != NO_BALL; /* a drag may leave the picture */
    }
    cells_destroy(window);
    return pointer;
}

/* Returns the ball under the mouse, or NO_BALL. A small ball is hard to click, so a click within
 * two columns of a ball also counts. */
static BallId ball_under(const Pointer *pointer)
{
    BallId nearest = NO_BALL;
    double least = 2 * pointer->column;
    for (size_t i = 0; i < pointer->source->count; i++) {
        const Ball ball = source_ball(pointer->source, i);
        const double gap = vec2_length(vec2_sub(ball.pos, pointer->pos)) - fmax(ball.r, 0);
        nearest = gap < least ? source_label(pointer->source, i).id : nearest;
        least = fmin(gap, least);
    }
    return nearest;
}

/* Handles a drag that sets a ball's velocity. A drag that ends on the ball counts as a click,
 * and changes nothing. */
static void drag(View *view, const Pointer *pointer, bool released)
{
    Ball ball;
    const bool present =
        view_selected_ball(view, view_source(view), &ball) && view->selected == view->aiming;
    const Vec2 pull = present ? vec2_sub(pointer->pos, ball.pos) : (Vec2){0, 0};
    /* A click can open a panel, which moves the box under the mouse. So a release counts only
     * after a drag. */
    const bool dragged = !released || view->aimed;
    const bool aimed = present && dragged && view->play->paused &&
                       vec2_length(pull) > ball.r + 2 * pointer->column;
    const double speed = view->scales.speed > 0 ? view->scales.speed : pointer->width / 4;
    const Vec2 vel = vec2_scale(pull, speed / (FULL_DRAG * pointer->width));
    view->aim = pointer->pos;
    view->aimed = aimed;
    view->aiming = released ? NO_BALL : view->aiming;
    snprintf(view->edit, sizeof view->edit, "vx=%s vy=%s", number_rounded(vel.x, 3).text,
             number_rounded(vel.y, 3).text);
    view_notify(view, STYLE_STRONG,
                aimed && !released ? phrase("Release the button to set %s.", view->edit).text : "");
    view->request = aimed && released ? REQUEST_EDIT_NOW : REQUEST_NONE;
}

/* Zooms so that the point under the mouse stays under it. */
static void zoom(View *view, const Pointer *pointer, double factor)
{
    const Box box = pointer->source->world.box;
    Camera *camera = &view->camera;
    *camera = view_camera(view, pointer->source);
    const Camera before = *camera;
    camera_zoom(camera, box, factor);
    camera_aim(
        camera, box,
        vec2_step(pointer->pos, vec2_sub(before.centre, pointer->pos), before.zoom / camera->zoom));
}

/* Handles a click or a drag on the timeline. Returns false if the button was pressed somewhere
 * else. The drag may leave the timeline's row. */
static bool scrub(View *view, Mouse mouse)
{
    const Cells window = cells_create(view->columns, view->rows);
    const Cells track = layout_of(view, window).track;
    if (mouse.action == MOUSE_PRESS)
        view->scrubbing = track.rows > 0 && cells_at(window, 0, mouse.row) == track.first;
    const bool scrubs = view->scrubbing;
    view->scrubbing &= mouse.action != MOUSE_RELEASE;
    if (scrubs && (mouse.action == MOUSE_PRESS || mouse.action == MOUSE_DRAG)) {
        view_go_to_tick(view, track_tick_at(view, track, mouse.column));
        view_notify(view, STYLE_PLAIN, "");
    }
    cells_destroy(window);
    return scrubs;
}

/* A click selects a ball, a drag sets its velocity, and the wheel zooms. */
static void use_mouse(View *view, Mouse mouse)
{
    if (scrub(view, mouse))
        return;
    if (mouse.action == MOUSE_PRESS)
        view->aiming = NO_BALL;
    const Pointer pointer = point_at(view, mouse);
    if (!pointer.inside)
        return;
    if (mouse.action == MOUSE_PRESS) {
        view->camera = view_camera(view, view_source(view));
        view->selected = ball_under(&pointer);
        view->aiming = view->play->paused &&
                               source_has_flag(view_source(view), SOURCE_IS_EDITABLE) &&
                               pointer.source == view_source(view)
                           ? view->selected
                           : NO_BALL;
        view->aimed = false;
    } else if (mouse.action == MOUSE_WHEEL_UP || mouse.action == MOUSE_WHEEL_DOWN) {
        zoom(view, &pointer, mouse.action == MOUSE_WHEEL_UP ? 2 : 0.5);
    } else if (view->aiming != NO_BALL) {
        drag(view, &pointer, mouse.action == MOUSE_RELEASE);
    }
}

/* ---- Drawing ---- */

/* Lists the settings of `source` that differ from those of `other`. A setting that was given for
 * neither run is left out, because it follows from the other settings. */
static Phrase differences(const Source *source, const Source *other)
{
    const Settings *own = &source->scene->settings, *theirs = &other->scene->settings;
    Phrase list = {""};
    for (Setting setting = 0; setting < SETTING_COUNT; setting++) {
        if (setting == SETTING_ENGINE || !(own->given[setting] || theirs->given[setting]))
            continue;
        const Phrase exact = settings_write(own, setting, 0);
        if (strcmp(exact.text, settings_write(theirs, setting, 0).text) != 0)
            list = phrase("%s  %s %s", list.text, SETTING_NAMES[setting],
                          settings_write(own, setting, SHOWN_DIGITS).text);
    }
    return list;
}

static void draw_score(const Lane *lane, const Source *other, Cells cells)
{
    const Source *source = lane_source(lane);
    const RunStats *stats = &source->stats;
    const int column = cells_format(cells, 1, 0, STYLE_STRONG, "%s%s", lane->name,
                                    differences(source, other).text);
    if (source->failure)
        cells_format(cells, column, 0, STYLE_ALERT, "  %s",
                     source_has_flag(source, SOURCE_HAS_END) ? source->failure : "stuck");
    else if (source_has_flag(source, SOURCE_HAS_END) && source->now.tick < other->now.tick &&
             lane_extent(lane).is_whole)
        cells_text(cells, column, 0, STYLE_PLAIN, "  ended");
    else if (stats->at_rest)
        cells_text(cells, column, 0, STYLE_PLAIN, "  at rest");
    const bool roomy = cells.columns >= SIDE_WIDTH;
    const int end =
        cells_format(cells, 1, 1, STYLE_PLAIN, "%s %llu  ", roomy ? "ball collisions" : "hits",
                     (unsigned long long)stats->ball_collisions);
    cells_format(cells, end, 1, stats->false_hits > 0 ? STYLE_ALERT : STYLE_PLAIN, "%s %llu",
                 roomy ? "false hits" : "false", (unsigned long long)stats->false_hits);
}

static void draw_figures(const View *view, const WindowLayout *layout, const Encoder *encoder)
{
    cells_clear(layout->side);
    cells_clear(layout->strip);
    cells_clear(layout->under_boxes);
    graphs_draw(view, (Canvas){layout->graphs, encoder});
    histogram_draw(view_source(view), "speeds", (Canvas){layout->crowd, encoder});
    details_draw(view, layout->details);
    impacts_draw(view, layout->impacts);
    for (size_t i = 0; i < view->play->lane_count; i++) {
        const Source *source = lane_source(view->play->lanes[i]);
        table_draw(view, source, layout->tables[i]);
        totals_draw(view, source, layout->totals[i]);
        centre_draw(view, source, layout->centres[i]);
    }
}

static void draw(const View *view, const WindowLayout *layout, DrawOptions options)
{
    cells_clear(layout->boxes);
    for (size_t i = 0; i < view->play->lane_count; i++) {
        if (view->play->lane_count > 1)
            draw_score(view->play->lanes[i], lane_source(view->play->lanes[1 - i]),
                       layout->scores[i]);
        picture_draw(view, view->play->lanes[i], (Canvas){layout->pictures[i], options.encoder},
                     options.saves_bytes);
    }
    changes_draw(view, layout->changes);
    track_draw(view, layout->track);
    if (options.figures)
        draw_figures(view, layout, options.encoder);
}

static void draw_progress(const View *view, Cells cells)
{
    const GoToProgress *progress = &view->progress;
    const int64_t start =
        /* To go back, the player replays the run from the start. */
        progress->to < progress->from ? 0 : progress->from;
    const double share =
        (double)(view_source(view)->now.tick - start) / larger((double)(progress->to - start), 1);
    const Phrase doing = progress->to < 0 ? phrase("Looking for %s.", progress->what.text)
                                          : phrase("Going there: %.0f%%.",
                                                   floor(100 * smaller(larger(share, 0), 1)));
    cells_text(cells, cells_text(cells, 1, 0, STYLE_STRONG, doing.text), 0, STYLE_PLAIN,
               " Any key stops.");
}

/* Returns the hint that says what the key v will do now. The hint is empty if the table does not
 * fit. */
static const char *table_hint(const View *view, bool wide)
{
    const TableState state = layout_table_state(view);
    if (state == TABLE_HAS_NO_ROOM)
        return "";
    if (state == TABLE_SHOWN)
        return wide ? "v hide velocities  " : "v hide table  ";
    return wide ? "v show velocities  " : "v velocities  ";
}

static void draw_hints(const View *view, Cells cells)
{
    const bool paused = view->play->paused, wide = cells.columns >= FEWEST_COLUMNS_FOR_LONG_HINTS;
    const char *collision = wide ? "c next collision" : "c next hit";
    const char *print = wide ? "d print velocities" : "d print";
    char hints[256];
    if (source_has_flag(view_source(view), SOURCE_HAS_FINDINGS))
        snprintf(
            hints, sizeof hints,
            "%s%sspace %s  . step  , back  x next finding  : go to  %s%s  %s  tab select  ? help  "
            "q quit",
            paused && view->is_probed && view_main_event(view) ? "L your code  " : "",
            paused && view_present_fault(view) ? "F show the fix  " : "", paused ? "run" : "pause",
            view->is_probed ? "P play  " : "", print, collision);
    else if (paused)
        snprintf(hints, sizeof hints,
                 "space run  . step  , back  %s  %s%s  : go to  tab select  ? help  q quit",
                 collision, table_hint(view, wide), print);
    else
        snprintf(hints, sizeof hints,
                 "space pause  . step  %s  %s%s  tab select  g %sgraphs  ? help  q quit", collision,
                 table_hint(view, wide), print, view->graphs ? "hide " : "");
    bar_draw_hints(cells, hints);
}

static void draw_foot(const View *view, Cells cells)
{
    if (view->progress.is_under_way)
        draw_progress(view, cells);
    else if (view_is_busy(view))
        bar_draw_hints(cells, "space stop  q quit");
    else
        draw_hints(view, cells);
}

const Screen BOX_SCREEN = {move_camera, draw, draw_foot, .mouse = use_mouse};

/* ---- While the user plays the program ---- */

static void pass_key(View *view, Key key)
{
    if (key == ESCAPE_KEY) {
        view->overlay = NULL;
        player_pause(view->player);
    } else {
        view->request = REQUEST_PASS;
    }
}

static void pass_mouse(View *view, Mouse mouse)
{
    const Pointer pointer = point_at(view, mouse);
    view->pointer = pointer.pos;
    if (pointer.source && (pointer.inside || mouse.action != MOUSE_PRESS))
        view->request = REQUEST_PASS;
}

static void draw_game_foot(const View *view, Cells cells)
{
    (void)view;
    const int end = cells_text(cells, 1, 0, STYLE_HIGHLIGHT, "PLAYING");
    bar_draw_hints(cells_part(cells, end + 1, 0, cells.columns, 1),
                   "esc pause, to step back  keys and mouse go to your program");
}

const Screen GAME_SCREEN = {pass_key, draw, draw_game_foot, pass_mouse};
