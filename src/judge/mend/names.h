/* Finds how one call of the program writes the numbers of a hit, so that new code can use the
 * program's own names. Only names that the source has are used. */
#ifndef CAROM_JUDGE_MEND_NAMES_H
#define CAROM_JUDGE_MEND_NAMES_H

#include "judge/code/replay.h"

/* Returns the code for a field of a ball, such as "balls[i].vel.x", as it is valid just before a
 * step. Returns "" if the step's call has no name for the field. The replay's writes are lost. */
Phrase names_of_field(Replay *replay, size_t step, int ball, Role role);

/* Returns the variable that has a number just before a clause of the step's call, and sets *sign to
 * 1 or -1. With -1 it has the negative number. Returns NULL if there is none. The replay must hold
 * the results of the code without edits. */
const char *names_of_number(const Replay *replay, size_t step, const Clause *before, double number,
                            int *sign);

/* Returns the name at the start of a path, such as `a` in a.pos[0]; or NULL. */
const Node *names_root_of(const Node *node);

/* Whether a statement assigns to the variable `word` itself, also as a part of a pattern. */
bool names_is_assigned(const Statement *statement, const char *word);

#endif
