/* Something that happened between two frames of a trace: a collision, or a finding, or both. */
#ifndef CAROM_CHECK_TRACE_TRACE_ROW_H
#define CAROM_CHECK_TRACE_TRACE_ROW_H

#include "check/summary.h"
#include "check/trace/interval.h"

/* How far the hit can be held against the program. */
typedef enum {
    TRUST_LONE,     /* nothing else was near */
    TRUST_IF_RIGHT, /* something else may have had a part */
    TRUST_NONE,
} Trust;

typedef struct {
    Judged judged;
    BallId ids[2];
    Ball from[2], to[2]; /* as the trace has them */
    double step;
    bool starts_finding; /* it is a fault, and does not just go on from the frames before */

    /* For the judge of the trace. */
    size_t interval;
    Trust trust;
    bool off_contact; /* it bounced with a gap, or too deep */
    Push push;
    double slack; /* in its velocities, if the loop treats each ball in turn or has other forces */
} TraceRow;

typedef struct {
    TraceRow *items;
    size_t count, capacity;
} TraceRows;

/* Adds one about a ball and its partner, with a hit that holds them as the trace has them. `b` is
 * NULL unless the partner is a ball. It lasts until the next is added. */
TraceRow *trace_rows_add(TraceRows *incidents, const Interval *interval, const Motion *a,
                         const Motion *b, Partner partner);

/* The same, for a finding that is no collision. */
TraceRow *trace_rows_add_finding(TraceRows *incidents, const Interval *interval, const Motion *a,
                                 const Motion *b, Partner partner, const Cause *cause);

#endif
