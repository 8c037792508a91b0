/* A ball's *plan* in the exact engine: the first of its coming contacts that has been found so
 * far. */
#ifndef CAROM_PHYSICS_EXACT_PLAN_H
#define CAROM_PHYSICS_EXACT_PLAN_H

#include "physics/world.h"

/* The ids of the balls in the queue must be less than this. */
#define QUEUE_IDS (UINT32_C(1) << 21)

/* A partner as one number. Of two contacts at one time, the one with the lower number comes first:
 * balls, then walls, then obstacles. A ball's number is its id. */
typedef uint32_t PartnerNumber;
#define FIRST_WALL QUEUE_IDS
#define FIRST_OBSTACLE (FIRST_WALL + WALL_COUNT)

typedef struct {
    double time; /* INFINITY if no contact has been found; the other fields then mean nothing */
    PartnerNumber partner;
    /* A partner ball's Body.contacts when the plan was made. The plan is stale if that count has
     * changed. */
    uint32_t partner_contacts;
} Plan;

#define NO_PLAN ((Plan){.time = INFINITY})

/* Replaces the plan with `other` if that contact comes first. */
static inline void plan_consider(Plan *plan, Plan other)
{
    if (other.time < plan->time || (other.time == plan->time && other.partner < plan->partner))
        *plan = other;
}

#endif
