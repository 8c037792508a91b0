#include "app/stream.h"

#include "app/output.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *stream_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "stdin" : path;
}

Stream *stream_open(const char *path, bool blocks, Error *error)
{
    const bool is_stdin = strcmp(path, "-") == 0;
    if (is_stdin && !blocks && isatty(STDIN_FILENO)) {
        error_at(error, NOWHERE,
                 "standard input is the keyboard; pipe your program in, as in: node game.js | "
                 "carom --trace -");
        return NULL;
    }
    /* To open a FIFO would wait for its writer. */
    const int descriptor =
        is_stdin ? STDIN_FILENO : open(path, blocks ? O_RDONLY : O_RDONLY | O_NONBLOCK);
    struct stat status;
    if (descriptor < 0 || fstat(descriptor, &status) != 0) {
        error_at(error, (Place){stream_name(path), 0}, "cannot open: %s", strerror(errno));
        return NULL;
    }
    Stream *stream = memory_new(1, sizeof *stream);
    *stream = (Stream){stream_name(path), descriptor, !S_ISREG(status.st_mode),
                       lines_open_descriptor(descriptor, stream_name(path)), .trace = NULL};
    lines_set_blocking(stream->lines, blocks);
    return stream;
}

void stream_close(Stream *stream)
{
    if (!stream)
        return;
    if (stream->trace)
        trace_destroy(stream->trace);
    lines_close(stream->lines);
    if (stream->descriptor != STDIN_FILENO)
        close(stream->descriptor);
    free(stream);
}

Feed *stream_create_feed(Stream *stream, const Config *config)
{
    Error ignored; /* each was tried when the options were read */
    Stated stated = {settings_default(),
                     {config->restitution, isnan(config->wall_restitution)
                                               ? config->restitution
                                               : config->wall_restitution},
                     .last_frame = INT64_MAX,
                     .last_time = INFINITY};
    changes_apply(&config->changes, &stated.settings, &ignored);
    /* --canvas implies a step of 1 for a scene, but a trace shows its own. */
    stated.settings.given[SETTING_DT] = config->changes.settings[SETTING_DT] != NULL;
    const FrameOptions options = {config->changes.radius > 0 ? config->changes.radius : NAN,
                                  stream->live, .is_watched = !config->check};
    Reader *reader = stream->reader;
    stream->reader = NULL;
    return feed_create(reader ? reader
                              : reader_open(stream->lines, FOR_TRACE, config->changes.columns),
                       options, &stated);
}

void stream_start_trace(Stream *stream, const Config *config, bool keeps)
{
    stream->trace = trace_create(stream_create_feed(stream, config), stream->name, keeps);
}

void stream_warn(const Feed *feed)
{
    const Error *warnings = NULL;
    for (size_t i = 0, count = frames_warnings(feed->reader, &warnings); i < count; i++)
        output_complain(&warnings[i], STATUS_DONE);
}
