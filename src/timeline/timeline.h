/* A run that can go to any moment, earlier or later, by snapshots and replay. */
#ifndef CAROM_TIMELINE_TIMELINE_H
#define CAROM_TIMELINE_TIMELINE_H

#include "timeline/history.h"
#include "timeline/series.h"

/* Is told of each collision, and of every so many ticks, once: never again in a replay. */
typedef struct {
    void (*collision)(void *context, const Collision *collision); /* or NULL */
    void (*tick)(void *context, const Run *run);                  /* or NULL */
    int64_t every;
    void *context;
} Recorder;

#define NO_RECORDER ((Recorder){.context = NULL})

typedef struct Timeline Timeline;

/* Borrows the scene. `history_cap` is in bytes. */
Timeline *timeline_create(const Scene *scene, EngineKind engine, size_t history_cap,
                          Recorder recorder);
void timeline_destroy(Timeline *timeline);

/* Works toward the goal, stopping at each collision on the way. STOP_LIMIT means that it is there.
 * Call again with the same goal to go on. */
Stop timeline_seek(Timeline *timeline, Moment goal, Budget *budget);

/* A separate run, for run_end(), that has not yet reached collision n but is as near as can be. */
Run timeline_fork_before(const Timeline *timeline, uint64_t n);

const Run *timeline_run(const Timeline *timeline);
const Series *timeline_series(const Timeline *timeline);
size_t timeline_history_bytes(const Timeline *timeline);

/* The most collisions that it has ever passed. */
uint64_t timeline_collisions_seen(const Timeline *timeline);

#endif
