/* Tests the timeline and its searches. However the user moves back and forth, the state must be
 * the same as in a straight run, which only goes forward. */
#include "replay/timeline/event_search.h"
#include "scene/random.h"
#include "support/expect.h"
#include "support/gas.h"
#include "support/runs.h"
#include "ui/view/view.h"

static const char *const SCENES[] = {
    "box 20 20\ndt 0.5\nscatter count=60 r=0.4..0.9 speed=40",
    "box 10 20\ndt 0.05\ngravity 9.8\nrestitution 0.6\nscatter count=30 r=0.5 speed=3",
    "box 20 20\ndt 0.1\nengine overlap\nrestitution 0.9\nscatter count=60 r=0.7 speed=5",
    "box 20 20\ndt 0.1\nengine guarded\ngravity 3\nscatter count=60 r=0.7 speed=5",
    "box 12 4\ndt 1\nball x=1 y=2 vx=1\nball x=4 y=2\nball x=6 y=2\nball x=8 y=2",
    ("box 10 12\ndt 0.4\ngravity 10\nrestitution 0.3\ndrag 1\nline x0=0 y0=6 x1=6 y1=4\npeg x=7 "
     "y=1\nscatter count=6 r=0.5 in=0,7,10,12"),
    "box 20 20\ndt 2\ndrag 0.8\npeg x=10 y=10 r=3\nscatter count=12 speed=20",
};

static void expect_as_in_a_straight_run(const Scene *scene, const Source *run)
{
    Source straight = simulation_start(scene, scene->settings.world.engine);
    const Moment goal = moment_at_tick(run->now.tick);
    for (Budget budget = INT64_MAX; !moment_is_at(straight.now, run->now);)
        assert_true(source_advance(&straight, goal, &budget) == STOP_EVENT ||
                    run->now.kind == AT_TICK);
    assert_int_equal(straight.now.events, run->now.events);
    assert_memory_equal(&straight.stats, &run->stats, offsetof(RunStats, at_rest));
    assert_int_equal(straight.stats.at_rest, run->stats.at_rest);
    expect_near(straight.stats.rest_time, run->stats.rest_time, 0);
    for (BallId id = 0; id < scene->count; id++) {
        const Ball a = source_ball(&straight, id), b = source_ball(run, id);
        assert_true(same_bits(&a, &b));
        assert_int_equal(source_ball_is_resting(&straight, id), source_ball_is_resting(run, id));
    }
    source_end(&straight);
}

TEST(any_sequence_of_keys_ends_where_a_straight_run_does)
{
    static const char KEYS[] = "......,,,ccCCi\tk";
    Random random = {1};
    for (size_t i = 0; i < COUNT_OF(SCENES); i++) {
        Scene *scene = scene_from_text(SCENES[i]);
        Player *player = player_create(true, 1, EVERY_EVENT);
        player_load(
            player,
            lane_create(simulation_start(scene, scene->settings.world.engine), 30000, NO_RECORDER),
            i % 2 ? lane_create(simulation_start(scene, ENGINE_GUARDED), 30000, NO_RECORDER)
                  : NULL);
        View *view = view_create(player, EVERY_EVENT);
        for (int presses = 1; presses <= 300; presses++) {
            const char key = KEYS[random_bits(&random) % (sizeof KEYS - 1)];
            view_key(view, key == '\t' && view->selected == 0 ? BACK_TAB_KEY : (Key)key);
            while (view_is_busy(view))
                view_work(view, 1 + (Budget)(random_bits(&random) % 3000));
            if (presses % 50 == 0)
                expect_as_in_a_straight_run(scene, view_source(view));
        }
        view_destroy(view);
        player_destroy(player);
        scene_destroy(scene);
    }
}

typedef struct {
    uint64_t collisions;
    int64_t next_tick;
} Recorded;

static void record_collision(void *context, const Event *event)
{
    assert_int_equal(event->n, ++((Recorded *)context)->collisions);
}

static void record_tick(void *context, const Source *run)
{
    assert_int_equal(run->now.tick, ((Recorded *)context)->next_tick);
    ((Recorded *)context)->next_tick += 7;
}

TEST(history_keeps_its_cap_and_a_replay_records_nothing_twice)
{
    enum { CAP = 60000 };
    Scene *scene = scene_from_text(SCENES[0]);
    Recorded recorded = {0, 0};
    Timeline *timeline = timeline_create(simulation_start(scene, ENGINE_EXACT), CAP,
                                         (Recorder){record_collision, record_tick, 7, &recorded});
    const int64_t ticks[] = {200, 199, 3, 140, 0, 210, 209};
    for (size_t i = 0; i < COUNT_OF(ticks); i++) {
        seek_all_the_way(timeline, ticks[i]);
        assert_in_range(timeline_history_bytes(timeline), CAP / 2, CAP);
        assert_int_equal(timeline_source(timeline)->now.tick, ticks[i]);
        expect_as_in_a_straight_run(scene, timeline_source(timeline));
    }
    assert_int_equal(recorded.next_tick, 217);
    assert_int_equal(recorded.collisions, timeline_events_seen(timeline));
    timeline_destroy(timeline);
    scene_destroy(scene);
}

TEST(a_search_from_the_end_joins_its_stretches_in_order)
{
    enum { WANTED = 400 };
    Scene *scene = scene_from_text(SCENES[0]);
    Timeline *timeline =
        timeline_create(simulation_start(scene, ENGINE_EXACT), HISTORY_CAP, NO_RECORDER);
    seek_all_the_way(timeline, 100);
    const EventQuery query = {{.kinds = KINDS_WALL, .ball = 5},
                              1,
                              timeline_events_seen(timeline),
                              WANTED,
                              true,
                              0,
                              false};
    EventSearch *search = event_search_start(timeline, query);
    while (event_search_continue(search, &(Budget){500}) == SEARCH_GOING)
        continue;

    Source run = simulation_start(scene, ENGINE_EXACT);
    size_t matched = 0;
    assert_true(search->count > 20);
    while (run_to_collision(&run, 50))
        if (run.latest.collision.partner.kind == PARTNER_WALL && run.latest.collision.ball == 5)
            assert_int_equal(search->found[matched++].n, run.latest.n);
    assert_int_equal(matched, search->count);
    source_end(&run);
    event_search_destroy(search);
    timeline_destroy(timeline);
    scene_destroy(scene);
}

TEST(times_fall_on_ticks_as_documented)
{
    Source run = run_from_text("dt 0.1\nbox 99 9\nball x=1 y=5 vx=1\nball x=13.000000000000004 "
                               "y=5\nball x=15.0000001 y=5");
    assert_int_equal(source_moment_at(&run, 0.3).kind, AT_TICK);
    assert_int_equal(source_moment_at(&run, 0.3 + 5e-11).tick, 3);
    assert_int_equal(source_moment_at(&run, 0.31).tick, 4);
    expect_near(source_moment_at(&run, 0.31).t, 0.31, 0);
    assert_true(run_to_collision(&run, 20) && run.now.t > 10 && run.now.tick == 100);
    assert_true(run_to_collision(&run, 20) && run.now.tick == 101);
    run.world.engine = ENGINE_OVERLAP;
    expect_near(source_moment_at(&run, 0.31).t, 0.4, 0);
    source_end(&run);
}

TEST(a_jump_either_way_starts_from_a_snapshot_and_adds_none)
{
    Scene *scene = scene_from_text("box 20 20\nscatter count=100 r=0.5 speed=30");
    Timeline *timeline =
        timeline_create(simulation_start(scene, ENGINE_EXACT), HISTORY_CAP, NO_RECORDER);
    const Budget whole_run = seek_all_the_way(timeline, 20000);
    const size_t bytes = timeline_history_bytes(timeline);
    const int64_t ticks[] = {19990, 1, 19990, 7000, 15000};
    for (size_t i = 0; i < COUNT_OF(ticks); i++)
        assert_true(seek_all_the_way(timeline, ticks[i]) < whole_run / 10);
    expect_as_in_a_straight_run(scene, timeline_source(timeline));
    for (int64_t tick = 0; tick < 20000; tick += 100) /* steps too short to jump to a snapshot */
        seek_all_the_way(timeline, tick);
    assert_int_equal(timeline_history_bytes(timeline), bytes);
    timeline_destroy(timeline);
    scene_destroy(scene);
}

/* A snapshot that was taken after event n has already passed that event. A search for the event
 * must start from an earlier snapshot, or it will miss the event. */
TEST(a_copy_for_a_search_starts_before_the_wanted_event)
{
    Scene *scene = scene_from_text(SCENES[0]);
    Timeline *timeline =
        timeline_create(simulation_start(scene, ENGINE_EXACT), HISTORY_CAP, NO_RECORDER);
    seek_all_the_way(timeline, 40);
    assert_true(timeline_history_bytes(timeline) > 0);
    for (uint64_t n = 1; n <= timeline_events_seen(timeline); n++) {
        Source copy = timeline_copy_before(timeline, n);
        assert_in_range(copy.now.events, 0, n - 1);
        source_end(&copy);
    }
    timeline_destroy(timeline);
    scene_destroy(scene);
}

/* This scene has many collisions in each tick, so snapshots are taken in the middle of ticks. Such
 * a snapshot is too late for a goal at the start of the same tick. */
TEST(going_back_to_the_start_of_a_tick_undoes_the_collisions_of_that_tick)
{
    enum { TICKS = 40 };
    Scene *scene = scene_from_text(SCENES[0]);
    Source straight = simulation_start(scene, ENGINE_EXACT);
    Budget budget = INT64_MAX;
    Moment moments[TICKS];
    for (int tick = 0; tick < TICKS; tick++) {
        const Moment goal = source_moment_at(&straight, (tick + 0.001) * straight.world.dt);
        while (source_advance(&straight, goal, &budget) != STOP_GOAL)
            continue;
        moments[tick] = straight.now;
    }

    Timeline *timeline =
        timeline_create(simulation_start(scene, ENGINE_EXACT), HISTORY_CAP, NO_RECORDER);
    seek_all_the_way(timeline, TICKS);
    assert_true(timeline_history_bytes(timeline) > 0);
    for (int tick = TICKS - 1; tick >= 0; tick--) {
        while (timeline_seek(timeline, moments[tick], &budget) != STOP_GOAL)
            continue;
        assert_int_equal(timeline_source(timeline)->now.events, moments[tick].events);
    }
    timeline_destroy(timeline);
    source_end(&straight);
    scene_destroy(scene);
}

TEST(a_timeline_that_skips_events_still_counts_them)
{
    for (size_t i = 0; i < COUNT_OF(SCENES); i++) {
        Scene *scene = scene_from_text(SCENES[i]);
        Timeline *timeline =
            timeline_create(simulation_start(scene, scene->settings.world.engine), 0, NO_RECORDER);
        timeline_skip_events(timeline);
        for (StopReason stop = STOP_BUDGET; stop != STOP_GOAL;) {
            stop = timeline_seek(timeline, moment_at_tick(30), &(Budget){50});
            assert_int_not_equal(stop, STOP_EVENT);
        }
        expect_as_in_a_straight_run(scene, timeline_source(timeline));
        timeline_destroy(timeline);
        scene_destroy(scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_copy_for_a_search_starts_before_the_wanted_event),
        cmocka_unit_test(any_sequence_of_keys_ends_where_a_straight_run_does),
        cmocka_unit_test(history_keeps_its_cap_and_a_replay_records_nothing_twice),
        cmocka_unit_test(a_search_from_the_end_joins_its_stretches_in_order),
        cmocka_unit_test(a_jump_either_way_starts_from_a_snapshot_and_adds_none),
        cmocka_unit_test(going_back_to_the_start_of_a_tick_undoes_the_collisions_of_that_tick),
        cmocka_unit_test(times_fall_on_ticks_as_documented),
        cmocka_unit_test(a_timeline_that_skips_events_still_counts_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
