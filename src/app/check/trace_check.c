#include "app/check/trace_check.h"

#include "app/output/interrupt.h"
#include "base/memory.h"
#include "report/untested.h"

#include <stdlib.h>

/* A probe needs a few frames to find the balls, so an earlier hit is hard to record. */
enum { FIRST_RECORDABLE_FRAME = 6 };

TraceCheck *trace_check_start(Stream *stream, const Config *config)
{
    TraceCheck *check = memory_new(1, sizeof *check);
    check->config = config;
    check->stream = stream;
    check->feed = stream_create_feed(stream, config);
    check->staging = staging_start(stream, config);
    check->stop = STOP_GOAL;
    return check;
}

/* Two balls that become NaN in the same frame have probably met. */
static void join_nans(JudgedHit *kept, const JudgedHit *judged)
{
    if (kept->frame != judged->frame || kept->hit.partner.kind != PARTNER_NONE ||
        judged->hit.partner.kind != PARTNER_NONE || judged->judgement.cause->fault != FAULT_NAN)
        return;
    kept->hit.partner = BALL_PARTNER(1);
    kept->hit.ids[1] = judged->hit.ids[0];
    kept->hit.logged.before[1] = judged->hit.logged.before[0];
}

static void keep_row(TraceCheck *check, const JudgedHit *judged)
{
    const Cause *cause = judged->judgement.cause;
    if (!judged->no_collision && judged->hit.partner.kind != PARTNER_NONE)
        check->hits[judged->hit.partner.kind]++;
    JudgedHit *kept = check->faults;
    while (kept < check->faults + MOST_CAUSES - 1 && kept->row > 0 &&
           kept->judgement.cause != cause)
        kept++;
    if (judged->counts && kept->row > 0)
        join_nans(kept, judged);
    if (!judged->counts)
        kept = cause_is_fault(cause) || judged->no_collision ||
                       judged->hit.partner.kind == PARTNER_NONE
                   ? NULL
                   : &check->right_hits[judged->hit.partner.kind];
    /* A hit that could not be judged is kept only until a right one comes. */
    if (kept && (kept->row == 0 || kept->frame < FIRST_RECORDABLE_FRAME ||
                 (kept->judgement.cause && !cause)))
        *kept = *judged;
}

void trace_check_block(TraceCheck *check)
{
    while ((check->stop = feed_read(check->feed, &(Budget){INT64_MAX})) == STOP_WAITING)
        stream_await(check->stream, INFINITY);
    feed_judge(check->feed);
    const TraceRows *rows = &check->feed->result.rows;
    for (size_t i = 0; i < rows->count && stream_is_probed(check->stream); i++)
        keep_row(check, &rows->items[i].judged);
}

void trace_check_finish(TraceCheck *check)
{
    const TraceResult *result = &check->feed->result;
    const Child *child = check->stream->child;
    summary_sort(result->summary);
    const bool is_cut_short = check->stop != STOP_ENDED || interrupt_has_ended_input() ||
                              (result->stated.fails_fast && result->summary->wrong > 0);
    if (child)
        launch_add_given_input(child, &check->stream->given_input);
    if (check->stream->given_input.count > 0 && !is_cut_short) { /* the staged run needs it too */
        staging_end(check->staging);
        check->staging = staging_start(check->stream, check->config);
    }
    const StagedResult *staged = is_cut_short ? NULL : staging_finish(check->staging, check->feed);
    check->diagnosis =
        (Diagnosis){staged ? &staged->joined : result->summary,
                    check->feed,
                    .staged = staged,
                    .refused = check->stop == STOP_FAILED,
                    .has_uncaught_error = child && child_has_uncaught_error(child, result->frames),
                    .is_probed = stream_is_probed(check->stream)};
}

bool trace_check_has_crashed(const TraceCheck *check)
{
    return check->stop == STOP_FAILED && check->feed->result.frames > 0 &&
           child_has_crashed(check->stream->child);
}

bool trace_check_has_error(const TraceCheck *check)
{
    return trace_check_has_crashed(check) || check->diagnosis.has_uncaught_error ||
           diagnosis_has_staged_error(&check->diagnosis);
}

bool trace_check_fails(const TraceCheck *check)
{
    const Diagnosis *diagnosis = &check->diagnosis;
    return diagnosis->summary->wrong > 0 || diagnosis->has_uncaught_error ||
           diagnosis_has_staged_error(diagnosis) || untested_is_verdict(diagnosis);
}

void trace_check_end(TraceCheck *check)
{
    staging_end(check->staging);
    feed_destroy(check->feed);
    free(check);
}
