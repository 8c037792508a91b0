/* Tests the exact engine's queue and its searches for balls, each against a plain loop. */
#include "physics/exact/ball_search.h"
#include "physics/exact/contact.h"
#include "physics/exact/queue.h"
#include "scene/random.h"
#include "support/expect.h"

static uint32_t random_below(Random *random, size_t limit)
{
    return (uint32_t)random_between(random, 0, (double)limit);
}

/* ---- The queue ---- */

/* Many times are equal, or differ only in digits that the queue's nodes drop. */
static double awkward_time(Random *random)
{
    const double times[] = {0, INFINITY, random_below(random, 3),
                            1 + 1e-13 * random_below(random, 9), random_between(random, 0, 3)};
    return times[random_below(random, COUNT_OF(times))];
}

/* An event as the numbers by which it is sorted: the time, and the lower and higher id of a
 * contact. */
typedef struct {
    double keys[3];
} SortKeys;

static SortKeys keys_of(const Agenda *agenda, BallId id)
{
    if (agenda->exit_time <= agenda->plan.time)
        return (SortKeys){{agenda->exit_time, -1, -1}};
    return (SortKeys){
        {agenda->plan.time, fmin(id, agenda->plan.partner), fmax(id, agenda->plan.partner)}};
}

static bool is_before(SortKeys a, SortKeys b)
{
    for (size_t i = 0; i < COUNT_OF(a.keys); i++)
        if (a.keys[i] != b.keys[i])
            return a.keys[i] < b.keys[i];
    return false;
}

static void expect_no_earlier_event(const Queue *queue)
{
    const BallId first = queue_first(queue);
    for (BallId id = 0; id < queue->count; id++)
        EXPECT(!is_before(keys_of(&queue->agendas[id], id), keys_of(&queue->agendas[first], first)),
               "of %zu balls, %u comes before %u", queue->count, id, first);
}

/* Changes the agendas of the first ball and of one other ball, as a collision does. */
TEST(the_queue_gives_the_earliest_event)
{
    Random random = {1};
    const size_t counts[] = {1, 2, 3, 16, 17, 32, 33, 300};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        Queue queue = queue_create(counts[i], (Agenda){.exit_time = INFINITY});
        for (int round = 0; round < 20000; round++) {
            expect_no_earlier_event(&queue);
            const BallId ids[] = {queue_first(&queue), random_below(&random, counts[i])};
            queue_pop(&queue);
            for (size_t k = 0; k < 2; k++)
                queue.agendas[ids[k]] =
                    (Agenda){{awkward_time(&random), 1 + random_below(&random, counts[i]), 0},
                             .exit_time = awkward_time(&random) + (round % 3 > 0)};
            queue_update(&queue, ids[round % 2]);
            queue_update(&queue, ids[1 - round % 2]);
        }
        queue_free(&queue);
    }
}

/* ---- The searches for balls ---- */

enum { BODIES = 70 };
static const double NOW = 0.01;

/* Bodies on a lattice make contacts at equal times. The others almost touch body 0, or overlap
 * it. */
static Body random_body(Random *random, bool on_lattice)
{
    const Vec2 way = random_direction(random);
    if (on_lattice)
        return (Body){
            {{round(4 * way.x), round(4 * way.y)}, {-round(way.x), -round(way.y)}, 0.5, 1}, 0, 1};
    const double r = random_between(random, 0.2, 0.8), gap = random_between(random, -0.2, 0.5);
    const Vec2 vel = vec2_scale(random_direction(random), random_between(random, 0, 2));
    return (Body){{vec2_scale(way, 0.5 + r + gap * gap * gap), vel, r, 1},
                  random_between(random, 0, NOW),
                  random_below(random, 3)};
}

static void expect_first_contact(BallSearch *search, const World *world, const Body *bodies,
                                 Near near, Plan plan)
{
    Plan expected = plan;
    for (size_t i = 0; i < near.count; i++) {
        const BallId id = near.ids[i];
        const double time = contact_time_between(world, &bodies[0], &bodies[id]);
        if (time < expected.time || (time == expected.time && id < expected.partner))
            expected = (Plan){time, id, (uint32_t)bodies[id].contacts};
    }
    search(world, bodies, &bodies[0], near, &plan, NOW);
    EXPECT(plan.time == expected.time &&
               (isinf(plan.time) || (plan.partner == expected.partner &&
                                     plan.partner_contacts == expected.partner_contacts)),
           "ball %u at %.17g, against ball %u at %.17g", plan.partner, plan.time, expected.partner,
           expected.time);
}

TEST(every_search_finds_the_first_contact_bit_for_bit)
{
    const World worlds[] = {
        {.restitution = 1, .wall_restitution = 1},
        {.restitution = 1, .wall_restitution = 1, .gravity = {2, -9}},
        {.restitution = 0.5, .rest_speed = 0.7},
        {.restitution = 0.5, .rest_speed = 0.7, .gravity = {0, -9}},
        {.restitution = 0.5, .rest_speed = 0.7, .drag = 0.3},
    };
    Random random = {2};
    for (size_t round = 0; round < 50000; round++) {
        const World *world = &worlds[round % COUNT_OF(worlds)];
        Body bodies[BODIES + 1] = {{{.r = 0.5, .m = 1}, .contacts = random_below(&random, 3)}};
        /* The plain search of a gas may skip contacts before the present time. */
        bodies[0].t = world_is_straight(world) ? NOW : NOW / 2;
        bodies[0].ball.vel = vec2_scale(random_direction(&random), round % 3 == 0 ? 0 : 0.5);
        BallId ids[BODIES + NEAR_SPARE] = {0};
        const Near near = {ids, random_below(&random, round % 7 == 0 ? BODIES : 10)};
        for (size_t i = 0; i < near.count; i++) {
            ids[i] = (BallId)((i + round) % near.count + 1);
            bodies[ids[i]] = random_body(&random, round % 3 == 0);
        }
        const Plan plans[] = {
            NO_PLAN, {3, FIRST_WALL, 0}, {random_between(&random, 0, 0.1), FIRST_WALL, 0}};
        const Plan plan = plans[random_below(&random, COUNT_OF(plans))];
        expect_first_contact(ball_search_plain, world, bodies, near, plan);
        expect_first_contact(ball_search_choose(world), world, bodies, near, plan);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_queue_gives_the_earliest_event),
        cmocka_unit_test(every_search_finds_the_first_contact_bit_for_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
