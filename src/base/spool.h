/* Bytes that are appended, and read back from anywhere. The latest are in memory, and the rest in
 * a temporary file that has no name, so that it goes with the process. */
#ifndef CAROM_BASE_SPOOL_H
#define CAROM_BASE_SPOOL_H

#include "base/error.h"

#include <limits.h>
#include <stdint.h>
#include <stdio.h>

/* It starts as zeros. */
typedef struct {
    char *tail;
    size_t tail_size, capacity;
    uint64_t tail_start;
    FILE *file;
} Spool;

void spool_free(Spool *spool);

static inline uint64_t spool_size(const Spool *spool)
{
    return spool->tail_start + spool->tail_size;
}

void spool_append(Spool *spool, const void *bytes, size_t size);

/* Moves what is in memory to the file, if it is much. If that fails, it stays where it is. */
bool spool_spill(Spool *spool, Error *error);

/* Gives up all that was appended so far. */
void spool_forget(Spool *spool);

/* The bytes must have been appended together, or with no spill between. */
void spool_read(const Spool *spool, uint64_t offset, void *bytes, size_t size);

/* A new file in the temporary folder, whose name is put in `path`; or NULL. */
FILE *spool_create_temporary(char path[static PATH_MAX]);

/* The same for a new folder. */
bool spool_create_folder(char path[static PATH_MAX]);

#endif
