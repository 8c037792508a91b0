/* The one supply of lines for every reader. It yields UTF-8 without line ends, from UTF-8,
 * UTF-16, UTF-32 or Windows-1252, with or without a byte-order mark, ended by LF, CRLF or CR. */
#ifndef CAROM_TEXT_LINES_H
#define CAROM_TEXT_LINES_H

#include "base/error.h"

#include <stdio.h>

enum {
    LINES_LONGEST = 65536,                   /* bytes in a line, unless another limit is set */
    LINES_LONGEST_GIVEN = 3 * LINES_LONGEST, /* the same, once it is UTF-8 */
    LINES_MOST_PEEKED = 200                  /* how far lines_peek() can look */
};

typedef struct Lines Lines;

/* `file` and `name` are borrowed until lines_close(), which leaves the file open. */
Lines *lines_open(FILE *file, const char *name);
void lines_close(Lines *lines);

/* The same for a descriptor. It gives each line as soon as that has come, and does not wait for one
 * unless it is set to block. The descriptor's own flags make no difference. */
Lines *lines_open_descriptor(int descriptor, const char *name);
void lines_set_blocking(Lines *lines, bool blocks);

/* Sets the limit for all lines not yet given, even those that were peeked at. */
void lines_set_longest(Lines *lines, size_t longest);

/* Leaves out a last line without a line end, if the function then says that its writer was stopped.
 */
void lines_drop_unended_if(Lines *lines, bool (*was_cut_off)(void));

/* Also writes each line to `copy`, which is borrowed, as it is read or peeked at. */
void lines_copy_to(Lines *lines, FILE *copy);

/* The next line, which the caller may change and use until the next call. NULL at the end of the
 * input, after a failure and while waiting; lines_waiting() and lines_finished() tell which. */
char *lines_next(Lines *lines);

/* The line that lines_next() will give after `ahead` others, or NULL. */
const char *lines_peek(Lines *lines, size_t ahead);

/* Whether the last NULL only meant that the descriptor has no whole line just now. */
bool lines_waiting(const Lines *lines);

/* Where the line last given by lines_next() came from. */
Place lines_place(const Lines *lines);

/* The number of the last line, once it was given or peeked at, if no line end follows it; or 0. */
size_t lines_unended(const Lines *lines);

/* False, with the cause, if reading stopped for any reason but the end of the input. */
bool lines_finished(const Lines *lines, Error *error);

#endif
