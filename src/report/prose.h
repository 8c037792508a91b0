/* Helps to write sentences, paragraphs and lists that are wrapped to fit a terminal. */
#ifndef CAROM_REPORT_PROSE_H
#define CAROM_REPORT_PROSE_H

#include "base/error.h"

#include <stdio.h>

enum { PROSE_WIDTH = 78 };

/* Prints formatted text, wrapped at PROSE_WIDTH columns and indented by `indent` spaces. A
 * newline in the text starts a new line with the same indent. */
PRINTF_LIKE(3) void prose_write(FILE *out, int indent, const char *format, ...);

typedef struct {
    bool applies; /* the item is printed only if this is true */
    Phrase text;
} Bullet;

/* Prints `heading`, and under it a list of the items that apply. Prints nothing if no item
 * applies. */
void prose_write_bullets(FILE *out, const char *heading, const Bullet *points, size_t count);

/* Joins items as "a", "a or b" or "a, b or c". `conjunction` starts with a space, as in " or".
 * Empty items are left out. */
Phrase prose_list(const Phrase *items, size_t count, const char *conjunction);

/* Writes a text as one word of a shell command, with quotes if it needs them. */
void prose_write_shell_word(FILE *out, const char *text);

/* Returns the text with its first letter in upper case. */
Phrase prose_capital(Phrase text);

#endif
