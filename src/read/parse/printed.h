/* Reads rows from printed values: lists and objects, as programs print them. One tolerant
 * grammar accepts JSON and the output of Node, Python, Java, C#, Go, Rust and similar languages.
 *
 * A value is a number, a string, a word, or a list of values in any kind of brackets. A list may
 * cover many lines, and each of its items may have a key. A line counts as a list too, which is
 * how "frame=3 x=1 y=2" and "3 [...]" are read.
 *
 * A row is one of those lists, made flat by read/parse/flat.h. Only the current row is kept in
 * memory, so one value may hold a whole run. */
#ifndef CAROM_READ_PARSE_PRINTED_H
#define CAROM_READ_PARSE_PRINTED_H

#include "base/text/lines.h"
#include "read/parse/flat.h"

enum { PATH_DEEPEST = 8 };

/* The brackets that lead from the start of a value to a row, outermost first. If `depth` is 0,
 * each line is a row. */
typedef struct {
    size_t depth;
    /* The key of each bracket, or "". The first key is always "", because a word before the
     * outermost bracket may be only a logger's label. */
    Snippet keys[PATH_DEEPEST];
} KeyPath;

/* The first six columns of every schema are the numbers of one ball, starting with x and y. */
enum { BALL_NUMBER_COLUMNS = 6 };

/* Where the rows are in a value, and how to tell a row from another list at the same path. */
typedef struct {
    KeyPath path;
    const Schema *schema;
    bool is_flat;    /* the last bracket holds the numbers of all rows; --columns splits them */
    bool unlabelled; /* no words stand before the value, except a console's tags */
    bool takes_any;  /* accept a row with any names; used while searching for the nesting */
    size_t named;    /* how many of the BALL_NUMBER_COLUMNS a row has */
    size_t width;    /* how many values a row has, if its names fit no schema; otherwise 0 */
} Nesting;

/* A callback for each bracket that opens. The outermost bracket has depth 1. If the callback
 * returns false, the parser stops and returns ITEM_OTHER_TEXT. */
typedef bool BracketListener(void *context, size_t depth, const char *key);

/* The parser's state. Start with a zeroed struct, and set `lines` and `renaming`, which are
 * borrowed. */
typedef struct {
    Lines *lines;
    const Renaming *renaming;
    Nesting nesting;
    BracketListener *listener; /* or NULL */
    void *context;             /* passed to the listener */

    /* About the current value, or the value that has just ended. */
    Place start;
    Snippet first;             /* the start of its first line */
    bool is_labelled;          /* words stand before it */
    bool is_unclosed;          /* it was abandoned because a bracket did not close */
    bool is_past_limit;        /* it is too deep, too wide or too long */
    bool starts_line;          /* its first bracket is the first character of a line */
    bool may_go_on_unindented; /* its next line need not be indented */
    uint64_t last_row_offset;  /* the input offset after its latest row, or its first line */
    size_t items;              /* how many rows and ends of lists it has given */
    size_t lists;              /* how many of its lists had rows */

    const char *line; /* the current line */
    const char *at;   /* the position in that line, or NULL if a new line must be read */
    Flat flat;
    size_t on_path; /* how many of the open brackets follow the path to the rows */
    Snippet key;    /* the key for the next value */
    /* An explicit key is followed by :, = or =>. A label is a plain word, as in "frame 3". */
    enum { KEY_NONE, KEY_EXPLICIT, KEY_LABEL } key_kind;
    bool has_row;             /* `flat` holds finished values, to drop before the next token */
    FlatSize used_before_row; /* the size of `flat` without those values */
    bool row_was_plain;       /* the latest row had no keys and no inner brackets */

    size_t list_items, list_rows; /* counts for the current or latest list of rows */
    /* The list of rows has closed, but the parser has not yet returned ITEM_LIST_END. It returns
     * that item when the bracket around the whole frame closes. */
    bool list_is_over;
} PrintedParser;

void printed_free(PrintedParser *printed);

/* Prepares to read rows with this nesting, from the next line on. The current value and the
 * listener are forgotten. */
void printed_start(PrintedParser *printed, const Nesting *nesting);

/* Reads the next item. If a line or a printed value contains no rows, the parser returns one
 * item for all of it, and `printed->first` holds the start of its text. */
Item printed_next(PrintedParser *printed, Row *row, Error *error);

#endif
