/* Tells which balls are resting, and when all have come to rest. The whole scene is then stopped
 * for good, since nothing could wake it; to stop single balls would need rules for waking them.
 *
 * Under gravity a resting ball still shivers, so what counts is that it stays in one place, and is
 * not being tipped to one side. Without gravity it is enough to look at its speed. docs/engines.md
 * gives the rules in full. */
#ifndef CAROM_PHYSICS_REST_H
#define CAROM_PHYSICS_REST_H

#include "physics/collision.h"

typedef struct Engine Engine;

/* Where a ball has been seen for a while. */
typedef struct {
    Vec2 place;
    double since, until;
} Stay;

/* How contacts have pushed a ball across gravity, in the last few parts of a window. */
typedef struct {
    uint8_t left, right; /* a bit for each part with a push that way */
    double first, last;  /* the strongest push in the first of those parts, and in the last */
} Pushes;

typedef struct {
    double due;     /* when to call rest_examine(); INFINITY for never */
    Stay *stays;    /* one for each ball under gravity; otherwise NULL */
    Pushes *pushes; /* the same, but only if the scene can come to rest */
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

/* One that has `pushes` tells of each contact, resting or not. */
void rest_observe_contact(Rest *rest, Vec2 gravity, const Collision *contact);

/* For an engine that has reached Rest.due. True if its scene is at rest. */
bool rest_examine(Engine *engine);

bool rest_has_ball(const Engine *engine, BallId id, const Ball *ball);

#endif
