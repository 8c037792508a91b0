#include "app/check/check_trace.h"

#include "app/check/lead_study.h"
#include "app/check/patch_search.h"
#include "report/code_report.h"

#include <stdlib.h>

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

static void write_patch(const Check *check, const PatchResult *result)
{
    const Place place = {check->stream->name, 0};
    Error note;
    if (result->patch.count == 0) {
        error_at(&note, place, "no patch, since %s", result->hindrance.text);
    } else {
        char *folder = patch_report_folder(&result->patch);
        patch_report_write_diff(output_stdout(), &result->patch);
        error_at(&note, place, "%s%s%s", patch_report_summary(result).text,
                 *folder ? " Apply it in the folder " : "", folder);
        free(folder);
    }
    fflush(output_stdout());
    output_message(&note, STATUS_DONE);
}

/* The search for a patch takes some seconds, so the findings are written before it. */
static void write_results(Check *check, const TraceCheck *judging)
{
    const Config *config = check->config;
    const PrintKind kind = config->print.kind;
    const bool seeks_cause =
        lead_study_has_fault(judging) && !check_writes_rows(config) && !config->check.no_staging;
    Study *study = kind == PRINT_LINES || seeks_cause ? lead_study(judging, 0) : NULL;
    Diagnosis diagnosis = judging->diagnosis;
    diagnosis.listing = study ? study_listing(study) : NULL;
    if (kind == PRINT_LINES)
        write_lines(check, diagnosis.listing);
    check_write_findings(check, diagnosis);
    PatchResult result = {.patch.count = 0};
    if (kind == PRINT_PATCH || (kind == PRINT_NOTHING && seeks_cause)) {
        result = patch_search(judging, study, &check->progress);
        diagnosis.patch = &result;
    }
    if (kind == PRINT_PATCH)
        write_patch(check, &result);
    check_write_rest(check, diagnosis);
    patch_free(&result.patch);
    study_end(study);
}

Status check_trace(Check *check)
{
    TraceCheck *judging = trace_check_start(check->stream, check->config);
    judge_all(check, judging);
    if (judging->feed->result.frames > 0)
        write_results(check, judging);
    Status status = trace_check_fails(judging) ? STATUS_FAILED : STATUS_DONE;
    if (judging->stop == STOP_FAILED)
        status = stream_print_failure(check->stream, frames_failure(judging->feed->reader),
                                      STATUS_BAD_INPUT);
    trace_check_end(judging);
    return status;
}
