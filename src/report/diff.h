/* Writes the difference of two texts as a unified diff, which `patch -p1` applies. */
#ifndef CAROM_REPORT_DIFF_H
#define CAROM_REPORT_DIFF_H

#include <stdio.h>

/* Writes the bytes of both texts as they are, with their line ends. `name` is a relative path. */
void diff_write(FILE *out, const char *name, const char *old_text, const char *new_text);

#endif
