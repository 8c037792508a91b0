/* Lists the small edits that might undo a slip in the statements of an excerpt: a sign, another
 * name, two arguments that change places, a factor that is added or left out, or brackets. */
#ifndef CAROM_JUDGE_CODE_EDITS_H
#define CAROM_JUDGE_CODE_EDITS_H

#include "judge/code/replay.h"

/* The costs of edits. RARE_SLIP edits are many, so they are tried only one at a time. */
enum { USUAL_SLIP = 1, LIKELY_SLIP, UNUSUAL_SLIP, RARE_SLIP };

/* The owner frees `items`. The replacements belong to the CodeStore. */
typedef struct {
    Edit *items;
    size_t count, capacity;
} EditList;

/* Returns the edits, with the cheapest first. A number in the code may become one of `numbers`. */
EditList edits_list(const Excerpt *excerpt, CodeStore *store, const double *numbers, size_t count);

/* Whether two edits change the same text or the same node, so that only one can be made. */
bool edits_clash(const Edit *a, const Edit *b);

#endif
