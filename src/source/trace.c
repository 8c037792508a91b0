#include "source/recording.h"

#include "base/memory.h"

#include <stdlib.h>

Trace *trace_create(Feed *feed, const char *origin, bool keeps)
{
    Trace *trace = memory_new(1, sizeof *trace);
    *trace = (Trace){feed, scene_create(origin), .keeps = keeps, .extent = BOX_OF_NOTHING};
    trace->scene->settings = feed->examiner->stated.settings;
    return trace;
}

void trace_destroy(Trace *trace)
{
    feed_destroy(trace->feed);
    scene_destroy(trace->scene);
    spool_free(&trace->spool);
    free(trace);
}

const Feed *trace_feed(const Trace *trace)
{
    return trace->feed;
}

void trace_hurry(Trace *trace, bool hurried)
{
    trace->hurried = hurried;
}

const Error *trace_failure(const Trace *trace)
{
    return &trace->failure;
}

bool trace_is_out_of_room(const Trace *trace)
{
    return trace->out_of_room;
}

const Scene *trace_scene(const Trace *trace)
{
    return trace->scene;
}

/* All that the balls have covered; but one that flies off does not shrink the rest to a dot. */
static Box guess_box(Trace *trace)
{
    const Feed *feed = trace->feed;
    const double *walls = feed->examiner->walls.offsets;
    for (const Frame *frame = feed->frames + 1; frame <= feed->frames + feed->count; frame++)
        for (const FrameBall *ball = frame->balls; ball < frame->balls + frame->count; ball++)
            if (ball_is_sane(&ball->ball))
                trace->extent = box_including(trace->extent, ball->ball.pos, fmax(ball->ball.r, 0));
    Box box = trace->extent.min.x <= trace->extent.max.x ? trace->extent : (Box){{0, 0}, {1, 1}};
    const Box turned = {{-walls[WALL_XMIN], -walls[WALL_YMIN]},
                        {walls[WALL_XMAX], walls[WALL_YMAX]}};
    const double margin = larger(box_size(turned).x, box_size(turned).y);
    for (int axis = 0; axis < 2 && margin > 0; axis++) {
        double *low = axis == 0 ? &box.min.x : &box.min.y,
               *high = axis == 0 ? &box.max.x : &box.max.y;
        *low = vec2_part(turned.min, axis) < *high
                   ? larger(*low, vec2_part(turned.min, axis) - margin)
                   : *low;
        *high = vec2_part(turned.max, axis) > *low
                    ? smaller(*high, vec2_part(turned.max, axis) + margin)
                    : *high;
    }
    const double longer =
        larger(larger(box_size(box).x, box_size(box).y), 1e-6 * vec2_taxicab(box.min));
    return box_including(box, box_centre(box), longer > 0 ? longer / 8 : 1);
}

static void keep_frame(Trace *trace, const Interval *interval, const World *world,
                       size_t incident_count)
{
    const Frame *frame = interval->to;
    const FrameHead *last = &trace->last;
    const bool usual = fabs(interval->step.value - world->dt) <= 0.01 * world->dt;
    const double step = usual ? world->dt : interval->step.value;
    const double flown = trace->begun ? last->flown + step : 0;
    /* A multiple, where it can be, since a sum would gather rounding. */
    const double counted = (double)frame->number * world->dt;
    const double summed = trace->begun ? last->t + step : counted;
    const double t = isfinite(frame->t)                     ? frame->t
                     : fabs(counted - summed) <= step / 100 ? counted
                                                            : summed;
    trace->last = (FrameHead){frame->number, t, flown, *world, frame->count, frame->names_size,
                              incident_count};
    trace->begun = true;
    spool_append(&trace->spool, &trace->last, sizeof trace->last);
    spool_append(&trace->spool, frame->balls, frame->count * sizeof *frame->balls);
    spool_append(&trace->spool, frame->names, frame->names_size);
}

static void keep_block(Trace *trace)
{
    const Examiner *examiner = trace->feed->examiner;
    World world = examiner_world(examiner);
    if (!examiner->walls.stated)
        world.box = guess_box(trace);
    const Incidents *incidents = &examiner->incidents;
    for (size_t i = 0, first = 0, end = 0; i < trace->feed->count; i++, first = end) {
        while (end < incidents->count && incidents->items[end].interval == i)
            end++;
        keep_frame(trace, &examiner->intervals[i], &world, end - first);
        if (end > first)
            spool_append(&trace->spool, &incidents->items[first], (end - first) * sizeof(Incident));
    }
}

Stop trace_read(Trace *trace, Budget *budget)
{
    if (trace->outlook == STOP_ENDED || trace->outlook == STOP_FAILED)
        return trace->outlook;
    Feed *feed = trace->feed;
    const Stop stop = feed_read(feed, budget);
    if (stop == STOP_BUDGET)
        return stop;
    trace->outlook = stop;
    if (stop == STOP_FAILED)
        trace->failure = *frames_failure(feed->reader);
    if (feed->count == 0 || (stop == STOP_WAITING && !trace->hurried))
        return stop;
    if (!trace->keeps)
        spool_forget(&trace->spool);
    trace->out_of_room = !spool_spill(&trace->spool, &trace->failure);
    if (trace->out_of_room)
        return trace->outlook = STOP_FAILED;

    const bool first = !trace->begun;
    feed_judge(feed);
    keep_block(trace);
    if (first)
        cursor_find_scene(trace);
    *budget -= (Budget)feed->balls;
    return STOP_GOAL;
}
