#include "judge/code/bounce.h"

#include "base/memory.h"

enum { MOST_RESTITUTIONS = 6, MASS_POWERS = 4, MOST_FIELD_READINGS = 200 };

/* A jump counts for more than a wrong direction, so that an edit gains by curing one of two jumps.
 */
enum { JUMP_WEIGHT = 3 };

/* The velocities are right if their error is less than this share of the speeds. */
static const double TOLERANCE = 2e-6;

/* ---- Rules ---- */

typedef struct {
    double items[MOST_RESTITUTIONS];
    size_t count;
} Restitutions;

static void add_restitution(Restitutions *list, double e)
{
    const bool is_round = e > 0 && e <= 1 && fabs(e * 100 - round(e * 100)) < 1e-9;
    for (size_t i = 0; i < list->count; i++)
        if (is_near_number(list->items[i], e))
            return;
    if (is_round && list->count < MOST_RESTITUTIONS)
        list->items[list->count++] = e;
}

/* The code may have e itself, or the factor 1 + e for a lively bounce. */
static void add_restitutions_in(Restitutions *list, const Step *step, const Node *node)
{
    const Reading *reading = node_is_path(node) ? step_reading(step, node->site) : NULL;
    const double number = node->kind == NODE_NUMBER ? node->number
                          : reading                 ? fabs(reading->value.number)
                                                    : 0;
    add_restitution(list, number >= 1.5 && node->kind == NODE_NUMBER ? number - 1 : number);
    for (size_t i = 0; i < node->count; i++)
        add_restitutions_in(list, step, node->parts[i]);
}

/* Only the ratio of the masses matters for the bounce, but the code's values depend on their size
 * too. Returns the masses in the program's own unit, if it reads them or their inverses from one
 * field of both balls. */
static BounceRule in_own_unit(const Excerpt *excerpt, BounceRule rule)
{
    const Reading *fields[MOST_FIELD_READINGS];
    size_t count = 0;
    for (const ExcerptStep *at = excerpt->steps; at < excerpt->steps + excerpt->count; at++)
        for (size_t i = 0; i < at->step->count && count < MOST_FIELD_READINGS; i++)
            if (at->step->readings[i].node->kind == NODE_MEMBER)
                fields[count++] = &at->step->readings[i];
    const double ratio = rule.m[0] / rule.m[1];
    for (size_t pair = 0; pair < count * count && ratio != 1; pair++) {
        const Reading *first = fields[pair / count], *second = fields[pair % count];
        const double a = first->value.number, b = second->value.number;
        if (first->node->word != second->node->word || a <= 0 || a == excerpt->facts->balls[0].r ||
            !is_near_number(a / b, ratio))
            continue;
        const bool is_inverse = strcasestr(first->node->word, "inv") != NULL;
        return (BounceRule){rule.e, {is_inverse ? 1 / b : a, is_inverse ? 1 / a : b}};
    }
    return rule;
}

BounceRules bounce_rules(const Excerpt *excerpt)
{
    const double stated_e = excerpt->facts->stated_e;
    Restitutions list = {{isnan(stated_e) ? 1 : stated_e}, 1};
    if (isnan(stated_e))
        add_restitution(&list, excerpt->facts->likely_e);
    for (size_t i = excerpt->count; isnan(stated_e) && i-- > 0;) {
        const Step *step = excerpt->steps[i].step;
        if (step->statement->kind != STATEMENT_TEST)
            add_restitutions_in(&list, step, step->statement->root);
    }
    const Ball *balls = excerpt->facts->balls;
    const bool is_known = excerpt->facts->has_masses || excerpt_balls(excerpt) == 1;
    const int powers = is_known || balls[0].r == balls[1].r ? 1 : MASS_POWERS;
    BounceRules rules = {.count = 0};
    for (size_t i = 0; i < list.count; i++) {
        for (int power = 0; power < powers; power++) {
            const BounceRule by_size = {list.items[i],
                                        {pow(balls[0].r, power), pow(balls[1].r, power)}};
            rules.items[rules.count++] = is_known
                                             ? (BounceRule){list.items[i], {balls[0].m, balls[1].m}}
                                             : in_own_unit(excerpt, by_size);
        }
    }
    return rules;
}

/* ---- Velocities ---- */

Hit bounce_hit(const Excerpt *excerpt, const BallsState *before, BounceRule rule)
{
    const HitFacts *facts = excerpt->facts;
    Hit hit = {.logged.e = rule.e, .partner = facts->partner};
    for (int i = 0; i < excerpt_balls(excerpt); i++) {
        hit.logged.before[i] = excerpt_ball(excerpt, before, i);
        hit.logged.after[i] = excerpt_ball(excerpt, excerpt->after, i);
        hit.logged.before[i].m = hit.logged.after[i].m = rule.m[i];
    }
    if (facts->partner.kind == PARTNER_OBSTACLE) {
        const Vec2 pos = hit.logged.before[0].pos;
        const Bearing bearing = obstacle_bearing(&facts->obstacle, pos);
        hit.logged.before[1] = hit.logged.after[1] = (Ball){
            vec2_step(pos, bearing.normal, bearing.dist), .r = facts->obstacle.r, .m = INFINITY};
    }
    return hit;
}

Collision bounce_solve(const Excerpt *excerpt, const BallsState *before, BounceRule rule)
{
    const HitFacts *facts = excerpt->facts;
    const Hit hit = bounce_hit(excerpt, before, rule);
    const Ball *balls = hit.logged.before;
    Collision collision = {.before[0] = balls[0], .after[0] = balls[0], .partner = NO_PARTNER};
    if (facts->partner.kind == PARTNER_OBSTACLE)
        collision_solve_at_obstacle(&collision, 0, 0,
                                    obstacle_bearing(&facts->obstacle, balls[0].pos), balls, rule.e,
                                    NO_LEAST_PARTING);
    else if (facts->partner.kind != PARTNER_NONE)
        collision_solve(&collision, 0, facts->partner, balls, rule.e, NO_LEAST_PARTING);
    return collision;
}

int bounce_wrong_velocities(const Excerpt *excerpt, const Collision *right, const BallsState *after)
{
    const double speeds = vec2_taxicab(right->before[0].vel) + vec2_taxicab(right->before[1].vel);
    int wrong = 0;
    for (int i = 0; i < excerpt_balls(excerpt); i++) {
        const Vec2 error = vec2_sub(excerpt_ball(excerpt, after, i).vel, right->after[i].vel);
        wrong += !(fabs(error.x) <= TOLERANCE * speeds) + !(fabs(error.y) <= TOLERANCE * speeds);
    }
    return wrong;
}

/* A program may take the line of centres from before or after it corrects the positions. */
bool bounce_is_right(const Excerpt *excerpt, const BounceRules *rules, BounceRule *found)
{
    const BallsState *const starts[] = {excerpt->before, excerpt->at_bounce};
    Vec2 parting = vec2_scale(excerpt_ball(excerpt, excerpt->after, 0).vel, -1);
    if (excerpt_balls(excerpt) == 2)
        parting = vec2_add(parting, excerpt_ball(excerpt, excerpt->after, 1).vel);
    for (size_t start = 0; start < COUNT_OF(starts); start++) {
        for (size_t i = 0; i < rules->count; i++) {
            BounceRule rule = rules->items[i];
            const Response response = bounce_solve(excerpt, starts[start], rule).response;
            rule.e = vec2_dot(parting, response.normal) / response.closing;
            const Collision right = bounce_solve(excerpt, starts[start], rule);
            if (rule.e >= -TOLERANCE && rule.e <= 1 + TOLERANCE &&
                bounce_wrong_velocities(excerpt, &right, excerpt->after) == 0) {
                rule.e = round(rule.e * 1e9) / 1e9;
                *found = rule;
                return true;
            }
        }
    }
    return false;
}

/* ---- Positions ---- */

Vec2 bounce_move(const Excerpt *excerpt, const BallsState *after, int ball)
{
    return vec2_sub(excerpt_ball(excerpt, after, ball).pos,
                    excerpt_ball(excerpt, excerpt->before, ball).pos);
}

static Collision contact_of(const Excerpt *excerpt)
{
    return bounce_solve(excerpt, excerpt->before, (BounceRule){1, {1, 1}});
}

/* A correction may also add one step of the new velocity, as the book's code does. */
static bool jumps(const Excerpt *excerpt, const BallsState *after, int ball, int axis)
{
    const Collision contact = contact_of(excerpt);
    const double reach = contact.before[0].r + contact.before[1].r;
    const double speeds = vec2_length(contact.before[0].vel) + vec2_length(contact.before[1].vel);
    const double depth = collision_is_pair(&contact) ? reach - contact.response.dist : reach;
    return !(fabs(vec2_part(bounce_move(excerpt, after, ball), axis)) <=
             fabs(depth) + smaller(2 * speeds, reach / 2));
}

bool bounce_has_jump(const Excerpt *excerpt, const BallsState *after)
{
    for (int ball = 0; ball < excerpt_balls(excerpt); ball++)
        if (jumps(excerpt, after, ball, 0) || jumps(excerpt, after, ball, 1))
            return true;
    return false;
}

int bounce_wrong_moves(const Excerpt *excerpt, const BallsState *after)
{
    const Vec2 normal = contact_of(excerpt).response.normal;
    double apart = 0, size = 0;
    int wrong = 0;
    for (int i = 0; i < excerpt_balls(excerpt); i++) {
        const Vec2 move = bounce_move(excerpt, after, i);
        wrong += JUMP_WEIGHT * (jumps(excerpt, after, i, 0) + jumps(excerpt, after, i, 1));
        wrong += !(fabs(vec2_cross(move, normal)) <= 1e-4 * vec2_length(move) + 1e-9);
        wrong +=
            vec2_taxicab(move) == 0 && vec2_taxicab(bounce_move(excerpt, excerpt->after, i)) != 0;
        apart += vec2_dot(move, normal) * (i == 0 ? -1 : 1);
        size += vec2_length(move);
    }
    return wrong + !(size == 0 || apart > 1e-4 * size);
}
