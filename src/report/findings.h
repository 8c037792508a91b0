/* What was found in a trace, in words. */
#ifndef CAROM_REPORT_FINDINGS_H
#define CAROM_REPORT_FINDINGS_H

#include "check/trace/feed.h"
#include "report/walk.h"
#include "source/source.h"

/* A sentence on what happened: "Ball 2 and ball 5 pass through each other." */
Phrase findings_sentence(const Judged *judged, bool y_down);

/* A collision of any source, for the inspector. */
Walk findings_walk(const Source *source, const Event *event, bool y_down);

/* The report of --check, on a trace that has been read to its end. Its summary is sorted, and
 * `command` would read it again; it is needed only if there is a fault. */
void findings_write(FILE *out, const Feed *feed, const char *command);

#endif
