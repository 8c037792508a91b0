/* A hit as a collision function sees it, and the ways in which such functions answer it. */
#ifndef CAROM_CHECK_OUTCOME_H
#define CAROM_CHECK_OUTCOME_H

#include "physics/world.h"

/* What a function worked out on its way, where it goes through these steps. */
typedef struct {
    Vec2 normal;
    Vec2 turned[2], exchanged[2]; /* each ball's (u, w) and (u', w') */
} Working;

/* A wall is a ball 1 at rest with infinite mass. */
typedef struct {
    Vec2 normal;
    double dist, reach; /* the reach is r0 + r1, or NaN */
    Vec2 vel[2];
    double m[2];
    double e, dt;
    double factor;    /* for a slip that has one */
    Working *working; /* to be filled in; or NULL */
} HitInput;

typedef struct {
    Vec2 vel[2];
} Outcome;

/* One kind of collision function, with its variants counted from 0. */
typedef Outcome Responder(const HitInput *input, int variant);

/* The velocities along the normal after a head-on hit, as (u0', u1'). */
Vec2 outcome_exchange(const HitInput *input, double u0, double u1);

/* The right response, if `direction` is the normal. */
Outcome outcome_bounce_along(const HitInput *input, Vec2 direction);

/* How long ago two balls that overlap came into contact; 0 if that is not known. */
double outcome_time_since_contact(const HitInput *input);

/* The ways of being right (outcome.c). */
Responder respond_bounce, respond_nothing, respond_rewound, respond_away;

/* Slips in the rotations, and wrong angles (rotations.c). */
enum {
    ROTATION_PLACES = 7,
    WRONG_SIGNS = 5 * ROTATION_PLACES,
    TWO_SLIPS = 8 * 7,
};
Responder slip_y_for_x, slip_same_direction, slip_wrong_sign, slip_in_place, slip_no_rotation,
    slip_in_each_rotation, slip_sideways, slip_angle_swapped, slip_degrees, slip_quadrant,
    slip_quadrant_in_guard;

/* A sentence on which rotations a variant has its slip in. */
const char *rotation_place(int variant);

/* The other slips (slips.c). */
Responder slip_axis, slip_wrong_wall, slip_masses_swapped, slip_masses_ignored, slip_as_wall,
    slip_reversed, slip_stale, slip_restitution, slip_scaled, slip_twice, slip_not_normalised,
    slip_late_normal;

#endif
