/* The box, or two, and the panels beside it. Its own keys move the camera. */
#include "view/panels/panels.h"
#include "view/screens/screens.h"

#include <string.h>

enum { SHOWN_DIGITS = 5 };

static void move_camera(View *view, Key key)
{
    Camera *camera = &view->camera;
    const bool whole_box = camera->zoom == 1;
    *camera = view_camera(view, view_source(view));
    if (key == 'z' || key == 'Z') {
        camera_zoom(camera, view_box(view), key == 'z' ? 2 : 0.5);
        Ball ball;
        if (whole_box && view_selected_ball(view, view_source(view), &ball) && ball_is_sane(&ball))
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
            view_notify(view, STYLE_STRONG, "The whole box is in view: z zooms in.");
    }
}

/* The settings in which a run differs from the other one, unless they only follow from the rest. */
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

static void draw_score(const Source *source, const Source *other, Cells cells)
{
    const Tally *tally = &source->tally;
    const int column = cells_format(cells, 1, 0, STYLE_STRONG, "%s%s", source->name,
                                    differences(source, other).text);
    if (source->failure && !source_is_trace(source))
        cells_text(cells, column, 0, STYLE_ALERT, "  stuck");
    else if (tally->at_rest)
        cells_text(cells, column, 0, STYLE_PLAIN, "  at rest");
    const bool roomy = cells.columns >= SIDE_WIDTH;
    const int end =
        cells_format(cells, 1, 1, STYLE_PLAIN, "%s %llu  ", roomy ? "ball collisions" : "hits",
                     (unsigned long long)tally->ball_collisions);
    cells_format(cells, end, 1, tally->false_hits > 0 ? STYLE_ALERT : STYLE_PLAIN, "%s %llu",
                 roomy ? "false hits" : "false", (unsigned long long)tally->false_hits);
}

static void draw_figures(const View *view, const Layout *layout, const Encoder *encoder)
{
    cells_clear(layout->side);
    cells_clear(layout->strip);
    cells_clear(layout->centre);
    graphs_draw(view, (Canvas){layout->graphs, encoder});
    histogram_draw(view_source(view), "speeds", (Canvas){layout->crowd, encoder});
    table_draw(view, layout->table);
    details_draw(view, layout->details);
    totals_draw(view, layout->totals);
    impacts_draw(view, layout->impacts);
    centre_draw(view, layout->centre);
}

static void draw(const View *view, const Layout *layout, DrawOptions options)
{
    cells_clear(layout->boxes);
    for (size_t i = 0; i < view->play->lane_count; i++) {
        if (view->play->lane_count > 1)
            draw_score(lane_source(view->play->lanes[i]), lane_source(view->play->lanes[1 - i]),
                       layout->scores[i]);
        picture_draw(view, view->play->lanes[i], (Canvas){layout->pictures[i], options.encoder},
                     options.frugal);
    }
    if (options.figures)
        draw_figures(view, layout, options.encoder);
}

static void draw_foot(const View *view, Cells cells)
{
    if (view_is_busy(view))
        bar_draw_hints(cells, "space stop  q quit");
    else if (source_is_trace(view_source(view)))
        bar_draw_hints(cells, phrase("space %s  . step  , back  x next finding  c next collision  "
                                     "tab select  ? help  q quit",
                                     view->play->paused ? "run" : "pause")
                                  .text);
    else if (view->play->paused)
        bar_draw_hints(cells, "space run  . step  , back  c next collision  v velocities  tab "
                              "select  ? help  q quit");
    else
        bar_draw_hints(cells, "space pause  . step  c next collision  v velocities  tab select  g "
                              "graphs  ? help  q quit");
}

const Screen BOX_SCREEN = {move_camera, draw, draw_foot};
