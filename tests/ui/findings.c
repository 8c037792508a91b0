/* These tests check that the view names each finding as the report of --check does, however slowly
 * the frames arrive, and that it shows the report's remedy. */
#include "support/expect.h"
#include "support/game.h"
#include "support/screen.h"
#include "support/shell.h"

/* Saves a game as the trace of the program game.py. A shell script takes the place of Python. It
 * sends `first_lines` lines, and sends the rest only when the file "go" exists. Returns the options
 * that the game needs. */
static Phrase write_program(Game game, int first_lines)
{
    screen_close(NULL);
    game_save("trace", game);
    write_file("game.py", "");
    write_file("mock", phrase("#!/bin/sh\nhead -n %d trace >&3\n"
                              "until [ -e go ]; do sleep 0.02; done\ntail -n +%d trace >&3\n",
                              first_lines, first_lines + 1)
                           .text);
    shell("chmod +x mock; rm -f go");
    setenv("CAROM_PYTHON", "./mock", true);
    return phrase("--canvas %s", game_box(game).text);
}

/* Each ball keeps its own speed along the line of centres, with the sign reversed. */
static const Game FAULTY = {.slip = MIRRORED, .seed = 1, .frames = 1500};

/* Returns the row and the verdict of each finding that the key x visits. */
static const char *findings_in_view(void)
{
    static char text[1 << 16];
    size_t size = 0;
    for (text[0] = '\0'; !strstr(screen_type("x"), "no further finding");) {
        const Event *event = view_present_fault(screen_view());
        size += (size_t)snprintf(text + size, sizeof text - size, "%llu %s\n",
                                 (unsigned long long)event->n, cause_verdicts(event->cause).text);
    }
    return text;
}

TEST(a_running_program_gets_the_findings_of_the_whole_file)
{
    const Game games[] = {FAULTY,
                          {.bug = NO_PAIR_GUARD, .pair_loss = 0.4, .seed = 2, .frames = 900},
                          {.slip = MIRRORED, .balls = 150, .seed = 3, .frames = 480},
                          {.slip = MIRRORED, .no_velocities = true, .seed = 4}};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        const Phrase options = write_program(games[i], 1000);
        screen_open_trace("trace", options.text);
        char *expected = strdup(findings_in_view());
        EXPECT(*expected, "game %zu has no finding", i);
        screen_open_program(phrase("game.py %s", options.text).text);
        assert_true(view_has_draft(screen_view()));
        write_file("go", "");
        assert_string_equal(findings_in_view(), expected);
        free(expected);
    }
}

/* The first block of 150 balls has 400 frames, and the next block has 67. */
TEST(the_later_blocks_of_a_crowd_are_not_hurried)
{
    const Game crowd = {.balls = 150, .seed = 3, .frames = 480};
    screen_open_program(phrase("game.py %s", write_program(crowd, 150 * 440).text).text);
    shell("(sleep 1; touch go) >/dev/null 2>&1 &");
    screen_type(":410\n");
    assert_int_equal(lane_extent(screen_view()->play->lanes[0]).last, 466);
}

TEST(x_shows_its_progress_and_any_key_stops_it)
{
    screen_open_program(phrase("game.py %s", write_program(FAULTY, 400).text).text);
    view_key(screen_view(), 'x');
    view_work(screen_view(), 5000);
    expect_contains(screen_text(80, 24), "frames so far. Any key stops.");
    const char *screen = screen_type(" ");
    expect_lacks(screen, "Any key stops");
    expect_contains(screen, "PAUSED");
    expect_contains(screen, "tick 0 ");
}

TEST(x_says_that_an_earlier_finding_has_passed)
{
    screen_open_trace("trace", write_program(FAULTY, 0).text);
    view_key(screen_view(), 'x');
    expect_contains(screen_text(80, 24), "Looking for a finding. Any key stops.");
    screen_type(" :1000\n");
    view_key(screen_view(), 'x');
    expect_contains(screen_text(80, 24), "(X goes back to an earlier one). Any key stops.");
    screen_type("X");
    assert_true(view_source(screen_view())->now.tick <= 1000);
    assert_non_null(view_present_fault(screen_view()));
}

TEST(the_inspector_stays_on_its_hit_and_gets_the_final_verdict)
{
    const Phrase options = write_program(FAULTY, 1000);
    screen_open_trace("trace", options.text);
    char *expected = strdup(strstr(screen_type("c2"), "PAUSED"));
    *strstr(expected, " F show the fix") = '\0'; /* a program has one more hint */
    screen_open_program(phrase("game.py %s", options.text).text);
    screen_type("c2");
    write_file("go", "");
    expect_contains(screen_read_ahead(), expected);
    free(expected);
}

TEST(keys_in_any_order_survive_the_revisions)
{
    static const char KEYS[] = "..,,ccCxXiiFFllq \t\n";
    for (unsigned seed = 1; seed <= 6; seed++) {
        const Phrase options = write_program(FAULTY, 100);
        screen_open_program(
            phrase("game.py %s --compare %s", options.text, seed % 2 ? "game.py" : "exact").text);
        write_file("go", "");
        unsigned random = seed;
        for (int step = 0; step < 400; step++) {
            view_key(screen_view(), (Key)KEYS[rand_r(&random) % (int)strlen(KEYS)]);
            view_elapse(screen_view(), 0.2);
            view_work(screen_view(), 1 + rand_r(&random) % 20000);
            screen_text(80, 24);
            if (screen_view()->play->waiting)
                sleep_seconds(0.002);
        }
    }
}

TEST(a_log_has_each_hit_once)
{
    const Phrase options = write_program((Game){.seed = 1, .frames = 900}, 1000);
    screen_open_trace("trace", phrase("%s --log whole.csv", options.text).text);
    screen_press(END_KEY);
    screen_open_program(phrase("game.py %s --log live.csv", options.text).text);
    screen_type(":100\n:50\n");
    write_file("go", "");
    screen_read_ahead();
    screen_press(END_KEY);
    screen_close(NULL);
    assert_string_equal(printed("cut -d, -f1,2 whole.csv >a; cut -d, -f1,2 live.csv | diff a -"),
                        "");
}

TEST(every_screen_has_the_name_and_f_has_the_remedy_of_the_report)
{
    const Game games[] = {FAULTY, {.bug = NO_WALL_GUARD, .wall_loss = 0.4, .seed = 1, .balls = 3}};
    const char *const names[] = {"as-wall", "parting at a wall"};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        const Phrase options = write_program(games[i], 0);
        char *report = strdup(shell("carom --check trace %s", options.text).out);
        expect_contains(report, phrase("\n%s, in ", names[i]).text);
        char *remedy = strstr(report, "  At frame");
        *strstr(remedy, "\n\n") = '\0';

        screen_open_trace("trace", options.text);
        expect_contains(screen_type("F"), "There is no finding here");
        expect_contains(screen_type("x"), phrase("! %s", names[i]).text);
        expect_contains(screen_text(80, 24), "F show the fix");
        expect_contains(screen_type("F"), remedy);
        expect_contains(screen_type("qi"), phrase("(verdict: %s)", names[i]).text);
        expect_contains(screen_text(80, 24), "F show the fix");
        expect_contains(screen_type("F"), remedy);
        expect_contains(screen_type("F"), "[1 detect]");
        expect_contains(screen_type("R"), phrase("\n %s: ", names[i]).text);
        free(report);
    }
}

TEST(a_long_remedy_scrolls_in_a_small_window)
{
    screen_open_trace("trace", write_program(FAULTY, 0).text);
    screen_type("xF");
    expect_contains(screen_text(60, 7), "up/down scroll");
    expect_contains(screen_text(60, 7), "At frame");
    view_key(screen_view(), DOWN_KEY);
    expect_lacks(screen_text(60, 7), "At frame");
    view_key(screen_view(), UP_KEY);
    expect_contains(screen_text(60, 7), "At frame");
}

TEST(a_hit_that_is_not_counted_says_so_everywhere)
{
    const Phrase options = write_program(FAULTY, 0);
    screen_open_trace("trace", options.text);
    screen_type("x");
    const long long tick = source_shown_tick(view_source(screen_view()));
    screen_open_trace("trace", phrase("%s --ignore as-wall", options.text).text);
    expect_contains(screen_type(phrase(":%lld\n", tick).text), "as-wall (not counted)");
    expect_contains(screen_type("i"), "Verdict: as-wall (not counted as a fault)");
    expect_contains(screen_type("F"), "There is no finding here");
    expect_contains(screen_type("l"), "not counted");
    expect_lacks(screen_text(80, 24), "as-wall");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_running_program_gets_the_findings_of_the_whole_file),
        cmocka_unit_test(the_later_blocks_of_a_crowd_are_not_hurried),
        cmocka_unit_test(x_shows_its_progress_and_any_key_stops_it),
        cmocka_unit_test(x_says_that_an_earlier_finding_has_passed),
        cmocka_unit_test(the_inspector_stays_on_its_hit_and_gets_the_final_verdict),
        cmocka_unit_test(keys_in_any_order_survive_the_revisions),
        cmocka_unit_test(a_log_has_each_hit_once),
        cmocka_unit_test(every_screen_has_the_name_and_f_has_the_remedy_of_the_report),
        cmocka_unit_test(a_long_remedy_scrolls_in_a_small_window),
        cmocka_unit_test(a_hit_that_is_not_counted_says_so_everywhere),
    };
    return cmocka_run_group_tests(tests, NULL, screen_close);
}
