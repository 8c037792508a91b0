/* Snapshots of a run to replay from. When they outgrow their cap they are thinned, most of all far
 * from the newest one, so going back a little stays cheap however long the run. */
#ifndef CAROM_TIMELINE_HISTORY_H
#define CAROM_TIMELINE_HISTORY_H

#include "timeline/run.h"

#define HISTORY_CAP ((size_t)64 << 20)

enum {
    HISTORY_FEWEST = 2, /* snapshots, even of a scene so large that they exceed the cap */
    HISTORY_MOST = 500,
};

typedef struct {
    Run *snapshots; /* in the order of the run */
    size_t count, capacity;
    size_t cap; /* in bytes; 0 keeps nothing */
} History;

void history_clear(History *history);
void history_add(History *history, const Run *run);
size_t history_bytes(const History *history);

/* The latest snapshot from which the goal, and all collisions of its tick, lie ahead; or NULL. */
const Run *history_before(const History *history, Moment goal);

#endif
