/* Stages hits (judge/staged/shot.h) for --check. A worker (worker.h) does the job while carom
 * watches the first run. */
#ifndef CAROM_APP_RERUN_STAGING_H
#define CAROM_APP_RERUN_STAGING_H

#include "app/input/stream.h"
#include "judge/staged/staged_judge.h"

typedef struct Staging Staging;

/* Starts the second run of the stream's program. Returns NULL if the stream has no probe, or with
 * --no-staging. */
Staging *staging_start(const Stream *stream, const Config *config);

/* Waits for the second run, and judges its hits. `watched` has judged the whole first run. The
 * result lasts until staging_end(). Returns NULL if `staging` is NULL, or if the first run had only
 * one ball. */
const StagedResult *staging_finish(Staging *staging, const Feed *watched);

/* Ends the second run if it is still going, and frees `staging`, which may be NULL. */
void staging_end(Staging *staging);

#endif
