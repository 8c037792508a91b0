/* *Instruments* a source file: adds calls that tell the probe each value that the program
 * calculates. The program does the same as before. The probes define these four names:
 *
 *   carom_on                   is true while a frame is recorded
 *   carom_begin(SITE)          a statement begins; returns SITE
 *   carom_value(SITE, VALUE)   an expression has this value; returns VALUE
 *   carom_end(SITE, VALUE)     the statement has ended with this value; returns VALUE
 *
 * SITE is the site of a node (syntax.h). A statement has the site of its root. Each statement is
 * written twice, with and without the calls, so the program is fast while nothing is recorded. */
#ifndef CAROM_READ_CODE_INSTRUMENT_H
#define CAROM_READ_CODE_INSTRUMENT_H

#include "read/code/syntax.h"

#include <stdio.h>

/* Writes the instrumented file. The file must have tokens. */
void instrument_write(FILE *out, const CodeFile *file);

#endif
