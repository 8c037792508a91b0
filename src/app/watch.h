/* The view, and the files that its keys read and write. Only watch_run() needs a terminal. */
#ifndef CAROM_APP_WATCH_H
#define CAROM_APP_WATCH_H

#include "app/input.h"
#include "app/logs.h"
#include "run/game.h"
#include "view/view.h"

typedef struct {
    const Config *config;
    Input input;
    Scene *piped; /* a copy to restart from, if the scene cannot be read again */
    View *view;
    Logs logs;
    Error log_failure;

    /* For a program that carom runs. */
    Game game;
    bool runs_again; /* the latest key asks for that */
    size_t notes_seen;
    double hurry_at; /* when a search makes do with the frames that have come; or INFINITY */
    uint64_t judged; /* frames, when that was set */
    char *prints;    /* of a new run that failed to start; or NULL */

    FILE *kept; /* the velocities that d has kept, as they will be printed */
    char *kept_text;
    size_t kept_size;
    RunRows kept_rows;
    Moment kept_last;
    bool kept_in_this_run;
} Watch;

/* Takes an input that has begun, whether or not it succeeds. On failure, there is nothing to end.
 */
Status watch_start(Watch *watch, const Config *config, Input input, Error *error);

/* False when the key is the one to quit, or sets `runs_again`. */
bool watch_key(Watch *watch, Key key);

/* Closes the files, and says what there is to say once the screen is the shell's again. */
Status watch_end(Watch *watch);

/* The whole of the view's life, for an input that it takes. It opens at event `row` unless that is
 * 0. */
Status watch_run(const Config *config, Input input, uint64_t row);

#endif
