/* The solver: the way that game engines do it, after Erin Catto's soft step. Each tick:
 *
 *     list what may touch, and give each touch its normal and its gap
 *     in each of four substeps, or more:
 *         add gravity, and the impulses of the substep before
 *         correct each touch once, as a stiff spring that pushes overlaps apart
 *         move
 *         correct each touch again with no push, which takes the push out of the velocities
 *     give a bounce to each touch that was struck, and report that as a collision
 *
 * The stage that it has reached is kept in the struct, so that it can stop between any two. */
#include "base/memory.h"
#include "physics/engine.h"
#include "physics/obstacle_map.h"
#include "physics/path.h"
#include "physics/touches.h"

#include <stdlib.h>

/* A pile is as firm as its substeps are short beside sqrt(r/g), so a long tick gets more of them.
 */
enum { FEWEST_SUBSTEPS = 4, MOST_SUBSTEPS = 32 };
static const double LONGEST_SUBSTEP = 0.02; /* of that time */

enum { STREAMS = 8, PREFETCH_LEAD = 16 };

/* The balls are put in order again after each has had so many new zones, on average. A new order
 * jolts a pile a little, and in this way one that has settled is left alone. */
enum { ZONES_IN_ONE_ORDER = 24 };

enum { MOST_TANGENTS = 12 }; /* by which a straight path closes in on an obstacle */

/* A touch is a spring with a period of four substeps, and ten times the critical damping. */
static const double SPRING_PHASE = 2 * PI / 4, SPRING_DAMPING = 10;

/* As shares of a radius. */
static const double FASTEST_PUSH = 0.025;     /* in a substep, out of an overlap */
static const double DEEPEST_IN_SURFACE = 0.2; /* whatever presses on the ball */
static const double SLIGHT_STEP = 0.02;       /* within which a normal hardly turns */

/* A touch bounces if it closes faster than so many rest speeds, and ticks of gravity. */
static const double REST_SPEEDS = 3, TICKS_OF_GRAVITY = 2;

/* As shares of the total energy, and of a closing speed. */
static const double ENERGY_ROUNDING = 1e-12, SPEED_ROUNDING = 1e-9;

/* x and y as one value, which GCC and Clang compute with one instruction where the processor can.
 * The results are the same as with a Vec2, bit for bit. */
typedef double Packed __attribute__((vector_size(2 * sizeof(double)), aligned(sizeof(double))));

static inline Packed pack(Vec2 vector)
{
    return (Packed){vector.x, vector.y};
}

static inline Vec2 unpack(Packed packed)
{
    return (Vec2){packed[0], packed[1]};
}

/* A ball within a tick. */
typedef struct {
    Packed vel, moved;
} Mover;

/* A touch that closes fast enough to bounce. */
typedef struct {
    size_t index;          /* in the pairs, and on from there in the surfaces */
    double closing, kicks; /* at the start of the tick; and the sum over its substeps */
} Impact;

typedef enum { STAGE_BETWEEN_TICKS, STAGE_LISTING, STAGE_SUBSTEPS, STAGE_BOUNCES } Stage;

typedef struct {
    Engine base;
    Ball *balls;          /* as at the start of the tick, until its substeps are done */
    BallId *ids, *places; /* of the ball in each place of that array; and the other way round */
    Mover *movers;
    Packed *earlier; /* each ball's velocity at the start of the latest substep */
    Touches touches;
    Impact *impacts;
    size_t impact_count, impact_capacity;
    int64_t tick; /* the latest one begun */
    Stage stage;
    size_t done; /* substeps, or impacts */

    size_t substeps;
    double h, damping; /* the length of a substep; and the share of velocity kept in a tick */
    Vec2 gravity;      /* less what drag takes of it within a tick */
    double softness, spring_rate, push, least_impact, most_energy;
} Solver;

static Touch *touch_at(const Solver *solver, size_t index)
{
    const Touches *touches = &solver->touches;
    return index < touches->pairs.count ? &touches->pairs.items[index]
                                        : &touches->surfaces.items[index - touches->pairs.count];
}

/* ---- One touch ---- */

/* Across a gap, balls may close by just that much. An overlap is pushed apart, up to a speed. */
static inline double bias_of(const Solver *solver, double gap)
{
    return larger(larger(gap * (1 / solver->h), gap * solver->spring_rate), -solver->push);
}

/* As larger(value, 0), of which GCC makes a branch that a pile's touches defeat. */
static inline double positive_part(double value)
{
    return (value + fabs(value)) / 2;
}

static inline double along(const Touch *touch, Packed vector)
{
    const Packed product = vector * pack(touch->normal);
    return product[0] + product[1];
}

static inline void give_kick(const Touch *touch, double kick, Mover *a, Mover *b)
{
    const Packed change = pack(touch->normal) * kick;
    const Packed a_after = a->vel - change * touch->shares[0],
                 b_after = b->vel + change * touch->shares[1];
    a->vel = a_after;
    b->vel = b_after;
}

/* The touch's kick becomes what holds the two to the bias, but it never pulls. */
static inline void correct(Touch *touch, double bias, double firmness, Mover *a, Mover *b)
{
    const double parting = along(touch, b->vel - a->vel);
    const double kick = positive_part(firmness * (touch->kick - bias - parting));
    give_kick(touch, kick - touch->kick, a, b);
    touch->kick = kick;
}

static inline void correct_softly(const Solver *solver, Touch *touch, Mover *a, Mover *b)
{
    const double firmness[] = {solver->softness,
                               1}; /* in place of a branch, which is hard to predict */
    correct(touch, touch->bias, firmness[touch->bias > 0], a, b);
}

static inline double gap_now(const Touch *touch, const Mover *a, const Mover *b)
{
    return touch->gap + along(touch, b->moved - a->moved);
}

static inline void relax(const Solver *solver, Touch *touch, Mover *a, Mover *b)
{
    touch->bias = bias_of(solver, gap_now(touch, a, b));
    correct(touch, positive_part(touch->bias), 1, a, b);
}

/* ---- The start of a tick ---- */

/* The share of a straight step after which two balls touch, or else are nearest. */
static double share_to_meeting(Vec2 gap, Vec2 step, double reach)
{
    const double approach = -vec2_dot(gap, step), length = vec2_dot(step, step);
    const double miss = vec2_cross(gap, step), discriminant = reach * reach * length - miss * miss;
    return smaller(larger((approach - sqrt(larger(discriminant, 0))) / length, 0), 1);
}

/* The normal is that of the moment when they meet. The present one would stop a fast ball that is
 * going to pass by. */
static void aim_pair(Touch *touch, const Ball *a, const Ball *b, double dt)
{
    const Vec2 gap = vec2_sub(b->pos, a->pos), step = vec2_scale(vec2_sub(b->vel, a->vel), dt);
    const double reach = a->r + b->r;
    const bool is_slight = -vec2_dot(gap, step) <= SLIGHT_STEP * reach * reach;
    const Vec2 line = is_slight ? gap : vec2_step(gap, step, share_to_meeting(gap, step, reach));
    const double length = vec2_length(line);
    touch->normal = length > 0 ? vec2_scale(line, 1 / length) : (Vec2){1, 0};
    touch->gap = vec2_dot(gap, touch->normal) - reach;
}

/* Where a point that makes a straight step comes within reach of an obstacle, as a share of the
 * step; or else about where it is nearest. It goes from tangent to tangent, as the exact engine
 * does. */
static double share_to_obstacle(const Obstacle *obstacle, Vec2 from, Vec2 step, double reach)
{
    double share = 0, beyond = 1;
    for (int i = 0; i < MOST_TANGENTS; i++) {
        const Bearing bearing = obstacle_bearing(obstacle, vec2_step(from, step, share));
        const double closing = vec2_dot(step, bearing.normal), gap = bearing.dist - reach;
        if (closing <= 0 || gap <= 1e-9 * reach || share == beyond)
            break;
        share = smaller(share + gap / closing, beyond);
    }
    return share;
}

static void aim_surface(Touch *touch, const World *world, const Ball *ball)
{
    const Partner surface = touch_surface(touch);
    if (surface.kind == PARTNER_WALL) {
        touch->normal = wall_normal(surface.wall);
        touch->gap = wall_gap(surface.wall, world->box, ball);
        return;
    }
    const Obstacle *obstacle = obstacle_map_get(world->obstacles, surface.obstacle);
    const Vec2 step = vec2_scale(ball->vel, world->dt);
    const double reach = ball->r + obstacle->r;
    const Vec2 way = vec2_scale(step, share_to_obstacle(obstacle, ball->pos, step, reach));
    const Bearing bearing = obstacle_bearing(obstacle, vec2_add(ball->pos, way));
    touch->normal = bearing.normal;
    touch->gap = bearing.dist + vec2_dot(way, bearing.normal) - reach;
}

static inline void start_touch(Solver *solver, Touch *touch, size_t index, Vec2 relative, Mover *b)
{
    const double closing = vec2_dot(relative, touch->normal);
    touch->bias = bias_of(solver, touch->gap);
    solver->base.tally.rest_contacts += touch->kick > 0;
    give_kick(touch, touch->kick, &solver->movers[touch->a], b);
    if (closing <= solver->least_impact)
        return;
    solver->impacts = memory_reserve(solver->impacts, &solver->impact_capacity,
                                     solver->impact_count + 1, sizeof(Impact));
    solver->impacts[solver->impact_count++] = (Impact){index, closing, 0};
}

/* Leaves the movers with gravity and the kept kicks of the first substep. */
static void start_substeps(Solver *solver)
{
    const World *world = &solver->base.world;
    const Ball *balls = solver->balls;
    const TouchList pairs = solver->touches.pairs, surfaces = solver->touches.surfaces;
    for (size_t i = 0; i < solver->base.count; i++) {
        solver->earlier[i] = pack(balls[i].vel);
        solver->movers[i] =
            (Mover){.vel = pack(vec2_step(balls[i].vel, solver->gravity, solver->h))};
    }
    solver->impact_count = 0;
    for (size_t i = 0; i < pairs.count; i++) {
        Touch *touch = &pairs.items[i];
        const Ball *a = &balls[touch->a], *b = &balls[touch->b];
        aim_pair(touch, a, b, world->dt);
        start_touch(solver, touch, i, vec2_sub(a->vel, b->vel), &solver->movers[touch->b]);
    }
    for (size_t i = 0; i < surfaces.count; i++) {
        Touch *touch = &surfaces.items[i];
        aim_surface(touch, world, &balls[touch->a]);
        start_touch(solver, touch, pairs.count + i, balls[touch->a].vel, &(Mover){.vel = {0, 0}});
    }
}

/* ---- A substep ---- */

static void take_substep(Solver *solver)
{
    const Solver fixed = *solver; /* which the compiler knows that no store can change */
    const TouchList pairs = fixed.touches.pairs, surfaces = fixed.touches.surfaces;
    Mover *movers = fixed.movers;

    /* Neighbours in the list often share a ball, and the second would have to wait for the first.
     * So the pairs are taken from several parts of the list in turn. */
    const size_t stride = pairs.count / STREAMS + 1;
    Touch *pair = pairs.items;

    /* Gravity and the kept kicks together are the whole change of the substep before. */
    for (size_t i = 0; i < fixed.base.count && fixed.done > 0; i++) {
        const Packed vel = movers[i].vel;
        movers[i].vel += vel - fixed.earlier[i];
        fixed.earlier[i] = vel;
    }
    for (size_t first = 0; first < stride; first++)
        for (size_t i = first; i < pairs.count; i += stride)
            correct_softly(&fixed, &pair[i], &movers[pair[i].a], &movers[pair[i].b]);
    for (Touch *touch = surfaces.items; touch < surfaces.items + surfaces.count; touch++)
        correct_softly(&fixed, touch, &movers[touch->a], &(Mover){.vel = {0, 0}});
    for (size_t i = 0; i < fixed.base.count; i++)
        movers[i].moved += movers[i].vel * fixed.h;
    for (size_t first = 0; first < stride; first++)
        for (size_t i = first; i < pairs.count; i += stride)
            relax(&fixed, &pair[i], &movers[pair[i].a], &movers[pair[i].b]);
    for (Touch *touch = surfaces.items; touch < surfaces.items + surfaces.count; touch++) {
        relax(&fixed, touch, &movers[touch->a], &(Mover){.vel = {0, 0}});
        if (touch->b < WALL_COUNT)
            solver->base.tally.wall_impulse += touch->kick * fixed.balls[touch->a].m;
    }
    for (Impact *impact = fixed.impacts; impact < fixed.impacts + fixed.impact_count; impact++)
        impact->kicks += touch_at(solver, impact->index)->kick;
}

/* ---- The end of a tick ---- */

/* A ball's move in a tick, and the share of it that no obstacle is in the way of. */
typedef struct {
    const Ball *ball;
    Vec2 step;
    double share;
} Passage;

static void stop_at_obstacle(void *context, ObstacleId id, const Obstacle *obstacle)
{
    (void)id;
    Passage *passage = context;
    const Vec2 from = passage->ball->pos;
    const Obstacle path = obstacle_between(from, vec2_add(from, passage->step), 0);
    const double reach = obstacle->r + passage->ball->r / 2;
    if (obstacle_distance(obstacle, &path) < smaller(reach, obstacle_bearing(obstacle, from).dist))
        passage->share =
            smaller(passage->share, share_to_obstacle(obstacle, from, passage->step, reach));
}

/* A ball that is knocked out of its zone may meet surfaces that are not listed, and one in a wedge
 * may be pressed from one surface into another. So it is kept in the box, and stopped before it is
 * half a radius deep in an obstacle. It keeps its velocity for a bounce in the next tick. */
static Vec2 end_of_move(const World *world, const Ball *ball, Vec2 moved)
{
    const Box room =
        box_including(box_grown(world->box, (DEEPEST_IN_SURFACE - 1) * ball->r), ball->pos, 0);
    const Vec2 end = {smaller(larger(ball->pos.x + moved.x, room.min.x), room.max.x),
                      smaller(larger(ball->pos.y + moved.y, room.min.y), room.max.y)};
    if (!world->obstacles)
        return end;
    Passage passage = {ball, vec2_sub(end, ball->pos), 1};
    obstacle_map_visit(
        world->obstacles,
        box_including(box_including(BOX_OF_NOTHING, end, ball->r / 2), ball->pos, ball->r / 2),
        SIZE_MAX, stop_at_obstacle, &passage);
    return passage.share == 1 ? end : vec2_step(ball->pos, passage.step, passage.share);
}

/* However hard a ball is pressed, it ends the tick no deeper in a surface than a little, or than it
 * was. */
static void end_substeps(Solver *solver)
{
    const World *world = &solver->base.world;
    const TouchList surfaces = solver->touches.surfaces;
    for (const Touch *touch = surfaces.items; touch < surfaces.items + surfaces.count; touch++) {
        Mover *mover = &solver->movers[touch->a];
        const double least = smaller(touch->gap, -DEEPEST_IN_SURFACE * solver->balls[touch->a].r);
        const double excess = least - gap_now(touch, mover, &(Mover){.vel = {0, 0}});
        mover->moved -= pack(touch->normal) * larger(excess, 0);
    }
    Rest *rest = &solver->base.rest;
    for (size_t i = 0; i < solver->base.count; i++) {
        Ball *ball = &solver->balls[i];
        const BallId id = solver->ids[i];
        const Vec2 unpushed = vec2_step(ball->vel, world->gravity, world->dt);
        ball->pos = end_of_move(world, ball, unpack(solver->movers[i].moved));
        ball->vel = unpack(solver->movers[i].vel);
        if (rest->stays && i + PREFETCH_LEAD < solver->base.count)
            __builtin_prefetch(&rest->stays[solver->ids[i + PREFETCH_LEAD]]);
        if (rest->stays)
            rest_observe(rest, id, ball, solver->base.time);
        if (rest->pushes && !rest->strayed)
            rest_observe_push(rest, world->gravity, id, unpushed, ball->vel, solver->base.time);
    }
}

typedef struct {
    double kinetic, potential;
} Energy;

static Energy energy_of(const World *world, const Ball *balls, size_t count)
{
    const Vec2 lowest = world_lowest_corner(world);
    Energy energy = {0, 0};
    for (const Ball *ball = balls; ball < balls + count; ball++) {
        energy.kinetic += ball_kinetic_energy(ball);
        energy.potential += ball->m * vec2_dot(world->gravity, vec2_sub(lowest, ball->pos));
    }
    return energy;
}

/* One pass over the touches is only nearly right, so wedged balls, or a tick far too long for the
 * scene, can make energy. If there is more than at the start, all balls are slowed to match. Balls
 * that started within each other may have been lifted, and keep that. */
static void limit_energy(Solver *solver)
{
    const Energy energy = energy_of(&solver->base.world, solver->balls, solver->base.count);
    solver->most_energy = larger(solver->most_energy, energy.potential);
    if (energy.kinetic + energy.potential <=
        solver->most_energy + ENERGY_ROUNDING * fabs(solver->most_energy))
        return;
    const double factor = sqrt((solver->most_energy - energy.potential) / energy.kinetic);
    for (size_t i = 0; i < solver->base.count; i++)
        solver->balls[i].vel = vec2_scale(solver->balls[i].vel, factor);
}

static void kick_balls(const Touch *touch, double kick, Ball *a, Ball *b)
{
    a->vel = vec2_step(a->vel, touch->normal, -kick * touch->shares[0]);
    b->vel = vec2_step(b->vel, touch->normal, kick * touch->shares[1]);
}

/* Shows the two as they were when they met, with the e that gives the velocities that they have
 * now. That is the scene's own e, unless others had a part. */
static void describe_bounce(const Solver *solver, const Touch *touch, Partner partner,
                            double closing, double e, Collision *collision)
{
    const bool is_pair = partner.kind == PARTNER_BALL;
    const BallId id = solver->ids[touch->a];
    Ball met[] = {solver->balls[touch->a], is_pair ? solver->balls[touch->b] : (Ball){.r = 0}};
    const double parting = vec2_dot(vec2_sub(met[1].vel, met[0].vel), touch->normal);
    kick_balls(touch, -closing - parting, &met[0], &met[1]);
    e = fabs(parting - e * closing) <= SPEED_ROUNDING * closing ? e : larger(parting / closing, 0);
    if (is_pair) { /* they have slid past each other since */
        const Vec2 slip =
            vec2_step(vec2_sub(met[1].pos, met[0].pos), touch->normal, -met[0].r - met[1].r);
        met[0].pos = vec2_step(met[0].pos, slip, touch->shares[0]);
        met[1].pos = vec2_step(met[1].pos, slip, -touch->shares[1]);
    }
    if (partner.kind == PARTNER_OBSTACLE) {
        const Obstacle *obstacle = obstacle_map_get(solver->base.world.obstacles, partner.obstacle);
        const Bearing now = obstacle_bearing(obstacle, met[0].pos),
                      then = {touch->normal, met[0].r + obstacle->r};
        met[0].pos =
            vec2_step(vec2_step(met[0].pos, now.normal, now.dist), then.normal, -then.dist);
        collision_solve_at_obstacle(collision, id, partner.obstacle, then, met, e,
                                    NO_LEAST_PARTING);
    } else if (is_pair && partner.ball < id) {
        collision_solve(collision, partner.ball, BALL_PARTNER(id), (Ball[]){met[1], met[0]}, e,
                        NO_LEAST_PARTING);
    } else {
        collision_solve(collision, id, partner, met, e, NO_LEAST_PARTING);
    }
    collision->t = solver->base.time;
}

/* The substeps have stopped the two, and this sends them apart. It gives back no more than e times
 * what stops them, since a touch in a crowd may have done little of that. False if it did none, or
 * if others have already parted the two. */
static bool bounce(Solver *solver, const Impact *impact, Collision *collision)
{
    const World *world = &solver->base.world;
    Touch *touch = touch_at(solver, impact->index);
    const bool is_pair = impact->index < solver->touches.pairs.count;
    Ball *a = &solver->balls[touch->a], *b = is_pair ? &solver->balls[touch->b] : &(Ball){.r = 0};

    /* Gravity has sped the ball up, or slowed it, on its way to a surface. */
    const double way = is_pair ? 0 : along(touch, solver->movers[touch->a].moved);
    const double closing = sqrt(larger(
        impact->closing * impact->closing + 2 * vec2_dot(solver->gravity, touch->normal) * way, 0));
    const double e = is_pair ? world->restitution : world->wall_restitution;
    const double parting = vec2_dot(vec2_sub(b->vel, a->vel), touch->normal);
    if (impact->kicks == 0 || closing == 0 || parting > (e + SPEED_ROUNDING) * closing)
        return false;
    const double kick =
        smaller(e * closing, e * (impact->kicks - parting) + larger(parting, 0)) - parting;
    kick_balls(touch, kick, a, b);
    touch->kick = 0;
    describe_bounce(solver, touch,
                    is_pair ? BALL_PARTNER(solver->ids[touch->b]) : touch_surface(touch), closing,
                    e, collision);
    if (collision->partner.kind ==
        PARTNER_WALL) /* the substeps have counted a part of this impulse */
        solver->base.tally.wall_impulse += kick * a->m - collision->response.impulse;
    return true;
}

/* ---- The stages ---- */

static void begin_tick(Solver *solver, Budget *budget)
{
    if (solver->tick == 1 || solver->touches.renewals > ZONES_IN_ONE_ORDER * solver->base.count) {
        touches_reorder(&solver->touches, solver->balls, solver->ids);
        for (BallId i = 0; i < solver->base.count; i++)
            solver->places[solver->ids[i]] = i;
    }
    solver->tick++;
    solver->base.time = (double)solver->tick * solver->base.world.dt;
    for (size_t i = 0; i < solver->base.count && solver->damping < 1; i++)
        solver->balls[i].vel = vec2_scale(solver->balls[i].vel, solver->damping);
    touches_begin(&solver->touches, &solver->base.world, solver->balls, budget);
    solver->stage = STAGE_LISTING;
}

static void begin_stage(Solver *solver, Stage stage)
{
    solver->stage = stage;
    solver->done = 0;
}

static Stop solver_advance(Engine *engine, Limit limit, Budget *budget, Collision *collision)
{
    Solver *solver = (Solver *)engine;
    for (; solver->stage != STAGE_BETWEEN_TICKS || solver->tick < limit.tick; --*budget) {
        if (*budget <= 0)
            return STOP_BUDGET;
        if (solver->stage == STAGE_BETWEEN_TICKS) {
            begin_tick(solver, budget);
        } else if (solver->stage == STAGE_LISTING) {
            if (!touches_continue(&solver->touches, &engine->world, solver->balls, budget))
                return STOP_BUDGET;
            start_substeps(solver);
            begin_stage(solver, STAGE_SUBSTEPS);
        } else if (solver->stage == STAGE_SUBSTEPS && solver->done < solver->substeps) {
            take_substep(solver);
            solver->done++;
            *budget -= (Budget)(engine->count + solver->touches.pairs.count) / 16;
        } else if (solver->stage == STAGE_SUBSTEPS) {
            end_substeps(solver);
            begin_stage(solver, STAGE_BOUNCES);
        } else if (solver->done == solver->impact_count) {
            limit_energy(solver);
            solver->stage = STAGE_BETWEEN_TICKS;
        } else if (bounce(solver, &solver->impacts[solver->done++], collision)) {
            --*budget;
            return STOP_EVENT;
        }
    }
    return STOP_GOAL;
}

static Ball solver_ball(const Engine *engine, BallId id, double t)
{
    (void)t;
    const Solver *solver = (const Solver *)engine;
    return solver->balls[solver->places[id]];
}

static BallForces solver_forces(const Engine *engine, BallId id)
{
    const Solver *solver = (const Solver *)engine;
    const size_t pairs = solver->touches.pairs.count;
    const BallId place = solver->places[id];
    BallForces forces = {.count = 0};
    for (size_t i = 0; i < pairs + solver->touches.surfaces.count; i++) {
        const Touch *touch = touch_at(solver, i);
        if (touch->kick == 0 || (touch->a != place && (i >= pairs || touch->b != place)))
            continue;
        const Force force = {
            i >= pairs ? touch_surface(touch)
                       : BALL_PARTNER(solver->ids[touch->a == place ? touch->b : touch->a]),
            touch->kick * touch->shares[0] * solver->balls[touch->a].m / solver->h};
        size_t at = forces.count;
        forces.count += at < MOST_FORCES;
        for (; at > 0 && forces.items[at - 1].strength < force.strength; at--)
            if (at < MOST_FORCES)
                forces.items[at] = forces.items[at - 1];
        if (at < MOST_FORCES)
            forces.items[at] = force;
    }
    return forces;
}

static void choose_constants(Solver *solver, const World *world)
{
    const double r = solver->touches.common_r, dt = world->dt;
    solver->damping = world_damping(world);
    solver->gravity =
        vec2_scale(world->gravity, world->drag > 0 ? drag_decay(world->drag, dt).span / dt : 1);
    const double g = vec2_length(solver->gravity),
                 wanted = ceil(dt * sqrt(g / r) / LONGEST_SUBSTEP);
    solver->substeps = (size_t)smaller(larger(wanted, FEWEST_SUBSTEPS), MOST_SUBSTEPS);
    solver->h = dt / (double)solver->substeps;

    const double stiffness = 2 * SPRING_DAMPING + SPRING_PHASE;
    solver->softness = stiffness * SPRING_PHASE / (1 + stiffness * SPRING_PHASE);
    solver->spring_rate = SPRING_PHASE / stiffness / solver->h;
    solver->push = FASTEST_PUSH * r / solver->h;
    solver->least_impact = larger(REST_SPEEDS * world->rest_speed, TICKS_OF_GRAVITY * g * dt);
}

static Engine *solver_create(const World *world, const Ball *balls, size_t count)
{
    Solver *solver = memory_new(1, sizeof *solver);
    solver->balls = memory_copy(balls, count, sizeof *balls);
    solver->ids = memory_new(count, sizeof *solver->ids);
    for (BallId id = 0; id < count; id++)
        solver->ids[id] = id;
    solver->places = memory_copy(solver->ids, count, sizeof *solver->ids);
    solver->movers = memory_aligned(NULL, count, sizeof *solver->movers);
    solver->earlier = memory_new(count, sizeof *solver->earlier);
    solver->touches = touches_create(world, balls, count);
    choose_constants(solver, world);
    const Energy energy = energy_of(world, balls, count);
    solver->most_energy = energy.kinetic + energy.potential;
    return &solver->base;
}

static Engine *solver_clone(const Engine *engine)
{
    Solver *clone = memory_copy(engine, 1, sizeof *clone);
    clone->balls = memory_copy(clone->balls, engine->count, sizeof *clone->balls);
    clone->ids = memory_copy(clone->ids, engine->count, sizeof *clone->ids);
    clone->places = memory_copy(clone->places, engine->count, sizeof *clone->places);
    clone->movers = memory_aligned(clone->movers, engine->count, sizeof *clone->movers);
    clone->earlier = memory_copy(clone->earlier, engine->count, sizeof *clone->earlier);
    clone->touches = touches_copy(&clone->touches);
    clone->impacts = memory_copy(clone->impacts, clone->impact_count, sizeof *clone->impacts);
    clone->impact_capacity = clone->impact_count;
    return &clone->base;
}

static void solver_destroy(Engine *engine)
{
    Solver *solver = (Solver *)engine;
    free(solver->balls);
    free(solver->ids);
    free(solver->places);
    free(solver->movers);
    free(solver->earlier);
    touches_free(&solver->touches);
    free(solver->impacts);
    free(solver);
}

static size_t solver_bytes(const Engine *engine)
{
    const Solver *solver = (const Solver *)engine;
    return sizeof *solver +
           engine->count * (sizeof(Ball) + 2 * sizeof(BallId) + sizeof(Mover) + sizeof(Vec2)) +
           touches_bytes(&solver->touches) + solver->impact_count * sizeof(Impact);
}

const EngineOps SOLVER_OPS = {solver_create,  solver_clone, solver_destroy, solver_bytes,
                              solver_advance, NULL,         solver_ball,    solver_forces};
