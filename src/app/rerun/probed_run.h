/* Runs a probed program again, a few frames at a time, and reads its trace as text. The same seed
 * and input give the same frames as in the first run. */
#ifndef CAROM_APP_RERUN_PROBED_RUN_H
#define CAROM_APP_RERUN_PROBED_RUN_H

#include "app/input/stream.h"
#include "app/rerun/velocity_fields.h"
#include "read/directives.h"

/* What is needed to repeat a run. It owns nothing. */
typedef struct {
    Launch launch;
    const char *columns; /* the text of --columns; or NULL */
    /* Staged hits start after the last input. So they leave out any input after this frame, at
     * which a usual check ends. */
    int64_t last_staged_input;
} Rerun;

Rerun rerun_of(const Stream *stream, const Config *config);

typedef struct {
    const Rerun *rerun;
    Child *child;
    Lines *lines;
    int lifeline;
    int64_t last_input; /* the frame of the last key or click that was sent; or 0 */
    Directives directives;
    int64_t made, read; /* the frames that the program may make, and the frames that were read */
    bool has_ended;
    VelocityFields fields; /* for the caller to set */

    /* The caller may set the remaining fields. `on_line` gets every line of the trace, and returns
     * false to end the run. */
    bool (*on_line)(void *context, const char *line);
    void *context;
} ProbedRun;

/* The frames from which carom learns how a program moves its balls. */
enum { OWN_FRAMES = 40 };

/* Starts the program, which waits before its first frame. Returns false on failure. The run ends
 * early when the descriptor `lifeline` becomes readable. */
bool probed_run_start(ProbedRun *run, const Rerun *rerun, bool is_staged, int lifeline);
void probed_run_end(ProbedRun *run);

/* Lets the program make `count` more frames, and returns the text of the last `kept` of them. The
 * caller frees the text. A page sends a frame only when it has made the next one, so the program
 * makes one extra frame, which is skipped. */
char *probed_run_frames(ProbedRun *run, int64_t count, int64_t kept);

/* Lets the program end, and skips the rest of its trace. Returns whether the trace has ended. */
bool probed_run_finish(ProbedRun *run);

#endif
