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

Stated stream_stated(const Config *config)
{
    Stated stated = {settings_default(), .ignored = config->ignored, .last_frame = INT64_MAX,
                     .last_time = INFINITY};
    Error unused; /* each change was tried when the options were read */
    changes_apply(&config->changes, &stated.settings, &unused);
    for (Expectation expectation = 0; expectation < EXPECT_COUNT; expectation++)
        stated.expected[expectation] = config->expected >> expectation & 1;
    stated.e[0] =
        isnan(config->restitution) && stated.expected[EXPECT_ELASTIC] ? 1 : config->restitution;
    stated.e[1] = isnan(config->wall_restitution) ? stated.e[0] : config->wall_restitution;
    if (config->check) { /* --print finds its own way to the end that it is given */
        stated.last_frame = config->ticks == NOT_GIVEN ? INT64_MAX : (int64_t)config->ticks;
        stated.last_time = isnan(config->until) ? INFINITY : config->until;
        stated.fails_fast = config->fails_fast;
    }
    return stated;
}

Feed *stream_create_feed(Stream *stream, const Config *config)
{
    Stated stated = stream_stated(config);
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
