/* A script is a list of keyboard and mouse actions for a program that runs under a probe (see
 * launch.h). Each action has the frame in which it happens. The actions come from --do, or from a
 * user who plays the program (game.h). */
#ifndef CAROM_RUN_SCRIPT_H
#define CAROM_RUN_SCRIPT_H

#include "base/error.h"
#include "base/key.h"

#include <stdint.h>

/* One keyboard or mouse action. */
typedef struct {
    int64_t frame;
    char text[120]; /* the command for the probe, such as "down 40 25" or "keyup space" */
} Action;

/* A Script that is filled with zeros is empty. Its owner frees `actions` with free(). */
typedef struct {
    Action *actions;
    size_t count, capacity;
} Script;

/* Parses the value of one --do option, and appends its actions. Returns false for a bad value. */
bool script_read(Script *script, const char *text, Place place, Error *error);

/* Appends one action. A text that is too long is cut off. */
void script_add(Script *script, int64_t frame, Phrase text);

/* Returns the frame of the latest action, or 0 if there is none. */
int64_t script_last_frame(const Script *script);

/* Returns the probe's name for a key, such as "a" or "left". The name is empty if the key cannot be
 * sent to a probe. */
Phrase script_key_name(Key key);

#endif
