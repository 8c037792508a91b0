/* A *listing* is the user's code for one hit, ready to show: the statements in the order in which
 * they ran, their values, what each value means, and the line that is to blame.
 *
 * A listing holds no pointers, so processes can share it. All its texts are safe to print. */
#ifndef CAROM_JUDGE_CODE_LISTING_H
#define CAROM_JUDGE_CODE_LISTING_H

#include "judge/code/blame.h"

enum {
    MOST_LISTED_FILES = 16,
    MOST_LISTED_VALUES = 2000,
    MOST_VALUES_IN_A_STEP = 12,
    LISTED_TEXT_ROOM = 600,
    LISTED_PATH_ROOM = 1024
};

typedef struct {
    char name[80];     /* as the code writes it; empty for the outcome of a test */
    Datum value;       /* a number, a truth, or DATUM_NONE */
    char meaning[120]; /* empty if the value equals no term (terms.h) */
    bool is_wrong;
    double right; /* for a wrong number, the right one; or NaN if it is not known */
} ListedValue;

typedef struct {
    size_t file, line;
    int depth; /* the number of calls that it is inside */
    char text[LISTED_TEXT_ROOM];
    char mended[LISTED_TEXT_ROOM]; /* the text with the blame's edits; empty if it has none */
    Phase phase;
    size_t first_value, value_count;
} ListedStep;

typedef struct {
    Phrase hindrance; /* why there are no steps, as words that can follow "since"; or empty */
    HitFacts facts;
    Language language;
    bool has_collision; /* the hit has a right result, which is `collision` */
    Collision collision;
    size_t blamed; /* the index of a step; or NO_INDEX */
    bool is_sure;  /* see blame.h */
    bool has_guessed_edits;
    Phrase reason;
    char files[MOST_LISTED_FILES][LISTED_PATH_ROOM]; /* real paths */
    ListedStep steps[MOST_EXCERPT_STEPS];
    ListedValue values[MOST_LISTED_VALUES];
    size_t file_count, step_count, value_count;
} Listing;

/* Fills in a listing, which must start as zeros. */
void listing_make(Listing *listing, Goal *goal, const Blame *blame);

/* Returns the step that is to blame, or NULL. `listing` may be NULL. */
static inline const ListedStep *listing_blamed(const Listing *listing)
{
    return listing && listing->step_count > 0 && listing->blamed != NO_INDEX
               ? &listing->steps[listing->blamed]
               : NULL;
}

#endif
