/* A *mend* is a change of the user's source that may cure one fault. It is only a proposal:
 * app/check/patch_search.h runs the program to prove it. Mends hold no pointers, so processes can
 * share them. */
#ifndef CAROM_JUDGE_MEND_MEND_H
#define CAROM_JUDGE_MEND_MEND_H

#include "physics/collision.h"
#include "read/code/syntax.h"

#include <limits.h>

/* From the smallest change to the largest. */
typedef enum { MEND_EDIT, MEND_GUARD, MEND_REWRITE, MEND_KIND_COUNT } MendKind;

enum { MOST_SPLICES = 16, SPLICE_ROOM = 8192, MOST_MENDS = 8 };

/* New text for the bytes from `start` up to `end` of a file. */
typedef struct {
    char path[PATH_MAX];
    size_t start, end;
    char text[SPLICE_ROOM];
} Splice;

typedef struct {
    MendKind kind;
    PartnerKind partner;          /* of the hits that it changes */
    double e;                     /* the restitution that the hits should have afterwards; or NaN */
    Splice splices[MOST_SPLICES]; /* they do not overlap */
    size_t count;
    bool is_refused; /* it must not be tried, for example because a file is generated */
} Mend;

/* The mends to try, in this order. */
typedef struct {
    Mend items[MOST_MENDS];
    size_t count;
} Mends;

/* Adds a splice. `start` and `end` point into the file's text. */
void mend_splice(Mend *mend, const CodeFile *file, const char *start, const char *end,
                 const char *text);

#endif
