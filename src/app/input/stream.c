#include "app/input/stream.h"

#include "app/output/interrupt.h"
#include "app/output/output.h"
#include "base/clock.h"
#include "base/file_name.h"
#include "base/memory.h"
#include "base/wait.h"
#include "read/packed_frame.h"
#include "scene/builtin.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LONG_SILENCE = 5 }; /* seconds without text, after which carom warns */

/* Returns the name of a path for messages: "stdin" for "-", and otherwise the path. */
static const char *stream_name(const char *path)
{
    return file_name_is_stdin(path) ? "stdin" : path;
}

Scene *stream_load_scene(const char *path, const Changes *changes, Error *error)
{
    struct stat status;
    const bool is_stdin = file_name_is_stdin(path);
    const bool found = stat(path, &status) == 0, missing = !found && errno == ENOENT;
    const int builtin = words_find(builtin_names(), path);
    if (builtin >= 0 && (!found || S_ISDIR(status.st_mode)))
        return builtin_load(&BUILTINS[builtin], changes, error);
    if (missing && !is_stdin && !strpbrk(path, "./")) {
        error_at(error, (Place){path, 0},
                 "no such file or built-in scene%s (--list shows them all)",
                 words_hint(builtin_names(), path, "").text);
        return NULL;
    }
    FILE *file = is_stdin ? stdin : fopen(path, "rb");
    if (!file) {
        error_at(error, (Place){path, 0}, "cannot open: %s", strerror(errno));
        return NULL;
    }
    Scene *scene = scene_load(file, stream_name(path), changes, error);
    if (file != stdin)
        fclose(file);
    return scene;
}

static Stream *create_stream(const char *name, int descriptor, bool live, bool blocks)
{
    Stream *stream = memory_new(1, sizeof *stream);
    *stream =
        (Stream){name, descriptor, .live = live, .lines = lines_open_descriptor(descriptor, name)};
    lines_set_blocking(stream->lines, blocks);
    return stream;
}

/* Whether the program ended without an error. After Ctrl-C, a program may fail only because
 * carom has stopped reading, so that failure does not count. */
static bool ended_well(const void *child, Error *error)
{
    return interrupt_has_ended_input() || child_ended_well(child, error);
}

/* Returns how many frames a probed program may run. There is no limit in the view or with
 * --until, because the reader then decides when to stop. --check may stop before its limit. */
static int64_t frames_wanted(const InputSpec *spec, const Config *config)
{
    if (config->stop.tick != NOT_GIVEN)
        return (int64_t)config->stop.tick + 1;
    const bool is_watched = spec->kind != INPUT_TO_CHECK && config->mode != MODE_PRINT;
    if (is_watched || !isnan(config->stop.time))
        return ALL_FRAMES;
    return spec->kind == INPUT_TO_CHECK ? CHECK_MOST_FRAMES : DEFAULT_TICKS;
}

/* Returns the default settings, changed by the options. */
static Settings given_settings(const Config *config)
{
    Settings settings = settings_default();
    Error unused; /* each change was checked when the options were read */
    changes_apply(&config->changes, &settings, &unused);
    return settings;
}

static Stream *open_program(const InputSpec *spec, const Config *config, bool blocks, Error *error)
{
    Launch launch = spec->launch;
    launch.seed = given_settings(config).seed;
    Child *child = launch_start(&launch, error);
    if (!child)
        return NULL;
    launch_allow(child, launch.frames > 0 ? launch.frames : frames_wanted(spec, config));
    if (launch.frames == 0 && frames_wanted(spec, config) != ALL_FRAMES)
        child_end_control(child);
    Stream *stream = create_stream(launch.program, child_trace(child), true, blocks);
    stream->child = child;
    stream->is_played = launch.frames > 0;
    stream->last_action = script_last_frame(&launch.script);
    lines_ask_at_end(stream->lines, ended_well, child);
    lines_expand_with(stream->lines, packed_frame_expand);
    return stream;
}

static Stream *open_file(const char *path, bool blocks, Error *error)
{
    const bool is_stdin = file_name_is_stdin(path);
    if (is_stdin && !blocks && isatty(STDIN_FILENO)) {
        error_at(error, NOWHERE,
                 "standard input is the keyboard; pipe your program in, as in: node game.js | "
                 "carom --trace -");
        return NULL;
    }
    /* Without O_NONBLOCK, opening a FIFO would wait until the FIFO has a writer. */
    const int descriptor =
        is_stdin ? STDIN_FILENO : open(path, blocks ? O_RDONLY : O_RDONLY | O_NONBLOCK);
    struct stat status;
    if (descriptor < 0 || fstat(descriptor, &status) != 0) {
        error_at(error, (Place){stream_name(path), 0}, "cannot open: %s", strerror(errno));
        return NULL;
    }
    return create_stream(stream_name(path), descriptor, !S_ISREG(status.st_mode), blocks);
}

Stream *stream_open(const InputSpec *spec, const Config *config, bool blocks, Error *error)
{
    Scene *world =
        config->world ? stream_load_scene(config->world, &(Changes){.canvas = NULL}, error) : NULL;
    if (config->world && !world)
        return NULL;
    Stream *stream = spec->launch.program ? open_program(spec, config, blocks, error)
                                          : open_file(spec->path, blocks, error);
    if (!stream) {
        scene_destroy(world);
        return NULL;
    }
    stream->world = world;
    stream->is_checked = spec->kind == INPUT_TO_CHECK;
    return stream;
}

void stream_close(Stream *stream)
{
    if (!stream)
        return;
    if (stream->trace)
        trace_destroy(stream->trace);
    lines_close(stream->lines);
    free(stream->given_input.actions);
    scene_destroy(stream->world);
    if (stream->child)
        child_stop(stream->child);
    else if (stream->descriptor != STDIN_FILENO)
        close(stream->descriptor);
    free(stream);
}

static void warn_of_silence(Stream *stream)
{
    const bool is_probed = stream_is_probed(stream);
    Error note;
    error_at(&note, (Place){stream->name, 0}, "the program has %s for %d s; still waiting%s",
             is_probed ? "shown no frame" : "printed nothing", LONG_SILENCE,
             is_probed ? "" : ". It must print its balls to standard output in each frame");
    output_message(&note, STATUS_DONE);
    stream->warned_of_silence = true;
}

/* A page gets no warning, because a browser often needs this long to start. */
void stream_await(Stream *stream, double until)
{
    const bool may_warn =
        stream->child && !stream->warned_of_silence && launch_probe_for(stream->name) != PROBE_PAGE;
    const double due = may_warn ? clock_now() + LONG_SILENCE : INFINITY;
    struct pollfd readable = {stream->descriptor, POLLIN, 0};
    if (stream->child)
        child_await(stream->child, -1, fmin(until, due));
    else
        wait_for((Wait){readable, until});
    if (clock_now() >= due && poll(&readable, 1, 0) == 0)
        warn_of_silence(stream);
}

StatedFacts stream_stated_facts(const Stream *stream, const Config *config)
{
    StatedFacts stated = {given_settings(config), .ignored = config->judge.ignored,
                          .last_frame = INT64_MAX, .last_time = INFINITY};
    for (Expectation expectation = 0; expectation < EXPECT_COUNT; expectation++)
        stated.expected[expectation] = config->judge.expected >> expectation & 1;
    stated.e[0] = isnan(config->judge.restitution) && stated.expected[EXPECT_ELASTIC]
                      ? 1
                      : config->judge.restitution;
    stated.e[1] =
        isnan(config->judge.wall_restitution) ? stated.e[0] : config->judge.wall_restitution;
    if (stream->is_checked) { /* --print stops at --ticks and --until by itself */
        stated.last_frame = config->stop.tick == NOT_GIVEN ? INT64_MAX : (int64_t)config->stop.tick;
        stated.last_time = isnan(config->stop.time) ? INFINITY : config->stop.time;
        stated.fails_fast = config->check.fails_fast;
    }
    return stated;
}

Feed *stream_create_feed(Stream *stream, const Config *config)
{
    StatedFacts stated = stream_stated_facts(stream, config);
    /* --canvas sets dt to 1 for a scene, but a trace's own frames show its dt. */
    stated.settings.given[SETTING_DT] = config->changes.settings[SETTING_DT] != NULL;
    FrameOptions options = {config->changes.radius > 0 ? config->changes.radius : NAN, stream->live,
                            .is_watched = !stream->is_checked};
    const Settings *given = stream->world ? &stream->world->settings : NULL;
    if (given)
        options.world =
            (FrameWorld){true, !given->y_down, given->world.box, given->world.obstacles};
    Reader *reader = stream->reader;
    stream->reader = NULL;
    Feed *feed = feed_create(
        reader ? reader : reader_open(stream->lines, FOR_TRACE, config->changes.columns), options,
        &stated);
    const bool has_limit = config->stop.tick != NOT_GIVEN || !isnan(config->stop.time);
    if (stream_is_probed(stream) && !has_limit)
        feed_use_check_length(feed, stream->last_action, stream->is_checked && !stream->is_played);
    return feed;
}

void stream_start_trace(Stream *stream, const Config *config, bool keeps_frames)
{
    stream->trace = trace_create(stream_create_feed(stream, config), stream->name, keeps_frames);
}

void stream_print_warnings(const Stream *stream, const Feed *feed)
{
    Error note;
    for (size_t seen = 0; stream->child && child_next_note(stream->child, &seen, &note);)
        output_message(&note, STATUS_DONE);
    const Error *warnings = NULL;
    for (size_t i = 0, count = feed ? frames_warnings(feed->reader, &warnings) : 0; i < count; i++)
        output_message(&warnings[i], STATUS_DONE);
}

Status stream_print_failure(const Stream *stream, const Error *error, Status status)
{
    const Child *child = stream ? stream->child : NULL;
    if (child)
        fputs(child_prints(child), output_stderr());
    return output_message(error, child && child_has_crashed(child) ? STATUS_FAILED : status);
}
