/* Compares the search for overlaps with a plain loop over all pairs. */
#include "replay/source/overlaps.h"
#include "base/text/number.h"
#include "scene/random.h"
#include "support/expect.h"

static void copy_balls(const Source *source, size_t first, size_t count, Ball *balls)
{
    memcpy(balls, (const Ball *)source->state + first, count * sizeof *balls);
}

static double plain_depth(const Ball *balls, size_t count, size_t index)
{
    const Ball *ball = &balls[index];
    double deepest = 0;
    for (const Ball *other = balls; other < balls + count; other++) {
        const double depth = -ball_gap(ball, other);
        if (other != ball && depth > 1e-9 * ball->r && ball_is_in_range(ball) &&
            ball_is_in_range(other) && ball->r >= NUMBER_SMALLEST && other->r >= NUMBER_SMALLEST)
            deepest = fmax(deepest, depth);
    }
    return deepest;
}

static void expect_plain_depths(OverlapSearch *search, Ball *balls, size_t count, int seed)
{
    static const SourceOps OPS = {.balls = copy_balls};
    const Source source = {&OPS, balls, .count = count};
    double *depths = source_overlaps(&source), deepest = 0;
    for (size_t i = 0; i < count; i++) {
        const double expected = plain_depth(balls, count, i);
        EXPECT(depths[i] == expected, "seed %d, ball %zu: %.17g, against %.17g", seed, i, depths[i],
               expected);
        deepest = fmax(deepest, expected);
    }
    const double found = overlap_search_deepest(search, &source);
    EXPECT(found == deepest, "seed %d: %.17g, against %.17g", seed, found, deepest);
    free(depths);
}

typedef enum { SCATTERED, BARELY_TOUCHING, MIXED, ON_A_FLOOR, AT_FEW_POINTS, BROKEN, KINDS } Kind;

static Ball make_ball(Random *random, Kind kind, double side, const Ball *previous)
{
    Ball ball = {
        {random_between(random, 0, side), random_between(random, 0, side)}, .r = 0.5, .m = 1};
    const double luck = random_between(random, 0, 1);
    if (kind == BARELY_TOUCHING && previous && luck < 0.5) /* far less deep than a float can tell */
        ball.pos = vec2_step(previous->pos, random_direction(random), 1 - 1e-8 * luck);
    if (kind == MIXED)
        ball.r = luck < 0.003 ? side / 5 : luck * luck;
    if (kind == ON_A_FLOOR)
        ball.pos.y = 0.5;
    if (kind == AT_FEW_POINTS)
        ball = (Ball){{round(luck), 0}, .r = luck < 0.9 ? 0.5 : luck, .m = 1};
    double *const fields[] = {&ball.pos.x, &ball.pos.y, &ball.vel.x, &ball.r, &ball.m};
    const double faults[] = {NAN, INFINITY, -1, 0, 1e19, -1e300};
    if (kind == BROKEN && luck < 0.3)
        *fields[(size_t)(luck * 1e3) % COUNT_OF(fields)] =
            faults[(size_t)(luck * 1e6) % COUNT_OF(faults)];
    return ball;
}

static void try_seed(OverlapSearch *search, int seed, size_t count)
{
    const double scales[] = {1, 1, 1e-17, 1e14}, spacings[] = {0.01, 0.5, 3, 40, 3000};
    Random random = {(uint64_t)seed};
    const double side = sqrt((double)count) * spacings[seed % 5], scale = scales[seed / 30 % 4];
    Ball *balls = memory_new(count, sizeof *balls);
    for (size_t i = 0; i < count; i++)
        balls[i] = make_ball(&random, (Kind)(seed % KINDS), side, i > 0 ? &balls[i - 1] : NULL);
    for (size_t i = 0; i < count; i++) {
        balls[i].pos =
            vec2_scale(vec2_add(balls[i].pos, (Vec2){seed % 7 == 0 ? 1e5 : 0, -9}), scale);
        balls[i].r *= scale;
    }
    expect_plain_depths(search, balls, count, seed);
    free(balls);
}

TEST(overlaps_are_those_of_all_pairs_bit_for_bit)
{
    OverlapSearch *search = overlap_search_create();
    for (int seed = 0; seed < 1200; seed++)
        try_seed(search, seed, (size_t)(seed < 600 ? seed % 13 : seed % 401));
    for (int seed = 1; seed < 5; seed++) /* enough balls for a sample of a sample */
        try_seed(search, seed, 3800);
    overlap_search_destroy(search);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(overlaps_are_those_of_all_pairs_bit_for_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
