/* Logs of random hits, as a program with one of the responses would print them. */
#ifndef CAROM_TESTS_HIT_LOG_H
#define CAROM_TESTS_HIT_LOG_H

#include "support/responses.h"

#include <stdbool.h>
#include <stdio.h>

typedef enum { ONLY_CLOSING, GUARDED, ONLY_LEAVING, UNGUARDED } Guard;

typedef struct {
    Slip slip;
    size_t rows;
    Guard guard;
    const char *format;          /* of a number; "%.9g" if NULL */
    const char *position_format; /* the same as that if NULL */
    double size;                 /* scales all lengths; 1 if 0 */
    bool no_radii;
} HitLog;

/* Closing and parting speeds are at least 1, so that no hit is lost in rounding. */
void hit_log_write(FILE *out, HitLog log);
void hit_log_save(const char *path, HitLog log);

/* A whole game: a dozen balls in a box, with no test for pairs that are leaving. */
typedef struct {
    Slip slip;
    size_t rows;
    bool whole_positions;        /* it cuts them after every step and every hit */
    const char *position_format; /* "%.9g" if NULL */
} LoggedGame;

/* Only the hits between balls are logged. */
void hit_log_play(FILE *out, LoggedGame game);

#endif
