/* The exact engine, which is event-driven. It jumps from each contact to the earliest next contact.
 * If two contacts have the same time, the lower ids go first. contact.c has the physics; this file
 * only finds the next event.
 *
 * A ball's *plan* is its next contact with a near ball, a wall or an obstacle. The ball's next
 * event is that contact, or the time when it leaves its grid cell if that is sooner. If the partner
 * in a plan hits something else first, the plan becomes *stale*. A stale plan stays in the queue,
 * and is replaced when its time comes. */
#include "base/memory.h"
#include "physics/engine.h"
#include "physics/exact/ball_search.h"
#include "physics/exact/obstacle_search.h"
#include "physics/exact/queue.h"
#include "physics/exact/watchdog.h"
#include "physics/packed.h"

#include <stdlib.h>

/* Up to this number of balls, prefetching costs more time than it saves. */
enum { BALLS_IN_CACHE = 5000 };

typedef struct {
    Engine base;
    Body *bodies;
    Grid *grid;
    Queue queue;
    Watchdog watchdog;
    BallSearch *search_balls;
    bool straight; /* world_is_straight(): true for a gas, which has faster code */
} Exact;

/* ---- Planning ---- */

/* Considers the walls that a ball can reach while it stays in its cell. */
NEVER_INLINE void consider_walls(Exact *exact, BallId id, const Box *cell)
{
    const World *world = &exact->base.world;
    const Body *body = &exact->bodies[id];
    const Box reach = box_grown(*cell, 1.01 * body->ball.r), box = world->box;
    unsigned walls = (unsigned)(reach.min.x <= box.min.x) << WALL_XMIN |
                     (unsigned)(reach.max.x >= box.max.x) << WALL_XMAX |
                     (unsigned)(reach.min.y <= box.min.y) << WALL_YMIN |
                     (unsigned)(reach.max.y >= box.max.y) << WALL_YMAX;
    for (; walls != 0; walls &= walls - 1) {
        const Wall wall = (Wall)__builtin_ctz(walls);
        plan_consider(&exact->queue.agendas[id].plan,
                      (Plan){contact_time_at_wall(world, body, wall), FIRST_WALL + wall, 0});
    }
}

/* When a ball leaves its cell, and by which side. */
typedef struct {
    double delay; /* may be slightly negative, through rounding */
    CellSide side;
} Exit;

/* Returns the sooner of the exits along the two axes. `upper` says for each axis whether the ball
 * leaves by the side with the greater coordinate. The processor cannot predict the result, so there
 * is no branch. */
static inline Exit first_exit(Packed delay, PackedMask upper)
{
    const bool by_y = delay[1] < delay[0];
    const int64_t uppers[] = {upper[0], upper[1]};
    return (Exit){smaller(delay[0], delay[1]), (CellSide)(SIDE_LEFT + 2 * by_y - uppers[by_y])};
}

static inline Exit straight_exit(const Body *body, const Box *cell, double now)
{
    const Packed vel = packed_load(&body->ball.vel),
                 pos = packed_load(&body->ball.pos) + vel * (now - body->t);
    const PackedMask upper = vel > 0;
    const Packed gap = packed_choose(upper, packed_load(&cell->max), packed_load(&cell->min)) - pos;
    return first_exit(packed_choose(vel == 0, (Packed){INFINITY, INFINITY}, gap / vel), upper);
}

/* Returns the exit under gravity or drag. A delay over `longest` may be given as INFINITY. */
NEVER_INLINE Exit curved_exit(const World *world, const Body *body, const Box *cell, double now,
                              double longest)
{
    const Ball ball = body_at(world, body, now);
    Packed delay = {0, 0};
    PackedMask upper = {0, 0};
    for (int axis = 0; axis < 2; axis++) {
        const double low = vec2_part(cell->min, axis), high = vec2_part(cell->max, axis);
        const double at = vec2_part(ball.pos, axis), speed = vec2_part(ball.vel, axis);
        const double pull = vec2_part(world->gravity, axis), drag = world->drag;
        const double down =
            isinf(low) ? INFINITY : time_to_line_under(at - low, -speed, -pull, drag, longest);
        const double up =
            isinf(high) ? INFINITY : time_to_line_under(high - at, speed, pull, drag, longest);
        delay[axis] = smaller(down, up);
        upper[axis] = -(up < down);
        longest = smaller(longest, delay[axis]);
    }
    return first_exit(delay, upper);
}

NEVER_INLINE void consider_obstacles(Exact *exact, BallId id, double now, double exit_time,
                                     Budget *budget)
{
    Plan *plan = &exact->queue.agendas[id].plan;
    const ObstacleAhead ahead = obstacle_search(&exact->base.world, &exact->bodies[id], now,
                                                smaller(exit_time, plan->time), budget);
    if (ahead.id != NO_OBSTACLE)
        plan_consider(plan, (Plan){ahead.time, FIRST_OBSTACLE + ahead.id, 0});
}

static inline void consider_balls(Exact *exact, BallId id, Near near, double now, Budget *budget)
{
    exact->search_balls(&exact->base.world, exact->bodies, &exact->bodies[id], near,
                        &exact->queue.agendas[id].plan, now);
    *budget -= (Budget)(near.count / 16);
}

/* Replaces a ball's plan with its first contact with a near ball. */
static inline void begin_plan(Exact *exact, BallId id, double now, Budget *budget)
{
    exact->queue.agendas[id].plan = NO_PLAN;
    consider_balls(exact, id, grid_near(exact->grid, id), now, budget);
}

/* Updates a ball's plan with the walls and the obstacles, and finds its exit from its cell. */
ALWAYS_INLINE void finish_plan(Exact *exact, BallId id, double now, Budget *budget)
{
    const World *world = &exact->base.world;
    const Body *body = &exact->bodies[id];
    Agenda *agenda = &exact->queue.agendas[id];
    Box cell;
    if (!grid_cell(exact->grid, id, &cell))
        consider_walls(exact, id, &cell);
    const Exit exit = exact->straight
                          ? straight_exit(body, &cell, now)
                          : curved_exit(world, body, &cell, now, agenda->plan.time - now);
    agenda->exit_time = larger(now + exit.delay, now);
    agenda->exit_side = exit.side;
    if (world->obstacles)
        consider_obstacles(exact, id, now, agenda->exit_time, budget);
}

static bool is_stale(const Exact *exact, const Plan *plan)
{
    return plan->partner < FIRST_WALL &&
           plan->partner_contacts != (uint32_t)exact->bodies[plan->partner].contacts;
}

/* ---- Running ---- */

static void cross_cells(Exact *exact, BallId id, double now, Budget *budget)
{
    const Near new_neighbours = grid_cross(exact->grid, id, exact->queue.agendas[id].exit_side);
    if (new_neighbours.count > 0)
        consider_balls(exact, id, new_neighbours, now, budget);
    finish_plan(exact, id, now, budget);
    queue_update(&exact->queue, id);
}

static void replace_plan(Exact *exact, BallId id, double now, Budget *budget)
{
    begin_plan(exact, id, now, budget);
    finish_plan(exact, id, now, budget);
    queue_update(&exact->queue, id);
}

static ContactKind resolve(Exact *exact, BallId id, Collision *collision)
{
    const World *world = &exact->base.world;
    const double t = exact->queue.agendas[id].plan.time;
    const PartnerNumber other = exact->queue.agendas[id].plan.partner;
    if (other >= FIRST_OBSTACLE)
        return contact_at_obstacle(world, exact->bodies, id, other - FIRST_OBSTACLE, t, collision);
    if (other >= FIRST_WALL)
        return contact_at_wall(world, exact->bodies, id, (Wall)(other - FIRST_WALL), t, collision);
    return contact_between(world, exact->bodies, id < other ? id : other, id < other ? other : id,
                           t, collision);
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
    const Plan *plan = &exact->queue.agendas[id].plan;
    if (engine->rest.stays)
        observe_flight(exact, id, plan->time);
    if (engine->rest.stays && plan->partner < FIRST_WALL)
        observe_flight(exact, plan->partner, plan->time);
    const ContactKind kind = resolve(exact, id, collision);
    engine->time = collision->t;
    if (engine->rest.pushes)
        rest_observe_contact(&engine->rest, engine->world.gravity, collision);
    /* Each step is taken for both balls in a row, so that the processor can overlap the two. */
    const int count = collision_balls(collision);
    for (int i = 0; i < count; i++)
        begin_plan(exact, collision_id(collision, i), collision->t, budget);
    for (int i = 0; i < count; i++)
        finish_plan(exact, collision_id(collision, i), collision->t, budget);
    for (int i = 0; i < count; i++)
        queue_update(&exact->queue, collision_id(collision, i));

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

ALWAYS_INLINE void prefetch_ball(const Exact *exact, BallId id)
{
    __builtin_prefetch(&exact->bodies[id]);
    grid_prefetch_ball(exact->grid, id);
    queue_prefetch(&exact->queue, id);
}

/* A large scene does not fit in the processor's caches. Each event would then wait for memory three
 * times in a row: for its ball, for that ball's cells and partner, and for the balls in those
 * cells. So each of the three is prefetched some events ahead, after the previous one has arrived.
 * `popped` is the ball that has just left the queue. */
ALWAYS_INLINE void prefetch_coming_events(const Exact *exact, BallId popped)
{
    const Queue *queue = &exact->queue;
    prefetch_ball(exact, queue_first_near(queue, popped, 5));
    const BallId soon = queue_first_near(queue, popped, 2), next = queue_first(queue);
    const PartnerNumber partner = queue->agendas[soon].plan.partner;
    prefetch_ball(exact, partner < FIRST_WALL ? partner : soon);
    grid_prefetch_cells(exact->grid, soon);
    grid_prefetch_crossing(exact->grid, next, queue->agendas[next].exit_side, exact->bodies,
                           sizeof(Body));
}

static StopReason exact_advance(Engine *engine, EngineTime limit, Budget *budget,
                                Collision *collision)
{
    Exact *exact = (Exact *)engine;
    /* Each round spends budget. The watchdog ends a run whose clock has stopped. */
    while (engine->stuck.kind == NOT_STUCK) {
        const BallId id = queue_first(&exact->queue);
        const Agenda *agenda = &exact->queue.agendas[id];
        const double now = agenda_time(agenda);
        if (now > limit.t)
            return STOP_GOAL;
        if (*budget <= 0)
            return STOP_BUDGET;
        --*budget;
        queue_pop(&exact->queue);
        if (engine->prefetches)
            prefetch_coming_events(exact, id);
        if (agenda_exits_first(agenda))
            cross_cells(exact, id, now, budget);
        else if (is_stale(exact, &agenda->plan))
            replace_plan(exact, id, larger(now, engine->start.t), budget);
        else if (handle_contact(exact, id, budget, collision) == CONTACT_COLLISION)
            return STOP_EVENT;
    }
    return STOP_FAILED;
}

static bool exact_is_idle(const Engine *engine)
{
    const Queue *queue = &((const Exact *)engine)->queue;
    return isinf(agenda_time(&queue->agendas[queue_first(queue)]));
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
    for (size_t i = 0; i < count; i++)
        exact->bodies[i] = (Body){.ball = balls[i]};
    exact->search_balls = ball_search_choose(world);
    exact->grid = grid_create(world, balls, count);
    exact->watchdog = watchdog_start(world, count, balls_extremes(balls, count));
    exact->straight = world_is_straight(world);
    /* Each plan starts stale, so that making the first plans is paid from the budget. */
    exact->queue =
        queue_create(count, (Agenda){{.partner_contacts = UINT32_MAX}, .exit_time = INFINITY});
    exact->base.prefetches = count > BALLS_IN_CACHE;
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
    clone->grid = grid_clone(clone->grid);
    clone->queue = queue_copy(&clone->queue);
    return &clone->base;
}

static void exact_destroy(Engine *engine)
{
    Exact *exact = (Exact *)engine;
    free(exact->bodies);
    grid_destroy(exact->grid);
    queue_free(&exact->queue);
    free(exact);
}

static size_t exact_bytes(const Engine *engine)
{
    const Exact *exact = (const Exact *)engine;
    return sizeof *exact + engine->count * sizeof(Body) + grid_bytes(exact->grid) +
           queue_bytes(&exact->queue);
}

const EngineOps EXACT_OPS = {exact_create, exact_clone,   exact_destroy,
                             exact_bytes,  exact_advance, exact_is_idle,
                             exact_balls,  NULL,          exact_transfer};
