#include "app/watch.h"

#include "app/awaiting.h"
#include "app/loop.h"
#include "app/output.h"
#include "base/memory.h"
#include "scene/placement.h"
#include "term/clock.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A step or a jump may put a pipe this far behind; play waits as soon as it is behind at all. */
enum { LONGEST_BACKLOG = 32 << 20 };

/* Frames with balls that a program runs before it is played, for its velocities to be found in. */
enum { FEWEST_BEFORE_PLAY = 20 };

/* ---- The view and its files ---- */

static Child *child_of(const Watch *watch)
{
    return watch->input.stream ? watch->input.stream->child : NULL;
}

static void add_notice(const Watch *watch, const char *text)
{
    const char *before = watch->view->notice.message;
    Error notice;
    error_at(&notice, NOWHERE, "%s%s%s", before, *before ? " " : "", text);
    if (*text)
        view_notify(watch->view, *before ? watch->view->notice_style : STYLE_STRONG,
                    notice.message);
}

static void start_again(Watch *watch, const Input *input, bool edited)
{
    input_load_player(watch->view->player, watch->config, input,
                      logs_start(&watch->logs, input_scene(input)));
    view_load(watch->view, edited);
    watch->kept_in_this_run = false;
    add_notice(watch, logs_restart_note(&watch->logs).message);
}

static void replace_input(Watch *watch, Input input, bool edited)
{
    start_again(watch, &input, edited);
    input_close(&watch->input);
    watch->input = input;
}

static void keep_old_run(const Watch *watch, const Error *error)
{
    Error notice;
    error_at(&notice, NOWHERE, "Kept the old run. %s", error->message);
    view_notify(watch->view, STYLE_ALERT, notice.message);
}

static void reload(Watch *watch)
{
    Error error;
    Input input = {.scene = watch->piped ? scene_clone(watch->piped) : NULL};
    if (!watch->piped && !input_can_reload(watch->config)) {
        start_again(watch, &watch->input, false);
    } else if ((watch->piped || input_open(&input, watch->config, &error)) &&
               input_begin(&input, watch->config, INT64_MAX, &error) == STOP_GOAL) {
        replace_input(watch, input, false);
    } else {
        input_close(&input);
        keep_old_run(watch, &error);
    }
}

/* The present moment as a scene, with the edit made. */
static Scene *edited_now(const View *view, Error *error)
{
    Scene *now = source_scene(view_source(view));
    placement_loosen_if_need_be(now);
    Scene *scene = scene_edited(now, view->selected, view->edit, error);
    scene_destroy(now);
    return scene;
}

static void edit(Watch *watch, bool now)
{
    Error error;
    View *view = watch->view;
    Input input = {.scene =
                       now ? edited_now(view, &error)
                           : scene_edited(watch->input.scene, view->selected, view->edit, &error)};
    if (!input.scene || input_begin(&input, watch->config, 0, &error) != STOP_GOAL) {
        input_close(&input);
        view_notify(view, STYLE_ALERT, error.message);
        return;
    }
    view_notify(view, STYLE_STRONG,
                phrase("%s with %s; r undoes it.",
                       now ? "A new run starts here" : "Replayed from tick 0", view->edit)
                    .text);
    const double speed = input.scene->settings.play_speed;
    if (speed != view->scene->settings.play_speed)
        player_scale_speed(view->player, speed / view->play->speed);
    replace_input(watch, input, !now);
}

static FILE *create_new(long long tick, Phrase *name)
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
    FILE *file = create_new(source_shown_tick(source), name);
    if (!file)
        return output_failed(name->text, error);
    bool saved = source_save(file, source, error) && output_flush(file, name->text, error);
    if (fclose(file) != 0 && saved)
        saved = output_failed(name->text, error);
    if (!saved)
        remove(name->text); /* half a scene would load as if it were whole */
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

static void keep(Watch *watch)
{
    const Source *source = view_source(watch->view);
    if (!watch->kept) {
        watch->kept = memory_require(open_memstream(&watch->kept_text, &watch->kept_size));
        watch->kept_rows = run_rows_start_states(watch->kept, watch->config->style, source->scene,
                                                 input_listed(watch->config));
    }
    if (!watch->kept_in_this_run || !moment_is_at(source->now, watch->kept_last))
        run_rows_add_states(&watch->kept_rows, source);
    watch->kept_last = source->now;
    watch->kept_in_this_run = true;
    view_notify(watch->view, STYLE_STRONG,
                phrase("Kept the velocities of tick %lld; they are printed when you quit.",
                       (long long)source_shown_tick(source))
                    .text);
}

bool watch_key(Watch *watch, Key key)
{
    switch (view_key(watch->view, key)) {
    case REQUEST_QUIT:
        return false;
    case REQUEST_RELOAD:
    case REQUEST_PLAY:
        watch->runs_again = child_of(watch) != NULL;
        if (watch->runs_again)
            return false;
        reload(watch);
        break;
    case REQUEST_PASS:
        game_pass(&watch->game, child_of(watch), key, watch->view->pointer);
        break;
    case REQUEST_EDIT:
    case REQUEST_EDIT_NOW:
        edit(watch, watch->view->request == REQUEST_EDIT_NOW);
        break;
    case REQUEST_SAVE:
        save(watch);
        break;
    case REQUEST_KEEP:
        keep(watch);
        break;
    case REQUEST_NONE:
        break;
    }
    return true;
}

/* When the view opens, says how the columns of a trace were read, and which were missing. */
static void introduce_trace(Watch *watch)
{
    const FrameReader *reader = trace_feed(watch->input.stream->trace)->reader;
    const FrameContents *form = frames_contents(reader);
    const Phrase columns = frames_columns(reader);
    watch->view->is_probed = launch_probe_for(watch->config->launch.program) != PROBE_NONE;
    Error notice;
    error_at(&notice, NOWHERE, "%s%s%s%s%s",
             *columns.text && !watch->view->is_probed ? "Read " : "", columns.text,
             *columns.text ? ". " : "",
             form->has_velocities ? "" : "Velocities are differences of positions. ",
             form->has_radii ? "" : "No radii were printed: give --radius.");
    view_notify(watch->view, STYLE_STRONG, notice.message);
    trace_hurry(watch->input.stream->trace, true);
    watch->view->prints = child_of(watch) ? child_prints(child_of(watch)) : NULL;
    watch->notes_seen = 0;
}

Status watch_start(Watch *watch, const Config *config, Input input, Error *error)
{
    *watch = (Watch){.config = config, .input = input, .hurry_at = INFINITY};
    const Status status = logs_open(&watch->logs, config, error);
    if (status != STATUS_DONE) {
        input_close(&input);
        return status;
    }
    const Scene *scene = input_scene(&input);
    watch->game = game_create(&config->launch.script);
    watch->piped = input_can_reload(config) || input.stream ? NULL : scene_clone(scene);
    Player *player = input_create_player(config, scene);
    input_load_player(player, config, &input, logs_start(&watch->logs, scene));
    watch->view = view_create(player, input_listed(config));
    if (input.stream)
        introduce_trace(watch);
    watch->view->drawing = config->drawing;
    watch->view->mouse = config->mouse;
    if (config->drawing == DRAWING_BRAILLE && !utf8_is_locale())
        view_notify(watch->view, STYLE_STRONG, NO_UNICODE_NOTICE);
    add_notice(watch, logs_note(&watch->logs).message);
    return STATUS_DONE;
}

Status watch_end(Watch *watch)
{
    const Source *source = view_source(watch->view);
    const Child *child = child_of(watch);
    Status status = STATUS_DONE;
    if (watch->kept) {
        fclose(watch->kept);
        fwrite(watch->kept_text, 1, watch->kept_size, output_stdout());
        free(watch->kept_text);
        status = output_finish(status);
    }
    Error error = logs_note(&watch->logs);
    if (*error.message)
        output_complain(&error, STATUS_DONE);
    if (!logs_close(&watch->logs, source, &error))
        status = output_complain(*watch->log_failure.message ? &watch->log_failure : &error,
                                 STATUS_FAILED);
    input_warn(&watch->input);
    if (source->failure) {
        error = source->ops->explain_failure(source, (Place){source->scene->origin, 0});
        status = input_fail(&watch->input, &error);
    } else if (child && child_has_crashed(child) && !child_ended_well(child, &error)) {
        status = input_fail(&watch->input, &error); /* in a frame that was not reached */
    }
    player_destroy(watch->view->player);
    view_destroy(watch->view);
    input_close(&watch->input);
    scene_destroy(watch->piped);
    game_free(&watch->game);
    free(watch->prints);
    return status;
}

/* ---- The view on a terminal ---- */

static bool on_key(void *context, Key key)
{
    return watch_key(context, key);
}

static void on_draw(void *context, Cells screen, DrawOptions options)
{
    view_draw(((Watch *)context)->view, screen, options);
}

/* A search would take each frame of a probed program as it comes, but patterns show better in a
 * whole block. So it waits a little for one. */
static void pace_search(Watch *watch)
{
    static const double PATIENCE = 0.25; /* seconds */
    const View *view = watch->view;
    Trace *trace = watch->input.stream->trace;
    const bool searches = view->is_probed && view_is_busy(view) && !view_passes_keys(view);
    if (!searches || !feed_is_pending(trace_feed(trace)))
        watch->hurry_at = INFINITY;
    else if (watch->hurry_at == INFINITY || watch->judged != trace_feed(trace)->judge->frames)
        watch->hurry_at = clock_now() + PATIENCE;
    watch->judged = trace_feed(trace)->judge->frames;
    trace_hurry(trace, !searches || clock_now() >= watch->hurry_at);
}

static void attend_to_program(Watch *watch, const Child *child)
{
    const View *view = watch->view;
    pace_search(watch);
    game_follow(&watch->game, child,
                view_passes_keys(view) ? view_source(view)->now.tick : ALL_FRAMES);
    for (Error note; child_next_note(child, &watch->notes_seen, &note);)
        if (!view_source(view)->failure)
            add_notice(watch, note.message);
}

static bool after_work(void *context)
{
    Watch *watch = context;
    if (child_of(watch))
        attend_to_program(watch, child_of(watch));
    const bool flushed = logs_flush(&watch->logs, &watch->log_failure);
    const LogFile *stalled = logs_stalled(&watch->logs);
    player_hold(watch->view->player, !stalled                                      ? HOLD_NOTHING
                                     : log_file_backlog(stalled) < LONGEST_BACKLOG ? HOLD_PLAY
                                                                                   : HOLD_ALL);
    return flushed;
}

static Wait waits_for(void *context)
{
    const Watch *watch = context;
    if (logs_stalled(&watch->logs))
        return log_file_wait(logs_stalled(&watch->logs));
    return watch->view->play->waiting
               ? (Wait){{watch->input.stream->descriptor, POLLIN, 0}, watch->hurry_at}
               : NO_WAIT;
}

/* The frame from which the user is to play. The program has run ahead of the view, so it is run
 * again up to there. */
static int64_t frame_to_play_from(const Watch *watch)
{
    const int64_t now = view_source(watch->view)->now.tick;
    const int64_t first = trace_feed(watch->input.stream->trace)->first_with_balls;
    return now > first + FEWEST_BEFORE_PLAY ? now : first + FEWEST_BEFORE_PLAY;
}

/* For r and P. False if the user quits while it starts. */
static bool run_again(Watch *watch, Terminal *terminal)
{
    const bool plays = watch->view->request == REQUEST_PLAY;
    const int64_t from = frame_to_play_from(watch);
    Game game = plays ? game_from(&watch->game, from) : game_create(&watch->game.script);
    Config config = *watch->config;
    config.launch.script = game.script;
    config.launch.frames = plays ? game.allowed : 0;
    lseek(STDIN_FILENO, 0, SEEK_SET); /* a file that the program reads */
    Input input;
    Error error;
    const Stop stop = input_open(&input, &config, &error)
                          ? awaiting_run(terminal, &config, &input, &error)
                          : STOP_FAILED;
    watch->runs_again = false;
    if (stop == STOP_GOAL) {
        game_free(&watch->game);
        watch->game = game;
        replace_input(watch, input, false);
        introduce_trace(watch);
        if (plays)
            view_pass_keys(watch->view, from);
        return true;
    }
    free(watch->prints);
    watch->prints = memory_require(strdup(input.stream ? child_prints(input.stream->child) : ""));
    keep_old_run(watch, &error);
    watch->view->notice_lines = watch->prints;
    player_pause(watch->view->player); /* so that there is time to read it */
    input_close(&input);
    game_free(&game);
    return stop == STOP_FAILED;
}

/* The writer of a pipe gets a moment to print something first. It has then seen the terminal's
 * modes as the shell left them, and cannot bring carom's back after carom has gone. */
static Terminal *open_terminal(const Config *config, const Stream *stream, Error *error)
{
    static const double HEAD_START_SECONDS = 0.25;
    const bool piped = stream && stream->live && !stream->child;
    if (piped)
        loop_await((Wait){{stream->descriptor, POLLIN, 0}, clock_now() + HEAD_START_SECONDS});
    Terminal *terminal = loop_open_terminal(config, error);
    if (terminal && piped)
        terminal_share(terminal, stream->descriptor);
    return terminal;
}

Status watch_run(const Config *config, Input input, uint64_t row)
{
    Error error;
    Terminal *terminal = open_terminal(config, input.stream, &error);
    if (!terminal) {
        input_close(&input);
        return output_complain(&error, STATUS_BAD_INPUT);
    }
    Config asked = *config;
    const Stop begun = awaiting_run(terminal, &asked, &input, &error);
    Watch watch;
    Status status =
        begun == STOP_GOAL ? watch_start(&watch, &asked, input, &error) : STATUS_BAD_INPUT;
    if (status == STATUS_DONE && terminal_is_relayed() && config->kilobits == 0)
        add_notice(&watch,
                   "If keys lag here, --bandwidth KBITS helps: tmux and screen hide a slow link.");
    if (status == STATUS_DONE && row > 0)
        view_go_to_event(watch.view, row);
    for (bool goes_on = status == STATUS_DONE; goes_on;) {
        loop_run(terminal, config,
                 &(Program){&watch, on_key, on_draw, watch.view, after_work, waits_for});
        goes_on = watch.runs_again && run_again(&watch, terminal);
    }
    const Ending ending = loop_close_terminal(terminal);
    if (begun != STOP_GOAL) {
        input_warn(&input);
        status = begun == STOP_WAITING ? STATUS_DONE : stream_fail(input.stream, &error, status);
        input_close(&input);
    } else {
        status = status == STATUS_DONE ? watch_end(&watch) : output_complain(&error, status);
    }
    terminal_pass_on(ending);
    return status == STATUS_DONE && ending.hung_up ? STATUS_FAILED : status;
}

Status app_watch(const Config *config)
{
    Error error;
    Input input;
    if (!input_open(&input, config, &error))
        return output_complain(&error, STATUS_BAD_INPUT);
    const Status status =
        input.stream && input.stream->live ? STATUS_DONE : input_begin_aloud(&input, config);
    if (status == STATUS_DONE)
        return watch_run(config, input, 0);
    input_close(&input);
    return status;
}
