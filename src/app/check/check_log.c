#include "app/check/check_log.h"

#include "base/memory.h"
#include "judge/log/hit_reader.h"
#include "judge/log/log_judge.h"

#include <stdlib.h>

enum {
    REVIEW_REACH = 2000, /* with --row, c and C can go this many rows of a log either way */

    /* With --fail-fast, a log is judged in batches of this many rows. That is enough to tell a
     * mistake in a formula from friction. The batch is a fixed count and not a time, so that a pipe
     * stops at the same row as a file. */
    FAIL_FAST_BATCH = 32
};

typedef struct {
    LogJudge judge;
    Summary *summary;
    uint64_t ignored_rows;
    JudgedHit *near; /* the rows near --row that the inspector can show */
    size_t near_count, near_capacity;
    size_t asked_line; /* the line of the input that holds the row of --row */
    Hit hits[LOG_JUDGE_BATCH];
    Judgement judgements[LOG_JUDGE_BATCH];
} HitLog;

/* Keeps a row for the inspector if it is within REVIEW_REACH of row `asked`. */
static void keep_if_near(HitLog *log, const JudgedHit *judged, uint64_t asked)
{
    if (judged->row == asked)
        log->asked_line = judged->hit.line;
    if (asked == 0 || judged->row + REVIEW_REACH < asked || judged->row > asked + REVIEW_REACH ||
        !hit_is_solvable(&judged->hit))
        return;
    log->near = memory_reserve(log->near, &log->near_capacity, log->near_count + 1, sizeof *judged);
    log->near[log->near_count++] = *judged;
}

/* Returns hit i of the latest batch with its judgement. `first` is the batch's first row
 * number. */
static JudgedHit judged_at(const HitLog *log, uint64_t first, size_t i, Verdicts ignored)
{
    const Cause *cause = log->judgements[i].cause;
    return (JudgedHit){first + i, log->hits[i], log->judgements[i],
                       .counts =
                           cause_is_fault(cause) && !(ignored & verdicts_of(cause_verdict(cause)))};
}

static bool judge_batch(Check *check, HitLog *log, size_t count)
{
    const Config *config = check->config;
    Summary *summary = log->summary;
    const uint64_t first = summary->count + 1;
    log_judge_hits(&log->judge, log->hits, count, log->judgements);
    for (size_t i = 0; i < count; i++) {
        const JudgedHit judged = judged_at(log, first, i, config->judge.ignored);
        summary_add(summary, &judged);
        log->ignored_rows += cause_is_fault(judged.judgement.cause) && !judged.counts;
        keep_if_near(log, &judged, config->check.row);
    }
    if (summary->masses == MASSES_EMPTY && summary_blames_masses(summary))
        return error_at(
            &check->error, (Place){check->stream->name, summary->massless_line},
            "m0 and m1 are empty, and the balls do not act as if their masses were "
            "equal; does your program print a field m, but store the mass under another name?");
    check_before_rows(check, summary->count, "row", summary);
    for (size_t i = 0; i < count && check->rows.out; i++) {
        const JudgedHit judged = judged_at(log, first, i, config->judge.ignored);
        check_write_row(check, &judged);
    }
    return true;
}

/* Reads and judges the log, batch by batch. Returns false if the log is bad input. */
static bool judge_log(Check *check, HitLog *log, Reader *source, const StatedFacts *stated)
{
    const Settings *settings = &stated->settings;
    HitReader *reader =
        hits_open(source, (HitDefaults){isnan(stated->e[0]) ? 1 : stated->e[0],
                                        isnan(stated->e[1]) ? 1 : stated->e[1],
                                        settings->given[SETTING_DT] ? settings->world.dt : 0});
    hits_end_after(reader, stated->last_frame == INT64_MAX ? INFINITY : (double)stated->last_frame,
                   stated->last_time);
    const size_t batch = stated->fails_fast ? FAIL_FAST_BATCH : LOG_JUDGE_BATCH;
    bool input_is_valid = true;
    for (size_t count = batch;
         input_is_valid && count == batch && !(stated->fails_fast && log->summary->wrong > 0);) {
        count = hits_next(reader, log->hits, batch);
        /* Only the last batch is short. If a bad line ended it, it is not judged. */
        input_is_valid = (count == batch || hits_finished(reader, &check->error)) &&
                         (count == 0 || judge_batch(check, log, count));
    }
    progress_erase(&check->progress);
    const Error *warnings = NULL;
    for (size_t i = 0, count = hits_warnings(reader, &warnings); i < count; i++)
        output_message(&warnings[i], STATUS_DONE);
    hits_close(reader);
    return input_is_valid;
}

/* Shows the row of --row in the inspector, or prints its explanation. */
static bool show_log_row(Check *check, const HitLog *log, bool y_down)
{
    const Config *config = check->config;
    if (config->check.row > log->summary->count)
        return check_fail_for_missing_row(check, log->summary->count);
    size_t at = 0;
    while (at < log->near_count && log->near[at].row != config->check.row)
        at++;
    if (at == log->near_count)
        return error_at(&check->error, (Place){check->stream->name, log->asked_line},
                        "this row holds NaN or infinity from before the hit, so the hit cannot be "
                        "explained; try an earlier row");

    Review review = review_open(log->near, log->near_count, at, y_down);
    if (config->print.kind == PRINT_EXPLAIN) {
        explanation_write(output_stdout(), &review.inspector.explanation);
        return true;
    }
    return check_show_review(check, &review);
}

static void write_results(Check *check, const HitLog *log)
{
    const Diagnosis diagnosis = {log->summary, .ignored_rows = log->ignored_rows,
                                 .rounded = log->judge.rounded};
    check_write_findings(check, diagnosis);
    check_write_rest(check, diagnosis);
}

Status check_log(Check *check, Reader *source)
{
    const StatedFacts stated = stream_stated_facts(check->stream, check->config);
    HitLog *log = memory_new(1, sizeof *log);
    log->summary = summary_create();
    bool done = judge_log(check, log, source, &stated);
    summary_sort(log->summary);
    if (done && check->config->check.row > 0)
        done = show_log_row(check, log, stated.settings.y_down);
    else if (done)
        write_results(check, log);
    const Status status =
        done ? status_of(log->summary)
             : stream_print_failure(check->stream, &check->error, STATUS_BAD_INPUT);
    free(log->near);
    free(log->summary);
    free(log);
    return status;
}
