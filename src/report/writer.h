/* Writes rows of values in one of three formats: a table for people, CSV, or JSON lines.
 *
 * Start a writer with its columns, and then give it one value for each column, in order. The row
 * ends by itself after its last value. */
#ifndef CAROM_REPORT_WRITER_H
#define CAROM_REPORT_WRITER_H

#include "base/text/number.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef enum { FORMAT_TABLE, FORMAT_CSV, FORMAT_JSONL, FORMAT_COUNT } Format;
extern const char *const FORMAT_NAMES[FORMAT_COUNT];

typedef struct {
    Format format;
    int digits; /* significant digits; 0 for the format's default */
} RowStyle;

/* Special values of OutputColumn.width. NUMBER_COLUMN is as wide as a number with the style's
 * digits. LAST_TEXT_COLUMN is text of any width, aligned to the left. */
enum { NUMBER_COLUMN = -1, LAST_TEXT_COLUMN = -2 };

/* Returns the OutputColumn.width for text that is aligned to the left, and is at most this wide. */
static inline int left_column(int width)
{
    return LAST_TEXT_COLUMN - width;
}

typedef struct {
    const char *name;
    int width; /* in a table; 0 leaves the column out of tables */
} OutputColumn;

/* The size of the row buffer in bytes, and the bits of an index into the cache of numbers. */
enum { ROW_ROOM = 2048, NUMBER_CACHE_BITS = 7 };

/* A cache entry with the text of a number, since the same numbers are often written again. */
typedef struct {
    uint64_t bits; /* the bits of the double */
    size_t length; /* the length of the text; 0 if the entry is empty */
    Digits digits;
} CachedNumber;

/* A writer collects each row in a buffer, and sends the whole row to `out` in one fwrite(). A
 * writer needs no freeing. */
typedef struct {
    FILE *out;
    RowStyle style;
    const OutputColumn *columns; /* borrowed */
    size_t count, at;            /* the number of columns, and the index of the next one */
    size_t unflushed;            /* bytes written to `out` since the last fflush() */
    bool is_vertical;            /* the table is vertical: one line for each column */
    int spaces;                  /* padding that is written only if more text follows on the line */
    char *spill;                 /* the start of a row that is too long for `line`; or NULL */
    size_t spilled, used;        /* the bytes in `spill`, and in `line` */
    char line[ROW_ROOM];
    CachedNumber cache[1 << NUMBER_CACHE_BITS];
} RowWriter;

/* Returns a writer, and writes the header if the format has one. Errors in writing are not
 * reported, so the caller must check ferror(out). */
RowWriter writer_start(FILE *out, RowStyle style, const OutputColumn *columns, size_t count);

/* Starts a writer for a single row. A table is then written vertically, with a name and a value
 * on each line. The other formats are the same as with writer_start(). */
RowWriter writer_start_vertical(FILE *out, RowStyle style, const OutputColumn *columns,
                                size_t count);

/* Writes an integer. */
void writer_whole(RowWriter *writer, int64_t value);

/* Leaves the next `count` columns empty. In JSON they are null. */
void writer_absent(RowWriter *writer, size_t count);

/* Writes a number. NaN and infinity are written as absent. `scale` is a typical size of the
 * column's values, and decides how many decimals a table shows. */
void writer_number(RowWriter *writer, double value, double scale);

/* Writes any text, with the quoting that the format needs. Empty text is written as absent. */
void writer_text(RowWriter *writer, const char *text);

/* Writes text that comes from carom itself and needs no quoting in CSV. */
void writer_unquoted_text(RowWriter *writer, const char *text);

/* Writes a label from the user's input, such as a ball's id. A label that is a plain integer is
 * written as a number, and any other label as text. */
void writer_label(RowWriter *writer, const char *text);

#endif
