#include "run/child.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/wait.h"
#include "run/keeper.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <math.h>
#include <poll.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

/* The seconds that carom waits for a program without a probe to end. If the program takes longer,
 * the keeper goes on waiting alone, so that carom can quit at once. */
static const double LONGEST_STOP = 0.25;
/* The seconds that carom waits for the keeper to copy the report, in case the keeper was killed. */
static const double LONGEST_COPY = 1;

struct Child {
    const char *name;
    bool is_probed;
    pid_t keeper; /* the process id of the keeper */
    int trace, control, sources,
        lifeline; /* carom's ends of the pipes; each is -1 once it is closed */
    int report;   /* only the keeper reads this pipe; carom tests whether it is empty */
    SourceGiver giver;
    ChildRecord *record; /* in memory that is shared with the keeper */
};

/* ---- Starting and stopping ---- */

/* Works like pipe(), but the writer's end is a pseudo-terminal. C, Python and most other languages
 * then send each line at once, and Node waits for its reader. The pseudo-terminal is no process's
 * controlling terminal, and gives no input. */
static int open_terminal_pipe(int ends[2])
{
    ends[0] = posix_openpt(O_RDWR | O_NOCTTY);
    if (ends[0] < 0 || grantpt(ends[0]) != 0 || unlockpt(ends[0]) != 0)
        return -1;
    ends[1] = open(ptsname(ends[0]), O_WRONLY | O_NOCTTY);
    struct termios modes;
    if (ends[1] < 0 || tcgetattr(ends[1], &modes) != 0)
        return -1;
    cfmakeraw(&modes);
    return tcsetattr(ends[1], TCSANOW, &modes);
}

Child *child_start(ChildPlan plan, Error *error)
{
    int trace[2] = {-1, -1}, control[2] = {-1, -1}, sources[2] = {-1, -1}, lifeline[2] = {-1, -1};
    int report[2] = {-1, -1};
    ChildRecord *record =
        mmap(NULL, sizeof *record, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON, -1, 0);
    memory_require(record == MAP_FAILED ? NULL : record);
    const bool has_pipes = (plan.is_probed ? pipe(trace) : open_terminal_pipe(trace)) == 0 &&
                           pipe(control) == 0 && pipe(report) == 0 &&
                           socketpair(AF_UNIX, SOCK_STREAM, 0, sources) == 0 && pipe(lifeline) == 0;
    const pid_t keeper = has_pipes ? fork() : -1;
    if (keeper == 0)
        keeper_run(
            plan,
            (KeeperPipes){
                trace[1], control[0], sources[0], lifeline[0], trace[0], {report[0], report[1]}},
            record);
    if (keeper < 0)
        error_at(error, (Place){plan.name, 0}, "cannot run it: %s", strerror(errno));
    close(trace[1]);
    close(control[0]);
    close(sources[0]);
    close(lifeline[0]);
    close(report[1]);
    Child *child = memory_new(1, sizeof *child);
    *child = (Child){plan.name,  plan.is_probed, keeper,    trace[0],     control[1],
                     sources[1], lifeline[1],    report[0], plan.sources, record};
    if (keeper > 0)
        return child;
    child_stop(child);
    return NULL;
}

void child_stop(Child *child)
{
    if (!child)
        return;
    close(child->lifeline);
    close(child->control);
    close(child->sources);
    close(child->trace);
    close(child->report);
    const double end = child->is_probed ? INFINITY : clock_now() + LONGEST_STOP;
    while (child->keeper > 0 && waitpid(child->keeper, NULL, WNOHANG) == 0 && clock_now() < end)
        poll(NULL, 0, 1);
    munmap(child->record, sizeof *child->record);
    free(child);
}

int child_trace(const Child *child)
{
    return child->trace;
}

void child_send(const Child *child, Phrase line)
{
    const Phrase whole = phrase("%s\n", line.text);
    if (write(child->control, whole.text, strlen(whole.text)) < 0)
        return; /* the probe reads no commands or has ended; the trace will show that */
}

/* A request is a path that ends in a NUL. The answer is a line with a size, and that many bytes. */
static void answer_request(Child *child)
{
    char path[PATH_MAX + 1] = "";
    if (read(child->sources, path, sizeof path - 1) <= 0) {
        close(child->sources);
        child->sources = -1;
        return;
    }
    char *text = NULL;
    size_t size = 0;
    FILE *out = memory_require(open_memstream(&text, &size));
    if (child->giver.write)
        child->giver.write(child->giver.context, path, out);
    fclose(out);
    out = memory_require(fdopen(dup(child->sources), "w"));
    fprintf(out, "%zu\n", size);
    fwrite(text, 1, size, out);
    fclose(out);
    free(text);
}

bool child_await(Child *child, int other, double until)
{
    struct pollfd ready[] = {
        {child->trace, POLLIN, 0}, {child->sources, POLLIN, 0}, {other, POLLIN, 0}};
    wait_for_any(ready, COUNT_OF(ready), until);
    if (ready[1].revents != 0)
        answer_request(child);
    return ready[2].revents != 0;
}

void child_end_control(Child *child)
{
    close(child->control);
    child->control = -1;
}

/* ---- The probe's report, and how the program ended ---- */

/* Waits until the keeper has copied all that the probe has reported. Otherwise carom could read the
 * last frame, and quit, before it has seen a note that was written before that frame. */
static void await_report(const Child *child)
{
    int unread = 0;
    for (const double end = clock_now() + LONGEST_COPY; clock_now() < end; sched_yield())
        if ((ioctl(child->report, FIONREAD, &unread) != 0 || unread == 0) &&
            !child->record->is_copying)
            return;
}

bool child_next_reported(const Child *child, const char *word, size_t *seen, Error *text)
{
    await_report(child);
    const char *report = child->record->report;
    for (const char *end; (end = strchr(report + *seen, '\n'));) {
        const char *line = report + *seen, *rest = line + strlen(word);
        *seen = (size_t)(end + 1 - report);
        if (strncmp(line, word, strlen(word)) == 0)
            return !error_at(text, NOWHERE, "%.*s", (int)(end - rest), rest);
    }
    return false;
}

/* A "files" line is a note too, unless a later "files" line has replaced it. */
bool child_next_note(const Child *child, size_t *seen, Error *note)
{
    for (Error line, later; child_next_reported(child, "", seen, &line);) {
        const bool is_note = strncmp(line.message, "note ", strlen("note ")) == 0 ||
                             strncmp(line.message, "saw ", strlen("saw ")) == 0;
        const bool is_files = strncmp(line.message, "files ", strlen("files ")) == 0;
        if (is_note ||
            (is_files && !child_next_reported(child, "files ", &(size_t){*seen}, &later)))
            return !error_at(note, (Place){child->name, 0}, "%s", strchr(line.message, ' ') + 1);
    }
    return false;
}

/* Returns whether carom ended the program or could not run it: the time limit passed, or the report
 * has an error. */
static bool was_stopped_by_carom(const Child *child)
{
    return child->record->passed_limit > 0 ||
           child_next_reported(child, "error ", &(size_t){0}, &(Error){""});
}

bool child_has_crashed(const Child *child)
{
    return child->record->status != 0 && !was_stopped_by_carom(child);
}

bool child_has_uncaught_error(const Child *child, uint64_t frames)
{
    Error frame;
    return child_next_reported(child, "uncaught ", &(size_t){0}, &frame) &&
           strtoull(frame.message, NULL, 10) < frames;
}

bool child_ended_well(const Child *child, Error *error)
{
    const Place place = {child->name, 0};
    const int status = child->record->status;
    Error causes = {""}, cause;
    for (size_t seen = 0; child_next_reported(child, "error ", &seen, &cause);)
        error_at(&causes, NOWHERE, "%s%s%s", causes.message, *causes.message ? " " : "",
                 cause.message);
    if (*causes.message)
        return error_at(error, place, "%s", causes.message);
    if (child->record->passed_limit > 0) {
        const char *line = child->record->stuck_at.text;
        return error_at(error, place,
                        "The program showed no frame for %d s, so carom ended it%s%s. Look for a "
                        "loop, a wait or a calculation that takes too long.",
                        child->record->passed_limit, *line ? " at " : "", line);
    }
    if (WIFSIGNALED(status))
        return error_at(error, place, "the program was ended by a signal: %s",
                        strsignal(WTERMSIG(status)));
    return status == 0 ||
           error_at(error, place, "the program failed, with status %d", WEXITSTATUS(status));
}

const char *child_prints(const Child *child)
{
    return was_stopped_by_carom(child) ? "" : child->record->prints;
}
