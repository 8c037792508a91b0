/* The source that another program made. Its frames are read and judged as they are needed, and
 * kept with what was found in them. A copy of the source is a cursor into those. */
#ifndef CAROM_SOURCE_TRACE_H
#define CAROM_SOURCE_TRACE_H

#include "check/trace/feed.h"
#include "source/source.h"

typedef struct Trace Trace;

/* It takes the feed. Unless it `keeps` its frames, there can be one cursor, which cannot go back.
 */
Trace *trace_create(Feed *feed, const char *origin, bool keeps);
void trace_destroy(Trace *trace);
const Feed *trace_feed(const Trace *trace);

/* Whether, when its input has to be waited for, it makes do with the frames that have come. At
 * first it does not, since it learns more about the program from a whole block. */
void trace_hurry(Trace *trace, bool hurried);

/* Reads on. STOP_GOAL if that gave more frames. */
Stop trace_read(Trace *trace, Budget *budget);

/* After STOP_FAILED. Unless the temporary folder is out of room, the input is at fault. */
const Error *trace_failure(const Trace *trace);
bool trace_is_out_of_room(const Trace *trace);

/* These need a frame to have been read. The scene is its first that has any balls. */
const Scene *trace_scene(const Trace *trace);
Source trace_start(Trace *trace);

#endif
