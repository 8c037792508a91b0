/* Examples of right code, for a fault that has no patch. Each is a whole function that can be run.
 */
#ifndef CAROM_REPORT_EXAMPLES_H
#define CAROM_REPORT_EXAMPLES_H

#include "judge/summary.h"
#include "read/code/syntax.h"

#include <stdio.h>

/* Writes a paragraph with the example for a finding, and for the wall or the obstacle of that
 * finding. Writes nothing if no example helps. */
void example_write(FILE *out, const JudgedHit *judged, Language language, bool y_down);

#endif
