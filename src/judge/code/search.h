/* Searches for the smallest edits (edits.h) that reach a goal (goal.h).
 *
 * It tries each edit alone, and two edits that undo one slip. If none reaches the goal, it keeps
 * the few most promising, and tries again on top of them. So it can undo several slips at once. If
 * that fails, it starts again, and also tries pairs of edits within the first statements that
 * calculate a strange value. The amount of work is limited. */
#ifndef CAROM_JUDGE_CODE_SEARCH_H
#define CAROM_JUDGE_CODE_SEARCH_H

#include "judge/code/edits.h"
#include "judge/code/goal.h"

typedef struct {
    Edits edits; /* they point into the EditList */
    Score score;
    int cost;
    bool is_confirmed; /* a solution is right in other hits too */
} Attempt;

enum { MOST_SOLUTIONS = 64 };

typedef struct {
    Attempt items[MOST_SOLUTIONS];
    size_t count;
} Solutions;

/* Returns sets of edits that reach the goal, in no special order. Each set starts with `base`, and
 * needs all of its other edits. */
Solutions search_run(Goal *goal, const EditList *list, Edits base);

#endif
