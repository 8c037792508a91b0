/* A *patch* is the user's source files after some mends (mend.h). It exists only in memory. A patch
 * that is filled with zeros changes nothing. */
#ifndef CAROM_JUDGE_MEND_PATCH_H
#define CAROM_JUDGE_MEND_PATCH_H

#include "judge/mend/mend.h"

#include <stdio.h>

enum { MOST_PATCHED_FILES = 8 };

/* The texts end in a NUL. */
typedef struct {
    char *path; /* the real path */
    char *original, *text;
} PatchedFile;

typedef struct {
    PatchedFile files[MOST_PATCHED_FILES];
    size_t count;
    size_t changes[MEND_KIND_COUNT]; /* the number of single edits, of guards and of rewrites */
} Patch;

void patch_free(Patch *patch);

/* Returns a copy, which the caller frees. */
Patch patch_copy(const Patch *patch);

/* Makes the changes of a mend, which was proposed for the patch's texts. Returns false if a file
 * can no longer be read, or does not fit the mend. */
bool patch_apply(Patch *patch, const Mend *mend);

/* Writes a file's new text, or nothing if it has none. It has the form of a SourceGiver. */
void patch_write_source(void *patch, const char *path, FILE *out);

#endif
