/* The last stage of a walk: what a collision kept and what it lost. */
#include "report/stages.h"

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
