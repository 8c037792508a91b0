#include "app/check/check_trace.h"

#include "app/check/lead_study.h"
#include "report/code_report.h"

static void judge_all(Check *check, TraceCheck *judging)
{
    const TraceResult *result = &judging->feed->result;
    while (judging->stop == STOP_GOAL && !ferror(output_stdout())) {
        trace_check_block(judging);
        if (result->frames > 0)
            check_before_rows(check, result->frames, "frame", result->summary);
        for (size_t i = 0; i < result->rows.count; i++)
            check_write_row(check, &result->rows.items[i].judged);
    }
    progress_erase(&check->progress);
    stream_print_warnings(check->stream, judging->feed);
    trace_check_finish(judging);
    const StagedResult *staged = judging->diagnosis.staged;
    for (size_t i = 0; staged && i < staged->count; i++)
        check_write_row(check, &staged->rows[i]);
}

static void write_lines(const Check *check, const Listing *listing)
{
    Error note;
    if (listing && listing->step_count > 0)
        code_report_write_rows(output_stdout(), check->config->rows.style, listing);
    else if (!error_at(&note, (Place){check->stream->name, 0}, "no lines to print, since %s",
                       listing ? listing->hindrance.text : "no ball hit anything"))
        output_message(&note, STATUS_DONE);
}

Status check_trace(Check *check)
{
    const Config *config = check->config;
    TraceCheck *judging = trace_check_start(check->stream, config);
    judge_all(check, judging);
    const bool needs_code =
        config->print.kind == PRINT_LINES ||
        (lead_study_has_fault(judging) && !check_writes_rows(config) && !config->check.no_staging);
    Study *study = needs_code ? lead_study(judging) : NULL;
    Diagnosis diagnosis = judging->diagnosis;
    diagnosis.listing = study ? study_finish(study) : NULL;
    if (judging->feed->result.frames > 0 && config->print.kind == PRINT_LINES)
        write_lines(check, diagnosis.listing);
    if (judging->feed->result.frames > 0)
        check_write_result(check, diagnosis);
    Status status = trace_check_fails(judging) ? STATUS_FAILED : STATUS_DONE;
    if (judging->stop == STOP_FAILED)
        status = stream_print_failure(check->stream, frames_failure(judging->feed->reader),
                                      STATUS_BAD_INPUT);
    study_end(study);
    trace_check_end(judging);
    return status;
}
