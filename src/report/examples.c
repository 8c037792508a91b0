#include "report/examples.h"

#include "read/code/code_writer.h"
#include "report/describe.h"
#include "report/prose.h"

/* The examples are patterns of read/code/code_writer.h. */

#define FOR_EACH_PAIR "# Call this once for each pair. e is the restitution, from 0 to 1.\n"
#define TEST_FOR_TOUCH                                                                             \
    " let dx = b.x - a.x\n"                                                                        \
    " let dy = b.y - a.y\n"                                                                        \
    " let dist = @sqrt(dx * dx + dy * dy)\n"                                                       \
    " if dist == 0 or dist > a.r + b.r: return\n"

static const char BY_IMPULSE[] =
    FOR_EACH_PAIR "def bounce(a, b, e):\n" TEST_FOR_TOUCH
                  " let closing = ((a.vx - b.vx) * dx + (a.vy - b.vy) * dy) / dist\n"
                  " if closing <= 0: return\n"
                  " let impulse = (1 + e) * closing / (1 / a.m + 1 / b.m)\n"
                  " a.vx -= impulse / a.m * dx / dist\n"
                  " a.vy -= impulse / a.m * dy / dist\n"
                  " b.vx += impulse / b.m * dx / dist\n"
                  " b.vy += impulse / b.m * dy / dist\n";

static const char BY_ROTATION[] =
    FOR_EACH_PAIR "def bounce(a, b, e):\n" TEST_FOR_TOUCH " let cos = dx / dist\n"
                  " let sin = dy / dist\n"
                  " # u is a speed along the line of centres, and w is across it.\n"
                  " let ua = a.vx * cos + a.vy * sin\n"
                  " let wa = a.vy * cos - a.vx * sin\n"
                  " let ub = b.vx * cos + b.vy * sin\n"
                  " let wb = b.vy * cos - b.vx * sin\n"
                  " if ua <= ub: return\n"
                  " let change = (1 + e) * (ua - ub) / (a.m + b.m)\n"
                  " a.vx = (ua - change * b.m) * cos - wa * sin\n"
                  " a.vy = (ua - change * b.m) * sin + wa * cos\n"
                  " b.vx = (ub + change * a.m) * cos - wb * sin\n"
                  " b.vy = (ub + change * a.m) * sin + wb * cos\n";

static const char SEPARATION[] =
    "# Moves two balls apart until they only touch.\n"
    "def separate(a, b):\n" TEST_FOR_TOUCH " let half = (a.r + b.r - dist) / 2\n"
    " a.x -= half * dx / dist\n"
    " a.y -= half * dy / dist\n"
    " b.x += half * dx / dist\n"
    " b.y += half * dy / dist\n";

static const char AT_OBSTACLE[] =
    "# (x, y) is the centre of a peg of radius r. For a line or a paddle, it\n"
    "# is the point nearest to the ball, and r is 0. e is the restitution.\n"
    "def bounce(ball, x, y, r, e):\n"
    " let dx = x - ball.x\n"
    " let dy = y - ball.y\n"
    " let dist = @sqrt(dx * dx + dy * dy)\n"
    " if dist == 0 or dist > ball.r + r: return\n"
    " let closing = (ball.vx * dx + ball.vy * dy) / dist\n"
    " if closing <= 0: return\n"
    " ball.vx -= (1 + e) * closing * dx / dist\n"
    " ball.vy -= (1 + e) * closing * dy / dist\n";

static const char SUBSTEPS[] =
    "# Returns how many steps a frame of length dt needs for this ball.\n"
    "def substeps(ball, dt):\n"
    " let speed = @sqrt(ball.vx * ball.vx + ball.vy * ball.vy)\n"
    " return @floor(speed * dt / ball.r) + 1\n";

static const char FLIGHT[] = "# Moves a ball for the time dt, and keeps its energy.\n"
                             "def move(ball, gravity, dt):\n"
                             " ball.x += ball.vx * dt\n"
                             " ball.y += ball.vy * dt + gravity * dt * dt / 2\n"
                             " ball.vy += gravity * dt\n";

static Phrase pattern_for_wall(Wall wall, bool y_down)
{
    const char axis = wall >= WALL_YMIN ? 'y' : 'x';
    const bool is_lower = wall == WALL_XMIN || wall == WALL_YMIN;
    return phrase("# `wall` is the %c of the %s. e is the restitution.\n"
                  "def bounce(ball, wall, e):\n"
                  " if ball.%c %s wall:\n"
                  "  ball.%c = wall %c ball.r\n"
                  "  if ball.v%c %c 0:\n"
                  "   ball.v%c = -e * ball.v%c\n",
                  axis, describe_wall(wall, y_down), axis, is_lower ? "- ball.r <" : "+ ball.r >",
                  axis, is_lower ? '+' : '-', axis, is_lower ? '<' : '>', axis, axis);
}

/* Returns NULL if no example helps. `at_wall` is the pattern for a wall. */
static const char *pattern_for(const JudgedHit *judged, const char *at_wall)
{
    const Cause *cause = judged->judgement.cause;
    const Verdict verdict = cause_verdict(cause);
    const PartnerKind partner = judged->hit.partner.kind;
    if (!cause_is_fault(cause) || verdict == VERDICT_TRUNCATED || cause->fault == FAULT_TELEPORT)
        return NULL;
    if (verdict == VERDICT_TUNNEL || verdict == VERDICT_ENERGY)
        return verdict == VERDICT_TUNNEL ? SUBSTEPS : FLIGHT;
    if (partner == PARTNER_WALL)
        return at_wall;
    if (partner != PARTNER_BALL && verdict != VERDICT_NAN)
        return AT_OBSTACLE;
    if (verdict == VERDICT_POSITION && cause->fault != FAULT_TOUCH_JUMP)
        return SEPARATION;
    return verdict == VERDICT_ROTATION || verdict == VERDICT_ANGLE ? BY_ROTATION : BY_IMPULSE;
}

void example_write(FILE *out, const JudgedHit *judged, Language language, bool y_down)
{
    const Partner partner = judged->hit.partner;
    const Phrase at_wall =
        pattern_for_wall(partner.kind == PARTNER_WALL ? partner.wall : WALL_XMIN, y_down);
    const char *pattern = pattern_for(judged, at_wall.text);
    if (!pattern)
        return;
    CodeStyle style = code_style_of(language);
    style.line_start = phrase("\n    ");
    const bool has_math = strchr(pattern, '@') != NULL;
    fputs("\nAn example of right code. It does not use your names: its balls have a centre\n"
          "x and y, a velocity vx and vy, a radius r and a mass m.",
          out);
    if (has_math && language != LANGUAGE_JAVASCRIPT)
        fputs(language == LANGUAGE_C ? "\n    #include <math.h>" : "\n    import math", out);
    if (language == LANGUAGE_C)
        fputs("\n    typedef struct { double x, y, vx, vy, r, m; } Ball;", out);
    code_write(out, pattern, &style);
    fputc('\n', out);
}
