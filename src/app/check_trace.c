/* --check: judging the frames that another program printed. */
#include "app/check.h"
#include "app/output.h"
#include "app/progress.h"
#include "app/watch.h"
#include "report/causes.h"
#include "report/diagnosis.h"
#include "report/findings.h"

#include <inttypes.h>

static Stop judge_all(Feed *feed, const Config *config)
{
    const TraceJudge *judge = feed->judge;
    Progress progress = progress_start();
    RowWriter rows = {.out = NULL};
    Stop stop = STOP_GOAL;
    while (stop == STOP_GOAL && !ferror(output_stdout())) {
        stop = feed_read(feed, &(Budget){INT64_MAX});
        feed_judge(feed);
        if (config->style.format != FORMAT_TABLE && judge->frames > 0) {
            progress_make_way(&progress);
            rows = rows.out ? rows : diagnosis_start_rows(output_stdout(), config->style);
            for (size_t i = 0; i < judge->rows.count; i++)
                diagnosis_add_row(&rows, &judge->rows.items[i].judged);
        }
        if (progress_is_due(&progress))
            progress_show(&progress, phrase("%s judged, %s", counted(judge->frames, "frame").text,
                                            counted(judge->summary->wrong, "finding").text));
    }
    progress_end(&progress);
    return stop;
}

static Status report(const Config *config, Stream *stream, Hint *hint)
{
    Feed *feed = stream_create_feed(stream, config);
    const Stop stop = judge_all(feed, config);
    stream_warn(feed);
    summary_sort(feed->judge->summary);
    if (config->style.format == FORMAT_TABLE && feed->judge->frames > 0)
        findings_write(output_stdout(), feed,
                       feed->judge->summary->wrong > 0 ? hint_command(hint, true) : NULL);
    fflush(output_stdout());
    const Status status = stop == STOP_FAILED
                              ? output_complain(frames_failure(feed->reader), STATUS_BAD_INPUT)
                          : feed->judge->summary->wrong > 0 ? STATUS_FAILED
                                                            : STATUS_DONE;
    feed_destroy(feed);
    stream_close(stream);
    return status;
}

static void explain_row(Trace *trace, uint64_t row)
{
    Source source = trace_start(trace);
    for (Budget budget = INT64_MAX; source.now.events < row;)
        source_advance(&source, moment_at_tick(LAST_TICK), &budget);
    const Event *event = &source.latest;
    const bool y_down = source.scene->settings.y_down;
    const Judged judged = source.ops->judged(&source, event);
    if (event->no_collision || cause_is_fault(event->cause)) {
        fprintf(output_stdout(), "row %" PRIu64 ", at frame %" PRId64 ": %s\n  %s\n", row,
                judged.frame, cause_verdicts(event->cause).text,
                findings_sentence(&judged, y_down).text);
        causes_write_group(output_stdout(), &(Group){judged, .count = 1}, "finding");
    }
    if (!event->no_collision) {
        const Walk walk = findings_walk(&source, event, y_down);
        walk_write(output_stdout(), &walk);
    }
    source_end(&source);
}

static Status show_row(const Config *config, Stream *stream)
{
    stream_start_trace(stream, config, true);
    const TraceJudge *judge = trace_feed(stream->trace)->judge;
    Stop stop = STOP_GOAL;
    while (stop == STOP_GOAL && judge->row_count < config->row)
        stop = trace_read(stream->trace, &(Budget){INT64_MAX});
    Status status = judge->summary->wrong > 0 ? STATUS_FAILED : STATUS_DONE;
    if (stop == STOP_GOAL && config->printed == PRINT_NOTHING) {
        lines_set_blocking(stream->lines, false);
        const Status watched = watch_run(config, (Input){.stream = stream}, config->row);
        return watched == STATUS_DONE ? status : watched;
    }
    Error error;
    error_at(&error, (Place){"--row", 0}, "%s has only %s", stream->name,
             counted(judge->row_count, "row").text);
    if (stop == STOP_GOAL)
        explain_row(stream->trace, config->row);
    else
        status = output_complain(stop == STOP_FAILED ? trace_failure(stream->trace) : &error,
                                 input_failure_status(&(Input){.stream = stream}));
    stream_close(stream);
    return status;
}

Status check_trace(const Config *config, Stream *stream, Hint *hint)
{
    return config->row > 0 ? show_row(config, stream) : report(config, stream, hint);
}
