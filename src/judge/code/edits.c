#include "judge/code/edits.h"

#include "base/memory.h"
#include "base/text/number.h"
#include "judge/code/bounce.h"
#include "judge/code/library.h"

#include <ctype.h>
#include <stdlib.h>

enum { MOST_CHOICES = 64, LONGEST_CHAIN = 24, MOST_LISTED = 60000 };

/* Expressions with different texts, which may take the place of another expression. */
typedef struct {
    const Node *items[MOST_CHOICES];
    Phrase texts[MOST_CHOICES];
    DatumKind kinds[MOST_CHOICES]; /* of their values; DATUM_NONE if that is not known */
    size_t count;
} Choices;

typedef struct {
    const Excerpt *excerpt;
    CodeStore *store;
    const double *numbers;
    size_t number_count;
    EditList list;
    size_t step;
    int undefined_depth;  /* how many undefined paths hold the node that is being listed */
    Choices names, paths; /* of the step's call. A path has a field or an index */
    const char *fields[MOST_CHOICES]; /* of the whole excerpt */
    size_t field_count;
} Lister;

/* Operands with + - * / between them. operators[i] stands before operands[i]. */
typedef struct {
    const Node *operands[LONGEST_CHAIN];
    const char *operators[LONGEST_CHAIN];
    const CodeToken *tokens[LONGEST_CHAIN];
    size_t count;
} Chain;

/* ---- New nodes and text ---- */

static Phrase text_between(const CodeToken *first, const CodeToken *last)
{
    return phrase("%.*s", (int)(last->end - first->start), first->start);
}

static Phrase source_of(const Node *node)
{
    return text_between(node->first, node->last);
}

static const char *word_of(const Lister *lister, const char *text)
{
    return store_word(lister->store, text, strlen(text));
}

/* Returns a copy that has its own list of parts, and the same site. */
static Node *copy_of(const Lister *lister, const Node *node)
{
    Node *copy = store_allocate(lister->store, sizeof *copy + node->count * sizeof(Node *));
    *copy = *node;
    copy->parts = (Node **)(copy + 1);
    for (size_t i = 0; i < node->count; i++)
        copy->parts[i] = node->parts[i];
    return copy;
}

/* Returns a copy for use in another place. It has no readings, and no edit applies to it. */
static Node *moved_copy(const Lister *lister, const Node *node)
{
    Node *copy = copy_of(lister, node);
    copy->site = 0;
    for (size_t i = 0; i < node->count; i++)
        copy->parts[i] = moved_copy(lister, node->parts[i]);
    return copy;
}

static Node *renamed(const Lister *lister, const Node *node, const char *word)
{
    Node *copy = copy_of(lister, node);
    copy->word = word_of(lister, word);
    copy->key = store_key(lister->store, word);
    return copy;
}

/* `right` is NULL for a unary operator. */
static Node *operation(const Lister *lister, const char *symbol, const Node *left,
                       const Node *right)
{
    const Node *parts[] = {left, right};
    return copy_of(lister, &(Node){right ? NODE_BINARY : NODE_UNARY, symbol,
                                   .parts = (Node **)parts, .count = right ? 2 : 1,
                                   .first = left->first, .last = (right ? right : left)->last});
}

static Node *number_like(const Lister *lister, const Node *like, double number)
{
    return copy_of(lister, &(Node){NODE_NUMBER, "0", .number = number, .first = like->first,
                                   .last = like->last});
}

/* Whether a change removes a variable such as BOUNCE, which holds a restitution or a damping. */
static bool drops_damping(const Lister *lister, TextChange change)
{
    const Step *step = lister->excerpt->steps[lister->step].step;
    for (const Reading *each = step->readings; each < step->readings + step->count; each++)
        if (node_is_path(each->node) && each->node->last >= change.first &&
            each->node->last <= change.last && bounce_looks_like_damping(each->value.number) &&
            !strstr(change.text.text, each->node->last->word))
            return true;
    return false;
}

static void add(Lister *lister, const Node *node, const Node *replacement, TextChange change,
                int cost)
{
    EditList *list = &lister->list;
    if (strlen(change.text.text) + 1 == sizeof change.text.text || list->count == MOST_LISTED)
        return;
    list->items = memory_reserve(list->items, &list->capacity, list->count + 1, sizeof(Edit));
    const bool drops = drops_damping(lister, change);
    list->items[list->count++] = (Edit){node,
                                        replacement,
                                        change,
                                        lister->step,
                                        drops ? RARE_SLIP : cost,
                                        lister->undefined_depth > 0,
                                        drops};
}

static TextChange of_node(const Node *node, Phrase text)
{
    return (TextChange){node->first, node->last, text};
}

static TextChange of_token(const CodeToken *token, const char *text)
{
    return (TextChange){token, token, phrase("%s", text)};
}

/* ---- Names ---- */

/* Two names are alike if they differ in one letter, in the order of two letters, or by one letter
 * more. Names that end in the same digit, such as vel0 and ball0, are alike too. */
static bool are_alike(const char *a, const char *b)
{
    if (library_opposite(a) && strcmp(library_opposite(a), b) == 0)
        return true;
    if (*a && *b && isdigit((unsigned char)a[strlen(a) - 1]) &&
        a[strlen(a) - 1] == b[strlen(b) - 1])
        return true;
    while (*a && *a == *b)
        a++, b++;
    const bool is_swap = *a && *b && a[0] == b[1] && a[1] == b[0] && strcmp(a + 2, b + 2) == 0;
    return is_swap || (*a && *b && strcmp(a + 1, b + 1) == 0) || (*a && strcmp(a + 1, b) == 0) ||
           (*b && strcmp(a, b + 1) == 0);
}

static int cost_of_word(const char *old, const char *new)
{
    return are_alike(old, new) ? USUAL_SLIP : LIKELY_SLIP;
}

static DatumKind kind_in(const Step *step, const Node *node)
{
    const Reading *reading = step_reading(step, node->site);
    return reading ? reading->value.kind : DATUM_NONE;
}

static void add_choice(Choices *choices, const Node *node, DatumKind kind)
{
    const Phrase text = source_of(node);
    size_t i = 0;
    while (i < choices->count && strcmp(choices->texts[i].text, text.text) != 0)
        i++;
    if (i == MOST_CHOICES || (i < choices->count && choices->kinds[i] != DATUM_NONE))
        return;
    choices->texts[i] = text;
    choices->items[i] = node;
    choices->kinds[i] = kind;
    choices->count += i == choices->count;
}

/* Whether a choice may stand for a value of this kind. A number cannot stand for a ball. */
static bool fits(const Choices *choices, size_t index, DatumKind kind)
{
    return kind == choices->kinds[index] || kind == DATUM_NONE ||
           choices->kinds[index] == DATUM_NONE;
}

static void add_field(Lister *lister, const char *word)
{
    for (size_t i = 0; i < lister->field_count; i++)
        if (lister->fields[i] == word)
            return;
    if (lister->field_count < MOST_CHOICES && (*word < '0' || *word > '9'))
        lister->fields[lister->field_count++] = word;
}

/* Collects the names and fields in a node. A module such as Math is left out. */
static void collect(Lister *lister, const Step *step, const Node *node, bool is_in_call)
{
    const DatumKind kind = kind_in(step, node);
    if (node->kind == NODE_MEMBER || node->kind == NODE_STRING)
        add_field(lister, node->word);
    if (is_in_call && node_is_path(node) && kind != DATUM_UNKNOWN)
        add_choice(node->kind == NODE_NAME ? &lister->names : &lister->paths, node, kind);
    for (size_t i = 0; i < node->count; i++) {
        const Node *part = node->parts[i];
        if (i > 0 || node->kind != NODE_CALL)
            collect(lister, step, part, is_in_call);
        else if (part->kind == NODE_MEMBER)
            collect(lister, step, part->parts[0], is_in_call);
    }
}

static void collect_choices(Lister *lister)
{
    const Excerpt *excerpt = lister->excerpt;
    lister->names.count = lister->paths.count = 0;
    for (size_t i = 0; i < excerpt->count; i++) {
        const Step *step = excerpt->steps[i].step;
        collect(lister, step, step->statement->root,
                !step->has_error &&
                    replay_call_of(excerpt, i) == replay_call_of(excerpt, lister->step));
    }
    const CodeBody *body = excerpt->steps[lister->step].step->statement->body;
    for (size_t i = 0; body->parameters && i < body->parameters->count; i++)
        if (body->parameters->parts[i]->kind == NODE_NAME)
            add_choice(&lister->names, body->parameters->parts[i], DATUM_NONE);
    for (size_t i = 0; i < excerpt->frame->watched_count; i++)
        for (size_t k = 0; k < excerpt->frame->watched[i].length; k++)
            add_field(lister, excerpt->frame->watched[i].path[k]);
}

/* A path may become any other path. That is rare, unless only its first name differs. */
static void list_other_paths(Lister *lister, const Node *node)
{
    const Phrase own = source_of(node);
    const bool is_name = node->kind == NODE_NAME;
    const DatumKind kind = kind_in(lister->excerpt->steps[lister->step].step, node);
    for (size_t i = 0; i < lister->names.count; i++)
        if (strcmp(lister->names.texts[i].text, own.text) != 0 && fits(&lister->names, i, kind))
            add(lister, node, moved_copy(lister, lister->names.items[i]),
                of_node(node, lister->names.texts[i]),
                is_name ? cost_of_word(own.text, lister->names.texts[i].text) : RARE_SLIP);
    for (size_t i = 0; i < lister->paths.count; i++)
        if (strcmp(lister->paths.texts[i].text, own.text) != 0 && fits(&lister->paths, i, kind))
            add(lister, node, moved_copy(lister, lister->paths.items[i]),
                of_node(node, lister->paths.texts[i]), RARE_SLIP);
}

static void list_other_fields(Lister *lister, const Node *node)
{
    const Phrase quote = phrase("%.*s", node->kind == NODE_STRING, node->first->start);
    const Node *root = lister->excerpt->steps[lister->step].step->statement->root;
    const bool is_target = root->kind == NODE_ASSIGN && root->parts[0] == node;
    for (size_t i = 0; i < lister->field_count; i++)
        if (lister->fields[i] != node->word)
            add(lister, node, renamed(lister, node, lister->fields[i]),
                of_token(node->word_token,
                         phrase("%s%s%s", quote.text, lister->fields[i], quote.text).text),
                is_target && !are_alike(node->word, lister->fields[i])
                    ? RARE_SLIP
                    : cost_of_word(node->word, lister->fields[i]));
}

static void list_other_numbers(Lister *lister, const Node *node)
{
    if (*node->word > '9') { /* true or false */
        const char *words[2][2] = {{"false", "true"}, {"False", "True"}};
        add(lister, node, number_like(lister, node, node->number == 0),
            of_token(node->first, words[*node->word < 'a'][node->number == 0]), USUAL_SLIP);
        return;
    }
    for (size_t i = 0; i < lister->number_count; i++) {
        const double number = lister->numbers[i];
        /* Leaving out a factor is plainer than making it 0 or 1. But indices are often mixed up. */
        const int cost = number != 0 && number != 1   ? LIKELY_SLIP
                         : node->number == 1 - number ? USUAL_SLIP
                                                      : UNUSUAL_SLIP;
        if (number != node->number)
            add(lister, node, number_like(lister, node, number),
                of_token(node->first, number_rounded(number, 9).text), cost);
    }
}

/* ---- Arithmetic ---- */

static bool is_arithmetic(const Node *node)
{
    return node->kind == NODE_BINARY && strchr("+-*/", *node->word) && !node->word[1];
}

static void flatten(const Node *node, Chain *chain)
{
    if (!is_arithmetic(node)) {
        if (chain->count < LONGEST_CHAIN)
            chain->operands[chain->count] = node;
        chain->count++;
        return;
    }
    flatten(node->parts[0], chain);
    if (chain->count < LONGEST_CHAIN) {
        chain->operators[chain->count] = node->word;
        chain->tokens[chain->count] = node->word_token;
    }
    flatten(node->parts[1], chain);
}

/* Builds the tree of the operands from `first` to `last`, as the parser would. */
static const Node *tree_of(const Lister *lister, const Chain *chain, size_t first, size_t last)
{
    if (first == last)
        return chain->operands[first];
    size_t split = last;
    while (split > first && !strchr("+-", *chain->operators[split]))
        split--;
    split = split > first ? split : last;
    return operation(lister, chain->operators[split], tree_of(lister, chain, first, split - 1),
                     tree_of(lister, chain, split, last));
}

/* Returns the chain with one operand in place of those from `first` to `last`. */
static Chain spliced(Chain chain, size_t first, size_t last, const Node *operand)
{
    chain.operands[first] = operand;
    for (size_t i = last + 1; i < chain.count; i++) {
        chain.operands[i - (last - first)] = chain.operands[i];
        chain.operators[i - (last - first)] = chain.operators[i];
    }
    chain.count -= last - first;
    return chain;
}

static void add_chain(Lister *lister, const Node *node, Chain chain, TextChange change, int cost)
{
    const Node *tree = tree_of(lister, &chain, 0, chain.count - 1);
    /* A single operand is wrapped, so that edits of the operand still apply. */
    add(lister, node, chain.count == 1 ? operation(lister, "+", tree, NULL) : tree, change, cost);
}

/* Lists the edits of the operator before operand `i`, and of the two operands around it. */
static void list_at_operator(Lister *lister, const Node *node, const Chain *chain, size_t i)
{
    static const char *const SYMBOLS[] = {"+", "-", "*", "/"};
    const Node *left = chain->operands[i - 1], *right = chain->operands[i];
    const bool adds = strchr("+-", *chain->operators[i]) != NULL;
    for (size_t k = 0; k < COUNT_OF(SYMBOLS); k++) {
        Chain changed = *chain;
        changed.operators[i] = SYMBOLS[k];
        if (*SYMBOLS[k] != *chain->operators[i])
            add_chain(lister, node, changed, of_token(chain->tokens[i], SYMBOLS[k]),
                      adds == (k < 2) ? USUAL_SLIP : LIKELY_SLIP);
    }
    TextChange both = {left->first, right->last, source_of(left)};
    add_chain(lister, node, spliced(*chain, i - 1, i, left), both, LIKELY_SLIP);
    both.text = source_of(right);
    if (strchr("+*", *chain->operators[i]))
        add_chain(lister, node, spliced(*chain, i - 1, i, right), both, LIKELY_SLIP);
    Chain swapped = *chain;
    swapped.operands[i - 1] = right;
    swapped.operands[i] = left;
    both.text =
        phrase("%s%.*s%s", source_of(right).text, (int)(right->first->start - left->last->end),
               left->last->end, source_of(left).text);
    if (strchr("-/", *chain->operators[i]))
        add_chain(lister, node, swapped, both, LIKELY_SLIP);
}

/* Lists factors for the product that ends with operand `i`. */
static void list_factors(Lister *lister, const Node *node, const Chain *chain, size_t i)
{
    const CodeToken *last = chain->operands[i]->last;
    size_t first = i;
    while (first > 0 && strchr("*/", *chain->operators[first]))
        first--;
    const Node *product =
        first == i && chain->count == 1 ? copy_of(lister, node) : tree_of(lister, chain, first, i);
    const size_t names = lister->names.count, count = 1 + names + lister->paths.count;
    for (size_t k = 0; k < 2 * count; k++) {
        const char *symbol = k % 2 ? "/" : "*";
        const Choices *choices = k / 2 <= names ? &lister->names : &lister->paths;
        const size_t index = k / 2 <= names ? k / 2 - 1 : k / 2 - 1 - names;
        if (k >= 2 && !fits(choices, index, DATUM_NUMBER))
            continue;
        const Node *factor =
            k < 2 ? number_like(lister, node, 2) : moved_copy(lister, choices->items[index]);
        const Phrase text = phrase("%s %s %s", text_between(last, last).text, symbol,
                                   k < 2 ? "2" : choices->texts[index].text);
        add_chain(lister, node,
                  spliced(*chain, first, i, operation(lister, symbol, product, factor)),
                  (TextChange){last, last, text}, k < 2 ? UNUSUAL_SLIP : RARE_SLIP);
    }
}

static void list_in_chain(Lister *lister, const Node *node, const Chain *chain)
{
    for (size_t i = 0; i < chain->count; i++) {
        if (i > 0)
            list_at_operator(lister, node, chain, i);
        if (i + 1 == chain->count || strchr("+-", *chain->operators[i + 1]))
            list_factors(lister, node, chain, i);
        for (size_t last = i + 1; last < chain->count && last - i + 1 < chain->count; last++) {
            TextChange change = {chain->operands[i]->first, chain->operands[last]->last, {""}};
            change.text = phrase("(%s)", text_between(change.first, change.last).text);
            add_chain(lister, node, spliced(*chain, i, last, tree_of(lister, chain, i, last)),
                      change, LIKELY_SLIP);
        }
    }
    const Node *first = chain->operands[0];
    if (first->kind != NODE_UNARY) {
        const Node *negative =
            operation(lister, "-", chain->count == 1 ? copy_of(lister, first) : first, NULL);
        const Phrase text = phrase("-%s", text_between(first->first, first->first).text);
        add_chain(lister, node, spliced(*chain, 0, 0, negative), of_token(first->first, text.text),
                  UNUSUAL_SLIP);
    }
}

/* ---- Any expression ---- */

static void list_swaps(Lister *lister, const Node *node)
{
    for (size_t i = node->kind == NODE_CALL; i + 1 < node->count; i++) {
        const Node *left = node->parts[i], *right = node->parts[i + 1];
        if (left->kind == NODE_PAIR || right->kind == NODE_PAIR)
            continue;
        Node *swapped = copy_of(lister, node);
        swapped->parts[i] = node->parts[i + 1];
        swapped->parts[i + 1] = node->parts[i];
        const Phrase text = phrase("%s, %s", source_of(right).text, source_of(left).text);
        add(lister, node, swapped, (TextChange){left->first, right->last, text},
            cost_of_word(source_of(left).text, source_of(right).text));
    }
}

/* In a.sub(b), a and b may change places. */
static void list_method_swap(Lister *lister, const Node *node)
{
    const Node *method = node->parts[0];
    if (node->count != 2 || method->kind != NODE_MEMBER || !node_is_path(method->parts[0]) ||
        !node_is_path(node->parts[1]))
        return;
    Node *swapped = copy_of(lister, node);
    swapped->parts[0] = copy_of(lister, method);
    swapped->parts[0]->parts[0] = node->parts[1];
    swapped->parts[1] = method->parts[0];
    add(lister, node, swapped,
        of_node(node, phrase("%s.%s(%s)", source_of(node->parts[1]).text, node->word,
                             source_of(method->parts[0]).text)),
        LIKELY_SLIP);
}

static void list_other_operators(Lister *lister, const Node *node, const char *const *symbols,
                                 size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(symbols[i], node->word) != 0)
            add(lister, node, renamed(lister, node, symbols[i]),
                of_token(node->word_token, symbols[i]),
                strlen(symbols[i]) == strlen(node->word) ? USUAL_SLIP : LIKELY_SLIP);
}

static bool calls_own_function(const Lister *lister, const Node *call)
{
    for (size_t i = 0; i < lister->excerpt->count; i++)
        if (lister->excerpt->steps[i].step->caller == call)
            return true;
    return false;
}

/* Whether a node is an entry such as "m: mass" in the pattern of an assignment. */
static bool is_renaming(const Lister *lister, const Node *node)
{
    const Node *root = lister->excerpt->steps[lister->step].step->statement->root;
    return node->kind == NODE_PAIR && node->first != node->last && root->kind == NODE_ASSIGN &&
           node->last <= root->parts[0]->last;
}

static void list_of_node(Lister *lister, const Node *node)
{
    static const char *const ASSIGNMENTS[] = {"=", "+=", "-=", "*=", "/="};
    if (node_is_path(node))
        list_other_paths(lister, node);
    if (node->kind == NODE_MEMBER || node->kind == NODE_STRING || is_renaming(lister, node))
        list_other_fields(lister, node);
    if (node->kind == NODE_NUMBER)
        list_other_numbers(lister, node);
    if (node->kind == NODE_CALL || node->kind == NODE_LIST)
        list_swaps(lister, node);
    if (node->kind == NODE_CALL)
        list_method_swap(lister, node);
    if (node->kind == NODE_CALL && library_opposite(node->word) &&
        !calls_own_function(lister, node))
        list_other_operators(lister, node, (const char *[]){library_opposite(node->word)}, 1);
    if (node->kind == NODE_ASSIGN && !node->declares && node_is_path(node->parts[0]))
        list_other_operators(lister, node, ASSIGNMENTS, COUNT_OF(ASSIGNMENTS));
    if (node_is_inequality(node))
        list_other_operators(
            lister, node,
            (const char *[]){phrase("%c%s", *node->word ^ '<' ^ '>', node->word + 1).text}, 1);
    if (node->kind == NODE_UNARY && *node->word == '-')
        add(lister, node, operation(lister, "+", node->parts[0], NULL), of_token(node->first, ""),
            USUAL_SLIP);
    if (node->kind == NODE_BINARY && strcmp(node->word, "**") == 0)
        add(lister, node, operation(lister, "+", node->parts[0], NULL),
            of_node(node, source_of(node->parts[0])), LIKELY_SLIP);
}

/* Lists the edits of a node and its parts. `is_value` says that any arithmetic may stand here
 * without brackets. */
static void list_in(Lister *lister, const Node *node, bool is_value)
{
    Chain chain = {.count = 0};
    flatten(node, &chain);
    if (chain.count > LONGEST_CHAIN)
        return;
    if (chain.count > 1 || (is_value && node->kind <= NODE_UNARY && node->kind != NODE_STRING) ||
        (is_value && node->kind == NODE_GROUP))
        list_in_chain(lister, node, &chain);
    for (size_t i = 0; i < chain.count; i++) {
        const Node *each = chain.operands[i];
        const Reading *reading =
            step_reading(lister->excerpt->steps[lister->step].step, each->site);
        const bool is_undefined =
            node_is_path(each) && reading && reading->value.kind == DATUM_NONE;
        lister->undefined_depth += is_undefined;
        list_of_node(lister, each);
        for (size_t k = 0; k < each->count; k++) {
            const Node *part = each->parts[k];
            const bool holds_values =
                each->kind >= NODE_GROUP ||
                (k > 0 && (each->kind == NODE_CALL || each->kind == NODE_ASSIGN));
            if (k > 0 || each->kind != NODE_CALL)
                list_in(lister, part, holds_values);
            else if (part->kind == NODE_MEMBER)
                list_in(lister, part->parts[0], false);
        }
        lister->undefined_depth -= is_undefined;
    }
}

static int compare_edits(const void *a, const void *b)
{
    const Edit *first = a, *second = b;
    if (first->cost != second->cost)
        return first->cost - second->cost;
    if (first->step != second->step)
        return first->step < second->step ? -1 : 1;
    if (first->change.first != second->change.first)
        return first->change.first < second->change.first ? -1 : 1;
    return strcmp(first->change.text.text, second->change.text.text);
}

EditList edits_list(const Excerpt *excerpt, CodeStore *store, const double *numbers, size_t count)
{
    Lister *lister = memory_new(1, sizeof *lister);
    *lister = (Lister){excerpt, store, numbers, .number_count = count};
    for (; lister->step < excerpt->count; lister->step++) {
        const Statement *statement = excerpt->steps[lister->step].step->statement;
        size_t first = 0;
        while (excerpt->steps[first].step->statement != statement)
            first++;
        if (first < lister->step || statement->kind == STATEMENT_LOOP)
            continue;
        collect_choices(lister);
        list_in(lister, statement->root, statement->kind == STATEMENT_RETURN);
    }
    const EditList list = lister->list;
    free(lister);
    if (list.count > 0)
        qsort(list.items, list.count, sizeof *list.items, compare_edits);
    return list;
}

bool edits_clash(const Edit *a, const Edit *b)
{
    return a->node == b->node || (a->step == b->step && a->change.first <= b->change.last &&
                                  b->change.first <= a->change.last);
}
