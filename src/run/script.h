/* What a probed program is given as its keyboard and mouse: by --do, or by a user who plays it. */
#ifndef CAROM_RUN_SCRIPT_H
#define CAROM_RUN_SCRIPT_H

#include "base/error.h"
#include "base/key.h"

#include <stdint.h>

/* One line for the probe, such as "down 40 25" or "keyup space". */
typedef struct {
    int64_t frame;
    char text[120];
} Action;

/* It starts as zeros. */
typedef struct {
    Action *actions;
    size_t count, capacity;
} Script;

/* Adds the actions of one --do. */
bool script_read(Script *script, const char *text, Place place, Error *error);

void script_add(Script *script, int64_t frame, Phrase text);

/* What a probe calls a key. It is empty for one that cannot be passed on. */
Phrase script_key_name(Key key);

#endif
