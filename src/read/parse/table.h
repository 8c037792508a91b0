/* Reads rows from a table, such as a CSV file from a spreadsheet or lines of numbers from a
 * program. A table may use any of TABLE_DELIMITERS, and may have quoted cells, decimal commas,
 * comments and repeated headers. */
#ifndef CAROM_READ_PARSE_TABLE_H
#define CAROM_READ_PARSE_TABLE_H

#include "base/text/lines.h"
#include "read/parse/row.h"

/* The space stands for any run of spaces and tabs. With that delimiter, quotes have no meaning. */
#define TABLE_DELIMITERS ",;\t| "

/* Where the names of a table's columns came from. */
typedef enum {
    NAMES_OWN,    /* the file's header line */
    NAMES_LISTED, /* the list in --columns */
    NAMES_ASSUMED /* the default header of a collision log, or the numbers 1, 2, 3... */
} NameSource;

/* How the numbers so far have used one decimal mark, the point or the comma. */
typedef struct {
    size_t line;  /* the line where the mark was first seen, or 0 */
    Phrase first; /* the first cell with the mark, in quotes */
    bool certain; /* the mark was seen where it cannot be a thousands separator */
} DecimalMarkUse;

/* A table's header and its current line. Start with a zeroed struct, and set the first two
 * fields. */
typedef struct {
    const Renaming *renaming; /* borrowed */
    bool is_whole_file;       /* the input is only a table, with no other text between rows */

    char delimiter;
    Header header;
    NameSource source;
    ColumnType *holds;   /* the type of each position; NULL until there is a header */
    size_t number_count; /* how many positions must hold a number */
    size_t least_cells;  /* how many cells a row needs to reach all those positions */
    DecimalMarkUse point, comma;

    Value *cells; /* the cells of the current line, which is the line that was split last */
    size_t count, capacity;
    char *text; /* a copy of the line, into which the cells point */
    size_t text_capacity;
    bool in_quotes;     /* the line ends inside a quoted cell */
    bool stray_quote;   /* text follows a closing quote in the same cell */
    bool ends_in_quote; /* the line ends with a closing quote */
    bool closed;        /* a console added a tag or a quote after the line's values */
    bool last_closed;   /* `closed` for the previous row */
    Header names;       /* the cells read as names, by table_read_names() */
} Table;

void table_free(Table *table);

/* Sets the delimiter, and splits a line into `cells`. Returns how many cells are numbers. */
size_t table_split(Table *table, const char *line, char delimiter);

/* Copies the cells into `names`, to test whether they are a header. Returns false if they look
 * like a function call, as in the code that a traceback quotes. */
bool table_read_names(Table *table);

/* Makes the cells the table's header. Fails if they name a column twice, or do not fit
 * --columns. */
bool table_take_header(Table *table, const Schema *schema, NameSource source, Place place,
                       Error *error);

/* Gives the table the header 1, 2, 3..., with one name for each current cell. */
void table_number_columns(Table *table, const Schema *schema);

/* Expects later rows to have numbers wherever the current cells have numbers. Use it when the
 * header's names are unknown. */
void table_expect_numbers(Table *table);

/* Returns true if the cells look like a row. Most positions that need a number must have a
 * number or a missing value, and not a word. A line with fewer than `least_cells` cells must
 * have no word in those positions, and must not be very short. A line that starts with a
 * spreadsheet's error is a row, and a comment is not a row. */
bool table_is_shaped_like_row(const Table *table);

/* Whether a line is empty, only delimiters, a comment, or a spreadsheet's "sep=;". */
bool table_line_is_ignorable(const char *line);

/* Reads a quoted cell that covers several lines. Call it after table_split() of `line` has set
 * `in_quotes`. If the input may have other text, the lines are joined only if that gives a row;
 * otherwise the quote is a plain character. Returns ITEM_ROW when the cells are ready,
 * ITEM_WAITING, or ITEM_BAD if the quote never closes in a table that is the whole file. */
Item table_join_lines(Table *table, Lines *lines, const char *line);

/* Reads the next item from one line, or from several lines if a quoted cell needs them. For a
 * line that is skipped, `first` gets the start of its text. */
Item table_next(Table *table, Lines *lines, Row *row, Snippet *first, Error *error);

/* Call this after the last row. Fails if the commas in numbers could be either decimal marks or
 * thousands separators. `origin` is the input's name, for the message. */
bool table_check_decimal_marks(const Table *table, const char *origin, Error *error);

#endif
