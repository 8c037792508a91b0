/* What a collision does to velocities: rotate, exchange, rotate back. Every engine uses these two
 * functions, and they fill in every intermediate value for the inspector to show. */
#ifndef CAROM_PHYSICS_RESPONSE_H
#define CAROM_PHYSICS_RESPONSE_H

#include "physics/world.h"

/* Arrays are indexed by ball, 0 or 1. A wall or an obstacle stands in for ball 1, with zeros. */
typedef struct {
    Vec2 gap;          /* (dx, dy), from ball 0 to ball 1 */
    double dist;       /* its length */
    Vec2 normal;       /* (cos, sin) of its angle; or into the wall */
    double u[2], w[2]; /* velocity along the normal, and across it */
    double closing;    /* u0 - u1; negative if the two were already parting */
    double e;          /* the restitution in effect: parting / closing */
    double parting;    /* u1' - u0' */
    double u_after[2];
    Vec2 vel_after[2];
    double impulse; /* the momentum that ball 0 loses along the normal */
} Response;

/* For `least_parting`: none, so that even a pair that is parting is turned around. */
#define NO_LEAST_PARTING (-INFINITY)

/* The balls part at e times their closing speed, or at `least_parting` if that is more.
 * If the centres coincide, the normal is the x axis. */
void response_between(Response *restrict response, const Ball *ball0, const Ball *ball1, double e,
                      double least_parting);

/* At a wall or an obstacle, which lies that way from the ball. */
void response_at_surface(Response *response, const Ball *ball, Vec2 normal, double e,
                         double least_parting);

#endif
