/* Whether a logged hit could have come from some collision function, given its rounding. */
#ifndef CAROM_CHECK_FIT_H
#define CAROM_CHECK_FIT_H

#include "check/faults.h"
#include "check/hits.h"

/* A hit as a collision function sees it, and how far off each number may be. */
typedef struct {
    Trial trial, blur;
    double angle, angle_blur; /* of the normal, which rounded positions leave in doubt */
    Outcome observed, observed_blur;
    int balls;
} Evidence;

/* The hit must have finite numbers. */
Evidence evidence_of(const Hit *hit, const HitNumbers *blur);

/* Whether some inputs within the blur make the observed outcome right. */
bool fit_right(const Evidence *evidence);

/* The same for a fault. If it has a factor, *factor is used, unless it is NaN, in which case the
 * best one is found and stored there. */
bool fit_fault(const Evidence *evidence, const Fault *fault, int variant, double *factor);

#endif
