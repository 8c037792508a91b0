/* A Stream is the open file, pipe or running program from which carom reads a trace (a program's
 * printed frames) or a log (its printed collisions). This file also loads scene files. */
#ifndef CAROM_APP_INPUT_STREAM_H
#define CAROM_APP_INPUT_STREAM_H

#include "app/input/config.h"
#include "app/output/output.h"
#include "read/code/syntax.h"
#include "replay/source/trace.h"

/* The Stream owns everything that it points to, except `name`. */
typedef struct {
    const char *name; /* for messages */
    int descriptor;
    bool live;       /* a pipe or a program: its text may come late, and can be read only once */
    bool is_checked; /* this is the input of --check */
    bool is_played;  /* the program was started for the user to play it */
    Child *child;    /* the program that carom started to write the stream; or NULL */
    int64_t last_action; /* the frame of the last key or click in the child's script; or 0 */
    Script
        given_input; /* the input that the probe has given by itself; set at the end of --check */
    Lines *lines;
    Scene *world; /* the scene of --world; or NULL */

    /* --check leaves here the reader that has looked at the first lines, and stream_create_feed()
     * takes that reader. NULL at all other times. */
    Reader *reader;

    Trace *trace;           /* NULL until stream_start_trace() */
    bool warned_of_silence; /* stream_await() has told the user that the program sends nothing */

    /* The clock_now() time at which the view stops waiting for final verdicts; 0 until the view
     * first waits. Only app/read_ahead.c uses it. */
    double verdict_deadline;
} Stream;

/* Loads a scene from a file, from standard input ("-") or from the built-in scenes, and applies
 * `changes`. The caller destroys the scene. Returns NULL on failure. */
Scene *stream_load_scene(const char *path, const Changes *changes, Error *error);

/* Opens the file or starts the program that `spec` names. If `blocks` is false, a read that finds
 * no text gives STOP_WAITING and does not wait. Returns NULL on failure. */
Stream *stream_open(const InputSpec *spec, const Config *config, bool blocks, Error *error);

/* Stops the program, if there is one, and frees the stream. The stream may be NULL. */
void stream_close(Stream *stream);

/* Whether the stream comes from a probe, which is carom's script inside the user's program. */
static inline bool stream_is_probed(const Stream *stream)
{
    return stream->child && launch_probe_for(stream->name) != PROBE_NONE;
}

/* Returns the language of a probed program. For any other input, examples are written in C. */
static inline Language stream_language(const Stream *stream)
{
    return !stream_is_probed(stream)                        ? LANGUAGE_C
           : launch_probe_for(stream->name) == PROBE_PYTHON ? LANGUAGE_PYTHON
                                                            : LANGUAGE_JAVASCRIPT;
}

/* Sleeps until the stream has more text or clock_now() reaches `until`. It may return earlier, so
 * call it in a loop. If a program sends nothing for five seconds, this prints one warning. Do not
 * use it in the view. */
void stream_await(Stream *stream, double until);

/* Collects, for the judge, the facts that the options state about the stream's program. */
StatedFacts stream_stated_facts(const Stream *stream, const Config *config);

/* Creates a Feed, which reads the stream's frames and judges them. The caller destroys the Feed. */
Feed *stream_create_feed(Stream *stream, const Config *config);

/* Creates `stream->trace`, so that the frames can be played. If `keeps_frames` is set, the trace
 * stores the frames so that they can be played again. */
void stream_start_trace(Stream *stream, const Config *config, bool keeps_frames);

/* Prints all warnings so far from the probe and from the reader of `feed`. `feed` may be NULL. */
void stream_print_warnings(const Stream *stream, const Feed *feed);

/* Prints the last lines that the stream's program printed, and then the error. Returns
 * STATUS_FAILED if the program crashed, and otherwise `status`. The stream may be NULL. */
Status stream_print_failure(const Stream *stream, const Error *error, Status status);

#endif
