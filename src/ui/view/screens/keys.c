/* This file has the action of each key, the table of bindings, and view_key(). */
#include "ui/view/screens/keys.h"

#include "base/memory.h"
#include "ui/view/screens/screens.h"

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

static void ask_where(View *view, Key key)
{
    (void)key;
    player_pause(view->player);
    view_ask(view, ASK_PLACE);
}

/* Repeats the latest search. Before the first search, it uses the first breakpoint that can be
 * reached more than once. */
static void repeat_search(View *view, Key key)
{
    When when = view->sought;
    for (size_t i = 0; i < view->play->breakpoint_count && when.kind == WHEN_START; i++) {
        const When *set = &view->play->breakpoints[i].when;
        when = set->kind == WHEN_TIME || set->kind == WHEN_TICK ? when : *set;
    }
    if (when.kind == WHEN_START)
        view_notify(view, STYLE_STRONG,
                    "There is no search to repeat. Press : and type a condition, such as speed>5.");
    else
        view_go(view, when, key == 'N');
}

static void go_by_page_or_to_end(View *view, Key key)
{
    const WhenKind kind = key == HOME_KEY ? WHEN_START : key == END_KEY ? WHEN_END : WHEN_RELATIVE;
    view_go(view, (When){kind, .value = key == PAGE_UP_KEY ? -TICKS_PER_SECOND : TICKS_PER_SECOND},
            false);
}

static void restart(View *view, Key key)
{
    view->request = key == 'R' ? REQUEST_RERUN : REQUEST_RELOAD;
}

/* ---- Collisions ---- */

static void jump(View *view, Key key)
{
    EventFilter filter = view->play->stops;
    filter.ball = view->selected;
    view_find_next(view, filter, key == 'C');
}

static void jump_to_finding(View *view, Key key)
{
    EventFilter filter = view->listed;
    filter.events = ONLY_FINDINGS;
    view_find_next(view, filter, key == 'X');
}

static void show_remedy(View *view)
{
    if (!view_present_fault(view)) {
        view_notify(view, STYLE_STRONG,
                    "There is no finding here. Press x to go to the next finding, and then F.");
        return;
    }
    player_go_to(view->player, view_source(view)->now);
    view->overlay = &REMEDY_SCREEN;
    view->remedy_scroll = 0;
}

/* Opens the latest collision at a stage of the inspector, or as SHOW_THE_CODE. */
static void look_back_for_hit(View *view, int stage)
{
    const EventQuery latest = {{.kinds = KINDS_ALL, .ball = view->selected},
                               1,
                               view_source(view)->now.events,
                               .wanted = 1,
                               .from_the_end = true};
    view_look_for(view, latest, false, "No collision yet. Press c to go to the next collision.");
    view->stage_wanted = stage;
}

static void show_code(View *view)
{
    const Event *event =
        view->screen == &INSPECTOR_SCREEN ? &view->inspected : view_main_event(view);
    if (view->is_probed && event)
        view_inspect(view, event, SHOW_THE_CODE);
    else if (view->is_probed)
        look_back_for_hit(view, SHOW_THE_CODE);
    else
        view_notify(
            view, STYLE_STRONG,
            source_has_flag(view_source(view), SOURCE_HAS_FINDINGS)
                ? "A trace has numbers, but no code. L shows the code of a .py program or "
                  "a .html page."
                : "This scene has no code of yours. Press i to see carom's own arithmetic.");
}

static void inspect(View *view, Key key)
{
    const Event *main_event = view_main_event(view);
    if (key == 'F') {
        show_remedy(view);
    } else if (key == 'L') {
        show_code(view);
    } else if (view->screen == &INSPECTOR_SCREEN) {
        view_show(view, &BOX_SCREEN);
    } else if (main_event && main_event->no_collision) {
        view_notify(view, STYLE_STRONG,
                    phrase("Nothing to inspect: this is not a collision. Press %s.",
                           main_event->counts ? "F for the fix" : "C for the previous hit")
                        .text);
    } else if (main_event) {
        view_inspect(view, main_event, 0);
        player_pause(view->player);
    } else {
        look_back_for_hit(view, 0);
    }
}

static void toggle_list(View *view, Key key)
{
    (void)key;
    if (view->screen == &LIST_SCREEN) {
        view_show(view, &BOX_SCREEN);
        return;
    }
    player_go_to(view->player, view_source(view)->now);
    view_open_list(view);
}

static void toggle_break(View *view, Key key)
{
    if (key == 'B') {
        view->overlay = &BREAKS_SCREEN;
        view->chosen_break = 0;
        return;
    }
    const BallId ball = view->selected;
    player_toggle_break(view->player, ball);
    const Phrase which = ball == NO_BALL ? phrase("any ball") : phrase("ball %u", ball);
    view_notify(view, STYLE_STRONG,
                phrase("Play %s when %s collides.",
                       player_breaks_on(view->player, ball) ? "will pause" : "will no longer pause",
                       which.text)
                    .text);
}

static void toggle_walls(View *view, Key key)
{
    (void)key;
    const bool walls = view->play->stops.kinds != KINDS_ALL;
    player_stop_at(view->player, walls ? KINDS_ALL : KINDS_BALL);
    view_notify(view, STYLE_STRONG,
                walls ? "The key c and breakpoints now also stop at walls and obstacles."
                      : "The key c and breakpoints now stop only when two balls collide.");
}

/* ---- Display ---- */

static void select_ball(View *view, Key key)
{
    const Source *source = view_source(view);
    /* Keep the camera where it is, in case no ball is selected next. */
    view->camera = view_camera(view, source);
    const size_t none = source->count, found = source_find(source, view->selected);
    const size_t next =
        ((found == NOT_PRESENT ? none : found) + (key == TAB_KEY ? 1 : none)) % (none + 1);
    view->selected = next == none ? NO_BALL : source_label(source, next).id;
    if (view->screen == &INSPECTOR_SCREEN)
        view_notify(
            view, STYLE_STRONG,
            view->selected == NO_BALL
                ? "No ball is selected."
                : phrase("Ball %u is selected. The keys c and e now apply to it.", view->selected)
                      .text);
}

static void toggle_table(View *view, Key key)
{
    (void)key;
    const TableState state = layout_table_state(view);
    view->table = state != TABLE_SHOWN;
    view->table_chosen = true;
    view->graphs = false; /* the graphs and the table use the same area */
    view_show(view, &BOX_SCREEN);
    if (state == TABLE_HAS_NO_ROOM)
        view_notify(view, STYLE_STRONG, "The window is too small for the table.");
}

static void toggle_layer(View *view, Key key)
{
    bool *layer = key == 'a' ? &view->arrows : key == 't' ? &view->trails : &view->graphs;
    *layer = view->screen != &BOX_SCREEN || !*layer;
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

/* ---- Other keys ---- */

static void toggle_mouse(View *view, Key key)
{
    (void)key;
    view->mouse = !view->mouse;
    view->aiming = NO_BALL;
    view_notify(view, STYLE_STRONG,
                view->mouse
                    ? "Mouse on: click to select, scroll to zoom, drag a paused ball to aim it."
                    : "Mouse off: you can select and copy text.");
}

static void start_editing(View *view, Key key)
{
    if (!source_has_flag(view_source(view), SOURCE_IS_EDITABLE)) {
        view_notify(
            view, STYLE_STRONG,
            "A trace cannot be edited, because your program made it. Press w to save this frame "
            "as a scene, which you can edit.");
        return;
    }
    if (view->selected == NO_BALL)
        view->selected =
            view->screen == &INSPECTOR_SCREEN ? view->inspector.explanation.collision.ball : 0;
    if (key == 'E')
        player_pause(view->player);
    view_ask(view, key == 'E' ? ASK_EDIT_NOW : ASK_EDIT);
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
    {"Time", "space p", "pause or run", {' ', 'p'}, .act = pause_or_run},
    {NULL, ". s ,", "step one tick (, steps back)", {'.', 's', ','}, .act = step},
    {NULL, "+ = -", "faster, slower", {'+', '=', '-'}, .act = change_speed},
    {NULL, ":", "go to 520, t=3, speed>5, diff", {':'}, .act = ask_where},
    {NULL, "n N", "repeat search: forward, back", {'n', 'N'}, .act = repeat_search},
    {NULL, "home end", "go to the start, the end", {HOME_KEY, END_KEY}, .act = go_by_page_or_to_end},
    {NULL, "pgup pgdn", "60 ticks back, forward", {PAGE_UP_KEY, PAGE_DOWN_KEY}, .act = go_by_page_or_to_end},
    {NULL, "r R", "restart; rerun and compare", {'r', 'R'}, .act = restart},

    {"Collisions", "c C", "next, previous collision", {'c', 'C'}, .act = jump},
    {NULL, "x X", "next, previous finding", {'x', 'X'}, .act = jump_to_finding},
    {NULL, "i L F", "inspect; your code; the fix", {'i', 'L', 'F'}, .act = inspect},
    {NULL, "enter 1-6", "next stage; choose a stage",
     {ENTER_KEY, BACKSPACE_KEY, RIGHT_KEY, LEFT_KEY, '1', '2', '3', '4', '5', '6'},
     .screen = &INSPECTOR_SCREEN},
    {NULL, "l", "list the collisions", {'l'}, .act = toggle_list},
    {NULL, "up down", NULL,
     {ENTER_KEY, UP_KEY, DOWN_KEY, PAGE_UP_KEY, PAGE_DOWN_KEY, HOME_KEY, END_KEY},
     .screen = &LIST_SCREEN},
    {NULL, "b B", "set a breakpoint; list them", {'b', 'B'}, .act = toggle_break},
    {NULL, "k", "also stop at walls, obstacles", {'k'}, .act = toggle_walls},

    {"Display", "tab", "next ball (shift-tab: back)", {TAB_KEY, BACK_TAB_KEY},
     .act = select_ball},
    {NULL, "v", "show, hide velocity table", {'v'}, .act = toggle_table},
    {NULL, "a t", "velocity arrows, trails", {'a', 't'}, .act = toggle_layer},
    {NULL, "o", "show the centre of mass", {'o'}, .act = toggle_centre},
    {NULL, "u", "change the drawing style", {'u'}, .act = change_style},
    {NULL, "g", "show, hide graphs", {'g'}, .act = toggle_layer},
    {NULL, "z Z", "zoom in, out", {'z', 'Z'}, .screen = &BOX_SCREEN},
    {NULL, "f", "follow the selected ball", {'f'}, .screen = &BOX_SCREEN},
    {NULL, "arrows", "move the view", {UP_KEY, DOWN_KEY, RIGHT_KEY, LEFT_KEY}, .screen = &BOX_SCREEN},

    {"Other", "e E", "edit from start; from now", {'e', 'E'}, .act = start_editing},
    {NULL, "m", "mouse: select, zoom, aim", {'m'}, .act = toggle_mouse},
    {NULL, "P", "play your game, until esc", {'P'}, .act = play},
    {NULL, "d", "print velocities on quitting", {'d'}, .request = REQUEST_KEEP},
    {NULL, "w", "save as carom-TICK.scene", {'w'}, .request = REQUEST_SAVE},
    {NULL, "? h", "this help", {'?', 'h'}, .act = show_help},
    {NULL, "q", "close a screen, or quit", {'q'}, .act = close_or_quit},
};
/* clang-format on */

const size_t BINDING_COUNT = COUNT_OF(BINDINGS);

const Binding *binding_for(const View *view, Key key)
{
    const Binding *found = NULL;
    for (const Binding *binding = BINDINGS; binding < BINDINGS + BINDING_COUNT; binding++)
        for (size_t i = 0; i < MOST_KEYS_BOUND && binding->keys[i] != NO_KEY; i++)
            if (binding->keys[i] == key &&
                (binding->screen ? binding->screen == view->screen : !found))
                found = binding;
    return found;
}

/* Stops an unfinished "go to" command or a wait for verdicts, as any key does. Returns true if the
 * key must do nothing more, because its usual action would start play again. */
static bool only_stops_go_to(View *view, Key key)
{
    if (!(view->progress.is_under_way || view->play->awaits_verdicts) || view_passes_keys(view) ||
        key & (MOUSE_KEY | PASTED_KEY))
        return false;
    view->progress.is_under_way = false;
    player_pause(view->player);
    const Binding *binding = binding_for(view, key);
    return binding && binding->act == pause_or_run;
}

Request view_key(View *view, Key key)
{
    const Binding *binding = binding_for(view, key);
    view->request = REQUEST_NONE;
    if (only_stops_go_to(view, key))
        return REQUEST_NONE;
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
