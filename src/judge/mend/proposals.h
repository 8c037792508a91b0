/* Proposes the mends (mend.h) for the fault of one recorded hit, with the smallest first: the edits
 * that the blame has found, a guard, and a rewrite of the response. */
#ifndef CAROM_JUDGE_MEND_PROPOSALS_H
#define CAROM_JUDGE_MEND_PROPOSALS_H

#include "judge/code/blame.h"
#include "judge/mend/mend.h"

/* `mends` must start as zeros. */
void proposals_make(Mends *mends, Goal *goal, const Blame *blame);

#endif
