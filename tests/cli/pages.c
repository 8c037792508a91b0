/* The page probe, in a real browser. No test here may reach the network. */
#include "support/expect.h"
#include "support/shell.h"

#include <netinet/in.h>
#include <poll.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

#define CAROM "carom --offline "
#define PROGRAMS "\"$CAROM_ROOT\"/tests/programs/"
#define STATES " --print states --format csv --ticks "

static void need_browser(void)
{
    if (shell("for name in \"${CAROM_BROWSER:-}\" chromium chromium-browser google-chrome; do "
              "command -v \"$name\" && exit; done; exit 1")
            .status != 0)
        skip();
}

/* A page of 400x300, with `c` for its context and disc() to draw with. It clears the canvas and
 * runs `each_frame`, 60 times a second. */
static void write_page(const char *name, const char *setup, const char *each_frame)
{
    FILE *file = fopen(name, "w");
    fprintf(file,
            "<canvas width=400 height=300></canvas><script>\n"
            "const c = document.querySelector('canvas').getContext('2d');\n"
            "function disc(x, y, r) { c.beginPath(); c.arc(x, y, r, 0, 7); c.fill(); }\n"
            "%s\n"
            "requestAnimationFrame(function frame() { c.clearRect(0, 0, 400, 300);\n"
            "%s\n"
            "requestAnimationFrame(frame); });</script>\n",
            setup, each_frame);
    fclose(file);
}

static Result succeeded(const char *arguments)
{
    need_browser();
    const Result result = shell(CAROM "%s", arguments);
    EXPECT(result.status == 0, "%s: status %d: %s", arguments, result.status, result.err);
    return result;
}

static Result failed(const char *arguments)
{
    need_browser();
    const Result result = shell(CAROM "%s", arguments);
    EXPECT(result.status != 0, "%s succeeded: %s", arguments, result.err);
    return result;
}

/* The position and velocity in the last row of --print states. */
static void expect_last_state(const char *table, Vec2 pos, Vec2 vel)
{
    const char *at = table + strlen(table) - 1;
    while (at > table && at[-1] != '\n')
        at--;
    const double expected[] = {pos.x, pos.y, vel.x, vel.y};
    for (int column = -3; column < 4; column++) {
        if (column >= 0)
            expect_near(strtod(at, NULL), expected[column], 1e-9);
        at += strcspn(at, ",") + 1;
    }
}

/* They close 161 pixels at 4 a frame, and so meet in step 41. Masses of 3 and 1 that close at 4
 * exchange an impulse of 6. */
TEST(balls_in_a_closure_are_found_without_their_ornaments)
{
    const Result result = succeeded(PROGRAMS "pair.html --print scene --ticks 50");
    expect_contains(result.err, "2 balls from world.particles: pos.x, pos.y, vel.x, vel.y, size");
    expect_contains(result.out, "box 400 200\n");
    expect_contains(result.out, "ball x=207.5 y=100.25 vx=0.5 vy=0 r=20 m=3 color=#ff0000\n");
    expect_contains(result.out, "ball x=284.5 y=100.25 vx=4.5 vy=0 r=20 m=1 color=#0000ff\n");
    expect_lacks(result.out, "peg");
    expect_lacks(result.out, "segment");
}

TEST(a_page_is_judged)
{
    expect_contains(succeeded("--check " PROGRAMS "crowd.html").out,
                    "No fault in 600 frames of 100 balls");
    shell("sed 's/ || closing <= 0//; s/closing \\* d/0.8 * &/g' " PROGRAMS "crowd.html >bad.html");
    expect_contains(failed("--check bad.html --ticks 200").out, "parting");
}

/* After one second, x = 1 + 3 and y = 2 + 8 - 10 / 2. */
TEST(a_module_keeps_its_own_units_and_is_given_a_steady_clock)
{
    expect_last_state(succeeded(PROGRAMS "metres.html" STATES "59").out, (Vec2){4, 5},
                      (Vec2){3, -2});
    const Result result = succeeded(PROGRAMS "metres.html --print scene");
    expect_contains(result.out, "box 10 8\n");
    expect_contains(result.out, "y-axis up\n");
}

TEST(the_world_is_what_stays_still_when_hit_and_input_reaches_the_page)
{
    const Result result = succeeded(PROGRAMS "pegs.html --print scene --ticks 20 "
                                             "--do '0:click:Start 3:key:right 4:click:300,50'");
    assert_int_equal(count_of_text(result.out, "peg "), 2);
    expect_contains(result.out, "peg x=100 y=100 r=15\n");
    expect_contains(result.out, "segment x0=0 y0=200 x1=100 y1=250");
    expect_contains(result.out, "segment x0=175 y0=280 x1=255 y1=280");
    assert_int_equal(count_of_text(result.out, "ball "), 2);
    expect_contains(result.out,
                    "ball x=300 y=66 vx=0 vy=1 r=5"); /* it has moved in frames 5 to 20 */
}

TEST(a_page_that_waits_is_told_what_to_try)
{
    const Result result = failed("--check " PROGRAMS "pegs.html");
    expect_contains(result.err, "\"Start game\": try --do '1:click:Start'");
    expect_contains(result.err, "try --do '1:click:200,150'");
    expect_contains(result.err, "try --do '1:key:space'");
}

/* Each has a last ball that starts at 50,60 and moves by 2,1 in each frame. */
TEST(balls_are_found_however_they_are_kept_and_drawn)
{
    static const struct {
        const char *setup, *each_frame, *said;
    } PAGES[] = {
        {"var x = 50, y = 60, dx = 2, dy = 1; function Map() {}",
         "disc(x, y, 5); x += dx; y += dy;", "1 ball from x: x, y, dx, dy"},
        {"const xs = [9, 50], ys = [9, 60], us = [1, 2], vs = [3, 1];",
         "for (const i of [0, 1]) disc(xs[i] += us[i], ys[i] += vs[i], 5);", "2 balls from xs"},
        {"let all = [{x: 45, y: 55, vx: 2, vy: 1}];"
         "const sprite = new OffscreenCanvas(10, 10); sprite.getContext('2d');",
         "all = all.map(b => ({...b, x: b.x + b.vx, y: b.y + b.vy}));"
         "c.drawImage(sprite, all[0].x, all[0].y);",
         "1 ball from all"},
        {"const make = (x, y) => () => disc(x += 2, y += 1, 5), all = [make(9, 9), make(50, 60)];",
         "all.forEach(move => move());", "no variable was found"},
    };
    for (size_t i = 0; i < COUNT_OF(PAGES); i++) {
        write_page("kept.html", PAGES[i].setup, PAGES[i].each_frame);
        const Result result = succeeded("kept.html" STATES "9");
        expect_contains(result.err, PAGES[i].said);
        expect_last_state(result.out, (Vec2){70, 70}, (Vec2){2, 1});
    }
}

TEST(what_is_passed_over_is_named_and_can_be_chosen)
{
    write_page("two.html", "const ball = {x: 9, y: 9, vx: 1}, moon = {x: 50, y: 60, vx: 2, m: 1};",
               "for (const b of [ball, moon]) disc(b.x += b.vx, b.y, 5);");
    Result result = succeeded("two.html" STATES "99");
    expect_contains(result.err, "1 ball from ball");
    expect_contains(result.err, "moon moves too");
    result = succeeded("two.html --balls-in moon" STATES "9");
    expect_last_state(result.out, (Vec2){70, 60}, (Vec2){2, 0});
    result = failed("two.html --balls-in sun" STATES "9");
    expect_contains(result.err, "no variable \"sun\"");
    expect_contains(result.err, "moon (1 circle)");
}

TEST(balls_that_are_named_need_not_be_drawn)
{
    write_page("unseen.html", "const all = [{x: 50, y: 60, vx: 2, vy: 0, radius: 4}];",
               "all[0].x += all[0].vx;");
    const Result result = succeeded("unseen.html --balls-in all --print scene --ticks 9");
    expect_contains(result.out, "ball x=70 y=60 vx=2 vy=0 r=4");
}

TEST(a_run_repeats_unless_its_seed_changes)
{
    char first[1 << 14];
    write_page("dice.html", "const ball = {x: 50, y: 60, vx: 0};",
               "disc(ball.x += Math.random(), ball.y += Date.now() % 3, 5);");
    snprintf(first, sizeof first, "%s", succeeded("dice.html" STATES "20").out);
    assert_string_equal(succeeded("dice.html" STATES "20").out, first);
    assert_string_not_equal(succeeded("dice.html --seed 7" STATES "20").out, first);
}

TEST(an_error_that_stops_the_page_keeps_its_frames_and_names_its_line)
{
    write_page("crash.html", "const ball = {x: 0, y: 60, vx: 1, vy: 0};",
               "if (ball.x === 30) ball.spin.reverse(); disc(++ball.x, ball.y, 5);");
    const Result result = failed("--check crash.html");
    assert_int_equal(result.status, 1);
    expect_contains(result.out, "The program failed after 31 frames");
    expect_contains(result.err, "Uncaught TypeError");
    expect_contains(result.err, "at frame (crash.html:6:");
}

TEST(a_page_that_reloads_itself_ends_the_run)
{
    write_page(
        "over.html", "const ball = {x: 0, y: 60, vx: 1, vy: 0};",
        "disc(++ball.x, ball.y, 5); if (ball.x === 30) { alert('Over'); location.reload(); }");
    const Result result = succeeded("over.html" STATES "99");
    expect_last_state(result.out, (Vec2){30, 60}, (Vec2){1, 0});
    expect_contains(result.err, "reloads itself at frame 29");
}

TEST(what_is_no_2d_canvas_is_named)
{
    write_file("gl.html", "<canvas></canvas><script>"
                          "document.querySelector('canvas').getContext('webgl').clear(0)</script>");
    expect_contains(failed("--check gl.html").err, "It uses WebGL");
    write_file("div.html", "<div style='border-radius: 50%'></div>");
    expect_contains(failed("--check div.html").err, "its balls of <div>s");
}

TEST(a_missing_browser_is_named)
{
    write_file("empty.html", "");
    expect_failure("CAROM_BROWSER=./absent " CAROM "--print states empty.html", 2,
                   "did not start: ./absent: No such file");
}

/* Each script that loads adds its own digit to the ball's y. */
TEST(a_page_reads_only_real_paths_under_its_root)
{
    shell("mkdir -p 'my site/lib'; cd 'my site'; echo 'y += 1' > lib/in.js; echo 'y += 10' > "
          "../out.js; echo 'y += 100' > ../far.js; ln -s ../far.js link.js");
    write_page("my site/a#1.html",
               "var x = 0, y = 0;</script><script src=lib/in.js></script>"
               "<script src=../out.js></script><script src=link.js></script>"
               "<script src=lib/..%2F..%2Fout.js></script><script src=absent.js></script><script>",
               "disc(++x, y, 5);");
    const Result result = succeeded("'my site/a#1.html'" STATES "9");
    expect_last_state(result.out, (Vec2){10, 1}, (Vec2){1, 0});
    expect_contains(result.err, "/out.js: refused");
    expect_contains(result.err, "link.js: refused");
    expect_contains(result.err, "absent.js: not loaded");
    expect_last_state(succeeded("'my site/a#1.html' --root ." STATES "9").out, (Vec2){10, 121},
                      (Vec2){1, 0});
}

static int listen_on_loopback(int *port)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    const int listener = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(bind(listener, (struct sockaddr *)&address, size), 0);
    assert_int_equal(listen(listener, 8), 0);
    assert_int_equal(getsockname(listener, (struct sockaddr *)&address, &size), 0);
    *port = ntohs(address.sin_port);
    return listener;
}

TEST(offline_means_no_connection_and_nothing_is_left_behind)
{
    need_browser();
    int port;
    const int listener = listen_on_loopback(&port);
    const Phrase setup = phrase("var x = 0, y = 9; const host = '127.0.0.1:%d';"
                                "new WebSocket(`ws://${host}/socket`);"
                                "new Image().src = `http://${host}/picture`;",
                                port);
    write_page("web.html", setup.text, "disc(++x, y, 5);");
    const Result result =
        shell("mkdir home tmp; HOME=$PWD/home TMPDIR=$PWD/tmp " CAROM "web.html" STATES "9");
    assert_int_equal(result.status, 0);
    expect_contains(result.err, "/picture: refused, because of --offline");
    expect_contains(result.err, "/socket");
    assert_int_equal(poll(&(struct pollfd){listener, .events = POLLIN}, 1, 0), 0);
    close(listener);
    assert_string_equal(shell("find home tmp -mindepth 1").out, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(balls_in_a_closure_are_found_without_their_ornaments),
        cmocka_unit_test(a_page_is_judged),
        cmocka_unit_test(a_module_keeps_its_own_units_and_is_given_a_steady_clock),
        cmocka_unit_test(the_world_is_what_stays_still_when_hit_and_input_reaches_the_page),
        cmocka_unit_test(a_page_that_waits_is_told_what_to_try),
        cmocka_unit_test(balls_are_found_however_they_are_kept_and_drawn),
        cmocka_unit_test(what_is_passed_over_is_named_and_can_be_chosen),
        cmocka_unit_test(balls_that_are_named_need_not_be_drawn),
        cmocka_unit_test(a_run_repeats_unless_its_seed_changes),
        cmocka_unit_test(an_error_that_stops_the_page_keeps_its_frames_and_names_its_line),
        cmocka_unit_test(a_page_that_reloads_itself_ends_the_run),
        cmocka_unit_test(what_is_no_2d_canvas_is_named),
        cmocka_unit_test(a_missing_browser_is_named),
        cmocka_unit_test(a_page_reads_only_real_paths_under_its_root),
        cmocka_unit_test(offline_means_no_connection_and_nothing_is_left_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
