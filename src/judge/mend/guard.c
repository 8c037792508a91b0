/* A guard for a ball that hits another ball or an obstacle. responses.h declares guard_add(). */
#include "base/memory.h"
#include "judge/mend/approach.h"
#include "judge/mend/names.h"
#include "judge/mend/responses.h"
#include "read/code/tokens.h"

#include <stdlib.h>

static const Clauses NO_CLAUSES = {.count = 0};

/* Returns "return" or "continue" if that skips only the rest of the response; or else NULL. */
static const char *exit_at(const Clause *clause)
{
    const Clause *outer = clause->parent;
    for (; outer->kind == CLAUSE_BRANCH; outer = outer->parent)
        for (const Clause *later = outer->next; later; later = later->next)
            if (!token_is_among(later->first, " else elif "))
                return NULL;
    for (const CodeToken *token = clause->first; token < outer->last; token++)
        if (token->statement && token->statement->kind == STATEMENT_RETURN &&
            token_is(token - 1, "return"))
            return NULL; /* the caller expects a result */
    return outer->kind == CLAUSE_FUNCTION ? "return"
           : outer->kind == CLAUSE_LOOP   ? "continue"
                                          : NULL;
}

/* Returns a variable that has the closing speed, and sets *sign as names_of_number() does. */
static const char *closing_variable(const Site *site, const Clause *before, int *sign)
{
    const Response *hit = &site->goal->rights[0].response;
    const Replay *replay = site->goal->replay;
    const char *name = names_of_number(replay, site->step, before, hit->closing, sign);
    return name ? name
                : names_of_number(replay, site->step, before, hit->closing * hit->dist, sign);
}

/* Returns the earliest clause from which only variables are set up to `latest`, and none that the
 * pattern uses. */
static const Clause *earliest_place(const Site *site, const Clause *latest, const char *pattern)
{
    for (; latest->previous && latest->previous->kind == CLAUSE_SIMPLE &&
           site_effects(site, latest->previous) == 0;
         latest = latest->previous) {
        const Statement *statement = NULL;
        for (const CodeToken *token = latest->previous->first; token < latest->first; token++) {
            statement = token->statement ? token->statement : statement;
            if (statement && token->kind == CODE_NAME &&
                names_is_assigned(statement, token->word) && pattern_has_name(pattern, token->word))
                return latest;
        }
    }
    return latest;
}

/* A pair at rest passes the guard, so that the program can still move it apart. */
static void add_exit(Mend *mend, const Site *site, const Clause *before, const char *exit)
{
    int sign = 1;
    const char *closing = closing_variable(site, before, &sign);
    Approach approach;
    if (!closing && !approach_find(&approach, site, before))
        return;
    char *pattern = NULL;
    size_t size = 0;
    FILE *out = memory_require(open_memstream(&pattern, &size));
    fputs("# Do not bounce if they are already moving apart.\n", out);
    if (closing) {
        fprintf(out, "if %s %c 0: %s\n", closing, sign > 0 ? '<' : '>', exit);
    } else {
        approach_name_line(out, &approach, site, &NO_CLAUSES);
        fputs("if ", out);
        approach_write(out, &approach);
        fprintf(out, " < 0: %s\n", exit);
    }
    fclose(out);
    block_change(mend, site->file, earliest_place(site, before, strchr(pattern, '\n')), pattern,
                 &NO_CLAUSES);
    free(pattern);
}

/* Adds the approach to the test of the branch that holds the response. */
static void extend_test(Mend *mend, const Site *site, const Clause *branch)
{
    Approach approach;
    if (!branch->test || !approach_find(&approach, site, branch))
        return;
    const Node *root = branch->test->root;
    const bool needs_brackets =
        root->kind == NODE_CHOICE ||
        (root->kind == NODE_BINARY && token_is_among(root->word_token, " or || "));
    char *pattern = NULL, *text = NULL;
    size_t size = 0;
    FILE *out = memory_require(open_memstream(&pattern, &size));
    fprintf(out, "%s and ", needs_brackets ? ")" : "");
    approach_write(out, &approach);
    fputs(" > 0", out);
    fclose(out);
    out = memory_require(open_memstream(&text, &size));
    const CodeStyle style = block_style(site->file, branch);
    code_write_expression(out, pattern, &style);
    fclose(out);
    if (needs_brackets)
        mend_splice(mend, site->file, root->first->start, root->first->start, "(");
    mend_splice(mend, site->file, root->last->end, root->last->end, text);
    free(pattern);
    free(text);
}

/* The guard comes after any code that only moves the balls apart, so that this code still runs. */
void guard_add(Mend *mend, const Site *site)
{
    const unsigned guarded = EFFECT_KICK | (site_moves_follow_velocities(site) ? EFFECT_MOVE : 0U);
    const Clause *first = site_first_with(site, site->block, guarded);
    if (first && first->first->starts_line && exit_at(first))
        add_exit(mend, site, first, exit_at(first));
    else if (first && site->block->kind == CLAUSE_BRANCH)
        extend_test(mend, site, site->block);
}
