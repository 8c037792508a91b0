#include "app/check/check_row.h"

#include "app/rerun/staging.h"
#include "app/watch_run.h"
#include "report/finding.h"
#include "report/finding_name.h"
#include "report/staged_report.h"

#include <inttypes.h>

/* Replays the trace up to event `row`, and prints that event's finding and arithmetic. */
static void explain_trace_row(Trace *trace, uint64_t row)
{
    Source source = trace_start(trace);
    for (Budget budget = INT64_MAX; source.now.events < row;)
        source_advance(&source, moment_at_tick(LAST_TICK), &budget);
    const Event *event = &source.latest;
    const bool y_down = source.scene->settings.y_down;
    const JudgedHit judged = source.ops->judged(&source, event);
    if (event->no_collision || cause_is_fault(event->cause)) {
        fprintf(output_stdout(), "row %" PRIu64 ", at frame %" PRId64 ": %s%s\n  %s\n", row,
                judged.frame, finding_name(event->cause, judged.hit.partner.kind).text,
                cause_is_fault(event->cause) && !event->counts ? " (not counted)" : "",
                finding_sentence(&judged, y_down).text);
        finding_write_cause(output_stdout(), &(CauseGroup){judged, .count = 1}, "finding");
    }
    if (!event->no_collision) {
        const Explanation explanation = finding_explain_event(&source, event, y_down);
        explanation_write(output_stdout(), &explanation);
    }
    source_end(&source);
}

static bool has_arithmetic(const JudgedHit *judged)
{
    return !judged->no_collision && hit_is_solvable(&judged->hit);
}

/* Prints the finding of a staged hit, and its arithmetic if the balls collided. */
static void explain_staged_row(const StagedResult *staged, size_t at, bool y_down)
{
    const JudgedHit *judged = &staged->rows[at];
    const Cause *cause = judged->judgement.cause;
    fprintf(output_stdout(), "row %" PRIu64 ", a staged hit: %s\n", judged->row,
            cause_verdicts(cause).text);
    staged_report_write_shot(output_stdout(), &staged->run->shots[staged->shot_of_row[at]].shot);
    if (cause_is_fault(cause)) {
        fprintf(output_stdout(), "  %s\n", finding_sentence(judged, y_down).text);
        finding_write_cause(output_stdout(), &(CauseGroup){*judged, .count = 1}, "finding");
    }
    if (has_arithmetic(judged)) {
        const Review review = review_open(judged, 1, 0, y_down);
        explanation_write(output_stdout(), &review.inspector.explanation);
    }
}

/* Opens a staged hit in the inspector, where c and C go to the other staged hits. A row that the
 * inspector cannot show, such as a NaN, is printed. Returns false if there is no terminal. */
static bool show_staged_row(Check *check, const StagedResult *staged, const Feed *feed)
{
    const size_t asked = check->config->check.row - staged->first_row;
    const bool y_down =
        settings_y_down_under(&feed->result.stated.settings, feed->result.inferred.world.gravity);
    if (check->config->print.kind == PRINT_EXPLAIN || !has_arithmetic(&staged->rows[asked])) {
        explain_staged_row(staged, asked, y_down);
        return true;
    }
    JudgedHit rows[MOST_SHOTS];
    size_t count = 0, at = 0;
    for (size_t i = 0; i < staged->count; i++) {
        at = i == asked ? count : at;
        if (has_arithmetic(&staged->rows[i]))
            rows[count++] = staged->rows[i];
    }
    Review review = review_open(rows, count, at, y_down);
    return check_show_review(check, &review);
}

/* Handles a --row beyond the rows of the whole trace. The staged hits come after those rows. */
static Status show_later_row(Check *check, const Feed *feed)
{
    Staging *staging = staging_start(check->stream, check->config);
    const StagedResult *staged = staging_finish(staging, feed);
    const bool done = staged_has_row(staged, check->config->check.row)
                          ? show_staged_row(check, staged, feed)
                          : check_fail_for_missing_row(check, feed->result.row_count +
                                                                  (staged ? staged->count : 0));
    const Status status =
        done ? status_of(&staged->joined)
             : input_print_failure(&(Input){.first.stream = check->stream}, &check->error);
    staging_end(staging);
    return status;
}

Status check_trace_row(Check *check)
{
    const Config *config = check->config;
    Stream *stream = check->stream;
    stream_start_trace(stream, config, true);
    const TraceResult *result = &trace_feed(stream->trace)->result;
    StopReason stop = STOP_GOAL;
    while (stop == STOP_GOAL && result->row_count < config->check.row)
        while ((stop = trace_read(stream->trace, &(Budget){INT64_MAX})) == STOP_WAITING)
            stream_await(stream, INFINITY);
    if (stop == STOP_FAILED)
        return input_print_failure(&(Input){.first.stream = stream}, trace_failure(stream->trace));
    if (stop != STOP_GOAL)
        return show_later_row(check, trace_feed(stream->trace));
    const Status status = status_of(result->summary);
    if (config->print.kind == PRINT_EXPLAIN) {
        explain_trace_row(stream->trace, config->check.row);
        return status;
    }
    lines_set_blocking(stream->lines, false);
    check->stream = NULL; /* watch_run() closes the stream */
    const Input input = input_from_run((Run){.stream = stream}, &config->input);
    const Status watched = watch_run(config, input, config->check.row);
    return watched == STATUS_DONE ? status : watched;
}
