/* Judges a whole trace, and for a probed program also stages hits (app/rerun/staging.h). It writes
 * nothing, so it also serves to try a patch. */
#ifndef CAROM_APP_CHECK_TRACE_CHECK_H
#define CAROM_APP_CHECK_TRACE_CHECK_H

#include "app/rerun/staging.h"
#include "report/diagnosis.h"

typedef struct {
    const Config *config;
    Stream *stream;
    Feed *feed;
    Staging *staging;
    StopReason stop; /* STOP_GOAL while the trace goes on */

    /* Rows whose code can be recorded: the first of each cause, and the first right hit of each
     * PartnerKind. An unused row has the number 0. */
    JudgedHit faults[MOST_CAUSES], right_hits[PARTNER_NONE];
    uint64_t hits[PARTNER_NONE]; /* the number of collisions of each kind */

    Diagnosis diagnosis; /* set by trace_check_finish() */
} TraceCheck;

/* Both arguments must outlive the result. */
TraceCheck *trace_check_start(Stream *stream, const Config *config);

/* Waits for the next block of frames, and judges it. The feed then has the block's rows. */
void trace_check_block(TraceCheck *check);

/* Waits for the staged hits, unless the check was cut short. Then makes the diagnosis. */
void trace_check_finish(TraceCheck *check);

/* Whether the program has ended with an error after some frames. */
bool trace_check_has_crashed(const TraceCheck *check);

/* Whether the program's own code has thrown an error, in its own run or in a staged hit. */
bool trace_check_has_error(const TraceCheck *check);

/* Whether the finished check makes carom exit with STATUS_FAILED. */
bool trace_check_fails(const TraceCheck *check);

void trace_check_end(TraceCheck *check);

#endif
