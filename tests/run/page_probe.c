/* The page probe, in a real browser. No test here may reach the network. */
#include "base/memory.h"
#include "run/launch.h"
#include "support/page.h"
#include "support/shell.h"

#include <poll.h>
#include <stdio.h>
#include <unistd.h>

#define CAROM "carom --offline "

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
    const Result result = failed("--check --do 1:key:shift " PROGRAMS "pegs.html");
    expect_contains(result.err, "Try --do '1:click:Start'");
    expect_contains(result.err, "or --do '1:click:200,150'");
    expect_contains(result.err, "or --do '1:key:space'");
}

/* Each has a last ball that starts at 50,60 and moves by 2,1 in each frame. */
TEST(balls_are_found_however_they_are_kept_and_drawn)
{
    static const struct {
        const char *setup, *each_frame, *said;
    } PAGES[] = {
        {"var x = 50, y = 60, dx = 2, dy = 1; function Map() {}",
         "disc(x, y, 5); x += dx; y += dy;", "1 ball, in the variables x, y, dx and dy"},
        {"const xs = [9, 50], ys = [9, 60], us = [1, 2], vs = [3, 1];",
         "for (const i of [0, 1]) disc(xs[i] += us[i], ys[i] += vs[i], 5);",
         "2 balls, in the variables xs, ys, us and vs"},
        {"let all = [{x: 45, y: 55, vx: 2, vy: 1}];"
         "const sprite = new OffscreenCanvas(10, 10); sprite.getContext('2d');",
         "all = all.map(b => ({...b, x: b.x + b.vx, y: b.y + b.vy}));"
         "c.drawImage(sprite, all[0].x, all[0].y);",
         "1 ball from all"},
        {"const make = (x, y) => () => disc(x += 2, y += 1, 5), all = [make(9, 9), make(50, 60)];",
         "all.forEach(move => move());", "No variable was found"},
    };
    for (size_t i = 0; i < COUNT_OF(PAGES); i++) {
        write_page("kept.html", PAGES[i].setup, PAGES[i].each_frame);
        const Result result = succeeded("kept.html" STATES "9");
        expect_contains(result.err, PAGES[i].said);
        expect_contains(result.out, "\n0,0,0,"); /* a ball is there from the first frame */
        expect_last_state(result.out, (Vec2){70, 70}, (Vec2){2, 1});
    }
}

TEST(a_security_policy_in_the_page_does_not_stop_the_probe)
{
    write_page("body.html", "const ball = {x: 50, y: 60, vx: 2, vy: 1};",
               "disc(ball.x += ball.vx, ball.y += ball.vy, 5);");
    write_file("head.html",
               "<meta http-equiv=Content-Security-Policy content=\"script-src 'unsafe-inline'\">");
    shell("cat head.html body.html > strict.html");
    expect_contains(succeeded("strict.html" STATES "9").err, "1 ball from ball");
}

TEST(what_is_passed_over_is_named_and_can_be_chosen)
{
    write_page("two.html", "const ball = {x: 9, y: 9, vx: 1}, moon = {x: 50, y: 60, vx: 2, m: 1};",
               "for (const b of [ball, moon]) disc(b.x += b.vx, b.y, 5);");
    Result result = succeeded("two.html" STATES "99");
    expect_contains(result.err, "1 ball from ball");
    expect_contains(result.err, "moon may also hold balls");
    result = succeeded("two.html --balls-in moon" STATES "9");
    expect_last_state(result.out, (Vec2){70, 60}, (Vec2){2, 0});
    result = failed("two.html --balls-in sun" STATES "9");
    expect_contains(result.err, "no ball was found in sun");
    expect_contains(result.err, "may hold balls: ball, moon.");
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
    write_page("my crash-é%.html", "const ball = {x: 0, y: 60, vx: 1, vy: 0};",
               "if (ball.x === 30) ball.spin.reverse(); disc(++ball.x, ball.y, 5);");
    const Result result = failed("--check 'my crash-é%.html'");
    assert_int_equal(result.status, 1);
    expect_contains(result.out, "The program failed after 31 frames");
    expect_contains(result.err, "Uncaught TypeError");
    expect_contains(result.err, "at frame (my crash-é%.html:6:");
}

/* The error is in a timer, so the page goes on drawing. */
TEST(an_uncaught_error_fails_the_check_even_if_the_page_goes_on)
{
    write_page("throws.html", "const ball = {x: 0, y: 60, vx: 1, vy: 0};",
               "if (ball.x === 30) setTimeout(() => spin(ball)); disc(++ball.x, ball.y, 5);");
    const Result result = failed("--check throws.html --ticks 60");
    assert_int_equal(result.status, 1);
    expect_contains(result.out, "The page has an uncaught error. It ran for 61 frames");
    expect_contains(result.err, "spin is not defined");
    expect_lacks(succeeded("--check throws.html --until 20").out, "uncaught");

    shell("(echo '<script src=https://unpkg.com/spin></script>'; cat throws.html) >lacks.html");
    expect_contains(succeeded("--check lacks.html --ticks 60").err, "spin is not defined");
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

TEST(a_page_with_no_shapes_is_explained)
{
    write_file("gl.html", "<canvas></canvas><script>"
                          "document.querySelector('canvas').getContext('webgl').clear(0)</script>");
    expect_contains(failed("--check gl.html").err, "The page uses WebGL");
    write_file("div.html", "<div style='border-radius: 50%'></div>");
    expect_contains(failed("--check div.html").err, "no element that looks like a ball");
}

/* The canvas is 400x300 at 50 pixels to a unit, so the box is 8 by 6. A margin moves its corner.
 * With only one ball, an origin that is one step off fits the pictures equally well. */
TEST(a_scaled_box_is_right_whether_the_page_moves_or_draws_first)
{
#define MOVE "b.x += b.vx; b.y += b.vy;"
#define DRAW "disc(margin + 50 * b.x, margin + 50 * b.y, 10);"
    static const struct {
        int margin;
        const char *each_frame, *box;
    } PAGES[] = {
        {0, "for (const b of all) {" MOVE DRAW "}", "box 8 6\n"},
        {0, "for (const b of all) {" DRAW MOVE "}", "box 8 6\n"},
        {0, "all = all.map(old => { const b = {...old};" MOVE DRAW "return b; });", "box 8 6\n"},
        {25, "for (const b of all) {" MOVE DRAW "}", "-0.5 -0.5 7.5 5.5\n"},
        {25, "for (const b of all) {" DRAW MOVE "}", "-0.5 -0.5 7.5 5.5\n"},
    };
    for (size_t i = 0; i < COUNT_OF(PAGES); i++) {
        const Phrase setup = phrase(
            "const margin = %d; let all = [{x: 2, y: 2, vx: 0.16, vy: 0.12}];", PAGES[i].margin);
        write_page("scaled.html", setup.text, PAGES[i].each_frame);
        expect_contains(succeeded("scaled.html --print scene").out, PAGES[i].box);
    }
}

/* The canvas has 400 by 300 pixels, and a pixel is 1,000 of the page's units. */
TEST(the_scale_is_found_although_the_page_draws_at_whole_pixels)
{
    write_page("fixed.html", "const all = [{x: 103000, y: 50000, vx: 1200, vy: 2400}];",
               "for (const b of all) { b.x += b.vx; b.y += b.vy;"
               "disc(Math.floor(b.x / 1000), Math.floor(b.y / 1000), 7); }");
    expect_contains(succeeded("fixed.html --print scene").out, "box 400000 300000\n");
}

/* Appends to `text` the next part of the trace. Returns false at its end. */
static bool read_more(const Child *child, char *text, size_t *length, size_t room)
{
    poll(&(struct pollfd){child_trace(child), .events = POLLIN}, 1, -1);
    const ssize_t count = read(child_trace(child), text + *length, room - 1 - *length);
    *length += count > 0 ? (size_t)count : 0;
    return count > 0;
}

/* Runs the probe as carom would, and returns its trace. The first `single_frames` are allowed one
 * at a time, and each only after the probe has answered for the one before, as in a live game. */
static char *trace_of(const char *page, int single_frames, int frames)
{
    Error error;
    Child *child = launch_start(&(Launch){.program = page, .offline = true}, &error);
    assert_non_null(child);
    enum { ROOM = 1 << 16, FIRST_ALLOWED = 3 };
    char *trace = memory_new(ROOM, 1);
    size_t length = 0;
    for (int allowed = FIRST_ALLOWED; allowed <= single_frames; allowed++) {
        launch_allow(child, allowed);
        while (!strstr(trace, phrase("{\"frame\":%d,", allowed - 2).text))
            assert_true(read_more(child, trace, &length, ROOM));
    }
    launch_allow(child, frames);
    child_end_control(child);
    while (read_more(child, trace, &length, ROOM))
        continue;
    child_stop(child);
    return trace;
}

/* The still discs look like balls until the ball hits one of them, in frame 30. The moon appears
 * in frame 15. */
TEST(a_frame_depends_neither_on_the_length_of_the_run_nor_on_its_pauses)
{
    need_browser();
    write_page("late.html",
               "const discs = [{x: 99, y: 200, vx: 0, vy: 0}, {x: 200, y: 200, vx: 0, vy: 0},"
               "{x: 99, y: 130, vx: 0, vy: 2}], moon = {x: 0, y: 20, vx: 3, vy: 0};",
               "const ball = discs[2]; ball.y += ball.vy; if (ball.y >= 190) ball.vy = -2;"
               "for (const each of discs) disc(each.x, each.y, 5);"
               "if ((moon.x += moon.vx) > 45) disc(moon.x, moon.y, 5);");
    char *whole = trace_of("late.html", 0, 80), *paused = trace_of("late.html", 50, 80);
    assert_string_equal(paused, whole);
    expect_contains(whole, "#world peg 99 200 5\n");
    static const int LENGTHS[] = {1, 16, 30};
    for (size_t i = 0; i < COUNT_OF(LENGTHS); i++) {
        char *start = trace_of("late.html", 0, LENGTHS[i]);
        assert_int_equal(count_of_text(start, "{\"frame\":"), LENGTHS[i]);
        assert_memory_equal(start, whole, strlen(start));
        free(start);
    }
    free(whole);
    free(paused);
}

TEST(an_error_after_the_last_frame_is_not_part_of_the_run)
{
    write_page("crash.html", "const ball = {x: 0, y: 60, vx: 1, vy: 0};",
               "if (ball.x === 10) ball.spin.reverse(); disc(++ball.x, ball.y, 5);");
    expect_last_state(succeeded("crash.html" STATES "9").out, (Vec2){10, 60}, (Vec2){1, 0});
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
        cmocka_unit_test(a_security_policy_in_the_page_does_not_stop_the_probe),
        cmocka_unit_test(what_is_passed_over_is_named_and_can_be_chosen),
        cmocka_unit_test(balls_that_are_named_need_not_be_drawn),
        cmocka_unit_test(a_run_repeats_unless_its_seed_changes),
        cmocka_unit_test(an_error_that_stops_the_page_keeps_its_frames_and_names_its_line),
        cmocka_unit_test(an_uncaught_error_fails_the_check_even_if_the_page_goes_on),
        cmocka_unit_test(a_page_that_reloads_itself_ends_the_run),
        cmocka_unit_test(a_page_with_no_shapes_is_explained),
        cmocka_unit_test(the_scale_is_found_although_the_page_draws_at_whole_pixels),
        cmocka_unit_test(a_scaled_box_is_right_whether_the_page_moves_or_draws_first),
        cmocka_unit_test(a_frame_depends_neither_on_the_length_of_the_run_nor_on_its_pauses),
        cmocka_unit_test(an_error_after_the_last_frame_is_not_part_of_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
