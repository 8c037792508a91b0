/* A Row is a list of named values that describes one ball or one collision. Both parsers, for
 * tables and for printed values, produce Rows. This file also has the rules for spreadsheet
 * cells, which reading and writing share. */
#ifndef CAROM_READ_PARSE_ROW_H
#define CAROM_READ_PARSE_ROW_H

#include "base/cells.h"
#include "base/text/number.h"
#include "read/parse/schema.h"

enum {
    MOST_BALLS = 2000000, /* in a scene or a frame */
    LONGEST_TEXT = 1000   /* bytes in a ball's name or a title */
};

typedef enum {
    VALUE_EMPTY,
    VALUE_NULL,   /* undefined, None or null, which programs print for a missing field */
    VALUE_NUMBER, /* the number may be NaN or infinite */
    VALUE_TEXT
} ValueKind;

/* One cell of a table, or one field of a printed value. */
typedef struct {
    ValueKind kind;
    const char *text; /* without quotes or spaces around it */
    Numeral numeral;  /* for VALUE_NUMBER */
} Value;

/* Classifies `text`, which the result borrows. If `commas` is true, a comma is accepted as the
 * decimal mark. */
Value value_of(const char *text, bool commas);

/* The header and the values are borrowed, and are valid until the next item is read. */
typedef struct {
    const Header *header; /* the names of the values */
    const Value *values;
    size_t count; /* the number of values, which may differ from the number of names */
    Place place;
    bool in_list;    /* the row is in a printed list, and ITEM_LIST_END will follow that list */
    bool may_be_cut; /* the input ends in the last value, so that value may be incomplete */
} Row;

/* The kinds of thing that a parser can find next in its input. */
typedef enum {
    ITEM_NONE, /* nothing is complete yet */
    ITEM_ROW,
    ITEM_LIST_END,   /* a list of rows ends; the Row has the values around it, such as the time */
    ITEM_BLANK,      /* an empty line */
    ITEM_COMMENT,    /* a comment, a header or a directive, which is skipped without a warning */
    ITEM_OTHER_TEXT, /* any other output of the program, which is skipped with a warning */
    ITEM_WAITING,    /* no more input has arrived yet */
    ITEM_ENDED,      /* the input has ended normally */
    ITEM_CUT,        /* the input ends inside a row or a list; the Row may have some values */
    ITEM_BAD,        /* an error, such as an unreadable row; the Row may have some values */
} Item;

/* The first bytes of a line or a key. */
typedef struct {
    char text[64];
} Snippet;

/* Copies the start of a line, without its indentation. */
Snippet snippet_of(const char *line);

/* The value in a column of the row's schema, such as COLUMN_X. If the row lacks that column, the
 * value is VALUE_EMPTY. */
static inline const Value *row_value(const Row *row, size_t column)
{
    static const Value ABSENT = {.text = ""};
    const size_t position = row->header->headings[column].position;
    return position < row->count ? &row->values[position] : &ABSENT;
}

/* The number in a column, or NaN if the value is missing or is not a number. */
double row_number(const Row *row, size_t column);

/* Whether the header has this column but the row ends before it, as when a log was cut off. */
bool row_ends_before(const Row *row, size_t column);

/* Sets `error` to say that the column needs a number. The message quotes the text that the row
 * has in that column, or says that the value is missing. Always returns false. */
bool row_reject(const Row *row, size_t column, Error *error);

/* A ball's colour, from its colour column or from red, green and blue; or COLOUR_NONE. */
Colour row_colour(const Row *row);

/* Whether the cell is an error that an English spreadsheet shows for a formula, such as #DIV/0!. */
bool cell_is_error(const char *cell);

/* Whether the cell looks like a spreadsheet's error in any language, such as #WERT!. This is
 * only a guess: it is also true for #TODO!. */
bool cell_looks_like_error(const char *cell);

/* Returns the characters to write before `text` in a CSV cell. They start with a double quote if
 * the text needs quoting, and the caller must then close the quote. They end in an apostrophe if
 * a spreadsheet would read the text as a formula. */
const char *cell_prefix(const char *text);

/* Returns the text without the apostrophe that cell_prefix() puts before it, if there is one. */
const char *cell_without_apostrophe(const char *text);

#endif
