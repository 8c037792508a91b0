#include "judge/mend/names.h"

const Node *names_root_of(const Node *node)
{
    while (node->kind == NODE_MEMBER || node->kind == NODE_INDEX)
        node = node->parts[0];
    return node->kind == NODE_NAME ? node : NULL;
}

static bool is_target(const Node *target, const char *word)
{
    for (size_t i = 0; i < target->count && !node_is_place(target); i++)
        if (is_target(target->parts[i], word))
            return true;
    return target->kind == NODE_NAME && strcmp(target->word, word) == 0;
}

bool names_is_assigned(const Statement *statement, const char *word)
{
    return statement->root->kind == NODE_ASSIGN && is_target(statement->root->parts[0], word);
}

/* ---- Fields ---- */

/* A search for an expression in the steps of one call. */
typedef struct Query Query;
struct Query {
    const Excerpt *excerpt;
    size_t step; /* the new code goes before this step */
    Slot slot;
    bool (*matches)(const Query *query, const Step *step, const Node *node);
};

static Datum recorded_value(const Step *step, const Node *node)
{
    const Reading *reading = step_reading(step, node->site);
    return reading                     ? reading->value
           : node->kind == NODE_NUMBER ? datum_of(node->number)
                                       : (Datum){.kind = DATUM_UNKNOWN};
}

static bool is_of_owner(const Query *query, const Step *step, const Node *node)
{
    const Datum value = recorded_value(step, node);
    return value.kind == DATUM_OBJECT && value.id == query->slot.owner;
}

/* Matches a path to the slot's owner, if its variable is set before the new code. */
static bool is_owner(const Query *query, const Step *step, const Node *node)
{
    const Excerpt *excerpt = query->excerpt;
    if (!node_is_path(node) || !names_root_of(node) || !is_of_owner(query, step, node))
        return false;
    for (size_t i = query->step; i < excerpt->count; i++)
        if (replay_call_of(excerpt, i) == replay_call_of(excerpt, query->step) &&
            names_is_assigned(excerpt->steps[i].step->statement, names_root_of(node)->word))
            return false;
    return true;
}

static bool is_quoted_field(const Query *query, const Step *step, const Node *node)
{
    return node->kind == NODE_INDEX && node->parts[1]->kind == NODE_STRING &&
           is_of_owner(query, step, node->parts[0]);
}

static bool is_slot(const Query *query, const Step *step, const Node *node)
{
    if (node->kind == NODE_MEMBER || is_quoted_field(query, step, node))
        return is_of_owner(query, step, node->parts[0]) &&
               (node->kind == NODE_MEMBER ? node : node->parts[1])->key == query->slot.key;
    return node->kind == NODE_INDEX && is_of_owner(query, step, node->parts[0]) &&
           datum_is_number(recorded_value(step, node->parts[1])) &&
           recorded_value(step, node->parts[1]).number == (double)query->slot.key;
}

static void find_in(const Query *query, const Step *step, const Node *node, const Node **found)
{
    if (query->matches(query, step, node) &&
        (!*found || node->last - node->first < (*found)->last - (*found)->first))
        *found = node;
    for (size_t i = 0; i < node->count; i++)
        find_in(query, step, node->parts[i], found);
}

/* Returns the shortest expression that matches, or NULL. */
static const Node *find(Query query, bool (*matches)(const Query *, const Step *, const Node *))
{
    const Excerpt *excerpt = query.excerpt;
    const Node *found = NULL;
    query.matches = matches;
    for (size_t i = 0; i < excerpt->count; i++)
        if (replay_call_of(excerpt, i) == replay_call_of(excerpt, query.step))
            find_in(&query, excerpt->steps[i].step, excerpt->steps[i].step->statement->root,
                    &found);
    return found;
}

/* Returns the code that leads from an object to one of its slots, such as ".x" or "[i]". Returns ""
 * for an index that the call does not use, since that would name one ball for all hits. */
static Phrase access_to(const Replay *replay, Query query, const char *word)
{
    const Node *spelt = find(query, is_slot), *quoted = find(query, is_quoted_field);
    const Datum owner = {DATUM_OBJECT, .id = query.slot.owner};
    if (spelt)
        return phrase("%.*s", (int)(spelt->last->end - spelt->parts[0]->last[1].start),
                      spelt->parts[0]->last[1].start);
    if (quoted)
        return phrase("[%c%s%c]", *quoted->parts[1]->first->start, word,
                      *quoted->parts[1]->first->start);
    if (*word < '0' || *word > '9')
        return phrase(".%s", word);
    return phrase(heap_is_vector(&replay->heap, owner) ? "[%s]" : "%.0s", word);
}

Phrase names_of_field(Replay *replay, size_t step, int ball, Role role)
{
    const Excerpt *excerpt = replay->excerpt;
    const size_t index = excerpt->roles[ball][role];
    Phrase name = {""};
    heap_reset(&replay->heap);
    for (size_t depth = 0; index != NO_INDEX && depth < excerpt->frame->watched[index].length;
         depth++) {
        const char *word = excerpt->frame->watched[index].path[depth];
        const Query query = {excerpt, step, .slot = replay_slot_on_path(replay, index, depth)};
        if (query.slot.owner == ANY_CALL) {
            name =
                phrase("%s", slots_find(&replay->heap.facts, ANY_CALL, query.slot.key) ? word : "");
            continue;
        }
        const Node *owner = *name.text ? NULL : find(query, is_owner);
        const Phrase access = access_to(replay, query, word);
        name = owner ? node_text(owner) : name;
        name = *name.text && *access.text ? phrase("%.150s%.100s", name.text, access.text)
                                          : (Phrase){""};
    }
    return name;
}

/* ---- Variables ---- */

/* Whether the variables of a statement can be used just before a clause. */
static bool is_visible(const Statement *statement, const Clause *before)
{
    const Clause *outer = before->parent;
    while (outer && outer != statement->clause->parent)
        outer = outer->parent;
    return outer && statement->last < before->first;
}

const char *names_of_number(const Replay *replay, size_t step, const Clause *before, double number,
                            int *sign)
{
    const Excerpt *excerpt = replay->excerpt;
    const char *found = NULL;
    for (const Shown *each = replay->shown; each < replay->shown + replay->shown_count; each++) {
        const Statement *statement = excerpt->steps[each->step].step->statement;
        if (each->step >= step ||
            replay_call_of(excerpt, each->step) != replay_call_of(excerpt, step) ||
            each->node->kind != NODE_NAME || !names_is_assigned(statement, each->node->word))
            continue;
        found = found == each->node->word ? NULL : found; /* it has got another value */
        if (!found && each->parts[0] == NO_PART && is_visible(statement, before) && number != 0 &&
            is_near_number(fabs(each->value.number), fabs(number))) {
            found = each->node->word;
            *sign = each->value.number * number > 0 ? 1 : -1;
        }
    }
    return found;
}
