/* Starts the user's program. A Python file or a web page runs under a probe, which is carom's
 * script that finds the balls inside the program. Any other program runs as a plain command, and
 * must print its own frames. */
#ifndef CAROM_RUN_LAUNCH_H
#define CAROM_RUN_LAUNCH_H

#include "run/child.h"
#include "run/script.h"

/* The kind of probe that a program runs under. */
typedef enum { PROBE_NONE, PROBE_PYTHON, PROBE_PAGE } Probe;

/* The program to run, and its options. The strings and the script are not owned. */
typedef struct {
    const char *program;         /* a file or a command; NULL if there is nothing to run */
    char *const *arguments;      /* an array that ends in NULL; or NULL for no arguments */
    uint64_t seed;               /* the seed for a probed program's random numbers */
    const char *balls_in, *root; /* the values of --balls-in and --root, or NULL */
    bool offline;                /* --offline: a page may not use the network at all */
    bool online;                 /* --online: a page may use the whole network */
    bool verbose;                /* --verbose: the probe says how it has chosen the balls */
    bool keeps_waiting;          /* the probe gives no input of its own, even if no ball moves */
    SourceGiver sources;         /* other texts for a probed program's source files */
    Script script;               /* the keyboard and mouse input for a probed program */
    /* The number of frames that a probed program may make at the start. If it is 0, frames_wanted()
     * in app/input/stream.c chooses the number from the command-line options. */
    int64_t frames;
} Launch;

/* A number of frames that means no limit. JavaScript can still hold it exactly. */
#define ALL_FRAMES (INT64_C(1) << 53)

/* Chooses the probe by the extension of a file's name. NULL gives PROBE_NONE. */
Probe launch_probe_for(const char *name);

/* Starts the program, or returns NULL on failure. The caller ends it with child_stop(). A probe is
 * sent the script, and then waits for launch_allow(). */
Child *launch_start(const Launch *launch, Error *error);

/* Sends the script's actions to a probe, starting at the index `first`. */
void launch_send_script(const Child *child, const Script *script, size_t first);

/* Adds the input that the probe has given so far, because the script was empty and no ball moved.
 * With that input as its script, another run is the same. */
void launch_add_given_input(const Child *child, Script *script);

/* Lets a probed program run until it has made `frames` frames since its start. */
void launch_allow(const Child *child, int64_t frames);

#endif
