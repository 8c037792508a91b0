/* The Python probe runs programs as people write them, and does not change what they do. */
#include "support/page.h"
#include "support/python.h"
#include "support/shell.h"

#include <stdio.h>

/* After n steps, the last of three balls is at (6 + 0.05 n, 4 - 0.025 n). */
#define THREE_BALLS                                                                                \
    "import numpy as np\n"                                                                         \
    "import matplotlib\n"                                                                          \
    "matplotlib.use('TkAgg')\n"                                                                    \
    "import matplotlib.pyplot as plt\n"                                                            \
    "from matplotlib.animation import FuncAnimation\n"                                             \
    "pos = np.array([[2., 2], [4, 3], [6, 4]])\n"                                                  \
    "vel = np.array([[.01, .02], [-.03, .01], [.05, -.025]])\n"                                    \
    "fig, ax = plt.subplots()\n"                                                                   \
    "ax.set(xlim=(0, 10), ylim=(0, 8))\n"

#define WINDOW "import pygame\nscreen = pygame.display.set_mode((400, 300))\n"
#define DRAW "screen.fill(0); pygame.draw.circle(screen, 'red', (x, y), 9); pygame.display.flip()\n"

static const char *states_of(const char *program, int ticks)
{
    write_file("game.py", program);
    const Result result = shell("carom game.py" STATES "%d", ticks);
    EXPECT(result.status == 0, "%s", result.err);
    return result.out;
}

TEST(matplotlib_is_watched_in_its_own_units)
{
    need_python("matplotlib");
    static const char *const PROGRAMS_IN_STYLES[] = {
        THREE_BALLS "dots = ax.scatter(pos[:, 0], pos[:, 1], s=200)\n"
                    "def step(i):\n pos[:] += vel; dots.set_offsets(pos); return dots,\n"
                    "movie = FuncAnimation(fig, step, init_func=lambda: (dots,), blit=True)\n"
                    "plt.show()\n",
        THREE_BALLS "dots, = ax.plot([], [], 'bo', ms=12)\n"
                    "def step(i):\n pos[:] += vel; dots.set_data(pos[:, 0], pos[:, 1])\n"
                    "FuncAnimation(fig, step, 50, lambda: None).save('movie.mp4')\n",
        THREE_BALLS "while True:\n"
                    " pos += vel; ax.clear(); ax.set(xlim=(0, 10), ylim=(0, 8))\n"
                    " for p in pos: ax.add_patch(plt.Circle(p, 0.3))\n"
                    " plt.pause(0.01)\n",
        THREE_BALLS "dots = ax.scatter(pos[:, 0], pos[:, 1], s=200)\n"
                    "while True:\n dots.set_offsets(pos); plt.draw()\n pos += vel\n",
        THREE_BALLS "dots = ax.scatter(pos[:, 0], pos[:, 1], s=200)\n"
                    "while True:\n dots.set_offsets(pos); plt.draw()\n"
                    " fig.canvas.flush_events()\n pos += vel\n"};
    for (size_t i = 0; i < COUNT_OF(PROGRAMS_IN_STYLES); i++)
        expect_last_state(states_of(PROGRAMS_IN_STYLES[i], 19), (Vec2){7, 3.5},
                          (Vec2){0.05, -0.025});
    const char *scene = shell("carom game.py --print scene").out;
    expect_contains(scene, "box 10 8");
    expect_lacks(scene, "y-axis down");
}

TEST(the_cache_of_a_library_is_not_named_as_a_changed_file)
{
    need_python("matplotlib");
    write_file("game.py", THREE_BALLS "open('own.txt', 'w')\n");
    expect_contains(shell("HOME=\"$PWD\" carom --check game.py").err, "copies of own.txt.\n");
}

TEST(a_file_is_found_although_only_a_distant_module_names_it)
{
    need_python("pygame");
    shell("mkdir -p project/parts && echo 2 > project/speed.txt");
    write_file("project/parts/config.py", "SPEED = int(open('speed.txt').read())\n");
    write_file("project/parts/loop.py", "from . import other, config\n" WINDOW "x, y = 50, 60\n"
                                        "while True:\n " DRAW " x += config.SPEED\n");
    write_file("project/parts/other.py", "");
    write_file("project/game.py", "import parts.loop\n");
    expect_last_state(shell("carom project/game.py" STATES "9").out, (Vec2){70, 60}, (Vec2){2, 0});
}

/* The program changes one Vector2 and one Color after each circle, and one field is not a number.
 */
TEST(a_circle_is_recorded_as_it_was_when_drawn)
{
    need_python("pygame");
    write_file("game.py", WINDOW
               "balls = [dict(x=10 + 12 * i, y=50, vy=2, mass=i or None) for i in range(30)]\n"
               "place, color = pygame.Vector2(), pygame.Color(0, 0, 0)\n"
               "while True:\n"
               " screen.fill(0)\n"
               " for i, b in enumerate(balls):\n"
               "  b['y'] += b['vy']; place.update(b['x'], b['y']); color.b = i\n"
               "  pygame.draw.circle(screen, color, place, 4)\n"
               " pygame.display.flip()\n");
    const char *scene = shell("carom game.py --print scene --ticks 9").out;
    expect_contains(scene, "ball x=10 y=70 vx=0 vy=2 r=4 m=1 color=#000000\n");
    expect_contains(scene, "ball x=130 y=70 vx=0 vy=2 r=4 m=10 color=#00000a\n");
}

TEST(blits_draws_each_item_before_it_takes_the_next)
{
    need_python("pygame");
    const char *states =
        states_of(WINDOW "dot, place = pygame.Surface((1, 1)), pygame.Rect(0, 0, 1, 1)\n"
                         "def items():\n"
                         " for place.x in 3, 7: yield dot, place\n"
                         "speed, x, y = screen.blits(items())[0].x, 50, 60\n"
                         "while True:\n " DRAW " x += speed\n",
                  9);
    expect_last_state(states, (Vec2){80, 60}, (Vec2){3, 0});
}

/* The stand-in for Tk is loaded late, when the program's own modules are already there. */
TEST(a_module_may_have_the_name_of_a_part_of_the_probe)
{
    need_python("tkinter");
    shell("mkdir own && echo 'SPEED = 3' >own/shapes.py && echo 'SPEED = 1' >own/fake_tk.py");
    write_file("own/game.py", "import shapes, tkinter, fake_tk, shapes as again\n"
                              "canvas = tkinter.Canvas(width=300, height=200); canvas.pack()\n"
                              "ball = canvas.create_oval(10, 10, 30, 30, fill='red')\n"
                              "def step():\n"
                              " canvas.move(ball, again.SPEED, fake_tk.SPEED)\n"
                              " canvas.after(10, step)\n"
                              "step(); canvas.mainloop()\n");
    expect_last_state(shell("carom own/game.py" STATES "9").out, (Vec2){50, 30}, (Vec2){3, 1});
}

TEST(metres_keep_their_velocities_and_masses)
{
    need_python("pygame");
    const char *states = states_of(
        WINDOW
        "balls = [dict(x=1 + 2 * i, y=1.5 + i, vx=.01, vy=.02, r=.25, mass=3 + i) for i in (0, "
        "1)]\n"
        "while True:\n"
        " screen.fill(0)\n"
        " for b in balls:\n"
        "  b['x'] += b['vx']; b['y'] += b['vy']\n"
        "  pygame.draw.circle(screen, 'red', (int(40 * b['x']), int(300 - 40 * b['y'])), 10)\n"
        " pygame.display.flip()\n",
        9);
    expect_last_state(states, (Vec2){3.1, 2.7}, (Vec2){0.01, 0.02});
    const char *scene = shell("carom game.py --print scene").out;
    expect_contains(scene, "box 10 7.5");
    expect_contains(scene, "r=0.25 m=4");
    expect_lacks(scene, "y-axis down");
}

TEST(a_package_and_its_modules_are_found)
{
    need_python("pygame");
    shell("mkdir -p top/game");
    write_file("top/game/flock.py", "members = [dict(x=50.5, y=60, vx=2, vy=1)]\n");
    const char *const imports[] = {"from .flock", "from game.flock"};
    for (size_t i = 0; i < COUNT_OF(imports); i++) {
        FILE *file = fopen("top/game/main.py", "w");
        fprintf(file,
                WINDOW
                "%s import members\n"
                "while True:\n"
                " screen.fill(0); m = members[0]; m['x'] += 2; m['y'] += 1\n"
                " pygame.draw.circle(screen, 'red', (m['x'], m['y']), 9); pygame.display.flip()\n",
                imports[i]);
        fclose(file);
        const Result result = shell("carom top/game/main.py" STATES "9");
        expect_last_state(result.out, (Vec2){70.5, 70}, (Vec2){2, 1});
    }
}

/* Each program moves its ball by 100 pixels in each second of some clock. */
TEST(every_clock_of_a_program_keeps_the_same_time)
{
    need_python("pygame");
    static const char *const CLOCKS[] = {"time.perf_counter()", "pygame.time.get_ticks() / 1000",
                                         "datetime.now().timestamp()",
                                         "asyncio.get_running_loop().time()"};
    for (size_t i = 0; i < COUNT_OF(CLOCKS); i++) {
        FILE *file = fopen("game.py", "w");
        fprintf(file,
                WINDOW "import asyncio, time\nfrom datetime import datetime\n"
                       "async def main():\n"
                       " start, x, y = %s, 0, 50\n"
                       " while True:\n"
                       "  await asyncio.sleep(0.1)\n"
                       "  assert 1 / (time.time() - time.time()) < 0\n"
                       "  x = round(100 * (%s - start)); " DRAW "asyncio.run(main())\n",
                CLOCKS[i], CLOCKS[i]);
        fclose(file);
        expect_last_state(shell("carom game.py" STATES "29").out, (Vec2){300, 50}, (Vec2){10, 0});
    }
}

TEST(the_ticks_of_a_clock_add_up_to_get_ticks)
{
    need_python("pygame");
    states_of(WINDOW "clock, total, x, y = pygame.time.Clock(), 0, 20, 50\n"
                     "for rate in [60] * 10 + [0] * 10:\n"
                     " x += 1; " DRAW " total += clock.tick(rate)\n"
                     " assert total == pygame.time.get_ticks(), total\n",
              19);
}

TEST(a_subsurface_is_a_part_of_the_window)
{
    need_python("pygame");
    write_file("game.py",
               WINDOW "table = screen.subsurface((0, 0, 200, 200))\nx, y, vx, vy = 20, 50, 2, 1\n"
                      "while True:\n x += vx; y += vy; screen.fill(0)\n"
                      " pygame.draw.circle(table, 'red', (x, y), 9); pygame.display.flip()\n");
    expect_contains(shell("carom game.py --print scene --ticks 9").out,
                    "vx=2 vy=1 r=9 m=1 color=#ff0000");
}

#define WAITS_FOR(test)                                                                            \
    WINDOW "clock, x, y, vx, vy = pygame.time.Clock(), 100, 50, 0, 0\n"                            \
           "while not any(" test " for e in pygame.event.get()): clock.tick(60)\n"                 \
           "while True:\n vx = 1; x += vx; " DRAW

TEST(carom_gives_the_input_that_starts_a_game_and_says_how_to_repeat_it)
{
    need_python("pygame");
    write_file("game.py", WAITS_FOR("e.type == pygame.KEYDOWN and e.key in (pygame.K_s, "
                                    "pygame.K_SPACE) and e.unicode == 's'"));
    expect_contains(shell("carom game.py" STATES "300 >first").err,
                    "this input: --do '200:key:space 215:key:s'.");
    shell("carom game.py --do '200:key:space 215:key:s'" STATES "300 >second");
    printed("cmp first second");
    expect_contains(read_file("first"), "\n300,");
    expect_contains(shell("carom game.py --do 1:key:a" STATES "300").err, "No moving ball");
}

TEST(carom_presses_the_top_button_of_a_menu_of_images)
{
    need_python("pygame");
    write_file("game.py", WINDOW "button, x, y = pygame.Surface((120, 40)), 50, 60\n"
                                 "while not any(e.type == pygame.MOUSEBUTTONUP and e.pos[1] < 70\n"
                                 "              for e in pygame.event.get()):\n"
                                 " screen.blit(button, (20, 100)); screen.blit(button, (20, 30))\n"
                                 " pygame.display.flip()\n"
                                 "while True:\n " DRAW " x += 0.1\n");
    expect_contains(shell("carom game.py --print summary").err, "--do '200:click:80,50'");
}

TEST(carom_pulls_back_the_odd_ball_out)
{
    need_python("pygame");
    write_file(
        "game.py", WINDOW
        "balls = [dict(x=x, y=y, vx=0, vy=0) for x, y in ((110, 150), (300, 140), (300, 160))]\n"
        "cue, is_held = balls[0], False\n"
        "while True:\n"
        " for e in pygame.event.get():\n"
        "  if e.type == pygame.MOUSEBUTTONDOWN: is_held = abs(e.pos[0] - cue['x']) < 9\n"
        "  if e.type == pygame.MOUSEBUTTONUP and is_held: cue['vx'] = (cue['x'] - e.pos[0]) / 100\n"
        " cue['x'] += cue['vx']; screen.fill(0)\n"
        " for b in balls: pygame.draw.circle(screen, 'red', (b['x'], b['y']), 9)\n"
        " pygame.display.flip()\n");
    expect_contains(shell("carom game.py" STATES "300").err, ":drag:110,150,10,150'.");
}

TEST(verbose_says_what_was_passed_over)
{
    need_python("pygame");
    write_file("game.py", WINDOW
               "orbs = [dict(x=50, y=50, vx=1), dict(x=90, y=90, vx=2)]\n"
               "sparks = [dict(x=200, y=50 * i, vx=1, age=0) for i in (1, 2, 3)]\n"
               "while True:\n screen.fill(0)\n"
               " for b in orbs + sparks:\n"
               "  b['x'] += b['vx']; pygame.draw.circle(screen, 'red', (b['x'], b['y']), 9)\n"
               " pygame.display.flip()\n");
    const char *said = shell("carom game.py --verbose" STATES "9").err;
    expect_contains(said, "5 circles, 0 squares and 0 other shapes are drawn.");
    expect_contains(said, "Took orbs (2 members, at x and y).");
    expect_contains(said, "Passed over sparks (3 members, at x and y), because its name says");
    expect_lacks(shell("carom game.py" STATES "9").err, "Took");
}

TEST(other_libraries_and_languages_are_named_with_advice)
{
    expect_failure("carom Main.java", 2, "xvfb-run carom --run COMMAND");
    expect_failure("carom --check sketch.js", 2, "p5.js");
    expect_failure("carom balls.ipynb", 2, "jupyter nbconvert");
    need_python("sys");
    write_file("game.py", "import math\nfrom arcade import Window\n");
    expect_failure("carom --check game.py", 2, "cannot watch arcade");
}

/* This runs only if CAROM_PYTHON has pygame-ce. */
TEST(pygame_ce_has_a_window_and_sprites)
{
    need_python("pygame.window");
    const char *states = states_of(
        "import pygame\n"
        "window = pygame.Window('game', size=(400, 300))\n"
        "screen = window.get_surface()\n"
        "class Ball(pygame.sprite.Sprite):\n"
        " def __init__(self):\n"
        "  super().__init__()\n"
        "  self.image = pygame.Surface((20, 20), flags=pygame.SRCALPHA)\n"
        "  pygame.draw.circle(surface=self.image, color='red', center=(10, 10), radius=10)\n"
        "  self.rect, self.vx, self.vy = self.image.get_frect(center=(50, 60)), 1.5, 1\n"
        "group = pygame.sprite.Group(Ball())\n"
        "while not pygame.mouse.get_just_pressed()[0]:\n"
        " for ball in group: ball.rect.move_ip(ball.vx, ball.vy)\n"
        " screen.fill(0); group.draw(screen); window.flip()\n",
        9);
    expect_last_state(states, (Vec2){65, 70}, (Vec2){1.5, 1});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(matplotlib_is_watched_in_its_own_units),
        cmocka_unit_test(the_cache_of_a_library_is_not_named_as_a_changed_file),
        cmocka_unit_test(a_file_is_found_although_only_a_distant_module_names_it),
        cmocka_unit_test(a_circle_is_recorded_as_it_was_when_drawn),
        cmocka_unit_test(blits_draws_each_item_before_it_takes_the_next),
        cmocka_unit_test(a_module_may_have_the_name_of_a_part_of_the_probe),
        cmocka_unit_test(metres_keep_their_velocities_and_masses),
        cmocka_unit_test(a_package_and_its_modules_are_found),
        cmocka_unit_test(every_clock_of_a_program_keeps_the_same_time),
        cmocka_unit_test(the_ticks_of_a_clock_add_up_to_get_ticks),
        cmocka_unit_test(a_subsurface_is_a_part_of_the_window),
        cmocka_unit_test(carom_gives_the_input_that_starts_a_game_and_says_how_to_repeat_it),
        cmocka_unit_test(carom_presses_the_top_button_of_a_menu_of_images),
        cmocka_unit_test(carom_pulls_back_the_odd_ball_out),
        cmocka_unit_test(verbose_says_what_was_passed_over),
        cmocka_unit_test(other_libraries_and_languages_are_named_with_advice),
        cmocka_unit_test(pygame_ce_has_a_window_and_sprites),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
