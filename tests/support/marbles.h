/* Copies of the sound games tests/programs/marbles.py and marbles.html, with mistakes put in. */
#ifndef CAROM_TESTS_MARBLES_H
#define CAROM_TESTS_MARBLES_H

#include <stddef.h>

/* Copies a file of tests/programs/ to the test's folder. Skips the test if the file cannot run. */
void marbles_copy(const char *name);

/* Replaces the one place where a file has the text `old`, and returns the number of that line. */
size_t replace_in_file(const char *name, const char *old, const char *new);

#endif
