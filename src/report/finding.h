/* Puts one judged hit or finding of another program into words: what happened, the likely cause,
 * and the correct result. `y_down` says that y grows downwards, which decides whether a wall is
 * called the floor or the ceiling. */
#ifndef CAROM_REPORT_FINDING_H
#define CAROM_REPORT_FINDING_H

#include "judge/summary.h"
#include "read/frame.h"
#include "replay/source/source.h"
#include "report/explanation.h"

/* Returns a sentence that says what happened: "Ball 2 and ball 5 pass through each other." */
Phrase finding_sentence(const JudgedHit *judged, bool y_down);

/* Returns the name of a cause, such as "a rotation with a wrong sign" or "another restitution (e =
 * 0.8)". Returns an empty phrase if the cause is unknown. */
Phrase finding_cause(const Cause *cause);

/* Writes the laws that a group's hits break. `noun` is the word for one member of the group, such
 * as "row". */
void finding_write_laws(FILE *out, const CauseGroup *group, const char *noun);

/* Writes those laws, the likely cause, and the advice in words. */
void finding_write_cause(FILE *out, const CauseGroup *group, const char *noun);

/* Writes one hit as a table with three columns: before the hit, the program's result, and the
 * correct result. Numbers have `digits` significant digits. */
void finding_write_table(FILE *out, const JudgedHit *judged, int digits);

/* Returns the data for a step-by-step explanation of a hit: the correct collision, and the
 * program's result. hit_is_solvable() must be true for the hit. The caller sets the heading. */
Explanation finding_explain(const JudgedHit *judged, bool y_down);

/* Returns the data for a step-by-step explanation of a collision event, with its heading. The
 * source may be a simulation or a trace. */
Explanation finding_explain_event(const Source *source, const Event *event, bool y_down);

#endif
