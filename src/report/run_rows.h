/* Writes the rows about a run that --print and the log options produce: states, totals, events
 * and a summary. Users' scripts depend on the order of the fields, so add new fields only at the
 * end. */
#ifndef CAROM_REPORT_RUN_ROWS_H
#define CAROM_REPORT_RUN_ROWS_H

#include "replay/source/overlaps.h"
#include "replay/timeline/filter.h"
#include "report/writer.h"

/* Typical sizes of the values in a scene. They decide how many decimals a table shows. */
typedef struct {
    double time, length, speed, momentum, energy;
} Scales;

/* Returns the typical sizes for a scene, from its box, gravity, time step and balls. */
Scales scales_of(const Scene *scene);

/* One output of rows. It needs no freeing. */
typedef struct {
    RowWriter writer;
    Scales scales;
    EventFilter filter; /* only balls and events that pass get a row */
} RunRows;

/* Starts an output of the balls' states, and writes its header. */
RunRows run_rows_start_states(FILE *out, RowStyle style, const Scene *scene, EventFilter filter);

/* Writes one row for each ball, with its position and velocity at the present moment. */
void run_rows_add_states(RunRows *run_rows, const Source *source);

/* Starts an output of totals, and writes its header. */
RunRows run_rows_start_totals(FILE *out, RowStyle style, const Scene *scene);

/* Writes one row with the present number of balls, energy, momentum and deepest overlap. */
void run_rows_add_totals(RunRows *run_rows, const Source *source, OverlapSearch *overlaps);

/* Starts an output of collisions, and writes its header. */
RunRows run_rows_start_events(FILE *out, RowStyle style, const Scene *scene, EventFilter filter);

/* Writes one row for a collision, if the collision passes the filter. */
void run_rows_add_event(RunRows *run_rows, const Event *event);

/* Writes a header and one row that sums up the run so far: counts of collisions, energy and
 * momentum. */
void run_rows_write_summary(FILE *out, RowStyle style, const Source *source,
                            double energy_at_start);

#endif
