/* Replaces a wrong response by a right bounce. responses.h declares rewrite_add(). */
#include "base/memory.h"
#include "judge/mend/approach.h"
#include "judge/mend/intent.h"
#include "judge/mend/names.h"
#include "judge/mend/responses.h"
#include "read/code/tokens.h"

#include <stdlib.h>

typedef struct {
    const Site *site;
    const Clause *block;
    Clauses removed;
    Approach approach;
    /* A variable of the program that has the closing speed times the length of the line, or NULL.
     * `closing_sign` is -1 if it has the negative number. */
    const char *closing;
    int closing_sign;
    Intent intent;
} Rewrite;

/* ---- The clauses to remove ---- */

/* Returns the last clause of an if with its else clauses, or else the clause itself. */
static const Clause *end_of_chain(const Clause *clause)
{
    while (clause->next && token_is_among(clause->next->first, " else elif "))
        clause = clause->next;
    return clause;
}

/* Takes the clauses that kick, and all that only set variables. Returns false if a kick cannot be
 * removed without losing something else that the program does. */
static bool choose_clauses(Rewrite *rewrite, unsigned replaced, bool removes_exits)
{
    Clauses *removed = &rewrite->removed;
    for (const Clause *first = rewrite->block->first_child; first;
         first = end_of_chain(first)->next) {
        const Clause *end = end_of_chain(first)->next;
        unsigned effects = 0;
        for (const Clause *clause = first; clause != end; clause = clause->next)
            effects |= site_effects(rewrite->site, clause);
        if (effects & replaced && effects & (EFFECT_EXIT | EFFECT_OTHER))
            return false;
        const bool is_wrong_exit = removes_exits && effects == EFFECT_EXIT && first->test &&
                                   !site_tests_touch(rewrite->site, first->test);
        for (const Clause *clause = first; clause != end; clause = clause->next) {
            if (removed->count == MOST_REMOVED)
                return false;
            if (effects == 0 || effects & replaced || is_wrong_exit)
                removed->items[removed->count++] = clause;
        }
    }
    return true;
}

/* Whether the new code or the remaining code uses a variable that a target sets or changes. */
static bool is_needed(const Rewrite *rewrite, const Node *target, const Clause *scope)
{
    const Node *root = names_root_of(target);
    for (size_t i = 0; i < target->count && !root; i++)
        if (is_needed(rewrite, target->parts[i], scope))
            return true;
    if (!root)
        return false;
    const Approach *approach = &rewrite->approach;
    bool is_used =
        pattern_has_name(rewrite->intent.e.text, root->word) || root->word == rewrite->closing;
    for (int i = 0; i < 2; i++)
        is_used |= pattern_has_name(approach->line[i].text, root->word) ||
                   pattern_has_name(rewrite->intent.masses[i].text, root->word) ||
                   pattern_has_name(approach->velocities[i][0].text, root->word) ||
                   pattern_has_name(approach->velocities[i][1].text, root->word);
    return is_used || clauses_leave_name(&rewrite->removed, scope, root->word);
}

/* In JavaScript, an assignment without a declaration may set a variable of the whole file. */
static bool sets_needed_variable(const Rewrite *rewrite, const Clause *clause)
{
    const Site *site = rewrite->site;
    for (const CodeToken *token = clause->first; token <= clause->last; token++) {
        const Statement *statement = token->statement;
        if (!statement || statement->kind != STATEMENT_PLAIN || statement->root->count == 0)
            continue;
        const Node *target = statement->root->parts[0];
        const Clause *scope = site->function;
        while (site->file->language != LANGUAGE_PYTHON && !statement->root->declares &&
               target->kind == NODE_NAME && scope->parent)
            scope = scope->parent;
        if (is_needed(rewrite, target, scope))
            return true;
    }
    return token_is_among(clause->first, " var let ") &&
           is_needed(rewrite, &(Node){NODE_NAME, .word = clause->first[1].word}, site->function);
}

/* Keeps each clause that sets a variable which is still needed, until there are no more. */
static void keep_needed_clauses(Rewrite *rewrite)
{
    Clauses *removed = &rewrite->removed;
    for (size_t i = removed->count; i-- > 0;) {
        const Clause *first = removed->items[i];
        if (site_effects(rewrite->site, first) != 0 || !sets_needed_variable(rewrite, first))
            continue;
        while (token_is_among(first->first, " else elif ") && first->previous)
            first = first->previous;
        size_t kept = 0;
        for (size_t k = 0; k < removed->count; k++)
            if (removed->items[k]->first < first->first ||
                removed->items[k]->last > end_of_chain(first)->last)
                removed->items[kept++] = removed->items[k];
        i = removed->count = kept;
    }
}

/* ---- The new code ---- */

static bool is_polar(const Site *site)
{
    return site->excerpt->facts->formula.kind == VELOCITY_POLAR;
}

/* Writes the amount by which the line is multiplied, and returns its name. A ball's kick also has
 * the other ball's mass as a factor. */
static Phrase write_push(FILE *out, const Rewrite *rewrite, Phrase closing)
{
    const Approach *approach = &rewrite->approach;
    const bool is_halved =
        excerpt_balls(rewrite->site->excerpt) == 2 && !*rewrite->intent.masses[0].text;
    if (is_halved && !*rewrite->intent.e.text && approach->is_unit)
        return closing;
    const Phrase push = approach_new_name(rewrite->site, &rewrite->removed, "push");
    fprintf(out, " let %s = ", push.text);
    if (*rewrite->intent.e.text)
        fprintf(out, "(1 + %s)%s * ", rewrite->intent.e.text, is_halved ? " / 2" : "");
    fprintf(out, "%s%s", *rewrite->intent.e.text || is_halved ? "" : "2 * ", closing.text);
    if (*rewrite->intent.masses[0].text)
        fprintf(out, " / (%s + %s)", rewrite->intent.masses[0].text,
                rewrite->intent.masses[1].text);
    if (!approach->is_unit)
        fprintf(out, " / (%s * %s + %s * %s)", approach->line[0].text, approach->line[0].text,
                approach->line[1].text, approach->line[1].text);
    fputc('\n', out);
    return push;
}

/* Writes the lines that give the line, the velocities and the closing speed their names. Returns
 * the name of the closing speed. */
static Phrase write_names(FILE *out, Rewrite *rewrite)
{
    const Site *site = rewrite->site;
    Approach *approach = &rewrite->approach;
    approach_name_line(out, approach, site, &rewrite->removed);
    for (int i = 0; i < 2 * excerpt_balls(site->excerpt) && is_polar(site); i++) {
        const Phrase name = approach_new_name(site, &rewrite->removed,
                                              phrase("v%c%d", 'x' + i % 2, 1 + i / 2).text);
        fprintf(out, "var %s = %s\n", name.text, approach->velocities[i / 2][i % 2].text);
        approach->velocities[i / 2][i % 2] = name;
    }
    if (rewrite->closing)
        return phrase("%s", rewrite->closing);
    const Phrase closing = approach_new_name(site, &rewrite->removed, "closing");
    fprintf(out, "let %s = ", closing.text);
    approach_write(out, approach);
    fputc('\n', out);
    return closing;
}

static void write_bounce(FILE *out, Rewrite *rewrite)
{
    const Approach *approach = &rewrite->approach;
    const int balls = excerpt_balls(rewrite->site->excerpt);
    const int sign = rewrite->closing ? rewrite->closing_sign : 1;
    fputs("# Bounce along the line of centres, but only while they approach.\n", out);
    const Phrase closing = write_names(out, rewrite);
    fprintf(out, "if %s %c 0:\n", closing.text, sign > 0 ? '>' : '<');
    const Phrase push = write_push(out, rewrite, closing);
    for (int i = 0; i < 2 * balls; i++) {
        const char *mass = rewrite->intent.masses[1 - i / 2].text;
        fprintf(out, " %s %c= %s%s%s * %s\n", approach->velocities[i / 2][i % 2].text,
                (i < 2) == (approach->signs[i % 2] == sign) ? '-' : '+', push.text,
                *mass ? " * " : "", mass, approach->line[i % 2].text);
    }
    for (int ball = 0; ball < balls && is_polar(rewrite->site); ball++)
        approach_write_polar_store(out, approach, rewrite->site, ball);
}

void rewrite_add(Mend *mend, const Site *site, const Clause *block, bool removes_exits)
{
    const Excerpt *excerpt = site->excerpt;
    const bool has_wrong_moves = FAULTS[excerpt->facts->fault].verdict == VERDICT_POSITION ||
                                 bounce_has_jump(excerpt, excerpt->after) ||
                                 site_moves_follow_velocities(site);
    const unsigned replaced = EFFECT_KICK | (has_wrong_moves ? EFFECT_MOVE : 0U);
    const Clause *before = site_first_with(site, block, replaced);
    Rewrite rewrite = {site, .block = block};
    if (!before || !choose_clauses(&rewrite, replaced, removes_exits) ||
        !approach_find(&rewrite.approach, site, before) ||
        !intent_find(&rewrite.intent, site, &rewrite.removed))
        return;
    const Response *hit = &site->goal->rights[0].response;
    if (rewrite.approach.is_named)
        rewrite.closing = names_of_number(site->goal->replay, site->step, before,
                                          hit->closing * (rewrite.approach.is_unit ? 1 : hit->dist),
                                          &rewrite.closing_sign);
    keep_needed_clauses(&rewrite);
    char *pattern = NULL;
    size_t size = 0;
    FILE *out = memory_require(open_memstream(&pattern, &size));
    write_bounce(out, &rewrite);
    fclose(out);
    block_change(mend, site->file, before, pattern, &rewrite.removed);
    mend->e = rewrite.intent.e_value;
    free(pattern);
}
