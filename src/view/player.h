/* Playing, stepping and jumping. Commands only set a goal; player_work() gets there in slices, so
 * that keys are answered however long it takes. */
#ifndef CAROM_VIEW_PLAYER_H
#define CAROM_VIEW_PLAYER_H

#include "timeline/search.h"
#include "view/lane.h"

enum { TICKS_A_SECOND = 60, MOST_LANES = 2 };

typedef enum {
    JOB_NONE,
    JOB_PLAY,   /* one tick of play, in which breakpoints count */
    JOB_FINISH, /* the tick that a pause fell in, if that is soon done */
    JOB_SEEK,
    JOB_SEARCH,
} Job;

typedef enum {
    NEWS_NONE,
    NEWS_FOUND, /* Player.found has the collision that was looked for */
    NEWS_NOT_FOUND,
    NEWS_GAVE_UP,
    NEWS_BREAK,
    NEWS_STUCK,
} News;

typedef struct {
    Lane *lanes[MOST_LANES]; /* the second, if any, keeps in step with the first */
    size_t lane_count;

    bool paused;
    double speed;
    double owed;                /* ticks that the clock has asked for */
    double seconds, ticks_done; /* since the pace was last measured */
    bool fell_behind;
    double achieved_speed; /* when less than `speed`; otherwise NaN */

    Breakpoint *breakpoints;
    size_t breakpoint_count, breakpoint_capacity;
    Filter stops; /* which collisions breakpoints and jumps stop at */

    Job job;
    Moment goal;
    Budget finish_budget;
    Search *search;
    bool jump_to_found;
    Collision found;
    News on_arrival;
} Player;

/* Starts again at tick 0 of a scene, which is borrowed. Speed, pause and breakpoints stay.
 * `compared` is ENGINE_KIND_COUNT for a single lane. */
void player_load(Player *player, const Scene *scene, EngineKind compared, size_t history_cap,
                 Recorder recorder);
void player_free(Player *player);

static inline const Run *player_run(const Player *player)
{
    return lane_run(player->lanes[0]);
}

void player_add_breakpoint(Player *player, Breakpoint breakpoint);
bool player_breaks_on(const Player *player, BallId ball);
void player_toggle_break(Player *player, BallId ball);

void player_run_on(Player *player);

/* Each of these pauses, and drops whatever was under way. */
void player_pause(Player *player);
void player_go_to(Player *player, Moment goal);
void player_step(Player *player, int direction);
void player_find(Player *player, Query query, bool jump);

/* Tells it that real time has passed. What it cannot catch up with, it forgets. */
void player_elapse(Player *player, double seconds);

/* Until the next tick of play is due; INFINITY when paused. */
double player_seconds_to_tick(const Player *player);

bool player_has_work(const Player *player);
News player_work(Player *player, Budget *budget);

#endif
