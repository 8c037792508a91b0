/* The keeper is a process between carom and the user's program. It starts the program, collects its
 * messages, enforces its time limit, and finally ends its processes and removes its temporary
 * folder. This is a separate process because carom itself may be busy, stopped or killed.
 *
 * The "trace" is the frames that the program prints. The "report" is the notes and errors that the
 * probe, which is carom's script inside the program, writes for the user. */
#ifndef CAROM_RUN_KEEPER_H
#define CAROM_RUN_KEEPER_H

#include "base/error.h"

#include "run/probes/descriptors.h"
#include <stdatomic.h>
#include <stdio.h>

/* Gives a probe the text to run in place of a source file. The user's files are never changed. */
typedef struct {
    /* Writes the text for a real path, or writes nothing to keep the file's own text. If this is
     * NULL, the probe does not ask. */
    void (*write)(void *context, const char *path, FILE *out);
    void *context;
} SourceGiver;

/* Describes how to start a program. */
typedef struct {
    const char *name; /* the program's name in messages */
    /* Whether a probe runs inside the program. Without a probe, the program's standard output is
     * the trace, and it gets carom's standard input unless that is a terminal. */
    bool is_probed;

    /* Runs the program. It is called in the new process, and its result is the exit status.
     * `scratch` is a temporary folder for this run, or "" without a probe. */
    int (*start)(const void *context, const char *scratch);
    const void *context; /* passed to `start` */
    SourceGiver sources; /* answers the probe's requests */
} ChildPlan;

/* The most bytes that are kept of the program's other output, and of the probe's report. */
enum { PRINTS_KEPT = 4096, REPORT_KEPT = 65536 };

/* The keeper's results, in memory that it shares with carom. All fields start as zero. The keeper
 * holds the trace's pipe open until it has filled in the record, so the record is complete when the
 * trace ends. */
typedef struct {
    int status; /* the program's status, from waitpid() */
    /* The end of its other output, with control characters escaped. */
    char prints[4 * PRINTS_KEPT + 2];
    char report[REPORT_KEPT + 1]; /* the first lines that the probe wrote to CHILD_REPORT */
    atomic_bool is_copying;       /* the keeper is moving lines from their pipe to `report` */
    /* If the keeper ended the program because it took too long, this is the time limit in seconds.
     * Otherwise it is 0. */
    int passed_limit;
    Phrase stuck_at; /* the program's line at that moment, such as "game.py:42"; or empty */
} ChildRecord;

/* The keeper's ends of the pipes to carom. */
typedef struct {
    int trace;    /* the program writes its frames here */
    int control;  /* the probe reads carom's commands here */
    int sources;  /* a socket: the probe asks for source files here */
    int lifeline; /* carries no data; when carom's end closes, the keeper ends the program */
    /* A copy of carom's end of the trace's pipe. After carom has closed the lifeline, the keeper
     * reads the trace from here and discards it. */
    int trace_reader;
    int report[2]; /* both ends of the pipe from the probe's CHILD_REPORT */
} KeeperPipes;

/* Runs the keeper until the program has ended and everything is cleaned up, and then exits. Call
 * this in a process that was just forked. */
_Noreturn void keeper_run(ChildPlan plan, KeeperPipes pipes, ChildRecord *record);

#endif
