/* --check stages hits in a probed program. In these programs three balls fly side by side or rest,
 * so watching sees no hit, and only staging can find the fault that each test puts in. */
#include "base/memory.h"
#include "support/expect.h"
#include "support/page.h"
#include "support/pty.h"
#include "support/python.h"
#include "support/shell.h"

#include <stdio.h>

#define CHECK "carom --ticks 9 --check "
#define SUMMARY " --print summary --format csv"

/* A bounce with e = 0.5 between equal masses: each ball gets (1 + e) / 2 of the closing speed. */
#define HALF_ELASTIC "kick = 0.75 * closing"
#define ELASTIC "kick = closing"

/* How a program stores its balls. `setup` makes them from the list `start` of (x, y, vx, vy).
 * `load` is an expression that gives those four numbers of ball i, and `store` takes them back. */
typedef struct {
    const char *setup, *load, *store;
} Storage;

static const Storage OBJECTS = {"balls = [Thing(x=x, y=y, vx=vx, vy=vy) for x, y, vx, vy in start]",
                                "balls[i].x, balls[i].y, balls[i].vx, balls[i].vy",
                                "balls[i].x, balls[i].y, balls[i].vx, balls[i].vy = x, y, vx, vy"};

#define PYGAME_LOOP                                                                                \
    "import pygame\n"                                                                              \
    "screen = pygame.display.set_mode((600, 400))\n"                                               \
    "while True:\n"                                                                                \
    " step(); screen.fill('black')\n"                                                              \
    " for k in range(3): pygame.draw.circle(screen, 'red', load(k)[:2], 16)\n"                     \
    " pygame.display.flip()\n"

/* `response` sets `kick`, the speed that the balls exchange along the line of centres. */
static void write_python(Storage storage, const char *response, const char *loop)
{
    FILE *file = fopen("game.py", "w");
    fprintf(file,
            "import math\n"
            "from types import SimpleNamespace as Thing\n"
            "start = [(60.5 + 70 * i, 40.5 + 50 * i, 2.5, 0.25 + 0.25 * i) for i in range(3)]\n"
            "%s\n"
            "del start\n"
            "def load(i): return tuple(map(float, (%s)))\n"
            "def store(i, x, y, vx, vy): %s\n"
            "def step():\n"
            " for i in range(3):\n"
            "  x, y, vx, vy = load(i); store(i, x + vx, y + vy, vx, vy)\n"
            " for i, k in (0, 1), (0, 2), (1, 2):\n"
            "  (x, y, vx, vy), (X, Y, VX, VY) = load(i), load(k)\n"
            "  distance = math.hypot(X - x, Y - y)\n"
            "  c, s = (X - x) / distance, (Y - y) / distance\n"
            "  closing = (vx - VX) * c + (vy - VY) * s\n"
            "  if distance < 32 and closing > 0:\n"
            "   %s\n"
            "   store(i, x, y, vx - kick * c, vy - kick * s)\n"
            "   store(k, X, Y, VX + kick * c, VY + kick * s)\n"
            "%s",
            storage.setup, storage.load, storage.store, response, loop);
    fclose(file);
}

/* The page's balls are at rest, as in a pool game that waits for a shot. */
static void write_html(Storage storage, const char *response)
{
    need_browser();
    FILE *file = fopen("game.html", "w");
    fprintf(file,
            "<canvas width=600 height=400></canvas><script>(() => {\n"
            "const pen = document.querySelector('canvas').getContext('2d');\n"
            "%s\n"
            "const load = i => [%s];\n"
            "function store(i, x, y, vx, vy) { %s }\n"
            "function meet(i, k) {\n"
            "  const [[x, y, vx, vy], [X, Y, VX, VY]] = [load(i), load(k)];\n"
            "  const distance = Math.hypot(X - x, Y - y);\n"
            "  const c = (X - x) / distance, s = (Y - y) / distance;\n"
            "  const closing = (vx - VX) * c + (vy - VY) * s;\n"
            "  if (!(distance < 32 && closing > 0)) return;\n"
            "  let kick; %s;\n"
            "  store(i, x, y, vx - kick * c, vy - kick * s);\n"
            "  store(k, X, Y, VX + kick * c, VY + kick * s); }\n"
            "setInterval(() => { pen.clearRect(0, 0, 600, 400);\n"
            "  for (const i of [0, 1]) {\n"
            "    const [x, y, vx, vy] = load(i); store(i, x + vx, y + vy, vx, vy);\n"
            "    pen.beginPath(); pen.arc(x + vx, y + vy, 16, 0, 7); pen.fill(); }\n"
            "  meet(0, 1); }, 20);\n"
            "})();</script>\n",
            storage.setup, storage.load, storage.store, response);
    fclose(file);
}

static const Storage PAGE_OBJECTS = {
    "const balls = [{x: 50, y: 60, vx: 0, vy: 0}, {x: 150, y: 90, vx: 0, vy: 0}];",
    "balls[i].x, balls[i].y, balls[i].vx, balls[i].vy", "Object.assign(balls[i], {x, y, vx, vy});"};

/* Returns the output of a command that must have the exit status 0. */
static const char *passed(const char *command)
{
    const Result result = shell("%s", command);
    assert_int_equal(result.status, 0);
    return result.out;
}

static void expect_in_order(const char *text, const char *first, const char *second)
{
    expect_contains(text, first);
    expect_contains(strstr(text, first), second);
}

static void expect_half_elastic(const char *program)
{
    const Result result = shell(CHECK "%s --expect elastic", program);
    expect_in_order(result.out, "restitution, in ", " staged hits\n");
    expect_contains(result.out, "(e = 0.5)");
    assert_int_equal(result.status, 1);
}

TEST(python_balls_are_staged_however_they_are_stored)
{
    need_python("pygame");
    const Storage storages[] = {
        {"balls = [dict(pos=(x, y), vel=(vx, vy)) for x, y, vx, vy in start]",
         "*balls[i]['pos'], *balls[i]['vel']", "balls[i].update(pos=(x, y), vel=(vx, vy))"},
        {"xs, ys, vx, vy = map(list, zip(*start)); lists = lambda: (xs, ys, vx, vy)",
         "each[i] for each in lists()",
         "xs[i], ys[i], lists()[2][i], lists()[3][i] = x, y, vx, vy"},
        {"import collections; Ball = collections.namedtuple('Ball', 'x y vx vy')\n"
         "balls = [Ball(*each) for each in start]",
         "balls[i]", "balls[i] = Ball(x, y, vx, vy)"},
        {"balls = [Thing(x=x, y=y, speed=math.hypot(vx, vy), angle=math.degrees(math.atan2(vx, "
         "vy)))"
         " for x, y, vx, vy in start]",
         "balls[i].x, balls[i].y, balls[i].speed * math.sin(math.radians(balls[i].angle)), "
         "balls[i].speed * math.cos(math.radians(balls[i].angle))",
         "vars(balls[i]).update(x=x, y=y, speed=math.hypot(vx, vy), "
         "angle=math.degrees(math.atan2(vx, vy)))"},
        {"balls = [Thing(x=x, y=y, old_x=x - vx, old_y=y - vy) for x, y, vx, vy in start]",
         "balls[i].x, balls[i].y, balls[i].x - balls[i].old_x, balls[i].y - balls[i].old_y",
         "vars(balls[i]).update(x=x, y=y, old_x=x - vx, old_y=y - vy)"},
        /* The Rect is a second copy of the position, and the program needs both. */
        {"from pygame import Rect, Vector2\n"
         "balls = [Thing(pos=Vector2(x, y), vel=Vector2(vx, vy), rect=Rect(x - 16, y - 16, 32, 32))"
         " for x, y, vx, vy in start]",
         "*balls[i].pos, *balls[i].vel",
         "b = balls[i]; assert b.pos.distance_to(b.rect.center) < 9; "
         "b.pos.update(x, y); b.vel.update(vx, vy); b.rect.center = x, y"}};
    for (size_t i = 0; i < COUNT_OF(storages); i++) {
        write_python(storages[i], HALF_ELASTIC, PYGAME_LOOP);
        expect_half_elastic("game.py");
    }
}

TEST(rows_of_numpy_arrays_are_staged)
{
    need_python("pygame, numpy");
    write_python(
        (Storage){"import numpy\npos, vel = (numpy.array(start)[:, k:k + 2] for k in (0, 2))",
                  "*pos[i], *vel[i]", "pos[i], vel[i] = (x, y), (vx, vy)"},
        HALF_ELASTIC, PYGAME_LOOP);
    expect_half_elastic("game.py");
}

TEST(canvas_items_and_turtles_are_staged)
{
    need_python("tkinter");
    write_python(
        (Storage){"import tkinter; root = tkinter.Tk()\n"
                  "canvas = tkinter.Canvas(root, width=600, height=400); canvas.pack()\n"
                  "balls = [Thing(item=canvas.create_oval(x - 16, y - 16, x + 16, y + 16, "
                  "fill='red'), vx=vx, vy=vy) for x, y, vx, vy in start]",
                  "*(n + 16 for n in canvas.coords(balls[i].item)[:2]), balls[i].vx, balls[i].vy",
                  "canvas.coords(balls[i].item, x - 16, y - 16, x + 16, y + 16); "
                  "balls[i].vx, balls[i].vy = vx, vy"},
        HALF_ELASTIC, "def tick(): step(); root.after(20, tick)\ntick(); root.mainloop()\n");
    expect_half_elastic("game.py");
    write_python((Storage){"import turtle; turtle.tracer(0)\n"
                           "balls = [turtle.Turtle('circle') for _ in start]\n"
                           "for b, s in zip(balls, start):\n"
                           " b.penup(); b.shapesize(1.6); b.goto(s[:2]); b.dx, b.dy = s[2:]",
                           "*balls[i].pos(), balls[i].dx, balls[i].dy",
                           "balls[i].goto(x, y); balls[i].dx, balls[i].dy = vx, vy"},
                 HALF_ELASTIC, "while True: step(); turtle.update()\n");
    expect_half_elastic("game.py");
}

TEST(a_page_is_checked_without_a_shot)
{
    write_html(PAGE_OBJECTS, HALF_ELASTIC);
    expect_half_elastic("game.html --offline");
    write_html(PAGE_OBJECTS, ELASTIC);
    const char *report = passed("carom --check game.html --offline --expect collisions,elastic");
    expect_in_order(report, "No fault in 600 frames", "Checked 20 staged hits.");
    expect_in_order(report, "Not tested: sticking, the walls", "- The walls, since");
}

TEST(lists_and_loose_variables_of_a_page_are_staged)
{
    const Storage storages[] = {
        {"const xs = [50, 150], ys = [60, 90], velX = [2.5, 2.5], velY = [0.5, 0.75];",
         "xs[i], ys[i], velX[i], velY[i]", "[xs[i], ys[i], velX[i], velY[i]] = [x, y, vx, vy];"},
        {"let x1 = 50, y1 = 60, vx1 = 2.5, vy1 = 0.5, x2 = 150, y2 = 90, vx2 = 2.5, vy2 = 0.75;",
         "...(i ? [x2, y2, vx2, vy2] : [x1, y1, vx1, vy1])",
         "if (i) [x2, y2, vx2, vy2] = [x, y, vx, vy]; else [x1, y1, vx1, vy1] = [x, y, vx, vy];"}};
    for (size_t i = 0; i < COUNT_OF(storages); i++) {
        write_html(storages[i], HALF_ELASTIC);
        expect_half_elastic("game.html --offline");
    }
}

TEST(right_staged_hits_count_as_a_test)
{
    need_python("pygame");
    write_python(OBJECTS, ELASTIC, PYGAME_LOOP);
    expect_contains(passed(CHECK "game.py --expect collisions" SUMMARY),
                    "\nok,,0,10,3,0,0,,20,,\n");
    expect_contains(passed(CHECK "game.py --no-staging" SUMMARY),
                    "\nok,,0,10,3,0,0,untested,0,,\n");
    write_python(OBJECTS, HALF_ELASTIC, PYGAME_LOOP);
    expect_contains(passed(CHECK "game.py"), "e = 0.5 between balls, in the staged hits");
}

TEST(a_staged_hit_has_a_row_that_can_be_opened)
{
    need_python("pygame");
    write_python(OBJECTS, HALF_ELASTIC, PYGAME_LOOP);
#define ELASTIC_CHECK CHECK "game.py --expect elastic"
    expect_contains(shell(ELASTIC_CHECK SUMMARY).out, "\nrestitution,,20,10,3,0,0,,20,game.py,");
    expect_contains(shell(ELASTIC_CHECK).out, " --row 1\n");
    passed(ELASTIC_CHECK " --format csv >first; " ELASTIC_CHECK " --format csv | cmp - first");
    expect_in_order(read_file("first"), "\n1,restitution,", "\n20,restitution,");

    const Result explained = shell(ELASTIC_CHECK " --row 20 --print explain");
    assert_int_equal(explained.status, 1);
    expect_in_order(explained.out, "row 20, a staged hit: restitution\n", "carom put ball ");
    expect_contains(shell(ELASTIC_CHECK " --row 21 --print explain").err, "has only 20 rows");

    static Pty pty;
    pty_start(&pty, "exec " ELASTIC_CHECK " --row 7", 0);
    assert_true(pty_listen(&pty, 30, "detect"));
    pty_hang_up(&pty);
}

TEST(nan_or_an_exception_in_a_staged_hit_is_a_fault)
{
    need_python("pygame");
    write_python(OBJECTS, "kick = closing / 0", PYGAME_LOOP);
    Result result = shell(CHECK "game.py");
    assert_int_equal(result.status, 1);
    expect_lacks(result.out, "No fault");
    expect_in_order(result.out, "An error, in a staged hit", "ZeroDivisionError");

    write_html(PAGE_OBJECTS, "kick = missing");
    result = shell(CHECK "game.html --offline");
    assert_int_equal(result.status, 1);
    expect_in_order(result.out, "An error, in a staged hit", "missing is not defined");

    write_html(PAGE_OBJECTS, "kick = NaN");
    expect_contains(shell(CHECK "game.html --offline").out, "\nnan, in 1 staged hit\n");
}

TEST(shots_allow_for_strong_gravity)
{
    need_python("pygame");
    write_python(OBJECTS, ELASTIC,
                 "move = step\n"
                 "def step():\n"
                 " for b in balls: b.vy = -abs(b.vy) if b.y > 384 else b.vy + 1.5\n"
                 " move()\n" PYGAME_LOOP);
    expect_contains(passed(CHECK "game.py"), "staged hits.");
}

/* The first frame of the contact looks like a bounce with a steady e below 0. */
TEST(the_start_of_a_soft_contact_is_no_fault)
{
    need_python("pygame");
    write_python(OBJECTS, "kick = 0.2 * closing", PYGAME_LOOP);
    expect_contains(passed(CHECK "game.py"), "neither clearly right");
}

/* All shots meet in one place, so a ball that turns there on its own must not look like a wall. */
TEST(balls_that_each_reverse_in_their_own_frame_are_judged)
{
    need_python("pygame");
    const Storage reversing = {
        OBJECTS.setup, OBJECTS.load,
        "way = -1 if any(math.dist((x, y), load(k)[:2]) < 32 for k in range(3) if k != i) else 1; "
        "vars(balls[i]).update(x=x, y=y, vx=way * vx, vy=way * vy)"};
    write_python(reversing, "continue", PYGAME_LOOP);
    expect_in_order(shell(CHECK "game.py").out, "\nas-wall, in ", " staged hits\n");
}

/* Each part of each velocity is -1 or 1. An error of truncating would be as large as the speeds. */
TEST(slow_whole_velocities_are_not_called_truncated)
{
    need_python("pygame");
    write_file("game.py",
               "import math, pygame\n"
               "from types import SimpleNamespace as Thing\n"
               "balls = [Thing(x=60 + 200 * i, y=60 + 90 * i, vx=1, vy=1) for i in range(2)]\n"
               "screen = pygame.display.set_mode((600, 400))\n"
               "while True:\n"
               " screen.fill('black')\n"
               " for a, b in balls, balls[::-1]:\n"
               "  if math.hypot(a.x - b.x, a.y - b.y) <= 50:\n"
               "   a.vx, a.vy, b.vx, b.vy = -a.vx, -a.vy, -b.vx, -b.vy\n"
               "  a.x += a.vx; a.y += a.vy\n"
               "  pygame.draw.circle(screen, 'red', (a.x, a.y), 25)\n"
               " pygame.display.flip()\n");
    expect_contains(shell(CHECK "game.py" SUMMARY).out, "\nas-wall,");
}

static void expect_not_staged(const char *store, const char *reason)
{
    write_python((Storage){phrase("%s; seen = {}", OBJECTS.setup).text, OBJECTS.load,
                           phrase("%s; seen[i] = str(x); %s", store, OBJECTS.store).text},
                 ELASTIC, PYGAME_LOOP);
    const char *report = passed(CHECK "game.py");
    expect_contains(report, "could not tell");
    expect_contains(report, phrase("- Staged hits, since %s", reason).text);
}

TEST(a_failure_of_staging_is_no_fault_of_the_program)
{
    need_python("pygame");
    expect_not_staged("assert abs(x - float(seen.get(i, x))) < 9", "the second run");
    expect_not_staged("x = float(seen.get(i, x)) + 2.5", "the balls did not follow");
    expect_not_staged("vx += 20 / (load((i + 1) % 3)[0] - x + 0.01) * (abs(x - 300) < 50)",
                      "the balls change course");
}

TEST(balls_that_pass_through_each_other_are_a_fault_only_if_collisions_are_expected)
{
    need_python("pygame");
    write_python(OBJECTS, "kick = 0", PYGAME_LOOP);
    expect_contains(passed(CHECK "game.py"), "on course did not bounce");
    expect_contains(shell(CHECK "game.py --expect collisions").out, "\nmissed, in 3 staged hits");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(python_balls_are_staged_however_they_are_stored),
        cmocka_unit_test(rows_of_numpy_arrays_are_staged),
        cmocka_unit_test(canvas_items_and_turtles_are_staged),
        cmocka_unit_test(a_page_is_checked_without_a_shot),
        cmocka_unit_test(lists_and_loose_variables_of_a_page_are_staged),
        cmocka_unit_test(right_staged_hits_count_as_a_test),
        cmocka_unit_test(a_staged_hit_has_a_row_that_can_be_opened),
        cmocka_unit_test(nan_or_an_exception_in_a_staged_hit_is_a_fault),
        cmocka_unit_test(shots_allow_for_strong_gravity),
        cmocka_unit_test(the_start_of_a_soft_contact_is_no_fault),
        cmocka_unit_test(balls_that_each_reverse_in_their_own_frame_are_judged),
        cmocka_unit_test(slow_whole_velocities_are_not_called_truncated),
        cmocka_unit_test(a_failure_of_staging_is_no_fault_of_the_program),
        cmocka_unit_test(
            balls_that_pass_through_each_other_are_a_fault_only_if_collisions_are_expected),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
