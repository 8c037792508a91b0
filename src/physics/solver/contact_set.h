/* Finds the solver's contacts for each tick. Box2D calls this work the broad phase.
 *
 * A *contact* is two balls, or a ball and a surface, that may touch within the tick. A *surface* is
 * a wall or an obstacle. A ball's *step* is its velocity times dt. The solver divides each tick
 * into equal *substeps*.
 *
 * Each ball has *fat bounds*: the ball with a margin around it, stretched along its step if the
 * ball is fast. A contact exists while the fat bounds overlap. The search for a ball's contacts is
 * repeated only when the ball needs new fat bounds. So a pile of balls costs almost nothing, and a
 * fast ball adds no work for the other balls.
 *
 * In this file a BallId is an index into the solver's array of balls, and not the id in the
 * scene. */
#ifndef CAROM_PHYSICS_SOLVER_CONTACT_SET_H
#define CAROM_PHYSICS_SOLVER_CONTACT_SET_H

#include "base/work.h"
#include "physics/collision.h"
#include "physics/hints.h"

/* The margin of the fat bounds, as a fraction of the ball's radius. */
static const double BOUNDS_MARGIN = 0.2;

/* A ball gets new fat bounds when its step would take it further than this fraction of its radius
 * from their centre. The rest of the margin is for the moves that contacts cause within a tick. */
static const double BOUNDS_MAX_OFFSET = 0.1;

/* A contact between ball a, and a ball or surface b. The struct fills one cache line (64 bytes). */
typedef struct {
    Vec2 normal; /* the unit vector from a to b; constant for a whole tick */
    /* The fractions of a change in relative velocity that a and b take. For a surface they are 1
     * and 0. For two balls:
     *
     *     m_b / (m_a + m_b)   and   m_a / (m_a + m_b)
     */
    double mass_shares[2];
    /* The impulse of one substep, divided by the reduced mass. The reduced mass is m_a for a
     * surface, and m_a m_b / (m_a + m_b) for two balls. So this value is a speed: the change in
     * relative velocity along the normal. It is Box2D's normalImpulse / normalMass, and is never
     * negative. */
    double normal_impulse;
    double separation; /* the gap at the start of the tick; negative for an overlap */
    /* If positive, the speed at which a and b may still close. If negative, the speed at which they
     * must move apart. */
    double velocity_bias;
    BallId a;
    /* A ball with a higher index than a. For a surface: a Wall, or WALL_COUNT plus an
     * ObstacleId. */
    uint32_t b;
} Contact;

typedef struct {
    Contact *items;
    size_t count, capacity;
} ContactList;

typedef struct {
    BallId a, b;
} BallPair;

/* A ball's fat bounds: a circle of radius r that moves from centre - half_step to
 * centre + half_step during the tick. Box2D uses a box (a fat AABB) for this job. */
typedef struct {
    Vec2 centre;    /* the middle of the ball's step */
    Vec2 half_step; /* half of the ball's step, or zero if the ball is slow */
    double r;       /* the ball's radius plus the margin */
    double extent;  /* the radius of a circle around the whole shape: r + |half_step| */
} FatBounds;

/* A ball's entry in the grid of cells. It is a copy of the values that a search needs, so that
 * neighbours lie together in memory. */
typedef struct {
    Vec2 centre;
    double extent;
    BallId id;
    bool is_new;
} Proxy;

/* All contacts of a tick, and the data that finds them. */
typedef struct {
    ContactList pairs;    /* the contacts between two balls */
    ContactList surfaces; /* the contacts with walls and obstacles, sorted by ball */
    size_t count;         /* the number of balls */
    /* The largest radius that is at most twice the mean radius. It sets the width of the cells. A
     * larger ball gets new fat bounds in every tick. */
    double common_r;
    FatBounds *fat_bounds;
    bool *is_new;    /* for each ball: it got new fat bounds in this tick */
    size_t renewals; /* the number of new fat bounds since the last contact_set_reorder() */
    size_t next;     /* the next proxy whose neighbours must be searched */

    /* The grid. The centres of the fat bounds are sorted into square cells. The table of cells
     * wraps around, so distant cells may share an entry. */
    double cell_width;
    size_t columns, rows; /* both powers of two */
    uint32_t *starts;     /* cell i holds proxies[starts[i]] to proxies[starts[i + 1] - 1] */
    Proxy *proxies;

    /* The pairs that are kept from the last tick and that the search will find again, so that no
     * pair is added twice. The partners b of ball a start at kept[kept_starts[a]], and end where
     * those of the next ball start. */
    uint32_t *kept_starts, *kept;
    size_t kept_capacity;

    BallPair *scratch; /* working memory, which holds nothing between calls */
    size_t scratch_capacity;
} ContactSet;

/* Returns a set with no contacts yet. Free it with contact_set_free(). */
ContactSet contact_set_create(const World *world, const Ball *balls, size_t count);

/* Returns a copy that shares no memory with the original. */
ContactSet contact_set_copy(const ContactSet *contacts);
void contact_set_free(ContactSet *contacts);

/* Returns the heap memory that a copy would take. */
size_t contact_set_bytes(const ContactSet *contacts);

/* Starts to update the contacts for the coming tick. Call contact_set_continue_update() next. A
 * contact that remains keeps its normal impulse, because the solver applies that impulse again as
 * its first guess (the *warm start*). A new contact has only a, b and mass_shares set. */
void contact_set_begin_update(ContactSet *contacts, const World *world, const Ball *balls,
                              Budget *budget);

/* Searches for new pairs while the budget lasts. Returns true when the lists are complete. If the
 * result is false, call it again with more budget. */
bool contact_set_continue_update(ContactSet *contacts, const World *world, const Ball *balls,
                                 Budget *budget);

/* Calls `visit` for every ball whose fat bounds have their centre within `reach` of the point `at`,
 * and perhaps for other balls. `at` is measured from the corner World.box.min. Returns the work
 * done: the number of cells plus the number of balls visited. */
size_t contact_set_visit(const ContactSet *contacts, Vec2 at, double reach,
                         void (*visit)(void *context, BallId id), void *context);

/* Sorts the arrays `balls` and `ids` by cell, so that neighbours lie close in memory. The indices
 * in the contacts are changed to match. Call this only between ticks. */
void contact_set_reorder(ContactSet *contacts, const World *world, Ball *balls, BallId *ids);

/* Rebuilds the mass shares and the grid after a saved state is loaded. The fat bounds, and each
 * contact's a, b and normal_impulse, must already be set. */
void contact_set_restore(ContactSet *contacts, const World *world, const Ball *balls);

/* A list of fewer pairs than this stays in the processor's caches, with its balls. */
enum { PAIRS_IN_CACHE = 40000 };

/* Prefetches for a loop that is at pair i: the records of the balls of the pair that is `lead`
 * places ahead, and a pair still further ahead. `records` is an array indexed by ball, with items
 * of `size` bytes. */
ALWAYS_INLINE void prefetch_pair(ContactList pairs, size_t i, size_t lead, const void *records,
                                 size_t size)
{
    if (pairs.count < PAIRS_IN_CACHE || i + 4 * lead >= pairs.count)
        return;
    __builtin_prefetch(&pairs.items[i + 4 * lead].a);
    __builtin_prefetch((const char *)records + pairs.items[i + lead].a * size);
    __builtin_prefetch((const char *)records + pairs.items[i + lead].b * size);
}

/* The lead for a loop that takes the pairs in their order. */
enum { PAIR_LEAD = 32 };

/* Returns the wall or obstacle of a contact in ContactSet.surfaces. */
static inline Partner contact_surface(const Contact *contact)
{
    return contact->b < WALL_COUNT ? WALL_PARTNER((Wall)contact->b)
                                   : OBSTACLE_PARTNER(contact->b - WALL_COUNT);
}

#endif
