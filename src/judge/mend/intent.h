/* Finds what the author of a wrong response means: the restitution and the masses. A rewrite must
 * keep them. */
#ifndef CAROM_JUDGE_MEND_INTENT_H
#define CAROM_JUDGE_MEND_INTENT_H

#include "judge/mend/block.h"
#include "judge/mend/site.h"

/* The texts are code that is valid at the site. */
typedef struct {
    Phrase masses[2]; /* empty for equal masses */
    Phrase e;         /* empty for an elastic hit */
    double e_value;
} Intent;

/* Looks at the statements that ran in the clauses of the response. Returns false if the masses have
 * no names at the site. */
bool intent_find(Intent *intent, const Site *site, const Clauses *response);

#endif
