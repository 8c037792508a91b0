/* Values that are known only so closely, and what several of them come to. */
#ifndef CAROM_CHECK_ESTIMATE_H
#define CAROM_CHECK_ESTIMATE_H

#include "text/precision.h"

#include <stddef.h>
#include <stdint.h>

/* The number with the fewest digits within that doubt. */
double estimate_shortest(Estimate estimate);

/* Takes the largest group that agree out of *among, which has a bit for each of up to 64 values.
 * Gives the shortest number that is as good as their mean. Each doubt must be more than 0. */
Estimate estimate_take_commonest(const Estimate *values, size_t count, uint64_t *among);

/* The value below which that share of them lie. It reorders them; there must be one at least. */
double estimate_quantile(double *values, size_t count, double share);

#endif
