/* CSV as spreadsheets and print statements write it: split by commas, semicolons, tabs or bars,
 * with quoted cells, decimal commas, lines above the header and empty rows. */
#ifndef CAROM_TEXT_CSV_H
#define CAROM_TEXT_CSV_H

#include "text/lines.h"
#include "text/number.h"

/* A column that the caller wants. Headers match in any case, without spaces, underscores or a
 * unit in brackets. */
typedef struct {
    const char *name;
    const char *alias; /* or NULL */
} CsvColumn;

/* The header is the first line that names both of the first two columns. */
typedef struct {
    const CsvColumn *columns;
    size_t count;
} CsvSchema;

typedef struct Csv Csv;

/* Whether a header lies within sight. Consumes no line. */
bool csv_has_header(Lines *lines, CsvSchema schema);

/* Reads up to and including the header. NULL on failure. `lines` is borrowed. */
Csv *csv_open(Lines *lines, CsvSchema schema, Error *error);
void csv_close(Csv *csv);

/* Columns are counted as in the schema. */
bool csv_has_column(const Csv *csv, size_t column);

/* Moves to the next row. False at the end and after a failure; csv_finished() tells which. */
bool csv_next(Csv *csv);
bool csv_finished(const Csv *csv, Error *error);
Place csv_place(const Csv *csv);

/* A cell of the current row, trimmed; empty if the file has no such column. */
const char *csv_text(const Csv *csv, size_t column);
bool csv_number(Csv *csv, size_t column, Numeral *numeral, Error *error);

/* Whether the file has this column but the row stops short of it, as when a log was cut off. */
bool csv_row_ends_before(const Csv *csv, size_t column);

/* Writes text as one cell. An apostrophe goes before whatever a spreadsheet would take for a
 * formula; csv_unguarded() takes it off again. */
void csv_write_text(FILE *out, const char *text);
const char *csv_unguarded(const char *text);

#endif
