/* The view is the interactive screen of carom. It receives keys, and draws into a grid of cells.
 * It uses no terminal, clock or file: the loop in app/ does that. Drawing never changes the
 * view.
 *
 * Words used in this folder: a "screen" fills the window, and an "overlay" is a screen that is
 * shown over another and takes all keys. A "panel" is one part of a screen. A "lane" is one run;
 * two lanes are shown side by side to compare them. A "notice" is a message at the bottom of the
 * window. A "crowd" is a scene with too many balls to show each ball's details.
 *
 * The functions are defined in view.c, except in the sections that name another file. */
#ifndef CAROM_UI_VIEW_VIEW_H
#define CAROM_UI_VIEW_VIEW_H

#include "replay/playback/event_list.h"
#include "replay/playback/player.h"
#include "report/run_rows.h"
#include "ui/draw/camera.h"
#include "ui/view/inspector/stage.h"
#include "ui/view/inspector/stepper.h"

/* An action that a key asks for, but that only the caller can do, because it needs files or the
 * user's program. */
typedef enum {
    REQUEST_NONE,
    REQUEST_QUIT,
    /* Read the input again, and then call view_load(). */
    REQUEST_RELOAD,
    /* Read the input again, and keep the present run as the second lane. Then call view_load(),
     * and view_go() to the present tick. */
    REQUEST_RERUN,
    /* Apply the text in `edit` to the `selected` ball at the start of the run. Then call
     * view_load(). */
    REQUEST_EDIT,
    /* Apply the text in `edit` to the `selected` ball as it is now, and start a new run from
     * this moment. Then call view_load(). */
    REQUEST_EDIT_NOW,
    /* Save the present moment as a scene file. */
    REQUEST_SAVE,
    /* Keep the velocities of this tick, to print them when carom quits. */
    REQUEST_KEEP,
    /* Let the user play their program from this moment. Then call view_load() and
     * view_pass_keys(). */
    REQUEST_PLAY,
    /* Send this key to the user's program. For a mouse event, the position is in `pointer`. */
    REQUEST_PASS,
} Request;

/* screens/screens.h defines the type. Each screen is defined in a file of screens/. */
typedef struct Screen Screen;
extern const Screen BOX_SCREEN, INSPECTOR_SCREEN, LIST_SCREEN;
/* These screens are overlays. */
extern const Screen HELP_SCREEN, PROMPT_SCREEN, BREAKS_SCREEN, GAME_SCREEN, REMEDY_SCREEN,
    CODE_SCREEN;

/* Values for a stage of the inspector. They mean: do not open the inspector, but show the box, or
 * the user's code. */
enum { STAY_IN_THE_BOX = -1, SHOW_THE_CODE = -2 };

/* The question that the prompt asks. */
typedef enum {
    ASK_EDIT,     /* new values for the start of the run */
    ASK_EDIT_NOW, /* new values for the present moment */
    ASK_PLACE,    /* a moment to go to */
    ASK_BREAK     /* a new breakpoint */
} PromptKind;

/* The progress of a "go to" command, which can take a long time. Any key stops the command. */
typedef struct {
    bool is_under_way;
    int64_t from; /* the tick at which the command started */
    int64_t to;   /* the tick to reach, or -1 for a search */
    Phrase what;  /* for a search, the text after "Looking for" */
} GoToProgress;

typedef struct {
    Player *player;        /* not owned */
    const PlayState *play; /* the state of `player` */
    const Scene *scene;    /* the scene of the first lane */
    Scales scales;         /* typical sizes in the scene, which decide how numbers are rounded */
    EventFilter listed;    /* the events that the list shows, and that the key x visits */

    const Screen *screen;
    const Screen *overlay;              /* NULL if there is none */
    Request request;                    /* the request of the latest key */
    bool table, graphs, arrows, trails; /* the user has turned on these parts of the box screen */
    bool following;                     /* the camera follows the selected ball */
    bool table_chosen;   /* the user has set `table`; until then, see view_has_table() */
    bool centre_of_mass; /* the centre of mass is shown */
    bool mouse;          /* the user has turned on the mouse */
    bool told_of_solver; /* the notice that suggests the solver engine has been shown */
    bool scrubbing;      /* the mouse button was pressed on the timeline, and is still down */
    bool shows_earlier;  /* the second lane is the run from before the key R */
    Drawing drawing;
    int columns, rows; /* the size of the window */
    BallId selected;   /* NO_BALL if no ball is selected */
    BallId aiming;     /* the ball whose velocity the user is setting with a drag, or NO_BALL */
    Vec2 aim;          /* the point of the world that the drag has reached */
    bool aimed;        /* `aim` is far enough from the ball to set a velocity */
    Vec2 pointer;      /* the mouse's position in the world, for REQUEST_PASS */
    Camera camera;
    EventList list;  /* the contents of the list screen, while it is open */
    Event inspected; /* the event that the inspector shows */
    Inspector inspector;
    int stage_wanted; /* the stage to open when a search finds its event, or STAY_IN_THE_BOX */
    Phrase not_found; /* the notice to show if the search finds nothing */
    PromptKind prompt_kind;
    char edit[120]; /* the text typed at the prompt, or made by a drag */
    GoToProgress progress;
    bool missed_goal; /* the latest view_go() ended without reaching its goal */
    bool goal_is_end; /* the goal of the latest view_go() was the end of the run */
    When sought;      /* the keys n and N search for this; its kind is WHEN_START until it is set */
    size_t chosen_break; /* the index of the highlighted row in the list of breakpoints */

    size_t kept_ticks; /* the number of ticks that the key d has kept, to print at the end */

    /* While CODE_SCREEN is open and the stepper has no listing, the caller must record the event
     * `recorded`. It updates `recorded_frames`, and at the end calls view_show_listing(). */
    Event recorded;
    int64_t recorded_frames;
    Stepper stepper;

    int remedy_scroll; /* the rows of the remedy that are scrolled out at the top */

    Language language;  /* of the examples in a remedy */
    bool is_probed;     /* the run comes from a program with a probe, so the user can play it */
    const char *prints; /* the program's last output, shown if it fails; not owned; or NULL */

    Error notice;             /* its message is empty if there is no notice */
    const char *notice_lines; /* more lines to show above the notice; not owned; or NULL */
    Style notice_style;
    double notice_seconds; /* the seconds of play until the notice disappears */
} View;

/* Creates a view of a player that already has its lanes. The player must live longer than the
 * view. Free the result with view_destroy(). */
View *view_create(Player *player, EventFilter listed);
void view_destroy(View *view);

/* Resets the view after the player has got new lanes. If `edited` is true and the inspector is
 * open, the inspector returns to the collision with the same number in the new run. */
void view_load(View *view, bool edited);

/* Records the size of the window, which keys and the mouse need in order to find the panels. */
void view_resize(View *view, int columns, int rows);

/* Shows a copy of `text` as the notice. An empty text removes the notice. */
void view_notify(View *view, Style style, const char *text);

/* Goes to `tick` and plays from there, while keys and the mouse go to the user's program. This
 * lasts until the user presses Esc, or until play stops. */
void view_pass_keys(View *view, int64_t tick);

/* Returns true while keys go to the user's program. */
static inline bool view_passes_keys(const View *view)
{
    return view->overlay == &GAME_SCREEN;
}

/* Shows the listing of the event `recorded`, or says why it has no steps. The listing must last
 * until CODE_SCREEN closes. */
void view_show_listing(View *view, const Listing *listing);

/* Starts to go to event number `n`, of any kind, without opening the inspector. */
void view_go_to_event(View *view, uint64_t n);

/* Tells the view that `seconds` of real time have passed. During play, the player then has more
 * ticks to do, and the notice disappears when its time is over. If a pile of balls makes play
 * too slow, this function shows the notice that suggests the solver engine, only once. */
void view_elapse(View *view, double seconds);

/* Returns the seconds that the caller may sleep before view_work() has something to do. */
double view_idle_seconds(const View *view);

/* Returns true while a step, a search or the filling of the list is unfinished. */
bool view_is_busy(const View *view);

/* Continues play, searches and the filling of the list, with at most `budget` units of work.
 * Shows any result as a notice or in the inspector. */
void view_work(View *view, Budget budget);

/* ---- Defined in screens/keys.c ---- */

/* Handles one key or mouse event. Returns the action that the caller must now do. */
Request view_key(View *view, Key key);

/* ---- Defined in screens/window.c ---- */

typedef struct {
    const Encoder *encoder;
    /* If `figures` is true, the panels of numbers are drawn. If it is false, their cells keep
     * the old contents, which saves bytes. */
    bool figures;
    bool slow_link;   /* the link limits the frame rate, and the status line says so */
    bool saves_bytes; /* draw a crowd without colours, which need the most bytes */
} DrawOptions;

/* Draws the whole window: the status line, the screen, the key hints and any notice. */
void view_draw(const View *view, Cells window, DrawOptions options);

/* ---- Defined in go.c. The functions only start a move; view_work() carries it out. ---- */

/* Goes to the moment that `when` describes. If there can be several such moments, goes to the
 * next one, or to the previous one if `back` is true. */
void view_go(View *view, When when, bool back);

/* Goes to a tick, counted from the start of the run. A negative tick means the start. */
void view_go_to_tick(View *view, int64_t tick);

/* Goes to the next event that passes `filter`, or to the previous one if `back` is true. Opens
 * the inspector there, unless the filter asks only for findings. */
void view_find_next(View *view, EventFilter filter, bool back);

/* Shows `reason` as the notice that the goal cannot be reached, and sets `missed_goal`. */
void view_miss_goal(View *view, const char *reason);

/* ---- For the screens and panels; defined here or in view.c ---- */

/* Returns the run of the first lane, at the moment that is shown. */
static inline const Source *view_source(const View *view)
{
    return player_source(view->player);
}

/* Returns the box of the first lane. */
static inline Box view_box(const View *view)
{
    return view_source(view)->world.box;
}

/* A scene with at least this many balls starts without the velocity table. */
enum { FEWEST_IN_A_CROWD = 13 };

/* Returns true if the velocity table should be shown where there is room. A crowd has no table
 * until the user asks for it or selects a ball. */
static inline bool view_has_table(const View *view)
{
    return view->table_chosen ? view->table
                              : view->scene->count < FEWEST_IN_A_CROWD || view->selected != NO_BALL;
}

/* With at most this many balls, each ball has its own colour, label and arrow, and collisions
 * are marked during play. */
enum { FEW_BALLS = 24 };

/* Returns the colour that a ball has in every panel. With more than FEW_BALLS balls, a ball that
 * was given no colour has COLOUR_NONE. */
Style ball_style(const Source *source, BallId id);

/* Returns the colour of the ball that has `label`. Unlike ball_style(), it need not search for
 * the ball. */
Style ball_style_by_label(const Source *source, BallLabel label);

/* Copies the selected ball from `source` to `ball`. Returns false if no ball is selected, or if
 * `source` does not have that ball at this moment. */
bool view_selected_ball(const View *view, const Source *source, Ball *ball);

/* Returns the camera for the picture of `source`. While `following` is on, the camera is centred
 * on the selected ball of that run. */
Camera view_camera(const View *view, const Source *source);

/* Starts a search for one event, which will open in the inspector. If `jump` is true, the run
 * also moves to the event. `not_found` is the notice to show if there is no such event. */
void view_look_for(View *view, EventQuery query, bool jump, const char *not_found);

/* Opens the prompt with an empty answer. */
void view_ask(View *view, PromptKind prompt_kind);

/* Opens the inspector on `event` at `stage`, counted from 0. Shows the box instead if the event
 * is not a collision, or if `stage` is STAY_IN_THE_BOX. For SHOW_THE_CODE, opens CODE_SCREEN. */
void view_inspect(View *view, const Event *event, int stage);

/* Opens the list of events, with its cursor at the present moment. */
void view_open_list(View *view);

/* Switches to `screen`, and frees the contents of the list screen. */
void view_show(View *view, const Screen *screen);

/* Returns true if the event is a collision or a fault. The screen shows no other events. */
static inline bool view_shows(const Event *event)
{
    return !event->no_collision || cause_is_fault(event->cause);
}

/* Returns true if the verdicts are a draft, so that they may change when more frames arrive. */
static inline bool view_has_draft(const View *view)
{
    return lane_extent(view->play->lanes[0]).is_draft;
}

/* Returns the event that the inspector or the box shows, if it counts as a fault; or else NULL. */
const Event *view_present_fault(const View *view);

/* Moves the camera to the fault of the present tick, if there is one. */
void view_aim_at_fault(View *view);

/* Returns the most important event of the present tick, or NULL if there is none. If the run has
 * stopped at an event, the function returns that event. Otherwise it chooses in this order: a
 * certain fault, a collision of the selected ball, a collision of two balls, and any other event
 * that view_shows() accepts. */
const Event *view_main_event(const View *view);

#endif
