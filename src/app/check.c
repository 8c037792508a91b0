#include "app/check.h"

#include "app/interrupt.h"
#include "app/output.h"
#include "base/memory.h"
#include "base/utf8.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

Stream *app_check_open(const Config *config, bool *is_trace)
{
    Error error;
    memory_set_failure(STATUS_BAD_INPUT,
                       "nothing was judged"); /* 1 would say that a fault was found */
    Stream *stream = stream_open(config->check, true, &error);
    if (!stream) {
        output_complain(&error, STATUS_BAD_INPUT);
        return NULL;
    }
    /* Ctrl-C is how a game ends, and what it has printed is still to be judged. */
    if (stream->live && config->row == 0 && !isatty(stream->descriptor)) {
        interrupt_ends_input(stream->descriptor);
        lines_drop_unended_if(stream->lines, interrupt_has_ended_input);
    }
    *is_trace = frames_look_likely(stream->lines, config->changes.columns);
    return stream;
}

/* As a shell would take it again. Nothing is written if there is no value. */
static void write_option(FILE *out, const char *name, const char *value)
{
    static const char PLAIN[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+,-./:=@_";
    if (!value)
        return;
    char safe[1024];
    utf8_make_safe(value, safe, sizeof safe);
    const char *quote = safe[strspn(safe, PLAIN)] ? "'" : "";
    fprintf(out, " --%s %s", name, quote);
    for (const char *c = safe; *c; c++)
        fprintf(out, *c == '\'' ? "'\\%c'" : "%c", *c);
    fputs(quote, out);
}

static void write_number(FILE *out, const char *name, double value)
{
    write_option(out, name, isnan(value) ? NULL : number_exact(value).text);
}

/* The command again, with the options that its rows depend on. For free(). */
static char *command_of(const Config *config, bool is_trace)
{
    const Changes *changes = &config->changes;
    char *text = NULL;
    size_t size = 0;
    FILE *out = memory_require(open_memstream(&text, &size));
    fputs("carom", out);
    write_option(out, "check", config->check);
    write_option(out, "columns", changes->columns);
    write_option(out, "canvas", changes->canvas);
    for (Setting setting = 0; setting < SETTING_COUNT; setting++)
        if (setting == SETTING_DT ||
            (is_trace &&
             (setting == SETTING_BOX || setting == SETTING_GRAVITY || setting == SETTING_Y_AXIS)))
            write_option(out, SETTING_NAMES[setting], changes->settings[setting]);
    write_number(out, "radius", is_trace && changes->radius > 0 ? changes->radius : NAN);
    write_number(out, "restitution", config->restitution);
    write_number(out, "wall-restitution", config->wall_restitution);
    fclose(out);
    return text;
}

Status app_check(const Config *config, Stream *stream, bool is_trace)
{
    char *command = command_of(config, is_trace);
    const Status status = is_trace ? check_trace(config, stream, command)
                                   : check_hits(config, stream->lines, command);
    if (!is_trace)
        stream_close(stream);
    free(command);
    return output_finish(status);
}
