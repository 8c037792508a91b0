/* Makes hits of two frames of a trace, for the same judge as a log's. */
#ifndef CAROM_CHECK_TRACE_INFER_H
#define CAROM_CHECK_TRACE_INFER_H

#include "check/trace/flight.h"
#include "check/trace/near.h"
#include "check/trace/trace_row.h"

/* All that one interval is read with. */
typedef struct {
    const Interval *interval;
    const Flight *flight;
    const Walls *walls;
    TraceRows *rows;
} Reading;

/* Each adds an incident, whose hit still lacks its e. */
TraceRow *infer_pair(const Reading *reading, const Motion *a, const Motion *b);
TraceRow *infer_wall(const Reading *reading, const Motion *motion, Wall wall);

/* Widens the hit's blur by its slack. */
void infer_add_slack(TraceRow *incident);

/* The restitution that a hit shows, if it is a bounce that keeps the laws; otherwise NaN. */
bool infer_restitution(const Hit *hit, Estimate *e);

/* Settles how much of a step's gravity came before a bounce off a wall, now that e is known. */
void infer_share_of_gravity(TraceRow *incident);

#endif
