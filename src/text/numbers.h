/* A few numbers in a row, as in 32x20, 0,-9.8 or (1, 2). */
#ifndef CAROM_TEXT_NUMBERS_H
#define CAROM_TEXT_NUMBERS_H

#include "base/error.h"

enum { MOST_NUMBERS = 4 };

typedef struct {
    double values[MOST_NUMBERS];
    size_t count; /* may be more than were kept */
} Numbers;

/* Each as by number_read(). */
bool numbers_read(const char *text, const char *what, Place place, Numbers *numbers, Error *error);

#endif
