/* The probe's replacement for Tk must give a program the same answers as real Tk, which runs under
 * Xvfb. The programs are in tests/programs. */
#include "support/expect.h"
#include "support/python.h"
#include "support/shell.h"

/* The start of a program with a canvas and a ball. */
#define CANVAS                                                                                     \
    "import tkinter\n"                                                                             \
    "root = tkinter.Tk()\n"                                                                        \
    "canvas = tkinter.Canvas(root, width=300, height=200)\n"                                       \
    "canvas.pack()\n"                                                                              \
    "ball = canvas.create_oval(10, 10, 30, 30, fill='red')\n"

/* The end of such a program. It moves the ball by the value of speed(). */
#define LOOP                                                                                       \
    "def step():\n"                                                                                \
    "    canvas.move(ball, speed(), 1)\n"                                                          \
    "    root.after(10, step)\n"                                                                   \
    "step()\n"                                                                                     \
    "root.mainloop()\n"

static int set_up(void **state)
{
    (void)state;
    return shell("cp '%s'/tk_*.py .", in_tree("tests/programs").text).status;
}

/* Runs a program with real Tk, on a screen as large as the probe's, and then with the probe. */
static void expect_same_prints(const char *program)
{
    need_python("tkinter");
    if (shell("command -v xvfb-run && command -v xauth").status != 0)
        skip();
    const Result real = shell("xvfb-run -a -s '-screen 0 1920x1080x24 -dpi 96' "
                              "\"$CAROM_PYTHON\" -B %s > real.txt",
                              program);
    if (real.status != 0)
        fail_msg("%s failed with real Tk: %s%s", program, real.err, read_file("real.txt"));
    expect_contains(shell("carom --print states --run tk_compare.py %s", program).err,
                    "All lines are the same.");
}

TEST(searches_of_random_items_find_what_tk_finds)
{
    expect_same_prints("tk_search.py 1");
    expect_same_prints("tk_search.py 2");
}

TEST(controls_follow_their_variables)
{
    expect_same_prints("tk_controls.py");
}

TEST(widgets_get_their_sizes_and_configure_events)
{
    expect_same_prints("tk_sizes.py");
}

TEST(a_turtle_bounces_at_the_edges_of_its_window)
{
    expect_same_prints("tk_turtle.py");
}

TEST(an_unknown_command_ends_the_run_even_if_the_program_catches_errors)
{
    need_python("tkinter");
    write_file("game.py", CANVAS "try: canvas.postscript()\n"
                                 "except BaseException: pass\n");
    expect_failure("carom --check game.py", 2, "'canvas postscript' at game.py:6");
    expect_failure("carom --check game.py", 2, "xvfb-run carom --run python3 FILE");
}

TEST(a_click_on_a_checkbutton_sets_its_variable)
{
    need_python("tkinter");
    write_file("game.py", CANVAS "fast = tkinter.IntVar()\n"
                                 "tkinter.Checkbutton(root, text='Fast', variable=fast).pack()\n"
                                 "def speed(): return 1 + 6 * fast.get()\n" LOOP);
    expect_contains(
        shell("carom --print states --format csv --ticks 9 --do 5:click:Fast game.py | tail -1")
            .out,
        ",7,1,");
}

TEST(an_estimated_size_of_text_is_noted)
{
    need_python("tkinter");
    write_file("game.py", CANVAS "text = canvas.create_text(50, 50, text='Score')\n"
                                 "def speed(): return len(canvas.bbox(text))\n" LOOP);
    expect_contains(shell("carom --print states --ticks 9 game.py").err, "text at game.py:7");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(searches_of_random_items_find_what_tk_finds),
        cmocka_unit_test(controls_follow_their_variables),
        cmocka_unit_test(widgets_get_their_sizes_and_configure_events),
        cmocka_unit_test(a_turtle_bounces_at_the_edges_of_its_window),
        cmocka_unit_test(an_unknown_command_ends_the_run_even_if_the_program_catches_errors),
        cmocka_unit_test(a_click_on_a_checkbutton_sets_its_variable),
        cmocka_unit_test(an_estimated_size_of_text_is_noted),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
