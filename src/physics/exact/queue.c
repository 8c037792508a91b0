#include "physics/exact/queue.h"

#include "base/memory.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* An update usually changes only the nodes near its leaf. The processor cannot predict how many, so
 * this many levels are updated without a test. */
enum { LOW_LEVELS = 4 };

static_assert(sizeof(QueueNode) == sizeof(double), "a node is made of the bits of a time");

/* The bits of a non-negative double sort in the same order as its value. So nodes can be compared
 * as integers, unless their times agree to nine digits. */
static QueueNode node_of(double time, BallId id)
{
    uint64_t bits = 0;
    memcpy(&bits, &time, sizeof bits);
    return (bits << 1) / QUEUE_IDS * QUEUE_IDS + id; /* the shift drops the sign */
}

static BallId id_of(QueueNode node)
{
    return (BallId)(node % QUEUE_IDS);
}

/* Of two events at one time, the one with the lower rank comes first. */
static uint64_t rank_of(const Agenda *agenda, uint64_t id)
{
    const uint64_t other = agenda->plan.partner;
    if (agenda_exits_first(agenda))
        return 0;
    return id < other ? id << 32 | other : other << 32 | id;
}

/* If this function were part of play(), Clang would compile all of play() to branches. */
NEVER_INLINE QueueNode break_tie(const Agenda *agendas, QueueNode a, QueueNode b)
{
    const Agenda *first = &agendas[id_of(a)], *second = &agendas[id_of(b)];
    if (agenda_time(first) != agenda_time(second))
        return agenda_time(first) < agenda_time(second) ? a : b;
    return rank_of(first, id_of(a)) <= rank_of(second, id_of(b)) ? a : b;
}

/* Stores `winner` in node `at`, and returns the winner for that node's parent. The root is compared
 * with node 0. */
static inline QueueNode play(const Agenda *agendas, QueueNode *nodes, size_t at, QueueNode winner)
{
    const QueueNode rival = nodes[at ^ 1];
    nodes[at] = winner;
    if (RARELY((winner ^ rival) < QUEUE_IDS))
        return break_tie(agendas, winner, rival);
    return winner < rival ? winner : rival;
}

void queue_pop(Queue *queue)
{
    QueueNode *nodes = queue->nodes, winner = node_of(INFINITY, queue_first(queue));
    size_t at = queue->count + id_of(winner);
#pragma GCC unroll 4
    for (int steps = queue->depth; steps > 0; steps--, at /= 2)
        winner = play(queue->agendas, nodes, at, winner);
    nodes[1] = winner;
}

void queue_update(Queue *queue, BallId id)
{
    QueueNode *nodes = queue->nodes, winner = node_of(agenda_time(&queue->agendas[id]), id);
    size_t at = queue->count + id;
    if (queue->depth > LOW_LEVELS) {
#pragma GCC unroll 8
        for (int level = 0; level < LOW_LEVELS; level++, at /= 2)
            winner = play(queue->agendas, nodes, at, winner);
    }
    /* A node that keeps its winner changes nothing above it, unless that winner is this ball. */
    for (; at > 0 && (nodes[at] != winner || id_of(winner) == id); at /= 2)
        winner = play(queue->agendas, nodes, at, winner);
}

/* Some leaves are one level above the full depth. In queue_pop() they get one extra comparison,
 * with node 0, which is never the earlier. So every pop takes the same number of steps. */
Queue queue_create(size_t count, Agenda agenda)
{
    assert(count <= QUEUE_IDS);
    const Queue queue = {memory_aligned(NULL, count, sizeof(Agenda)),
                         memory_aligned(NULL, 2 * count, sizeof(QueueNode)), count,
                         63 - __builtin_clzll(2 * count - 1)};
    for (BallId id = 0; id < count; id++) {
        queue.agendas[id] = agenda;
        queue.nodes[count + id] = node_of(agenda_time(&agenda), id);
    }
    for (size_t at = count - 1; at > 0; at--)
        queue.nodes[at] = break_tie(queue.agendas, queue.nodes[2 * at], queue.nodes[2 * at + 1]);
    queue.nodes[0] = UINT64_MAX;
    return queue;
}

Queue queue_copy(const Queue *queue)
{
    Queue copy = *queue;
    copy.agendas = memory_aligned(queue->agendas, queue->count, sizeof(Agenda));
    copy.nodes = memory_aligned(queue->nodes, 2 * queue->count, sizeof(QueueNode));
    return copy;
}

void queue_free(Queue *queue)
{
    free(queue->agendas);
    free(queue->nodes);
}

size_t queue_bytes(const Queue *queue)
{
    return queue->count * (sizeof(Agenda) + 2 * sizeof(QueueNode));
}
