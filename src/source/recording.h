/* How a trace keeps its frames. Only trace.c and cursor.c include this. */
#ifndef CAROM_SOURCE_RECORDING_H
#define CAROM_SOURCE_RECORDING_H

#include "base/spool.h"
#include "source/trace.h"

/* In the spool it is followed by its balls, its names, and its incidents. */
typedef struct {
    int64_t number;
    double t, flown; /* the trace's own time, and that which the velocities have had */
    World world;
    size_t count, names_size, incident_count;
} FrameHead;

struct Trace {
    Feed *feed;
    Scene *scene;
    Spool spool;
    bool keeps, hurried, begun;
    Stop outlook; /* past the frames in the spool; STOP_GOAL if that is not known */
    Error failure;
    bool out_of_room; /* the failure is the spool's, not the input's */

    FrameHead last;
    Box extent; /* of all balls so far */
};

/* Gives a trace whose first frames are in its spool its scene. */
void cursor_find_scene(Trace *trace);

#endif
