#include "run/launch.h"

#include "base/embedded.h"
#include "base/memory.h"
#include "run/browser/browser.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

/* The files in probes/, which embed.sh compiles into carom. */
extern const Embedded PYTHON_PROBE[], PAGE_PROBE[];
extern const size_t PYTHON_PROBE_COUNT, PAGE_PROBE_COUNT;

Probe launch_probe_for(const char *name)
{
    const char *ending = name ? strrchr(name, '.') : NULL;
    if (ending && strcasecmp(ending, ".py") == 0)
        return PROBE_PYTHON;
    if (ending && (strcasecmp(ending, ".html") == 0 || strcasecmp(ending, ".htm") == 0))
        return PROBE_PAGE;
    return PROBE_NONE;
}

/* ---- In the new process ---- */

/* Writes an error with the text of errno to the report, and returns the exit status. */
static int report_failure(const char *what, const char *advice)
{
    dprintf(CHILD_REPORT, "error %s: %s%s\n", what, strerror(errno), advice);
    return 2;
}

/* Executes the command in `words`, followed by the user's arguments. Returns only on failure. */
static void execute(const char *const *words, size_t count, char *const *arguments)
{
    size_t more = 0;
    while (arguments && arguments[more])
        more++;
    char **all = memory_new(count + more + 1, sizeof *all);
    for (size_t i = 0; i < count + more; i++)
        all[i] = i < count ? (char *)words[i] : arguments[i - count];
    execvp(all[0], all);
    free(all);
}

static int start_command(const Launch *launch)
{
    setenv("TERM", "dumb", true); /* the output is a terminal, but must have no colour codes */
    execute(&launch->program, 1, launch->arguments);
    const int cause = errno;
    const bool is_here = !strchr(launch->program, '/') && access(launch->program, X_OK) == 0;
    errno = cause;
    return report_failure("cannot run it", is_here ? "; write ./ before a program in this folder"
                                           : strchr(launch->program, ' ')
                                               ? "; after --run, do not quote the whole command"
                                               : "");
}

/* Writes the probe's files to the scratch folder, and runs Python on that folder. */
static int start_python(const Launch *launch, const char *scratch)
{
    for (const Embedded *part = PYTHON_PROBE; part < PYTHON_PROBE + PYTHON_PROBE_COUNT; part++) {
        char path[2 * PATH_MAX];
        snprintf(path, sizeof path, "%s/%s", scratch, part->name);
        FILE *file = fopen(path, "w");
        const bool written = file && fwrite(part->text, 1, part->size, file) == part->size;
        if (!file || fclose(file) != 0 || !written)
            return report_failure("cannot write the probe", "; set TMPDIR to a folder with room");
    }
    setenv("PYTHONHASHSEED", "0", false); /* so that a set has the same order in each run */
    const char *chosen = getenv("CAROM_PYTHON"), *python = chosen && *chosen ? chosen : "python3";
    const char *const words[] = {python, "-B", "-u", scratch, launch->program};
    execute(words, COUNT_OF(words), launch->arguments);
    return report_failure(phrase("cannot run %s", python).text,
                          "; install Python 3, or set CAROM_PYTHON to the one to use");
}

/* Joins the probe's files into one script, and runs the page in a browser. */
static int start_page(const Launch *launch, const char *scratch)
{
    char *probe = NULL;
    size_t size = 0;
    FILE *joined = memory_require(open_memstream(&probe, &size));
    for (size_t i = 0; i < PAGE_PROBE_COUNT; i++)
        fwrite(PAGE_PROBE[i].text, 1, PAGE_PROBE[i].size, joined);
    fclose(joined);
    const int status = browser_run(&(Page){.file = launch->program,
                                           .root = launch->root,
                                           .scratch = scratch,
                                           .probe = probe,
                                           .offline = launch->offline,
                                           .online = launch->online});
    free(probe);
    return status;
}

/* Removes the variable if `value` is NULL. */
static void set_variable(const char *name, const char *value)
{
    if (value)
        setenv(name, value, true);
    else
        unsetenv(name);
}

static int start(const void *context, const char *scratch)
{
    const Launch *launch = context;
    const Probe probe = launch_probe_for(launch->program);
    if (probe == PROBE_NONE)
        return start_command(launch);
    if (access(launch->program, R_OK) != 0)
        return report_failure("cannot open", "");
    setenv("TMPDIR", scratch, true);
    setenv("CAROM_SEED", phrase("%" PRIu64, launch->seed).text, true);
    const bool tries_input =
        launch->script.count == 0 && launch->frames == 0 && !launch->keeps_waiting;
    set_variable("CAROM_BALLS_IN", launch->balls_in);
    set_variable("CAROM_GIVES_SOURCES", launch->sources.write ? "1" : NULL);
    set_variable("CAROM_TRIES_INPUT", tries_input ? "1" : NULL);
    set_variable("CAROM_VERBOSE", launch->verbose ? "1" : NULL);
    return probe == PROBE_PYTHON ? start_python(launch, scratch) : start_page(launch, scratch);
}

/* ---- In carom ---- */

Child *launch_start(const Launch *launch, Error *error)
{
    const bool is_probed = launch_probe_for(launch->program) != PROBE_NONE;
    Child *child =
        child_start((ChildPlan){launch->program, is_probed, start, launch, launch->sources}, error);
    if (child && is_probed)
        launch_send_script(child, &launch->script, 0);
    else if (child)
        child_end_control(child);
    return child;
}

void launch_send_script(const Child *child, const Script *script, size_t first)
{
    for (const Action *action = script->actions; first < script->count; first++)
        child_send(child, phrase("%" PRId64 " %s", action[first].frame, action[first].text));
}

void launch_add_given_input(const Child *child, Script *script)
{
    Error line;
    for (size_t seen = 0; child_next_reported(child, "did ", &seen, &line);) {
        char *command = NULL;
        const int64_t frame = strtoll(line.message, &command, 10);
        script_add(script, frame, phrase("%s", command + (*command == ' ')));
    }
}

void launch_allow(const Child *child, int64_t frames)
{
    child_send(child, phrase("run %" PRId64, frames));
}
