/* Finds the causes of a sample of wrong hits. This is slow, since it tries every slip on them. */
#ifndef CAROM_CHECK_STUDY_H
#define CAROM_CHECK_STUDY_H

#include "check/cause.h"
#include "check/formula.h"

enum { SAMPLE_SIZE = FORMULA_MOST_HITS, STUDY_MOST_CAUSES = 7 };

/* Its hits are all at walls, or none is. */
typedef struct {
    Observation wrong[SAMPLE_SIZE];
    Observation right[SAMPLE_SIZE]; /* bounces that a true cause would not have spoiled */
    size_t wrong_count, right_count;
} Sample;

/* Returns how many it found, the best first. */
size_t study(const Sample *sample, Cause found[STUDY_MOST_CAUSES]);

#endif
