#include "app/input.h"

#include "app/loop.h"
#include "app/output.h"
#include "scene/builtin.h"
#include "term/clock.h"

#include <string.h>
#include <sys/stat.h>

static const char DEFAULT_SCENE[] = "billiard";

static const double PATIENCE = 0.5; /* seconds, for a block of a live trace to fill */

static bool is_stdin(const char *path)
{
    return strcmp(path, "-") == 0;
}

bool input_names_a_descriptor(const char *path)
{
    return strncmp(path, "/dev/fd/", 8) == 0 || strncmp(path, "/dev/std", 8) == 0 ||
           strncmp(path, "/proc/", 6) == 0;
}

static bool check_id(BallId id, const char *option, const Scene *scene, Error *error)
{
    return id == NO_BALL || id < scene->count ||
           error_at(error, (Place){option, 0}, "there is no ball %u; the ids run from 0 to %zu", id,
                    scene->count - 1);
}

static bool check_options(const Config *config, const Scene *scene, Error *error)
{
    for (size_t i = 0; i < config->only_count; i++)
        if (!check_id(config->only[i], "--only", scene, error))
            return false;
    for (size_t i = 0; i < config->breakpoint_count; i++)
        if (!check_id(config->breakpoints[i].ids[0], "--break", scene, error) ||
            !check_id(config->breakpoints[i].ids[1], "--break", scene, error))
            return false;
    return isnan(config->until) || config->until / scene->settings.world.dt < (double)LAST_TICK ||
           error_at(error, (Place){"--until", 0},
                    "that is past the limit of 1e15 ticks; use a larger dt");
}

static const char *path_of(const Config *config)
{
    return config->trace   ? config->trace
           : config->check ? config->check
           : config->scene ? config->scene
                           : DEFAULT_SCENE;
}

bool input_open(Input *input, const Config *config, Error *error)
{
    *input = (Input){.scene = NULL};
    if (config->trace || config->check) {
        input->stream = stream_open(config, false, error);
        if (input->stream)
            stream_start_trace(input->stream, config, config->printed == PRINT_NOTHING);
        return input->stream != NULL;
    }
    input->scene = stream_load_scene(path_of(config), &config->changes, error);
    if (input->scene && !check_options(config, input->scene, error))
        input_close(input);
    return input->scene != NULL;
}

void input_close(Input *input)
{
    scene_destroy(input->scene);
    scene_destroy(input->compared);
    stream_close(input->stream);
    *input = (Input){.scene = NULL};
}

const Scene *input_scene(const Input *input)
{
    return input->stream ? trace_scene(input->stream->trace) : input->scene;
}

void input_warn(const Input *input)
{
    if (input->stream)
        stream_warn(input->stream, trace_feed(input->stream->trace));
}

Status input_fail(const Input *input, const Error *error)
{
    const bool is_at_fault = input->stream && !trace_is_out_of_room(input->stream->trace);
    return stream_fail(input->stream, error, is_at_fault ? STATUS_BAD_INPUT : STATUS_FAILED);
}

static bool compares(const Config *config)
{
    return config->compared && (config->printed == PRINT_NOTHING || config->printed == PRINT_FRAME);
}

static bool prepare_comparison(Input *input, const Config *config, Error *error)
{
    if (!compares(config) || input->compared)
        return true;
    Error cause = {"it has no balls"};
    if (input_scene(input)->count > 0)
        input->compared = scene_edited(input_scene(input), NO_BALL, config->compared, &cause);
    return input->compared ||
           error_at(error, (Place){"--compare", 0}, "%s cannot be run: %s",
                    input->stream ? "the trace's first frame" : "the second scene", cause.message);
}

Stop input_begin(Input *input, const Config *config, Budget budget, Error *error)
{
    Trace *trace = input->stream ? input->stream->trace : NULL;
    const Stop stop =
        !trace || trace_feed(trace)->judge->frames > 0 ? STOP_GOAL : trace_read(trace, &budget);
    if (stop == STOP_FAILED)
        *error = *trace_failure(trace);
    return stop == STOP_GOAL && !prepare_comparison(input, config, error) ? STOP_FAILED : stop;
}

void input_await(const Input *input, double since)
{
    const bool hurried = clock_now() >= since + PATIENCE;
    Trace *trace = input->stream->trace;
    trace_hurry(trace, hurried);
    const bool pending = feed_is_pending(trace_feed(trace));
    if (!hurried || !pending)
        loop_await(
            (Wait){{input->stream->descriptor, POLLIN, 0}, pending ? since + PATIENCE : INFINITY});
}

Status input_begin_aloud(Input *input, const Config *config)
{
    Error error;
    Stop stop = STOP_WAITING;
    for (double since = clock_now(); stop == STOP_WAITING || stop == STOP_BUDGET;) {
        if (stop == STOP_WAITING && input->stream && input->stream->live)
            input_await(input, since);
        if (input->stream && !feed_is_pending(trace_feed(input->stream->trace)))
            since = clock_now();
        stop = input_begin(input, config, INT64_MAX, &error);
    }
    if (stop != STOP_GOAL) {
        input_warn(input);
        return stream_fail(input->stream, &error, STATUS_BAD_INPUT);
    }
    for (size_t i = 0; input->scene && i < input->scene->warning_count; i++)
        output_complain(&input->scene->warnings[i], STATUS_DONE);
    return STATUS_DONE;
}

bool input_can_reload(const Config *config)
{
    struct stat status;
    const char *path = path_of(config);
    return !is_stdin(path) &&
           (stat(path, &status) != 0 || S_ISREG(status.st_mode) || S_ISDIR(status.st_mode));
}

Filter input_listed(const Config *config)
{
    return (Filter){config->kinds_given ? config->kinds : KINDS_ALL, config->only,
                    config->only_count, NO_BALL, ONLY_COLLISIONS};
}

Filter input_stops(const Config *config, const Scene *scene)
{
    Filter filter = input_listed(config);
    if (!config->kinds_given && scene->count > 1)
        filter.kinds = KINDS_BALL;
    return filter;
}

Player *input_create_player(const Config *config, const Scene *scene)
{
    Player *player =
        player_create(config->paused, scene->settings.play_speed, input_stops(config, scene));
    for (size_t i = 0; i < config->breakpoint_count; i++)
        player_add_breakpoint(player, config->breakpoints[i]);
    return player;
}

static Source start_scene(const Scene *scene)
{
    return simulation_start(scene, scene->settings.world.engine);
}

void input_load_player(Player *player, const Config *config, const Input *input, Recorder recorder)
{
    const size_t cap = config->printed != PRINT_NOTHING ? 0
                       : input->compared                ? HISTORY_CAP / 2
                                                        : HISTORY_CAP;
    const Source first =
        input->stream ? trace_start(input->stream->trace) : start_scene(input->scene);
    player_load(player, lane_create(first, cap, recorder),
                input->compared ? lane_create(start_scene(input->compared), cap, NO_RECORDER)
                                : NULL);
}

Status app_list(void)
{
    for (size_t i = 0; i < BUILTINS_COUNT; i++) {
        Error error;
        Scene *scene = builtin_load(&BUILTINS[i], &(Changes){.canvas = NULL}, &error);
        if (!scene)
            return output_complain(&error, STATUS_FAILED);
        fprintf(output_stdout(), "%-10s %s\n", BUILTINS[i].name, scene_title(scene));
        scene_destroy(scene);
    }
    return output_finish(STATUS_DONE);
}
