/* A Watch is the view together with its input and its files. The View never touches a file, so the
 * Watch does the work of the keys that restart, edit, save or keep data. A Watch needs no
 * terminal, which lets tests drive it; app/watch_run.h puts it on a terminal. */
#ifndef CAROM_APP_WATCH_H
#define CAROM_APP_WATCH_H

#include "app/input/input.h"
#include "app/logs.h"
#include "app/read_ahead.h"
#include "app/rerun/study.h"
#include "run/game.h"
#include "ui/view/view.h"

typedef struct {
    const Config *config; /* borrowed */
    Input input;
    Scene *piped_scene; /* a copy to restart from, if the scene came from a pipe; or NULL */
    View *view;
    ReadAhead read_ahead;
    Logs logs;
    Error log_failure; /* the write error of a log that ended the view; or empty */

    /* The next fields are for a program that carom runs. */
    Game game;           /* the keys and clicks that are sent to the program */
    bool must_run_again; /* the latest key needs a program to be started again */
    size_t notes_seen;   /* how much of the probe's notes has been shown; see child_next_note() */
    char *failed_output; /* the last lines of a restarted program that failed; or NULL */
    Study *study;        /* the recording for the key L, while its screen is open; or NULL */

    /* The key d keeps the velocities of a tick. The rows are printed when the view ends. */
    FILE *kept; /* writes to `kept_text`; NULL until d is pressed */
    char *kept_text;
    size_t kept_size;
    RunRows kept_rows;
    Moment kept_last;      /* the latest moment that was kept */
    bool kept_in_this_run; /* `kept_last` is a moment of the present run */
} Watch;

/* Opens the logs and creates the view. input_begin() must have given STOP_GOAL for the input. The
 * Watch takes over the input, even on failure. Returns STATUS_DONE, or the exit status for
 * `error`. After a failure, do not call watch_end(). */
Status watch_start(Watch *watch, const Config *config, Input input, bool paused, Error *error);

/* Handles one key. Returns false if the main loop must end: either the user quit, or the key has
 * set `must_run_again`. */
bool watch_key(Watch *watch, Key key);

/* Prints the kept velocities, the warnings and any failure, and frees everything. Call this after
 * the screen has been given back to the shell. Returns the exit status. */
Status watch_end(Watch *watch);

/* Returns the program that writes the first run's trace, or NULL if carom runs no such program. */
static inline Child *watch_child(const Watch *watch)
{
    return watch->input.first.stream ? watch->input.first.stream->child : NULL;
}

/* Appends `text` to the notice on the screen. An empty text changes nothing. */
void watch_add_notice(const Watch *watch, const char *text);

/* Starts, follows and ends the recording that the key L asks for. Call this after each key, and
 * each time that the view has worked. */
void watch_follow_study(Watch *watch);

/* ---- Restarting, for the keys r, R and P ---- */

/* The key r restarts, R runs again and compares the two runs, and P lets the user play the program.
 * This function returns the input to open again after such a key. For R the input has no
 * comparison, because the present run will be shown on the second side. */
InputSpec watch_restart_spec(const Watch *watch);

/* Replaces the present input with a new input that can be played, and takes over the new input. */
void watch_finish_restart(Watch *watch, Input input);

/* Keeps the present input, and shows why the new input failed. Closes `failed`. */
void watch_cancel_restart(Watch *watch, Input *failed, const Error *error);

#endif
