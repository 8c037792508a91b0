/* A point in a run. Time alone will not do: a cradle has several collisions at one t. */
#ifndef CAROM_TIMELINE_MOMENT_H
#define CAROM_TIMELINE_MOMENT_H

#include "physics/engine.h"

#define LAST_TICK INT64_C(1000000000000000)

typedef enum {
    AT_TICK,      /* every collision of the tick is done; tick 0 is before any */
    AT_TIME,      /* between two ticks */
    AT_COLLISION, /* right after one */
    PARTWAY,      /* wherever a budget ran out */
} MomentKind;

typedef struct {
    MomentKind kind;
    int64_t tick; /* the one in progress, unless AT_TICK */
    double t;
    uint64_t collisions; /* so far; in a goal, it counts only AT_COLLISION */
} Moment;

Moment moment_at_tick(const World *world, int64_t tick);
Moment moment_after(const Collision *collision);

/* Time t itself in the exact engine, and the first tick not before it in the others. A time is
 * snapped to a tick less than 1e-9 dt away. */
Moment moment_at_time(const World *world, double t);

/* The tick, from `earliest` on, that includes a contact at time t. */
int64_t moment_tick_of(const World *world, double t, int64_t earliest);

/* The first tick that is still to be finished. */
int64_t moment_next_tick(Moment now);

/* How far an engine must go to reach a tick or a time. It takes in contacts up to a relative 1e-12
 * later, since rounding can put a contact just past the tick that it belongs to. */
Limit moment_limit(Moment goal);

bool moment_is_at(Moment now, Moment goal);

/* Whether a run must go back to reach the goal. */
bool moment_is_past(Moment now, Moment goal);

#endif
