/* A probe is carom's script inside the user's program. It has five file descriptors besides the
 * standard ones. It writes frames to CHILD_TRACE, and reads carom's commands from CHILD_CONTROL. It
 * writes notes and errors to CHILD_REPORT. Each byte that it writes to CHILD_TIME_LIMIT gives the
 * seconds within which the next byte must come; 0 means no limit. It asks for the text of source
 * files on CHILD_SOURCES, and reads the answers there. See docs/probes.md. */
#ifndef CAROM_RUN_PROBES_DESCRIPTORS_H
#define CAROM_RUN_PROBES_DESCRIPTORS_H

enum { CHILD_TRACE = 3, CHILD_CONTROL, CHILD_REPORT, CHILD_TIME_LIMIT, CHILD_SOURCES };

/* Each line of the trace that is about the program's code starts with this text. */
#define CODE_LINE "#code "

#endif
