/* Tests the report of --check for a log of hits, and the options and sentences that logs and traces
 * share. */
#include "support/expect.h"
#include "support/hit_log.h"
#include "support/shell.h"

/* Returns the report of --check, with every run of spaces and line ends replaced by one space. */
static const char *said(const char *arguments)
{
    return shell("carom --check %s | tr '\\n' ' ' | tr -s ' '", arguments).out;
}

static const char *first_line(const char *arguments)
{
    return shell("carom --check %s | sed 1q", arguments).out;
}

static void expect_in_order(const char *text, const char *first, const char *second)
{
    expect_contains(text, first);
    expect_contains(strstr(text, first), second);
}

TEST(carom_passes_its_own_check)
{
    const char *const scenes[] = {"billiard",
                                  "bounce",
                                  "rack",
                                  "brownian",
                                  "pi --until 25",
                                  "gas --digits 5",
                                  "gas --engine guarded"};
    for (size_t i = 0; i < COUNT_OF(scenes); i++)
        expect_contains(
            printed(
                phrase("carom %s --print events --format csv | carom --check -", scenes[i]).text),
            "collisions are right");
    const long false_hits = strtol(
        printed("carom sticky --print summary --format csv | sed 1d | cut -d, -f6"), NULL, 10);
    const Result result = shell("carom sticky --print events --kind ball --format csv >sticky.csv; "
                                "carom --check sticky.csv --format csv");
    assert_int_equal(result.status, 1);
    assert_int_equal(count_of_text(result.out, ",parting,"), false_hits);
    assert_int_equal(count_of_text(result.out, ",parting,") + count_of_text(result.out, ",ok,") + 1,
                     count_of_text(result.out, "\n"));
    expect_contains(shell("carom --check sticky.csv").out, "if (closing <= 0) return;");
}

TEST(the_report_gives_the_laws_then_the_cause_then_one_row)
{
    shell("cp '%s' hits.csv", in_tree("tests/data/hits.csv").text);
    const char *out = said("hits.csv");
    expect_contains(out, "2 of 3 collisions are wrong. rotation, in 2 rows: 1, 2 Momentum changes");
    expect_in_order(out, "Likely cause: a rotation that uses y*sin for x*sin.",
                    "velocity 0 (5, 0) (0, 0) (3.2, -2.4)");
    expect_contains(out, "position 1 (3, 4) - velocity");
    expect_contains(out, "energy 12.5 1.62 12.5");
    expect_lacks(out, "horizontal");
    expect_contains(shell("sed 2,3d hits.csv | carom --check -").out,
                    "All hits were horizontal or vertical");
    expect_failure("cut -d, -f1-13 hits.csv | carom --check -", 2, "no column vy1_after");

    hit_log_save("log", (HitLog){SAME_COEFFICIENTS, .rows = 40});
    expect_contains(said("log"), "Ball 0 is right in every row; ball 1 is not, momentum changes");
    expect_contains(said("log"), "your numbers follow: u1' = ");
}

TEST(rows_for_programs_have_the_laws_and_the_logs_own_names)
{
    write_file(
        "log",
        "tick,id0,id1,wall,x0,y0,vx0,vy0,x1,y1,vx1,vy1,vx0_after,vy0_after,vx1_after,vy1_after\n"
        "7,3,=cue,,0,0,4,0,2,0,0,0,-1,0,6,0\n8,007,,left,1,5,-4,2,,,,,4,2,,\n");
    assert_string_equal(
        shell("carom --check log --format csv").out,
        "row,verdict,vx0_right,vy0_right,vx1_right,vy1_right,broken,tick,id0,id1,wall\n"
        "1,formula,0,0,4,0,momentum|energy,7,3,'=cue,\n2,ok,4,2,,,,8,007,,xmin\n");
    expect_contains(shell("carom --check log --format jsonl").out,
                    "\"broken\":null,\"tick\":8,\"id0\":\"007\",\"id1\":null,\"wall\":\"xmin\"}");
}

#define HEADER "x0,y0,vx0,vy0,m0,x1,y1,vx1,vy1,m1,vx0_after,vy0_after,vx1_after,vy1_after\n"

TEST(the_first_line_says_what_was_not_tested)
{
    hit_log_save("log", (HitLog){PUSHED_APART, 40, .guard = GUARDED});
    assert_string_equal(printed("carom --check log"), "All 40 collisions are right.\n");
    hit_log_save("log", (HitLog){PUSHED_APART, .rows = 40});
    assert_string_equal(first_line("log"),
                        "All 40 collisions are right. Not tested: balls that move apart.\n");
    write_file("log", HEADER "0,0,4,0,1,2,0,0,0,1,0,0,4,0\n");
    assert_string_equal(
        first_line("log"),
        "The velocities are right in 1 collision; positions afterwards were not logged.\n");
    write_file("log", HEADER "0,0,0,0,1,2,0,4,0,1,0,0,4,0\n");
    expect_contains(first_line("log"), "Nothing was tested");
    expect_contains(said("log"), "structuredClone");
    hit_log_save("log", (HitLog){RIGHT, 40, .position_format = "%.0f"});
    expect_contains(printed("carom --check log"), "allows for their rounding");
}

TEST(masses_that_were_not_printed_are_no_fault_of_the_code)
{
    write_file("log", HEADER "0,0,4,0,,2,0,0,0,,2,0,6,0\n"); /* right for masses of 3 and 1 */
    expect_failure("carom --check log", 2, "log:2: m0 and m1 are empty");
    write_file("log", HEADER "0,0,4,0,,2,0,0,0,,0,0,4,0\n");
    expect_contains(printed("carom --check log"), "m0 and m1 are empty");
}

TEST(a_cause_comes_before_its_side_effects)
{
    hit_log_save("stuck", (HitLog){RIGHT, 200, .guard = ONLY_LEAVING});
    hit_log_save("turned", (HitLog){Y_SIN, .rows = 20});
    hit_log_save("lossy", (HitLog){HALF_ELASTIC, .rows = 300});
    shell("cat stuck turned >log; cat lossy stuck >damped");
    expect_in_order(said("log"), "rotation, in 20 rows", "may also explain 200 more rows");
    expect_lacks(said("log"), "parting, in");
    expect_contains(said("log"), "--row 201");
    expect_in_order(said("damped"), "parting, in 200 rows", "Also: restitution, in 300 rows");
    assert_int_equal(count_of_text(said("damped"), "Likely cause"), 1);
}

TEST(a_log_may_hold_only_wall_hits)
{
    write_file("log", "wall,x0,y0,vx0,vy0,vx0_after,vy0_after\nleft,1,5,-3,2,3,2\n"
                      "left,1,7,3,2,-3,2\n");
    expect_contains(first_line("log"), "1 of 2 collisions");
}

TEST(walls_and_pairs_may_each_have_their_restitution)
{
    write_file("log", "wall," HEADER ",0,0,4,0,1,2,0,0,0,1,0,0,4,0\nxmax,9,5,10,2,1,,,,,,-7,2,,\n"
                      "ymin,5,1,1,-20,1,,,,,,1,14,,\n");
    const Result result = shell("carom --check log");
    assert_int_equal(result.status, 1);
    expect_contains(result.out, "e = 1 between balls and e = 0.7 at walls.\nIf you intend that, "
                                "add --restitution 1 --wall-restitution 0.7\n");
    printed("carom --check log --restitution 1 --wall-restitution 0.7");
    hit_log_save("log", (HitLog){TOO_ELASTIC, .rows = 20});
    printed("carom --check log --restitution 1.25");
    expect_failure("carom --restitution 1.25 --print summary", 2, "must be from 0 to 1");
}

TEST(another_model_is_described_and_passes)
{
    hit_log_save("log", (HitLog){FRICTION, .rows = 40});
    expect_in_order(printed("carom --check log"), "No fault", "It looks like friction.");
}

TEST(a_row_shows_the_users_values_where_they_go_wrong)
{
    write_file("log", HEADER "0,0,5,0,1,3,4,0,0,1,0.00,0.00,1.80,0.00\n");
    const char *out = said("log --row 1 --print explain");
    expect_in_order(out, "3 rotate", "(u0, w0): yours (3, 0), right (3, -4)");
    expect_in_order(out, "Your code goes wrong here", "4 exchange");
    expect_contains(out, "No radii were logged");
    expect_lacks(out, "r0 + r1");
    expect_lacks(out, "kept");
    expect_contains(out, "Your code changes the momentum, and ends with too little energy.");

    write_file("log", "x0_after,y0_after,x1_after,y1_after,r0,r1," HEADER
                      "9,0,9,0,5,5,0,0,1,0,1,9,0,0,0,1,0,0,1,0\n");
    expect_contains(said("log --row 1 --print explain"),
                    "Ball 0 is moved 9 toward ball 1, and 0 sideways.");
    write_file("log", HEADER "0,0,4,0,1,2,0,0,0,Infinity,-4,0,0,0\n");
    expect_contains(said("log --row 1 --print explain"),
                    "u0' = u1 - e*(u0 - u1) = 0 - 1*(4 - 0) = -4");
    expect_lacks(said("log --row 1 --print explain"), "nan");
}

TEST(a_messy_log_gets_the_clean_ones_report_and_one_warning)
{
    hit_log_save("log", (HitLog){Y_SIN, .rows = 20});
    const Phrase clean = phrase("%s", shell("carom --check - --format csv <log | cksum").out);
    const Result result = shell("sed 's/^/game.js:42 /; 5s/$/\\nscore: 1, lives: 3/' log | carom "
                                "--check - --format csv | cksum");
    assert_string_equal(result.out, clean.text);
    assert_int_equal(count_of_text(result.err, "warning"), 1);
}

TEST(speeds_that_explode_are_judged_and_not_refused)
{
    write_file("log", HEADER "0,0,1e18,0,1,30,40,0,0,1,-8.99e20,-1.2e21,9e20,1.2e21\n"
                             "0,0,9e20,1.2e21,1,30,40,0,0,1,-2e24,-3e24,2e24,3e24\n");
    expect_in_order(said("log"), "not-normalised, in 1 row", "nan, in 1 row");
}

/* More rows than a batch, with the fault only in the last of them. */
TEST(a_long_log_is_judged_to_its_end)
{
    hit_log_save("right", (HitLog){RIGHT, .rows = 9000});
    hit_log_save("wrong", (HitLog){OVERWRITTEN, .rows = 30});
    shell("cat right wrong >log");
    expect_contains(said("log"), "30 of 9030 collisions are wrong. stale, in 30 rows: 9001, 9002,");
    expect_contains(shell("carom --check - --row 9030 --print explain <log").out,
                    "(verdict: stale)");
    expect_failure("carom --check log --row 9031 --print explain", 2, "has only 9030 rows");
}

#define SUMMARY "--print summary --format csv"
#define SUMMARY_HEADER "verdict,frame,findings,frames,balls,hits,judged,notes,staged,file,line\n"

/* Equal balls meet head on, and should exchange their velocities. At tick 30 they do not change. */
static const char TIMED[] = "tick,t," HEADER "10,1,0,0,4,0,1,2,0,0,0,1,0,0,4,0\n"
                            "20,2,0,0,6,0,1,2,0,0,0,1,0,0,6,0\n"
                            "30,3,0,0,8,0,1,2,0,0,0,1,8,0,0,0\n";

TEST(the_summary_of_a_log_is_one_row)
{
    write_file("log", TIMED);
    const Result result = shell("carom --check log " SUMMARY);
    assert_int_equal(result.status, 1);
    assert_string_equal(result.out, SUMMARY_HEADER "missed,30,1,,,3,3,,,,\n");
    expect_contains(shell("carom --check log --print summary --format jsonl").out,
                    "{\"verdict\":\"missed\",\"frame\":30,\"findings\":1,\"frames\":null,");
    expect_contains(said("log --print summary"), "verdict missed frame 30 findings 1 ");
    expect_failure("carom --check log --print summary --row 1", 2, "only --print summary, ");
}

TEST(a_log_ends_at_a_tick_or_a_time)
{
    write_file("log", TIMED);
    assert_string_equal(printed("carom --check log --ticks 20 " SUMMARY),
                        SUMMARY_HEADER "ok,,0,,,2,2,,,,\n");
    assert_string_equal(printed("carom --check log --until 1.5 " SUMMARY),
                        SUMMARY_HEADER "ok,,0,,,1,1,,,,\n");
    expect_contains(said("log --ticks 30"), "carom --check log --ticks 30 --row 3");
    printed("(cat log; yes 40,4,0,0,4,0,1,2,0,0,0,1,0,0,4,0) | carom --check - --ticks 29");
    expect_failure("carom --check log --ticks 9", 2,
                   "log:2: the first row is already past --ticks");
    expect_failure("cut -d, -f2- log | carom --check - --ticks 20", 2,
                   "--ticks needs a number in a column tick");
    expect_failure("cut -d, -f1,3- log | carom --check - --until 2", 2,
                   "--until needs a number in a column t;");
}

TEST(an_ignored_verdict_is_no_fault_but_keeps_its_row)
{
    write_file("log", TIMED);
    const char *out = printed("carom --check log --ignore nan,missed --ignore tunnel");
    expect_contains(out, "No fault in 3 collisions, apart from 1 that --ignore leaves out.");
    expect_lacks(out, "missed");
    expect_contains(printed("carom --check log --ignore missed --format csv"), "3,missed,");
    expect_contains(said("log --ignore nan --expect elastic"),
                    "--check log --expect elastic --ignore nan --row 3");
    expect_failure("carom --check log --ignore nan,mised", 2, "did you mean 'missed'?");
    expect_failure("carom --check log --ignore ok", 2, "--ignore: unknown verdict 'ok'");
    expect_failure("carom --check log --expect walls,", 2, "(one of: collisions, walls, elastic)");
}

/* The pipe stays open, and gives only blank lines after the 40 rows. */
TEST(failing_fast_does_not_wait_for_a_pipe_to_end)
{
    hit_log_save("log", (HitLog){Y_SIN, .rows = 40});
    const Phrase of_file = phrase("%s", shell("carom --check log --fail-fast " SUMMARY).out);
    const Result result = shell("(cat log; while echo; do sleep 1; done) | timeout 20 carom "
                                "--check - --fail-fast " SUMMARY);
    assert_int_equal(result.status, 1);
    expect_contains(result.out, "\nrotation,");
    assert_string_equal(result.out, of_file.text);
    hit_log_save("log", (HitLog){FRICTION, .rows = 200});
    expect_contains(printed("carom --check log --fail-fast"), "No fault in 200 collisions");
}

/* Two equal balls close at 2 a frame, touch at frame 10, and exchange their velocities. */
static void save_head_on(const char *name)
{
    shell("awk 'BEGIN { print \"frame,id,x,y,vx,vy,r,m\"; for (f = 0; f <= 20; f++) { "
          "d = 5 + (f < 10 ? 10 - f : f - 10); v = f < 10 ? 1 : -1; "
          "print f \",0,\" 50.5 - d \",50.5,\" v \",0,5,1\"; "
          "print f \",1,\" 50.5 + d \",50.5,\" (-v) \",0,5,1\" } }' >%s",
          name);
}

TEST(the_words_no_fault_need_a_complete_trace_with_a_judged_hit)
{
    save_head_on("trace");
    expect_contains(said("trace"), "No fault in 21 frames of 2 balls, with 1 collision. Checked 1 "
                                   "hit. Not tested: hits at an angle and unequal masses.");
    assert_string_equal(printed("carom --check trace " SUMMARY),
                        SUMMARY_HEADER "ok,,0,21,2,1,1,,,,\n");
    expect_contains(printed("carom --check trace --ticks 5"), "carom watched 6 frames");
    const Result result = shell(
        "(cat trace; echo 21,0,oops,5,1,0,5,1; echo 21,1,9,5,1,0,5,1) >bad; carom --check bad");
    assert_int_equal(result.status, 2);
    expect_lacks(result.out, "No fault");
    assert_string_equal(shell("carom --check bad " SUMMARY).out, "");
}

/* Ball 0 bounces between the side walls, and meets them in frames 9, 27 and 45. `kick_frame` is the
 * frame in which something unseen turns ball 1 around, far from ball 0 and from the walls. */
static const char *report_on_wall_hits(int kick_frame)
{
    FILE *file = fopen("trace", "w");
    fputs("frame,id,x,y,vx,vy,r\n", file);
    double x[2] = {50, 50}, vx[2] = {5, 0.5};
    for (int frame = 0; frame < 50; frame++) {
        for (int i = 0; i < 2; i++) {
            fprintf(file, "%d,%d,%g,%d,%g,0,5\n", frame, i, x[i], 20 + 50 * i, vx[i]);
            x[i] += vx[i];
            if (x[i] <= 5 || x[i] >= 95 || (i == 1 && frame == kick_frame))
                vx[i] = -vx[i];
        }
    }
    fclose(file);
    return said("trace --canvas 100x100");
}

TEST(the_report_says_that_no_balls_met_only_if_every_bounce_is_explained)
{
    expect_contains(report_on_wall_hits(-1), "since no two balls met.");
    expect_contains(report_on_wall_hits(20), "since no hit of two balls was clear.");
    expect_contains(report_on_wall_hits(20),
                    "Checked 3 wall hits. Not tested: hits between two balls.");
}

/* The ball enters the right wall, and from then on turns around in every frame. */
TEST(the_example_is_for_the_wall_that_failed)
{
    shell("awk 'BEGIN { print \"frame,px,py,dx,dy,diameter\"; for (f = 0; f <= 60; f++) "
          "print f \",\" (f < 20 ? 77 + f : 97 - f %% 2) \",50.5,\" (f < 20 || f %% 2 ? 1 : -1) "
          "\",0,10\" }' >trace");
    expect_contains(said("trace --canvas 100x100"),
                    "the x of the right wall. e is the restitution. void bounce(Ball *ball, double "
                    "wall, double e) { if (ball->x + ball->r > wall) {");
}

/* Two balls swing through each other in a box of 100, at 2 a frame, and bounce only at the walls.
 */
TEST(a_note_passes_and_says_what_makes_it_a_fault)
{
    shell("awk 'BEGIN { print \"frame,id,x,y,vx,vy,r\"; x = 11; v = 2; for (f = 0; f < 600; f++) { "
          "x += v; if (x >= 95 || x <= 5) v = -v; "
          "print f \",0,\" x \",50.5,\" v \",0,5\"; "
          "print f \",1,\" 100 - x \",51.5,\" (-v) \",0,5\" } }' >trace");
    const char *out = printed("carom --check trace --canvas 100x100");
    expect_in_order(out, "Note: no-collisions, from frame ", "add --expect collisions\n");
    expect_contains(printed("carom --check trace --canvas 100x100 " SUMMARY),
                    ",no-collisions|untested,,,\n");
    const Result result = shell("carom --check trace --canvas 100x100 --expect collisions");
    assert_int_equal(result.status, 1);
    expect_contains(result.out, " --expect collisions --row ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(carom_passes_its_own_check),
        cmocka_unit_test(the_report_gives_the_laws_then_the_cause_then_one_row),
        cmocka_unit_test(rows_for_programs_have_the_laws_and_the_logs_own_names),
        cmocka_unit_test(the_first_line_says_what_was_not_tested),
        cmocka_unit_test(masses_that_were_not_printed_are_no_fault_of_the_code),
        cmocka_unit_test(a_cause_comes_before_its_side_effects),
        cmocka_unit_test(a_log_may_hold_only_wall_hits),
        cmocka_unit_test(walls_and_pairs_may_each_have_their_restitution),
        cmocka_unit_test(another_model_is_described_and_passes),
        cmocka_unit_test(a_row_shows_the_users_values_where_they_go_wrong),
        cmocka_unit_test(a_messy_log_gets_the_clean_ones_report_and_one_warning),
        cmocka_unit_test(speeds_that_explode_are_judged_and_not_refused),
        cmocka_unit_test(a_long_log_is_judged_to_its_end),
        cmocka_unit_test(the_summary_of_a_log_is_one_row),
        cmocka_unit_test(a_log_ends_at_a_tick_or_a_time),
        cmocka_unit_test(an_ignored_verdict_is_no_fault_but_keeps_its_row),
        cmocka_unit_test(failing_fast_does_not_wait_for_a_pipe_to_end),
        cmocka_unit_test(the_words_no_fault_need_a_complete_trace_with_a_judged_hit),
        cmocka_unit_test(the_report_says_that_no_balls_met_only_if_every_bounce_is_explained),
        cmocka_unit_test(the_example_is_for_the_wall_that_failed),
        cmocka_unit_test(a_note_passes_and_says_what_makes_it_a_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
