/* What a hit shows about the function that made it, and how surely. */
#ifndef CAROM_CHECK_OBSERVATION_H
#define CAROM_CHECK_OBSERVATION_H

#include "check/estimate.h"
#include "check/outcome.h"
#include "read/hits.h"

#include <float.h>

/* The relative error of a response worked out in single precision. */
#define ARITHMETIC_ERROR (16 * FLT_EPSILON)

typedef struct {
    HitInput input, blur;
    Estimate angle; /* of the normal, which rounded positions leave in doubt */
    Outcome observed, observed_blur;
    int balls;
    bool inferred; /* from two frames, so that it may be the sum of several responses */
} Observation;

/* The hit must have finite numbers. */
Observation observation_of(const Hit *hit);

/* u0 - u1, before the hit or after it. */
Estimate observation_closing(const Observation *observation, bool after);

/* A ball's change of velocity, and the doubt in either of its parts. */
Vec2 observation_kick(const Observation *observation, int ball);
double observation_kick_doubt(const Observation *observation, int ball);

/* The change of v1 - v0, in its parts along the normal and across it. */
Vec2 observation_relative_kick(const Observation *observation);

/* Whether both velocities may be as they were. */
bool observation_is_unchanged(const Observation *observation);

#endif
