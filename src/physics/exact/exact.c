/* The exact engine, which is event-driven. It jumps from each contact to the earliest next contact.
 * If two contacts have the same time, the lower ids go first. contact.c has the physics; this file
 * only finds the next event.
 *
 * A ball's *plan* is its next contact with a near ball, a wall or an obstacle. Each ball has one
 * entry in the queue: its plan, or the time when it leaves its grid cell if that is sooner. If the
 * partner in a plan hits something else first, the plan becomes *stale*. A stale plan stays in the
 * queue, and is replaced when its time comes. */
#include "base/memory.h"
#include "physics/engine.h"
#include "physics/exact/obstacle_search.h"
#include "physics/exact/queue.h"
#include "physics/exact/watchdog.h"
#include "physics/packed.h"

#include <stdlib.h>

/* Up to these numbers of balls, a step of prefetching costs more time than it saves. */
enum { BALLS_IN_NEAR_CACHE = 3000, BALLS_IN_FAR_CACHE = 20000 };

typedef struct {
    double time; /* the time of the next contact */
    Partner partner;
    /* A partner ball's Body.contacts when the plan was made. The plan is stale if that count has
     * changed. */
    uint32_t partner_contacts;
    CellSide exit; /* the side by which the ball leaves its cell, if that comes first */
} ContactPlan;

typedef struct {
    Engine base;
    Body *bodies;
    ContactPlan *plans;
    Grid *grid;
    Queue *queue;
    Watchdog watchdog;
    bool straight;    /* world_is_straight(): true for a gas, which has faster code */
    BallId latest_id; /* the latest ball taken from the queue */
} Exact;

/* ---- Planning ---- */

/* Of two contacts at one time, the one with the lower partner comes first: balls, then walls, then
 * obstacles. */
static uint32_t order_of(Partner partner)
{
    if (partner.kind == PARTNER_BALL)
        return partner.ball;
    return QUEUE_IDS +
           (partner.kind == PARTNER_WALL ? partner.wall : WALL_COUNT + partner.obstacle);
}

/* Replaces the plan with the given contact if that contact comes first. */
static void consider(ContactPlan *plan, double time, Partner partner, uint64_t partner_contacts)
{
    if (time < plan->time || (time == plan->time && order_of(partner) < order_of(plan->partner)))
        *plan = (ContactPlan){time, partner, (uint32_t)partner_contacts, SIDE_NONE};
}

/* Returns a word in which bit i is set if the ball may hit near.ids[i]. There may be up to 64
 * neighbours. Most neighbours will not be hit, and the processor cannot predict which, so this
 * filter has no branch for each ball. */
static inline uint64_t filter_neighbours(const Exact *exact, BallId id, Near near, double now)
{
    const World *world = &exact->base.world;
    const Body *bodies = exact->bodies;
    uint64_t candidates = 0;
    if (exact->straight) {
        const Ball ball = ball_after_coasting(bodies[id].ball, now - bodies[id].t);
        for (size_t i = 0; i < near.count; i++)
            candidates |= (uint64_t)contact_is_possible_from(&ball, now, &bodies[near.ids[i]]) << i;
    } else if (world->drag == 0) { /* the general case, without the branches of body_at() */
        for (size_t i = 0; i < near.count; i++) {
            const Body *a = &bodies[id], *b = &bodies[near.ids[i]];
            const double t = larger(a->t, b->t);
            candidates |=
                (uint64_t)contact_is_possible(ball_after_falling(a->ball, world->gravity, t - a->t),
                                              ball_after_falling(b->ball, world->gravity, t - b->t))
                << i;
        }
    } else {
        for (size_t i = 0; i < near.count; i++) {
            const Body *a = &bodies[id], *b = &bodies[near.ids[i]];
            const double t = larger(a->t, b->t);
            candidates |= (uint64_t)contact_is_possible(body_at(world, a, t), body_at(world, b, t))
                          << i;
        }
    }
    return candidates;
}

static void consider_balls(Exact *exact, BallId id, Near near, double now)
{
    const Body *bodies = exact->bodies;
    while (near.count > 0) {
        const Near some = {near.ids, near.count < 64 ? near.count : 64};
        /* Each round clears one of the 64 bits. */
        for (uint64_t candidates = filter_neighbours(exact, id, some, now); candidates != 0;
             candidates &= candidates - 1) {
            const BallId other = some.ids[__builtin_ctzll(candidates)];
            consider(&exact->plans[id],
                     contact_time_between(&exact->base.world, &bodies[id], &bodies[other]),
                     BALL_PARTNER(other), bodies[other].contacts);
        }
        near = (Near){near.ids + some.count, near.count - some.count};
    }
}

static void consider_walls(Exact *exact, BallId id, Box cell)
{
    const World *world = &exact->base.world;
    const Body *body = &exact->bodies[id];
    const double r = body->ball.r, margin = r + 0.01 * r;
    if (cell.min.x - margin > world->box.min.x && cell.max.x + margin < world->box.max.x &&
        cell.min.y - margin > world->box.min.y && cell.max.y + margin < world->box.max.y)
        return;
    for (Wall wall = 0; wall < WALL_COUNT; wall++)
        consider(&exact->plans[id], contact_time_at_wall(world, body, wall), WALL_PARTNER(wall), 0);
}

/* When a ball leaves its cell, along one axis. */
typedef struct {
    double delay;
    bool upper; /* by the side with the greater coordinate */
} Exit;

static inline Exit straight_exit(double low, double high, double at, double speed)
{
    const double sides[2] = {low, high};
    const bool upper = speed > 0;
    return (Exit){speed == 0 ? INFINITY : larger((sides[upper] - at) / speed, 0), upper};
}

/* Returns the exit along one axis under gravity or drag. If the delay is more than `longest`, it
 * may be given as INFINITY. */
static Exit curved_exit(double low, double high, double at, double speed, double gravity,
                        double drag, double longest)
{
    const double down =
        isinf(low) ? INFINITY : time_to_line_under(at - low, -speed, -gravity, drag, longest);
    const double up =
        isinf(high) ? INFINITY : time_to_line_under(high - at, speed, gravity, drag, longest);
    return (Exit){smaller(down, up), up < down};
}

static inline void find_exits(const Exact *exact, BallId id, Box cell, double now, Exit *x, Exit *y)
{
    const World *world = &exact->base.world;
    const Body *body = &exact->bodies[id];
    if (exact->straight) {
        const Ball ball = ball_after_coasting(body->ball, now - body->t);
        *x = straight_exit(cell.min.x, cell.max.x, ball.pos.x, ball.vel.x);
        *y = straight_exit(cell.min.y, cell.max.y, ball.pos.y, ball.vel.y);
        return;
    }
    const Ball ball = body_at(world, body, now);
    const double longest = exact->plans[id].time - now;
    *x = curved_exit(cell.min.x, cell.max.x, ball.pos.x, ball.vel.x, world->gravity.x, world->drag,
                     longest);
    *y = curved_exit(cell.min.y, cell.max.y, ball.pos.y, ball.vel.y, world->gravity.y, world->drag,
                     smaller(longest, x->delay));
}

static void consider_obstacles(Exact *exact, BallId id, double now, double exit_time,
                               Budget *budget)
{
    ContactPlan *plan = &exact->plans[id];
    const ObstacleAhead ahead = obstacle_search(&exact->base.world, &exact->bodies[id], now,
                                                smaller(exit_time, plan->time), budget);
    if (ahead.id != NO_OBSTACLE)
        consider(plan, ahead.time, OBSTACLE_PARTNER(ahead.id), 0);
}

/* Updates a ball's plan with the balls in `near`, the walls and the obstacles. Then sets the ball's
 * entry in the queue. */
static void extend_plan(Exact *exact, BallId id, Near near, double now, Budget *budget)
{
    /* Prefetch the first four neighbours. NEAR_SPARE makes this safe even if there are fewer. */
    __builtin_prefetch(&exact->bodies[near.ids[0] % QUEUE_IDS]);
    __builtin_prefetch(&exact->bodies[near.ids[1] % QUEUE_IDS]);
    __builtin_prefetch(&exact->bodies[near.ids[2] % QUEUE_IDS]);
    __builtin_prefetch(&exact->bodies[near.ids[3] % QUEUE_IDS]);
    const Box cell = grid_cell(exact->grid, id);
    Exit x, y;
    consider_walls(exact, id, cell);
    find_exits(exact, id, cell, now, &x, &y);
    consider_balls(exact, id, near, now);
    *budget -= (Budget)(near.count / 16);
    const double exit_time = now + smaller(x.delay, y.delay);
    if (exact->base.world.obstacles)
        consider_obstacles(exact, id, now, exit_time, budget);

    /* At equal times, leaving a cell comes first (rank 0), and then the pair with the lower ids.
     * The processor cannot predict which event is sooner, so a table and a product replace the
     * branches. */
    ContactPlan *plan = &exact->plans[id];
    const bool leaves_first = exit_time <= plan->time;
    const CellSide exits[2][2] = {{SIDE_NONE, SIDE_NONE},
                                  {SIDE_LEFT + x.upper, SIDE_BOTTOM + y.upper}};
    const uint64_t other = order_of(plan->partner);
    const uint64_t low = id < other ? id : other, high = id < other ? other : id;
    const uint64_t pair_rank = low << 32 | high;
    plan->exit = exits[leaves_first][y.delay < x.delay];
    queue_set(exact->queue, id, smaller(exit_time, plan->time), pair_rank * !leaves_first);
}

static void make_plan(Exact *exact, BallId id, double now, Budget *budget)
{
    exact->plans[id] = (ContactPlan){.time = INFINITY};
    extend_plan(exact, id, grid_near(exact->grid, id), now, budget);
}

static bool is_stale(const Exact *exact, const ContactPlan *plan)
{
    return plan->partner.kind == PARTNER_BALL &&
           plan->partner_contacts != (uint32_t)exact->bodies[plan->partner.ball].contacts;
}

/* ---- Running ---- */

static ContactKind resolve(Exact *exact, BallId id, Collision *collision)
{
    const World *world = &exact->base.world;
    const ContactPlan *plan = &exact->plans[id];
    if (plan->partner.kind == PARTNER_WALL)
        return contact_at_wall(world, exact->bodies, id, plan->partner.wall, plan->time, collision);
    if (plan->partner.kind == PARTNER_OBSTACLE)
        return contact_at_obstacle(world, exact->bodies, id, plan->partner.obstacle, plan->time,
                                   collision);
    const BallId other = plan->partner.ball;
    return contact_between(world, exact->bodies, id < other ? id : other, id < other ? other : id,
                           plan->time, collision);
}

/* Reports a ball's flight to the detection of rest. The middle of the flight is reported too,
 * because a high bounce may end exactly where it began. */
static void observe_flight(Exact *exact, BallId id, double end)
{
    const Body *body = &exact->bodies[id];
    const double middle = (body->t + end) / 2;
    const Ball halfway = body_at(&exact->base.world, body, middle),
               landing = body_at(&exact->base.world, body, end);
    rest_observe(&exact->base.rest, id, &halfway, middle);
    rest_observe(&exact->base.rest, id, &landing, end);
}

static ContactKind handle_contact(Exact *exact, BallId id, Budget *budget, Collision *collision)
{
    Engine *engine = &exact->base;
    const ContactPlan *plan = &exact->plans[id];
    if (engine->rest.stays)
        observe_flight(exact, id, plan->time);
    if (engine->rest.stays && plan->partner.kind == PARTNER_BALL)
        observe_flight(exact, plan->partner.ball, plan->time);
    const ContactKind kind = resolve(exact, id, collision);
    engine->time = collision->t;
    if (engine->rest.pushes)
        rest_observe_contact(&engine->rest, engine->world.gravity, collision);
    for (int i = 0; i < collision_balls(collision); i++)
        make_plan(exact, collision_id(collision, i), collision->t, budget);

    if (kind == CONTACT_RESTING) {
        engine->stats.rest_contacts++;
        if (collision->partner.kind == PARTNER_WALL)
            engine->stats.wall_impulse += collision->response.impulse;
    }
    if (watchdog_count(&exact->watchdog, collision, kind))
        engine->stuck = watchdog_examine(&exact->watchdog, &engine->world, exact->bodies,
                                         engine->count, exact->grid, collision);
    return kind;
}

static void prefetch_ball(const Exact *exact, BallId id)
{
    __builtin_prefetch(&exact->bodies[id]);
    __builtin_prefetch(&exact->plans[id]);
    grid_prefetch_ball(exact->grid, id);
    queue_prefetch(exact->queue, id);
}

/* A large scene does not fit in the processor's caches. Each event would then wait for memory three
 * times in a row: for its ball, for that ball's cells and partner, and for the balls in those
 * cells. So each of the three is prefetched some events ahead, after the previous one has
 * arrived. */
static void prefetch_coming_events(const Exact *exact)
{
    if (!exact->base.prefetches)
        return;
    prefetch_ball(exact, queue_first_near(exact->queue, exact->latest_id, 4));
    const BallId soon = queue_first_near(exact->queue, exact->latest_id, 2);
    const Partner partner = exact->plans[soon].partner;
    const BallId other = partner.kind == PARTNER_BALL ? partner.ball : soon;
    __builtin_prefetch(&exact->bodies[other]);
    grid_prefetch_ball(exact->grid, other);
    grid_prefetch_cells(exact->grid, soon);
    if (exact->base.count > BALLS_IN_FAR_CACHE)
        grid_prefetch_near(exact->grid, queue_first_near(exact->queue, exact->latest_id, 1),
                           exact->bodies, sizeof(Body));
}

static StopReason exact_advance(Engine *engine, EngineTime limit, Budget *budget,
                                Collision *collision)
{
    Exact *exact = (Exact *)engine;
    /* Each round spends budget. The watchdog ends a run whose clock has stopped. */
    while (engine->stuck.kind == NOT_STUCK) {
        const QueueEvent next = queue_first(exact->queue);
        if (next.time > limit.t)
            return STOP_GOAL;
        if (*budget <= 0)
            return STOP_BUDGET;
        --*budget;
        prefetch_coming_events(exact);
        exact->latest_id = next.id;

        const ContactPlan *plan = &exact->plans[next.id];
        if (plan->exit != SIDE_NONE)
            extend_plan(exact, next.id, grid_cross(exact->grid, next.id, plan->exit), next.time,
                        budget);
        else if (is_stale(exact, plan))
            make_plan(exact, next.id, larger(next.time, engine->start.t), budget);
        else if (handle_contact(exact, next.id, budget, collision) == CONTACT_COLLISION)
            return STOP_EVENT;
    }
    return STOP_FAILED;
}

static bool exact_is_idle(const Engine *engine)
{
    return isinf(queue_first(((const Exact *)engine)->queue).time);
}

static void exact_balls(const Engine *engine, BallId first, size_t count, double t, Ball *balls)
{
    const Exact *exact = (const Exact *)engine;
    const Body *bodies = exact->bodies + first;
    if (exact->straight) /* a shortcut with the same result */
        for (size_t i = 0; i < count; i++) {
            balls[i] = bodies[i].ball;
            packed_store(&balls[i].pos, packed_load(&bodies[i].ball.pos) +
                                            packed_load(&bodies[i].ball.vel) *
                                                (larger(t, bodies[i].t) - bodies[i].t));
        }
    else
        for (size_t i = 0; i < count; i++)
            balls[i] = body_at(&engine->world, &bodies[i], larger(t, bodies[i].t));
}

/* ---- Creating, copying and freeing ---- */

static Engine *exact_create(const World *world, const Ball *balls, size_t count)
{
    Exact *exact = memory_new(1, sizeof *exact);
    exact->bodies = memory_aligned(NULL, count, sizeof *exact->bodies);
    exact->plans = memory_new(count, sizeof *exact->plans);
    for (size_t i = 0; i < count; i++) {
        exact->bodies[i] = (Body){.ball = balls[i]};
        /* Each plan starts stale, so that making the first plans is paid from the budget. */
        exact->plans[i] = (ContactPlan){.partner = BALL_PARTNER(0), .partner_contacts = UINT32_MAX};
    }
    exact->grid = grid_create(world, balls, count);
    exact->watchdog = watchdog_start(world, count, balls_extremes(balls, count));
    exact->straight = world_is_straight(world);
    exact->queue = queue_create(count);
    exact->base.prefetches = count > BALLS_IN_NEAR_CACHE;
    return &exact->base;
}

/* The plans, the grid and the queue are not saved, because no result depends on them. */
static void exact_transfer(Engine *engine, Transfer *transfer)
{
    Exact *exact = (Exact *)engine;
    for (Body *body = exact->bodies; body < exact->bodies + engine->count; body++) {
        transfer_row(transfer, STATE_FLIGHT);
        body->t = transfer_between(transfer, body->t, 0, 2 * engine->time);
        body->ball.pos = transfer_vector(transfer, body->ball.pos);
        body->ball.vel = transfer_vector(transfer, body->ball.vel);
        body->contacts = (uint64_t)transfer_between(transfer, (double)body->contacts, 0, 0x1p53);
    }
}

static Engine *exact_clone(const Engine *engine)
{
    Exact *clone = memory_copy(engine, 1, sizeof *clone);
    clone->bodies = memory_aligned(clone->bodies, engine->count, sizeof *clone->bodies);
    clone->plans = memory_copy(clone->plans, engine->count, sizeof *clone->plans);
    clone->grid = grid_clone(clone->grid);
    clone->queue = queue_clone(clone->queue);
    return &clone->base;
}

static void exact_destroy(Engine *engine)
{
    Exact *exact = (Exact *)engine;
    free(exact->bodies);
    free(exact->plans);
    grid_destroy(exact->grid);
    queue_destroy(exact->queue);
    free(exact);
}

static size_t exact_bytes(const Engine *engine)
{
    const Exact *exact = (const Exact *)engine;
    return sizeof *exact + engine->count * (sizeof(Body) + sizeof(ContactPlan)) +
           grid_bytes(exact->grid) + queue_bytes(exact->queue);
}

const EngineOps EXACT_OPS = {exact_create, exact_clone,   exact_destroy,
                             exact_bytes,  exact_advance, exact_is_idle,
                             exact_balls,  NULL,          exact_transfer};
