/* The simulation: a source that runs one of carom's engines. Tick k is at time k * dt.
 *
 * A source always starts at tick 0 and time 0. An engine that continues a saved run keeps the
 * clock of that run, because its rounding depends on the clock. This file converts between the
 * two clocks. */
#include "base/text/number.h"
#include "replay/source/source.h"

#include <string.h>

static Moment at_tick(const World *world, int64_t tick)
{
    return (Moment){.kind = AT_TICK, .tick = tick, .t = (double)tick * world->dt};
}

static double time_since_start(const Engine *engine, double engine_time)
{
    return larger(engine_time - engine->start.t, 0);
}

/* Returns the latest time of a contact that still belongs to the tick at time t. */
static double end_of_tick(const Engine *engine, double t)
{
    return t * MOMENT_LATE + engine->start.t * (MOMENT_LATE - 1);
}

/* Converts a goal, which is a tick or a time, to the engine's clock. */
static EngineTime limit_for(const Engine *engine, Moment goal)
{
    const double latest = goal.kind == AT_TICK ? end_of_tick(engine, goal.t) : goal.t * MOMENT_LATE;
    const double t = engine->start.t + latest;
    const bool was_rounded_up = t - engine->start.t > latest;
    return (EngineTime){engine->start.tick + goal.tick, was_rounded_up ? nextafter(t, 0) : t};
}

/* A time within 1e-9 * dt of a tick counts as that tick. Only the exact engine can stop between
 * ticks. */
static Moment moment_at(const Source *source, double t)
{
    const World *world = &source->world;
    const double ticks = smaller(t / world->dt, (double)LAST_TICK), nearest = round(ticks);
    if (fabs(t - nearest * world->dt) <= 1e-9 * world->dt || fabs(ticks - nearest) <= 1e-9)
        return at_tick(world, (int64_t)nearest);
    if (world->engine != ENGINE_EXACT)
        return at_tick(world, (int64_t)ceil(ticks));
    return (Moment){.kind = AT_TIME, .tick = (int64_t)ceil(ticks), .t = t};
}

/* Moves `now` to the engine's latest contact, and to the tick that includes it. */
static void catch_up(Source *source, MomentKind kind)
{
    const Engine *engine = source->state;
    const double dt = source->world.dt;
    const double t = larger(source->now.t, time_since_start(engine, engine->time));
    int64_t tick = moment_next_tick(source->now);
    while (end_of_tick(engine, (double)tick * dt) < t)
        tick =
            (int64_t)larger((t - end_of_tick(engine, 0)) / (dt * MOMENT_LATE), (double)(tick + 1));
    source->now = (Moment){kind, tick, t, source->now.events + (kind == AT_EVENT)};
}

/* Replaces the engine's ball indices in a collision with the balls' ids. */
static void give_ids(Collision *collision, const BallId *ids)
{
    collision->ball = ids[collision->ball];
    if (collision_is_pair(collision))
        collision->partner.ball = ids[collision->partner.ball];
}

/* Copies a collision in two halves. For a whole copy, gcc chooses an instruction that makes the
 * simulation of a gas 2% slower. */
static void keep_collision(Collision *kept, const Collision *collision)
{
    enum { HALF = sizeof *collision / 2 };
    memcpy(kept, collision, HALF);
    memcpy((char *)kept + HALF, (const char *)collision + HALF, sizeof *collision - HALF);
}

static RunStats stats_of(const Engine *engine)
{
    RunStats stats = engine->stats;
    stats.rest_time = time_since_start(engine, stats.rest_time);
    return stats;
}

/* Runs the engine toward a goal, as engine_advance() does. The collisions that the source may skip
 * are only counted. */
static StopReason run_engine(Source *source, Moment goal, Budget *budget, Collision *collision)
{
    const EngineTime limit = limit_for(source->state, goal);
    for (;; source->now.events++) {
        const StopReason stop = engine_advance(source->state, limit, budget, collision);
        if (stop != STOP_EVENT || !source->may_skip_events)
            return stop;
    }
}

static StopReason advance(Source *source, const Moment *wanted, Budget *budget)
{
    Engine *engine = source->state;
    const double time_before = engine->time;
    const uint64_t rests_before = engine->stats.rest_contacts, events_before = source->now.events;
    const Moment goal = wanted->kind == AT_TICK ? at_tick(&source->world, wanted->tick) : *wanted;
    Collision collision;
    const StopReason stop =
        goal.tick == 0 ? STOP_GOAL : run_engine(source, goal, budget, &collision);
    if (engine->stuck.kind != NOT_STUCK)
        source->failure = engine->stuck.kind == STUCK_JAM ? "JAM" : "GAVE UP";
    if (stop == STOP_EVENT) {
        catch_up(source, AT_EVENT);
        source->latest.n = source->now.events;
        source->latest.tick = source->now.tick;
        keep_collision(&source->latest.collision, &collision);
        source->latest.collision.t = time_since_start(engine, collision.t);
        if (source->ids)
            give_ids(&source->latest.collision, source->ids);
    }
    source->stats = stats_of(engine);
    if (stop == STOP_EVENT)
        return stop;
    source->idle = engine_is_idle(engine);
    if (stop == STOP_GOAL && goal.tick == LAST_TICK) {
        source->now.t = larger(source->now.t, time_since_start(engine, engine->time));
        return STOP_ENDED;
    }
    if (stop == STOP_GOAL)
        source->now = (Moment){goal.kind, goal.tick, goal.t, source->now.events};
    else if (engine->time != time_before || engine->stats.rest_contacts != rests_before ||
             source->now.events != events_before || source->now.kind == AT_EVENT)
        catch_up(source, PARTWAY);
    return stop;
}

static double engine_now(const Source *source)
{
    return ((const Engine *)source->state)->start.t + source->now.t;
}

static void balls_now(const Source *source, size_t first, size_t count, Ball *balls)
{
    engine_balls(source->state, (BallId)first, count, engine_now(source), balls);
}

static bool is_resting(const Source *source, size_t index)
{
    return engine_ball_is_resting(source->state, (BallId)index, engine_now(source));
}

static BallLabel label_of(const Source *source, size_t index)
{
    const Scene *scene = source->scene;
    return (BallLabel){source->ids ? source->ids[index] : (BallId)index,
                       scene_name(scene, (BallId)index), scene->labels[index].colour};
}

static Phrase list_balls(const Stuck *stuck)
{
    Phrase list = phrase("ball%s %u", stuck->count > 1 ? "s" : "", stuck->ids[0]);
    for (size_t i = 1; i < stuck->count && i < STUCK_MOST_NAMED; i++)
        list = phrase("%s, %u", list.text, stuck->ids[i]);
    if (stuck->count > STUCK_MOST_NAMED)
        return phrase("%s and %zu more", list.text, stuck->count - STUCK_MOST_NAMED);
    return list;
}

/* Names the wall or obstacle at one end of a row of jammed balls. */
static Phrase name_end(Partner end)
{
    return end.kind == PARTNER_WALL ? phrase("wall %s", WALL_NAMES[end.wall])
                                    : phrase("obstacle %u", end.obstacle);
}

static Error explain_failure(const Source *source, Place place)
{
    const Engine *engine = source->state;
    const Stuck *stuck = &engine->stuck;
    Error error;
    const Digits t = number_rounded(time_since_start(engine, stuck->t), 9);
    if (stuck->kind == STUCK_JAM)
        error_at(&error, place,
                 "jam at t = %s: %s, wedged from %s to %s, would collide for ever; leave a gap, or "
                 "set the %srestitution below 1",
                 t.text, list_balls(stuck).text, name_end(stuck->ends[0]).text,
                 name_end(stuck->ends[1]).text, source->world.restitution < 1 ? "wall-" : "");
    else
        error_at(&error, place,
                 "gave up at t = %s: over %llu contacts at one instant, the last of %s; try less "
                 "extreme masses or speeds, or a higher rest-speed",
                 t.text, (unsigned long long)stuck->contacts, list_balls(stuck).text);
    return error;
}

static SavedState save_state(const Source *source, const Ball *balls)
{
    Engine *engine = source->state;
    const bool has_started = source->now.tick > 0 || engine->start.t > 0 || engine->time > 0;
    if (!has_started)
        return (SavedState){.row_count = 0};
    if (source->world.engine == ENGINE_EXACT)
        return engine_save(engine, engine_now(source), balls);
    const int64_t finished_ticks = engine->start.tick + moment_next_tick(source->now) - 1;
    return engine_save(engine, (double)finished_ticks * source->world.dt, balls);
}

BallForces simulation_forces(const Source *source, size_t index)
{
    const Engine *engine = source->state;
    BallForces forces = engine->ops->forces(engine, (BallId)index);
    for (Force *force = forces.items; force < forces.items + forces.count; force++)
        if (force->partner.kind == PARTNER_BALL && source->ids)
            force->partner.ball = source->ids[force->partner.ball];
    return forces;
}

bool simulation_is_exact_pile(const Source *source)
{
    return source->world.engine == ENGINE_EXACT &&
           source->stats.rest_contacts > stats_collisions(&source->stats) / 10;
}

static Source restart(const Source *source)
{
    return simulation_start(source->scene, source->world.engine);
}

static void *clone_engine(const void *state)
{
    return engine_clone(state);
}

static void destroy_engine(void *state)
{
    engine_destroy(state);
}

static size_t measure_engine(const void *state)
{
    return engine_bytes(state);
}

Source simulation_start(const Scene *scene, EngineKind engine)
{
    static const SourceOps OPS = {restart,
                                  clone_engine,
                                  destroy_engine,
                                  measure_engine,
                                  advance,
                                  moment_at,
                                  balls_now,
                                  label_of,
                                  explain_failure,
                                  .is_resting = is_resting,
                                  .save_state = save_state,
                                  .run_word = "run",
                                  .tick_word = "tick"};
    Source source = {&OPS,
                     .name = ENGINE_NAMES[engine],
                     .scene = scene,
                     .ids = scene->ids,
                     .world = scene->settings.world,
                     .count = scene->count};
    source.world.engine = engine;
    source.state = engine_create(&source.world, scene->balls, scene->count, &scene->state);
    source.stats = stats_of(source.state);
    const bool has_forces = ((const Engine *)source.state)->ops->forces != NULL;
    source.flags = SOURCE_IS_EDITABLE | (has_forces ? SOURCE_HAS_FORCES : 0);
    return source;
}
