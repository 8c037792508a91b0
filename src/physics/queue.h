/* The event queue: one pending time for each ball, served in order of time, then of rank.
 *
 * It is a calendar. The near future is cut into buckets of a few events each, which are plain
 * lists, and only the current bucket is kept in order, as a heap. So the cost of an event does not
 * grow with the number of balls. How the buckets are cut never affects the order. */
#ifndef CAROM_PHYSICS_QUEUE_H
#define CAROM_PHYSICS_QUEUE_H

#include "physics/world.h"

typedef struct Queue Queue;

typedef struct {
    double time; /* INFINITY if nothing is pending */
    BallId id;
} Pending;

/* Every ball starts out due at time 0 with rank 0. `interval` is a first guess at the time from
 * one event to the next. */
Queue *queue_create(size_t count, double interval);
Queue *queue_clone(const Queue *queue);
void queue_destroy(Queue *queue);
size_t queue_bytes(const Queue *queue);

/* Replaces a ball's entry. `time` may be INFINITY. */
void queue_set(Queue *queue, BallId id, double time, uint64_t rank);

/* The first entry, which stays in the queue. */
Pending queue_first(Queue *queue);

#endif
