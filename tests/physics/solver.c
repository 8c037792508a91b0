/* Tests the solver engine against theory and against the exact engine. */
#include "physics/solver/contact_set.h"
#include "scene/random.h"
#include "support/awkward.h"
#include "support/expect.h"
#include "support/gas.h"
#include "support/runs.h"
#include "support/screen.h"
#include "support/shell.h"

#define SOLVER "engine solver\n"

static double top_speed(const Source *run)
{
    double top = 0;
    for (size_t i = 0; i < run->count; i++)
        top = larger(top, vec2_length(source_ball(run, i).vel));
    return top;
}

/* The balls meet in the middle of a tick, with the normal (0.8, 0.6). Their velocities along it are
 * 4 and -2, and their centre of mass moves at 2.5. With e = 0.5 the velocities become 1.75 and
 * 4.75. */
TEST(a_lone_hit_gives_the_textbook_velocities)
{
    Source run =
        run_from_text(SOLVER "box 40 30\nrestitution 0.5\ndt 0.03\n"
                             "ball x=5 y=10 vx=5 r=3 m=3\nball x=15 y=15 vx=-1 vy=-2 r=2 m=1");
    assert_true(run_to_collision(&run, 2));
    const Collision *hit = &run.latest.collision;
    expect_near(hit->t, 1.02, 1e-12);
    expect_vector(hit->response.normal, 0.8, 0.6, 1e-12);
    expect_vector(hit->before[0].vel, 5, 0, 1e-12);
    expect_near(ball_gap(&hit->before[0], &hit->before[1]), 0, 1e-12);
    assert_true(hit->response.e == 0.5);
    for (size_t i = 0; i < 2; i++)
        expect_vector(source_ball(&run, i).vel, hit->after[i].vel.x, hit->after[i].vel.y, 1e-12);
    expect_vector(hit->after[0].vel, 5 - 2.25 * 0.8, -2.25 * 0.6, 1e-12);
    expect_vector(hit->after[1].vel, -1 + 6.75 * 0.8, -2 + 6.75 * 0.6, 1e-12);
    assert_false(run_to_collision(&run, 2));
    source_end(&run);
}

/* The normal is again (0.8, 0.6), and the speed of 4 along it becomes -2. */
TEST(a_peg_and_a_segment_return_a_ball_along_their_normal)
{
    const char *const obstacles[] = {"peg x=15 y=13 r=4", "segment x0=17.8 y0=2.6 x1=5.8 y1=18.6"};
    for (size_t i = 0; i < COUNT_OF(obstacles); i++) {
        Source run = run_from_text(phrase(SOLVER "box 40 30\nwall-restitution 0.5\ndt 0.09\n"
                                                 "ball x=5 y=10 vx=5 r=1\n%s",
                                          obstacles[i])
                                       .text);
        assert_true(run_to_collision(&run, 2));
        expect_near(run.latest.collision.t, 1.26, 1e-12);
        expect_vector(source_ball(&run, 0).vel, 5 - 6 * 0.8, -6 * 0.6, 1e-6);
        source_end(&run);
    }
}

/* The pegs make the cells of the obstacle map small, so that the shelf is in many cells. */
TEST(a_shelf_bears_a_ball_with_one_force)
{
    Source run = run_from_text(SOLVER "box 40 30\ngravity 10\nsegment x0=0 y0=9 x1=40 y1=9\n"
                                      "peg x=1 y=1 r=0.1 count=120 step=0.3,0\n"
                                      "ball x=20 y=17 r=8 m=3");
    run_to_time(&run, 1);
    const BallForces forces = simulation_forces(&run, 0);
    assert_int_equal(forces.count, 1);
    expect_near(forces.items[0].strength, 30, 0.1);
    source_end(&run);
}

TEST(a_dropped_ball_rises_to_e_squared_of_its_height)
{
    Source run = run_from_text(SOLVER "box 9 30\ngravity 10\nwall-restitution 0.5\nball x=4 y=21");
    assert_true(run_to_collision(&run, 3));
    expect_near(run.latest.collision.response.closing, 20, 0.05);
    expect_near(run.stats.wall_impulse, 30, 0.3);
    run_to_time(&run, run.now.t + 1);
    expect_near(source_ball(&run, 0).pos.y, 1 + 5, 0.05);
    source_end(&run);
}

/* Runs to the first collision, after which ball 0 must fly free for at least 0.2 s. Nothing touches
 * a ball in free flight, so it has no contact force, and there is no resting contact to count. */
static void expect_free_flight_after_bounce(const char *scene)
{
    Source run = run_from_text(scene);
    assert_true(run_to_collision(&run, 3));
    EXPECT(simulation_forces(&run, 0).count == 0, "a force remains after the bounce in:\n%s",
           scene);
    assert_false(run_to_collision(&run, run.now.t + 0.2));
    EXPECT(run.stats.rest_contacts == 0, "a resting contact was counted in:\n%s", scene);
    source_end(&run);
}

/* The solver keeps the impulse of a tick's last substep, to warm start the next tick. It must drop
 * that impulse after a bounce. The ball moves 1 in a tick, so the eight starting points put the hit
 * in each of the four substeps. */
TEST(a_contact_keeps_no_impulse_after_a_bounce)
{
    const char *const targets[] = {"ball x=21 y=5 m=3", "peg x=21 y=5 r=1",
                                   "segment x0=20 y0=0 x1=20 y1=10", "" /* the right wall */};
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        for (int start = 0; start < 8; start++)
            expect_free_flight_after_bounce(phrase(SOLVER
                                                   "box 30 10\ndt 0.1\nball x=%g y=5 vx=10\n%s",
                                                   10.05 + start / 8.0, targets[i])
                                                .text);

    /* The floor holds this ball's weight from the hit to the end of the tick. */
    expect_free_flight_after_bounce(SOLVER "box 9 30\ngravity 10\nball x=4 y=20");
}

TEST(a_fast_ball_passes_no_segment_and_is_stopped_by_nothing_that_it_misses)
{
    for (int i = 0; i < 40; i++) {
        Source run = run_from_text(phrase(SOLVER "box 60 60\nsegment x0=30 y0=0 x1=31 y1=60\n"
                                                 "ball x=%g y=30 vx=900 vy=%d r=0.2\n"
                                                 "ball x=29.5 y=%g r=0.3 m=0.1",
                                          3 + 0.37 * i, i % 4 * 90, 30 + i % 2 * 0.2)
                                       .text);
        for (int tick = 1; tick <= 60; tick++) {
            run_to_time(&run, tick / 60.0);
            for (size_t k = 0; k < 2; k++)
                assert_true(source_ball(&run, k).pos.x < 30 + source_ball(&run, k).pos.y / 60);
        }
        source_end(&run);
    }
    Source run = run_from_text(SOLVER "box 99 9\npeg x=9 y=5.05 r=0.5\n"
                                      "ball x=1 y=4 vx=900 r=0.5\nball x=12 y=2.95 r=0.5");
    assert_false(run_to_collision(&run, 0.05));
    expect_vector(source_ball(&run, 0).vel, 900, 0, 0);
    source_end(&run);
}

TEST(a_shut_hopper_does_not_leak)
{
    Source run =
        run_from_text(SOLVER "box 20 60\ngravity 30\nrestitution 0.3\n"
                             "segment x0=0 y0=20 x1=10 y1=5\nsegment x0=20 y0=20 x1=10 y1=5\n"
                             "scatter count=300 r=0.2..0.5 m=1 speed=0..40 in=0,21,20,50\n"
                             "ball x=10 y=56 vy=-200 r=3 m=500");
    run_to_time(&run, 8);
    for (size_t i = 0; i < run.count; i++) {
        const Vec2 pos = source_ball(&run, i).pos;
        assert_true(pos.y > 5 + 1.5 * fabs(pos.x - 10));
    }
    source_end(&run);
}

static const char COLUMN[] =
    SOLVER "box 9 20\ngravity 10\nrestitution 0.5\n"
           "ball x=4 y=0.5 r=0.5\nball x=4 y=1.5 r=0.5\nball x=4 y=2.5 r=0.5\n"
           "ball x=4 y=3.5 r=0.5\nball x=4 y=4.5 r=0.5\nball x=4 y=5.5 r=0.5 m=100";

TEST(a_column_bears_a_heavy_ball_and_shows_its_weight)
{
    Source run = run_from_text(COLUMN);
    for (int tick = 1; tick <= 600; tick++) {
        run_to_time(&run, tick / 60.0);
        EXPECT(deepest_overlap(&run) < 0.25, "%g at tick %d", deepest_overlap(&run), tick);
    }
    const BallForces forces = simulation_forces(&run, 0);
    assert_int_equal(forces.count, 2);
    assert_true(forces.items[0].partner.kind == PARTNER_WALL && forces.items[1].partner.ball == 1);
    expect_near(forces.items[0].strength, 1050, 5);
    expect_near(forces.items[1].strength, 1040, 5);
    source_end(&run);

    screen_open(SOLVER "box 9 9\ngravity 10\nball x=4 y=1 m=3\nball x=4 y=3 m=2", "");
    const char *screen = screen_type(":300\n\t");
    expect_contains(screen, "forces   floor: 50");
    expect_contains(screen, " ball 1: 20");

    screen_open("pit", "");
    /* The forces are shown even beside a table and a collision. */
    expect_contains(screen_type(":120\n\t"), "forces   ");
}

TEST(a_pit_settles_firmly_and_never_gains_energy)
{
    Scene *scene = pit_create(300, 1);
    Source run = simulation_start(scene, ENGINE_SOLVER);
    double energy = source_totals(&run).energy;
    for (int second = 1; second <= 30; second++) {
        run_to_time(&run, second);
        assert_true(source_totals(&run).energy <=
                    energy * (1 + 1e-3)); /* the pile springs back a little */
        energy = source_totals(&run).energy;
    }
    assert_true(run.stats.at_rest && top_speed(&run) == 0);
    assert_true(deepest_overlap(&run) < 0.02);
    source_end(&run);
    scene_destroy(scene);
}

/* The scale is a power of two, so every number is scaled without rounding. */
TEST(pixels_behave_as_metres_do)
{
    Scene *metres = pit_create(100, 1), *pixels = pit_create(100, 64);
    Source small = simulation_start(metres, ENGINE_SOLVER),
           large = simulation_start(pixels, ENGINE_SOLVER);
    run_to_time(&small, 5);
    run_to_time(&large, 5);
    for (size_t i = 0; i < small.count; i++) {
        const Vec2 pos = vec2_scale(source_ball(&small, i).pos, 64);
        expect_vector(source_ball(&large, i).pos, pos.x, pos.y, 1e-9);
    }
    source_end(&small);
    source_end(&large);
    scene_destroy(metres);
    scene_destroy(pixels);

    /* A game that counts time in frames has dt = 1. Gravity then does far more within one tick. */
    Source game = run_from_text(SOLVER "box 400 600\ndt 1\ngravity 0.5\nrestitution 0.5\n"
                                       "scatter count=300 r=8..10 m=1");
    run_to_time(&game, 600);
    assert_true(deepest_overlap(&game) < 0.05);
    source_end(&game);
}

TEST(an_elastic_gas_loses_little_and_keeps_its_balls_apart)
{
    Scene *scene = gas_create(400, 8, ENGINE_SOLVER);
    Source run = simulation_start(scene, ENGINE_SOLVER);
    const double energy = source_totals(&run).energy;
    for (int second = 1; second <= 10; second++) {
        run_to_time(&run, second);
        assert_true(deepest_overlap(&run) < 0.02);
    }
    const double kept = source_totals(&run).energy / energy;
    EXPECT(kept > 0.8 && kept <= 1, "%g", kept);
    /* Kinetic theory gives 1.2 collisions for each ball and second. */
    expect_near((double)run.stats.ball_collisions, 1.2 * 400 * 10, 500);
    source_end(&run);
    scene_destroy(scene);
}

TEST(drag_gives_the_terminal_speed_and_a_slight_slope_is_no_rest)
{
    Source run = run_from_text(SOLVER "box 9 999\ngravity 10\ndrag 4\nball x=4 y=990");
    run_to_time(&run, 10);
    expect_near(source_ball(&run, 0).vel.y, -2.5, 1e-9);
    source_end(&run);
    run = run_from_text(SOLVER "box 99 9\ngravity 1e-4 -10\nrestitution 0.5\nball x=4 y=1");
    run_to_time(&run, 100);
    expect_near(source_ball(&run, 0).pos.x, 4.5, 1e-3);
    source_end(&run);
}

/* Whenever a small budget runs out, the run is copied, and the copy continues in place of the
 * original. */
TEST(a_copy_at_any_stage_goes_on_bit_for_bit)
{
    Scene *scene = scene_from_text(SOLVER "box 20 20\ngravity 10\nrestitution 0.5\npeg x=10 y=4\n"
                                          "scatter count=80 r=0.3..0.6 speed=5");
    Source straight = simulation_start(scene, ENGINE_SOLVER), copied = source_copy(&straight);
    run_to_time(&straight, 3);
    for (StopReason stop = STOP_BUDGET; stop != STOP_GOAL;) {
        stop = source_advance(&copied, moment_at_tick(180), &(Budget){17});
        const Source next = source_copy(&copied);
        source_end(&copied);
        copied = next;
    }
    for (size_t i = 0; i < scene->count; i++) {
        const Ball a = source_ball(&straight, i), b = source_ball(&copied, i);
        assert_true(same_bits(&a, &b));
    }
    assert_int_equal(straight.now.events, copied.now.events);
    source_end(&straight);
    source_end(&copied);
    scene_destroy(scene);
}

TEST(awkward_and_round_scenes_lose_no_ball_and_gain_no_energy)
{
    for (uint64_t seed = 0; seed < 1000; seed++) {
        assert_int_equal(awkward_run(awkward_scene, seed, ENGINE_SOLVER, 1000000), ENDED_VALID);
        assert_int_equal(awkward_run(round_scene, seed, ENGINE_SOLVER, 1000000), ENDED_VALID);
    }
}

TEST(solver_hits_can_be_inspected_and_pass_the_check)
{
    screen_open("pair", "--engine solver");
    expect_contains(screen_type("c5"), "v0' = (2.6, -1.8)");
    const Result result = shell("carom pit --ticks 120 --print events --format csv | "
                                "grep -v ',obstacle,' | carom --check -");
    EXPECT(result.status == 0, "%s%s", result.out, result.err);
}

/* The view gets no time to work, so it falls behind real time on any machine. */
TEST(the_view_suggests_the_solver_once_for_a_slow_pile)
{
    const char *const scenes[] = {"gas",
                                  "box 6 9\ngravity 10\nrestitution 0.2\nscatter count=20 r=0.5"};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        screen_open(scenes[i], "");
        screen_type(":300\n ");
        view_elapse(screen_view(), 1);
        assert_int_equal(count_of_text(screen_text(80, 24), "--engine solver"), i);
        screen_type("  ");
        view_elapse(screen_view(), 1);
        expect_lacks(screen_text(80, 24), "--engine solver");
    }
}

/* With dt = 0, the fat bounds of two balls overlap if their circles do. */
static void expect_each_near_pair_once(const ContactSet *contacts)
{
    const size_t count = contacts->count;
    uint8_t *listed = memory_new(count * count, sizeof *listed);
    for (size_t i = 0; i < contacts->pairs.count; i++)
        listed[contacts->pairs.items[i].a * count + contacts->pairs.items[i].b]++;
    for (size_t a = 0; a < count; a++) {
        for (size_t b = 0; b < count; b++) {
            const FatBounds *one = &contacts->fat_bounds[a], *other = &contacts->fat_bounds[b];
            const double distance = vec2_length(vec2_sub(other->centre, one->centre));
            EXPECT(listed[a * count + b] == (a < b && distance < one->r + other->r),
                   "balls %zu and %zu are listed %d times", a, b, listed[a * count + b]);
        }
    }
    free(listed);
}

/* The crowd is so dense that a ball has dozens of contacts, and the largest ball hundreds. */
TEST(the_contacts_of_a_shaken_crowd_are_those_of_all_pairs)
{
    enum { COUNT = 700 };
    const World world = {.box = {{0, 0}, {14, 14}}};
    Random random = {3};
    Ball balls[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        balls[i] = (Ball){{random_between(&random, 0, 14), random_between(&random, 0, 14)},
                          .r = i == 5 ? 7 : random_between(&random, 0.1, 0.8),
                          .m = 1};
    ContactSet contacts = contact_set_create(&world, balls, COUNT);
    for (int round = 0; round < 10; round++) {
        contact_set_begin_update(&contacts, &world, balls, &(Budget){0});
        while (!contact_set_continue_update(&contacts, &world, balls, &(Budget){40}))
            continue;
        expect_each_near_pair_once(&contacts);
        for (Ball *ball = balls; ball < balls + COUNT; ball++)
            ball->pos =
                vec2_step(ball->pos, random_direction(&random), random_between(&random, 0, 0.1));
    }
    contact_set_free(&contacts);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lone_hit_gives_the_textbook_velocities),
        cmocka_unit_test(a_peg_and_a_segment_return_a_ball_along_their_normal),
        cmocka_unit_test(a_shelf_bears_a_ball_with_one_force),
        cmocka_unit_test(a_dropped_ball_rises_to_e_squared_of_its_height),
        cmocka_unit_test(a_contact_keeps_no_impulse_after_a_bounce),
        cmocka_unit_test(a_fast_ball_passes_no_segment_and_is_stopped_by_nothing_that_it_misses),
        cmocka_unit_test(a_shut_hopper_does_not_leak),
        cmocka_unit_test(a_column_bears_a_heavy_ball_and_shows_its_weight),
        cmocka_unit_test(a_pit_settles_firmly_and_never_gains_energy),
        cmocka_unit_test(pixels_behave_as_metres_do),
        cmocka_unit_test(an_elastic_gas_loses_little_and_keeps_its_balls_apart),
        cmocka_unit_test(drag_gives_the_terminal_speed_and_a_slight_slope_is_no_rest),
        cmocka_unit_test(a_copy_at_any_stage_goes_on_bit_for_bit),
        cmocka_unit_test(awkward_and_round_scenes_lose_no_ball_and_gain_no_energy),
        cmocka_unit_test(solver_hits_can_be_inspected_and_pass_the_check),
        cmocka_unit_test(the_view_suggests_the_solver_once_for_a_slow_pile),
        cmocka_unit_test(the_contacts_of_a_shaken_crowd_are_those_of_all_pairs),
    };
    return cmocka_run_group_tests(tests, NULL, screen_close);
}
