/* The key L steps through the user's own code. */
#include "support/expect.h"
#include "support/marbles.h"
#include "support/screen.h"
#include "support/shell.h"

static const char *open_at_a_hit(void)
{
    screen_open_program("marbles.py");
    screen_type(":10\nci");
    return screen_type("L");
}

TEST(it_opens_at_the_mistake_and_steps_both_ways)
{
    marbles_copy("marbles.py");
    const size_t line = replace_in_file("marbles.py", "ny = dy /", "ny = dx /");
    const char *screen = open_at_a_hit();
    expect_contains(screen, phrase(" marbles.py:%zu  ball ", line).text);
    expect_contains(screen, phrase(">!%zu    ny = dx / distance", line).text);
    expect_contains(screen, "The mistake is in this line.");
    expect_contains(screen, "ny = dy / distance");
    expect_contains(screen, "sin of the line of centres");
    expect_contains(screen, "-- angle, done right --");
    expect_contains(screen_type("."), "closing speed");
    expect_contains(screen_type(",,,,"), "distance between the centres");
    expect_contains(screen_press(HOME_KEY), "step 1 of");
    expect_contains(screen_type(","), "step 1 of");
    expect_contains(screen_press(END_KEY), "'s new vy");
    expect_contains(screen_text(140, 40), "dx, from centre to centre");
    expect_contains(screen_type("q"), "L your code");
}

TEST(a_sound_hit_at_a_wall_has_no_mistake)
{
    marbles_copy("marbles.py");
    screen_open_program("marbles.py");
    screen_type(":20\nkc");
    while (screen_view()->inspected.collision.partner.kind != PARTNER_WALL)
        screen_type("c");
    expect_contains(screen_type("L"), " and the ");
    const char *screen = screen_press(END_KEY);
    expect_contains(screen, "= -self.v");
    expect_contains(screen, "'s new v");
    expect_lacks(screen, "!");
    expect_contains(screen_type("L"), "1 detect");
}

TEST(a_long_line_is_shown_whole_and_no_size_breaks_the_screen)
{
    marbles_copy("marbles.py");
    replace_in_file("marbles.py", "ny = dy / distance",
                    "ny = (dx / distance + 0 * len('some words that make the line much longer than "
                    "the screen') + 0 * len('the end'))");
    expect_contains(open_at_a_hit(), "end'))");
    for (int columns = 1; columns < 150; columns += 7)
        for (int rows = 1; rows < 45; rows += 3)
            assert_int_equal(count_of_text(screen_text(columns, rows), "\n"), rows);
}

TEST(any_key_stops_a_recording)
{
    marbles_copy("marbles.py");
    screen_open_program("marbles.py");
    screen_type(":20\nc");
    view_key(screen_view(), 'L');
    expect_contains(screen_text(80, 24), "Running your program again: frame 0 of ");
    expect_contains(screen_type("."), "The recording was stopped.");
}

TEST(without_code_it_says_why)
{
    screen_open("pair", "");
    expect_contains(screen_type("L"), "This scene has no code of yours.");
    screen_open_trace(in_tree("tests/data/trace.csv").text, "");
    expect_contains(screen_type("L"), "A trace has numbers, but no code.");
    marbles_copy("marbles.py");
    screen_open_program("marbles.py");
    expect_contains(screen_type("L"), "No collision yet.");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_opens_at_the_mistake_and_steps_both_ways),
        cmocka_unit_test(a_sound_hit_at_a_wall_has_no_mistake),
        cmocka_unit_test(a_long_line_is_shown_whole_and_no_size_breaks_the_screen),
        cmocka_unit_test(any_key_stops_a_recording),
        cmocka_unit_test(without_code_it_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, screen_close);
}
