/* Pages of every kind, in a real browser. No test here may reach the network. */
#include "run/launch.h"
#include "support/page.h"
#include "support/shell.h"

#include <poll.h>
#include <stdio.h>
#include <unistd.h>

/* After frame 9, the last ball is at 70,70. */
#define BALLS "const all = [{x: 200, y: 99, vx: -1, vy: 3}, {x: 50, y: 60, vx: 2, vy: 1}];"
#define MOVE "b.x += b.vx; b.y += b.vy;"
#define LAST_BALL "ball x=70 y=70 vx=2 vy=1 "
#define SCENE " --print scene --ticks 9"

static Result succeeded(const char *arguments)
{
    need_browser();
    const Result result = shell("carom --offline %s", arguments);
    EXPECT(result.status == 0, "%s: status %d: %s", arguments, result.status, result.err);
    return result;
}

static Result failed(const char *arguments)
{
    need_browser();
    const Result result = shell("carom --offline %s", arguments);
    EXPECT(result.status != 0, "%s succeeded: %s", arguments, result.err);
    return result;
}

/* Writes a page whose balls are in a module. `show` shows the ball `b`, whose index is `i`. */
static void write_module(const char *body, const char *setup, const char *show)
{
    FILE *file = fopen("module.html", "w");
    fprintf(file,
            "<!DOCTYPE html>%s<script type=module>" BALLS "%s\n"
            "setInterval(() => all.forEach((b, i) => {" MOVE "%s }), 20);</script>",
            body, setup, show);
    fclose(file);
}

#define DIVS                                                                                       \
    "<style>p { position: absolute; margin: 0; width: 16px; height: 16px; border-radius: 50%; "    \
    "background: red; transition: 1s }</style><h1>Balls</h1>"                                      \
    "<div style='position: relative; width: 400px; height: 300px; border: 3px solid'><p><p></div>"
#define NODES "const nodes = document.querySelectorAll('p, circle');"
#define SVG "<h1>Balls</h1><svg width=800 height=600 viewBox='0 0 400 300'>"
#define CIRCLES SVG "<circle r=8 fill=red /><circle r=8 fill=red /></svg>"

TEST(elements_give_the_box_and_the_radius)
{
    static const struct {
        const char *body, *show;
    } PAGES[] = {
        {DIVS, "Object.assign(nodes[i].style, {left: b.x - 8 + 'px', top: b.y - 8 + 'px'});"},
        {DIVS, "nodes[i].style.transform = `translate(${b.x - 8}px, ${b.y - 8}px)`;"},
        {CIRCLES, "nodes[i].setAttribute('cx', b.x); nodes[i].setAttribute('cy', b.y);"},
        {CIRCLES, "nodes[i].cx.baseVal.value = b.x; nodes[i].cy.baseVal.value = b.y;"},
        {CIRCLES, "nodes[i].setAttribute('transform', `translate(${b.x} ${b.y})`);"},
    };
    for (size_t i = 0; i < COUNT_OF(PAGES); i++) {
        write_module(PAGES[i].body, NODES, PAGES[i].show);
        const Result result = succeeded("module.html" SCENE);
        expect_contains(result.err, "2 balls from all");
        expect_contains(result.out, "box 400 300\n");
        expect_contains(result.out, LAST_BALL "r=8 m=1 color=#ff0000");
    }
}

TEST(an_element_may_be_placed_by_its_corner_or_with_a_scale)
{
    write_module(DIVS, NODES, "nodes[i].style.cssText = `left: ${b.x}px; top: ${b.y}px`;");
    expect_contains(succeeded("module.html" SCENE).out, "ball x=78 y=78 vx=2 vy=1 r=8");
    write_module(DIVS, NODES,
                 "nodes[i].style.cssText = `left: ${0.8 * b.x - 8}px; top: ${0.8 * b.y - 8}px`;");
    const Result result = succeeded("module.html" SCENE);
    expect_contains(result.out, "box 500 375\n");
    expect_contains(result.out, LAST_BALL "r=10");
}

TEST(the_balls_of_a_webgl_page_are_the_variables_that_move)
{
    write_module(
        "<canvas width=400 height=300></canvas>",
        "const RADIUS = 7, camera = {x: 1, y: 1, zoom: 1};"
        "const gl = document.querySelector('canvas').getContext('webgl2');"
        "const shader = gl.createShader(gl.VERTEX_SHADER);"
        "if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw Error('no shader');",
        "camera.x++; gl.uniform3f(null, b.x, b.y, RADIUS); gl.drawArrays(gl.POINTS, 0, 1);");
    const Result result = succeeded("module.html" SCENE);
    expect_contains(result.err, "2 balls from all");
    expect_contains(result.out, "box 400 300\n");
    expect_contains(result.out, LAST_BALL "r=7");
}

TEST(a_webgl_page_in_three_dimensions_is_refused)
{
    const char *canvas = "<canvas width=400 height=300></canvas>";
    const char *setup = "const gl = document.querySelector('canvas').getContext('webgl');"
                        "for (const b of all) b.z = 1;";
    write_module(canvas, setup, "gl.clear(0);");
    expect_contains(succeeded("module.html" SCENE).out, LAST_BALL);
    write_module(canvas, setup, "b.z += 0.5; gl.clear(0);");
    expect_contains(failed("--check module.html").err, "in 3D");
}

TEST(a_library_that_only_asks_for_webgl_gets_none)
{
    write_page("asks.html",
               BALLS "const has = document.createElement('canvas').getContext('webgl');",
               "for (const b of all) {" MOVE "disc(b.x, b.y, has ? 3 : 4); }");
    expect_contains(succeeded("asks.html" SCENE).out, LAST_BALL "r=4");
}

TEST(long_sprites_and_added_paths_are_balls)
{
    write_page("long.html",
               BALLS "all.forEach(b => b.r = 12); const face = new OffscreenCanvas(8, 8);",
               "for (const b of all) {" MOVE "c.drawImage(face, b.x - 30, b.y - 10, 60, 20); }");
    expect_contains(succeeded("long.html" SCENE).out, LAST_BALL "r=12");
    write_page("path.html", BALLS "const unit = new Path2D(); unit.arc(0, 0, 1, 0, 7);",
               "for (const b of all) {" MOVE "const path = new Path2D();"
               "path.addPath(unit, {a: 6, d: 6, e: b.x, f: b.y}); c.fill(new Path2D(path)); }");
    expect_contains(succeeded("path.html" SCENE).out, LAST_BALL "r=6");
}

/* The probe keeps a transform until a call may have changed it. */
TEST(each_change_of_a_transform_is_seen)
{
    static const char *const RESETS[] = {"c.restore();", "c.translate(-90, 0);",
                                         "c.resetTransform();", "c.canvas.width = 400;"};
    for (size_t i = 0; i < COUNT_OF(RESETS); i++) {
        write_page("moved.html", BALLS,
                   phrase("c.save(); c.translate(90, 0); c.fillRect(0, 0, 1, 1); %s"
                          "for (const b of all) {" MOVE "disc(b.x, b.y, 5); }",
                          RESETS[i])
                       .text);
        const char *scene = succeeded("moved.html" SCENE).out;
        expect_contains(scene, "box 400 300\n");
        expect_contains(scene, LAST_BALL);
    }
}

#define CANVAS "<canvas width=400 height=300></canvas>"
#define GAME                                                                                       \
    "const c = document.querySelector('canvas').getContext('2d');" BALLS                           \
    "setInterval(() => { c.clearRect(0, 0, 400, 300); for (const b of all) {" MOVE                 \
    "c.beginPath(); c.arc(b.x, b.y, radius, 0, 7); c.fill(); } }, 20);"

TEST(an_address_may_have_the_prefix_of_a_project)
{
    shell("mkdir -p site/assets");
    write_file("site/assets/app.js", "const radius = 5;" GAME);
    write_file("site/index.html", CANVAS "<script src=/my-project/assets/app.js></script>"
                                         "<iframe sandbox srcdoc=Help></iframe>");
    expect_contains(succeeded("site/index.html" SCENE).out, LAST_BALL "r=5");
    write_file("site/up.html", CANVAS "<script src=../assets/app.js></script>");
    expect_contains(failed("--check site/up.html").err, "app.js: not loaded");
}

/* The radius is the code of one letter, less an offset. */
TEST(a_page_is_read_in_its_own_character_set)
{
#define WITH_LETTER(letter, code) "const radius = '" letter "'.charCodeAt(0) - " code " + 5;" GAME
    static const char *const PAGES[] = {
        CANVAS "<script>" WITH_LETTER("\xc3\xa9", "0xe9") "</script>",
        CANVAS "<script>" WITH_LETTER("\xe9", "0xe9") "</script>",
        "<META charset='windows-1251'>" CANVAS "<script>" WITH_LETTER("\xe9", "0x439") "</script>",
        "<meta http-equiv=Content-Type content='text/html; charset=windows-1251'>" CANVAS
        "<script src=letter.js></script>",
        CANVAS "<script src=modern.js></script>",
        "\xef\xbb\xbf<meta charset=latin1>" CANVAS
        "<script>" WITH_LETTER("\xc3\xa9", "0xe9") "</script>",
    };
    write_file("modern.js", WITH_LETTER("\xc3\xa9", "0xe9"));
    write_file("letter.js", WITH_LETTER("\xe9", "0x439"));
    for (size_t i = 0; i < COUNT_OF(PAGES); i++) {
        write_file("letter.html", PAGES[i]);
        expect_contains(succeeded("letter.html" SCENE).out, LAST_BALL "r=5");
    }
}

TEST(a_script_that_is_not_built_or_not_linked_is_named)
{
    shell("mkdir -p typed/src export && touch typed/src/main.ts export/a.js export/script.js");
    write_file("typed/index.html", CANVAS "<script type=module src=/src/main.ts></script>");
    expect_contains(failed("--check typed/index.html").err, "main.ts needs a build");
    write_file("typed/index.html", CANVAS "<script src=dist/main.js></script>");
    expect_contains(failed("--check typed/index.html").err, "src/main.ts needs a build");
    write_file("export/index.html", CANVAS);
    expect_contains(failed("--check export/index.html").err,
                    "Add <script src=\"script.js\"></script>");
}

/* Runs the probe for 400 frames, and returns the commands that it has given by itself. */
static Phrase given_commands(const char *page)
{
    Error error;
    Child *child = launch_start(&(Launch){.program = page, .offline = true}, &error);
    assert_non_null(child);
    launch_allow(child, 400);
    child_end_control(child);
    char trace[1 << 12];
    do
        poll(&(struct pollfd){child_trace(child), .events = POLLIN}, 1, -1);
    while (read(child_trace(child), trace, sizeof trace) > 0);
    Phrase commands = {""};
    Error line;
    for (size_t seen = 0; child_next_reported(child, "did ", &seen, &line);)
        commands = phrase("%s%s;", commands.text, line.message);
    child_stop(child);
    return commands;
}

/* The cue ball is left of the other two, and only a drag towards them shoots it. */
TEST(a_waiting_page_gets_each_input_in_turn_as_from_do)
{
    write_page("pool.html",
               "const balls = [[300, 130], [300, 170], [120, 150]]"
               ".map(([x, y]) => ({x, y, vx: 0, vy: 0}));"
               "document.write('<button>Help</button><button>Play now</button>');"
               "onkeydown = () => {}; let from;"
               "onmousedown = e => from = e.clientX;"
               "onmouseup = e => balls[2].vx = Math.max(e.clientX - from, 0) / 100;",
               "for (const b of balls) disc(b.x += b.vx, b.y, 5);");
#define ITEMS                                                                                      \
    "'200:click:Play now 215:key:space 230:key:enter 245:click:200,150 260:drag:120,150,20,150 "   \
    "275:drag:120,150,220,150'"
    const Result result = succeeded("pool.html" STATES "299");
    expect_contains(result.err,
                    "No ball moved, so carom gave the program this input: --do " ITEMS ".\n");
    /* The button is released before frame 277, so the ball makes 23 steps. */
    expect_last_state(result.out, (Vec2){143, 150}, (Vec2){1, 0});
    expect_last_state(succeeded("pool.html --do " ITEMS STATES "299").out, (Vec2){143, 150},
                      (Vec2){1, 0});
    assert_string_equal(given_commands("pool.html").text,
                        "200 press Play now;215 keydown space;216 keyup space;230 keydown enter;"
                        "231 keyup enter;245 down 200 150;246 up 200 150;260 down 120 150;"
                        "261 move 20 150;262 up 20 150;275 down 120 150;276 move 220 150;"
                        "277 up 220 150;");
}

TEST(a_key_that_the_page_names_is_tried)
{
    write_page("key.html", BALLS "let isOn; addEventListener('keyup', e => isOn = e.key === 'g');",
               "if (isOn) for (const b of all) {" MOVE "disc(b.x, b.y, 5); }");
    expect_contains(succeeded("key.html" STATES "260").err,
                    "--do '200:key:space 215:key:enter 230:key:g'.");
}

/* Three seconds are 750 of these frames. */
TEST(a_countdown_in_short_frames_is_awaited)
{
    write_file("count.html", CANVAS
               "<script>const c = document.querySelector('canvas').getContext('2d');"
               "const ball = {x: 50, y: 60, vx: 0, vy: 0};"
               "setTimeout(() => ball.vx = 1, 3002); setInterval(() => {"
               "c.beginPath(); c.arc(ball.x += ball.vx, 60, 5, 0, 7); c.fill(); });</script>");
    expect_last_state(succeeded("count.html" STATES "799").out, (Vec2){100, 60}, (Vec2){1, 0});
}

TEST(verbose_says_once_what_was_taken_and_passed_over)
{
    write_page("sparks.html", BALLS "const sparks = [{x: 9, y: 9, vx: 1, vy: 0}];",
               "for (const b of [...all, ...sparks]) {" MOVE "disc(b.x, b.y, 5); }"
               "c.fillRect(300, 200, 9, 9); c.fillRect(0, 290, 400, 5);");
    const Result result = succeeded("sparks.html --verbose" STATES "99");
    expect_contains(result.err, "Frame 2: 3 circles, 1 square and 1 other shape are drawn.\n");
    assert_int_equal(count_of_text(result.err, "Took all (2 members, at x and y).\n"), 1);
    expect_contains(result.err, "Passed over sparks (1 member, at x and y), because its name says "
                                "that it is an effect.\n");
    expect_lacks(succeeded("sparks.html" STATES "9").err, "Took");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(elements_give_the_box_and_the_radius),
        cmocka_unit_test(an_element_may_be_placed_by_its_corner_or_with_a_scale),
        cmocka_unit_test(the_balls_of_a_webgl_page_are_the_variables_that_move),
        cmocka_unit_test(a_webgl_page_in_three_dimensions_is_refused),
        cmocka_unit_test(a_library_that_only_asks_for_webgl_gets_none),
        cmocka_unit_test(long_sprites_and_added_paths_are_balls),
        cmocka_unit_test(each_change_of_a_transform_is_seen),
        cmocka_unit_test(an_address_may_have_the_prefix_of_a_project),
        cmocka_unit_test(a_page_is_read_in_its_own_character_set),
        cmocka_unit_test(a_script_that_is_not_built_or_not_linked_is_named),
        cmocka_unit_test(a_waiting_page_gets_each_input_in_turn_as_from_do),
        cmocka_unit_test(a_key_that_the_page_names_is_tried),
        cmocka_unit_test(a_countdown_in_short_frames_is_awaited),
        cmocka_unit_test(verbose_says_once_what_was_taken_and_passed_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
