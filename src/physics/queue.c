#include "physics/queue.h"

#include "text/memory.h"

#include <stdlib.h>

static const double SETS_PER_BUCKET = 3;

/* Values of Node.previous for a node that is in no bucket. */
#define IN_HEAP (UINT32_MAX - 1)
#define BEYOND_CALENDAR UINT32_MAX

typedef struct {
    double time;
    uint64_t rank;
} Node;

/* A bucket is a ring of links. The first `count` links are the balls', the rest the buckets'. */
typedef struct {
    uint32_t previous;
    uint32_t next; /* or the place in the heap */
} Link;

struct Queue {
    size_t count, bucket_count;
    double start, buckets_per_time;
    size_t current; /* this bucket and all before it have been poured into the heap */
    size_t sets;    /* since `start` */
    Node *nodes;
    Link *links;
    BallId *heap;
    size_t heap_size;
};

/* ---- The heap ---- */

static bool comes_before(const Queue *queue, BallId a, BallId b)
{
    const Node *first = &queue->nodes[a], *second = &queue->nodes[b];
    return first->time == second->time ? first->rank < second->rank : first->time < second->time;
}

static void heap_put(Queue *queue, size_t place, BallId id)
{
    queue->heap[place] = id;
    queue->links[id] = (Link){IN_HEAP, (uint32_t)place};
}

static void heap_rise(Queue *queue, size_t hole, BallId id)
{
    while (hole > 0 && comes_before(queue, id, queue->heap[(hole - 1) / 2])) {
        heap_put(queue, hole, queue->heap[(hole - 1) / 2]);
        hole = (hole - 1) / 2;
    }
    heap_put(queue, hole, id);
}

static void heap_remove(Queue *queue, size_t hole)
{
    const BallId last = queue->heap[--queue->heap_size];
    if (hole == queue->heap_size)
        return;
    for (size_t child; (child = 2 * hole + 1) < queue->heap_size; hole = child) {
        if (child + 1 < queue->heap_size)
            child += comes_before(queue, queue->heap[child + 1], queue->heap[child]);
        if (!comes_before(queue, queue->heap[child], last))
            break;
        heap_put(queue, hole, queue->heap[child]);
    }
    heap_rise(queue, hole, last);
}

/* ---- The calendar ---- */

static void file_entry(Queue *queue, BallId id)
{
    const double bucket = (queue->nodes[id].time - queue->start) * queue->buckets_per_time;
    if (bucket < (double)(queue->current + 1)) {
        heap_rise(queue, queue->heap_size++, id);
    } else if (bucket < (double)queue->bucket_count) {
        const uint32_t head = (uint32_t)queue->count + (uint32_t)bucket;
        queue->links[id] = (Link){head, queue->links[head].next};
        queue->links[queue->links[head].next].previous = id;
        queue->links[head].next = id;
    } else {
        queue->links[id].previous = BEYOND_CALENDAR;
    }
}

static void withdraw_entry(Queue *queue, BallId id)
{
    const Link link = queue->links[id];
    if (link.previous == IN_HEAP) {
        heap_remove(queue, link.next);
    } else if (link.previous != BEYOND_CALENDAR) {
        queue->links[link.previous].next = link.next;
        queue->links[link.next].previous = link.previous;
    }
}

static void pour_next_bucket(Queue *queue)
{
    const uint32_t head = (uint32_t)(queue->count + ++queue->current);
    for (uint32_t id = queue->links[head].next, next; id != head; id = next) {
        next = queue->links[id].next;
        heap_rise(queue, queue->heap_size++, id);
    }
}

/* Starts a new calendar at the earliest entry, with buckets cut for the recent rate of events.
 * Returns false if nothing is pending. */
static bool start_calendar(Queue *queue)
{
    double earliest = INFINITY;
    for (size_t i = 0; i < queue->count; i++)
        earliest = smaller(earliest, queue->nodes[i].time);
    if (isinf(earliest))
        return false;

    if (earliest > queue->start) {
        const double rate = (double)(queue->sets + 1) / (earliest - queue->start);
        queue->buckets_per_time = smaller(rate / SETS_PER_BUCKET, 1e300);
    }
    queue->start = earliest;
    queue->current = queue->sets = queue->heap_size = 0;
    for (uint32_t head = (uint32_t)queue->count; head < queue->count + queue->bucket_count; head++)
        queue->links[head] = (Link){head, head};
    for (BallId id = 0; id < queue->count; id++)
        file_entry(queue, id);
    return true;
}

void queue_set(Queue *queue, BallId id, double time, uint64_t rank)
{
    withdraw_entry(queue, id);
    queue->nodes[id] = (Node){time, rank};
    file_entry(queue, id);
    queue->sets++;
}

Pending queue_first(Queue *queue)
{
    while (queue->heap_size == 0 && queue->current + 1 < queue->bucket_count)
        pour_next_bucket(queue);
    const bool buckets_too_wide = queue->sets > 8 * queue->bucket_count;
    if ((queue->heap_size == 0 || buckets_too_wide) && !start_calendar(queue))
        return (Pending){INFINITY, NO_BALL};
    return (Pending){queue->nodes[queue->heap[0]].time, queue->heap[0]};
}

Queue *queue_create(size_t count, double interval)
{
    Queue *queue = memory_new(1, sizeof *queue);
    queue->count = count;
    queue->bucket_count = count + 32;
    queue->buckets_per_time = 1 / (SETS_PER_BUCKET * smaller(larger(interval, 1e-300), 1e300));
    queue->nodes = memory_new(count, sizeof *queue->nodes);
    queue->links = memory_new(count + queue->bucket_count, sizeof *queue->links);
    queue->heap = memory_new(count, sizeof *queue->heap);
    start_calendar(queue);
    return queue;
}

Queue *queue_clone(const Queue *queue)
{
    Queue *clone = memory_copy(queue, 1, sizeof *queue);
    clone->nodes = memory_copy(queue->nodes, queue->count, sizeof *queue->nodes);
    clone->links = memory_copy(queue->links, queue->count + queue->bucket_count, sizeof(Link));
    clone->heap = memory_copy(queue->heap, queue->count, sizeof *queue->heap);
    return clone;
}

void queue_destroy(Queue *queue)
{
    free(queue->nodes);
    free(queue->links);
    free(queue->heap);
    free(queue);
}

size_t queue_bytes(const Queue *queue)
{
    return sizeof *queue + queue->count * (sizeof(Node) + sizeof(Link) + sizeof(BallId)) +
           queue->bucket_count * sizeof(Link);
}
