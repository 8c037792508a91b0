#include "app/watch.h"

#include "app/loop.h"
#include "app/output.h"
#include "base/memory.h"
#include "draw/bar.h"
#include "scene/placement.h"
#include "term/clock.h"

#include <errno.h>
#include <stdlib.h>

/* A step or a jump may put a pipe this far behind; play waits as soon as it is behind at all. */
enum { LONGEST_BACKLOG = 32 << 20 };

/* ---- The view and its files ---- */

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

static void reload(Watch *watch)
{
    Error error, notice;
    Input input = {.scene = watch->piped ? scene_clone(watch->piped) : NULL};
    if (!watch->piped && !input_can_reload(watch->config)) {
        start_again(watch, &watch->input, false);
    } else if ((watch->piped || input_open(&input, watch->config, &error)) &&
               input_begin(&input, watch->config, INT64_MAX, &error) == STOP_GOAL) {
        replace_input(watch, input, false);
    } else {
        input_close(&input);
        error_at(&notice, NOWHERE, "Kept the old run. %s", error.message);
        view_notify(watch->view, STYLE_ALERT, notice.message);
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
        reload(watch);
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
static void introduce_trace(const Watch *watch)
{
    const FrameReader *reader = trace_feed(watch->input.stream->trace)->reader;
    const FrameContents *form = frames_contents(reader);
    const Phrase columns = frames_columns(reader);
    Error notice;
    error_at(&notice, NOWHERE, "%s%s%s%s%s", *columns.text ? "Read " : "", columns.text,
             *columns.text ? ". " : "",
             form->has_velocities ? "" : "Velocities are differences of positions. ",
             form->has_radii ? "" : "No radii were printed: give --radius.");
    view_notify(watch->view, STYLE_STRONG, notice.message);
    trace_hurry(watch->input.stream->trace, true);
}

Status watch_start(Watch *watch, const Config *config, Input input, Error *error)
{
    *watch = (Watch){.config = config, .input = input};
    const Status status = logs_open(&watch->logs, config, error);
    if (status != STATUS_DONE) {
        input_close(&input);
        return status;
    }
    const Scene *scene = input_scene(&input);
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
    if (watch->input.stream)
        stream_warn(trace_feed(watch->input.stream->trace));
    if (source->failure) {
        error = source->ops->explain_failure(source, (Place){source->scene->origin, 0});
        status = output_complain(&error, input_failure_status(&watch->input));
    }
    player_destroy(watch->view->player);
    view_destroy(watch->view);
    input_close(&watch->input);
    scene_destroy(watch->piped);
    return status;
}

/* ---- The screen that stands in until a live trace has given its first frames ---- */

/* How long to wait for more frames after the first, since more of them tell more about the program.
 */
static const double WARM_UP_SECONDS = 0.15;

enum { AWAITING_BUDGET = 20000 };

typedef struct {
    Config *config;
    Input *input;
    Error *error;
    Stop stop;
    double due; /* to make do with what has come */
} Awaiting;

static bool awaiting_key(void *context, Key key)
{
    Config *config = ((Awaiting *)context)->config;
    config->paused ^= key == ' ' || key == 'p';
    return key != 'q';
}

static void awaiting_draw(void *context, Cells screen, DrawOptions options)
{
    (void)options;
    const Awaiting *awaiting = context;
    Bar bar = {.count = 0};
    bar_add(&bar, 0, STYLE_STRONG, phrase("carom"));
    bar_add(&bar, 1, STYLE_PLAIN, phrase("trace"));
    if (awaiting->config->paused)
        bar_add(&bar, 2, STYLE_HIGHLIGHT, phrase("PAUSED"));
    bar_add(&bar, 3, STYLE_STRONG, phrase("waiting"));
    cells_clear(screen);
    bar_draw(&bar, cells_rows(screen, 0, 1));
    cells_paragraph(
        cells_part(screen, 1, 2, screen.columns - 2, screen.rows - 3), 0, STYLE_PLAIN,
        "No whole frame has come yet. If your program is printing, it may be keeping its "
        "output back, as C and Python do in a pipe: flush it after each frame, or run python -u.");
    if (screen.rows > 1)
        bar_draw_hints(cells_rows(screen, screen.rows - 1, 1), "q quit");
}

static bool awaiting_read(void *context)
{
    Awaiting *awaiting = context;
    Trace *trace = awaiting->input->stream->trace;
    trace_hurry(trace, clock_now() >= awaiting->due);
    awaiting->stop =
        input_begin(awaiting->input, awaiting->config, AWAITING_BUDGET, awaiting->error);
    awaiting->due = feed_is_pending(trace_feed(trace))
                        ? fmin(awaiting->due, clock_now() + WARM_UP_SECONDS)
                        : INFINITY;
    return awaiting->stop == STOP_WAITING || awaiting->stop == STOP_BUDGET;
}

/* A FIFO that has had no writer yet reads as ended, so nothing is read before the first wait. */
static Wait awaiting_waits_for(void *context)
{
    const Awaiting *awaiting = context;
    return (Wait){{awaiting->input->stream->descriptor, POLLIN, 0},
                  awaiting->stop == STOP_BUDGET ? -INFINITY : awaiting->due};
}

/* STOP_GOAL once the input has begun, which may be at once; STOP_FAILED; or STOP_WAITING if the
 * user quit. Space changes config->paused meanwhile. */
static Stop awaiting_run(Terminal *terminal, Config *config, Input *input, Error *error)
{
    if (!input->stream || trace_feed(input->stream->trace)->judge->frames > 0)
        return input_begin(input, config, 0, error);
    Awaiting awaiting = {config, input, error, STOP_WAITING, INFINITY};
    loop_run(terminal, config,
             &(Program){&awaiting, awaiting_key, awaiting_draw, NULL, awaiting_read,
                        awaiting_waits_for});
    return awaiting.stop == STOP_BUDGET ? STOP_WAITING : awaiting.stop;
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

static bool after_work(void *context)
{
    Watch *watch = context;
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
               ? (Wait){{watch->input.stream->descriptor, POLLIN, 0}, INFINITY}
               : NO_WAIT;
}

/* The writer of a pipe gets a moment to print something first. It has then seen the terminal's
 * modes as the shell left them, and cannot bring carom's back after carom has gone. */
static Terminal *open_terminal(const Config *config, const Stream *stream, Error *error)
{
    static const double HEAD_START_SECONDS = 0.25;
    const bool piped = stream && stream->live;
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
    if (status == STATUS_DONE)
        loop_run(terminal, config,
                 &(Program){&watch, on_key, on_draw, watch.view, after_work, waits_for});
    const Ending ending = loop_close_terminal(terminal);
    if (begun != STOP_GOAL && input.stream) {
        stream_warn(trace_feed(input.stream->trace));
        input_close(&input);
    }
    status = status == STATUS_DONE   ? watch_end(&watch)
             : begun == STOP_WAITING ? STATUS_DONE
                                     : output_complain(&error, status);
    terminal_pass_on(ending);
    return status == STATUS_DONE && ending.hung_up ? STATUS_FAILED : status;
}

Status app_watch(const Config *config)
{
    Error error;
    Input input;
    if (!input_open(&input, config, &error))
        return output_complain(&error, STATUS_BAD_INPUT);
    if ((input.stream && input.stream->live) || input_begin_aloud(&input, config))
        return watch_run(config, input, 0);
    input_close(&input);
    return STATUS_BAD_INPUT;
}
