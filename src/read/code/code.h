/* The source files of a user's program, each read once and parsed (syntax.h). A Code that is filled
 * with zeros has no files. */
#ifndef CAROM_READ_CODE_CODE_H
#define CAROM_READ_CODE_CODE_H

#include "base/error.h"
#include "read/code/store.h"

/* A larger file is a library or a bundle, and is not parsed. */
enum { LARGEST_CODE_FILE = 256 << 10 };

/* A page may be larger because of its pictures. */
enum { LARGEST_PAGE = 16 << 20 };

typedef struct {
    CodeStore store;
    CodeFile **files;
    size_t count, capacity;
    Phrase passed_over; /* the name of the first file that could not be parsed; or empty */
} Code;

void code_free(Code *code);

/* Returns the bytes of a file with a final NUL, and sets *size. The caller frees them. Returns NULL
 * if the file cannot be read, or is larger than `most` bytes. */
char *code_read_bytes(const char *path, size_t most, size_t *size);

/* Returns the file with this path, or NULL if it has not been added. */
const CodeFile *code_find(const Code *code, const char *path);

/* Adds a file, and takes over `text`, which may be NULL. The path's ending gives the language. The
 * file has no tokens if it is too large, is minified, or cannot be split into tokens. */
const CodeFile *code_add(Code *code, const char *path, char *text, size_t size);

/* New text for some tokens. */
typedef struct {
    const CodeToken *first, *last;
    Phrase text;
} TextChange;

/* Writes the code from `first` to `last` as one line, without comments, and safe to print. The
 * changes, which must not overlap, are applied. A text that does not fit ends in "...". */
void code_text(const CodeToken *first, const CodeToken *last, const TextChange *changes,
               size_t change_count, char *out, size_t size);

/* Returns code_text() of a node. */
Phrase node_text(const Node *node);

#endif
