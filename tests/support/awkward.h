/* Seeded scenes of the kinds that break engines: touching lattices, boxes that fit exactly, masses
 * of 10^8 to 1, radii of 100 to 1, exact slots, sharp Vs, crossing segments and pegs against a
 * wall; at any restitution, with and without gravity and drag. */
#ifndef CAROM_TESTS_AWKWARD_H
#define CAROM_TESTS_AWKWARD_H

#include "source/source.h"

/* The text of a scene file, to be freed. */
char *awkward_scene(uint64_t seed);

typedef enum { ENDED_VALID, ENDED_IN_JAM, ENDED_AT_LIMIT, ENDED_OUT_OF_BUDGET, ENDED_BROKEN } Ended;

/* Runs that scene for some seconds, checking it at every tick. A broken one is printed. */
Ended awkward_run(uint64_t seed, Budget budget);

#endif
