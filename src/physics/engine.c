#include "physics/engine.h"

#include "base/memory.h"
#include "physics/obstacle_map.h"

#include <assert.h>
#include <stdlib.h>

static Engine *start_at_time_zero(const World *world, const Ball *balls, size_t count)
{
    assert(count > 0);
    static const EngineOps *const OPS[ENGINE_KIND_COUNT] = {&EXACT_OPS, &STEPPED_OPS, &STEPPED_OPS,
                                                            &SOLVER_OPS};
    const EngineOps *ops = OPS[world->engine];
    Engine *engine = ops->create(world, balls, count);
    engine->ops = ops;
    engine->world = *world;
    engine->count = count;
    engine->rest = rest_start(world, balls, count);
    obstacle_map_retain(world->obstacles);
    return engine;
}

/* Saves or loads every value that later results depend on. The counters in RunStats are not saved,
 * and start again from 0. */
static void transfer_engine(Engine *engine, double now, Transfer *transfer)
{
    const double dt = engine->world.dt;
    RunStats *stats = &engine->stats;
    transfer_row(transfer, STATE_CLOCK);
    now = transfer_between(transfer, now, 0, (double)LAST_TICK * dt);
    if (transfer->loading)
        engine->start = (EngineTime){(int64_t)round(now / dt), now};
    const double latest = 2 * now + dt; /* a loose bound, which rounding cannot break */
    engine->time = transfer_between(transfer, engine->time, 0, latest);
    stats->at_rest = transfer_flag(transfer, stats->at_rest);
    stats->rest_time = transfer_between(transfer, stats->rest_time, 0, latest);
    if (!stats->at_rest)
        rest_transfer(&engine->rest, engine->count, now / 2, transfer);
    engine->ops->transfer(engine, transfer);
}

Engine *engine_create(const World *world, const Ball *balls, size_t count, const SavedState *state)
{
    Engine *engine = start_at_time_zero(world, balls, count);
    if (!saved_state_fits(state, world, balls, count))
        return engine;
    Transfer transfer = transfer_start_loading(state);
    transfer_engine(engine, 0, &transfer);
    if (!transfer.failed)
        return engine;
    engine_destroy(engine);
    return start_at_time_zero(world, balls, count);
}

SavedState engine_save(Engine *engine, double now, const Ball *balls)
{
    SavedState state = {.row_count = 0};
    Transfer transfer = transfer_start_saving(&state);
    transfer_engine(engine, now, &transfer);
    transfer_end_saving(&transfer, &engine->world, balls, engine->count);
    return state;
}

Engine *engine_clone(const Engine *engine)
{
    Engine *clone = engine->ops->clone(engine);
    if (engine->rest.stays)
        clone->rest.stays = memory_copy(engine->rest.stays, engine->count, sizeof(Stay));
    if (engine->rest.pushes)
        clone->rest.pushes = memory_copy(engine->rest.pushes, engine->count, sizeof(SidePushes));
    obstacle_map_retain(engine->world.obstacles);
    return clone;
}

void engine_destroy(Engine *engine)
{
    obstacle_map_release(engine->world.obstacles);
    free(engine->rest.stays);
    free(engine->rest.pushes);
    engine->ops->destroy(engine);
}

size_t engine_bytes(const Engine *engine)
{
    const size_t each =
        (engine->rest.stays ? sizeof(Stay) : 0) + (engine->rest.pushes ? sizeof(SidePushes) : 0);
    return engine->ops->bytes(engine) + engine->count * each;
}

static void count_collision(RunStats *stats, const Collision *collision)
{
    if (collision_is_pair(collision)) {
        stats->ball_collisions++;
        stats->false_hits += collision->response.closing < 0;
    } else if (collision->partner.kind == PARTNER_WALL) {
        stats->wall_collisions++;
        stats->wall_impulse += collision->response.impulse;
    } else {
        stats->obstacle_collisions++;
    }
}

static Ball look_up_ball(const void *engine, BallId id, double t)
{
    return engine_ball(engine, id, t);
}

static void come_to_rest(Engine *engine, double t)
{
    engine->stats.at_rest = true;
    engine->stats.rest_time = engine->time = t;
}

/* The engine pauses whenever a check for rest is due. These checks cost no budget. That is safe,
 * because only a few checks can happen without contacts or ticks, which do cost budget. Under
 * gravity, the time between checks doubles while there are few contacts. Without gravity, drag has
 * stopped every ball by the next check. */
StopReason engine_advance(Engine *engine, EngineTime limit, Budget *budget, Collision *collision)
{
    for (bool arrived = false; !arrived && !engine->stats.at_rest;) {
        const double due = engine->rest.due;
        arrived = due > limit.t;
        const EngineTime next =
            arrived ? limit
                    : (EngineTime){
                          (int64_t)smaller(due / engine->world.dt + 0.5, (double)limit.tick), due};
        const StopReason stop = engine->ops->advance(engine, next, budget, collision);
        if (stop == STOP_EVENT)
            count_collision(&engine->stats, collision);
        if (stop != STOP_GOAL)
            return stop;
        if (!arrived && rest_check(&engine->rest, &engine->world,
                                   (BallLookup){look_up_ball, engine, engine->count}))
            come_to_rest(engine, due);
        /* Without drag, an idle engine means that no ball moves. */
        else if (engine->world.drag == 0 && engine_is_idle(engine))
            come_to_rest(engine, engine->time);
    }
    return STOP_GOAL;
}

void engine_balls(const Engine *engine, BallId first, size_t count, double t, Ball *balls)
{
    assert(first + count <= engine->count);
    const bool at_rest = engine->stats.at_rest;
    engine->ops->balls(engine, first, count, at_rest ? engine->stats.rest_time : t, balls);
    for (size_t i = 0; at_rest && i < count; i++)
        balls[i].vel = (Vec2){0, 0};
}

Ball engine_ball(const Engine *engine, BallId id, double t)
{
    Ball ball;
    engine_balls(engine, id, 1, t, &ball);
    return ball;
}

bool engine_ball_is_resting(const Engine *engine, BallId id, double t)
{
    const Ball ball = engine_ball(engine, id, t);
    return engine->stats.at_rest || rest_ball_is_resting(&engine->rest, &engine->world, id, &ball);
}

bool engine_is_idle(const Engine *engine)
{
    return engine->stats.at_rest || (engine->ops->is_idle && engine->ops->is_idle(engine));
}
