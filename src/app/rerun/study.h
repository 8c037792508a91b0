/* A *study* runs a probed program again, records its code in one hit, and makes a listing
 * (judge/code/listing.h). A worker (worker.h) does the job. */
#ifndef CAROM_APP_RERUN_STUDY_H
#define CAROM_APP_RERUN_STUDY_H

#include "app/rerun/probed_run.h"
#include "app/rerun/worker.h"
#include "judge/code/listing.h"
#include "judge/mend/mend.h"

typedef struct {
    Worker worker;
    bool has_ended;
} Study;

/* Returns the facts about a hit or a finding of the program's own run. */
HitFacts study_facts_of(const Feed *feed, const JudgedHit *judged);

Study *study_start(const Rerun *rerun, const HitFacts *facts);

/* Returns how many frames the program has made so far. */
int64_t study_progress(const Study *study);

/* Waits for the listing, which lasts until study_end(). Its paths start at the current folder, if
 * the files are inside that folder. */
const Listing *study_finish(Study *study);

/* Returns the listing of a finished study. */
const Listing *study_listing(const Study *study);

/* Returns the mends that a finished study proposes for the fault of its hit. */
const Mends *study_mends(const Study *study);

/* Ends the study at once if it is still going, and frees it. `study` may be NULL. */
void study_end(Study *study);

#endif
