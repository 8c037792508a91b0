#include "app/rerun/probed_run.h"

#include "base/clock.h"
#include "base/memory.h"
#include "read/packed_frame.h"
#include "run/probes/descriptors.h"

#include <stdlib.h>
#include <string.h>

/* In seconds. The probes end a stuck program sooner, so this limit is for a stuck probe. */
static const double LONGEST_SILENCE = 65;

Rerun rerun_of(const Stream *stream, const Config *config)
{
    Rerun rerun = {config->input.launch, config->changes.columns,
                   config->stop.tick == NOT_GIVEN ? DEFAULT_TICKS : (int64_t)config->stop.tick};
    rerun.launch.seed = stream_stated_facts(stream, config).settings.seed;
    if (stream->given_input.count > 0)
        rerun.launch.script = stream->given_input;
    return rerun;
}

bool probed_run_start(ProbedRun *run, const Rerun *rerun, bool is_staged, int lifeline)
{
    Launch launch = rerun->launch;
    const Script *all = &rerun->launch.script;
    launch.keeps_waiting = is_staged;
    launch.script = (Script){.count = 0};
    for (const Action *action = all->actions; action && action < all->actions + all->count;
         action++)
        if (!is_staged || action->frame <= rerun->last_staged_input)
            script_add(&launch.script, action->frame, phrase("%s", action->text));
    *run = (ProbedRun){rerun, launch_start(&launch, &(Error){""}), .lifeline = lifeline,
                       .last_input = script_last_frame(&launch.script)};
    free(launch.script.actions);
    if (!run->child)
        return false;
    run->lines = lines_open_descriptor(child_trace(run->child), launch.program);
    lines_expand_with(run->lines, packed_frame_expand);
    return true;
}

void probed_run_end(ProbedRun *run)
{
    directives_free(&run->directives);
    lines_close(run->lines);
    child_stop(run->child);
}

/* Returns the next line of the trace. Returns NULL at its end, when the lifeline has closed, or
 * after a long silence. */
static const char *next_line(ProbedRun *run)
{
    const double deadline = clock_now() + LONGEST_SILENCE;
    const char *line = NULL;
    while (!run->has_ended && !(line = lines_next(run->lines)))
        run->has_ended = !lines_waiting(run->lines) ||
                         child_await(run->child, run->lifeline, deadline) ||
                         clock_now() >= deadline;
    if (line && run->on_line)
        run->has_ended = !run->on_line(run->context, line);
    return line;
}

char *probed_run_frames(ProbedRun *run, int64_t count, int64_t kept)
{
    const int64_t end = run->made + count;
    run->made = end + 1;
    launch_allow(run->child, run->made);
    char *text = NULL;
    size_t size = 0;
    FILE *out = memory_require(open_memstream(&text, &size));
    for (const char *line; run->read < end && (line = next_line(run));) {
        if (line_is_directive(line)) {
            directives_read(&run->directives, line, NOWHERE, &(Error){""});
        } else if (strncmp(line, CODE_LINE, strlen(CODE_LINE)) != 0) {
            if (run->read++ >= end - kept)
                fprintf(out, "%s\n", line);
            directives_world(&run->directives);
        }
    }
    fclose(out);
    return text;
}

bool probed_run_finish(ProbedRun *run)
{
    child_end_control(run->child);
    while (next_line(run))
        continue;
    return !lines_waiting(run->lines);
}
