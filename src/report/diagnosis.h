/* The results of --check on a log of hits. */
#ifndef CAROM_REPORT_DIAGNOSIS_H
#define CAROM_REPORT_DIAGNOSIS_H

#include "check/summary.h"
#include "report/writer.h"

/* For people: what is wrong, its remedy, one worked row, and what the log could not show. The
 * summary is sorted, and `command` would read the log again; with NULL, no command is offered.
 */
void diagnosis_write(FILE *out, int digits, const char *command, const Summary *summary,
                     bool rounded);

/* For programs: a row for each hit. */
RowWriter diagnosis_start_rows(FILE *out, RowStyle style);
void diagnosis_add_row(RowWriter *rows, const Judged *judged);

#endif
