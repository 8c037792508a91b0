/* Turning a collision onto its line and back, for one ball or two. */
#include "report/stages.h"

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
