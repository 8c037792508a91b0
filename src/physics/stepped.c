/* The overlap engine and its guarded twin: the loop that books teach, faults included.
 *
 *     for each ball:
 *         v += g dt;  v *= damping;  position += v dt
 *         for each wall that it is past, and then each obstacle that it overlaps:
 *             put it back, flush with that
 *             (guarded only) skip the rest unless it is moving into it
 *             multiply that part of v by -e
 *     for each pair i < j that overlaps:
 *         (guarded only) skip the pair unless it is closing
 *         respond, and nudge each ball by u' dt along the normal
 *
 * The loop counters live in the struct, so that it can stop at any collision and go on. */
#include "base/memory.h"
#include "physics/engine.h"
#include "physics/grid.h"
#include "physics/obstacle_map.h"
#include "physics/path.h"

#include <stdlib.h>

typedef enum { PHASE_BETWEEN_TICKS, PHASE_MOVE, PHASE_SURFACES, PHASE_PAIRS } Phase;

typedef struct {
    Engine base;
    Ball *balls;
    Grid *grid;
    int64_t tick; /* the latest tick that has begun */
    Phase phase;
    BallId i, j;    /* i is the present ball; its pairs up to (i, j) are done */
    int walls_done; /* for ball i, the walls below this Wall are done */
    /* For ball i, the obstacles below this id are done. */
    ObstacleId obstacles_done;
    double damping;
} Stepped;

static void begin_tick(Stepped *stepped)
{
    stepped->tick++;
    stepped->base.time = (double)stepped->tick * stepped->base.world.dt;
    stepped->phase = PHASE_MOVE;
    stepped->i = 0;
}

static void move_ball(Stepped *stepped)
{
    const World *world = &stepped->base.world;
    Ball *ball = &stepped->balls[stepped->i];
    if (stepped->base.rest.stays)
        rest_observe(&stepped->base.rest, stepped->i, ball, stepped->base.time - world->dt);
    ball->vel = vec2_scale(vec2_step(ball->vel, world->gravity, world->dt), stepped->damping);
    ball->pos = vec2_step(ball->pos, ball->vel, world->dt);
    stepped->phase = PHASE_SURFACES;
}

/* Returns true if the engine is `guarded` and the two things are not closing. */
static bool guard_skips(const World *world, const Collision *collision)
{
    return world->engine == ENGINE_GUARDED && collision->response.closing <= 0;
}

/* Moves ball i to `flush`, where it just touches the surface, and gives it the velocity from
 * `collision`. Returns false if the guard skips the bounce. The ball is moved even then, because
 * otherwise the nudges of a pile would press it through the surface. */
static bool bounce(Stepped *stepped, Vec2 flush, double depth, Collision *collision)
{
    Ball *ball = &stepped->balls[stepped->i];
    collision->depth = depth;
    collision->nudge[0] = -depth;
    ball->pos = collision->after[0].pos = flush;
    if (guard_skips(&stepped->base.world, collision))
        return false;
    ball->vel = collision->after[0].vel;
    return true;
}

static bool bounce_off_wall(Stepped *stepped, Wall wall, Collision *collision)
{
    const World *world = &stepped->base.world;
    const Ball *ball = &stepped->balls[stepped->i];
    stepped->walls_done = wall_is_x(wall) ? 2 : 4; /* at most one wall for each axis */
    collision_solve(collision, stepped->i, WALL_PARTNER(wall), ball, world->wall_restitution,
                    NO_LEAST_PARTING);
    const double out = wall_offset(wall, world->box) - ball->r;
    const double flush = wall_is_max(wall) ? out : -out;
    return bounce(stepped,
                  wall_is_x(wall) ? (Vec2){flush, ball->pos.y} : (Vec2){ball->pos.x, flush},
                  -wall_gap(wall, world->box, ball), collision);
}

static bool bounce_off_obstacle(Stepped *stepped, ObstacleId id, Collision *collision)
{
    const World *world = &stepped->base.world;
    const Ball *ball = &stepped->balls[stepped->i];
    const Obstacle *obstacle = obstacle_map_get(world->obstacles, id);
    const Bearing bearing = obstacle_bearing(obstacle, ball->pos);
    stepped->walls_done = WALL_COUNT;
    stepped->obstacles_done = id + 1;
    collision_solve_at_obstacle(collision, stepped->i, id, bearing, ball, world->wall_restitution,
                                NO_LEAST_PARTING);
    const double gap = obstacle_gap(obstacle, ball);
    return bounce(stepped, vec2_step(ball->pos, bearing.normal, gap), -gap, collision);
}

/* Handles the next wall or obstacle that ball i overlaps, and returns true if the ball bounces. If
 * no such surface is left, goes on to the next ball. */
static bool find_surface(Stepped *stepped, Collision *collision)
{
    const World *world = &stepped->base.world;
    const Ball *ball = &stepped->balls[stepped->i];
    for (Wall wall = (Wall)stepped->walls_done; wall < WALL_COUNT; wall++)
        if (wall_gap(wall, world->box, ball) < 0)
            return bounce_off_wall(stepped, wall, collision);
    if (world->obstacles) {
        const ObstacleId id =
            obstacle_map_overlap(world->obstacles, ball, 0, stepped->obstacles_done);
        if (id != NO_OBSTACLE)
            return bounce_off_obstacle(stepped, id, collision);
    }
    grid_move(stepped->grid, stepped->i, ball->pos);
    stepped->walls_done = 0;
    stepped->obstacles_done = 0;
    stepped->i = (stepped->i + 1) % (BallId)stepped->base.count;
    stepped->phase = stepped->i == 0 ? PHASE_PAIRS : PHASE_MOVE;
    return false;
}

/* Returns the lowest id above j of a ball that overlaps ball i, or NO_BALL. A plain double loop
 * would find the same ball next. */
static BallId next_overlapping(Stepped *stepped, Budget *budget)
{
    const Ball *ball = &stepped->balls[stepped->i];
    const Near near = grid_near(stepped->grid, stepped->i);
    BallId first = NO_BALL;
    for (size_t k = 0; k < near.count; k++) {
        const BallId id = near.ids[k];
        /* This uses & and not &&. The tests cannot be predicted, so branches would cost more. */
        if ((ball_gap(ball, &stepped->balls[id]) < 0) & (id > stepped->j) & (id < first))
            first = id;
    }
    *budget -= (Budget)(near.count / 16);
    return first;
}

static void nudge_apart(Stepped *stepped, Collision *collision)
{
    const Response *response = &collision->response;
    collision->depth = -ball_gap(&collision->before[0], &collision->before[1]);
    for (int k = 0; k < 2; k++) {
        Ball *after = &collision->after[k];
        collision->nudge[k] = response->u_after[k] * stepped->base.world.dt;
        after->pos = vec2_step(after->pos, response->normal, collision->nudge[k]);
        stepped->balls[collision_id(collision, k)] = *after;
        grid_move(stepped->grid, collision_id(collision, k), after->pos);
    }
}

/* Handles the next ball that overlaps ball i, and returns true if they collide. If no such ball is
 * left, goes on to the next i. */
static bool find_pair(Stepped *stepped, Budget *budget, Collision *collision)
{
    const World *world = &stepped->base.world;
    stepped->j = next_overlapping(stepped, budget);
    if (stepped->j == NO_BALL) {
        stepped->i = stepped->j = (stepped->i + 1) % (BallId)stepped->base.count;
        stepped->phase = stepped->i == 0 ? PHASE_BETWEEN_TICKS : PHASE_PAIRS;
        return false;
    }
    const Ball before[2] = {stepped->balls[stepped->i], stepped->balls[stepped->j]};
    collision_solve(collision, stepped->i, BALL_PARTNER(stepped->j), before, world->restitution,
                    NO_LEAST_PARTING);
    if (guard_skips(world, collision))
        return false;
    nudge_apart(stepped, collision);
    return true;
}

static StopReason stepped_advance(Engine *engine, EngineTime limit, Budget *budget,
                                  Collision *collision)
{
    Stepped *stepped = (Stepped *)engine;
    /* Each round spends budget, and moves on to a later ball, surface or pair of the tick. */
    for (bool found = false; !found; --*budget) {
        if (stepped->phase == PHASE_BETWEEN_TICKS && stepped->tick >= limit.tick)
            return STOP_GOAL;
        if (*budget <= 0)
            return STOP_BUDGET;
        if (stepped->phase == PHASE_BETWEEN_TICKS)
            begin_tick(stepped);
        if (stepped->phase == PHASE_MOVE)
            move_ball(stepped);
        found = stepped->phase == PHASE_SURFACES ? find_surface(stepped, collision)
                                                 : find_pair(stepped, budget, collision);
    }
    collision->t = engine->time;
    collision->step = engine->world.dt;
    if (engine->rest.pushes)
        rest_observe_contact(&engine->rest, engine->world.gravity, collision);
    return STOP_EVENT;
}

static void stepped_balls(const Engine *engine, BallId first, size_t count, double t, Ball *balls)
{
    (void)t;
    for (size_t i = 0; i < count; i++)
        balls[i] = ((const Stepped *)engine)->balls[first + i];
}

static Engine *stepped_create(const World *world, const Ball *balls, size_t count)
{
    Stepped *stepped = memory_new(1, sizeof *stepped);
    stepped->balls = memory_copy(balls, count, sizeof *balls);
    stepped->grid = grid_create(world, balls, count);
    stepped->damping = world_damping(world);
    return &stepped->base;
}

/* Only the loop's counters need to be saved, for a scene that is saved in the middle of a tick. */
static void stepped_transfer(Engine *engine, Transfer *transfer)
{
    Stepped *stepped = (Stepped *)engine;
    transfer_row(transfer, STATE_LOOP);
    stepped->phase = (Phase)transfer_integer(transfer, stepped->phase, PHASE_PAIRS);
    stepped->i = (BallId)transfer_integer(transfer, stepped->i, engine->count - 1);
    stepped->j = (BallId)transfer_integer(transfer, stepped->j, engine->count - 1);
    stepped->walls_done = (int)transfer_integer(transfer, (size_t)stepped->walls_done, WALL_COUNT);
    stepped->obstacles_done = (ObstacleId)transfer_integer(
        transfer, stepped->obstacles_done, obstacle_map_count(engine->world.obstacles));
    if (transfer->loading)
        stepped->tick = engine->start.tick + (stepped->phase != PHASE_BETWEEN_TICKS);
}

static Engine *stepped_clone(const Engine *engine)
{
    Stepped *clone = memory_copy(engine, 1, sizeof *clone);
    clone->balls = memory_copy(clone->balls, engine->count, sizeof *clone->balls);
    clone->grid = grid_clone(clone->grid);
    return &clone->base;
}

static void stepped_destroy(Engine *engine)
{
    Stepped *stepped = (Stepped *)engine;
    free(stepped->balls);
    grid_destroy(stepped->grid);
    free(stepped);
}

static size_t stepped_bytes(const Engine *engine)
{
    const Stepped *stepped = (const Stepped *)engine;
    return sizeof *stepped + engine->count * sizeof(Ball) + grid_bytes(stepped->grid);
}

const EngineOps STEPPED_OPS = {stepped_create,  stepped_clone, stepped_destroy, stepped_bytes,
                               stepped_advance, NULL,          stepped_balls,   NULL,
                               stepped_transfer};
