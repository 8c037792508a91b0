#include "physics/queue.h"

#include "text/memory.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    uint64_t time; /* the bits of a double; for one that is not negative, they sort as it does */
    uint64_t key;  /* the rank, then the id */
} Node;

/* Node 1 is the root, node n has children 2n and 2n + 1, and ball i is node count + i. Some leaves
 * are a level short of the full depth. They play one more round, against node 0, which never wins,
 * so that all paths are equally long. */
struct Queue {
    size_t count;
    int depth;
    Node *nodes;
};

static int depth_of(uint64_t node)
{
    return 63 - __builtin_clzll(node);
}

/* Ties are rare, so they can afford a branch; the rest is done with a mask. */
static Node earlier(Node a, Node b)
{
    if (a.time == b.time)
        return a.key < b.key ? a : b;
    const uint64_t take_b = -(uint64_t)(b.time < a.time);
    return (Node){b.time < a.time ? b.time : a.time, a.key ^ ((a.key ^ b.key) & take_b)};
}

void queue_set(Queue *queue, BallId id, double time, uint64_t rank)
{
    Node *nodes = queue->nodes, winner = {0, rank * QUEUE_IDS + id};
    memcpy(&winner.time, &time, sizeof time);
    size_t at = queue->count + id;
    for (int steps = queue->depth; steps > 0; steps--, at /= 2) {
        nodes[at] = winner;
        winner = earlier(winner, nodes[at ^ 1]);
    }
    nodes[1] = winner;
}

Pending queue_first(const Queue *queue)
{
    Pending first = {.id = (BallId)(queue->nodes[1].key % QUEUE_IDS)};
    memcpy(&first.time, &queue->nodes[1].time, sizeof first.time);
    return first;
}

BallId queue_first_near(const Queue *queue, BallId id, int depth)
{
    const uint64_t leaf = queue->count + id;

    return (BallId)(queue->nodes[leaf >> (depth_of(leaf) - depth)].key % QUEUE_IDS);
}

void queue_prefetch(const Queue *queue, BallId id)
{
    for (int up = 0; up < 4; up++) /* higher nodes are shared by so many that they stay cached */
        __builtin_prefetch(&queue->nodes[(queue->count + id) >> up]);
}

Queue *queue_create(size_t count)
{
    assert(count <= QUEUE_IDS);
    Queue *queue = memory_new(1, sizeof *queue);
    queue->count = count;
    queue->nodes = memory_aligned(NULL, 2 * count, sizeof *queue->nodes);
    queue->depth = depth_of(2 * count - 1);
    queue->nodes[0].time = UINT64_MAX;
    for (size_t at = 2 * count - 1; at > 0; at--)
        queue->nodes[at] = at >= count ? (Node){0, at - count}
                                       : earlier(queue->nodes[2 * at], queue->nodes[2 * at + 1]);
    return queue;
}

Queue *queue_clone(const Queue *queue)
{
    Queue *clone = memory_copy(queue, 1, sizeof *queue);
    clone->nodes = memory_aligned(queue->nodes, 2 * queue->count, sizeof *queue->nodes);
    return clone;
}

void queue_destroy(Queue *queue)
{
    free(queue->nodes);
    free(queue);
}

size_t queue_bytes(const Queue *queue)
{
    return sizeof *queue + 2 * queue->count * sizeof(Node);
}
