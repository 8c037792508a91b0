/* Writes the text report of --check, for a log or for a trace. */
#ifndef CAROM_REPORT_CHECK_REPORT_H
#define CAROM_REPORT_CHECK_REPORT_H

#include "report/diagnosis.h"

/* The values of the option --expect. */
extern const char *const EXPECTATION_NAMES[EXPECT_COUNT];

/* The names of the notes, as the report and --print summary print them. */
extern const char *const NOTE_NAMES[NOTE_COUNT];

/* Writes the first part of the report: the outcome, the main fault, and the line that is to blame.
 */
void check_report_write_findings(FILE *out, const Diagnosis *diagnosis);

/* Writes the rest: a patch or an example, one line for each other fault, the notes, and the cases
 * that could not be tested. */
void check_report_write_rest(FILE *out, const Diagnosis *diagnosis);

#endif
