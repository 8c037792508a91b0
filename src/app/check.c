#include "app/check.h"

#include "app/interrupt.h"
#include "app/output.h"
#include "base/memory.h"

#include <unistd.h>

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
    Reader *reader = reader_open(stream->lines, FOR_CHECK, config->changes.columns);
    Status status = STATUS_BAD_INPUT;
    if (reader_begin(reader, &(Budget){INT64_MAX}, false) != STOP_GOAL) {
        output_complain(reader_failure(reader), status);
        reader_close(reader);
        stream_close(stream);
    } else if (schema_is_of_hits(reader_schema(reader))) {
        on_kind(context, false);
        status = check_hits(config, reader, &hint);
        stream_close(stream);
    } else {
        on_kind(context, true);
        stream->reader = reader;
        status = check_trace(config, stream, &hint);
    }
    hint_end(&hint);
    return output_finish(status);
}
