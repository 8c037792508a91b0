/* Measures how deep the balls of a source overlap each other. Balls that are NaN or out of range
 * are left out. An overlap of at most 1e-9 of a ball's radius is rounding error, and counts as 0
 * for that ball. */
#ifndef CAROM_REPLAY_SOURCE_OVERLAPS_H
#define CAROM_REPLAY_SOURCE_OVERLAPS_H

#include "replay/source/source.h"

/* The memory of a search. Keep it from tick to tick, because a new search has to allocate all of
 * it again. */
typedef struct OverlapSearch OverlapSearch;

OverlapSearch *overlap_search_create(void);

/* Frees the search, which may be NULL. */
void overlap_search_destroy(OverlapSearch *search);

/* Returns the deepest overlap of any two balls, or 0 if none overlap. The work is about the same
 * however many pairs overlap. */
double overlap_search_deepest(OverlapSearch *search, const Source *source);

/* Returns an array with each ball's deepest overlap with another ball, or 0 if it overlaps none.
 * The caller frees the array. */
double *source_overlaps(const Source *source);

#endif
