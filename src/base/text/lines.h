/* Reads a file or a pipe line by line. Every reader in carom gets its text from here.
 *
 * The input may be UTF-8, Windows-1252, or UTF-16 or UTF-32 with a byte-order mark. Its lines may
 * end in LF, CRLF or CR. Each line is returned as valid UTF-8, without its line end. */
#ifndef CAROM_BASE_TEXT_LINES_H
#define CAROM_BASE_TEXT_LINES_H

#include "base/error.h"

#include <stdint.h>
#include <stdio.h>

enum {
    LINES_LONGEST = 16 << 20, /* the greatest length of a line, in bytes */
    /* The number of lines that a reader looks ahead to recognize a file's format. */
    LINES_LOOKAHEAD = 200
};

typedef struct Lines Lines;

/* Starts to read `file`. `name` is used in messages. Both must stay valid until lines_close(). */
Lines *lines_open(FILE *file, const char *name);

/* Frees the reader. The file or descriptor stays open. */
void lines_close(Lines *lines);

/* Starts to read a file descriptor, such as a pipe. Each line is available as soon as it has
 * arrived. By default, lines_next() does not wait for a line. The descriptor's O_NONBLOCK flag
 * makes no difference. */
Lines *lines_open_descriptor(int descriptor, const char *name);

/* Sets whether lines_next() waits until the descriptor has a whole line. */
void lines_set_blocking(Lines *lines, bool blocks);

/* Sets a callback for a last line that has no line end. If `was_cut_off` returns true, the program
 * that wrote the line was stopped in the middle of it, and the line is dropped. */
void lines_drop_unended_if(Lines *lines, bool (*was_cut_off)(void));

/* Sets a callback that is called with `writer` at the end of the input. The writer is the program
 * that produces the input. If `ended_well` returns false, reading fails with the callback's
 * error. */
void lines_ask_at_end(Lines *lines, bool (*ended_well)(const void *writer, Error *error),
                      const void *writer);

/* Returns whether reading failed because the `ended_well` callback returned false. */
bool lines_writer_failed(const Lines *lines);

/* Writes the full form of a shortened line to *full, which is a buffer of memory_reserve(). Returns
 * false if the line is to stay as it is. */
typedef bool LineExpander(const char *line, char **full, size_t *capacity);

/* From now on, lines_next() passes each line through `expand`. Offsets still count the input. */
void lines_expand_with(Lines *lines, LineExpander *expand);

/* From now on, writes each line to `copy` when the line is read for the first time. The caller
 * still owns `copy`. */
void lines_copy_to(Lines *lines, FILE *copy);

/* Returns the next line. The caller may change the line, and may use it until the next call.
 * Returns NULL at the end of the input, after a failure, and when no whole line has arrived yet.
 * Use lines_waiting() and lines_finished() to tell these cases apart. */
char *lines_next(Lines *lines);

/* Returns a copy of the line that lines_next() last returned, without the caller's changes. A long
 * line is cut to fit the Phrase. Call this before the next lines_next(). */
Phrase lines_latest(const Lines *lines);

/* Returns the file name and the number of the line that lines_next() last returned. */
Place lines_place(const Lines *lines);

/* Returns whether the line that lines_next() last returned is the last line of the input and has no
 * line end. */
bool lines_unended(const Lines *lines);

/* Returns the total size of the lines returned so far, in bytes, with their line ends. */
uint64_t lines_offset(const Lines *lines);

/* Returns whether the last lines_next() returned NULL only because no whole line had arrived
 * yet. */
bool lines_waiting(const Lines *lines);

/* Call this after lines_next() has returned NULL. Returns false, and sets `error`, if the cause was
 * a failure. */
bool lines_finished(const Lines *lines, Error *error);

/* A saved position between two lines. A reader can look ahead and then return to the position. */
typedef struct {
    uint64_t offset; /* as from lines_offset() */
    size_t line;     /* the number of the line before the position */
    bool after_cr;   /* that line ended in CR, so an LF that follows belongs to it */
} Bookmark;

/* Saves the current position. All text from here on stays in memory until lines_release() has been
 * called once for each bookmark. */
Bookmark lines_bookmark(Lines *lines);

/* Returns to a bookmark that has not been released, so that the same lines are read again. */
void lines_go_back(Lines *lines, Bookmark bookmark);

/* Releases one bookmark. */
void lines_release(Lines *lines);

#endif
