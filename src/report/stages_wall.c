/* The walk through a collision with a wall. */
#include "report/stages.h"

static void write_detect(const Page *page)
{
    const Collision *hit = page->hit;
    const Ball *ball = &hit->before[0];
    const char axis = wall_is_x(hit->partner.wall) ? 'x' : 'y',
               sign = wall_is_max(hit->partner.wall) ? '+' : '-';
    const double at = wall_is_x(hit->partner.wall) ? ball->pos.x : ball->pos.y;
    const double edge = wall_is_max(hit->partner.wall) ? at + ball->r : at - ball->r;
    page_add(page, LINE_PROSE, "A ball touches the %s when its edge gets there, not its centre.",
             describe_wall(hit->partner.wall, page->walk->y_down));
    page_space(page);
    if (!page_has_radii(page))
        page_add(page, LINE_PROSE, "No radius was logged; the centre is at %c = %s.", axis,
                 page_number(at).text);
    else
        page_add(page, LINE_FORMULA, "  edge = %c %c r = %s %c %s = %s", axis, sign,
                 page_number(at).text, sign, page_number(ball->r).text,
                 page_number(number_denoised(edge, ball->r * 1e3)).text);
    page_space(page);
    if (page_is_false_hit(page))
        page_add(page, LINE_ALERT,
                 "That is %s past the wall, but the ball is already leaving. This engine does not "
                 "ask, and turns it back into the wall.",
                 page_number(hit->depth).text);
    else if (hit->step > 0)
        page_add(page, LINE_PROSE,
                 "That is %s past the wall: this engine looks only once a tick, so it finds a hit "
                 "late. The ball is put back against the wall.",
                 page_number(hit->depth).text);
    else if (page->response->closing <= 0)
        page_add(page, LINE_ALERT,
                 "The ball is not moving into the wall, so it must be left alone.");
    else if (page->walk->observed.inferred)
        page_add(page, LINE_PROSE, "%s", PAGE_INFERRED);
    else if (!page->walk->observed.known)
        page_add(page, LINE_PROSE, "It has reached the wall, and is moving into it.");
}

static void write_reflect(const Page *page)
{
    const Collision *hit = page->hit;
    const bool on_x = wall_is_x(hit->partner.wall);
    const char into = on_x ? 'x' : 'y', along = on_x ? 'y' : 'x';
    const Vec2 before = hit->before[0].vel, after = hit->after[0].vel;
    page_add(
        page, LINE_PROSE,
        "A wall is a ball too heavy to move, and its line of centres lies along %c already. So "
        "nothing needs rotating: v%c turns around, times the restitution e.",
        into, into);
    page_space(page);
    if (page->response->closing <= 0 && hit->step == 0)
        page_add(page, LINE_ALERT, "But this ball is not moving into the wall, so v%c stays.",
                 into);
    else
        page_add(page, LINE_FORMULA, "  v%c' = -e*v%c = -%s*%s = %s", into, into,
                 page_number(page->response->e).text, page_factor(on_x ? before.x : before.y).text,
                 page_number(on_x ? after.x : after.y).text);
    page_add(page, LINE_FORMULA, "  v%c' = v%c = %s", along, along,
             page_number(page_speed(page, on_x ? after.y : after.x)).text);
    page_write_lift(page);
    page_add(page, LINE_BOOK, "In the book: v%c is multiplied by bounce, which is -e.", into);
}

const StageText WALL_STAGES[WALL_STAGE_COUNT] = {
    {"detect", write_detect, {.before = true}},
    {"reflect", write_reflect, {.after = true, .split = true}},
    {"totals", page_write_totals, {.after = true}},
};
