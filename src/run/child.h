/* A child is a user's program that carom runs. This header starts a child, talks to it, stops it,
 * and tells how it ended.
 *
 * The child has no controlling terminal. When carom ends, for any reason, the child and all
 * processes that it started end too; see keeper.h. A child may run under a probe, which is carom's
 * script inside the user's program. The child's "trace" is the frames that it prints. */
#ifndef CAROM_RUN_CHILD_H
#define CAROM_RUN_CHILD_H

#include "run/keeper.h"

#include <stdint.h>

typedef struct Child Child;

/* Starts a child, or returns NULL on failure. plan.name must stay valid until child_stop(). */
Child *child_start(ChildPlan plan, Error *error);

/* Ends the program if it is still running, removes its temporary files, and frees `child`. A
 * program without a probe may keep running for up to two seconds after this call, to clean up. NULL
 * is allowed. */
void child_stop(Child *child);

/* Returns the file descriptor from which the trace is read. The caller must not close it. */
int child_trace(const Child *child);

/* Sends one line, such as a key press, to the child's probe. `line` has no line end. */
void child_send(const Child *child, Phrase line);

/* Sleeps until the trace has more text, `other` is readable, or clock_now() reaches `until`. It may
 * return earlier. Meanwhile it answers the probe's requests for source files. `other` is a
 * descriptor, or -1. Returns whether `other` is readable. */
bool child_await(Child *child, int other, double until);

/* Closes the pipe that child_send() uses, which tells the probe that no more lines will come. */
void child_end_control(Child *child);

/* Call this after the trace has ended. Returns false, and sets `error`, if the program failed or if
 * carom could not run or probe it. */
bool child_ended_well(const Child *child, Error *error);

/* Returns whether the program itself failed. The result is false if the probe had an error, or if
 * the program exceeded its time limit. */
bool child_has_crashed(const Child *child);

/* Returns whether a page's own code threw an uncaught error in its first `frames` frames. A page
 * goes on after such an error, as it would in a browser. */
bool child_has_uncaught_error(const Child *child, uint64_t frames);

/* Returns the last lines that the program printed besides its trace. Control characters other than
 * line ends are escaped. The text is empty until the program has ended. It is also empty if the
 * probe had an error or the program exceeded its time limit, because that error already explains
 * the failure. */
const char *child_prints(const Child *child);

/* Finds the next complete line of the probe's report that starts with `word`, from the offset *seen
 * on. Copies the rest of that line to `text`, and moves *seen past the line. */
bool child_next_reported(const Child *child, const char *word, size_t *seen, Error *text);

/* Gets the probe's next note for the user, or returns false if there is no new note. *seen is the
 * reading position; set it to 0 before the first call. */
bool child_next_note(const Child *child, size_t *seen, Error *note);

#endif
