/* The common interface of the engines. An engine moves the balls of a World forward in time, and
 * reports each collision. World.engine says which kind engine_create() makes.
 *
 * The exact engine jumps from one contact to the next. The other engines are *stepped*: they go
 * from tick to tick. A *tick* is one time step, of length World.dt. docs/engines.md compares
 * them. */
#ifndef CAROM_PHYSICS_ENGINE_H
#define CAROM_PHYSICS_ENGINE_H

#include "base/work.h"
#include "physics/collision.h"
#include "physics/rest.h"

/* A moment of a run, both as a tick and as a time. When it is used as a limit, the exact engine
 * handles the contacts up to and including time t, and a stepped engine finishes tick `tick`. */
typedef struct {
    int64_t tick;
    double t;
} EngineTime;

/* No run goes past this tick. */
#define LAST_TICK INT64_C(1000000000000000)

/* The totals of a run so far. */
typedef struct {
    uint64_t ball_collisions, wall_collisions, obstacle_collisions;
    uint64_t false_hits; /* collisions of two balls that were already parting */
    /* The number of resting contacts, which hold a ball up but are not reported as collisions. */
    uint64_t rest_contacts;
    /* The total impulse on the walls, from collisions and resting contacts. */
    double wall_impulse;
    bool at_rest; /* the scene has stopped for ever, and every velocity is 0 */
    /* The time when at_rest became true. */
    double rest_time;
} RunStats;

static inline uint64_t stats_collisions(const RunStats *stats)
{
    return stats->ball_collisions + stats->wall_collisions + stats->obstacle_collisions;
}

typedef enum {
    NOT_STUCK,
    STUCK_JAM,   /* a chain of touching balls keeps colliding between walls or obstacles */
    STUCK_BURST, /* too many contacts at one instant */
} StuckKind;

/* The most balls that a Stuck lists by id. */
enum { STUCK_MOST_NAMED = 10 };

/* Why the exact engine could not go on past time t. */
typedef struct {
    StuckKind kind;
    double t;
    Partner ends[2];              /* for a jam: the two surfaces that hold the balls */
    uint64_t contacts;            /* for a burst: the limit that was passed */
    size_t count;                 /* the number of balls involved */
    BallId ids[STUCK_MOST_NAMED]; /* the lowest ids of these balls */
} Stuck;

/* The force with which a ball, a wall or an obstacle presses on a ball. */
typedef struct {
    Partner partner;
    double strength;
} Force;

enum { MOST_FORCES = 4 };

/* The strongest forces on one ball, with the strongest first. */
typedef struct {
    Force items[MOST_FORCES];
    size_t count;
} BallForces;

typedef struct Engine Engine;

/* The functions that each kind of engine provides. Most are called by the engine_ function of the
 * same name below, which describes them. */
typedef struct {
    Engine *(*create)(const World *world, const Ball *balls, size_t count);
    Engine *(*clone)(const Engine *engine);
    void (*destroy)(Engine *engine);
    size_t (*bytes)(const Engine *engine);
    StopReason (*advance)(Engine *engine, EngineTime limit, Budget *budget, Collision *collision);
    bool (*is_idle)(const Engine *engine); /* NULL if this kind of engine cannot tell */
    void (*balls)(const Engine *engine, BallId first, size_t count, double t, Ball *balls);
    /* Returns the forces on a ball. NULL in an engine whose contacts take no time, and so have no
     * force. */
    BallForces (*forces)(const Engine *engine, BallId id);
    /* Saves or loads; see saved_state.h. */
    void (*transfer)(Engine *engine, Transfer *transfer);
} EngineOps;

extern const EngineOps EXACT_OPS, STEPPED_OPS, SOLVER_OPS;

/* The state that all engines have. It is the first member of each engine's own struct. */
struct Engine {
    const EngineOps *ops;
    World world;
    /* The number of balls. */
    size_t count;
    /* The moment at which this engine started: 0, or the moment at which a loaded run was saved. */
    EngineTime start;
    double time; /* the time of the latest contact, or the end of the tick in progress */
    RunStats stats;
    Stuck stuck;
    Rest rest;
    bool prefetches; /* prefetch memory; this changes the speed but no result */
};

/* Makes an engine with a copy of the balls. There must be at least one ball. If `state` was saved
 * with this world and these balls, and loads without an error, the engine continues the saved run.
 * Otherwise it starts at time 0. Free the engine with engine_destroy(). */
Engine *engine_create(const World *world, const Ball *balls, size_t count, const SavedState *state);

/* Returns an independent copy, which continues the run with the same results, bit for bit. */
Engine *engine_clone(const Engine *engine);
void engine_destroy(Engine *engine);

/* Saves the engine's state at time `now`. With this state, engine_create() can continue the run.
 * The caller frees the state with saved_state_free(). `balls` are the balls at time `now`. A
 * stepped engine must be between two ticks, or just after a collision, and its `now` is the time of
 * the last finished tick. */
SavedState engine_save(Engine *engine, double now, const Ball *balls);

/* Returns the memory that a clone would take. */
size_t engine_bytes(const Engine *engine);

/* Runs the engine toward `limit`, and subtracts the work from `budget`. The result says why it
 * stopped:
 *
 *     STOP_GOAL     The limit was reached, or the scene is at rest.
 *     STOP_EVENT    A collision happened, and `collision` holds it.
 *     STOP_BUDGET   The budget ran out. Call again to continue.
 *     STOP_FAILED   The engine cannot go on. Engine.stuck says why.
 *
 * After any result except STOP_EVENT, the contents of `collision` mean nothing. */
StopReason engine_advance(Engine *engine, EngineTime limit, Budget *budget, Collision *collision);

/* Returns a ball at time t. The time must not be later than the limit that was last reached, or the
 * collision that was last returned. A stepped engine has only its present state, and ignores t. */
Ball engine_ball(const Engine *engine, BallId id, double t);

/* Does engine_ball() for `count` balls, from the id `first` on. */
void engine_balls(const Engine *engine, BallId first, size_t count, double t, Ball *balls);

/* Returns whether a ball lies still at time t, by the rules of rest.h. The limits on t are those of
 * engine_ball(). */
bool engine_ball_is_resting(const Engine *engine, BallId id, double t);

/* Returns true if the engine knows that nothing will collide again. */
bool engine_is_idle(const Engine *engine);

#endif
