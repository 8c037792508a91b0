/* Gives the values of an excerpt their meanings in words, in the order in which the program has
 * calculated them. A value means the term (terms.h) that it equals. */
#ifndef CAROM_JUDGE_CODE_MEANINGS_H
#define CAROM_JUDGE_CODE_MEANINGS_H

#include "judge/code/blame.h"

typedef struct {
    const Excerpt *excerpt;
    BounceRule rule;
    Terms terms;
    bool *is_used; /* for each term */
} Meanings;

/* Chooses the rule that the program follows, or else the rule whose terms it has most of. The
 * goal's replay must hold the results of the code with the blame's edits. */
Meanings meanings_create(const Goal *goal, const Blame *blame);
void meanings_free(Meanings *meanings);

/* Returns the term that a number equals, or NULL. Of several equal terms, it prefers one that fits
 * the `name` of the variable, and then one that no earlier number has taken. */
const Term *meanings_take(Meanings *meanings, double number, const char *name);

/* Returns the words for a term, such as "ball 3's speed, squared". */
Phrase meanings_of_term(const Meanings *meanings, const Term *term);

/* Returns the words for the outcome of a test that compares a term with this question. */
const char *meanings_of_test(Question question);

#endif
