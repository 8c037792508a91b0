/* The process that stands between carom and the user's program. carom may be killed, or be stopped
 * or busy, so it is the keeper that collects what the program prints, and that clears up. */
#ifndef CAROM_RUN_KEEPER_H
#define CAROM_RUN_KEEPER_H

#include "run/child.h"

enum { PRINTS_KEPT = 4096, REPORT_KEPT = 65536 };

/* What the keeper has learnt, in memory that it shares with carom. It starts as zeros. The keeper
 * holds the trace open until all is filled in. */
typedef struct {
    int status;                   /* as from waitpid() */
    char prints[PRINTS_KEPT];     /* see child_prints() */
    char report[REPORT_KEPT + 1]; /* the first lines from CHILD_REPORT, as they come */
} Outcome;

/* The far ends of carom's pipes. When the lifeline closes, the program is ended. */
typedef struct {
    int trace, control, lifeline;
} KeeperPipes;

/* Call this in a new process. */
_Noreturn void keeper_run(ChildPlan plan, KeeperPipes pipes, Outcome *outcome);

#endif
