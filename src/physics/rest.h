/* Tells which balls are resting, and when all have come to rest. The whole scene is then stopped
 * for good, since nothing could wake it; to stop single balls would need rules for waking them.
 *
 * Under gravity a resting ball still shivers, so what counts is that it stays in one place. Without
 * gravity it is enough to look at its speed. docs/engines.md gives the rules in full. */
#ifndef CAROM_PHYSICS_REST_H
#define CAROM_PHYSICS_REST_H

#include "physics/world.h"

typedef struct Engine Engine;

/* Where a ball has been seen for a while. */
typedef struct {
    Vec2 place;
    double since, until;
} Stay;

typedef struct {
    double due;  /* when to call rest_examine(); INFINITY for never */
    Stay *stays; /* one for each ball under gravity; otherwise NULL */
    double smallest_r;
    double pause;        /* a ball that has stayed so long is resting */
    double least_window; /* and if all do so for this long, the scene is at rest */
    double window;       /* the length of the present one */
    size_t sightings;    /* in it */
    bool strayed;        /* some ball has left its place in it */
} Rest;

Rest rest_start(const World *world, const Ball *balls, size_t count);

/* An engine that has `stays` tells of its balls at each contact or tick. */
void rest_observe(Rest *rest, BallId id, const Ball *ball, double t);

/* For an engine that has reached Rest.due. True if its scene is at rest. */
bool rest_examine(Engine *engine);

bool rest_has_ball(const Engine *engine, BallId id, const Ball *ball);

#endif
