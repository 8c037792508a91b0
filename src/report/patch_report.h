/* Puts the result of a search for a patch into words, and writes the patch as a diff. */
#ifndef CAROM_REPORT_PATCH_REPORT_H
#define CAROM_REPORT_PATCH_REPORT_H

#include "base/error.h"
#include "judge/mend/patch.h"

typedef struct {
    Patch patch;             /* it has no files if no patch was proved */
    Phrase hindrance;        /* why there is no patch, as words that can follow "since" */
    Phrase cured, remaining; /* lists of faults, such as "nan and parting"; or empty */
    size_t staged_hits;      /* so many were right in the patched program */
} PatchResult;

/* Writes the diff for `patch -p1`. Its paths start at patch_report_folder(). */
void patch_report_write_diff(FILE *out, const Patch *patch);

/* Returns the nearest folder that holds all files of the patch, or "" if the current folder does.
 * The caller frees it. */
char *patch_report_folder(const Patch *patch);

/* Returns the sentences that say what the patch changes, what it cures, and what remains. */
Phrase patch_report_summary(const PatchResult *result);

/* Writes the patch as a part of the report. `command` repeats the check. */
void patch_report_write(FILE *out, const PatchResult *result, const char *command);

#endif
