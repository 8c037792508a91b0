/* --print patch mends a program. Each patch is checked without carom: it must restore the sound
 * file, or the patched function must give the numbers of theory. */
#include "support/expect.h"
#include "support/marbles.h"
#include "support/shell.h"

#define CHECK "carom --offline --ticks 600 --check "
#define GUARD "    if closing <= 0:\n        return\n"
#define KICKS                                                                                      \
    "    impulse = (1 + BOUNCINESS) * closing / (1 / one.mass + 1 / two.mass)\n"                   \
    "    one.vx -= impulse * nx / one.mass\n    one.vy -= impulse * ny / one.mass\n"               \
    "    two.vx += impulse * nx / two.mass\n    two.vy += impulse * ny / two.mass\n"

/* Applies the patch for a program, and returns carom's words about it. */
static Phrase mend(const char *name)
{
    shell("cp %s before", name);
    const Result result = shell(CHECK "%s --print patch >changes", name);
    const char *words = strstr(result.err, "This patch");
    EXPECT(result.status == 1 && words, "%s", result.err);
    const Phrase summary = phrase("%s", words);
    printed(phrase("cmp before %s && patch -s -p1 <changes", name).text);
    return summary;
}

/* A marble of mass 3 moves at (5 * direction, 0). One of mass 1 rests at (3, 4) from it, so the
 * normal is (0.6, 0.8). At a closing speed of 3, the impulse is (1 + e) * 3 * 3/4. */
static void expect_marbles_bounce(int direction, double e)
{
    write_file("call.py",
               "import sys, marbles\n"
               "a, b = marbles.Marble(0, 0, 3), marbles.Marble(3, 4, 3)\n"
               "a.vx, a.vy, a.mass, b.vx, b.vy, b.mass = 5 * int(sys.argv[1]), 0, 3, 0, 0, 1\n"
               "marbles.collide(a, b)\n"
               "print(a.vx, a.vy, b.vx, b.vy)\n");
    char *numbers =
        (char *)printed(phrase("\"$CAROM_PYTHON\" -B call.py %d | tail -n 1", direction).text);
    const double impulse = direction > 0 ? (1 + e) * 2.25 : 0;
    const double right[] = {5 * direction - impulse * 0.2, -impulse * 0.8 / 3, impulse * 0.6,
                            impulse * 0.8};
    for (size_t i = 0; i < COUNT_OF(right); i++)
        expect_near(strtod(numbers, &numbers), right[i], 1e-12);
}

TEST(slips_are_undone_to_the_byte)
{
    marbles_copy("marbles.html");
    shell("cp marbles.html sound");
    replace_in_file("marbles.html", "vector.x * sin + vector.y", "vector.y * sin + vector.y");
    replace_in_file("marbles.html", "total = one.mass + two.mass", "total = u1.mass + u2.mass");
    expect_contains(mend("marbles.html").text, "cures nan, with 3 small edits.\n");
    printed("cmp sound marbles.html");
}

/* To leave out BOUNCINESS would give a right bounce too, but an elastic one. */
TEST(an_edit_keeps_the_restitution)
{
    marbles_copy("marbles.py");
    replace_in_file("marbles.py", "BOUNCINESS) * closing", "BOUNCINESS) * closing * 2");
    mend("marbles.py");
    expect_marbles_bounce(1, 0.9);
}

TEST(a_missing_guard_is_added)
{
    marbles_copy("marbles.py");
    replace_in_file("marbles.py", GUARD, "");
    replace_in_file("marbles.py", "BOUNCINESS = 0.9", "BOUNCINESS = 0.7");
    expect_contains(mend("marbles.py").text, "cures parting, with 1 guard.\n");
    assert_string_equal(printed("grep -c '^[-+] ' changes"), "3\n");
    expect_marbles_bounce(1, 0.7);
    expect_marbles_bounce(-1, 0.7);
}

/* A return would skip the line after the test. */
TEST(a_guard_never_skips_other_work)
{
    marbles_copy("marbles.html");
    replace_in_file("marbles.html", "    if (u1.x <= u2.x) return;\n", "");
    replace_in_file("marbles.html", "cos, sin);\n  }\n", "cos, sin);\n  }\n  one.tests = 1;\n");
    replace_in_file("marbles.html", "x: 70 + 140 * (i % 3)", "x: 70 + 40 * (i % 3)");
    expect_contains(mend("marbles.html").text, "with 1 guard.");
    expect_contains(
        read_file("marbles.html"),
        "two.radius && (one.vel.x - two.vel.x) * dx + (one.vel.y - two.vel.y) * dy > 0) {\n");
}

TEST(a_wrong_model_is_rewritten_with_its_own_damping_and_masses)
{
    marbles_copy("marbles.py");
    replace_in_file("marbles.py", KICKS,
                    "    # Swap the velocities.\n"
                    "    old = one.vx, one.vy\n"
                    "    one.vx, one.vy = two.vx * BOUNCINESS, two.vy * BOUNCINESS\n"
                    "    two.vx, two.vy = old[0] * BOUNCINESS, old[1] * BOUNCINESS\n"
                    "    one.was_hit = True  # for the colour\n");
    expect_contains(mend("marbles.py").text, "with 1 rewrite of the bounce.\n");
    expect_marbles_bounce(1, 0.9);
    expect_marbles_bounce(-1, 0.9);
    const char *text = read_file("marbles.py");
    expect_contains(text, "(1 + BOUNCINESS)");
    expect_contains(text, "\n    one.was_hit = True  # for the colour\n");
    expect_lacks(text, "old");
    expect_lacks(text, "Swap");
}

/* Equal discs exchange their speeds along the normal (0.6, 0.8). The angle 0 points up. */
TEST(a_speed_and_an_angle_are_rewritten)
{
    marbles_copy("compass.py");
    expect_contains(mend("compass.py").text, "1 rewrite");
    write_file("call.py", "import math, compass\n"
                          "a, b = compass.Disc(0, 0), compass.Disc(3, 4)\n"
                          "a.speed, a.angle, b.speed = 5, math.pi / 2, 0\n"
                          "compass.collide(a, b)\n"
                          "print(*(round(f(p.angle) * p.speed, 9) for p in (a, b)\n"
                          "        for f in (math.sin, lambda t: -math.cos(t))), a.was_hit)\n");
    expect_contains(printed("\"$CAROM_PYTHON\" -B call.py"), "3.2 -2.4 1.8 2.4 True\n");
}

TEST(every_wall_of_the_function_gets_a_guard)
{
    marbles_copy("marbles.py");
    shell("sed 's/ and self.v[xy] [<>] 0//g; s/Marble(70 +/Marble(10 +/' marbles.py >copy; mv copy "
          "marbles.py");
    expect_contains(mend("marbles.py").text, "cures parting at a wall, with 1 guard.");
    expect_contains(read_file("marbles.py"), "(self.x < self.radius and self.vx < 0) or (self.x > "
                                             "WIDTH - self.radius and self.vx > 0):");
    expect_contains(read_file("marbles.py"), "(self.y > HEIGHT - self.radius and self.vy > 0):");
}

TEST(a_ball_that_sinks_is_put_on_the_floor)
{
    marbles_copy("marbles.py");
    write_file("drop.py", "import pygame\n"
                          "screen = pygame.display.set_mode((200, 200))\n"
                          "x, y, vx, vy, r = 100, 150, 0, 0, 10\n"
                          "while not pygame.event.get(pygame.QUIT):\n"
                          "  vy += 0.5; x += vx; y += vy\n"
                          "  if y + r > 200: vy = -vy * 0.6\n"
                          "  screen.fill(0); pygame.draw.circle(screen, 'red', (x, y), r)\n"
                          "  pygame.display.flip()\n");
    mend("drop.py");
    expect_contains(read_file("drop.py"),
                    "  if y + r > 200 and vy > 0:\n    y = 200 - r\n    vy = -vy * 0.6\n");
}

TEST(the_indentation_the_line_ends_and_the_encoding_stay)
{
    marbles_copy("marbles.py");
    replace_in_file("marbles.py", GUARD, "");
    replace_in_file("marbles.py", "BOUNCINESS = 0.9", "BOUNCINESS = 0.7");
    replace_in_file("marbles.py", "    ny = dy / distance",
                    "    ny = dy / distance  # H\xf6he\x1b[2J");
    shell("(echo '# coding: latin-1'; cat marbles.py) | LC_ALL=C sed 's/    /\t/g; s/$/\r/' >copy; "
          "mv copy marbles.py");
    expect_lacks(shell(CHECK "marbles.py").out, "\x1b");
    mend("marbles.py");
    const char *text = read_file("marbles.py");
    expect_contains(text, "\r\n\tif closing < 0:\r\n\t\treturn\r\n\timpulse =");
    expect_contains(text, "H\xf6he");
    assert_int_equal(count_of_text(text, "\n"), count_of_text(text, "\r\n"));
}

TEST(the_report_has_the_same_diff_and_a_command_that_works_from_anywhere)
{
    marbles_copy("marbles.py");
    shell("cp marbles.py sound; rm -rf 'my game' away; mkdir 'my game' away");
    replace_in_file("marbles.py", "two.vy +=", "two.vy -=");
    shell("mv marbles.py 'my game'; cd away; " CHECK "'../my game/marbles.py' >../report");
    expect_contains(read_file("report"),
                    "\n-    two.vy -= impulse * ny / two.mass\n+    two.vy += impulse");
    expect_lacks(read_file("report"), "An example");
    shell("cd away; sed -n 's/^To apply it: //p' ../report | sh");
    printed("cmp sound 'my game/marbles.py'");
}

TEST(a_fault_that_remains_is_named)
{
    marbles_copy("marbles.py");
    replace_in_file("marbles.py", "two.vy +=", "two.vy -=");
    replace_in_file("marbles.py", "self.vy = -self.vy", "self.vy = float(str(-1.1 * self.vy))");
    expect_contains(mend("marbles.py").text, "It does not cure restitution at a wall");
}

static void expect_no_patch(const char *name, int status, const char *reason)
{
    const Result result = shell(CHECK "%s --print patch", name);
    assert_int_equal(result.status, status);
    assert_string_equal(result.out, "");
    expect_contains(result.err, reason);
}

TEST(a_sound_program_and_a_generated_file_get_no_patch)
{
    marbles_copy("marbles.py");
    expect_no_patch("marbles.py", 0, "no patch, since it found no fault");
    replace_in_file("marbles.py", "two.vy +=", "two.vy -=");
    replace_in_file("marbles.py", "import math\n", "import math  # @generated\n");
    expect_no_patch("marbles.py", 1, "no patch, since ");
    expect_contains(shell(CHECK "marbles.py").out, "\n    def bounce(a, b, e):\n");
}

/* Each change that carom proposes here makes the code right, but a second function then undoes the
 * bounce. The judge sees no wrong hit any more, because it sees no hit. */
TEST(a_silent_judge_is_no_proof)
{
    marbles_copy("marbles.py");
    replace_in_file("marbles.py", "two.vy +=", "two.vy -=");
    replace_in_file("marbles.py", "                collide(marble, other)\n",
                    "                old = marble.vx, marble.vy, other.vx, other.vy\n"
                    "                collide(marble, other)\n"
                    "                gain = marble.mass * (marble.vy - old[1]) + other.mass * "
                    "(other.vy - old[3])\n"
                    "                if abs(gain) < 1e-9:\n"
                    "                    marble.vx, marble.vy, other.vx, other.vy = old\n");
    expect_no_patch("marbles.py", 1, "did not pass its tests");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slips_are_undone_to_the_byte),
        cmocka_unit_test(an_edit_keeps_the_restitution),
        cmocka_unit_test(a_missing_guard_is_added),
        cmocka_unit_test(a_guard_never_skips_other_work),
        cmocka_unit_test(a_wrong_model_is_rewritten_with_its_own_damping_and_masses),
        cmocka_unit_test(a_speed_and_an_angle_are_rewritten),
        cmocka_unit_test(every_wall_of_the_function_gets_a_guard),
        cmocka_unit_test(a_ball_that_sinks_is_put_on_the_floor),
        cmocka_unit_test(the_indentation_the_line_ends_and_the_encoding_stay),
        cmocka_unit_test(the_report_has_the_same_diff_and_a_command_that_works_from_anywhere),
        cmocka_unit_test(a_fault_that_remains_is_named),
        cmocka_unit_test(a_sound_program_and_a_generated_file_get_no_patch),
        cmocka_unit_test(a_silent_judge_is_no_proof),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
