/* Turns a nested printed value into a flat list of named values. The parser
 * (read/parse/printed.h) reports each bracket and each value as it reads them. The names are
 * made like this:
 *
 *     body: {pos: {x: 1}}     body.pos.x
 *     pos: [1, 2]             pos.x, pos.y  (up to four items: x, y, z, w)
 *     mass: Some(1.5)         mass          (a single item)
 *     trail: [1, 2, 3, 4, 5]  trail         (a longer list is collapsed to one value)
 *     [7, 8, 9]               1, 2, 3       (no key above the items) */
#ifndef CAROM_READ_PARSE_FLAT_H
#define CAROM_READ_PARSE_FLAT_H

#include "read/parse/row.h"
#include "read/parse/token.h"

enum {
    FLAT_DEEPEST = 32,        /* brackets open at once */
    FLAT_MOST_VALUES = 10000, /* values held at once */
    FLAT_LONGEST_NAME = 256,  /* bytes */
    FLAT_KNOWN_HEADERS = 8    /* cached headers; a trace has only a few kinds of ball */
};

/* How much of a Flat's storage is in use. Restoring an earlier size drops the later values. */
typedef struct {
    size_t count;        /* values */
    size_t names, texts; /* bytes */
} FlatSize;

/* An open bracket. The Bracket at depth 0 stands for the line itself. */
typedef struct {
    char closer;                 /* the character that will close the bracket */
    FlatSize start;              /* the storage in use when the bracket opened */
    size_t name_start, name_end; /* the bracket's dotted name, as offsets into Flat.name */
    /* Values without a key take their names from the key of one bracket, as in pos.x. `owner` is
     * the depth of that bracket, or 0 if the values are named by numbers. */
    size_t owner;
    size_t keyless_values; /* how many values without a key it holds */
    size_t inner_lists;    /* how many brackets without a key it holds directly */
    size_t objects;        /* how many keyless brackets within it contain keys */
    bool has_keys;         /* some item directly in it has a key */
} Bracket;

/* The values read so far, and the brackets that are open. Start with a zeroed struct. */
typedef struct {
    Bracket stack[FLAT_DEEPEST + 1];
    size_t depth;     /* the index of the innermost bracket in `stack` */
    size_t collapsed; /* the depth of an open list that was collapsed to one value, or 0 */
    bool is_too_wide; /* values were dropped because of FLAT_MOST_VALUES */
    char name[FLAT_LONGEST_NAME + sizeof(Snippet) + 1]; /* the keys of the open brackets */

    FlatSize used;
    Value *values;
    char *names, *texts; /* each value's name and text, in order, each ended by a NUL */
    size_t capacity, names_capacity, texts_capacity;

    Header headers[FLAT_KNOWN_HEADERS]; /* a cache for flat_row() */
    size_t latest_header, oldest_header;
} Flat;

void flat_free(Flat *flat);

/* Drops all values and open brackets, but keeps the memory. */
void flat_clear(Flat *flat);

/* Opens a bracket. `key` is "" if the bracket has no key. If `is_separate` is true, the bracket
 * is not a field of the value around it. This has two effects. The bracket's values without a
 * key get the names 1, 2, 3. And if the bracket itself has no key, the names of its values do
 * not start with the keys of the outer brackets. */
void flat_open(Flat *flat, char opener, const char *key, bool is_separate);

/* Closes the innermost bracket. Its values stay in the list. */
void flat_close(Flat *flat);

/* Adds a value with a key to the innermost bracket. */
void flat_add(Flat *flat, const char *key, const Token *token);

/* Adds a value without a key to the innermost bracket. If that bracket has an `owner`, the value
 * is named x, y, z or w under the owner's key. Otherwise the name is a number: the first value
 * since the bracket `row` opened is 1, the second is 2, and so on. */
void flat_add_keyless(Flat *flat, const Token *token, const Bracket *row);

/* The fast path for most of a large JSON trace. Adds all pairs such as "x": 1.5 that start at
 * `at`, and returns the position after them. */
const char *flat_add_plain_pairs(Flat *flat, const char *at);

/* Returns a Row of all values that were added since the bracket `from` opened. The Row borrows
 * the Flat's storage. The last `own_count` values belong to the row itself, and not to the
 * brackets around it. If --columns lists exactly `own_count` names, those values get the listed
 * names. */
Row flat_row(Flat *flat, const Bracket *from, size_t own_count, const Schema *schema,
             const Renaming *renaming);

#endif
