/* A *trial* is a check of a probed program with a patch, and its verdict on that patch. */
#ifndef CAROM_APP_CHECK_TRIAL_H
#define CAROM_APP_CHECK_TRIAL_H

#include "app/check/trace_check.h"
#include "judge/mend/patch.h"

/* What the mends of a patch claim. The arrays have an entry for each trial_subject(). */
typedef struct {
    Verdicts cured[PARTNER_NONE];
    bool changes[PARTNER_NONE];        /* the patch changes the code of these hits */
    bool has_new_bounce[PARTNER_NONE]; /* it changes more than a guard there */
    double e;                          /* the restitution of two balls; or NaN */
} TrialClaims;

typedef struct {
    Patch patch;
    TrialClaims claims;
    Config config;
    Phrase seed; /* the text that `config` borrows */
    Stream *stream;
    TraceCheck *check; /* NULL if the program did not start */
} Trial;

/* Runs the program of `original` with a patch, which the trial takes over. With `has_other_seed`,
 * the run has the next seed, and stages no hits. */
Trial *trial_run(const TraceCheck *original, Patch patch, TrialClaims claims, bool has_other_seed);

/* `trial` may be NULL. */
void trial_end(Trial *trial);

/* Whether the trial shows that its claims are true, and that the patch has done no harm. */
bool trial_passes(const Trial *trial, const TraceCheck *original);

/* Returns the kind of hit that a finding is about. A paddle that the trace does not show counts as
 * an obstacle, and a NaN as a hit of two balls. */
PartnerKind trial_subject(PartnerKind partner, Verdict verdict);

#endif
