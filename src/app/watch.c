#include "app/watch.h"

#include "app/loop.h"
#include "app/output/output.h"
#include "base/memory.h"
#include "scene/placement.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* ---- Starting a run, and starting again ---- */

void watch_add_notice(const Watch *watch, const char *text)
{
    const char *before = watch->view->notice.message;
    Error notice;
    error_at(&notice, NOWHERE, "%s%s%s", before, *before ? " " : "", text);
    if (*text)
        view_notify(watch->view, *before ? watch->view->notice_style : STYLE_STRONG,
                    notice.message);
}

/* Shows a notice that says how the trace's columns were read, and which columns were missing. */
static void introduce_trace(Watch *watch)
{
    const FrameReader *reader = trace_feed(watch->input.first.stream->trace)->reader;
    const FrameContents *contents = frames_contents(reader);
    const Phrase columns = frames_columns(reader);
    Error notice;
    error_at(&notice, NOWHERE, "%s%s%s%s%s",
             *columns.text && !watch->view->is_probed ? "Read " : "", columns.text,
             *columns.text ? ". " : "",
             contents->has_velocities ? "" : "Velocities are differences of positions. ",
             contents->has_radii ? "" : "No radii were printed: give --radius.");
    view_notify(watch->view, STYLE_STRONG, notice.message);
}

/* Gives the view the facts about a new input. */
static void describe_input(Watch *watch)
{
    const Stream *stream = watch->input.first.stream;
    watch->view->is_probed = stream && stream_is_probed(stream);
    watch->view->language = stream ? stream_language(stream) : LANGUAGE_C;
    watch->view->prints = watch_child(watch) ? child_prints(watch_child(watch)) : NULL;
    watch->view->notice_lines = NULL;
    watch->view->shows_earlier = watch->input.second_is_earlier;
    watch->notes_seen = 0;
}

/* Loads `input` into the player and the view from its start, and starts the logs again. */
static void start_again(Watch *watch, const Input *input, bool edited)
{
    input_load_player(watch->view->player, watch->config, input,
                      logs_start(&watch->logs, input_scene(input)));
    view_load(watch->view, edited);
    watch->kept_in_this_run = false;
    watch_add_notice(watch, logs_restart_note(&watch->logs).message);
}

static void replace_input(Watch *watch, Input input, bool edited)
{
    start_again(watch, &input, edited);
    input_close(&watch->input);
    watch->input = input;
    describe_input(watch);
}

InputSpec watch_restart_spec(const Watch *watch)
{
    InputSpec spec = watch->config->input;
    if (watch->view->request == REQUEST_RERUN)
        spec.comparison = (Comparison){NULL, NULL};
    return spec;
}

void watch_finish_restart(Watch *watch, Input input)
{
    View *view = watch->view;
    const bool compares = view->request == REQUEST_RERUN;
    const Moment now = view_source(view)->now;
    const BallId selected = view->selected;
    if (compares)
        input_put_beside(&input, &watch->input);
    replace_input(watch, input, false);
    if (compares) {
        view->selected = selected; /* the ball may be missing from a trace's first frame */
        view_go_to_tick(view, now.tick);
    }
}

void watch_cancel_restart(Watch *watch, Input *failed, const Error *error)
{
    const Stream *stream = input_stream_without_frames(failed);
    free(watch->failed_output);
    watch->failed_output =
        memory_require(strdup(stream && stream->child ? child_prints(stream->child) : ""));
    Error notice;
    error_at(&notice, NOWHERE, "Kept the old run. %s", error->message);
    view_notify(watch->view, STYLE_ALERT, notice.message);
    if (*watch->failed_output) {
        watch->view->notice_lines = watch->failed_output;
        player_pause(watch->view->player); /* so that the user has time to read the lines */
    }
    input_close(failed);
}

/* Restarts for the keys r, R and P. If a program must be started, this does nothing and returns
 * false: the caller starts the program, because that needs the waiting screen. */
static bool reload(Watch *watch)
{
    const InputSpec spec = watch_restart_spec(watch);
    const bool can_reload = input_can_reload(&spec);
    if (can_reload && (spec.launch.program || launch_probe_for(spec.comparison.path) != PROBE_NONE))
        return false;
    Error error;
    Input input = input_from_run(
        (Run){.scene = watch->piped_scene ? scene_clone(watch->piped_scene) : NULL}, &spec);
    if (!watch->piped_scene && !can_reload && watch->view->request == REQUEST_RERUN)
        view_notify(
            watch->view, STYLE_STRONG,
            "A pipe cannot be read again. Start your program with --run, and R can run it.");
    else if (!watch->piped_scene && !can_reload)
        start_again(watch, &watch->input, false);
    else if ((watch->piped_scene || input_open(&input, &spec, watch->config, &error)) &&
             input_begin(&input, INT64_MAX, &error) == STOP_GOAL)
        watch_finish_restart(watch, input);
    else
        watch_cancel_restart(watch, &input, &error);
    return true;
}

/* ---- The other keys that need files ---- */

/* Returns the present moment as a new scene with the user's edit applied, or NULL on failure. */
static Scene *edited_now(const View *view, Error *error)
{
    Scene *now = source_scene(view_source(view));
    placement_loosen_if_needed(now);
    Scene *scene = scene_edited(now, view->selected, view->edit, error);
    scene_destroy(now);
    return scene;
}

/* Applies the user's edit and starts a new run: from the present moment if `now` is set (the key
 * E), and otherwise from tick 0 (the key e). */
static void edit(Watch *watch, bool now)
{
    Error error;
    View *view = watch->view;
    Scene *scene = now ? edited_now(view, &error)
                       : scene_edited(watch->input.first.scene, view->selected, view->edit, &error);
    Input input = input_from_run((Run){.scene = scene}, &watch->config->input);
    if (input.first.scene &&
        (watch->config->input.comparison.path || watch->input.second_is_earlier)) {
        input.second = watch->input.second;
        input.second_is_earlier = watch->input.second_is_earlier;
        watch->input.second = (Run){NULL, NULL};
    }
    if (!input.first.scene || input_begin(&input, 0, &error) != STOP_GOAL) {
        input_close(&input);
        view_notify(view, STYLE_ALERT, error.message);
        return;
    }
    view_notify(view, STYLE_STRONG,
                phrase("%s with %s; r undoes it.",
                       now ? "A new run starts here" : "Replayed from tick 0", view->edit)
                    .text);
    const double speed = input.first.scene->settings.play_speed;
    if (speed != view->scene->settings.play_speed)
        player_scale_speed(view->player, speed / view->play->speed);
    replace_input(watch, input, !now);
}

/* Creates carom-TICK.scene, or carom-TICK-2.scene and so on if that file exists. */
static FILE *create_scene_file(long long tick, Phrase *name)
{
    for (unsigned attempt = 1;; attempt++) {
        *name = attempt == 1 ? phrase("carom-%lld.scene", tick)
                             : phrase("carom-%lld-%u.scene", tick, attempt);
        FILE *file = fopen(name->text, "wx");
        if (file || errno != EEXIST)
            return file;
    }
}

static bool save_as(const Watch *watch, Phrase *name, Error *error)
{
    const Source *source = view_source(watch->view);
    FILE *file = create_scene_file(source_shown_tick(source), name);
    if (!file)
        return output_write_error(name->text, error);
    bool saved = source_save(file, source, error) && output_flush(file, name->text, error);
    if (fclose(file) != 0 && saved)
        saved = output_write_error(name->text, error);
    if (!saved)
        remove(name->text); /* a partly written scene would load as if it were complete */
    return saved;
}

static void save(const Watch *watch)
{
    Phrase name;
    Error error;
    if (save_as(watch, &name, &error))
        view_notify(watch->view, STYLE_STRONG, phrase("Saved %s", name.text).text);
    else
        view_notify(watch->view, STYLE_ALERT, error.message);
}

/* For the key d: stores the present states, to be printed when the view ends. */
static void keep_states(Watch *watch)
{
    const Source *source = view_source(watch->view);
    if (!watch->kept) {
        watch->kept = memory_require(open_memstream(&watch->kept_text, &watch->kept_size));
        watch->kept_rows = run_rows_start_states(watch->kept, watch->config->rows.style,
                                                 source->scene, input_list_filter(watch->config));
    }
    if (!watch->kept_in_this_run || !moment_is_at(source->now, watch->kept_last)) {
        run_rows_add_states(&watch->kept_rows, source);
        watch->view->kept_ticks++;
    }
    watch->kept_last = source->now;
    watch->kept_in_this_run = true;
    view_notify(watch->view, STYLE_STRONG,
                phrase("Kept the velocities of tick %lld; they are printed when you quit.",
                       (long long)source_shown_tick(source))
                    .text);
}

void watch_follow_study(Watch *watch)
{
    View *view = watch->view;
    if (view->overlay != &CODE_SCREEN) {
        study_end(watch->study);
        watch->study = NULL;
        return;
    }
    if (!watch->study) {
        const Source *source = view_source(view);
        const JudgedHit judged = source->ops->judged(source, &view->recorded);
        const HitFacts facts = study_facts_of(trace_source_feed(source), &judged);
        Rerun rerun = rerun_of(watch->input.first.stream, watch->config);
        rerun.launch.script = watch->game.script;
        watch->study = study_start(&rerun, &facts);
    }
    view->recorded_frames = study_progress(watch->study);
    if (!view->stepper.listing && worker_has_ended(&watch->study->worker))
        view_show_listing(view, study_finish(watch->study));
}

bool watch_key(Watch *watch, Key key)
{
    const Request request = view_key(watch->view, key);
    watch_follow_study(watch);
    switch (request) {
    case REQUEST_QUIT:
        return false;
    case REQUEST_RELOAD:
    case REQUEST_RERUN:
    case REQUEST_PLAY:
        watch->must_run_again = !reload(watch);
        return !watch->must_run_again;
    case REQUEST_PASS:
        game_send_input(&watch->game, watch_child(watch), key, watch->view->pointer);
        break;
    case REQUEST_EDIT:
    case REQUEST_EDIT_NOW:
        edit(watch, watch->view->request == REQUEST_EDIT_NOW);
        break;
    case REQUEST_SAVE:
        save(watch);
        break;
    case REQUEST_KEEP:
        keep_states(watch);
        break;
    case REQUEST_NONE:
        break;
    }
    return true;
}

/* ---- The beginning and the end ---- */

Status watch_start(Watch *watch, const Config *config, Input input, bool paused, Error *error)
{
    *watch = (Watch){.config = config, .input = input, .read_ahead.hurry_at = INFINITY};
    const Status status = logs_open(&watch->logs, config, error);
    if (status != STATUS_DONE) {
        input_close(&input);
        return status;
    }
    const Scene *scene = input_scene(&input);
    watch->game = game_create(&config->input.launch.script);
    watch->piped_scene =
        input_can_reload(&config->input) || input.first.stream || config->input.comparison.path
            ? NULL
            : scene_clone(scene);
    Player *player = input_create_player(config, scene, paused);
    input_load_player(player, config, &input, logs_start(&watch->logs, scene));
    watch->view = view_create(player, input_list_filter(config));
    describe_input(watch);
    if (input.first.stream)
        introduce_trace(watch);
    if (config->view.go_to.kind != WHEN_START)
        view_go(watch->view, config->view.go_to, false);
    watch->view->drawing = config->display.drawing;
    watch->view->mouse = config->view.mouse;
    if (config->display.drawing == DRAWING_BRAILLE && !utf8_is_locale())
        view_notify(watch->view, STYLE_STRONG, NO_UNICODE_NOTICE);
    watch_add_notice(watch, logs_rename_note(&watch->logs).message);
    return STATUS_DONE;
}

Status watch_end(Watch *watch)
{
    const Source *source = view_source(watch->view);
    const Child *child = watch_child(watch);
    Status status = STATUS_DONE;
    if (watch->kept) {
        fclose(watch->kept);
        fwrite(watch->kept_text, 1, watch->kept_size, output_stdout());
        free(watch->kept_text);
        status = output_finish(status);
    }
    Error error = logs_rename_note(&watch->logs);
    if (*error.message)
        output_message(&error, STATUS_DONE);
    if (!logs_close(&watch->logs, source, &error))
        status = output_message(*watch->log_failure.message ? &watch->log_failure : &error,
                                STATUS_FAILED);
    input_print_warnings(&watch->input);
    if (source->failure) {
        error = source->ops->explain_failure(source, (Place){source->scene->origin, 0});
        status = input_print_failure(&watch->input, &error);
    } else if (child && child_has_crashed(child) && !child_ended_well(child, &error)) {
        status = input_print_failure(&watch->input, &error); /* it crashed after the frames shown */
    }
    const Stream *beside = watch->input.second_is_earlier ? NULL : watch->input.second.stream;
    if (beside && lane_source(watch->view->play->lanes[1])->failure)
        status = stream_print_failure(beside, trace_failure(beside->trace), STATUS_BAD_INPUT);
    study_end(watch->study);
    player_destroy(watch->view->player);
    view_destroy(watch->view);
    input_close(&watch->input);
    scene_destroy(watch->piped_scene);
    game_free(&watch->game);
    free(watch->failed_output);
    return status;
}
