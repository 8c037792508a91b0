/* Breaking text into lines, for the screen and for files alike. */
#ifndef CAROM_BASE_WRAP_H
#define CAROM_BASE_WRAP_H

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    const char *rest; /* text still to come */
    int columns;
    int hang;          /* the indent of every line but the first */
    bool begun;        /* the first line of a paragraph has been given */
    int indent;        /* the current line: its indent, */
    const char *start; /* its text */
    int length;        /* and that text's bytes */
} Wrap;

/* Text that starts with a space is a formula: it breaks before an equals sign if it can, and its
 * later lines hang under its first such sign. After a line end, the text starts afresh. */
Wrap wrap_start(const char *text, int columns);

/* Moves to the next line; false when there is none. Empty text has one, empty, line. */
bool wrap_next(Wrap *wrap);

int wrap_count(const char *text, int columns);
void wrap_print(FILE *out, const char *text, int margin, int columns);

#endif
