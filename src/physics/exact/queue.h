/* The exact engine's priority queue. It holds an *agenda* for each ball, and finds the ball whose
 * next event comes first. At equal times, leaving a cell comes first, and then the contact of the
 * pair with the lower ids.
 *
 * The queue is a tournament tree: the balls are the leaves of a binary tree, and each node holds
 * the earlier of its two children. Changing a leaf updates one path toward the root, with almost no
 * branch that the processor could predict wrongly. That makes it faster here than a heap or a
 * calendar queue. */
#ifndef CAROM_PHYSICS_EXACT_QUEUE_H
#define CAROM_PHYSICS_EXACT_QUEUE_H

#include "physics/exact/plan.h"
#include "physics/grid.h"
#include "physics/hints.h"

/* The two things that may happen to a ball next. Both times are from 0 to INFINITY. */
typedef struct {
    Plan plan;
    double exit_time; /* when the ball leaves its cell of the grid */
    CellSide exit_side;
} Agenda;

static inline bool agenda_exits_first(const Agenda *agenda)
{
    return agenda->exit_time <= agenda->plan.time;
}

/* Returns the time of the ball's next event. */
static inline double agenda_time(const Agenda *agenda)
{
    return smaller(agenda->exit_time, agenda->plan.time);
}

/* A node holds the leading bits of a time in its high bits, and a ball's id in its low bits. */
typedef uint64_t QueueNode;

typedef struct {
    Agenda *agendas; /* indexed by id; call queue_update() after changing one */
    /* Node 1 is the root, node n has the children 2n and 2n + 1, and ball i is node count + i. */
    QueueNode *nodes;
    size_t count;
    int depth;
} Queue;

/* Makes a queue for `count` balls, which all have the same agenda. Free it with queue_free(). */
Queue queue_create(size_t count, Agenda agenda);
Queue queue_copy(const Queue *queue);
void queue_free(Queue *queue);

/* Returns the heap memory that a copy would take. */
size_t queue_bytes(const Queue *queue);

/* Returns the ball whose event comes first. The ball stays in the queue. */
static inline BallId queue_first(const Queue *queue)
{
    return (BallId)(queue->nodes[1] % QUEUE_IDS);
}

/* Takes the first ball out of the queue, until the next queue_update() for that ball. The next
 * event then does not depend on the ball's new plan, unless that plan comes sooner, which is rare.
 * So the processor can begin the next event while it still computes the plan. */
void queue_pop(Queue *queue);

/* Moves a ball to the place that its agenda gives it. */
void queue_update(Queue *queue, BallId id);

/* Predicts a ball whose event comes soon, for prefetching. The tree has about 2^depth subtrees at
 * the given depth. Returns the earliest ball of the subtree that holds `id`. That ball will be
 * first after about 2^depth events. The queue must have at least 2^depth balls. */
static inline BallId queue_first_near(const Queue *queue, BallId id, int depth)
{
    return (BallId)(queue->nodes[(queue->count + id) >> (queue->depth - depth)] % QUEUE_IDS);
}

/* Prefetches a ball's agenda, and the lowest nodes above the ball. Higher nodes are used so often
 * that they stay in the cache. */
ALWAYS_INLINE void queue_prefetch(const Queue *queue, BallId id)
{
    __builtin_prefetch(&queue->agendas[id]);
#pragma GCC unroll 3
    for (int up = 0; up < 3; up++)
        __builtin_prefetch(&queue->nodes[(queue->count + id) >> up]);
}

#endif
