/* What --check says of a log of hits. */
#include "support/expect.h"
#include "support/hit_log.h"
#include "support/shell.h"

/* With every run of spaces and line ends as one space. */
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
    expect_contains(shell("carom --check sticky.csv").out,
                    "if ((vx0 - vx1)*dx + (vy0 - vy1)*dy <= 0) return;");
}

TEST(the_report_gives_the_laws_then_the_cause_then_one_row)
{
    shell("cp '%s' hits.csv", in_tree("tests/data/hits.csv").text);
    const char *out = said("hits.csv");
    expect_contains(out, "2 of 3 collisions are wrong; positions were not logged. rotation, in 2 "
                         "rows: 1, 2 Momentum changes");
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
    expect_contains(said("log"), "Your numbers follow: u1' = ");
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
                        "All 40 collisions are right, but nothing tests the guard.\n");
    write_file("log", HEADER "0,0,4,0,1,2,0,0,0,1,0,0,4,0\n");
    assert_string_equal(first_line("log"),
                        "The velocities are right; positions were not logged.\n");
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

TEST(a_cause_comes_before_its_damage)
{
    hit_log_save("stuck", (HitLog){RIGHT, 200, .guard = ONLY_LEAVING});
    hit_log_save("turned", (HitLog){Y_SIN, .rows = 20});
    hit_log_save("lossy", (HitLog){HALF_ELASTIC, .rows = 300});
    shell("cat stuck turned >log; cat lossy stuck >damped");
    expect_in_order(said("log"), "rotation, in 20 rows", "parting, in 200 rows");
    expect_contains(said("log"), "--row 201");
    expect_in_order(said("damped"), "parting, in 200 rows", "restitution, in 300 rows");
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
    expect_contains(result.out,
                    "e = 1 and walls 0.7; if meant: --restitution 1 --wall-restitution 0.7\n");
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
    expect_in_order(out, "Yours goes wrong here", "4 exchange");
    expect_contains(out, "No radii were logged");
    expect_lacks(out, "r0 + r1");
    expect_lacks(out, "kept");
    expect_contains(out, "Yours changes the momentum, and ends with too little energy.");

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(carom_passes_its_own_check),
        cmocka_unit_test(the_report_gives_the_laws_then_the_cause_then_one_row),
        cmocka_unit_test(rows_for_programs_have_the_laws_and_the_logs_own_names),
        cmocka_unit_test(the_first_line_says_what_was_not_tested),
        cmocka_unit_test(masses_that_were_not_printed_are_no_fault_of_the_code),
        cmocka_unit_test(a_cause_comes_before_its_damage),
        cmocka_unit_test(a_log_may_hold_only_wall_hits),
        cmocka_unit_test(walls_and_pairs_may_each_have_their_restitution),
        cmocka_unit_test(another_model_is_described_and_passes),
        cmocka_unit_test(a_row_shows_the_users_values_where_they_go_wrong),
        cmocka_unit_test(a_messy_log_gets_the_clean_ones_report_and_one_warning),
        cmocka_unit_test(speeds_that_explode_are_judged_and_not_refused),
        cmocka_unit_test(a_long_log_is_judged_to_its_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
