#include "app/check.h"

#include "app/interrupt.h"
#include "app/output.h"
#include "base/memory.h"

#include <unistd.h>

static Status complain_of_silence(const Stream *stream)
{
    Error error;
    error_at(&error, (Place){stream->name, 0},
             "no whole line came, so there is nothing to judge; if your program was printing, have "
             "it flush its output, or run python -u");
    return output_complain(&error, STATUS_BAD_INPUT);
}

Status app_check(const Config *config, void (*on_kind)(const void *context, bool is_trace),
                 const void *context)
{
    Error error;
    memory_set_failure(STATUS_BAD_INPUT,
                       "nothing was judged"); /* 1 would say that a fault was found */
    Stream *stream = stream_open(config->check, true, &error);
    if (!stream)
        return output_complain(&error, STATUS_BAD_INPUT);

    /* Ctrl-C is how a game ends, and what it has printed is still to be judged. */
    if (stream->live && config->row == 0 && !isatty(stream->descriptor)) {
        interrupt_ends_input(stream->descriptor);
        lines_drop_unended_if(stream->lines, interrupt_has_ended_input);
    }
    Hint hint = hint_start(config, stream);
    const bool is_trace = frames_look_likely(stream->lines, config->changes.columns);
    on_kind(context, is_trace);
    const bool silent = stream->live && !is_trace && !lines_peek(stream->lines, 0) &&
                        lines_finished(stream->lines, &error);
    const Status status = silent     ? complain_of_silence(stream)
                          : is_trace ? check_trace(config, stream, &hint)
                                     : check_hits(config, stream->lines, &hint);
    if (!is_trace)
        stream_close(stream);
    hint_end(&hint);
    return output_finish(status);
}
