/* --check: judging the collisions that another program logged. */
#include "app/check.h"
#include "app/input.h"
#include "app/loop.h"
#include "app/output.h"
#include "app/progress.h"
#include "base/memory.h"
#include "read/hits.h"
#include "report/diagnosis.h"
#include "view/review.h"

#include <inttypes.h>
#include <stdlib.h>

enum { REVIEW_REACH = 2000 }; /* rows on either side of --row that c and C can go to */

typedef struct {
    const Config *config;
    Judge judge;
    Summary *summary;
    Progress progress;
    RowWriter rows; /* for a format other than the table, from the first batch on */
    Judged *near;
    size_t near_count, near_capacity;
    size_t asked_line; /* of the row that --row names */
    Hit hits[JUDGE_BATCH];
    Judgement judgements[JUDGE_BATCH];
} Check;

static void keep_if_near(Check *check, const Judged *judged)
{
    const uint64_t asked = check->config->row;
    if (judged->row == asked)
        check->asked_line = judged->hit.line;
    if (judged->row + REVIEW_REACH < asked || judged->row > asked + REVIEW_REACH ||
        !hit_is_solvable(&judged->hit))
        return;
    check->near =
        memory_reserve(check->near, &check->near_capacity, check->near_count + 1, sizeof *judged);
    check->near[check->near_count++] = *judged;
}

static bool judge_batch(Check *check, size_t count, Error *error)
{
    const Config *config = check->config;
    const uint64_t first_row = check->summary->count + 1;
    judge_hits(&check->judge, check->hits, count, check->judgements);
    for (size_t i = 0; i < count; i++)
        summary_add(check->summary,
                    &(Judged){first_row + i, check->hits[i], .judgement = check->judgements[i]});
    if (check->summary->masses == MASSES_EMPTY && summary_blames_masses(check->summary))
        return error_at(error, (Place){stream_name(config->check), check->summary->massless_line},
                        "m0 and m1 are empty, and the balls do not act as if their masses were "
                        "equal; does your print statement read a field m that is called mass?");

    const bool writes_rows = config->row == 0 && config->style.format != FORMAT_TABLE;
    if (writes_rows)
        progress_make_way(&check->progress);
    if (writes_rows && first_row == 1)
        check->rows = diagnosis_start_rows(output_stdout(), config->style);
    for (size_t i = 0; i < count && (writes_rows || config->row > 0); i++) {
        const Judged judged = {first_row + i, check->hits[i], .judgement = check->judgements[i]};
        if (!writes_rows)
            keep_if_near(check, &judged);
        else if (!ferror(output_stdout()))
            diagnosis_add_row(&check->rows, &judged);
    }
    if (progress_is_due(&check->progress))
        progress_show(&check->progress,
                      phrase("%s judged, %" PRIu64 " wrong",
                             counted(check->summary->count, "row").text, check->summary->wrong));
    return true;
}

static bool judge_log(Check *check, Reader *source, const Settings *settings, Error *error)
{
    const Config *config = check->config;
    const double e = isnan(config->restitution) ? 1 : config->restitution;
    const HitDefaults defaults = {e, isnan(config->wall_restitution) ? e : config->wall_restitution,
                                  settings->given[SETTING_DT] ? settings->world.dt : 0};
    HitReader *reader = hits_open(source, defaults);
    bool going = true;
    for (size_t count = 0; going && (count = hits_next(reader, check->hits, JUDGE_BATCH)) > 0;)
        /* A short batch is the last. If it ends at a bad line, there is no use in judging it. */
        going = (count == JUDGE_BATCH || hits_finished(reader, error)) &&
                judge_batch(check, count, error);
    progress_end(&check->progress);
    const Error *warnings = NULL;
    for (size_t i = 0, count = hits_warnings(reader, &warnings); i < count; i++)
        output_complain(&warnings[i], STATUS_DONE);
    const bool judged = going && hits_finished(reader, error);
    hits_close(reader);
    return judged;
}

static bool on_key(void *context, Key key)
{
    return review_key(context, key);
}

static void on_draw(void *context, Cells screen, DrawOptions options)
{
    review_draw(context, screen, options.encoder);
}

static bool show_row(const Check *check, bool y_down, Error *error)
{
    const Config *config = check->config;
    if (config->row > check->summary->count)
        return error_at(error, (Place){"--row", 0}, "%s has only %s", stream_name(config->check),
                        counted(check->summary->count, "row").text);
    size_t at = 0;
    while (at < check->near_count && check->near[at].row != config->row)
        at++;
    if (at == check->near_count)
        return error_at(
            error, (Place){stream_name(config->check), check->asked_line},
            "this row holds NaN or infinity from before the hit, so there is nothing to walk "
            "through; try an earlier one");

    Review review = review_open(check->near, check->near_count, at, y_down);
    if (config->printed == PRINT_EXPLAIN) {
        walk_write(output_stdout(), &review.inspector.walk);
        return true;
    }
    if (config->drawing == DRAWING_BRAILLE && !utf8_is_locale())
        fputs("carom: " NO_UNICODE_NOTICE "\n", output_stderr());
    Terminal *terminal = loop_open_terminal(config, error);
    if (!terminal)
        return false;
    loop_run(terminal, config, &(Program){.context = &review, .key = on_key, .draw = on_draw});
    terminal_pass_on(loop_close_terminal(terminal));
    return true;
}

Status check_hits(const Config *config, Reader *source, Hint *hint)
{
    Error error;
    Settings stated = settings_default();
    const Settings *settings = &stated;
    changes_apply(&config->changes, &stated,
                  &error); /* each was tried when the options were read */
    Check *check = memory_new(1, sizeof *check);
    check->config = config;
    check->summary = summary_create();
    check->progress = progress_start();
    const bool done = judge_log(check, source, settings, &error) &&
                      (config->row == 0 || show_row(check, settings->y_down, &error));
    summary_sort(check->summary);
    const bool has_row_to_show =
        check->summary->wrong > 0 && hit_is_solvable(&check->summary->groups[0].first.hit);
    if (done && config->row == 0 && config->style.format == FORMAT_TABLE)
        diagnosis_write(output_stdout(), config->style.digits,
                        has_row_to_show ? hint_command(hint, false) : NULL, check->summary,
                        check->judge.rounded);
    const Status status = !done                       ? output_complain(&error, STATUS_BAD_INPUT)
                          : check->summary->wrong > 0 ? STATUS_FAILED
                                                      : STATUS_DONE;
    free(check->near);
    free(check->summary);
    free(check);
    return status;
}
