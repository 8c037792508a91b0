#include "judge/code/meanings.h"

#include "base/memory.h"

#include <inttypes.h>
#include <stdlib.h>

Meanings meanings_create(const Goal *goal, const Blame *blame)
{
    Meanings meanings = {goal->replay->excerpt,
                         .rule = blame->has_rule ? blame->rule : goal_likeliest_rule(goal)};
    terms_add(&meanings.terms, meanings.excerpt, meanings.rule);
    meanings.is_used = memory_new(meanings.terms.count + 1, sizeof(bool));
    return meanings;
}

void meanings_free(Meanings *meanings)
{
    free(meanings->terms.items);
    free(meanings->is_used);
}

/* Returns the first term that equals a number, and whose words have the variable's name; or else
 * the first that equals the number. */
static const Term *likeliest_term(const Terms *terms, double number, const char *name)
{
    const Term *term = strlen(name) > 3 ? terms_find(terms, number, 0) : NULL;
    while (term && !strcasestr(term->text, name))
        term = terms_find(terms, number, (size_t)(term - terms->items) + 1);
    return term ? term : terms_find(terms, number, 0);
}

const Term *meanings_take(Meanings *meanings, double number, const char *name)
{
    const Terms *terms = &meanings->terms;
    const Term *first = likeliest_term(terms, number, name), *term = first;
    while (term && (meanings->is_used[term - terms->items] || term->text != first->text))
        term = terms_find(terms, number, (size_t)(term - terms->items) + 1);
    term = term ? term : first;
    if (term)
        meanings->is_used[term - terms->items] = true;
    return term;
}

Phrase meanings_of_term(const Meanings *meanings, const Term *term)
{
    if (term->ball == NEITHER_BALL)
        return phrase("%s%s", term->text, term->ending);
    return phrase("ball %" PRIu32 "'s %s%s", meanings->excerpt->facts->ids[term->ball], term->text,
                  term->ending);
}

const char *meanings_of_test(Question question)
{
    static const char *const WORDS[] = {[ASKS_NOTHING] = "",
                                        [ASKS_TOUCH] = "the test for a touch",
                                        [ASKS_APPROACH] = "the test for an approach",
                                        [ASKS_WALL] = "the test for a wall"};
    return WORDS[question];
}
