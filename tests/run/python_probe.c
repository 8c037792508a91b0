/* The Python probe, on real pygame, tkinter and turtle. The programs are in tests/programs. */
#include "support/expect.h"
#include "support/python.h"
#include "support/shell.h"

/* The start of a program with a window, and functions to draw a ball and to end a frame. */
#define WINDOW                                                                                     \
    "import pygame\n"                                                                              \
    "screen = pygame.display.set_mode((400, 300))\n"                                               \
    "def draw(x, y):\n"                                                                            \
    "    pygame.draw.circle(screen, 'white', (x, y), 5)\n"                                         \
    "def show():\n"                                                                                \
    "    pygame.display.flip()\n"                                                                  \
    "    pygame.time.wait(10)\n"                                                                   \
    "    screen.fill('black')\n"

static int set_up(void **state)
{
    (void)state;
    return shell("cp '%s'/*.py .", in_tree("tests/programs").text).status;
}

/* Gives id,x,y,vx,vy,r of each ball in one frame, and carom's notes. */
static Result balls_at(int frame, const char *arguments)
{
    return shell("carom --print states --format csv --digits 9 --ticks %d %s | "
                 "grep '^%d,' | cut -d, -f3-7,9 | xargs",
                 frame, arguments, frame);
}

/* The first frames as a scene, which has the world. */
static const char *scene_at(int frame, const char *arguments)
{
    return shell("carom --print scene --ticks %d %s", frame, arguments).out;
}

/* A second ball is drawn from frame 20 on, and the search for its variable takes four frames. An
 * error in frame 22 is no part of a shorter run. */
TEST(a_frame_does_not_depend_on_the_length_of_the_run)
{
    need_python("pygame");
    write_file("late.py", WINDOW "class Ball:\n"
                                 "    def __init__(self, y): self.x, self.y = 10, y\n"
                                 "reds, blues = [Ball(50)], []\n"
                                 "for frame in range(99):\n"
                                 "    if frame == 20: blues.append(Ball(150))\n"
                                 "    for ball in reds + blues:\n"
                                 "        ball.x += 2\n"
                                 "        draw(ball.x, ball.y)\n"
                                 "    show()\n");
    const char *const last_frames[] = {"20", "21", "40"};
    for (size_t i = 0; i < COUNT_OF(last_frames); i++)
        assert_string_equal(shell("carom late.py --print states --format csv --ticks %s | "
                                  "grep '^20,' | cut -d, -f4,5 | xargs",
                                  last_frames[i])
                                .out,
                            "52,50 12,150\n");
    shell("sed 's/    show()/    show(); assert frame < 21/' late.py >fails.py");
    assert_int_equal(shell("carom fails.py --print states --ticks 20").status, 0);
}

/* They close 4 a frame from 101 apart, and so touch in the 21st step, at 142 and 159. With masses
   of 3 and 1, the first then rests and the second leaves at twice the speed. */
TEST(objects_are_found_among_trails_highlights_and_the_mouse)
{
    need_python("pygame");
    const Result result = balls_at(29, "--do '2:drag:300,20,310,30 5:drag:320,40,330,50' pair.py");
    assert_string_equal(result.out, "0,142,100.25,0,0,10 1,195,100.25,200,0,10\n");
    expect_contains(result.err, "2 balls from game.things: pos.x, pos.y, vel.x, vel.y, diameter");
    const char *scene = scene_at(29, "pair.py");
    expect_contains(scene, "box 640 200\n");
    expect_contains(scene, "m=3 color=#ff8800");
    expect_contains(scene, "m=1 color=#0000ff");
    expect_lacks(scene, "peg");
    expect_lacks(scene, "segment");
}

TEST(a_crowd_is_judged_and_repeats_with_its_seed)
{
    need_python("pygame");
    const Result result = shell("carom --check crowd.py --ticks 100");
    assert_int_equal(result.status, 0);
    expect_contains(result.out, "No fault in ");
    expect_contains(result.out, " of 100 balls");
    expect_contains(result.out, "e = 1 between balls");
    assert_string_equal(shell("for seed in 4 4 5; do carom crowd.py --seed $seed --ticks 5 "
                              "--print states | cksum; done | uniq | wc -l | xargs")
                            .out,
                        "2\n");
}

/* Dropped from 85 in frame 3, it touches the peg at 185 in frame 52, and rises for 18 frames. */
TEST(members_that_stay_still_when_hit_are_pegs)
{
    need_python("pygame");
    const char *const arguments = "--do 3:click:100,85 pegs.py";
    expect_contains(balls_at(5, arguments).out, ",100,91,0,2,10\n");
    assert_string_equal(strchr(balls_at(70, arguments).out, ','), ",100,149,0,-2,10\n");
    const char *scene = scene_at(70, arguments);
    expect_contains(scene, "peg x=100 y=200 r=5\n");
    expect_contains(scene, "peg x=200 y=200 r=5\n");
    expect_contains(scene, "segment x0=0 y0=350 x1=150 y1=390");
}

/* From frame 5 it takes 71 steps to reach the paddle, at x = 171, if a key has moved that. */
TEST(sprites_play_with_a_menu_and_keys)
{
    need_python("pygame");
    assert_string_equal(balls_at(99, "--do 5:click:Play paddle.py").out, "0,195,290,1,2,10\n");
    const char *const arguments = "--do '5:click:200,40 9:key:right' paddle.py";
    assert_string_equal(balls_at(99, arguments).out, "0,195,194,1,-2,10\n");
    expect_contains(scene_at(99, arguments), "segment x0=120 y0=250 x1=200 y1=250");
}

TEST(a_program_that_ignores_the_given_input_is_told_what_to_try)
{
    need_python("pygame");
    const Result result = shell("carom --check --do 1:key:shift paddle.py");
    assert_int_equal(result.status, 2);
    expect_contains(result.err, "No moving ball was seen in 602 frames");
    expect_contains(result.err, "--do '1:click:200,40'");
    expect_contains(result.err, "--do '1:key:right'");
}

TEST(arrays_are_joined_and_other_units_fall_back_on_the_drawing)
{
    need_python("pygame, numpy");
    const char *const expected = "0,60,55,1,0.5,6 1,120,150,2,0,6 2,145,240,-0.5,-1,6\n";
    Result result = balls_at(9, "--run arrays.py 1");
    assert_string_equal(result.out, expected);
    expect_contains(result.err, "3 balls from places: places.x, places.y, steps.x, steps.y");
    result = balls_at(9, "--run arrays.py 64");
    assert_string_equal(result.out, expected);
    expect_contains(result.err, "the circles as drawn");
}

TEST(loose_variables_make_several_balls)
{
    need_python("pygame");
    write_file("loose.py", WINDOW "x1, y1, vx1, vy1 = 10, 20, 1, 2\n"
                                  "x2, y2, vx2, vy2 = 200, 100, -3, 4\n"
                                  "while True:\n"
                                  "    x1, y1, x2, y2 = x1 + vx1, y1 + vy1, x2 + vx2, y2 + vy2\n"
                                  "    draw(x1, y1), draw(x2, y2), show()\n");
    const Result result = balls_at(9, "loose.py");
    expect_contains(result.out, ",20,40,1,2,5");
    expect_contains(result.out, ",170,140,-3,4,5");
    expect_contains(result.err, ", vx, vy");
}

TEST(what_is_left_out_is_named_and_can_be_chosen)
{
    need_python("pygame");
    write_file("stars.py", WINDOW "ball = {'x': 10, 'y': 20, 'vx': 1, 'vy': 0}\n"
                                  "stars = [[100, 50], [200, 60], [300, 70]]\n"
                                  "while True:\n"
                                  "    ball['x'] += ball['vx']\n"
                                  "    for star in stars:\n"
                                  "        star[1] += 2\n"
                                  "        draw(*star)\n"
                                  "    draw(ball['x'], ball['y']), show()\n");
    const Result result = balls_at(9, "stars.py");
    assert_string_equal(result.out, "0,20,20,1,0,5\n");
    expect_contains(result.err, "stars may also hold balls");
    assert_string_equal(balls_at(9, "--balls-in stars stars.py").out,
                        "0,100,70,0,2,5 1,200,80,0,2,5 2,300,90,0,2,5\n");
    expect_failure("carom --check stars.py --balls-in moons --ticks 9", 2, "found in moons");
}

TEST(a_ball_keeps_its_id_when_its_list_is_made_anew)
{
    need_python("pygame");
    write_file("tuples.py", WINDOW "dots = [(90, 10, 1), (10, 100, 2), (10, 200, 3)]\n"
                                   "while True:\n"
                                   "    dots = [(x + v, y, v) for x, y, v in dots if x < 100]\n"
                                   "    [draw(*dot[:2]) for dot in dots], show()\n");
    assert_string_equal(balls_at(19, "tuples.py").out, "1,50,100,2,0,5 2,70,200,3,0,5\n");
}

/* The ball's x is the time in hundredths of a second, and its y counts a timer of 50 ms. */
TEST(the_clock_moves_only_as_the_program_asks)
{
    need_python("pygame");
    write_file("timed.py", WINDOW "import time\n"
                                  "start, y = time.perf_counter(), 10\n"
                                  "pygame.time.set_timer(pygame.USEREVENT, 50)\n"
                                  "while True:\n"
                                  "    y += len(pygame.event.get(pygame.USEREVENT))\n"
                                  "    x = round((time.perf_counter() - start) * 100, 6)\n"
                                  "    draw(x, y), show()\n");
    expect_contains(balls_at(22, "timed.py").out, "0,22,14,");
}

TEST(the_program_has_its_own_modules_arguments_and_files)
{
    need_python("pygame");
    assert_int_equal(shell("mkdir -p game && echo 'SPEED = 3' >game/world.py && "
                           "echo 'START = 7' >game/clock.py && echo 40 >game/height.txt")
                         .status,
                     0);
    write_file("game/main.py", WINDOW "import clock, sys, world\n"
                                      "assert __name__ == '__main__' and sys.argv[1:] == ['a b']\n"
                                      "print('{\"frame\": 0, \"balls\": []}')\n"
                                      "x, y = clock.START, int(open('height.txt').read())\n"
                                      "while True:\n"
                                      "    x += world.SPEED\n"
                                      "    draw(x, y), show()\n");
    assert_string_equal(balls_at(9, "--run game/main.py 'a b'").out, "0,37,40,3,0,5\n");
    assert_string_equal(printed("ls game | xargs"), "clock.py height.txt main.py world.py\n");
}

TEST(a_question_is_answered_with_keys)
{
    need_python("pygame");
    write_file("asks.py", WINDOW "x, y = 0, int(input('How high?'))\n"
                                 "while True:\n"
                                 "    x += 2\n"
                                 "    draw(x, y), show()\n");
    expect_failure("carom --check asks.py", 2, "How high?");
    assert_string_equal(balls_at(9, "--do '1:key:4 1:key:2 1:key:enter' asks.py").out,
                        "0,20,42,2,0,5\n");
}

TEST(a_failure_keeps_the_frames_and_shows_the_traceback)
{
    need_python("pygame");
    write_file("fails.py", WINDOW "y = 20\n"
                                  "for x in 10, 11, 12, None:\n"
                                  "    draw(x, y), show()\n");
    const Result result = shell("carom --print states --format csv fails.py");
    assert_int_equal(result.status, 1);
    expect_contains(result.out, "\n2,2,0,12,20,");
    expect_contains(result.err, "fails.py\", line 11");
    expect_contains(result.err, "TypeError");
    expect_lacks(result.err, "hook_pygame");
}

TEST(what_cannot_run_is_explained)
{
    need_python("sys");
    write_file("lacks.py", "import no_such_module\n");
    expect_failure("carom --check lacks.py", 2, "has no module named no_such_module");
    write_file("plain.py", "print(1)\n");
    expect_failure("carom --check plain.py", 2, "showed no frame");
    write_file("typo.py", "x = (\n");
    expect_failure("carom --check typo.py", 1, "SyntaxError");
}

/* ---- The user's files ---- */

/* Ends a program that starts with WINDOW. The ball moves along y, which the program has set. */
#define MOVE_A_BALL "for x in range(20):\n    draw(x, y), show()\n"

/* The name, mode, size, times and content of everything in a folder. The caller frees the text. */
static char *describe_folder(const char *folder)
{
    write_file("describe.py",
               "import pathlib, sys\n"
               "for path in sorted(pathlib.Path(sys.argv[1]).rglob('*')):\n"
               "    status = path.lstat()\n"
               "    print(path, status.st_mode, status.st_mtime_ns, status.st_ctime_ns,\n"
               "          path.is_file() and hash(tuple(path.read_bytes())))\n");
    return strdup(printed(phrase("\"$CAROM_PYTHON\" describe.py %s", folder).text));
}

static void expect_unchanged(const char *folder, char *before)
{
    char *after = describe_folder(folder);
    assert_string_equal(after, before);
    free(after);
    free(before);
}

TEST(a_high_score_is_read_back_and_every_run_starts_alike)
{
    need_python("pygame");
    write_file("best.txt", "40");
    write_file("best.py", WINDOW "best = int(open('best.txt').read())\n"
                                 "open('best.txt', 'w').write(str(best + 2))\n"
                                 "open('games.txt', 'a').write('one more')\n"
                                 "y = int(open('best.txt').read())\n" MOVE_A_BALL);
    for (int run = 0; run < 2; run++) {
        const Result result = balls_at(9, "best.py");
        assert_string_equal(result.out, "0,9,42,1,0,5\n");
        expect_contains(result.err, "only private copies of best.txt, games.txt.\n");
        assert_int_equal(count_of_text(result.err, "private"), 1);
    }
    assert_string_equal(read_file("best.txt"), "40");
    assert_int_not_equal(shell("test -e games.txt").status, 0);
}

TEST(file_calls_give_the_results_of_plain_python_and_change_nothing)
{
    need_python("sqlite3");
    for (int seed = 0; seed < 5; seed++) {
        printed(
            phrase("rm -rf plain probed; mkdir -p plain/in probed/in; calls=$PWD/file_calls.py\n"
                   "for run in probed plain; do cd $run/in; \"$CAROM_PYTHON\" $calls prepare; "
                   "cd ../..; done\n"
                   "cd plain/in; \"$CAROM_PYTHON\" $calls %d >../../expected",
                   seed)
                .text);
        char *before = describe_folder("probed");
        const Result result =
            shell("cd probed/in; carom --check --run ../../file_calls.py %d ../../expected", seed);
        expect_contains(result.err, "SystemExit: All results are the same.");
        expect_unchanged("probed", before);
    }
}

TEST(pictures_sounds_and_arrays_are_private_too)
{
    need_python("pygame, numpy");
    printed("mkdir saved; echo old >saved/shot.tga; echo old >saved/array.npy");
    write_file("saves.py",
               WINDOW "import numpy, wave\n"
                      "pygame.init()\n"
                      "pygame.image.save(pygame.Surface((30, 1)), 'saved/shot.tga')\n"
                      "pygame.image.save(pygame.Surface((7, 1)), 'saved/new.bmp')\n"
                      "numpy.save('saved/array', [5])\n"
                      "with wave.open('saved/beep.wav', 'w') as sound:\n"
                      "    sound.setparams((1, 2, 8000, 0, 'NONE', ''))\n"
                      "    sound.writeframes(bytes(800))\n"
                      "pygame.mixer.Sound('saved/beep.wav')\n"
                      "pygame.mixer.music.load('saved/beep.wav')\n"
                      "y = int(numpy.load('saved/array.npy')[0])\n"
                      "y += pygame.image.load('saved/shot.tga').get_width()\n"
                      "y += pygame.image.load('saved/new.bmp').get_width()\n" MOVE_A_BALL);
    char *before = describe_folder("saved");
    assert_string_equal(balls_at(9, "saves.py").out, "0,9,42,1,0,5\n");
    expect_unchanged("saved", before);
}

/* System call 444 gives the version of Landlock, and version 3 came with Linux 6.2. */
TEST(linux_refuses_the_writes_of_a_child_process)
{
    need_python("ctypes");
    if (shell("\"$CAROM_PYTHON\" -c 'import ctypes, sys; "
              "assert sys.platform == \"linux\" and ctypes.CDLL(None).syscall(444, 0, 0, 1) >= 3'")
            .status != 0)
        return;
    printed("mkdir kept; echo old >kept/a");
    write_file("child.py",
               "import os, sys\n"
               "os.system('echo new >kept/a; echo new >kept/b; mv kept/a kept/c; rm kept/a')\n"
               "sys.exit(f\"status {os.system('echo >/dev/null && echo >$TMPDIR/mine')}\")\n");
    char *before = describe_folder("kept");
    expect_failure("carom --check child.py", 1, "SystemExit: status 0");
    expect_unchanged("kept", before);
}

/* ---- Time ---- */

/* The program shortens its own time limit to 1 s, so that the test is quick. */
TEST(an_endless_call_is_ended_and_its_line_is_named)
{
    need_python("pygame");
    write_file("endless.py", WINDOW "import itertools, os, statistics\n"
                                    "y = 9\n" MOVE_A_BALL "os.write(6, bytes([1]))\n"
                                    "statistics.mean(sum(itertools.repeat(1)) for _ in 'a')\n");
    const Result result = shell("carom --check endless.py");
    assert_int_equal(result.status, 2);
    expect_contains(result.out, " 20 frames");
    expect_contains(result.err, "showed no frame for 1 s, so carom ended it at endless.py:14.");
}

/* This test takes carom's place, and keeps the bytes that set the time limit. */
TEST(a_program_has_longer_to_load_and_no_limit_while_the_probe_waits)
{
    need_python("pygame");
    write_file("limits.py", WINDOW "y = 9\n" MOVE_A_BALL);
    write_file("commands", "run 8\n");
    shell("cp -R '%s' probe; "
          "\"$CAROM_PYTHON\" -B probe limits.py 3>/dev/null 4<commands 5>/dev/null 6>limits 7<&3",
          in_tree("src/run/probes/python").text);
    assert_string_equal(printed("od -An -tu1 -v limits | xargs"),
                        "60 0 60 0 60 0 60 0 10 0 10 0 10 0 10 0 0\n");
}

/* ---- Other libraries ---- */

/* With its border, the canvas is 302 wide. So from frame 5, the first ball reaches the wall in 11
 * steps. The key doubles the last 3 steps. */
TEST(tkinter_runs_with_its_buttons_keys_and_timers)
{
    need_python("tkinter");
    const Result result = balls_at(19, "--do 5:click:Start ovals.py");
    assert_string_equal(result.out, "0,278,50,-4,0,10 1,65,80,1,2,10\n");
    expect_contains(balls_at(19, "--do '5:click:Start 17:key:up' ovals.py").out, "1,68,86,");
    expect_failure("carom --check --do 1:key:shift ovals.py", 2, "--do '1:click:Start'");
}

/* It falls 0.5 * (1 + 2 + ... + 10). The window's pixel 250,50 is the turtle's 50,100. */
TEST(turtle_has_its_own_coordinates)
{
    need_python("turtle");
    assert_string_equal(balls_at(9, "turtles.py").out, "0,10,72.5,1,-5,10\n");
    assert_string_equal(balls_at(9, "--do 9:click:250,50 turtles.py").out, "0,51,95,1,-5,10\n");
    const char *scene = scene_at(9, "turtles.py");
    expect_contains(scene, "box -200 -150 200 150\n");
    expect_contains(scene, "y-axis up\n");
    expect_contains(scene, "segment x0=60 y0=-130 x1=140 y1=-130");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_does_not_depend_on_the_length_of_the_run),
        cmocka_unit_test(objects_are_found_among_trails_highlights_and_the_mouse),
        cmocka_unit_test(a_crowd_is_judged_and_repeats_with_its_seed),
        cmocka_unit_test(members_that_stay_still_when_hit_are_pegs),
        cmocka_unit_test(sprites_play_with_a_menu_and_keys),
        cmocka_unit_test(a_program_that_ignores_the_given_input_is_told_what_to_try),
        cmocka_unit_test(arrays_are_joined_and_other_units_fall_back_on_the_drawing),
        cmocka_unit_test(loose_variables_make_several_balls),
        cmocka_unit_test(what_is_left_out_is_named_and_can_be_chosen),
        cmocka_unit_test(a_ball_keeps_its_id_when_its_list_is_made_anew),
        cmocka_unit_test(the_clock_moves_only_as_the_program_asks),
        cmocka_unit_test(the_program_has_its_own_modules_arguments_and_files),
        cmocka_unit_test(a_question_is_answered_with_keys),
        cmocka_unit_test(a_failure_keeps_the_frames_and_shows_the_traceback),
        cmocka_unit_test(what_cannot_run_is_explained),
        cmocka_unit_test(a_high_score_is_read_back_and_every_run_starts_alike),
        cmocka_unit_test(file_calls_give_the_results_of_plain_python_and_change_nothing),
        cmocka_unit_test(pictures_sounds_and_arrays_are_private_too),
        cmocka_unit_test(linux_refuses_the_writes_of_a_child_process),
        cmocka_unit_test(an_endless_call_is_ended_and_its_line_is_named),
        cmocka_unit_test(a_program_has_longer_to_load_and_no_limit_while_the_probe_waits),
        cmocka_unit_test(tkinter_runs_with_its_buttons_keys_and_timers),
        cmocka_unit_test(turtle_has_its_own_coordinates),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
