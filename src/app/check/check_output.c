#include "app/check/check_output.h"

#include "app/loop.h"
#include "report/check_report.h"
#include "report/check_rows.h"

bool check_writes_rows(const Config *config)
{
    return config->check.row == 0 && config->print.kind == PRINT_NOTHING &&
           config->rows.style.format != FORMAT_TABLE;
}

void check_before_rows(Check *check, uint64_t count, const char *noun, const Summary *summary)
{
    if (progress_is_due(&check->progress))
        progress_show(&check->progress, phrase("%s judged, %s", counted(count, noun).text,
                                               counted(summary->wrong, "finding").text));
    if (!check_writes_rows(check->config))
        return;
    progress_before_output(&check->progress);
    if (!check->rows.out)
        check->rows = check_rows_start(output_stdout(), check->config->rows.style);
}

void check_write_row(Check *check, const JudgedHit *judged)
{
    if (check->rows.out && !ferror(check->rows.out))
        check_rows_add(&check->rows, judged);
}

static bool writes_report(const Config *config)
{
    return config->print.kind == PRINT_NOTHING && !check_writes_rows(config);
}

static Diagnosis with_options(const Check *check, Diagnosis diagnosis)
{
    diagnosis.ignored = check->config->judge.ignored;
    diagnosis.digits = check->config->rows.style.digits;
    diagnosis.language = stream_language(check->stream);
    return diagnosis;
}

void check_write_findings(Check *check, Diagnosis diagnosis)
{
    const Config *config = check->config;
    diagnosis = with_options(check, diagnosis);
    if (config->print.kind == PRINT_SUMMARY && !diagnosis.refused)
        check_rows_write_summary(output_stdout(), config->rows.style, &diagnosis);
    else if (writes_report(config))
        check_report_write_findings(output_stdout(), &diagnosis);
    fflush(output_stdout());
}

void check_write_rest(Check *check, Diagnosis diagnosis)
{
    const Summary *summary = diagnosis.summary;
    if (!writes_report(check->config))
        return;
    diagnosis = with_options(check, diagnosis);
    if (diagnosis.patch ||
        (summary->wrong > 0 && (diagnosis.feed || hit_is_solvable(&summary->groups[0].first.hit))))
        diagnosis.command = row_command_text(&check->row_command, diagnosis.feed != NULL);
    check_report_write_rest(output_stdout(), &diagnosis);
    fflush(output_stdout());
}

bool check_fail_for_missing_row(Check *check, uint64_t count)
{
    return error_at(&check->error, (Place){"--row", 0}, "%s has only %s", check->stream->name,
                    counted(count, "row").text);
}

static bool on_key(void *context, Key key)
{
    return review_key(context, key);
}

static void on_draw(void *context, Cells screen, DrawOptions options)
{
    review_draw(context, screen, options.encoder);
}

bool check_show_review(Check *check, Review *review)
{
    const Config *config = check->config;
    if (config->display.drawing == DRAWING_BRAILLE && !utf8_is_locale())
        fputs("carom: " NO_UNICODE_NOTICE "\n", output_stderr());
    Terminal *terminal = loop_open_terminal(&config->display, &check->error);
    if (!terminal)
        return false;
    loop_run(terminal, &config->display,
             &(LoopClient){.context = review, .key = on_key, .draw = on_draw});
    terminal_finish_exit(loop_close_terminal(terminal));
    return true;
}
