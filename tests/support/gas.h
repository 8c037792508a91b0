/* A gas in equilibrium, for tests against theory and for benchmarks. */
#ifndef CAROM_TESTS_GAS_H
#define CAROM_TESTS_GAS_H

#include "scene/scene.h"

/* Loads a scene that must be valid. */
Scene *scene_from_text(const char *text);

/* Balls of r = 0.5 and m = 1 that cover 0.30 of a square box, with each velocity component drawn
 * from N(0, 1). If `giant_r` is not 0, ball 0 has that radius, and the box is larger to suit. */
Scene *gas_create(size_t count, double giant_r, EngineKind engine);

/* Balls of r from 0.4 to 0.6 and m = 1, at rest, that cover 0.30 of a square box, with g = 10 and
 * e = 0.5. Every length is multiplied by `scale`. */
Scene *pit_create(size_t count, double scale);

/* Balls of r = 0.3 in a square field of pegs, so many across. */
Scene *scene_of_pegs(int across, int balls, int speed);

#endif
