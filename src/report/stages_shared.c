/* What the walks for a pair, a wall and an obstacle have in common. */
#include "report/stages.h"

#include <assert.h>
#include <stdarg.h>

/* ---- Lines and numbers ---- */

enum { SHOWN_DIGITS = 5 };

void page_add(const Page *page, StageLineKind kind, const char *format, ...)
{
    assert(page->stage->count < STAGE_MOST_LINES);
    /* Beside another program's values, there is no room for the notes on the book. */
    if (kind == LINE_BOOK && page->walk->observed.known)
        return;
    StageLine *line = &page->stage->lines[page->stage->count++];
    line->kind = kind;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line->phrase.text, sizeof line->phrase.text, format, arguments);
    va_end(arguments);
}

void page_space(const Page *page)
{
    page_add(page, LINE_SPACE, "%s", "");
}

Digits page_number(double value)
{
    return number_rounded(value, SHOWN_DIGITS);
}

Phrase page_factor(double value)
{
    return phrase(value < 0 ? "(%s)" : "%s", page_number(value).text);
}

double page_speed(const Page *page, double speed)
{
    return number_denoised(speed, page->speed);
}

Phrase page_velocity(const Page *page, Vec2 velocity)
{
    return describe_vector((Vec2){page_speed(page, velocity.x), page_speed(page, velocity.y)});
}

bool page_has_radii(const Page *page)
{
    return !page->walk->observed.known || page->walk->observed.has_radii;
}

bool page_is_false_hit(const Page *page)
{
    return page->hit->step > 0 && page->response->closing < 0;
}

void page_write_lift(const Page *page)
{
    if (!page->hit->lifted)
        return;
    page_space(page);
    page_add(page, LINE_PROSE,
             "Here e is higher than the scene's, since a floor returns a ball with at least "
             "the rest speed.");
}

/* ---- Turning a collision onto its line and back, for one ball or two ---- */

Vec2 page_gap(const Page *page)
{
    const Response *r = page->response;
    return (Vec2){number_denoised(r->gap.x, r->dist), number_denoised(r->gap.y, r->dist)};
}

static Vec2 normal_of(const Page *page)
{
    const Vec2 normal = page->response->normal;
    return (Vec2){number_denoised(normal.x, 1), number_denoised(normal.y, 1)};
}

double page_angle(const Page *page)
{
    return atan2(normal_of(page).y, normal_of(page).x);
}

void page_write_angle(const Page *page)
{
    const Vec2 gap = page_gap(page), normal = normal_of(page);
    const double dist = page->response->dist;
    page_space(page);
    page_add(page, LINE_FORMULA, "  angle = atan2(dy, dx) = atan2(%s, %s)", N(gap.y), N(gap.x));
    page_add(page, LINE_FORMULA, "        = %s degrees", N(page_angle(page) * 180 / PI));
    page_add(page, LINE_FORMULA, "  cos = dx/dist = %s/%s = %s", N(gap.x), N(dist), N(normal.x));
    page_add(page, LINE_FORMULA, "  sin = dy/dist = %s/%s = %s", N(gap.y), N(dist), N(normal.y));
    page_space(page);
    page_add(page, LINE_PROSE, "%s",
             dist > 0 ? "The angle itself is never needed, only its cos and sin."
             : collision_is_pair(page->hit) ? "The centres coincide, so angle 0 is used."
                                            : "dist is 0, so a direction straight across is used.");
}

void page_write_rotate(const Page *page)
{
    const Response *r = page->response;
    const Vec2 normal = normal_of(page);
    page_add(page, LINE_PROSE,
             "Turn the picture until that line lies flat. %s velocity then has a part u along the "
             "line, and a part w across it.",
             collision_is_pair(page->hit) ? "Each" : "The");
    page_space(page);
    page_add(page, LINE_FORMULA, "  u  = vx*cos + vy*sin");
    page_add(page, LINE_FORMULA, "  w  = vy*cos - vx*sin");
    for (int i = 0; i < collision_balls(page->hit); i++) {
        const Vec2 v = page->hit->before[i].vel;
        page_space(page);
        page_add(page, LINE_FORMULA, "  u%-1s = %s*%s + %s*%s = %s", describe_suffix(page->hit, i),
                 SPEED(v.x), F(normal.x), SPEED_F(v.y), F(normal.y), SPEED(r->u[i]));
        page_add(page, LINE_FORMULA, "  w%-1s = %s*%s - %s*%s = %s", describe_suffix(page->hit, i),
                 SPEED(v.y), F(normal.x), SPEED_F(v.x), F(normal.y), SPEED(r->w[i]));
    }
    if (normal.y == 0)
        page_add(page, LINE_ASIDE, "This hit is along x, so the rotations change nothing: %s.",
                 normal.x > 0 ? "u is vx, and w is vy" : "signs flip, and back");
}

void page_write_rotate_back(const Page *page)
{
    const Response *r = page->response;
    const Vec2 normal = normal_of(page);
    page_add(page, LINE_PROSE,
             "Turn the picture back, with the new u' and the old w. It is the same rotation with "
             "the sign of sin flipped.");
    page_space(page);
    page_add(page, LINE_FORMULA, "  vx'  = u'*cos - w*sin");
    page_add(page, LINE_FORMULA, "  vy'  = w*cos + u'*sin");
    for (int i = 0; i < collision_balls(page->hit); i++) {
        const Phrase mark = phrase("%s'", describe_suffix(page->hit, i));
        page_space(page);
        page_add(page, LINE_FORMULA, "  vx%-2s = %s*%s - %s*%s = %s", mark.text,
                 SPEED(r->u_after[i]), F(normal.x), SPEED_F(r->w[i]), F(normal.y),
                 SPEED(r->vel_after[i].x));
        page_add(page, LINE_FORMULA, "  vy%-2s = %s*%s + %s*%s = %s", mark.text, SPEED(r->w[i]),
                 F(normal.x), SPEED_F(r->u_after[i]), F(normal.y), SPEED(r->vel_after[i].y));
    }
}

/* ---- The last stage: what a collision kept and what it lost ---- */

static void write_sums(const Page *page, const char *label, const Ball balls[2], bool momentum)
{
    const Sums first = balls_sums(balls, 1),
               second = balls_sums(balls + 1, collision_balls(page->hit) - 1);
    if (momentum) {
        const double scale = vec2_taxicab(first.momentum) + vec2_taxicab(second.momentum);
        const Vec2 sum = vec2_add(first.momentum, second.momentum);
        page_add(
            page, LINE_FORMULA, "  %-6s = %s", label,
            describe_vector((Vec2){number_denoised(sum.x, scale), number_denoised(sum.y, scale)})
                .text);
    } else if (collision_is_pair(page->hit)) {
        page_add(page, LINE_FORMULA, "  %-6s = %s + %s = %s", label,
                 page_number(number_denoised(first.energy, 1e-14 * second.energy)).text,
                 page_number(number_denoised(second.energy, 1e-14 * first.energy)).text,
                 page_number(first.energy + second.energy).text);
    } else {
        page_add(page, LINE_FORMULA, "  %-6s = %s", label, page_number(first.energy).text);
    }
}

static void write_before_and_after(const Page *page, bool momentum)
{
    write_sums(page, "before", page->hit->before, momentum);
    write_sums(page, page->walk->observed.known ? "right" : "after", page->hit->after, momentum);
    if (page->walk->observed.known)
        write_sums(page, "yours", page->walk->observed.after, momentum);
    page_space(page);
}

static void write_observed_moral(const Page *page)
{
    const Observed *observed = &page->walk->observed;
    const int count = collision_balls(page->hit);
    const double right = balls_sums(page->hit->after, count).energy,
                 yours = balls_sums(observed->after, count).energy;
    const bool momentum = observed->broken & laws_of(LAW_MOMENTUM);
    if (!isfinite(yours))
        page_add(page, LINE_ALERT, "Yours are not numbers.");
    else if (observed->right)
        page_add(page, LINE_PROSE, "Yours are right, as far as their digits tell.");
    else if (fabs(yours - right) > 1e-3 * right)
        page_add(page, observed->wrong_step == STEP_NONE ? LINE_PROSE : LINE_ALERT,
                 "Yours %sends with too %s energy.", momentum ? "changes the momentum, and " : "",
                 yours > right ? "much" : "little");
    else if (momentum)
        page_add(page, LINE_ALERT, "Yours changes the momentum.");
    else
        page_add(page, LINE_PROSE,
                 "Your sums hold: these two alone cannot tell a right hit from a wrong one.");
}

static const char *surface_of(const Page *page)
{
    return page->hit->partner.kind == PARTNER_OBSTACLE ? "the obstacle" : "the wall";
}

static void write_moral(const Page *page)
{
    const Response *r = page->response;
    const bool pair = collision_is_pair(page->hit);
    if (page_is_false_hit(page) && pair) {
        page_add(
            page, LINE_ALERT,
            "The sums hold, yet the hit was false: the balls were already parting, and now "
            "they close. While they overlap, each tick turns them around again, so they stick.");
        page_add(page, LINE_NOTE,
                 "The cure is one line before the exchange, as in --engine guarded:");
        page_add(page, LINE_NOTE, "  if (vel0.x - vel1.x <= 0) return;");
    } else if (r->e < 1 && r->closing > 0) {
        page_add(
            page, LINE_PROSE,
            "With e = %s, the motion along the line keeps only e*e = %s of its energy, as seen "
            "from %s.",
            page_number(r->e).text, page_number(r->e * r->e).text,
            pair ? "the centre of mass" : surface_of(page));
    } else {
        page_add(page, LINE_PROSE, "%s",
                 pair ? "Both are kept. If your own code changes either, it has a slip."
                      : "The energy is kept.");
    }
}

void page_write_totals(const Page *page)
{
    if (isinf(page->hit->before[0].m + page->hit->before[1].m))
        page_add(page, LINE_PROSE, "Momentum, leaving out the fixed ball, which takes the rest:");
    else if (collision_is_pair(page->hit))
        page_add(page, LINE_PROSE, "Momentum, m0*v0 + m1*v1:");
    else
        page_add(page, LINE_PROSE, "Momentum, m*v, of which %s takes %s:", surface_of(page),
                 page_number(page->response->impulse).text);
    write_before_and_after(page, true);
    page_add(page, LINE_PROSE,
             "Kinetic energy, m*v*v/2%s:", collision_is_pair(page->hit) ? " for each ball" : "");
    write_before_and_after(page, false);
    if (page->walk->observed.known)
        write_observed_moral(page);
    else
        write_moral(page);
}
