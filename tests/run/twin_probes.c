/* Gives both probes the same scenario, once as a pygame program and once as a page. They must find
 * the same balls, ids, fields and world. Each expected value is worked out from the scenario. */
#include "read/packed_frame.h"
#include "run/launch.h"
#include "support/page.h"
#include "support/python.h"
#include "support/shell.h"

#include <stdio.h>
#include <unistd.h>

/* The code of one program. `each_frame` can use the frame's number n, and it can draw with
 * circle(x, y, r, color), rect(left, top, width, height) and line(x0, y0, x1, y1). */
typedef struct {
    const char *setup, *each_frame;
} Code;

typedef struct {
    Code python, page;
} Twins;

static const char *const FILES[] = {"twin.py", "twin.html"};

/* Both programs have a window of 400x300. The Python code of a frame is indented by one space. */
static void write_twins(Twins twins)
{
    need_python("pygame");
    need_browser();
    FILE *file = fopen(FILES[0], "w");
    fprintf(file,
            "import itertools, pygame\n"
            "from types import SimpleNamespace as Thing\n"
            "screen = pygame.display.set_mode((400, 300))\n"
            "def circle(x, y, r, color='#ff0000'): pygame.draw.circle(screen, color, (x, y), r)\n"
            "def rect(*box): pygame.draw.rect(screen, '#ff0000', box)\n"
            "def line(*ends): pygame.draw.line(screen, '#ff0000', ends[:2], ends[2:])\n"
            "%s\n"
            "for n in itertools.count():\n"
            " screen.fill('black')\n"
            " %s\n"
            " pygame.display.flip()\n",
            twins.python.setup, twins.python.each_frame);
    fclose(file);
    file = fopen(FILES[1], "w");
    fprintf(file,
            "<canvas width=400 height=300></canvas><script>\n"
            "const c = document.querySelector('canvas').getContext('2d');\n"
            "function circle(x, y, r, color = '#ff0000') {\n"
            "  c.fillStyle = color; c.beginPath(); c.arc(x, y, r, 0, 7); c.fill(); }\n"
            "function rect(...box) { c.fillStyle = '#ff0000'; c.fillRect(...box); }\n"
            "function line(x0, y0, x1, y1) {\n"
            "  c.beginPath(); c.moveTo(x0, y0); c.lineTo(x1, y1); c.stroke(); }\n"
            "let n = 0;\n"
            "%s\n"
            "requestAnimationFrame(function frame() { c.clearRect(0, 0, 400, 300);\n"
            "%s\n"
            "n++; requestAnimationFrame(frame); });</script>\n",
            twins.page.setup, twins.page.each_frame);
    fclose(file);
}

/* Runs a probe as carom does, and saves its trace in the file "trace". */
static void save_trace(const char *program, int frames)
{
    Error error;
    Child *child = launch_start(&(Launch){.program = program, .offline = true}, &error);
    assert_non_null(child);
    launch_allow(child, frames);
    child_end_control(child);
    FILE *file = fopen("trace", "w");
    Lines *lines = lines_open_descriptor(child_trace(child), program);
    lines_set_blocking(lines, true);
    lines_expand_with(lines, packed_frame_expand);
    lines_copy_to(lines, file);
    while (lines_next(lines))
        continue;
    lines_close(lines);
    fclose(file);
    child_stop(child);
}

/* Expects these obstacles and balls in one frame of both traces. Each ball is on its own line,
 * without quotation marks. Python's 1.0 is written as 1. The order of the lines is free. */
static void expect_frame(int frame, const char *lines)
{
    write_file("expected", lines);
    shell("sort -o expected expected");
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        save_trace(FILES[i], frame + 1);
        const char *found =
            shell(
                "awk '/^#world size/ { world = \"\"; next } /^#world/ { world = world $0 \"\\n\" }"
                "/^.\"frame\":%d,/ { print world $0 }' trace | tr -d '\"' | "
                "sed -E 's/^#world //; s/.*balls:..//; s/\\.0([,}])/\\1/g; s/}]}//; s/},./;/g' | "
                "tr ';,' '\\n ' | sort",
                frame)
                .out;
        const char *expected = read_file("expected");
        EXPECT(strcmp(found, expected) == 0, "%s gives\n%sand not\n%s", FILES[i], found, expected);
    }
}

/* Expects a text in the messages about both programs. */
static void expect_message(const char *options, const char *expected)
{
    for (size_t i = 0; i < COUNT_OF(FILES); i++)
        expect_contains(shell("carom --offline --print states %s %s", options, FILES[i]).err,
                        expected);
}

TEST(the_rules_have_the_same_names_and_values)
{
    printed(phrase("cd '%s'; here=$OLDPWD\n"
                   "sed -En 's/re.compile\\(r\"(.*)\", re.I\\)/\\/\\1\\/i/; /^[A-Z_]+ = /p' "
                   "python/rules.py >\"$here/python\"\n"
                   "sed -En 's/^const (.*);$/\\1/p' page/rules.js >\"$here/page\"",
                   in_tree("src/run/probes").text)
                .text);
    expect_contains(read_file("page"), "MATCH_DISTANCE = ");
    assert_string_equal(shell("diff python page").out, "");
}

/* The ball is drawn 1.5 pixels from its position. Its x and y are its velocity, and its name and
 * color have their own meaning in a trace. */
TEST(a_ball_has_the_same_fields)
{
    write_twins((Twins){
        {"ball = Thing(pos=Thing(x=50, y=60), w=12.5, x=2, y=1, mass=3, name=7, color=9)",
         "ball.pos.x += ball.x; ball.pos.y += ball.y; circle(ball.pos.x - 1.5, ball.pos.y, 6)"},
        {"const ball = {pos: {x: 50, y: 60}, w: 12.5, x: 2, y: 1, mass: 3, name: 7, color: 9};",
         "circle((ball.pos.x += ball.x) - 1.5, ball.pos.y += ball.y, 6);"},
    });
    expect_frame(9, "id:0 x:70 y:70 r:6.25 color:#ff0000 w:12.5 self.x:2 self.y:1 mass:3\n");
}

TEST(metres_stay_metres)
{
    write_twins((Twins){
        {"ball = Thing(x=1, y=2, vx=0.125, vy=0.0625)",
         "ball.x += ball.vx; ball.y += ball.vy; circle(40 * ball.x, 40 * ball.y, 10); circle(200, "
         "280, 20)"},
        {"const ball = {x: 1, y: 2, vx: 0.125, vy: 0.0625};",
         "circle(40 * (ball.x += ball.vx), 40 * (ball.y += ball.vy), 10); circle(200, 280, 20);"},
    });
    expect_frame(9, "peg 5 7 0.5\nid:0 x:2.25 y:2.625 r:0.25 color:#ff0000 vx:0.125 vy:0.0625\n");
}

TEST(a_pocket_is_no_obstacle)
{
    write_twins((Twins){
        {"ball, pockets = Thing(x=50, y=60, vx=2), [Thing(x=20, y=20, r=16), Thing(x=380, y=280, "
         "r=16)]",
         "ball.x += 2; circle(ball.x, ball.y, 6); [circle(p.x, p.y, 16) for p in pockets]; "
         "circle(200, 200, 9)"},
        {"const ball = {x: 50, y: 60, vx: 2}, pockets = [{x: 20, y: 20, r: 16}, {x: 380, y: 280, "
         "r: 16}];",
         "circle(ball.x += 2, ball.y, 6); for (const p of pockets) circle(p.x, p.y, 16); "
         "circle(200, 200, 9);"},
    });
    expect_frame(9, "peg 200 200 9\nid:0 x:70 y:60 r:6 color:#ff0000 vx:2\n");
}

/* A sprite of 20x26 has a radius of 11.5, and its centre is 10,13 from its corner. */
TEST(a_ball_may_be_a_little_higher_than_wide)
{
    write_twins((Twins){
        {"ball = Thing(x=50, y=60, vx=2)", "ball.x += ball.vx; rect(ball.x, ball.y, 20, 26)"},
        {"const ball = {x: 50, y: 60, vx: 2};", "rect(ball.x += ball.vx, ball.y, 20, 26);"},
    });
    expect_frame(9, "id:0 x:80 y:73 r:11.5 color:#ff0000 vx:2\n");
}

/* The first ball is drawn before it moves, and the second after it has moved. Each is drawn by its
 * corner, in a colour that changes in frame 8. */
TEST(a_ball_is_matched_before_or_after_its_move)
{
    write_twins((Twins){
        {"balls = [Thing(x=10, y=50, vx=9), Thing(x=10, y=150, vx=9)]\n"
         "def draw(b): circle(b.x + 5, b.y + 5, 5, '#ff0000' if n < 8 else '#0000ff')",
         "draw(balls[0])\n for b in balls: b.x += b.vx\n draw(balls[1])"},
        {"const balls = [{x: 10, y: 50, vx: 9}, {x: 10, y: 150, vx: 9}];"
         "const draw = b => circle(b.x + 5, b.y + 5, 5, n < 8 ? '#ff0000' : '#0000ff');",
         "draw(balls[0]); for (const b of balls) b.x += b.vx; draw(balls[1]);"},
    });
    expect_frame(9, "id:0 x:105 y:55 r:5 color:#0000ff vx:9\n"
                    "id:1 x:105 y:155 r:5 color:#0000ff vx:9\n");
}

TEST(each_ball_in_loose_variables_takes_the_variables_with_its_label)
{
#define TWO_BALLS "x1 += vx1; x2 += vx2; circle(x1, y1, 5); circle(x2, y2, 5);"
    write_twins((Twins){
        {"x1, y1, vx1, x2, y2, vx2 = 10, 20, 1, 200, 100, -3", TWO_BALLS},
        {"let x1 = 10, y1 = 20, vx1 = 1, x2 = 200, y2 = 100, vx2 = -3;", TWO_BALLS},
    });
    expect_frame(9, "id:0 x:20 y:20 r:5 color:#ff0000 vx:1\n"
                    "id:1 x:170 y:100 r:5 color:#ff0000 vx:-3\n");
}

/* After each frame, x and y hold the position of the last circle. */
TEST(the_variables_of_a_drawing_loop_are_no_ball)
{
    write_twins((Twins){
        {"", "for i in 1, 2, 3: x, y = 7 + 2 * i * n, 50 * i; circle(x, y, 5)"},
        {"let x, y;", "for (const i of [1, 2, 3]) circle(x = 7 + 2 * i * n, y = 50 * i, 5);"},
    });
    expect_frame(9, "id:0 x:25 y:50 r:5 color:#ff0000\nid:1 x:43 y:100 r:5 color:#ff0000\n"
                    "id:2 x:61 y:150 r:5 color:#ff0000\n");
}

/* The first ball leaves the list when it reaches x = 100, in frame 10. */
TEST(a_ball_keeps_its_id_in_a_list_that_is_made_anew)
{
    write_twins((Twins){
        {"balls = [Thing(x=90, y=10, vx=1), Thing(x=10, y=100, vx=2), Thing(x=10, y=200, vx=3)]",
         "balls = [Thing(x=b.x + b.vx, y=b.y, vx=b.vx) for b in balls if b.x < 100]\n"
         " for b in balls: circle(b.x, b.y, 5)"},
        {"let balls = [{x: 90, y: 10, vx: 1}, {x: 10, y: 100, vx: 2}, {x: 10, y: 200, vx: 3}];",
         "balls = balls.filter(b => b.x < 100).map(b => ({...b, x: b.x + b.vx}));"
         "for (const b of balls) circle(b.x, b.y, 5);"},
    });
    expect_frame(19, "id:1 x:50 y:100 r:5 color:#ff0000 vx:2\n"
                     "id:2 x:70 y:200 r:5 color:#ff0000 vx:3\n");
}

/* From frame 10 on, the first ball stays in its list, but it is not moved and not drawn. */
TEST(a_potted_ball_leaves_the_trace)
{
    write_twins((Twins){
        {"balls = [Thing(x=10, y=50, vx=2), Thing(x=10, y=150, vx=3)]",
         "for b in balls[n >= 10:]: b.x += b.vx; circle(b.x, b.y, 5)"},
        {"const balls = [{x: 10, y: 50, vx: 2}, {x: 10, y: 150, vx: 3}];",
         "for (const b of balls.slice(n >= 10)) circle(b.x += b.vx, b.y, 5);"},
    });
    expect_frame(14, "id:1 x:55 y:150 r:5 color:#ff0000 vx:3\n");
}

/* The ball turns at the first member in frame 9. The second member has the same look. The third
 * has another colour and the ball's radius, so it may be a ball. The fourth says that it is fixed.
 */
TEST(members_that_look_like_a_hit_peg_are_pegs)
{
    write_twins((Twins){
        {"things = [Thing(x=x, y=y, vy=0, immovable=0) for x, y in\n"
         "          [(50, 100), (150, 100), (250, 100), (350, 100), (50, 70)]]\n"
         "things[3].immovable, things[4].vy = 1, 2",
         "things[4].y += things[4].vy\n"
         " if things[4].y >= 90: things[4].vy = -2\n"
         " for i, b in enumerate(things): circle(b.x, b.y, 5, '#ff0000' if i < 2 else '#0000ff')"},
        {"const things = [[50, 100], [150, 100], [250, 100], [350, 100], [50, 70]]"
         ".map(([x, y]) => ({x, y, vy: 0, immovable: 0}));"
         "things[3].immovable = 1; things[4].vy = 2;",
         "if ((things[4].y += things[4].vy) >= 90) things[4].vy = -2;"
         "things.forEach((b, i) => circle(b.x, b.y, 5, i < 2 ? '#ff0000' : '#0000ff'));"},
    });
    expect_frame(19, "peg 50 100 5\npeg 150 100 5\npeg 350 100 5\n"
                     "id:2 x:250 y:100 r:5 color:#0000ff vy:0 immovable:0\n"
                     "id:3 x:50 y:70 r:5 color:#0000ff vy:-2 immovable:0\n");
}

/* The ball starts inside a wide ring, a narrow ring and a table. By frame 27 it has left the narrow
 * ring, and it lies inside a block. A background and a dot are drawn too. */
TEST(containers_are_not_solid_and_a_block_stays_solid)
{
#define SCENERY                                                                                    \
    "rect(1, 1, 398, 298); rect(20, 30, 240, 140); circle(110, 110, 55); circle(102, 106, 12);"    \
    "rect(140, 80, 40, 40); circle(300, 250, 8); circle(350, 250, 1);"
    write_twins((Twins){
        {"ball = Thing(x=100, y=100, vx=2)",
         SCENERY "ball.x += ball.vx; circle(ball.x, ball.y, 5)"},
        {"const ball = {x: 100, y: 100, vx: 2};", SCENERY "circle(ball.x += ball.vx, ball.y, 5);"},
    });
    expect_frame(27, "segment 20 30 260 30\nsegment 260 30 260 170\nsegment 260 170 20 170\n"
                     "segment 20 170 20 30\nrect 140 80 40 40\npeg 300 250 8\n"
                     "id:0 x:156 y:100 r:5 color:#ff0000 vx:2\n");
}

/* Both lines move. One is 32 pixels long, and the other 28. */
TEST(a_moving_line_is_a_paddle_if_it_is_long)
{
#define LINES "line(n, 200, n + 32, 200); line(n, 250, n + 28, 250);"
    write_twins((Twins){
        {"ball = Thing(x=50, y=60, vx=2)", LINES "ball.x += ball.vx; circle(ball.x, ball.y, 5)"},
        {"const ball = {x: 50, y: 60, vx: 2};", LINES "circle(ball.x += ball.vx, ball.y, 5);"},
    });
    expect_frame(9, "segment 9 200 41 200\nid:0 x:70 y:60 r:5 color:#ff0000 vx:2\n");
}

#define PYTHON_STARS "stars = [Thing(x=20 + 40 * i, y=200, vx=1) for i in range(5)]\n"
#define PAGE_STARS "const stars = [0, 1, 2, 3, 4].map(i => ({x: 20 + 40 * i, y: 200, vx: 1}));"

/* The stars have the same fields as the dots, and the bits have a field that says that they fade.
 */
TEST(effects_are_not_chosen_but_are_named)
{
    write_twins((Twins){
        {PYTHON_STARS "dots = [Thing(x=50, y=60, vx=2)]\n"
                      "bits = [Thing(x=20 + 40 * i, y=250, vx=1, life=9) for i in range(5)]",
         "for b in stars + dots + bits: b.x += b.vx; circle(b.x, b.y, 5)"},
        {PAGE_STARS "const dots = [{x: 50, y: 60, vx: 2}];"
                    "const bits = stars.map(b => ({...b, y: 250, life: 9}));",
         "for (const b of [...stars, ...dots, ...bits]) circle(b.x += b.vx, b.y, 5);"},
    });
    expect_frame(9, "id:0 x:70 y:60 r:5 color:#ff0000 vx:2\n");
    expect_message("--ticks 40", "stars may also hold balls, but carom did not choose it. To "
                                 "choose it, add --balls-in stars.");
}

TEST(effects_are_the_balls_if_nothing_else_moves)
{
    write_twins((Twins){
        {PYTHON_STARS, "for b in stars: b.x += b.vx; circle(b.x, b.y, 5)"},
        {PAGE_STARS, "for (const b of stars) circle(b.x += b.vx, b.y, 5);"},
    });
    expect_message("--ticks 9", "5 balls");
}

TEST(balls_in_may_name_the_holder_of_the_balls)
{
    write_twins((Twins){
        {"game = Thing(rocks=[Thing(x=50, y=60, vx=2)])", "game.rocks[0].x += 2"},
        {"const game = {rocks: [{x: 50, y: 60, vx: 2}]};", "game.rocks[0].x += 2;"},
    });
    expect_message("--ticks 9 --balls-in game",
                   "Nothing round is drawn at the position in x and y");
    expect_message("--ticks 9 --balls-in moon", "--balls-in: no ball was found in moon in ");
}

TEST(a_ball_at_rest_and_a_missing_button_are_noted)
{
    write_twins((Twins){
        {"ball = Thing(x=50, y=60, vx=0, vy=0)", "circle(ball.x, ball.y, 5)"},
        {"const ball = {x: 50, y: 60, vx: 0, vy: 0};", "circle(ball.x, ball.y, 5);"},
    });
    expect_message("--ticks 9", "No ball has moved.");
    expect_message("--ticks 9 --do 3:click:Go",
                   "--do cannot click \"Go\": frame 3 has no button with that label.");
}

/* ---- Long lists, which the Python probe matches all at once ---- */

/* Ball i starts at x = 10 + 12 i and y = 50, and falls by 2 in each frame. */
#define PYTHON_ROW "balls = [Thing(x=10 + 12 * i, y=50, vy=2, fixed=0) for i in range(30)]\n"
#define PAGE_ROW                                                                                   \
    "const balls = Array.from({length: 30}, (_, i) => ({x: 10 + 12 * i, y: 50, vy: 2, fixed: "     \
    "0}));"

/* Expects the row of balls in frame 19. `changed` replaces the line of one ball. */
static void expect_row(int ball, const char *changed)
{
    char lines[4096] = "";
    for (int i = 0; i < 30; i++) {
        const Phrase usual =
            phrase("id:%d x:%d y:90 r:4 color:#ff0000 vy:2 fixed:0\n", i, 10 + 12 * i);
        snprintf(lines + strlen(lines), sizeof lines - strlen(lines), "%s",
                 i == ball ? changed : usual.text);
    }
    expect_frame(19, lines);
}

TEST(one_of_many_balls_may_change_its_look)
{
    write_twins((Twins){
        {PYTHON_ROW, "for i, b in enumerate(balls):\n"
                     "  b.y += b.vy; odd = i == 7 and n > 15\n"
                     "  circle(b.x, b.y, 5 if odd else 4, '#00ff00' if odd else '#ff0000')\n"
                     "  pygame.draw.circle(screen, 'white', (b.x - 2, b.y - 2), 1.5)"},
        {PAGE_ROW, "balls.forEach((b, i) => { b.y += b.vy; const odd = i == 7 && n > 15;"
                   "circle(b.x, b.y, odd ? 5 : 4, odd ? '#00ff00' : '#ff0000');"
                   "circle(b.x - 2, b.y - 2, 1.5, '#ffffff'); });"},
    });
    expect_row(7, "id:7 x:94 y:90 r:5 color:#00ff00 vy:2 fixed:0\n");
}

/* The line that draws the balls also draws a peg, so the number of its circles stays the same. */
TEST(one_of_many_balls_may_leave_the_game)
{
    write_twins((Twins){
        {PYTHON_ROW, "if n == 15: balls[28].vy = 0\n"
                     " for b in balls:\n"
                     "  b.y += b.vy\n"
                     "  if b.vy: circle(b.x, b.y, 4)\n"
                     " circle(200, 250, 9)"},
        {PAGE_ROW, "if (n == 15) balls[28].vy = 0;"
                   "for (const b of balls) { b.y += b.vy; if (b.vy) circle(b.x, b.y, 4); }"
                   "circle(200, 250, 9);"},
    });
    expect_row(28, "peg 200 250 9\n");
    write_twins((Twins){
        {PYTHON_ROW, "if n == 15: balls[4].vy = 0\n"
                     " for b in balls: b.y += b.vy; circle(b.x, b.y if b.vy else 250, 4)"},
        {PAGE_ROW, "if (n == 15) balls[4].vy = 0;"
                   "for (const b of balls) circle(b.x, b.vy ? b.y += b.vy : 250, 4);"},
    });
    expect_row(4, "peg 58 250 4\n");
}

TEST(one_of_many_members_may_be_a_peg)
{
    write_twins((Twins){
        {PYTHON_ROW "balls[29].vy, balls[29].fixed = 0, 1",
         "for b in balls: b.y += b.vy; circle(b.x, b.y, 4)"},
        {PAGE_ROW "balls[29].vy = 0; balls[29].fixed = 1;",
         "for (const b of balls) circle(b.x, b.y += b.vy, 4);"},
    });
    expect_row(29, "peg 358 50 4\n");
}

TEST(one_of_many_balls_may_be_replaced)
{
    write_twins((Twins){
        {PYTHON_ROW, "if n == 15: del balls[3]; balls.append(Thing(x=7, y=200, vy=1, fixed=0))\n"
                     " for b in balls: b.y += b.vy; circle(b.x, b.y, 4)"},
        {PAGE_ROW,
         "if (n == 15) { balls.splice(3, 1); balls.push({x: 7, y: 200, vy: 1, fixed: 0}); }"
         "for (const b of balls) circle(b.x, b.y += b.vy, 4);"},
    });
    expect_row(3, "id:30 x:7 y:205 r:4 color:#ff0000 vy:1 fixed:0\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_rules_have_the_same_names_and_values),
        cmocka_unit_test(a_ball_has_the_same_fields),
        cmocka_unit_test(metres_stay_metres),
        cmocka_unit_test(a_pocket_is_no_obstacle),
        cmocka_unit_test(a_ball_may_be_a_little_higher_than_wide),
        cmocka_unit_test(a_ball_is_matched_before_or_after_its_move),
        cmocka_unit_test(each_ball_in_loose_variables_takes_the_variables_with_its_label),
        cmocka_unit_test(the_variables_of_a_drawing_loop_are_no_ball),
        cmocka_unit_test(a_ball_keeps_its_id_in_a_list_that_is_made_anew),
        cmocka_unit_test(a_potted_ball_leaves_the_trace),
        cmocka_unit_test(members_that_look_like_a_hit_peg_are_pegs),
        cmocka_unit_test(containers_are_not_solid_and_a_block_stays_solid),
        cmocka_unit_test(a_moving_line_is_a_paddle_if_it_is_long),
        cmocka_unit_test(effects_are_not_chosen_but_are_named),
        cmocka_unit_test(effects_are_the_balls_if_nothing_else_moves),
        cmocka_unit_test(balls_in_may_name_the_holder_of_the_balls),
        cmocka_unit_test(a_ball_at_rest_and_a_missing_button_are_noted),
        cmocka_unit_test(one_of_many_balls_may_change_its_look),
        cmocka_unit_test(one_of_many_balls_may_leave_the_game),
        cmocka_unit_test(one_of_many_members_may_be_a_peg),
        cmocka_unit_test(one_of_many_balls_may_be_replaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
