/* What carom takes a program to be doing, in its hits at pairs or at walls. */
#ifndef CAROM_CHECK_CAUSE_H
#define CAROM_CHECK_CAUSE_H

#include "base/error.h"
#include "check/faults.h"

typedef struct {
    size_t fault; /* in FAULTS */
    int variant;
    bool at_wall;
    Free free;       /* what the program has another value of; any slip may come with another e */
    Estimate number; /* that value */
    double fastest;  /* the closing speed up to which it holds; 0 for any */

    FaultSet tied;      /* faults of other verdicts that no hit tells from it */
    const char *detail; /* a sentence, or NULL */
    Phrase formulas[2]; /* for each ball; or empty */
} Cause;

static inline Verdict cause_verdict(const Cause *cause)
{
    return cause ? FAULTS[cause->fault].verdict : VERDICT_OK;
}

/* NULL stands for a hit that is right, here and above. */
static inline bool cause_is_fault(const Cause *cause)
{
    return cause && cause_verdict(cause) != VERDICT_OTHER_MODEL &&
           cause_verdict(cause) != VERDICT_UNJUDGED;
}

/* "ok", "rotation", or "axis|masses-ignored". */
Phrase cause_verdicts(const Cause *cause);

bool cause_explains(const Cause *cause, const Observation *observation);

/* The program's values on its way through a hit, as far as the cause tells them. The rest are
 * taken from its results. */
Working cause_working(const Cause *cause, const Observation *observation);

#endif
