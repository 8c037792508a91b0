#include "physics/collision.h"

#include "physics/packed.h"

/* ---- The response: rotate, exchange, rotate back ---- */

static inline void rotate(Response *response, int ball, Vec2 velocity)
{
    const Vec2 rotated = vec2_rotate_into(velocity, response->normal);
    response->u[ball] = rotated.x;
    response->w[ball] = rotated.y;
}

/* Sets the closing speed, and the parting speed: max(e * closing speed, least_parting). */
static inline void set_parting_speed(Response *response, double e, double least_parting)
{
    response->closing = response->u[0] - response->u[1];
    response->e = e;
    response->parting = e * response->closing;
    if (response->parting < least_parting) {
        response->parting = least_parting;
        response->e = response->closing > 0 ? least_parting / response->closing : e;
    }
}

/* Along the line of centres the hit is head-on, and two rules settle it:
 *
 *     m0 u0 + m1 u1 = m0 u0' + m1 u1'        momentum is kept
 *     u1' - u0'     = e (u0 - u1)            the closing speed turns around
 *
 * Books give the solution as
 *
 *     u0' = ((m0 - e m1) u0 + (1 + e) m1 u1) / (m0 + m1),    u1' = u0' + e (u0 - u1)
 *
 * which rearranges to: the relative speed changes by (1 + e)(u0 - u1), and each ball takes a share
 * of that change in proportion to the other's mass. In this form a heavy ball does not inherit the
 * rounding error of a light, fast one. */
static inline void exchange(Response *response, double m0, double m1)
{
    const double change = response->closing + response->parting;
    const double change0 = change * (m1 / (m0 + m1)), change1 = change * (m0 / (m0 + m1));
    response->u_after[0] = response->u[0] - change0;
    response->u_after[1] = response->u[1] + change1;
    response->impulse = m0 * change0;
}

static inline void rotate_back(Response *response, int ball)
{
    const Vec2 rotated = {response->u_after[ball], response->w[ball]};
    packed_store(&response->vel_after[ball], pack(vec2_rotate_back(rotated, response->normal)));
}

static void response_between(Response *restrict response, const Ball *ball0, const Ball *ball1,
                             double e, double least_parting)
{
    response->gap = vec2_sub(ball1->pos, ball0->pos);
    response->dist = vec2_length(response->gap);
    response->normal = response->dist > 0 ? (Vec2){response->gap.x / response->dist,
                                                   response->gap.y / response->dist}
                                          : (Vec2){1, 0};
    rotate(response, 0, ball0->vel);
    rotate(response, 1, ball1->vel);
    set_parting_speed(response, e, least_parting);
    exchange(response, ball0->m, ball1->m);
    rotate_back(response, 0);
    rotate_back(response, 1);
}

/* Computes the response at a wall or an obstacle, which lies in the direction `normal` from the
 * ball. */
static void response_at_surface(Response *response, const Ball *ball, Vec2 normal, double e,
                                double least_parting)
{
    *response = (Response){.normal = normal};
    rotate(response, 0, ball->vel);
    set_parting_speed(response, e, least_parting);
    response->u_after[0] = -response->parting;
    response->impulse = ball->m * (response->closing + response->parting);
    rotate_back(response, 0);
}

/* ---- The whole collision ---- */

/* Fills in the other fields of a collision whose response is known. The caller sets the time. */
static inline void fill_in(Collision *collision, BallId ball, Partner partner, const Ball *before)
{
    collision->ball = ball;
    collision->partner = partner;
    collision->before[0] = collision->after[0] = before[0];
    collision->before[1] = collision->after[1] =
        partner.kind == PARTNER_BALL ? before[1] : (Ball){.m = 0};
    collision->after[0].vel = collision->response.vel_after[0];
    collision->after[1].vel = collision->response.vel_after[1];
    collision->lifted = false;
    collision->step = collision->depth = collision->nudge[0] = collision->nudge[1] = 0;
}

void collision_solve(Collision *collision, BallId ball, Partner partner, const Ball *before,
                     double e, double least_parting)
{
    if (partner.kind == PARTNER_BALL)
        response_between(&collision->response, &before[0], &before[1], e, least_parting);
    else
        response_at_surface(&collision->response, before, wall_normal(partner.wall), e,
                            least_parting);
    fill_in(collision, ball, partner, before);
}

void collision_solve_at_obstacle(Collision *collision, BallId ball, ObstacleId obstacle,
                                 Bearing bearing, const Ball *before, double e,
                                 double least_parting)
{
    response_at_surface(&collision->response, before, bearing.normal, e, least_parting);
    collision->response.gap = vec2_scale(bearing.normal, bearing.dist);
    collision->response.dist = bearing.dist;
    fill_in(collision, ball, OBSTACLE_PARTNER(obstacle), before);
}
