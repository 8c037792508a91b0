#include "replay/timeline/timeline.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* The work of printing one ball's row, in the units of Budget. */
enum { COST_OF_A_ROW = 20 };

enum {
    HISTORY_FEWEST = 2, /* keep this many snapshots even if they exceed the cap */
    HISTORY_MOST = 500,
};

/* The snapshots to replay from. When they exceed the cap, some are dropped, mostly far from the
 * newest snapshot. So a short step back stays cheap, however long the run is. */
typedef struct {
    Source *snapshots; /* in the order of the run */
    size_t count, capacity;
    size_t cap; /* in bytes */
} History;

struct Timeline {
    Source source;
    Moment goal; /* the goal of the latest timeline_seek() */
    History history;
    Budget until_snapshot; /* the work left before the next snapshot */
    Moment since;          /* when `until_snapshot` was last set */
    TimeSeries series;
    Recorder recorder;
    uint64_t events_seen;
    int64_t next_recorded_tick;
};

/* ---- Snapshots ---- */

/* Returns a measure of how far the run has gone. It grows roughly with the work of replaying the
 * run. */
static double progress(const Source *source)
{
    const uint64_t contacts = source->now.events + source->stats.rest_contacts;
    return (double)source->now.tick + (double)contacts;
}

static size_t snapshot_bytes(const Source *source)
{
    return sizeof *source + source->ops->bytes(source->state);
}

static void history_clear(History *history)
{
    for (size_t i = 0; i < history->count; i++)
        source_end(&history->snapshots[i]);
    free(history->snapshots);
    *history = (History){.cap = history->cap};
}

/* Drops the least useful snapshot. `focus` is the progress() of the present moment. The snapshot
 * with the smallest loss is dropped:
 *
 *     loss = (gap between its two neighbours) / (its distance from focus + 1) */
static void drop_one_snapshot(History *history, double focus)
{
    Source *snapshots = history->snapshots;
    size_t dropped = 0;
    double least_loss = INFINITY;
    for (size_t i = 0; i < history->count; i++) {
        const double here = progress(&snapshots[i]),
                     before = i > 0 ? progress(&snapshots[i - 1]) : 0;
        const double after =
            i + 1 < history->count ? progress(&snapshots[i + 1]) : larger(here, focus);
        const double loss = (after - before) / (fabs(here - focus) + 1);
        if (loss < least_loss) {
            least_loss = loss;
            dropped = i;
        }
    }
    source_end(&snapshots[dropped]);
    memmove(&snapshots[dropped], &snapshots[dropped + 1],
            (--history->count - dropped) * sizeof(Source));
}

/* Adds a snapshot of `source` and returns true. If the run has passed an existing snapshot after
 * the moment `since`, no new one is needed, and this returns false. */
static bool history_add(History *history, const Source *source, Moment since)
{
    for (size_t i = 0; i < history->count; i++) {
        const Source *taken = &history->snapshots[i];
        if ((taken->now.t > since.t || taken->now.events > since.events) &&
            progress(taken) <= progress(source))
            return false;
    }
    const size_t room = history->cap / snapshot_bytes(source);
    if (history->count >= HISTORY_MOST ||
        (history->count >= room && history->count >= HISTORY_FEWEST))
        drop_one_snapshot(history, progress(source));

    history->snapshots =
        memory_reserve(history->snapshots, &history->capacity, history->count + 1, sizeof(Source));
    size_t at = history->count++;
    for (; at > 0 && progress(&history->snapshots[at - 1]) > progress(source); at--)
        history->snapshots[at] = history->snapshots[at - 1];
    history->snapshots[at] = source_copy(source);
    return true;
}

/* Returns the latest snapshot that is strictly before the goal's event, or else before the
 * goal's tick. Returns NULL if there is none. A snapshot inside the goal's tick will not do: it
 * may be later than the goal, and a replay from it would skip events of that tick. */
static const Source *history_before(const History *history, Moment goal)
{
    for (size_t i = history->count; i-- > 0;) {
        const Moment taken = history->snapshots[i].now;
        if (goal.kind == AT_EVENT ? taken.events < goal.events : taken.tick < goal.tick)
            return &history->snapshots[i];
    }
    return NULL;
}

/* ---- Driving the source ---- */

/* Sets the work to do before the next snapshot. It is a few milliseconds of replay, and more in a
 * large scene, so that copying the source stays a small part of the work. */
static void plan_snapshot(Timeline *timeline, bool replaying)
{
    /* A replay waits twice as long, so that it first reaches the next existing snapshot, if any. */
    timeline->until_snapshot = (replaying ? 2 : 1) * (50000 + 10 * (Budget)timeline->source.count);
    timeline->since = timeline->source.now;
}

/* Gives the present tick to the time series and to the recorder, if they are due. Returns the
 * work done. */
static Budget record_tick(Timeline *timeline)
{
    const Source *source = &timeline->source;
    if (timeline->history.cap > 0 && source->now.tick == series_next_tick(&timeline->series))
        series_add(&timeline->series, source);
    if (source->now.tick != timeline->next_recorded_tick)
        return 1 + (Budget)source->count / 16;
    if (timeline->recorder.tick)
        timeline->recorder.tick(timeline->recorder.context, source);
    timeline->next_recorded_tick += timeline->recorder.every;
    return COST_OF_A_ROW * (Budget)source->count;
}

static void record_event(Timeline *timeline)
{
    const Event *event = &timeline->source.latest;
    if (event->n <= timeline->events_seen)
        return;
    timeline->events_seen = event->n;
    if (timeline->recorder.event)
        timeline->recorder.event(timeline->recorder.context, event);
}

Timeline *timeline_create(Source source, size_t history_cap, Recorder recorder)
{
    Timeline *timeline = memory_new(1, sizeof *timeline);
    timeline->source = source;
    timeline->history.cap = history_cap;
    timeline->series.stride = 1;
    timeline->recorder = recorder;
    timeline->next_recorded_tick = recorder.every > 0 ? 0 : INT64_MAX;
    plan_snapshot(timeline, false);
    record_tick(timeline);
    return timeline;
}

void timeline_destroy(Timeline *timeline)
{
    source_end(&timeline->source);
    history_clear(&timeline->history);
    free(timeline);
}

void timeline_skip_events(Timeline *timeline)
{
    timeline->source.may_skip_events = !timeline->recorder.event;
}

/* Returns a copy of `snapshot`. If that is NULL, returns a new source at tick 0. */
static Source restored(const Timeline *timeline, const Source *snapshot)
{
    return snapshot ? source_copy(snapshot) : timeline->source.ops->restart(&timeline->source);
}

void timeline_start_revised(Timeline *timeline, Moment recorded)
{
    const Source source = restored(timeline, NULL);
    source_end(&timeline->source);
    timeline->source = source;
    timeline->goal = source.now;
    history_clear(&timeline->history);
    timeline->series = (TimeSeries){.stride = 1};
    timeline->events_seen = 0;
    plan_snapshot(timeline, false);
    record_tick(timeline);

    const Recorder recorder = timeline->recorder;
    timeline->recorder.event = NULL;
    for (Budget budget = INT64_MAX; !moment_is_at(timeline->source.now, recorded);)
        timeline_seek(timeline, recorded, &budget);
    timeline->recorder = recorder;
}

/* A jump stops at each of its last 600 ticks, so that the balls leave trails. With over 1000
 * balls it stops at fewer ticks. Returns the first of those ticks. */
static int64_t first_trailed_tick(const Timeline *timeline, Moment goal)
{
    return goal.tick - (int64_t)(600000 / larger((double)timeline->source.count, 1000));
}

/* Replaces the source with a snapshot if the goal is in the past, or if a snapshot lets a jump
 * forward skip some work. */
static void jump_to_snapshot(Timeline *timeline, Moment goal)
{
    const Moment now = timeline->source.now,
                 ahead = moment_at_tick(first_trailed_tick(timeline, goal));
    const bool back = moment_is_past(now, goal);
    if (!back && (moment_is_at(timeline->goal, goal) || ahead.tick <= now.tick))
        return;
    const Source *snapshot = history_before(&timeline->history, back ? goal : ahead);
    if (!back && (!snapshot || snapshot->now.tick <= now.tick))
        return;
    const Source source = restored(timeline, snapshot);
    source_end(&timeline->source);
    timeline->source = source;
    plan_snapshot(timeline, true);
}

/* Returns the next moment to stop at: the goal, or an earlier tick that the recorder, the time
 * series or the trails need. */
static Moment next_stop(const Timeline *timeline, Moment goal)
{
    double tick = (double)timeline->next_recorded_tick; /* ticks are exact in a double */
    if (timeline->history.cap > 0) {
        const double trailed = larger((double)first_trailed_tick(timeline, goal),
                                      (double)moment_next_tick(timeline->source.now));
        tick = smaller(smaller(tick, trailed), (double)series_next_tick(&timeline->series));
    }
    if (tick < (double)goal.tick)
        return moment_at_tick((int64_t)tick);
    return goal.kind == AT_EVENT ? moment_at_tick(goal.tick) : goal;
}

StopReason timeline_seek(Timeline *timeline, Moment goal, Budget *budget)
{
    Source *source = &timeline->source;
    jump_to_snapshot(timeline, goal);
    timeline->goal = goal;
    if (moment_is_at(source->now, goal))
        return STOP_GOAL;
    if (*budget <= 0)
        return STOP_BUDGET;
    if (timeline->until_snapshot <= 0 && timeline->history.cap > 0)
        plan_snapshot(timeline, !history_add(&timeline->history, source, timeline->since));

    const Budget before = *budget;
    const StopReason stop = source_advance(source, next_stop(timeline, goal), budget);
    timeline->until_snapshot -= before - *budget;
    if (stop == STOP_EVENT)
        record_event(timeline);
    if (stop == STOP_GOAL && source->now.kind == AT_TICK)
        *budget -= record_tick(timeline);
    return stop == STOP_GOAL && !moment_is_at(source->now, goal) ? STOP_TICK : stop;
}

Source timeline_copy_before(const Timeline *timeline, uint64_t n)
{
    const Source *snapshot =
        history_before(&timeline->history, (Moment){.kind = AT_EVENT, .events = n});
    const Moment now = timeline->source.now;
    const bool present_is_nearest = now.events < n && (!snapshot || snapshot->now.t <= now.t);
    return restored(timeline, present_is_nearest ? &timeline->source : snapshot);
}

const Source *timeline_source(const Timeline *timeline)
{
    return &timeline->source;
}

const TimeSeries *timeline_series(const Timeline *timeline)
{
    return &timeline->series;
}

size_t timeline_history_bytes(const Timeline *timeline)
{
    const History *history = &timeline->history;
    return history->count > 0 ? history->count * snapshot_bytes(history->snapshots) : 0;
}

uint64_t timeline_events_seen(const Timeline *timeline)
{
    return timeline->events_seen;
}
