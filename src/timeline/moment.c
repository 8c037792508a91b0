#include "timeline/moment.h"

static const double LATE = 1 + 1e-12;

Moment moment_at_tick(const World *world, int64_t tick)
{
    return (Moment){.kind = AT_TICK, .tick = tick, .t = (double)tick * world->dt};
}

Moment moment_after(const Collision *collision)
{
    return (Moment){AT_COLLISION, collision->tick, collision->t, collision->n};
}

Moment moment_at_time(const World *world, double t)
{
    const double ticks = smaller(t / world->dt, (double)LAST_TICK), nearest = round(ticks);
    if (fabs(t - nearest * world->dt) <= 1e-9 * world->dt || fabs(ticks - nearest) <= 1e-9)
        return moment_at_tick(world, (int64_t)nearest);
    if (world->engine != ENGINE_EXACT)
        return moment_at_tick(world, (int64_t)ceil(ticks));
    return (Moment){.kind = AT_TIME, .tick = (int64_t)ceil(ticks), .t = t};
}

int64_t moment_tick_of(const World *world, double t, int64_t earliest)
{
    int64_t tick = earliest;
    while ((double)tick * world->dt * LATE < t)
        tick = (int64_t)larger(t / (world->dt * LATE), (double)(tick + 1));
    return tick;
}

int64_t moment_next_tick(Moment now)
{
    return now.tick + (now.kind == AT_TICK);
}

Limit moment_limit(Moment goal)
{
    return (Limit){goal.tick, goal.tick == 0 ? -INFINITY : goal.t * LATE};
}

bool moment_is_at(Moment now, Moment goal)
{
    if (now.kind != goal.kind)
        return false;
    return goal.kind == AT_COLLISION ? now.collisions == goal.collisions
                                     : now.tick == goal.tick && now.t == goal.t;
}

bool moment_is_past(Moment now, Moment goal)
{
    if (goal.kind == AT_COLLISION)
        return now.collisions >= goal.collisions && !moment_is_at(now, goal);
    if (now.tick != goal.tick)
        return now.tick > goal.tick;
    return goal.kind == AT_TIME && now.t > moment_limit(goal).t;
}
