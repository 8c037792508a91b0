#include "read/parse/nesting.h"

#include "base/text/words.h"

#include <string.h>

enum {
    MOST_PATHS = 32,
    ENOUGH_BRACKETS = 1000, /* brackets to examine in a value of many lines */
    MOST_BRACKETS = 200000  /* brackets to examine in one line */
};

/* The candidate paths: the places in one value where rows could be. Outer paths come first. */
typedef struct {
    const PrintedParser *printed;
    KeyPath current, paths[MOST_PATHS];
    size_t count;
    KeyPath balls; /* the first list with a key such as "balls"; depth 0 if none */
    /* The number of brackets seen in the first pass, and in the current attempt. */
    size_t brackets, tried;
    /* is_long: the first pass stopped before the value ended. is_too_wide: a row has more than
     * FLAT_MOST_VALUES values. */
    bool is_long, is_too_wide;
    Error *error; /* receives the message for is_too_wide */
} Candidates;

static bool starts_with(const KeyPath *path, const KeyPath *start)
{
    for (size_t i = 0; i < start->depth; i++)
        if (i == path->depth || strcmp(path->keys[i].text, start->keys[i].text) != 0)
            return false;
    return true;
}

static void add_candidate(Candidates *candidates)
{
    const KeyPath *path = &candidates->current;
    for (size_t i = 0; i < candidates->count; i++)
        if (candidates->paths[i].depth == path->depth && starts_with(path, &candidates->paths[i]))
            return;
    if (candidates->count < MOST_PATHS)
        candidates->paths[candidates->count++] = *path;
}

/* The BracketListener of the first pass. It collects the candidate paths. */
static bool note_bracket(void *context, size_t depth, const char *key)
{
    static const char *const KEYS[] = {"balls", "particles", "bodies", "circles"};
    Candidates *candidates = context;
    const PrintedParser *printed = candidates->printed;
    if (depth <= PATH_DEEPEST) {
        candidates->current.depth = depth;
        candidates->current.keys[depth - 1] = snippet_of(key);
        if (candidates->balls.depth == 0 && words_find(WORDS(KEYS), key) >= 0)
            candidates->balls = candidates->current;
        if (!*key || renaming_listed(printed->renaming) > 0)
            add_candidate(candidates);
    }
    const bool is_first_line = lines_place(printed->lines).line == printed->start.line;
    candidates->is_long = ++candidates->brackets == MOST_BRACKETS ||
                          (candidates->brackets >= ENOUGH_BRACKETS && !is_first_line);
    return !candidates->is_long;
}

/* The BracketListener of an attempt. It stops the attempt where the first pass stopped. */
static bool count_bracket(void *context, size_t depth, const char *key)
{
    (void)depth;
    (void)key;
    Candidates *candidates = context;
    return ++candidates->tried <= candidates->brackets;
}

static size_t count_numbers(const Row *row)
{
    size_t numbers = 0;
    for (size_t i = 0; i < row->count; i++)
        numbers += row->values[i].kind == VALUE_NUMBER;
    return numbers;
}

/* The result of reading the first row at one path. A row with known names beats any row without. */
typedef struct {
    Nesting nesting;
    size_t numbers;
} Attempt;

/* Parses the value with one candidate nesting, and rates the first row that this gives. */
static Attempt try_candidate(PrintedParser *printed, Candidates *candidates,
                             const Schema *const *schemas, Nesting nesting)
{
    Attempt attempt = {nesting, 0};
    nesting.takes_any = true;
    printed_start(printed, &nesting);
    printed->listener = count_bracket;
    printed->context = candidates;
    candidates->tried = 0;
    Row row;
    Item item = ITEM_LIST_END;
    while (item == ITEM_LIST_END && (printed->flat.depth > 0 || candidates->tried == 0))
        item =
            printed_next(printed, &row, candidates->is_too_wide ? &(Error){""} : candidates->error);
    candidates->is_too_wide |=
        printed->flat.is_too_wide && item == ITEM_BAD && printed->is_past_limit;
    if (item != ITEM_ROW)
        return attempt;

    /* A plain list with the numbers of exactly one ball is a frame and not a row, unless it
     * includes a frame number, a time or an id. */
    const Header *header = row.header;
    if (printed->row_was_plain && !row.in_list && renaming_listed(printed->renaming) > 0 &&
        !schema_is_of_hits(nesting.schema) && !header_has(header, COLUMN_FRAME) &&
        !header_has(header, COLUMN_TIME) && !header_has(header, COLUMN_ID))
        return attempt;
    attempt.numbers = count_numbers(&row);
    attempt.nesting.width = row.count;
    const Schema *schema = header_choose_schema(header, schemas, printed->renaming, true);
    if (schema && (attempt.numbers > 0 || nesting.path.depth > 0)) {
        attempt.nesting.schema = schema;
        attempt.nesting.named =
            header_count_columns(header, schema, BALL_NUMBER_COLUMNS, printed->renaming);
        attempt.nesting.width = 0;
    }
    return attempt;
}

/* Whether an attempt beats the best attempt so far. A list inside a named row, such as a ball's
 * trail, is never a row. The whole line, whose path has depth 0, is tried last. */
static bool is_better(const Attempt *attempt, const Attempt *best)
{
    const Nesting *nesting = &attempt->nesting, *best_nesting = &best->nesting;
    if (best_nesting->named > 0 && nesting->path.depth > 0 &&
        starts_with(&nesting->path, &best_nesting->path))
        return false;
    if (nesting->named > 0 || best_nesting->named > 0)
        return nesting->named > best_nesting->named;
    /* A line of several tuples, as in (1, 2) (3, 4), is one ball. */
    return attempt->numbers > best->numbers && !nesting->is_flat &&
           (nesting->path.depth > 0 || best_nesting->path.depth == 1);
}

/* Tries every candidate path, and returns the best. If --columns lists the names, each path is
 * also tried as one flat list of numbers. */
static Attempt try_candidates(PrintedParser *printed, Candidates *candidates,
                              const Schema *const *schemas, Bookmark start)
{
    Attempt best = {.numbers = 1};
    const size_t ways = renaming_listed(printed->renaming) > 0 ? 2 : 1;
    for (size_t i = 0; i <= candidates->count * ways; i++) {
        const Nesting nesting = {i < candidates->count * ways ? candidates->paths[i / ways]
                                                              : (KeyPath){0},
                                 schemas[0], .is_flat = i % ways == 1};
        const KeyPath *path = &nesting.path;
        const bool has_key = path->depth > 0 && *path->keys[path->depth - 1].text;
        if ((!starts_with(path, &candidates->balls) && !starts_with(&candidates->balls, path)) ||
            (nesting.is_flat ? !has_key && path->depth > 1 : has_key))
            continue;
        lines_go_back(printed->lines, start);
        const Attempt attempt = try_candidate(printed, candidates, schemas, nesting);
        if (is_better(&attempt, &best))
            best = attempt;
    }
    return best;
}

NestingResult nesting_find(PrintedParser *printed, const Schema *const *schemas, Nesting *nesting,
                           Error *error)
{
    /* No key matches this path, so the first pass reads through the value and gives no rows. */
    static const Nesting NO_ROWS = {{1, {{"\n"}}}, .takes_any = true};
    Lines *lines = printed->lines;
    const Bookmark start = lines_bookmark(lines);
    Candidates candidates = {printed, .error = error};
    printed_start(printed, &NO_ROWS);
    printed->listener = note_bracket;
    printed->context = &candidates;
    const Item item = printed_next(printed, &(Row){0}, error);
    const Bookmark end = lines_bookmark(lines);
    const bool unlabelled = !printed->is_labelled;

    NestingResult result = item == ITEM_WAITING                   ? NESTING_WAITING
                           : printed->is_past_limit && unlabelled ? NESTING_PAST_LIMIT
                           : printed->is_unclosed                 ? NESTING_UNCLOSED
                                                                  : NESTING_NONE;
    if (result == NESTING_NONE && strcmp(printed->first.text, "[]") == 0) {
        *nesting = (Nesting){{.depth = 2}, schemas[0], .unlabelled = true};
        result = NESTING_EMPTY;
    } else if (result == NESTING_NONE && !printed->is_past_limit) {
        *nesting = try_candidates(printed, &candidates, schemas, start).nesting;
        nesting->unlabelled = unlabelled;
        result = nesting->named > 0       ? (candidates.is_long ? NESTING_WHOLE_RUN : NESTING_NAMED)
                 : candidates.is_too_wide ? NESTING_PAST_LIMIT
                 : nesting->width > 0     ? NESTING_UNNAMED
                 : item == ITEM_CUT       ? NESTING_UNCLOSED
                                          : NESTING_NONE;
    }
    const bool has_rows = result >= NESTING_EMPTY && result <= NESTING_WHOLE_RUN;
    lines_go_back(lines, has_rows ? end : start);
    if (!has_rows && result != NESTING_WAITING)
        lines_next(lines);
    lines_release(lines);
    lines_release(lines);
    return result;
}
