/* Loading a scene and saving it again, which shows what was read. */
#ifndef CAROM_TESTS_SAVED_H
#define CAROM_TESTS_SAVED_H

#include "scene/load.h"

/* The scene as it is saved at time t, or else the error. Lasts until the next call. */
const char *saved_at(const char *text, Changes changes, double t);

/* At tick 0, with no changes. */
const char *saved(const char *text);

#endif
