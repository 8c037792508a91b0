/* Sometimes the names in a trace do not show how to read its rows. A TraceLayout holds the
 * missing facts, which read/frames/layout_detector.h finds from the numbers. The functions here
 * apply a layout to rows, and describe the result to the user. */
#ifndef CAROM_READ_FRAMES_LAYOUT_H
#define CAROM_READ_FRAMES_LAYOUT_H

#include "read/directives.h"
#include "read/frames/ball_record.h"

/* A zeroed TraceLayout means that the names are enough. */
typedef struct {
    /* For each column that was found from the numbers, the trace's name of its field; else "". */
    Phrase sources[FRAME_COLUMNS];
    Phrase speed_source; /* the name of the speed's field for VELOCITY_SCALED; else "" */
    VelocityFormula formula;
    size_t period;        /* rows per frame, if nothing marks where frames start; else 0 */
    bool list_is_run;     /* one list holds all frames, and each row has its own stamp */
    bool may_be_unsorted; /* the rows must go through the Sorter */

    /* These two fields are only for rows of numbers without names. */
    bool has_several_balls_in_row;
    Phrase unused_columns; /* as in "columns 5, 6"; or "" */

    /* A cache for layout_apply(): the latest row's header, with `sources` applied. It borrows
     * that header's names, so do not free it. */
    Header header;
} TraceLayout;

/* Whether any column, or the velocity's formula, was found from the numbers. */
bool layout_has_sources(const TraceLayout *layout);

/* Replaces the row's header with a header that also has the columns in `layout->sources`. */
void layout_apply(TraceLayout *layout, Row *row);

/* Describes the fields that do not have carom's own names, as in "pos.x, pos.y as x, y". The
 * text also gives `layout->period`, if it is not 0. `stamped` is the row that has the frame's
 * number and time. It is either `row` itself, or the Row of values around the list that contains
 * `row`. */
Phrase layout_describe(const TraceLayout *layout, const Row *row, const Row *stamped);

/* Whether the program keeps x, y and so on in separate variables, and not in a list or an
 * object. */
bool names_are_variables(const ProgramNames *names);

/* Lists the program's names for all numbers that are read, as in "pos.x, pos.y, size". Separate
 * variables are listed as in "x, y and r". */
Phrase layout_list_program_names(const TraceLayout *layout, const Row *row,
                                 const ProgramNames *names);

/* Checks the first row of a trace. The check fails if the row holds several balls, or has no
 * position. If `needs_radius` is true, the check also fails if the row has a number in
 * COLUMN_SIZE but no radius and no diameter, because a "size" could mean either. The error
 * message suggests a --columns option. */
bool layout_check_first_row(const TraceLayout *layout, const Row *row, const Renaming *renaming,
                            bool needs_radius, Error *error);

#endif
