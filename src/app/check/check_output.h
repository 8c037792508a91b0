/* The state of one --check, and the output that logs and traces share. */
#ifndef CAROM_APP_CHECK_CHECK_OUTPUT_H
#define CAROM_APP_CHECK_CHECK_OUTPUT_H

#include "app/output/progress.h"
#include "app/row_command.h"
#include "report/diagnosis.h"
#include "ui/view/inspector/review.h"

typedef struct {
    const Config *config;
    Stream *stream;
    RowCommand row_command;
    Progress progress;
    RowWriter rows; /* its `out` is NULL until the header has been written */
    Error error;
} Check;

/* Whether the output is one row of CSV or JSON for each hit, and not a report or a summary. */
bool check_writes_rows(const Config *config);

/* Updates the line of progress, and writes the header of the rows if that is still to do. Call
 * this after judging a part of the input, and before writing that part's rows. */
void check_before_rows(Check *check, uint64_t count, const char *noun, const Summary *summary);

void check_write_row(Check *check, const JudgedHit *judged);

/* Writes the summary, or the first part of the report. An input that was refused part of the way
 * through gets no summary, because a script could mistake it for a summary of the whole input. */
void check_write_findings(Check *check, Diagnosis diagnosis);

/* Writes the rest of the report, from the remedy on. */
void check_write_rest(Check *check, Diagnosis diagnosis);

/* Fills in the error for a --row beyond the last row. Always returns false. */
bool check_fail_for_missing_row(Check *check, uint64_t count);

/* Shows the inspector until the user quits. Returns false if there is no terminal. */
bool check_show_review(Check *check, Review *review);

static inline Status status_of(const Summary *summary)
{
    return summary->wrong > 0 ? STATUS_FAILED : STATUS_DONE;
}

#endif
