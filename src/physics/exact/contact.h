/* Computes when a ball of the exact engine touches a ball, a wall or an obstacle, and what happens
 * then. Each such touch is a *contact*.
 *
 * Every result depends only on the stored Body values, and a Body changes only in a contact. So the
 * run does not depend on dt or on the grid, and it does not change when other code reads a ball's
 * position.
 *
 * With drag, or with a restitution e < 1, rigid balls can collide infinitely often in a finite
 * time. So a contact that is no faster than the rest speed, and that comes after only a small gap,
 * is a *resting contact*. It is elastic, pushes overlapping balls apart, and is not reported as a
 * collision. docs/engines.md gives the rules in full. */
#ifndef CAROM_PHYSICS_EXACT_CONTACT_H
#define CAROM_PHYSICS_EXACT_CONTACT_H

#include "physics/collision.h"
#include "physics/path.h"

#include <float.h>

typedef enum {
    CONTACT_COLLISION,
    CONTACT_RESTING,
    /* The touch is so light that the computed closing speed is 0 or less. No velocity changed. */
    CONTACT_GRAZE,
} ContactKind;

/* A closing speed under this fraction of the speeds involved is rounding error. */
static const double CONTACT_NOISE = 16 * DBL_EPSILON;

/* A ball that left at the rest speed comes back at the rest speed. This factor allows for
 * rounding. */
static const double SPEED_MARGIN = 1.001;

/* The *slop* is the least that a slow pair travels between contacts. It never takes two balls
 * deeper into each other than DEEPEST_SLOP. Both are fractions of the smaller radius. */
static const double SLOP = 4e-5, DEEPEST_SLOP = 0.015;

/* Returns the time when two balls next touch if nothing else hits them first, or INFINITY.
 * ball_search.c repeats this calculation with vector instructions. */
double contact_time_between(const World *world, const Body *a, const Body *b);

/* Returns the time when a ball next touches a wall if nothing else hits it first, or INFINITY. */
double contact_time_at_wall(const World *world, const Body *body, Wall wall);

/* Returns the time when a ball next touches an obstacle if nothing else hits it first, or INFINITY.
 * If the time is after `latest`, the result may be INFINITY. `latest` has no other effect on the
 * result. */
double contact_time_at_obstacle(const World *world, const Body *body, const Obstacle *obstacle,
                                double latest);

/* Moves two balls to time t, applies their contact, and stores the results in `bodies`, which is
 * indexed by id. Fills in `collision` for every kind of contact. id0 must be less than id1. */
ContactKind contact_between(const World *world, Body *bodies, BallId id0, BallId id1, double t,
                            Collision *collision);

/* Moves bodies[id] to time t, applies its contact with a wall, and fills in `collision`. */
ContactKind contact_at_wall(const World *world, Body *bodies, BallId id, Wall wall, double t,
                            Collision *collision);

/* Moves bodies[id] to time t, applies its contact with an obstacle, and fills in `collision`. */
ContactKind contact_at_obstacle(const World *world, Body *bodies, BallId id, ObstacleId obstacle,
                                double t, Collision *collision);

#endif
