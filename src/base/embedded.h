/* A file that is built into the program. embed.sh makes tables of them. */
#ifndef CAROM_BASE_EMBEDDED_H
#define CAROM_BASE_EMBEDDED_H

#include <stddef.h>

typedef struct {
    const char *name;
    const unsigned char *text;
    size_t size;
} Embedded;

#endif
