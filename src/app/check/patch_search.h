/* Searches for a patch that cures a probed program, and proves it.
 *
 * A study proposes mends for a fault. A *trial* checks the program with one mend, in memory. The
 * mend is accepted if that fault is gone, the staged hits are right, the balls still collide, and
 * the mend has done no harm. The search then goes on with any other fault. A patch is *proved* if a
 * trial with another seed passes too. */
#ifndef CAROM_APP_CHECK_PATCH_SEARCH_H
#define CAROM_APP_CHECK_PATCH_SEARCH_H

#include "app/check/trace_check.h"
#include "app/output/progress.h"
#include "app/rerun/study.h"
#include "report/patch_report.h"

/* `check` is finished, and `study` is its lead_study(), which may be NULL. The caller frees the
 * result's patch. */
PatchResult patch_search(const TraceCheck *check, const Study *study, Progress *progress);

#endif
