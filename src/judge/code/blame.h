/* Finds the step of an excerpt that is to blame for a wrong hit.
 *
 * carom is *sure* of a step that throws an error or makes the first NaN. It is also sure if the
 * likeliest edits that make the hit right start at that step, and no equally likely edits start on
 * another line. Otherwise it only names the first step that shows a wrong value. */
#ifndef CAROM_JUDGE_CODE_BLAME_H
#define CAROM_JUDGE_CODE_BLAME_H

#include "judge/code/search.h"

typedef struct {
    size_t step; /* NO_INDEX if no step is blamed */
    bool is_sure;
    bool is_wrong_test;     /* the step is a test that should have had the other outcome */
    Phrase reason;          /* a sentence about the step; or empty */
    Edits edits;            /* they make the hit right. They point into `list`, and may be none */
    bool has_guessed_edits; /* other edits are as likely, or these could not be tested */
    bool has_rule;          /* `rule` gives the velocities of the edited code */
    BounceRule rule;
    EditList list; /* the owner frees `items` */
} Blame;

/* Afterwards the goal's replay holds the results of the code without edits. */
Blame blame_find(Goal *goal);

#endif
