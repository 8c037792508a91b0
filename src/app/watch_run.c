#include "app/watch_run.h"

#include "app/app.h"
#include "app/loop.h"
#include "app/output/output.h"
#include "app/waiting_screen.h"
#include "app/watch.h"
#include "base/clock.h"

#include <unistd.h>

/* In bytes. When a log's pipe is full, play waits at once. Steps and jumps go on until this much
 * is waiting to be sent. */
enum { LONGEST_BACKLOG = 32 << 20 };

/* The key P lets a program first run this many frames with balls, so that carom can work out the
 * velocities from those frames. */
enum { FEWEST_BEFORE_PLAY = 20 };

/* The time between updates of the progress of a recording. */
static const double PROGRESS_SECONDS = 0.25;

static bool on_key(void *context, Key key)
{
    return watch_key(context, key);
}

static void on_draw(void *context, Cells screen, DrawOptions options)
{
    view_draw(((Watch *)context)->view, screen, options);
}

/* Lets the program keep up with the user's play, and shows any new notes from its probe. */
static void follow_program(Watch *watch, const Child *child)
{
    const View *view = watch->view;
    game_follow(&watch->game, child,
                view_passes_keys(view) ? view_source(view)->now.tick : ALL_FRAMES);
    for (Error note; child_next_note(child, &watch->notes_seen, &note);)
        if (!view_source(view)->failure)
            watch_add_notice(watch, note.message);
}

static bool after_work(void *context)
{
    Watch *watch = context;
    if (watch_child(watch))
        follow_program(watch, watch_child(watch));
    watch_follow_study(watch);
    read_ahead_work(&watch->read_ahead, &watch->input, watch->view);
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
    if (watch->study && !watch->study->has_ended)
        return (Wait){{watch->study->worker.lifeline, POLLIN, 0}, clock_now() + PROGRESS_SECONDS};
    if (logs_stalled(&watch->logs))
        return log_file_wait(logs_stalled(&watch->logs));
    return read_ahead_wait(&watch->read_ahead, &watch->input, watch->view);
}

/* Returns the frame at which the user takes control, for the key P. The program has run ahead of
 * the view, so it must be started again and run up to this frame. */
static int64_t frame_to_play_from(const Watch *watch)
{
    const int64_t now = view_source(watch->view)->now.tick;
    const int64_t first = trace_feed(watch->input.first.stream->trace)->first_with_balls;
    return now > first + FEWEST_BEFORE_PLAY ? now : first + FEWEST_BEFORE_PLAY;
}

/* Starts the program again, for the keys r, R and P. Returns false if the user quits while the
 * program starts. */
static bool run_again(Watch *watch, Terminal *terminal)
{
    const bool plays = watch->view->request == REQUEST_PLAY;
    const int64_t from = plays ? frame_to_play_from(watch) : 0;
    if (plays)
        launch_add_given_input(watch_child(watch), &watch->game.script);
    Game game = plays ? game_from(&watch->game, from) : game_create(&watch->game.script);
    const Config *config = watch->config;
    InputSpec spec = watch_restart_spec(watch);
    spec.launch.script = game.script;
    spec.launch.frames = plays ? game.allowed : 0;
    lseek(STDIN_FILENO, 0, SEEK_SET); /* if standard input is a file, the program reads it again */
    Input input;
    Error error;
    bool paused = config->view.paused; /* only for the waiting screen: the player keeps its state */
    const StopReason stop =
        input_open(&input, &spec, config, &error)
            ? waiting_screen_run(terminal, &config->display, &input, &paused, &error)
            : STOP_FAILED;
    watch->must_run_again = false;
    if (stop != STOP_GOAL) {
        watch_cancel_restart(watch, &input, &error);
        game_free(&game);
        return stop == STOP_FAILED;
    }
    game_free(&watch->game);
    watch->game = game;
    watch_finish_restart(watch, input);
    if (plays)
        view_pass_keys(watch->view, from);
    return true;
}

/* Opens the terminal. A program that writes into carom's pipe may save the terminal's modes when
 * it starts, and restore them when it ends. So carom waits briefly for that program's first output.
 * The program has then saved the shell's modes, and not carom's. */
static Terminal *open_terminal(const Config *config, const Stream *stream, Error *error)
{
    static const double HEAD_START_SECONDS = 0.25;
    const bool piped = stream && stream->live && !stream->child;
    if (piped)
        wait_for((Wait){{stream->descriptor, POLLIN, 0}, clock_now() + HEAD_START_SECONDS});
    Terminal *terminal = loop_open_terminal(&config->display, error);
    if (terminal && piped)
        terminal_share(terminal, stream->descriptor);
    return terminal;
}

Status watch_run(const Config *config, Input input, uint64_t row)
{
    Error error;
    Terminal *terminal = open_terminal(config, input.first.stream, &error);
    if (!terminal) {
        input_close(&input);
        return output_message(&error, STATUS_BAD_INPUT);
    }
    bool paused = config->view.paused;
    const StopReason begun =
        waiting_screen_run(terminal, &config->display, &input, &paused, &error);
    Watch watch;
    Status status =
        begun == STOP_GOAL ? watch_start(&watch, config, input, paused, &error) : STATUS_BAD_INPUT;
    if (status == STATUS_DONE && terminal_is_relayed() && config->display.kilobits == 0)
        watch_add_notice(
            &watch, "If keys lag, use --bandwidth KBITS: tmux and screen hide a slow connection.");
    if (status == STATUS_DONE && row > 0)
        view_go_to_event(watch.view, row);
    for (bool goes_on = status == STATUS_DONE; goes_on;) {
        loop_run(terminal, &config->display,
                 &(LoopClient){&watch, on_key, on_draw, watch.view, after_work, waits_for});
        goes_on = watch.must_run_again && run_again(&watch, terminal);
    }
    const TerminalEnding ending = loop_close_terminal(terminal);
    if (begun != STOP_GOAL) {
        input_print_warnings(&input);
        status = begun == STOP_WAITING
                     ? STATUS_DONE
                     : stream_print_failure(input_stream_without_frames(&input), &error, status);
        input_close(&input);
    } else {
        status = status == STATUS_DONE ? watch_end(&watch) : output_message(&error, status);
    }
    terminal_finish_exit(ending);
    return status == STATUS_DONE && ending.hung_up ? STATUS_FAILED : status;
}

Status app_watch(const Config *config)
{
    Error error;
    Input input;
    if (!input_open(&input, &config->input, config, &error))
        return output_message(&error, STATUS_BAD_INPUT);
    const bool is_live = (input.first.stream && input.first.stream->live) ||
                         (input.second.stream && input.second.stream->live);
    const Status status = is_live ? STATUS_DONE : input_begin_blocking(&input);
    if (status == STATUS_DONE)
        return watch_run(config, input, 0);
    input_close(&input);
    return status;
}
