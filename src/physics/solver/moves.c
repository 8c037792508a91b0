/* Shortens the balls' moves so that no ball passes through anything, and then makes the moves.
 * Box2D calls this continuous collision.
 *
 * The substeps alone cannot prevent tunnelling. A hit can send a ball out of its fat bounds, toward
 * things that it has no contact with. And a heavy ball can press a light ball through a contact.
 *
 * A move is the straight line from a ball's position at the start of the tick to its position at
 * the end. To *sweep* a ball is to test that whole line against the nearby balls. A ball whose move
 * is shortened keeps its velocity, and so it bounces in the next tick. */
#include "physics/obstacle_map.h"
#include "physics/solver/state.h"

enum {
    MOST_TANGENTS = 12, /* the limit on the rounds of obstacle_time_of_impact() */
    /* After this many rounds, two balls that would go too deep do not move at all. */
    PARTIAL_STOP_ROUNDS = 8,
    PREFETCH_LEAD = 16 /* memory is prefetched this many balls ahead */
};

/* The deepest overlaps that a move may cause, as fractions of a ball's radius. For two balls, the
 * smaller radius counts. At an obstacle that has no contact yet, the limit is half a radius. */
static const double DEEPEST_IN_SURFACE = 0.2, DEEPEST_IN_BALL = 0.5;

/* A gap of less than this fraction of the reach counts as no gap. */
static const double TOUCHING = 1e-9;

/* ---- Walls and obstacles ---- */

double obstacle_time_of_impact(const Obstacle *obstacle, Vec2 from, Vec2 step, double reach)
{
    double fraction = 0;
    for (int i = 0; i < MOST_TANGENTS; i++) {
        const Bearing bearing = obstacle_bearing(obstacle, vec2_step(from, step, fraction));
        const double closing = vec2_dot(step, bearing.normal), gap = bearing.dist - reach;
        if (closing <= 0 || gap <= TOUCHING * reach || fraction == 1)
            break;
        fraction = smaller(fraction + gap / closing, 1);
    }
    return fraction;
}

/* The test of one ball's move against the obstacles. `fraction` is the part of the move that is
 * free so far. */
typedef struct {
    const Ball *ball;
    Vec2 step;
    double fraction;
} ObstacleSweep;

static void stop_at_obstacle(void *context, ObstacleId id, const Obstacle *obstacle)
{
    (void)id;
    ObstacleSweep *sweep = context;
    const Vec2 from = sweep->ball->pos;
    const Obstacle path = obstacle_between(from, vec2_add(from, sweep->step), 0);
    const double reach = obstacle->r + sweep->ball->r / 2;
    if (obstacle_distance(obstacle, &path) < smaller(reach, obstacle_bearing(obstacle, from).dist))
        sweep->fraction =
            smaller(sweep->fraction, obstacle_time_of_impact(obstacle, from, sweep->step, reach));
}

Packed move_within_surfaces(const World *world, const Ball *ball, Packed move)
{
    const Box room =
        box_including(box_grown(world->box, (DEEPEST_IN_SURFACE - 1) * ball->r), ball->pos, 0);
    const Vec2 least = vec2_sub(room.min, ball->pos), most = vec2_sub(room.max, ball->pos);
    const Vec2 step = {smaller(larger(move[0], least.x), most.x),
                       smaller(larger(move[1], least.y), most.y)};
    if (!world->obstacles)
        return pack(step);
    const Vec2 end = vec2_add(ball->pos, step);
    ObstacleSweep sweep = {ball, step, 1};
    obstacle_map_visit(
        world->obstacles,
        box_including(box_including(BOX_OF_NOTHING, end, ball->r / 2), ball->pos, ball->r / 2),
        SIZE_MAX, stop_at_obstacle, &sweep);
    return pack(step) * sweep.fraction;
}

/* Shortens the moves at walls and obstacles. However hard a ball is pressed, it ends the tick only
 * slightly inside a surface, or no deeper than it started. */
static void stop_at_surfaces(Solver *solver)
{
    const World *world = &solver->base.world;
    const ContactList surfaces = solver->contacts.surfaces;
    for (const Contact *contact = surfaces.items; contact < surfaces.items + surfaces.count;
         contact++) {
        BodyState *state = &solver->states[contact->a];
        const double least =
            smaller(contact->separation, -DEEPEST_IN_SURFACE * solver->balls[contact->a].r);
        const double excess =
            least - current_separation(contact, state, &(BodyState){.vel = {0, 0}});
        state->delta_pos -= pack(contact->normal) * larger(excess, 0);
    }
    for (size_t i = 0; i < solver->base.count; i++)
        solver->states[i].delta_pos =
            move_within_surfaces(world, &solver->balls[i], solver->states[i].delta_pos);
}

/* ---- Other balls ---- */

/* With d = gap and u = step, the first root of |d + f u| = reach is
 *
 *     f = (-d.u - sqrt(reach^2 u.u - (d x u)^2)) / u.u
 *
 * If there is no root, the square root is taken as 0, which gives the nearest approach. */
double pair_time_of_impact(Vec2 gap, Vec2 step, double reach)
{
    const double approach = -vec2_dot(gap, step), length = vec2_dot(step, step);
    const double miss = vec2_cross(gap, step), discriminant = reach * reach * length - miss * miss;
    return smaller(larger((approach - sqrt(larger(discriminant, 0))) / length, 0), 1);
}

/* Returns the radius of a circle that holds the ball during its whole move. The circle has the same
 * centre as the ball's fat bounds. */
static double extent_of_move(const Solver *solver, BallId id)
{
    const Ball *ball = &solver->balls[id];
    const FatBounds *bounds = &solver->contacts.fat_bounds[id];
    const Vec2 end =
        vec2_sub(vec2_add(ball->pos, unpack(solver->states[id].delta_pos)), bounds->centre);
    return larger(bounds->extent, vec2_length(end) + ball->r);
}

/* Sets needs_sweep for every ball that may go too deep into another ball, and perhaps for more
 * balls. In a pile, few balls are marked. */
static void mark_balls_to_sweep(Solver *solver)
{
    const ContactSet *contacts = &solver->contacts;
    const BodyState *states = solver->states;
    const double depth = DEEPEST_IN_BALL * solver->smallest_r;

    /* Two balls without a contact are safe if neither leaves its fat bounds by more than half of
     * `depth`. A ball with large bounds is marked too, so that other balls need not search far for
     * it. */
    for (size_t i = 0; i < solver->base.count; i++) {
        const Ball *ball = &solver->balls[i];
        const FatBounds *bounds = &contacts->fat_bounds[i];
        const Vec2 error = unpack(pack(ball->pos) + states[i].delta_pos - pack(bounds->centre) -
                                  pack(bounds->half_step));
        const double room = bounds->r - ball->r + depth / 2;
        solver->needs_sweep[i] =
            vec2_dot(error, error) > room * room || bounds->extent + depth > contacts->cell_width;
    }
    const ContactList pairs = contacts->pairs;
    for (size_t i = 0; i < pairs.count; i++) {
        prefetch_pair(pairs, i, PAIR_LEAD, states, sizeof *states);
        const Contact *contact = &pairs.items[i];
        if (current_separation(contact, &states[contact->a], &states[contact->b]) < -depth)
            solver->needs_sweep[contact->a] = solver->needs_sweep[contact->b] = true;
    }
}

/* One marked ball's search for the balls in its way. */
typedef struct {
    Solver *solver;
    BallId id;
    bool has_stopped; /* some move was shortened in this round */
} BallSearch;

/* If two balls would go too deep into each other, both stop at the moment when they touch. */
static void stop_at_ball(void *context, BallId other)
{
    BallSearch *search = context;
    Solver *solver = search->solver;
    const Ball *a = &solver->balls[search->id], *b = &solver->balls[other];
    Packed *a_move = &solver->states[search->id].delta_pos,
           *b_move = &solver->states[other].delta_pos;
    const Vec2 gap = vec2_sub(b->pos, a->pos), step = unpack(*b_move - *a_move);
    const double approach = -vec2_dot(gap, step), reach = a->r + b->r;
    if (approach <= 0)
        return;
    const Vec2 nearest = vec2_step(gap, step, smaller(approach / vec2_dot(step, step), 1));
    const double least = reach - DEEPEST_IN_BALL * smaller(a->r, b->r);
    if (vec2_dot(nearest, nearest) >= least * least)
        return;
    const double fraction =
        solver->done < PARTIAL_STOP_ROUNDS ? pair_time_of_impact(gap, step, reach) : 0;
    *a_move *= fraction;
    *b_move *= fraction;
    solver->needs_sweep[search->id] = solver->needs_sweep[other] = search->has_stopped = true;
}

/* ---- The end of a tick ---- */

void solver_end_substeps(Solver *solver)
{
    stop_at_surfaces(solver);
    mark_balls_to_sweep(solver);
}

/* The caller's loop always ends: after PARTIAL_STOP_ROUNDS, each round that returns true cancels
 * the whole move of at least one more ball. */
bool solver_stop_at_balls(Solver *solver, Budget *budget)
{
    const ContactSet *contacts = &solver->contacts;
    BallSearch search = {.solver = solver};
    for (; search.id < solver->base.count; search.id++) {
        if (!solver->needs_sweep[search.id])
            continue;
        /* If two balls are both marked, the ball with the larger extent finds the other. An
         * unmarked ball has an extent of less than a cell's width. */
        const double extent = extent_of_move(solver, search.id);
        const Vec2 at =
            vec2_sub(contacts->fat_bounds[search.id].centre, solver->base.world.box.min);
        const size_t visits = contact_set_visit(
            contacts, at, extent + larger(extent, contacts->cell_width), stop_at_ball, &search);
        *budget -= (Budget)visits / 16;
    }
    return search.has_stopped;
}

void solver_move_balls(Solver *solver)
{
    const World *world = &solver->base.world;
    Rest *rest = &solver->base.rest;
    for (size_t i = 0; i < solver->base.count; i++) {
        Ball *ball = &solver->balls[i];
        const BallId id = solver->ids[i];
        const Vec2 unpushed = vec2_step(ball->vel, world->gravity, world->dt);
        packed_store(&ball->pos, packed_load(&ball->pos) + solver->states[i].delta_pos);
        ball->vel = unpack(solver->states[i].vel);
        if (rest->stays && i + PREFETCH_LEAD < solver->base.count)
            __builtin_prefetch(&rest->stays[solver->ids[i + PREFETCH_LEAD]]);
        if (rest->stays)
            rest_observe(rest, id, ball, solver->base.time);
        if (rest->pushes && !rest->some_ball_left)
            rest_observe_push(rest, world->gravity, id, unpushed, ball->vel, solver->base.time);
    }
}
