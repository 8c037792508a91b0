/* A timeline moves a source to any moment, earlier or later.
 *
 * A source can only go forward. So the timeline keeps snapshots, which are copies of the source
 * at earlier moments. To go back, it copies a snapshot from before the goal and replays from
 * there. */
#ifndef CAROM_REPLAY_TIMELINE_TIMELINE_H
#define CAROM_REPLAY_TIMELINE_TIMELINE_H

#include "replay/timeline/series.h"

/* Callbacks that write logs and printed rows. Each event and each tick is reported only once,
 * when the run first reaches it. A replay reports nothing again. */
typedef struct {
    void (*event)(void *context, const Event *event);  /* called for each event; may be NULL */
    void (*tick)(void *context, const Source *source); /* called at recorded ticks; may be NULL */
    int64_t every; /* the multiples of this number are the recorded ticks; 0 records none */
    void *context; /* passed to both callbacks */
} Recorder;

#define NO_RECORDER ((Recorder){.context = NULL})

/* The memory that the view allows for snapshots, in bytes. */
#define HISTORY_CAP ((size_t)64 << 20)

typedef struct Timeline Timeline;

/* Creates a timeline, which takes ownership of `source`. The source must be at tick 0.
 * `history_cap` limits the memory for snapshots, in bytes. Pass 0 for a run that only goes
 * forward: the timeline then keeps no snapshots and no time series, and stops only at the
 * recorder's ticks. */
Timeline *timeline_create(Source source, size_t history_cap, Recorder recorder);
void timeline_destroy(Timeline *timeline);

/* Lets timeline_seek() pass events without stopping, which is faster, unless the recorder wants
 * them. The timeline must then only go forward, to ticks and times. */
void timeline_skip_events(Timeline *timeline);

/* Goes back to tick 0 after a revision of the source (SourceOps.revise), and forgets the snapshots
 * and the samples. The recorder gets no event up to the moment `recorded` again. */
void timeline_start_revised(Timeline *timeline, Moment recorded);

/* Moves the source toward `goal`, and returns STOP_GOAL when it is there. If it stops before the
 * goal, call it again with the same goal. It returns STOP_EVENT at each event on the way. It
 * returns STOP_TICK at ticks that are recorded or sampled, and at each of the last ticks before the
 * goal, so that the caller can draw the balls' trails. */
StopReason timeline_seek(Timeline *timeline, Moment goal, Budget *budget);

/* Returns a separate source at the latest known moment before event number n. The timeline does
 * not move. Free the source with source_end(). */
Source timeline_copy_before(const Timeline *timeline, uint64_t n);

/* Returns the source, at the timeline's present moment. */
const Source *timeline_source(const Timeline *timeline);

/* Returns the samples of the run so far, for the graphs. */
const TimeSeries *timeline_series(const Timeline *timeline);

/* Returns an estimate of the memory that the snapshots use. */
size_t timeline_history_bytes(const Timeline *timeline);

/* Returns the number of the latest event that the timeline has ever reached. Going back does not
 * lower it. */
uint64_t timeline_events_seen(const Timeline *timeline);

#endif
