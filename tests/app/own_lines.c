/* --check names the user's own line, and --print lines gives the recording of a hit. */
#include "support/marbles.h"
#include "support/page.h"
#include "support/python.h"
#include "support/shell.h"

#define CHECK "carom --offline --ticks 300 --check "
#define LINES " --print lines --format csv"

typedef struct {
    const char *right, *wrong;
} Slip;

static void expect_slips_are_named(const char *name, const Slip *slips, size_t count)
{
    for (const Slip *slip = slips; slip < slips + count; slip++) {
        marbles_copy(name);
        const size_t line = replace_in_file(name, slip->right, slip->wrong);
        const Result result = shell(CHECK "%s", name);
        assert_int_equal(result.status, 1);
        expect_contains(result.out,
                        phrase("\n%s:%zu: the mistake is in this line\n", name, line).text);
        expect_contains(result.out, "   fix  ");
        expect_contains(strstr(result.out, "   fix  "), slip->right);
    }
}

TEST(a_slip_in_python_is_named_and_undone)
{
    static const Slip SLIPS[] = {
        {"two.vy += impulse", "two.vy -= impulse"},
        {"ny = dy / distance", "ny = dx / distance"},
        {"impulse * nx / two.mass", "impulse * nx / one.mass"},
        {"one.vy -= impulse * ny / one.mass", "one.vy -= impulse * ny"},
        {"(one.vy - two.vy) * ny", "(one.vy + two.vy) * ny"},
        {"one.vx -= impulse * nx / one.mass", "one.vx -= impulse * nx / one.mass * 2"}};
    expect_slips_are_named("marbles.py", SLIPS, COUNT_OF(SLIPS));
}

TEST(a_slip_in_a_page_is_named_and_undone)
{
    static const Slip SLIPS[] = {{"vector.x * sin + vector.y", "vector.y * sin + vector.y"},
                                 {"Math.atan2(dy, dx)", "Math.atan2(dx, dy)"},
                                 {"2 * one.mass * u1.x", "2 * two.mass * u1.x"},
                                 {"total = one.mass + two.mass", "total = u1.mass + u2.mass"}};
    expect_slips_are_named("marbles.html", SLIPS, COUNT_OF(SLIPS));
}

/* If every marble has the mass 2, then "/ 2" gives the right hit too. */
TEST(a_number_that_is_right_by_chance_is_no_fix)
{
    marbles_copy("marbles.py");
    replace_in_file("marbles.py", "radius * radius / 100", "2");
    replace_in_file("marbles.py", "impulse * ny / two.mass", "impulse * ny");
    expect_contains(shell(CHECK "marbles.py").out, "fix  two.vy += impulse * ny / two.mass\n");
}

TEST(the_summary_has_the_file_and_the_line)
{
    marbles_copy("marbles.py");
    expect_contains(shell(CHECK "marbles.py --print summary --format jsonl").out,
                    "\"file\":null,\"line\":null}");
    const size_t line = replace_in_file("marbles.py", "two.vy +=", "two.vy -=");
    shell("mkdir game; mv marbles.py game");
    expect_contains(shell(CHECK "game/marbles.py --print summary --format csv").out,
                    phrase(",game/marbles.py,%zu\n", line).text);
}

TEST(a_wrong_model_gets_no_blame_but_its_first_wrong_value)
{
    marbles_copy("marbles.py");
    const size_t line =
        replace_in_file("marbles.py", "    impulse = (1 +",
                        "    one.vx, one.vy, two.vx, two.vy = two.vx, two.vy, one.vx, one.vy\n"
                        "    return\n    impulse = (1 +");
    const char *report = shell(CHECK "marbles.py").out;
    expect_contains(report, phrase("marbles.py:%zu: the first wrong value is in", line).text);
    expect_lacks(report, "the mistake is in");
}

TEST(an_error_in_a_hit_is_blamed_and_another_error_is_not)
{
    marbles_copy("marbles.html");
    const size_t line =
        replace_in_file("marbles.html", "/ total;\n    const new2", "/ totl;\n    const new2");
    const char *report = shell(CHECK "marbles.html").out;
    expect_contains(report, phrase("marbles.html:%zu: the mistake is in this line", line).text);
    expect_contains(report, "totl is not defined.");
    marbles_copy("marbles.html");
    replace_in_file("marbles.html", "</script>", "missing();</script>");
    const Result result = shell(CHECK "marbles.html");
    assert_int_equal(result.status, 1);
    expect_lacks(result.out, "in this line");
}

TEST(a_wall_that_adds_speed_is_blamed)
{
    marbles_copy("marbles.py");
    const size_t line = replace_in_file("marbles.py", "= -self.vy", "= -self.vy * 1.2");
    const char *report = shell(CHECK "marbles.py --ticks 900").out;
    expect_contains(report, phrase("marbles.py:%zu: the mistake is in this line", line).text);
    expect_contains(report, "fix  self.vy = -self.vy\n");
}

/* In pair.py, masses 3 and 1 meet at 100 and -100. An elastic hit leaves them with 0 and 200. */
TEST(a_right_hit_has_the_values_of_theory_and_their_meanings)
{
    marbles_copy("pair.py");
    const char *rows = shell(CHECK "pair.py --no-staging" LINES).out;
    expect_contains(rows, "file,line,depth,text,name,value,meaning,right\n");
    expect_contains(rows, ",closing = a.vel.x - b.vel.x,closing,200,");
    expect_contains(rows, ",a.vel.x,0,ball 0's new vx,\n");
    expect_contains(rows, ",b.vel.x,200,ball 1's new vx,\n");
    expect_contains(rows, ",200,closing speed,\n");
}

static double number_after(const char *rows, const char *name, const char *field)
{
    const char *row = strstr(rows, phrase("\"name\":\"%s\"", name).text);
    assert_non_null(row);
    return strtod(strchr(strstr(row, field), ':') + 1, NULL);
}

TEST(a_wrong_value_has_its_right_value_beside_it)
{
    marbles_copy("marbles.py");
    replace_in_file("marbles.py", "ny = dy /", "ny = dx /");
    const char *rows = shell(CHECK "marbles.py --print lines --format jsonl").out;
    const double dx = number_after(rows, "dx", "value"), dy = number_after(rows, "dy", "value");
    expect_near(number_after(rows, "ny", "value"), dx / hypot(dx, dy), 1e-12);
    expect_near(number_after(rows, "ny", "right"), dy / hypot(dx, dy), 1e-12);
}

TEST(nine_in_ten_values_of_a_sound_function_have_a_meaning)
{
    const char *const names[] = {"marbles.py", "marbles.html"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        marbles_copy(names[i]);
        const Result result = shell(CHECK "%s --print lines --format jsonl", names[i]);
        assert_int_equal(result.status, 0);
        const size_t values =
            count_of_text(result.out, "\n") - count_of_text(result.out, "\"value\":null");
        assert_true(values >= 12 && 10 * count_of_text(result.out, "\"meaning\":\"\"") <= values);
        assert_int_equal(count_of_text(result.out, "\"right\":null"),
                         count_of_text(result.out, "\n"));
        expect_contains(result.out, "\"meaning\":\"distance between the centres\"");
    }
}

TEST(source_text_stays_text)
{
    marbles_copy("marbles.py");
    replace_in_file("marbles.py", "dx = two.x - one.x",
                    "dx = two.x - one.x + 0 * len('\x1b[2J,\"%s')");
    const char *rows = shell(CHECK "marbles.py" LINES).out;
    expect_contains(rows, ",\"dx = two.x - one.x + 0 * len('\\x1b[2J,\"\"%s')\",dx,");
    expect_contains(shell(CHECK "marbles.py --print lines --format jsonl").out,
                    "len('\\\\x1b[2J,\\\"%s')\"");
    expect_lacks(shell(CHECK "marbles.py --print lines").out, "\x1b");
}

TEST(a_file_from_windows_gives_the_same_lines)
{
    marbles_copy("marbles.py");
    shell(CHECK "marbles.py" LINES " >plain");
    shell("(printf '\\357\\273\\277'; sed 's/    /\t/g; s/$/\r/' marbles.py) >copy; mv copy "
          "marbles.py");
    assert_int_equal(shell(CHECK "marbles.py" LINES " | cmp - plain").status, 0);
    expect_contains(read_file("plain"), ",impulse,");
}

TEST(without_source_code_carom_says_why)
{
    expect_failure("carom --check " PROGRAMS "../data/trace.csv --print lines", 2,
                   "a trace or a scene has no source code");
    marbles_copy("marbles.html");
    replace_in_file("marbles.html", "2 * one.mass * u1.x", "2 * two.mass * u1.x");
    shell(
        "(sed '1,/<script>/d; /<.script>/d' marbles.html; yes 'void 0;' | head -n 50000) >all.js;"
        "echo '<canvas width=420 height=300></canvas><script src=all.js></script>' >marbles.html");
    expect_contains(shell(CHECK "marbles.html | tr '\\n' ' '").out,
                    "carom cannot show your code, since the hit may be handled in 'all.js'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slip_in_python_is_named_and_undone),
        cmocka_unit_test(a_slip_in_a_page_is_named_and_undone),
        cmocka_unit_test(a_number_that_is_right_by_chance_is_no_fix),
        cmocka_unit_test(the_summary_has_the_file_and_the_line),
        cmocka_unit_test(a_wrong_model_gets_no_blame_but_its_first_wrong_value),
        cmocka_unit_test(an_error_in_a_hit_is_blamed_and_another_error_is_not),
        cmocka_unit_test(a_wall_that_adds_speed_is_blamed),
        cmocka_unit_test(a_right_hit_has_the_values_of_theory_and_their_meanings),
        cmocka_unit_test(a_wrong_value_has_its_right_value_beside_it),
        cmocka_unit_test(nine_in_ten_values_of_a_sound_function_have_a_meaning),
        cmocka_unit_test(source_text_stays_text),
        cmocka_unit_test(a_file_from_windows_gives_the_same_lines),
        cmocka_unit_test(without_source_code_carom_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
