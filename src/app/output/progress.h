/* Shows one line of progress on standard error during a long --print or --check. The line appears
 * after two seconds, and only if standard error is a terminal. */
#ifndef CAROM_APP_OUTPUT_PROGRESS_H
#define CAROM_APP_OUTPUT_PROGRESS_H

#include "base/error.h"

typedef struct {
    bool enabled;       /* standard error is a terminal */
    bool shares_screen; /* standard output is a terminal too */
    bool showing;       /* the line is on the screen now */
    double due;         /* the clock_now() time of the next update */
} Progress;

/* Returns a Progress whose line is first due in two seconds. A Progress holds nothing that must be
 * freed. */
Progress progress_start(void);

/* Whether it is time to call progress_show(). */
bool progress_is_due(const Progress *progress);

/* Writes `text` over the previous line of progress, if standard error is a terminal. */
void progress_show(Progress *progress, Phrase text);

/* Call this before writing to standard output. If that output goes to a terminal, this erases the
 * line of progress and keeps the line away for the next two seconds. */
void progress_before_output(Progress *progress);

/* Erases the line of progress, if it is on the screen. */
void progress_erase(Progress *progress);

#endif
