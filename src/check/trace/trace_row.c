#include "check/trace/trace_row.h"

#include "base/memory.h"
#include "base/utf8.h"
#include "text/number.h"

static Tag tag_of_number(int64_t number)
{
    Tag tag;
    _Static_assert(sizeof tag.text >= NUMBER_ROOM, "a tag holds any number");
    *number_put_whole(tag.text, number) = '\0';
    return tag;
}

static Tag tag_of_ball(const Frame *frame, const FrameBall *ball)
{
    Tag tag = tag_of_number(ball->id);
    if (ball->named_id)
        utf8_make_safe(frame->names + ball->name, tag.text, sizeof tag.text);
    return tag;
}

TraceRow *trace_rows_add(TraceRows *incidents, const Interval *interval, const Motion *a,
                         const Motion *b, Partner partner)
{
    incidents->items = memory_reserve(incidents->items, &incidents->capacity, incidents->count + 1,
                                      sizeof(TraceRow));
    TraceRow *incident = &incidents->items[incidents->count++];
    *incident = (TraceRow){.judged.frame = interval->to->number, .step = interval->step.value};
    Hit *hit = &incident->judged.hit;
    *hit = (Hit){.logged.e = 1,
                 .partner = partner,
                 .dt = interval->step.value,
                 .line = interval->to->line,
                 .inferred = true,
                 .tick = tag_of_number(interval->to->number)};
    const Motion *const motions[2] = {a, b};
    for (int i = 0; i < 2 && motions[i]; i++) {
        incident->ids[i] = motions[i]->label->id;
        incident->from[i] = hit->logged.before[i] = motions[i]->from;
        incident->to[i] = hit->logged.after[i] = motions[i]->to;
        hit->ids[i] = tag_of_ball(interval->to, motions[i]->label);
    }
    return incident;
}

TraceRow *trace_rows_add_finding(TraceRows *incidents, const Interval *interval, const Motion *a,
                                 const Motion *b, Partner partner, const Cause *cause)
{
    TraceRow *incident = trace_rows_add(incidents, interval, a, b, partner);
    incident->judged.judgement.cause = cause;
    incident->judged.no_collision = true;
    return incident;
}
