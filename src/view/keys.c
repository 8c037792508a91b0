#include "view/keys.h"

#include "base/memory.h"
#include "view/screens/screens.h"

/* ---- Time ---- */

static void pause_or_run(View *view, Key key)
{
    (void)key;
    player_toggle_pause(view->player);
    if (!view->play->paused)
        view_show(view, &BOX_SCREEN);
}

static void step(View *view, Key key)
{
    view_show(view, &BOX_SCREEN);
    player_step(view->player, key == ',' ? -1 : 1);
}

static void change_speed(View *view, Key key)
{
    player_scale_speed(view->player, key == '-' ? 0.5 : 2);
}

/* ---- Collisions ---- */

/* For the first event after the present one that passes the filter, or for the last before. */
static Query query_beside(const View *view, Filter filter, bool later)
{
    const Source *source = view_source(view);
    const bool inspecting = view->screen == &INSPECTOR_SCREEN;
    const uint64_t here = inspecting ? view->inspected.n : source->now.events;
    if (later) /* a trace ends, or waits */
        return (Query){filter, here + 1, UINT64_MAX, .wanted = 1,
                       .patience = source_is_trace(source) ? 0 : source_patience(source)};
    return (Query){filter, 1, here - (inspecting || source->now.kind == AT_EVENT), .wanted = 1,
                   .from_the_end = true};
}

static void jump(View *view, Key key)
{
    Filter filter = view->play->stops;
    filter.ball = view->selected;
    view_look_for(view, query_beside(view, filter, key == 'c'), true,
                  key == 'c' ? "There is no further collision." : "There is no earlier collision.");
}

static void jump_to_finding(View *view, Key key)
{
    if (!source_is_trace(view_source(view))) {
        view_notify(view, STYLE_STRONG, "Findings are faults in your own program: see --trace.");
        return;
    }
    Filter filter = view->listed;
    filter.events = ONLY_FINDINGS;
    view_look_for(view, query_beside(view, filter, key == 'x'), true,
                  key == 'x' ? "There is no further finding." : "There is no earlier finding.");
    view->stage_wanted = STAY_IN_THE_BOX;
}

static void inspect(View *view, Key key)
{
    (void)key;
    const Event *featured = view_featured(view);
    if (view->screen == &INSPECTOR_SCREEN) {
        view_show(view, &BOX_SCREEN);
    } else if (featured && featured->no_collision) {
        view_notify(
            view, STYLE_STRONG,
            phrase("Nothing to inspect: this is no collision (%s). C goes to the one before.",
                   cause_verdicts(featured->cause).text)
                .text);
    } else if (featured) {
        view_inspect(view, featured, 0);
        player_pause(view->player);
    } else {
        const Query latest = {{.kinds = KINDS_ALL, .ball = view->selected},
                              1,
                              view_source(view)->now.events,
                              .wanted = 1,
                              .from_the_end = true};
        view_look_for(view, latest, false, "No collision yet: c runs to the next one.");
    }
}

static void toggle_list(View *view, Key key)
{
    (void)key;
    view_show(view, view->screen == &LIST_SCREEN ? &BOX_SCREEN : &LIST_SCREEN);
    if (view->screen == &LIST_SCREEN) {
        player_go_to(view->player, view_source(view)->now);
        Filter filter = view->listed;
        filter.events = COLLISIONS_AND_FINDINGS;
        list_open(&view->list, view->play->lanes[0]->timeline, filter);
    }
}

static void toggle_break(View *view, Key key)
{
    (void)key;
    const BallId ball = view->selected;
    player_toggle_break(view->player, ball);
    const Phrase which = ball == NO_BALL ? phrase("any ball") : phrase("ball %u", ball);
    view_notify(view, STYLE_STRONG,
                phrase("Play %s when %s collides.",
                       player_breaks_on(view->player, ball) ? "breaks" : "no longer breaks",
                       which.text)
                    .text);
}

static void toggle_walls(View *view, Key key)
{
    (void)key;
    const bool walls = view->play->stops.kinds != KINDS_ALL;
    player_stop_at(view->player, walls ? KINDS_ALL : KINDS_BALL);
    view_notify(view, STYLE_STRONG,
                walls ? "c and breaks stop at walls and obstacles too."
                      : "c and breaks stop only where two balls meet.");
}

/* ---- Looking ---- */

static void select_ball(View *view, Key key)
{
    const Source *source = view_source(view);
    view->camera = view_camera(view, source); /* so that it stays, if none is next */
    const size_t none = source->count, found = source_find(source, view->selected);
    const size_t next =
        ((found == NOT_PRESENT ? none : found) + (key == TAB_KEY ? 1 : none)) % (none + 1);
    view->selected = next == none ? NO_BALL : source_label(source, next).id;
    if (view->screen == &INSPECTOR_SCREEN)
        view_notify(view, STYLE_STRONG,
                    view->selected == NO_BALL
                        ? "No ball is selected."
                        : phrase("Ball %u is selected, for c and e.", view->selected).text);
}

static void toggle_layer(View *view, Key key)
{
    view->table = view_has_table(view);
    view->table_chosen |= key == 'v';
    bool *layer = key == 'v'   ? &view->table
                  : key == 'a' ? &view->arrows
                  : key == 't' ? &view->trails
                               : &view->graphs;
    /* The graphs take the table's place, so asking for the table puts them away. */
    const bool hidden = view->screen != &BOX_SCREEN || (key == 'v' && view->graphs);
    *layer = hidden || !*layer;
    view->graphs &= key != 'v';
    view_show(view, &BOX_SCREEN);
}

static void toggle_centre(View *view, Key key)
{
    (void)key;
    view->centre_of_mass = view->screen != &BOX_SCREEN || !view->centre_of_mass;
    view_show(view, &BOX_SCREEN);
}

static void change_style(View *view, Key key)
{
    (void)key;
    view->drawing = (view->drawing + 1) % DRAWING_COUNT;
    view_notify(view, STYLE_STRONG, phrase("Style: %s.", DRAWING_NAMES[view->drawing]).text);
}

/* ---- The rest ---- */

static void toggle_mouse(View *view, Key key)
{
    (void)key;
    view->mouse = !view->mouse;
    view->aiming = NO_BALL;
    view_notify(view, STYLE_STRONG,
                view->mouse
                    ? "Mouse on: click selects, the wheel zooms, and a drag aims a paused ball."
                    : "Mouse off: text can be copied.");
}

static void start_editing(View *view, Key key)
{
    if (source_is_trace(view_source(view))) {
        view_notify(view, STYLE_STRONG,
                    "A trace cannot be edited, since your program made it. w saves this frame as a "
                    "scene, which can.");
        return;
    }
    if (view->selected == NO_BALL)
        view->selected =
            view->screen == &INSPECTOR_SCREEN ? view->inspector.walk.collision.ball : 0;
    view->editing_now = key == 'E';
    if (view->editing_now)
        player_pause(view->player);
    view->overlay = &PROMPT_SCREEN;
    view->edit[0] = '\0';
}

static void play(View *view, Key key)
{
    (void)key;
    if (view->is_probed)
        view->request = REQUEST_PLAY;
    else
        view_notify(view, STYLE_STRONG, "Only a .py program or a .html page can be played.");
}

static void show_help(View *view, Key key)
{
    (void)key;
    view->overlay = &HELP_SCREEN;
}

static void close_or_quit(View *view, Key key)
{
    (void)key;
    if (view->screen == &BOX_SCREEN)
        view->request = REQUEST_QUIT;
    view_show(view, &BOX_SCREEN);
}

/* clang-format off */
const Binding BINDINGS[] = {
    {"Time", "space p", "pause, run", {' ', 'p'}, .act = pause_or_run},
    {NULL, ". s", "one tick forward", {'.', 's'}, .act = step},
    {NULL, ",", "one tick back", {','}, .act = step},
    {NULL, "+ = -", "faster, slower", {'+', '=', '-'}, .act = change_speed},
    {NULL, "r", "restart, reading the file", {'r'}, .request = REQUEST_RELOAD},

    {"Collisions", "c C", "go to the next, previous", {'c', 'C'}, .act = jump},
    {NULL, "x X", "next, previous finding", {'x', 'X'}, .act = jump_to_finding},
    {NULL, "i", "inspect the latest, or close", {'i'}, .act = inspect},
    {NULL, "enter 1-6", "stages; also arrows, backspace",
     {ENTER_KEY, BACKSPACE_KEY, RIGHT_KEY, LEFT_KEY, '1', '2', '3', '4', '5', '6'},
     .screen = &INSPECTOR_SCREEN},
    {NULL, "l", "list them", {'l'}, .act = toggle_list},
    {NULL, "up down", "in the list; enter inspects",
     {ENTER_KEY, UP_KEY, DOWN_KEY, PAGE_UP_KEY, PAGE_DOWN_KEY, HOME_KEY, END_KEY},
     .screen = &LIST_SCREEN},
    {NULL, "b", "break on the selected ball", {'b'}, .act = toggle_break},
    {NULL, "k", "stop at walls, obstacles too", {'k'}, .act = toggle_walls},

    {"Looking", "tab", "select; shift-tab goes back", {TAB_KEY, BACK_TAB_KEY},
     .act = select_ball},
    {NULL, "v", "velocity table", {'v'}, .act = toggle_layer},
    {NULL, "a t", "velocity arrows, trails", {'a', 't'}, .act = toggle_layer},
    {NULL, "o", "centre of mass", {'o'}, .act = toggle_centre},
    {NULL, "u", "outline, braille, solid", {'u'}, .act = change_style},
    {NULL, "g", "graphs", {'g'}, .act = toggle_layer},
    {NULL, "z Z", "zoom in, out", {'z', 'Z'}, .screen = &BOX_SCREEN},
    {NULL, "f", "follow the selected ball", {'f'}, .screen = &BOX_SCREEN},
    {NULL, "arrows", "pan", {UP_KEY, DOWN_KEY, RIGHT_KEY, LEFT_KEY}, .screen = &BOX_SCREEN},

    {"Other", "e", "edit ball or setting, replay", {'e'}, .act = start_editing},
    {NULL, "E", "the same, from this moment", {'E'}, .act = start_editing},
    {NULL, "m", "mouse: select, zoom, aim", {'m'}, .act = toggle_mouse},
    {NULL, "P", "play your game, until esc", {'P'}, .act = play},
    {NULL, "d", "print velocities on quitting", {'d'}, .request = REQUEST_KEEP},
    {NULL, "w", "save as carom-TICK.scene", {'w'}, .request = REQUEST_SAVE},
    {NULL, "? h", "this help", {'?', 'h'}, .act = show_help},
    {NULL, "q", "close this, or quit", {'q'}, .act = close_or_quit},
};
/* clang-format on */

const size_t BINDING_COUNT = COUNT_OF(BINDINGS);

const Binding *binding_for(const View *view, Key key)
{
    for (const Binding *binding = BINDINGS; binding < BINDINGS + BINDING_COUNT; binding++)
        for (size_t i = 0; i < MOST_KEYS_BOUND && binding->keys[i] != NO_KEY; i++)
            if (binding->keys[i] == key && (!binding->screen || binding->screen == view->screen))
                return binding;
    return NULL;
}

Request view_key(View *view, Key key)
{
    const Binding *binding = binding_for(view, key);
    view->request = REQUEST_NONE;
    if (key & MOUSE_KEY) {
        const Screen *top = view->overlay ? view->overlay : view->screen;
        if (top->mouse)
            top->mouse(view, key_mouse(key));
    } else if (key & PASTED_KEY) {
        if (view->overlay == &PROMPT_SCREEN)
            view->overlay->key(view, key & ~PASTED_KEY);
    } else if (view->overlay) {
        view->overlay->key(view, key);
    } else if (binding) {
        view->notice.message[0] = '\0';
        view->request = binding->request;
        if (binding->screen)
            binding->screen->key(view, key);
        else if (binding->act)
            binding->act(view, key);
    }
    return view->request;
}
