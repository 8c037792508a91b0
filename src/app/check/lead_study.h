/* Chooses the hit whose code shows the main fault of a check best, and studies it. A staged hit
 * comes first, because nothing else happens in its frame, and its numbers all differ. */
#ifndef CAROM_APP_CHECK_LEAD_STUDY_H
#define CAROM_APP_CHECK_LEAD_STUDY_H

#include "app/check/trace_check.h"
#include "app/rerun/study.h"

/* Whether a finished check has found a fault, an error or unclear staged hits. A line may be to
 * blame for those. */
bool lead_study_has_fault(const TraceCheck *check);

/* Returns the finished study of a fault, or of a right hit if there is no fault. `fault` is an
 * index into the summary's groups, and 0 is the main fault. Returns NULL if the program has no
 * probe, or no hit. The caller ends the study with study_end(). */
Study *lead_study(const TraceCheck *check, size_t fault);

#endif
