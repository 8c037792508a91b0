#include "physics/collision.h"

/* All but the time and the response, which it has already. */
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
