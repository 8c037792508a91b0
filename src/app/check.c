/* The --check mode. It finds out whether the input is a log of collisions or a trace of frames,
 * and gives the input to the right file of check/. */
#include "app/app.h"
#include "app/check/check_log.h"
#include "app/check/check_row.h"
#include "app/check/check_trace.h"
#include "app/output/interrupt.h"
#include "base/memory.h"
#include "judge/log/hit_reader.h"

#include <unistd.h>

Status app_check(const Config *config, void (*on_kind)(const void *context, bool is_trace),
                 const void *context)
{
    /* Running out of memory must not give status 1, which would mean that a fault was found. */
    memory_set_failure(STATUS_BAD_INPUT, "nothing was judged");
    Check check = {config, .progress = progress_start()};
    Stream *stream = check.stream =
        stream_open(&config->input, config, !config->input.launch.program, &check.error);
    if (!stream)
        return output_message(&check.error, STATUS_BAD_INPUT);

    /* Users end a game with Ctrl-C, and the frames that it printed must still be judged. */
    if (stream->live && config->check.row == 0 && (stream->child || !isatty(stream->descriptor))) {
        interrupt_ends_input(stream->descriptor);
        lines_drop_unended_if(stream->lines, interrupt_has_ended_input);
    }
    check.row_command = row_command_start(config, stream);
    Reader *reader = reader_open(stream->lines, FOR_CHECK, config->changes.columns);
    Status status = STATUS_BAD_INPUT;
    StopReason begun = STOP_WAITING;
    while ((begun = reader_find_form(reader, &(Budget){INT64_MAX}, false)) == STOP_WAITING)
        stream_await(stream, INFINITY);
    if (begun != STOP_GOAL) {
        stream_print_warnings(stream, NULL);
        status = stream_print_failure(stream, reader_failure(reader), status);
        reader_close(reader);
    } else if (schema_is_of_hits(reader_schema(reader))) {
        on_kind(context, false);
        lines_set_blocking(stream->lines, true); /* a log may be silent for long, so do not warn */
        status = check_log(&check, reader);
    } else {
        on_kind(context, true);
        stream->reader = reader;
        status = config->check.row > 0 ? check_trace_row(&check) : check_trace(&check);
    }
    stream_close(check.stream);
    row_command_end(&check.row_command);
    return output_finish(status);
}
