#include "physics/backend.h"

#include <assert.h>

Engine *engine_create(const World *world, const Ball *balls, size_t count)
{
    assert(count > 0);
    const Backend *backend = world->engine == ENGINE_EXACT ? &EXACT_BACKEND : &STEPPED_BACKEND;
    Engine *engine = backend->create(world, balls, count);
    *engine = (Engine){.backend = backend, .world = *world, .count = count};
    return engine;
}

Engine *engine_clone(const Engine *engine)
{
    return engine->backend->clone(engine);
}

void engine_destroy(Engine *engine)
{
    if (engine)
        engine->backend->destroy(engine);
}

size_t engine_bytes(const Engine *engine)
{
    return engine->backend->bytes(engine);
}

static void count_collision(Tally *tally, Collision *collision)
{
    if (collision->kind == COLLISION_BALL) {
        tally->ball_collisions++;
        tally->false_hits += collision->response.closing < 0;
    } else {
        tally->wall_collisions++;
        tally->wall_impulse += collision->response.impulse;
    }
    collision->n = tally->ball_collisions + tally->wall_collisions;
}

Stop engine_advance(Engine *engine, Limit limit, Budget *budget, Collision *collision)
{
    const Stop stop = engine->backend->advance(engine, limit, budget, collision);
    if (stop == STOP_COLLISION)
        count_collision(&engine->tally, collision);
    return stop;
}

double engine_time(const Engine *engine)
{
    return engine->time;
}

bool engine_is_idle(Engine *engine)
{
    return engine->backend->is_idle(engine);
}

Ball engine_ball(const Engine *engine, BallId id, double t)
{
    assert(id < engine->count);
    return engine->backend->ball(engine, id, t);
}

/* A sum that carries its own rounding error along (Neumaier), so that the totals of a million
 * balls show the engine's drift and not the sum's. */
typedef struct {
    double sum, lost;
} Sum;

static void sum_add(Sum *total, double term)
{
    const double sum = total->sum + term;
    total->lost +=
        fabs(total->sum) >= fabs(term) ? (total->sum - sum) + term : (term - sum) + total->sum;
    total->sum = sum;
}

Totals engine_totals(const Engine *engine, double t)
{
    Sum energy = {0, 0}, px = {0, 0}, py = {0, 0};
    for (BallId id = 0; id < engine->count; id++) {
        const Ball ball = engine_ball(engine, id, t);
        sum_add(&energy,
                ball_kinetic_energy(&ball) + world_potential_energy(&engine->world, &ball));
        sum_add(&px, ball_momentum(&ball).x);
        sum_add(&py, ball_momentum(&ball).y);
    }
    return (Totals){energy.sum + energy.lost, {px.sum + px.lost, py.sum + py.lost}};
}

const World *engine_world(const Engine *engine)
{
    return &engine->world;
}

size_t engine_count(const Engine *engine)
{
    return engine->count;
}

const Tally *engine_tally(const Engine *engine)
{
    return &engine->tally;
}

const Stuck *engine_stuck(const Engine *engine)
{
    return &engine->stuck;
}
