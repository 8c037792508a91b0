#include "judge/code/terms.h"

#include "base/memory.h"

#include <stdlib.h>

/* Adds terms that share their ball, phase and question. */
typedef struct {
    Terms *terms;
    int ball;
    Phase phase;
    Question question;
    const Response *response;
} TermWriter;

/* ---- Forms of one number ---- */

static void add_ending(TermWriter to, double number, const char *text, const char *ending)
{
    Terms *terms = to.terms;
    if (!isfinite(number) || fabs(number) < 1e-9)
        return;
    terms->items = memory_reserve(terms->items, &terms->capacity, terms->count + 1, sizeof(Term));
    terms->items[terms->count++] =
        (Term){fabs(number), to.ball, text, ending, to.phase, to.question};
}

static void add(TermWriter to, double number, const char *text)
{
    add_ending(to, number, text, "");
}

static void add_vector(TermWriter to, Vec2 vector, const char *text)
{
    add_ending(to, vector.x, text, ", x part");
    add_ending(to, vector.y, text, ", y part");
}

static void add_with_square(TermWriter to, double number, const char *text)
{
    add(to, number, text);
    add_ending(to, number * number, text, ", squared");
}

/* Adds an amount along the line of centres, and its parts. Code that does not divide (dx, dy) by
 * its length has the distance as a factor. */
static void add_along(TermWriter to, double number, const char *text)
{
    add(to, number, text);
    add_ending(to, number * to.response->dist, text, ", times the distance");
    add_ending(to, number / to.response->dist, text, ", over the distance");
    to.phase = to.phase == PHASE_DETECT ? PHASE_DETECT : PHASE_BACK;
    add_vector(to, vec2_scale(to.response->normal, number), text);
}

/* Adds an angle, as measured from either end of its line, in radians and in degrees. */
static void add_angle(TermWriter to, double angle, const char *text)
{
    const double least = fabs(remainder(angle, PI));
    const double forms[] = {least, PI - least, PI + least, 2 * PI - least};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        add(to, forms[i], text);
        add_ending(to, forms[i] * 180 / PI, text, ", in degrees");
    }
}

static double angle_of(Vec2 vector)
{
    return atan2(vector.y, vector.x);
}

/* ---- The terms ---- */

static void add_ball(TermWriter to, const Ball *ball)
{
    to.phase = PHASE_DETECT;
    add(to, ball->pos.x, "x");
    add(to, ball->pos.y, "y");
    add(to, ball->vel.x, "vx");
    add(to, ball->vel.y, "vy");
    add(to, ball->r, "radius");
    add_with_square(to, vec2_length(ball->vel), "speed");
    add_angle(to, angle_of(ball->vel), "direction of motion");
}

static void add_wall(TermWriter to, const Excerpt *excerpt, const Ball *ball)
{
    const Box box = excerpt->facts->box;
    const int owner = to.ball;
    add(to, ball->r, "radius");
    to.question = ASKS_WALL;
    add(to, ball->pos.x, "x");
    add(to, ball->pos.y, "y");
    for (int side = -1; side <= 1; side += 2) {
        const Vec2 wall = side < 0 ? box.min : box.max, r = {side * ball->r, side * ball->r};
        to.ball = owner;
        add(to, ball->pos.x + r.x, side < 0 ? "left edge" : "right edge");
        add(to, ball->pos.y + r.y, side < 0 ? "y minus its radius" : "y plus its radius");
        to.ball = NEITHER_BALL;
        add(to, wall.x, "x of a wall");
        add(to, wall.y, "y of a wall");
        add(to, wall.x - r.x, "x at which the ball touches a wall");
        add(to, wall.y - r.y, "y at which the ball touches a wall");
        add(to, ball->pos.x + r.x - wall.x, "how far the ball is past a side wall");
        add(to, ball->pos.y + r.y - wall.y, "how far the ball is past the floor or the ceiling");
    }
}

static void add_geometry(TermWriter to, const Ball balls[2])
{
    const Response *response = to.response;
    const double reach = balls[0].r + balls[1].r, depth = reach - response->dist;
    to.question = ASKS_TOUCH;
    add_with_square(to, response->gap.x, "dx, from centre to centre");
    add_with_square(to, response->gap.y, "dy, from centre to centre");
    add_with_square(to, response->dist, "distance between the centres");
    add_with_square(to, reach, "sum of the radii");
    add_along(to, depth, "overlap");
    add_along(to, depth / 2, "half of the overlap");
    add_vector(to, vec2_scale(response->normal, reach), "gap at which the balls touch");
    to.question = ASKS_NOTHING;
    to.phase = PHASE_ANGLE;
    add(to, response->normal.x, "cos of the line of centres: dx / distance");
    add(to, response->normal.y, "sin of the line of centres: dy / distance");
    add_angle(to, angle_of(response->normal), "angle of the line of centres");
    add_angle(to, angle_of(response->normal) + PI / 2, "angle across the line of centres");
    add(to, response->gap.y / response->gap.x, "slope of the line of centres");
    add(to, 1 / response->dist, "1 / distance");
}

static void add_masses(TermWriter to, const Ball balls[2])
{
    const double m[2] = {balls[0].m, balls[1].m}, total = m[0] + m[1];
    const double depth = balls[0].r + balls[1].r - to.response->dist;
    to.phase = PHASE_EXCHANGE;
    add(to, total, "total mass");
    add(to, m[0] - m[1], "difference of the masses");
    add(to, (m[0] - m[1]) / total, "difference of the masses, over the total mass");
    add(to, 1 / m[0] + 1 / m[1], "sum of 1 / mass of both balls");
    add(to, m[0] * m[1] / total, "reduced mass");
    add_along(to, depth * m[0] * m[1] / total, "overlap times the reduced mass");
    add_along(to, depth / total, "overlap over the total mass");
    for (to.ball = 0; to.ball < 2; to.ball++) {
        const double own = m[to.ball], other = m[1 - to.ball];
        add(to, own, "mass");
        add(to, 1 / own, "1 / mass");
        add(to, own / total, "share of the total mass");
        add_ending(to, 2 * own / total, "share of the total mass", ", doubled");
        add_ending(to, (1 + to.response->e) * own / total, "share of the total mass",
                   ", times 1 + e");
        add(to, own / other, "mass over the other mass");
        add_along(to, depth * other / total, "share of the overlap");
    }
}

static void add_rotated(TermWriter to, const Ball *ball)
{
    const Response *response = to.response;
    const double u = response->u[to.ball], w = response->w[to.ball];
    const Vec2 across = {-response->normal.y, response->normal.x};
    to.phase = PHASE_ROTATE;
    add_along(to, u, "speed along the line");
    add(to, w, "speed across the line");
    add_ending(to, w * response->dist, "speed across the line", ", times the distance");
    add_angle(to, atan2(w, u), "direction, from the line of centres");
    add(to, u / vec2_length(ball->vel), "share of its speed along the line");
    add(to, w / vec2_length(ball->vel), "share of its speed across the line");
    add(to, u * ball->m, "momentum along the line");
    add_vector(to, vec2_scale(ball->vel, ball->m), "momentum");
    to.phase = PHASE_BACK;
    add_vector(to, vec2_scale(across, w), "speed across the line");
}

static void add_closing(TermWriter to, const Ball balls[2])
{
    const Response *response = to.response;
    const Vec2 relative = vec2_sub(balls[0].vel, balls[1].vel);
    to.phase = PHASE_ROTATE;
    to.question = ASKS_APPROACH;
    add_along(to, response->closing, "closing speed");
    to.question = ASKS_NOTHING;
    add_vector(to, relative, "relative velocity");
    add_with_square(to, vec2_length(relative), "relative speed");
    add(to, response->w[0] - response->w[1], "relative speed across the line");
}

static void add_exchange(TermWriter to, const Ball balls[2])
{
    const Response *response = to.response;
    const double change = (1 + response->e) * response->closing, total = balls[0].m + balls[1].m;
    to.phase = PHASE_EXCHANGE;
    add_along(to, response->impulse, "impulse");
    add_along(to, change, "change of the closing speed");
    add_along(to, change / total, "change of the closing speed, over the total mass");
    add_along(to, response->closing / total, "closing speed over the total mass");
    add_along(to, response->parting, "parting speed");
    add(to, balls[0].m * response->u[0] + balls[1].m * response->u[1], "momentum along the line");
    add_along(to, (balls[0].m * response->u[0] + balls[1].m * response->u[1]) / total,
              "speed of the centre of mass along the line");
}

static void add_result(TermWriter to, const Collision *hit)
{
    const Response *response = to.response;
    const double u = response->u_after[to.ball];
    const Ball *after = &hit->after[to.ball];
    to.phase = PHASE_EXCHANGE;
    add_along(to, u, "new speed along the line");
    add_along(to, u - response->u[to.ball], "change of speed along the line");
    if (to.ball == 1)
        add_along(to, response->dist + u, "distance from the other ball, one step later");
    to.phase = PHASE_BACK;
    add(to, after->vel.x, "new vx");
    add(to, after->vel.y, "new vy");
    add(to, vec2_length(after->vel), "new speed");
    add_angle(to, angle_of(after->vel), "new direction of motion");
}

static void add_state(Terms *terms, const Excerpt *excerpt, const BallsState *state,
                      BounceRule rule)
{
    const Collision hit = bounce_solve(excerpt, state, rule);
    const Hit numbers = bounce_hit(excerpt, state, rule);
    const Ball *balls = numbers.logged.before;
    const PartnerKind kind = excerpt->facts->partner.kind;
    const int count = excerpt_balls(excerpt);
    TermWriter to = {terms, .ball = 0, .response = &hit.response};
    if (kind == PARTNER_WALL || kind == PARTNER_NONE)
        add_wall(to, excerpt, balls);
    for (to.ball = 0; to.ball < count; to.ball++)
        add_ball(to, &balls[to.ball]);
    to.ball = NEITHER_BALL;
    if (kind == PARTNER_OBSTACLE)
        add_vector(to, balls[1].pos, "place of the obstacle");
    if (kind == PARTNER_BALL || kind == PARTNER_OBSTACLE)
        add_geometry(to, balls);
    for (to.ball = 0; to.ball < count && kind != PARTNER_WALL; to.ball++)
        add_rotated(to, &balls[to.ball]);
    to.ball = NEITHER_BALL;
    add_closing(to, balls);
    for (to.ball = 0; to.ball < count; to.ball++)
        add_result(to, &hit);
    to.ball = NEITHER_BALL;
    add_exchange(to, balls);
    if (kind == PARTNER_BALL)
        add_masses(to, balls);
    for (to.ball = 0; to.ball < count && kind != PARTNER_WALL; to.ball++)
        add_wall(to, excerpt, &balls[to.ball]);
    to.ball = NEITHER_BALL;
    to.phase = PHASE_EXCHANGE;
    add(to, rule.e < 1 ? rule.e : 0, "restitution e");
    add(to, rule.e < 1 ? 1 + rule.e : 0, "1 + e, where e is the restitution");
}

void terms_add(Terms *terms, const Excerpt *excerpt, BounceRule rule)
{
    add_state(terms, excerpt, excerpt->before, rule);
    if (excerpt->at_bounce != excerpt->before)
        add_state(terms, excerpt, excerpt->at_bounce, rule);
}

/* ---- Searching ---- */

const Term *terms_find(const Terms *terms, double number, size_t from)
{
    for (size_t i = from; i < terms->count; i++)
        if (is_near_number(fabs(number), terms->items[i].size))
            return &terms->items[i];
    return NULL;
}

static int compare_sizes(const void *a, const void *b)
{
    const double first = ((const Term *)a)->size, second = ((const Term *)b)->size;
    return (first > second) - (first < second);
}

static int compare_roughly(const void *a, const void *b)
{
    return is_near_number(((const Term *)a)->size, ((const Term *)b)->size) ? 0
                                                                            : compare_sizes(a, b);
}

void terms_sort(Terms *terms)
{
    if (terms->count == 0)
        return;
    qsort(terms->items, terms->count, sizeof(Term), compare_sizes);
    size_t kept = 1;
    for (size_t i = 1; i < terms->count; i++)
        if (compare_roughly(&terms->items[i], &terms->items[kept - 1]) != 0)
            terms->items[kept++] = terms->items[i];
    terms->count = kept;
}

const Term *terms_search(const Terms *terms, double number)
{
    if (!isfinite(number) || terms->count == 0)
        return NULL;
    return bsearch(&(Term){.size = fabs(number)}, terms->items, terms->count, sizeof(Term),
                   compare_roughly);
}
