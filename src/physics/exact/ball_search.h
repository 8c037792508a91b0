/* Finds which of its neighbours a ball hits first. The exact engine spends most of its time here,
 * so the search has a second form that uses vector instructions. Both forms give the same result,
 * bit for bit. */
#ifndef CAROM_PHYSICS_EXACT_BALL_SEARCH_H
#define CAROM_PHYSICS_EXACT_BALL_SEARCH_H

#include "physics/exact/plan.h"
#include "physics/grid.h"
#include "physics/path.h"

/* Updates the plan of `body` with its contacts with the balls in `near`. `bodies` is indexed by
 * id, and no Body.t is later than `now`. */
typedef void BallSearch(const World *world, const Body *bodies, const Body *body, Near near,
                        Plan *plan, double now);

/* The search that tests one neighbour at a time. It works in every world, on every processor. */
BallSearch ball_search_plain;

/* Returns the fastest search for this world on this processor. */
BallSearch *ball_search_choose(const World *world);

#endif
