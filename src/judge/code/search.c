#include "judge/code/search.h"

#include "base/memory.h"

#include <stdlib.h>

enum {
    BEAM_WIDTH = 3,
    MOST_ROUNDS = 6,
    MOST_EXTRA_COST = 2, /* of several edits, above that of usual slips */
    SUSPECT_STATEMENTS = 3,
    MOST_WORK = 25000000 /* in expressions; about a second */
};

/* The most promising attempts, with the best first. */
typedef struct {
    Attempt items[BEAM_WIDTH];
    size_t count;
} Beam;

typedef struct {
    Goal *goal;
    const EditList *list;
    size_t base_count;
    bool *is_useless; /* for each edit: the replay cannot calculate its result */
    uint64_t last_work;
    bool tries_pairs;
    bool has_succeeded; /* a solution is confirmed */
    Beam next;
    Solutions solutions;
} Search;

static bool is_better(const Attempt *a, const Attempt *b)
{
    return a->score.promise != b->score.promise ? a->score.promise > b->score.promise
                                                : a->cost < b->cost;
}

static void beam_offer(Beam *beam, const Attempt *attempt)
{
    size_t at = beam->count;
    beam->count += beam->count < BEAM_WIDTH;
    for (; at > 0 && is_better(attempt, &beam->items[at - 1]); at--)
        if (at < BEAM_WIDTH)
            beam->items[at] = beam->items[at - 1];
    if (at < BEAM_WIDTH)
        beam->items[at] = *attempt;
}

/* Adds an edit to an attempt. Returns false if that is not possible. Enough unlikely edits can turn
 * any code into right code, so several edits must be mostly usual slips. */
static bool extend(const Search *search, Attempt *attempt, const Edit *edit)
{
    for (size_t i = 0; i < attempt->edits.count; i++)
        if (edits_clash(attempt->edits.items[i], edit))
            return false;
    if (attempt->edits.count == MOST_EDITS)
        return false;
    attempt->edits.items[attempt->edits.count++] = edit;
    attempt->cost += edit->cost;
    return attempt->cost <= (int)(attempt->edits.count - search->base_count) + MOST_EXTRA_COST ||
           attempt->edits.count == search->base_count + 1;
}

static bool is_solution(Score score)
{
    return score.is_viable && score.wrong == 0;
}

static void add_solution(Search *search, Attempt solution)
{
    for (size_t i = solution.edits.count; i-- > search->base_count;) {
        Edits fewer = solution.edits;
        fewer.items[i] = fewer.items[--fewer.count];
        if (fewer.count > search->base_count && is_solution(goal_score(search->goal, fewer))) {
            solution.cost -= solution.edits.items[i]->cost;
            solution.edits = fewer;
        }
    }
    solution.is_confirmed =
        search->goal->kind != GOAL_VELOCITIES ||
        goal_holds_in_other_hits(search->goal, solution.edits, solution.score.rule);
    search->has_succeeded |= solution.is_confirmed;
    if (search->solutions.count < (solution.is_confirmed ? MOST_SOLUTIONS : MOST_SOLUTIONS / 2))
        search->solutions.items[search->solutions.count++] = solution;
}

static bool is_spent(const Search *search)
{
    return search->goal->replay->work > search->last_work;
}

static void try(Search *search, const Attempt *parent, Attempt attempt)
{
    attempt.score = goal_score(search->goal, attempt.edits);
    if (is_solution(attempt.score))
        add_solution(search, attempt);
    else if (attempt.score.is_viable && attempt.score.unknown <= parent->score.unknown &&
             attempt.score.promise > parent->score.promise)
        beam_offer(&search->next, &attempt);
}

/* Tries the edits whose cost is from `least` to `most`. */
static void try_singles(Search *search, const Attempt *parent, int least, int most)
{
    const Replay *replay = search->goal->replay;
    goal_score(search->goal, parent->edits);
    const size_t unknown = replay->unknown, undefined = replay->undefined;
    for (size_t i = 0; i < search->list->count && !is_spent(search); i++) {
        const Edit *edit = &search->list->items[i];
        Attempt attempt = *parent;
        if (undefined > 0 && !edit->is_of_undefined) /* other edits would only hide that fault */
            continue;
        if (edit->cost < least || edit->cost > most || search->is_useless[i] ||
            !extend(search, &attempt, edit))
            continue;
        try(search, parent, attempt);
        search->is_useless[i] = replay->unknown > unknown || replay->undefined > undefined;
    }
}

static void try_pairs_in(Search *search, const Attempt *parent, const Statement *statement)
{
    const EditList *list = search->list;
    const Excerpt *excerpt = search->goal->replay->excerpt;
    const Edit **edits = memory_new(list->count + 1, sizeof(Edit *));
    size_t count = 0;
    for (size_t i = 0; i < list->count && list->items[i].cost <= LIKELY_SLIP; i++)
        if (!search->is_useless[i] &&
            excerpt->steps[list->items[i].step].step->statement == statement)
            edits[count++] = &list->items[i];
    for (size_t second = 1; second < count && !is_spent(search); second++) {
        for (size_t first = 0; first < second; first++) {
            Attempt attempt = *parent;
            if (extend(search, &attempt, edits[first]) && extend(search, &attempt, edits[second]))
                try(search, parent, attempt);
        }
    }
    free(edits);
}

static void try_pairs(Search *search, const Attempt *parent)
{
    const Replay *replay = search->goal->replay;
    const Statement *suspects[SUSPECT_STATEMENTS];
    size_t count = 0;
    goal_score(search->goal, parent->edits);
    for (size_t i = 0; i < replay->shown_count && count < SUSPECT_STATEMENTS; i++) {
        const Statement *statement = replay->excerpt->steps[replay->shown[i].step].step->statement;
        size_t known = 0;
        while (known < count && suspects[known] != statement)
            known++;
        if (known == count && statement->kind != STATEMENT_LOOP &&
            goal_finds_strange(search->goal, replay->shown[i].value))
            suspects[count++] = statement;
    }
    for (size_t i = 0; i < count && !search->has_succeeded; i++)
        try_pairs_in(search, parent, suspects[i]);
}

/* Whether two edits undo one slip: two names have changed places, or a wrong name was copied from
 * the line for x to the line for y. */
static bool are_linked(const Edit *a, const Edit *b)
{
    const CodeToken *first = a->change.first, *second = b->change.first;
    if (first != a->change.last || second != b->change.last || first->line > second->line + 1 ||
        second->line > first->line + 1)
        return false;
    return (token_is(first, b->change.text.text) && token_is(second, a->change.text.text)) ||
           (first->word == second->word && strcmp(a->change.text.text, b->change.text.text) == 0);
}

static void try_linked(Search *search, const Attempt *parent)
{
    const Edit *edits = search->list->items;
    for (size_t second = 0; second < search->list->count && edits[second].cost == USUAL_SLIP;
         second++) {
        for (size_t first = 0; first < second && !is_spent(search); first++) {
            Attempt attempt = *parent;
            if (are_linked(&edits[first], &edits[second]) &&
                extend(search, &attempt, &edits[first]) && extend(search, &attempt, &edits[second]))
                try(search, parent, attempt);
        }
    }
}

static Beam search_round(Search *search, const Beam *beam, bool is_first)
{
    search->next.count = 0;
    for (size_t i = 0; i < beam->count; i++)
        try_singles(search, &beam->items[i], USUAL_SLIP, UNUSUAL_SLIP);
    if (is_first)
        try_linked(search, beam->items);
    const Beam of_usual_edits = search->next;
    if (is_first && !search->has_succeeded && !search->tries_pairs)
        try_singles(search, beam->items, RARE_SLIP, RARE_SLIP);
    search->next = of_usual_edits;
    if (!search->has_succeeded && search->tries_pairs)
        try_pairs(search, beam->items);
    return search->next;
}

static void search_rounds(Search *search, Edits base)
{
    Beam beam = {{{base, .score = goal_score(search->goal, base)}}, 1};
    for (int round = 0; round < MOST_ROUNDS && beam.count > 0 && !search->has_succeeded; round++)
        beam = search_round(search, &beam, round == 0);
}

Solutions search_run(Goal *goal, const EditList *list, Edits base)
{
    Search search = {goal, list, base.count, memory_new(list->count + 1, sizeof(bool)),
                     .last_work = goal->replay->work + MOST_WORK};
    search_rounds(&search, base);
    search.tries_pairs = true;
    search_rounds(&search, base);
    free(search.is_useless);
    return search.solutions;
}
