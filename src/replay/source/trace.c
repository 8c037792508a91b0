#include "replay/source/trace.h"

#include "base/memory.h"
#include "base/spool.h"
#include "physics/obstacle_map.h"

#include <stdlib.h>

/* The header of a frame in the spool. After it come the obstacles (only if they have changed),
 * the balls, the balls' names, and one TraceRow for each event. */
typedef struct {
    int64_t number;
    double t,
        flight_time; /* the trace's own time, and the total time for which the balls have moved */
    World world;     /* without its obstacles */
    size_t count, names_size, row_count;
    bool has_new_obstacles;
    size_t obstacle_count;
} FrameHead;

struct Trace {
    Feed *feed;
    Scene *scene;
    Spool spool;
    /* `has_frames` is set once the first frame is in the spool. */
    bool keeps_frames, allows_short_blocks, has_frames;
    bool settles_soon, needs_revision; /* as in RunExtent */
    StopReason after_spool; /* what follows the last stored frame; STOP_GOAL if not known */
    Error failure;
    bool out_of_room; /* the spool failed, and not the input */

    FrameHead last; /* the header of the last stored frame */
    RunExtent extent;
    FindingMark *marks;
    size_t mark_capacity;
};

Trace *trace_create(Feed *feed, const char *origin, bool keeps_frames)
{
    Trace *trace = memory_new(1, sizeof *trace);
    *trace =
        (Trace){feed, scene_create(origin), .keeps_frames = keeps_frames, .settles_soon = true};
    trace->scene->settings = feed->result.stated.settings;
    return trace;
}

void trace_destroy(Trace *trace)
{
    feed_destroy(trace->feed);
    scene_destroy(trace->scene);
    spool_free(&trace->spool);
    free(trace->marks);
    free(trace);
}

const Feed *trace_feed(const Trace *trace)
{
    return trace->feed;
}

void trace_allow_drafts(Trace *trace)
{
    feed_allow_drafts(trace->feed);
}

void trace_set_settles_soon(Trace *trace, bool soon)
{
    trace->settles_soon = soon;
}

void trace_allow_short_blocks(Trace *trace, bool allowed)
{
    trace->allows_short_blocks = allowed;
    frames_hurry(trace->feed->reader, allowed);
}

void trace_end_here(Trace *trace)
{
    if (trace->after_spool != STOP_FAILED)
        trace->after_spool = STOP_ENDED;
}

RunExtent trace_extent(const Trace *trace)
{
    RunExtent extent = trace->extent;
    extent.is_whole = trace->after_spool == STOP_ENDED || trace->after_spool == STOP_FAILED;
    extent.marks = trace->marks;
    extent.is_draft = trace->feed->draft.count > 0 && !extent.is_whole;
    extent.settles_soon = trace->settles_soon;
    extent.needs_revision = trace->needs_revision;
    return extent;
}

uint64_t trace_bytes(const Trace *trace)
{
    return spool_size(&trace->spool);
}

const Error *trace_failure(const Trace *trace)
{
    return &trace->failure;
}

bool trace_is_out_of_room(const Trace *trace)
{
    return trace->out_of_room || frames_ran_out_of_room(trace->feed->reader);
}

const Scene *trace_scene(const Trace *trace)
{
    return trace->scene;
}

/* ---- Reading frames from the spool ---- */

/* The Source.state of a trace: a read position in the spool, and the frame there. Tick k is
 * frame k, counted from 0. The events of a tick happened between the previous frame and this
 * frame. */
typedef struct {
    Trace *trace;
    FrameHead head;
    ObstacleMap *obstacles;
    FrameBall *balls; /* the names follow the balls in the same allocation */
    size_t capacity;
    uint64_t next;    /* the spool position of the next event or frame */
    size_t rows_left; /* the events of this frame that are not yet passed */
    double t_before;  /* the time of the previous frame */
} Cursor;

static size_t body_size(const FrameHead *head)
{
    return head->count * sizeof(FrameBall) + head->names_size;
}

/* Reads the next bytes of the spool. */
static void read_spool(Cursor *cursor, void *bytes, size_t size)
{
    spool_read(&cursor->trace->spool, cursor->next, bytes, size);
    cursor->next += size;
}

static void load_obstacles(Cursor *cursor, size_t count)
{
    Obstacle *obstacles = memory_new(count, sizeof *obstacles);
    read_spool(cursor, obstacles, count * sizeof *obstacles);
    obstacle_map_release(cursor->obstacles);
    cursor->obstacles = obstacle_map_create(obstacles, count);
    free(obstacles);
}

static void load_frame(Source *source, int64_t tick)
{
    Cursor *cursor = source->state;
    const FrameHead *head = &cursor->head;
    cursor->t_before = tick > 0 ? head->t : -INFINITY;
    read_spool(cursor, &cursor->head, sizeof *head);
    if (head->has_new_obstacles)
        load_obstacles(cursor, head->obstacle_count);
    cursor->balls = memory_reserve(cursor->balls, &cursor->capacity, body_size(head), 1);
    read_spool(cursor, cursor->balls, body_size(head));
    cursor->rows_left = head->row_count;

    source->world = head->world;
    source->world.obstacles = cursor->obstacles;
    source->count = head->count;
    source->now = (Moment){AT_TICK, tick, head->t, source->now.events};
    source->tick_offset = head->number - tick;
    source->time_offset = head->t - head->flight_time;
}

static TraceRow row_at(const Source *source, uint64_t record)
{
    TraceRow row;
    spool_read(&((const Cursor *)source->state)->trace->spool, record, &row, sizeof row);
    return row;
}

/* Converts a judged row to a Collision. The velocities are those that the trace printed. For a
 * real collision, the positions before are those that the judge inferred for the moment of
 * contact. */
static Collision collision_of(const TraceRow *row)
{
    const Hit *hit = &row->judged.hit;
    Collision collision = {.partner = hit->partner};
    if (!row->judged.no_collision)
        collision = solve_hit(hit, false);
    Response *response = &collision.response;
    for (int i = 0; i < hit_balls(hit); i++) {
        collision.before[i] = row->from[i];
        collision.after[i] = row->to[i];
        if (row->judged.no_collision)
            continue;
        collision.before[i].pos = hit->logged.before[i].pos;
        response->u[i] = vec2_dot(row->from[i].vel, response->normal);
        response->w[i] = vec2_rotate_into(row->from[i].vel, response->normal).y;
        response->u_after[i] = vec2_dot(row->to[i].vel, response->normal);
    }
    response->e = hit->logged.e;
    collision.ball = row->ids[0];
    if (collision_is_pair(&collision))
        collision.partner.ball = row->ids[1];
    return collision;
}

static void take_event(Source *source)
{
    Cursor *cursor = source->state;
    const TraceRow row = row_at(source, cursor->next);
    const JudgedHit *judged = &row.judged;
    Event *event = &source->latest;
    *event = (Event){judged->row,         source->now.tick,        collision_of(&row),
                     source->tick_offset, judged->judgement.cause, judged->no_collision,
                     judged->counts,      row.starts_finding,      cursor->next};
    event->collision.t = source->now.t;
    source->now = moment_after(event);
    cursor->next += sizeof row;
    cursor->rows_left--;
    if (judged->no_collision)
        return;
    const bool pair = collision_is_pair(&event->collision);
    const bool at_wall = event->collision.partner.kind == PARTNER_WALL;
    source->stats.ball_collisions += pair;
    source->stats.wall_collisions += at_wall;
    source->stats.obstacle_collisions += !pair && !at_wall;
    source->stats.false_hits += pair && judged->judgement.broken & laws_of(LAW_PARTING);
    source->stats.wall_impulse += at_wall ? event->collision.response.impulse : 0;
}

static StopReason peek_next_tick(const Source *source)
{
    const Cursor *cursor = source->state;
    const uint64_t next_frame = cursor->next + cursor->rows_left * sizeof(TraceRow);
    return next_frame < spool_size(&cursor->trace->spool) ? STOP_GOAL : cursor->trace->after_spool;
}

static RunExtent extent_of(const Source *source)
{
    return trace_extent(((const Cursor *)source->state)->trace);
}

const Feed *trace_source_feed(const Source *source)
{
    return ((const Cursor *)source->state)->trace->feed;
}

static StopReason read_ahead(const Source *source, Budget *budget)
{
    return trace_read(((const Cursor *)source->state)->trace, budget);
}

static StopReason advance(Source *source, const Moment *goal, Budget *budget)
{
    Cursor *cursor = source->state;
    while (cursor->rows_left == 0) {
        source->now.kind = AT_TICK;
        if (source->now.tick >= goal->tick)
            return STOP_GOAL;
        if (*budget <= 0)
            return STOP_BUDGET;
        StopReason stop = STOP_GOAL;
        if (cursor->next == spool_size(&cursor->trace->spool))
            stop = source->reads_no_input && peek_next_tick(source) != STOP_ENDED
                       ? STOP_WAITING
                       : trace_read(cursor->trace, budget);
        if (stop == STOP_FAILED)
            source->failure = cursor->trace->out_of_room                          ? "NO ROOM"
                              : frames_writer_failed(cursor->trace->feed->reader) ? "FAILED"
                                                                                  : "BAD INPUT";
        if (stop != STOP_GOAL)
            return stop;
        load_frame(source, source->now.tick + 1);
        *budget -= 4 + (Budget)source->count / 8;
    }
    take_event(source);
    *budget -= 4;
    return STOP_EVENT;
}

/* A cursor knows only the times of this frame and the previous one. So this returns the present
 * tick if t lies between those times, and otherwise the next or the previous tick. */
static Moment moment_at(const Source *source, double t)
{
    const Cursor *cursor = source->state;
    t -= 1e-9 * source->world.dt;
    return moment_at_tick(source->now.tick + (t > source->now.t) -
                          (t <= cursor->t_before && t <= source->now.t));
}

static void balls_now(const Source *source, size_t first, size_t count, Ball *balls)
{
    for (size_t i = 0; i < count; i++)
        balls[i] = ((const Cursor *)source->state)->balls[first + i].ball;
}

static BallLabel label_of(const Source *source, size_t index)
{
    const FrameBall *balls = ((const Cursor *)source->state)->balls;
    const char *names = (const char *)(balls + source->count);
    return (BallLabel){balls[index].id, balls[index].name > 0 ? names + balls[index].name : "",
                       balls[index].colour};
}

static Error explain_failure(const Source *source, Place place)
{
    (void)place; /* the failure already names its place */
    return ((const Cursor *)source->state)->trace->failure;
}

static JudgedHit judged_of(const Source *source, const Event *event)
{
    return row_at(source, event->record).judged;
}

static Source restart(const Source *source)
{
    return trace_start(((const Cursor *)source->state)->trace);
}

static void *clone_cursor(const void *state)
{
    Cursor *clone = memory_copy(state, 1, sizeof *clone);
    clone->capacity = body_size(&clone->head);
    clone->balls = memory_copy(clone->balls, clone->capacity, 1);
    obstacle_map_retain(clone->obstacles);
    return clone;
}

static void destroy_cursor(void *state)
{
    obstacle_map_release(((Cursor *)state)->obstacles);
    free(((Cursor *)state)->balls);
    free(state);
}

static size_t cursor_bytes(const void *state)
{
    const FrameHead *head = &((const Cursor *)state)->head;
    return sizeof(Cursor) + body_size(head) +
           (head->has_new_obstacles ? 2 * head->obstacle_count * sizeof(Obstacle) : 0);
}

static void revise(const Source *source);

Source trace_start(Trace *trace)
{
    static const SourceOps OPS = {restart,
                                  clone_cursor,
                                  destroy_cursor,
                                  cursor_bytes,
                                  advance,
                                  moment_at,
                                  balls_now,
                                  label_of,
                                  explain_failure,
                                  .judged = judged_of,
                                  .peek_next_tick = peek_next_tick,
                                  .extent = extent_of,
                                  .read_ahead = read_ahead,
                                  .revise = revise,
                                  .run_word = "trace",
                                  .tick_word = "frame"};
    Cursor *cursor = memory_new(1, sizeof *cursor);
    cursor->trace = trace;
    Source source = {&OPS,
                     cursor,
                     "trace",
                     trace->scene,
                     .flags = SOURCE_HAS_FINDINGS | SOURCE_HAS_END | SOURCE_HAS_OWN_CLOCK |
                              SOURCE_BALLS_CHANGE | SOURCE_IS_SAMPLED,
                     .box_guessed = !trace->feed->result.has_box};
    load_frame(&source, 0);
    return source;
}

/* ---- Filling the spool ---- */

/* Makes the trace's scene from the first frame that has any balls. The first block of frames must
 * be in the spool. */
static void find_scene(Trace *trace)
{
    Source source = trace_start(trace);
    for (Budget budget = INT64_MAX;
         source.count == 0 && source.now.tick + 1 < (int64_t)trace->feed->count;)
        source_advance(&source, moment_at_tick(moment_next_tick(source.now)), &budget);
    trace->scene->settings =
        trace->feed->result.stated.settings; /* now includes the #world lines */
    Scene *scene = source_scene(&source);
    scene->settings.y_down = settings_y_down_under(&scene->settings, source.world.gravity);
    source_end(&source);
    scene_destroy(trace->scene);
    trace->scene = scene;
}

/* Appends the frame at the end of `interval` to the spool. The caller appends its `row_count`
 * rows. */
static void store_frame(Trace *trace, const Interval *interval, const World *world,
                        size_t row_count)
{
    const Frame *frame = interval->to;
    const FrameHead *last = &trace->last;
    const bool usual = fabs(interval->step.value - world->dt) <= 0.01 * world->dt;
    const double step = usual ? world->dt : interval->step.value;
    const double flight_time = trace->has_frames ? last->flight_time + step : 0;
    /* A frame without a time gets number * dt if that fits, because a sum of steps collects
     * rounding error. */
    const double counted = (double)frame->number * world->dt;
    const double summed = trace->has_frames ? last->t + step : counted;
    const double t = isfinite(frame->t)                     ? frame->t
                     : fabs(counted - summed) <= step / 100 ? counted
                                                            : summed;
    const ObstacleMap *obstacles = frame->world.obstacles;
    trace->last = (FrameHead){frame->number,
                              t,
                              flight_time,
                              *world,
                              frame->count,
                              frame->names_size,
                              row_count,
                              obstacles != interval->from->world.obstacles,
                              obstacle_map_count(obstacles)};
    trace->extent.last += trace->has_frames;
    for (int end = trace->has_frames; end < 2; end++) {
        trace->extent.numbers[end] = frame->number;
        trace->extent.times[end] = t;
    }
    trace->has_frames = true;
    spool_append(&trace->spool, &trace->last, sizeof trace->last);
    for (ObstacleId id = 0; last->has_new_obstacles && id < last->obstacle_count; id++)
        spool_append(&trace->spool, obstacle_map_get(obstacles, id), sizeof(Obstacle));
    spool_append(&trace->spool, frame->balls, frame->count * sizeof *frame->balls);
    spool_append(&trace->spool, frame->names, frame->names_size);
}

/* Adds a finding of the latest frame to the marks. Later in a run, findings that are further
 * apart share one mark, so that the marks need little memory. */
static void store_mark(Trace *trace, const Cause *cause, PartnerKind partner)
{
    enum { FINEST_SHARE = 4096 }; /* a mark covers 1/4096 of the ticks so far */
    const int64_t tick = trace->extent.last;
    size_t *count = &trace->extent.mark_count;
    for (size_t i = *count; i-- > 0 && tick - trace->marks[i].tick <= tick / FINEST_SHARE;) {
        if (trace->marks[i].cause == cause && trace->marks[i].partner == partner) {
            trace->marks[i].count++;
            return;
        }
    }
    trace->marks =
        memory_reserve(trace->marks, &trace->mark_capacity, *count + 1, sizeof(FindingMark));
    trace->marks[(*count)++] = (FindingMark){tick, cause, partner, 1};
}

/* Appends every frame of the block that was just judged to the spool, each with its events. */
static void store_block(Trace *trace)
{
    const TraceResult *result = &trace->feed->result;
    World world = result->inferred.world;
    if (!result->has_box)
        world.box = result->guessed_box;
    /* A permission to hurry the first block does not hold for the later blocks of the check. */
    if (!trace->feed->is_first_block && feed_is_within_check(trace->feed))
        trace->allows_short_blocks = false;
    const TraceRows *rows = &result->rows;
    for (size_t i = 0, first = 0, end = 0; i < trace->feed->result_frames; i++, first = end) {
        while (end < rows->count && rows->items[end].interval == i)
            end++;
        store_frame(trace, &result->intervals[i], &world, end - first);
        for (size_t at = first; at < end; at++) {
            const TraceRow *row = &rows->items[at];
            spool_append(&trace->spool, row, sizeof *row);
            if (row->starts_finding)
                store_mark(trace, row->judged.judgement.cause, row->judged.hit.partner.kind);
        }
    }
}

/* Records why the feed stopped reading. */
static void set_after_spool(Trace *trace, StopReason stop)
{
    trace->after_spool = stop;
    if (stop == STOP_FAILED)
        trace->failure = *frames_failure(trace->feed->reader);
}

static void revise(const Source *source)
{
    Trace *trace = ((const Cursor *)source->state)->trace;
    spool_free(&trace->spool);
    trace->spool = (Spool){.file = NULL};
    trace->extent = (RunExtent){.last = 0};
    trace->has_frames = trace->needs_revision = false;
    set_after_spool(trace, trace->feed->stop);
    feed_revise(trace->feed);
    store_block(trace);
}

StopReason trace_read(Trace *trace, Budget *budget)
{
    if (trace->after_spool == STOP_ENDED || trace->after_spool == STOP_FAILED)
        return trace->after_spool;
    Feed *feed = trace->feed;
    const StopReason stop = trace->needs_revision ? STOP_WAITING : feed_read(feed, budget);
    if (stop == STOP_BUDGET)
        return stop;
    trace->needs_revision = feed_needs_revision(feed);
    if (trace->needs_revision)
        return STOP_WAITING;
    set_after_spool(trace, stop);
    if (feed->count == feed->draft.count || (stop == STOP_WAITING && !trace->allows_short_blocks))
        return stop;
    if (!trace->keeps_frames)
        spool_discard(&trace->spool);
    trace->out_of_room = !spool_spill(&trace->spool, &trace->failure);
    if (trace->out_of_room)
        return trace->after_spool = STOP_FAILED;

    const bool first = !trace->has_frames;
    feed_judge(feed);
    store_block(trace);
    if (first)
        find_scene(trace);
    *budget -= (Budget)(feed->balls * feed->result_frames / feed->count);
    return STOP_GOAL;
}
