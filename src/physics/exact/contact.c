#include "physics/exact/contact.h"

#include "physics/obstacle_map.h"

/* Lengths, as fractions of the smaller radius in a contact. */
static const double RESTING_GAP = 0.05;     /* a contact after a wider gap is never resting */
static const double FULL_PUSH_DEPTH = 0.01; /* an overlap this deep parts at the rest speed */
static const double LEAST_HOP = 1e-6;       /* the lowest hop from a floor, even at e = 1 */

/* A resting contact needs a world that loses energy, and is never a ball's first contact. */
static bool can_rest(const World *world, const Body *a, const Body *b)
{
    return world_is_lossy(world) && a->contacts > 0 && b->contacts > 0;
}

static bool is_slow(const World *world, double closing)
{
    return closing <= SPEED_MARGIN * world->rest_speed;
}

static bool is_resting(const World *world, double closing, double elapsed, double r)
{
    return is_slow(world, closing) && closing * elapsed < RESTING_GAP * r;
}

/* Returns the speed at which a resting contact removes an overlap:
 *
 *     rest speed * min(depth / (FULL_PUSH_DEPTH r), 2)
 *
 * Without the limit of 2, balls that start deep in each other would fly apart. */
static double push_speed(const World *world, double gap, double r)
{
    return world->rest_speed * smaller(larger(-gap, 0) / (FULL_PUSH_DEPTH * r), 2);
}

static void store(Body *body, Ball ball, double t)
{
    body->ball = ball;
    body->t = t;
    body->contacts++;
}

/* ---- Two balls ---- */

/* How long two approaching balls take to come within `reach`; INFINITY if they pass wide.
 *
 * Squaring |d + v t| = reach gives a quadratic in t, whose first root is
 *
 *     t = (-d.v - sqrt D) / v.v = (d.d - reach^2) / (sqrt D - d.v)
 *     D = (d.v)^2 - (v.v)(d.d - reach^2) = (v.v) reach^2 - (d x v)^2
 *
 * The right-hand forms are used, as the others subtract nearly equal numbers: the first for balls
 * that almost touch, the second for balls far apart. A pair that overlaps touches at once. */
static double time_to_reach(Vec2 d, Vec2 v, double reach)
{
    const double miss = vec2_cross(d, v);
    const double discriminant = reach * reach * vec2_dot(v, v) - miss * miss;
    if (discriminant <= 0)
        return INFINITY;
    return larger(0, (vec2_dot(d, d) - reach * reach) / (sqrt(discriminant) - vec2_dot(d, v)));
}

/* Returns the distance between centres at which a pair's next contact happens. That is normally
 * `reach`. But a slow pair that almost touches first travels the distance SLOP. So time passes even
 * in a wedged row. The price is a slight overlap, which push_speed() removes. Under a far heavier
 * ball that push is too weak, so the slop ends at the depth DEEPEST_SLOP. A pair that is deeper
 * than that overlapped at the start, and still gets the slop. */
static double reach_with_slop(const World *world, double dist, double closing, double reach,
                              double r)
{
    const double deepest = reach - DEEPEST_SLOP * r;
    if (!is_slow(world, closing))
        return reach;
    const double least = dist > deepest - SLOP * r ? deepest : 0;
    return smaller(reach, larger(dist - SLOP * r, least));
}

static inline void pair_at(const World *world, const Body *a, const Body *b, double t,
                           Ball balls[2])
{
    const bool straight = world_is_straight(world); /* a shortcut with the same result */
    balls[0] = straight ? ball_after_coasting(a->ball, t - a->t) : body_at(world, a, t);
    balls[1] = straight ? ball_after_coasting(b->ball, t - b->t) : body_at(world, b, t);
}

double contact_time_between(const World *world, const Body *a, const Body *b)
{
    const double t = larger(a->t, b->t);
    Ball balls[2];
    pair_at(world, a, b, t, balls);
    const Ball ball0 = balls[0], ball1 = balls[1];
    const Vec2 d = vec2_sub(ball1.pos, ball0.pos), v = vec2_sub(ball1.vel, ball0.vel);
    const double speeds = vec2_taxicab(ball0.vel) + vec2_taxicab(ball1.vel);
    if (vec2_dot(d, v) >= -CONTACT_NOISE * speeds * vec2_taxicab(d))
        return INFINITY;

    double reach = ball0.r + ball1.r;
    if (can_rest(world, a, b)) {
        const double dist = vec2_length(d);
        reach =
            reach_with_slop(world, dist, -vec2_dot(d, v) / dist, reach, smaller(ball0.r, ball1.r));
    }
    /* Gravity accelerates both balls equally, so it does not change their relative motion. Drag
     * only slows that motion, along the same straight line. */
    const double span = time_to_reach(d, v, reach);
    return t + (world->drag > 0 ? drag_time_of_span(world->drag, span) : span);
}

ContactKind contact_between(const World *world, Body *bodies, BallId id0, BallId id1, double t,
                            Collision *collision)
{
    Body *a = &bodies[id0], *b = &bodies[id1];
    Ball before[2];
    pair_at(world, a, b, t, before);
    const double r = smaller(a->ball.r, b->ball.r);

    collision_solve(collision, id0, BALL_PARTNER(id1), before, world->restitution,
                    NO_LEAST_PARTING);
    collision->t = t;
    const double closing = collision->response.closing;
    ContactKind kind = closing > 0 ? CONTACT_COLLISION : CONTACT_GRAZE;
    if (closing > 0 && can_rest(world, a, b) &&
        is_resting(world, closing, t - larger(a->t, b->t), r)) {
        kind = CONTACT_RESTING;
        collision_solve(collision, id0, BALL_PARTNER(id1), before, 1,
                        push_speed(world, ball_gap(&before[0], &before[1]), r));
    }
    store(a, kind == CONTACT_GRAZE ? before[0] : collision->after[0], t);
    store(b, kind == CONTACT_GRAZE ? before[1] : collision->after[1], t);
    return kind;
}

/* ---- A ball and a wall or an obstacle ---- */

/* Returns the least speed at which a ball leaves a floor, or 0 for another surface. A *floor* is
 * any surface that gravity presses the ball against. `pressing` is the component of gravity into
 * the surface. On a tilted floor the speed is scaled to give a hop of the same height. */
static double lift_speed(const World *world, double pressing, double r)
{
    if (pressing <= 0)
        return 0;
    const double least = sqrt(2 * pressing * LEAST_HOP * r);
    if (!world_is_lossy(world))
        return least;
    return larger(least, world->rest_speed * sqrt(pressing / world_gravity_strength(world)));
}

/* How a ball is to leave a surface. */
typedef struct {
    ContactKind kind;
    double e, least_parting;
    bool lifted;
} Rebound;

/* Decides how a ball leaves a surface. `push` is the speed that removes an overlap, and is used
 * only in a resting contact. */
static Rebound rebound_of(const World *world, const Body *body, double t, double closing,
                          double pressing, double push)
{
    const double r = body->ball.r, lift = lift_speed(world, pressing, r);
    const bool resting =
        closing <= SPEED_MARGIN * lift ||
        (can_rest(world, body, body) && is_resting(world, closing, t - body->t, r));
    const double e = resting ? 1 : world->wall_restitution;
    return (Rebound){closing <= 0 && lift == 0 ? CONTACT_GRAZE
                     : resting                 ? CONTACT_RESTING
                                               : CONTACT_COLLISION,
                     e, larger(resting ? larger(push, lift) : lift, -closing), e * closing < lift};
}

static ContactKind finish_rebound(Body *body, Rebound rebound, double t, Collision *collision)
{
    collision->t = t;
    collision->lifted = rebound.lifted;
    store(body, collision->after[0], t);
    return rebound.kind;
}

/* Returns how far a ball may enter a wall before its contact. That is normally 0. But a slow ball
 * as wide as the box would go from wall to wall in no time, so it gets a little extra room. */
static double wall_slack(const World *world, const Ball *ball, Wall wall)
{
    const double room =
        wall_offset(wall, world->box) + wall_offset(wall_opposite(wall), world->box) - 2 * ball->r;
    if (room >= SLOP * ball->r)
        return 0;
    const double speed = fabs(wall_toward(wall, ball->vel));
    const double lift = lift_speed(world, fabs(wall_toward(wall, world->gravity)), ball->r);
    if (world_is_lossy(world))
        return is_slow(world, speed) || speed <= SPEED_MARGIN * lift ? SLOP * ball->r : 0;
    return room < LEAST_HOP * ball->r && speed <= SPEED_MARGIN * lift ? LEAST_HOP * ball->r : 0;
}

double contact_time_at_wall(const World *world, const Body *body, Wall wall)
{
    const Ball *ball = &body->ball;
    const double speed = wall_toward(wall, ball->vel), pressing = wall_toward(wall, world->gravity);
    if (pressing <= 0 && speed <= CONTACT_NOISE * vec2_taxicab(ball->vel))
        return INFINITY;
    const double gap = wall_gap(wall, world->box, ball) + wall_slack(world, ball, wall);
    return body->t + time_to_line_under(gap, speed, pressing, world->drag, INFINITY);
}

ContactKind contact_at_wall(const World *world, Body *bodies, BallId id, Wall wall, double t,
                            Collision *collision)
{
    const Ball before = body_at(world, &bodies[id], t);
    const Rebound rebound = rebound_of(world, &bodies[id], t, wall_toward(wall, before.vel),
                                       wall_toward(wall, world->gravity), 0);
    collision_solve(collision, id, WALL_PARTNER(wall), &before, rebound.e, rebound.least_parting);
    return finish_rebound(&bodies[id], rebound, t, collision);
}

/* An obstacle is convex, so a ball cannot touch it before crossing the tangent at its nearest
 * point. This search goes from one such tangent to the next until no gap is left (conservative
 * advancement), so no quartic equation has to be solved.
 *
 * The search usually takes one to four rounds. The worst case, some tens of thousands, is a path
 * with the same curvature as the obstacle. The gap is then never less than the rounding error, and
 * a round moves the ball by about the square root of the gap. */
double contact_time_at_obstacle(const World *world, const Body *body, const Obstacle *obstacle,
                                double latest)
{
    Ball ball = body->ball;
    Bearing bearing = obstacle_bearing(obstacle, ball.pos);
    double closing = vec2_dot(ball.vel, bearing.normal), reach = ball.r + obstacle->r;
    /* The slop must never be so deep that the ball could pass through. */
    if (closing > 0 && can_rest(world, body, body))
        reach = larger(reach_with_slop(world, bearing.dist, closing, reach, ball.r),
                       smaller(bearing.dist, ball.r / 2));
    double t = 0;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        const double pressing = vec2_dot(world->gravity, bearing.normal);
        if (pressing <= 0 && closing <= CONTACT_NOISE * vec2_taxicab(ball.vel))
            return INFINITY;
        const double next =
            t + least_time_to_line(bearing.dist - reach, closing, pressing, world->drag, round);
        if (next == t)
            return body->t + t;
        if (body->t + next > latest || isinf(next))
            return INFINITY;
        t = next;
        ball = ball_after(world, body->ball, t);
        bearing = obstacle_bearing(obstacle, ball.pos);
        closing = vec2_dot(ball.vel, bearing.normal);
        if (bearing.dist - reach <=
            4 * DBL_EPSILON * (vec2_taxicab(ball.pos) + vec2_taxicab(obstacle->from) + reach))
            return body->t + t;
    }
    return body->t + t;
}

ContactKind contact_at_obstacle(const World *world, Body *bodies, BallId id, ObstacleId obstacle,
                                double t, Collision *collision)
{
    const Obstacle *shape = obstacle_map_get(world->obstacles, obstacle);
    const Ball before = body_at(world, &bodies[id], t);
    const Bearing bearing = obstacle_bearing(shape, before.pos);
    const double gap = bearing.dist - (before.r + shape->r);
    const Rebound rebound = rebound_of(
        world, &bodies[id], t, vec2_dot(before.vel, bearing.normal),
        vec2_dot(world->gravity, bearing.normal),
        can_rest(world, &bodies[id], &bodies[id]) ? push_speed(world, gap, before.r) : 0);
    collision_solve_at_obstacle(collision, id, obstacle, bearing, &before, rebound.e,
                                rebound.least_parting);
    return finish_rebound(&bodies[id], rebound, t, collision);
}
