/* The engines, behind one interface. World.engine says which one engine_create() makes. */
#ifndef CAROM_PHYSICS_ENGINE_H
#define CAROM_PHYSICS_ENGINE_H

#include "physics/collision.h"

typedef struct Engine Engine;

/* Work that may still be done before the caller wants to read the clock. A unit is about one
 * event, or one ball for one tick. It can go a little below zero. */
typedef int64_t Budget;

/* How far to go. The exact engine handles contacts up to and including time t; the stepped ones
 * finish tick `tick`. */
typedef struct {
    int64_t tick;
    double t;
} Limit;

typedef enum {
    STOP_COLLISION,
    STOP_LIMIT,
    STOP_BUDGET,
    STOP_STUCK, /* for good: see engine_stuck() */
} Stop;

typedef struct {
    uint64_t ball_collisions, wall_collisions;
    uint64_t false_hits; /* collisions of two balls that were already parting */
    uint64_t rest_contacts;
    double wall_impulse;
} Tally;

typedef enum {
    NOT_STUCK,
    STUCK_JAM,   /* a chain of touching balls keeps colliding between opposite walls */
    STUCK_BURST, /* too many contacts at one instant */
} StuckKind;

enum { STUCK_MOST_NAMED = 10 };

typedef struct {
    StuckKind kind;
    double t;
    Wall wall;                    /* a jam runs from this wall to the opposite one */
    uint64_t contacts;            /* the limit that a burst went past */
    size_t count;                 /* of balls involved */
    BallId ids[STUCK_MOST_NAMED]; /* the lowest of them */
} Stuck;

typedef struct {
    double energy; /* kinetic and potential */
    Vec2 momentum;
} Totals;

/* Copies the balls; there must be at least one. */
Engine *engine_create(const World *world, const Ball *balls, size_t count);
Engine *engine_clone(const Engine *engine);
void engine_destroy(Engine *engine);
size_t engine_bytes(const Engine *engine);

/* Works toward the limit and says why it stopped; it can resume from anywhere. `collision` is
 * scratch space that holds a collision after STOP_COLLISION. The exact engine leaves its tick
 * unset, as it knows nothing of ticks. */
Stop engine_advance(Engine *engine, Limit limit, Budget *budget, Collision *collision);

/* The time of the latest contact, or of the tick in progress. */
double engine_time(const Engine *engine);

/* Whether it is known that nothing will ever collide again. */
bool engine_is_idle(Engine *engine);

/* A ball at time t, which must not lie past the limit that was last reached or the collision last
 * returned. The stepped engines have only their present state and ignore t. */
Ball engine_ball(const Engine *engine, BallId id, double t);
Totals engine_totals(const Engine *engine, double t);

const World *engine_world(const Engine *engine);
size_t engine_count(const Engine *engine);
const Tally *engine_tally(const Engine *engine);
const Stuck *engine_stuck(const Engine *engine);

#endif
