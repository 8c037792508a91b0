/* The lines of a trace that are about more than one ball: #world, which gives its box and its
 * obstacles, and #balls, which says what the program calls its balls. */
#ifndef CAROM_READ_REMARKS_H
#define CAROM_READ_REMARKS_H

#include "physics/obstacle.h"
#include "read/frame.h"

enum { REMARKS_MOST_OBSTACLES = 20000 };

/* The program's own names. One that was not given is empty. */
typedef struct {
    Phrase list, x, y, r;
} OwnNames;

/* It starts as zeros. */
typedef struct {
    OwnNames names;
    FrameWorld world;
    bool is_changing;    /* there have been #world lines since the last frame began */
    Obstacle *obstacles; /* of those lines */
    size_t count, capacity;
} Remarks;

void remarks_free(Remarks *remarks);

/* Whether it is such a line. Any other that starts with # is a comment. */
bool remarks_know(const char *line);

/* Passes over a line that it does not know. */
bool remarks_read(Remarks *remarks, const char *line, Place place, Error *error);

/* The world of a frame that begins now. Its obstacles last until the next call. */
FrameWorld remarks_world(Remarks *remarks);

#endif
