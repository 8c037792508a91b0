/* The --print mode. It runs the input once and writes the results to standard output. It uses
 * the same Player as the view, so the numbers are the same, but normally keeps no history. */
#include "app/app.h"
#include "app/input/input.h"
#include "app/logs.h"
#include "app/output/interrupt.h"
#include "app/output/output.h"
#include "app/output/progress.h"
#include "base/clock.h"
#include "base/text/number.h"
#include "report/finding.h"
#include "report/svg.h"
#include "ui/draw/encoders.h"
#include "ui/view/view.h"

#include <signal.h>

/* The Budget of work between two looks at the progress line. */
enum { SLICE = 100000 };

typedef struct {
    const Config *config;
    const Input *input;
    Player *player;
    const Source *source;
    EventFilter filter;
    Moment goal;              /* where to stop; at LAST_TICK if no tick or time ends the run */
    uint64_t wanted, counted; /* collisions: the count to stop at (or NOT_GIVEN), and so far */
    Budget work_limit;        /* the work that is left before the search for a collision gives up */
    RunRows run_rows;
    OverlapSearch *overlaps; /* NULL except for --print totals */
    Svg *svg;                /* NULL except for --print svg */
    int64_t printed_tick;    /* the latest tick that was printed, or -1 */
    Progress progress;
    int64_t reported_tick; /* the tick at the latest update of the progress line */
    double reported_at;    /* the time of that update */
    bool gave_up;          /* the wanted collisions were not found */
    bool has_advised;      /* advise_on_pile() has printed its advice */
    bool missed_goto;      /* the run never reached the place of --goto */
    double waiting_since;  /* when a live trace ran out of frames; or INFINITY */
} Printer;

/* Sets `goal` and `wanted` from the options, or from the default for this kind of --print. */
static void choose_stop(Printer *printer)
{
    const Config *config = printer->config;
    uint64_t ticks = config->stop.tick;
    printer->wanted = config->print.collisions;
    if (ticks == NOT_GIVEN && isnan(config->stop.time) && printer->wanted == NOT_GIVEN) {
        if (config->print.kind == PRINT_EXPLAIN)
            printer->wanted = 1;
        else if (config->print.kind == PRINT_SCENE || config->print.kind == PRINT_FRAME)
            ticks = 0;
        else if (!source_has_flag(printer->source, SOURCE_HAS_END))
            ticks = DEFAULT_TICKS;
    }
    printer->goal = moment_at_tick(ticks == NOT_GIVEN ? LAST_TICK : (int64_t)ticks);
    if (!isnan(config->stop.time) && !source_has_flag(printer->source, SOURCE_HAS_OWN_CLOCK) &&
        source_moment_at(printer->source, config->stop.time).tick <= printer->goal.tick)
        printer->goal = source_moment_at(printer->source, config->stop.time);
}

static bool prints_ticks(const Config *config)
{
    return config->print.kind == PRINT_STATES || config->print.kind == PRINT_TOTALS ||
           config->print.kind == PRINT_SVG;
}

/* Returns true if the events are printed, drawn or counted. */
static bool needs_events(const Printer *printer)
{
    const PrintKind kind = printer->config->print.kind;
    return printer->wanted != NOT_GIVEN || (kind != PRINT_STATES && kind != PRINT_TOTALS &&
                                            kind != PRINT_SUMMARY && kind != PRINT_SCENE);
}

/* Prints the states or totals of the present tick, unless this tick has been printed already. */
static void print_tick(Printer *printer)
{
    if (!prints_ticks(printer->config) || printer->source->now.tick == printer->printed_tick)
        return;
    printer->printed_tick = printer->source->now.tick;
    if (printer->svg) {
        paths_add_tick(&printer->svg->paths, printer->source);
        return;
    }
    progress_before_output(&printer->progress);
    if (printer->config->print.kind == PRINT_TOTALS)
        run_rows_add_totals(&printer->run_rows, printer->source, printer->overlaps);
    else
        run_rows_add_states(&printer->run_rows, printer->source);
}

static void print_event(Printer *printer, const Event *event)
{
    const bool y_down = printer->source->scene->settings.y_down;
    printer->work_limit = source_work_limit(printer->source);
    printer->counted++;
    if (printer->config->print.kind == PRINT_EVENTS) {
        progress_before_output(&printer->progress);
        run_rows_add_event(&printer->run_rows, event);
    } else if (printer->config->print.kind == PRINT_EXPLAIN) {
        progress_before_output(&printer->progress);
        Explanation explanation = finding_explain_event(printer->source, event, y_down);
        explanation.heading =
            phrase("%s%s, at t = %s (tick %lld)", printer->counted > 1 ? "\n\n" : "",
                   explanation.heading.text, number_rounded(event->collision.t, 9).text,
                   (long long)event_shown_tick(event));
        explanation_write(output_stdout(), &explanation);
        fflush(output_stdout()); /* so that output never stops in the middle of a line */
    }
}

/* Moves a trace toward its next frame. A trace gives each frame its own number and time, so
 * carom can tell whether a frame is the goal only after it has reached that frame. */
static StopReason seek_in_trace(Printer *printer, Budget *budget)
{
    const Source *source = printer->source;
    const bool at_time =
        source_moment_at(source, printer->config->stop.time).tick <= source->now.tick &&
        !isnan(printer->config->stop.time);
    if (source->now.kind == AT_TICK && (source_shown_tick(source) >= printer->goal.tick || at_time))
        return STOP_GOAL;
    const StopReason stop = lane_seek(player_state(printer->player)->lanes[0],
                                      moment_at_tick(moment_next_tick(source->now)), budget);
    printer->waiting_since = stop == STOP_WAITING || stop == STOP_BUDGET
                                 ? fmin(printer->waiting_since, clock_now())
                                 : INFINITY;
    if (stop == STOP_WAITING) {
        fflush(output_stdout());
        input_await(printer->input->first.stream, printer->waiting_since);
    }
    if (stop == STOP_ENDED)
        printer->gave_up = printer->wanted != NOT_GIVEN && printer->goal.tick == LAST_TICK &&
                           isnan(printer->config->stop.time);
    /* An SVG picture needs every frame, to find where each path turns. */
    const uint64_t every = printer->svg ? 1 : printer->config->rows.every;
    if (stop == STOP_GOAL)
        return (uint64_t)source->now.tick % every == 0 ? STOP_TICK : STOP_BUDGET;
    return stop == STOP_ENDED ? STOP_GOAL : stop;
}

/* Runs to the next event or the next tick to print, and prints it. Returns false when the run is
 * over. */
static bool advance(Printer *printer, Budget *budget)
{
    const Source *source = printer->source;
    const Budget before = *budget;
    const bool by_frames = source_has_flag(source, SOURCE_HAS_OWN_CLOCK);
    const StopReason stop =
        by_frames ? seek_in_trace(printer, budget)
                  : lane_seek(player_state(printer->player)->lanes[0], printer->goal, budget);
    printer->work_limit -= before - *budget;
    if (stop == STOP_TICK)
        print_tick(printer);
    if (stop == STOP_EVENT && printer->svg)
        svg_add_event(printer->svg, source);
    if (stop == STOP_EVENT && filter_passes(&printer->filter, &source->latest))
        print_event(printer, &source->latest);
    if (!by_frames && printer->goal.tick == LAST_TICK && stop != STOP_EVENT && stop != STOP_FAILED)
        printer->gave_up = stop == STOP_ENDED || printer->work_limit < 0 || source->idle;
    const bool output_has_ended = ferror(output_stdout()) || interrupt_was_caught();
    return stop != STOP_GOAL && stop != STOP_FAILED && !printer->gave_up && !output_has_ended;
}

/* Suggests another engine, once, if the exact engine is simulating a pile more slowly than the
 * view would play it. */
static void advise_on_pile(Printer *printer)
{
    const int64_t ticks = printer->source->now.tick - printer->reported_tick;
    const bool is_behind = (double)ticks < TICKS_PER_SECOND * (clock_now() - printer->reported_at);
    printer->reported_tick = printer->source->now.tick;
    printer->reported_at = clock_now();
    if (!is_behind || printer->has_advised || !simulation_is_exact_pile(printer->source))
        return;
    printer->has_advised = true;
    progress_erase(&printer->progress);
    fputs("carom: " PILE_ADVICE "\n", output_stderr());
}

static void show_progress(Printer *printer)
{
    if (!progress_is_due(&printer->progress))
        return;
    const Moment now = printer->source->now;
    advise_on_pile(printer);
    progress_show(&printer->progress, phrase("t %s, tick %lld, %s", number_rounded(now.t, 6).text,
                                             (long long)source_shown_tick(printer->source),
                                             counted(now.events, "collision").text));
}

static void run_to_the_stop(Printer *printer)
{
    printer->work_limit = source_work_limit(printer->source);
    if (!needs_events(printer))
        timeline_skip_events(player_state(printer->player)->lanes[0]->timeline);
    print_tick(printer);
    for (Budget budget = SLICE; printer->counted < printer->wanted && advance(printer, &budget);) {
        if (budget <= 0) {
            show_progress(printer);
            budget = SLICE;
        }
    }
    if (!interrupt_was_caught())
        print_tick(printer);
    progress_erase(&printer->progress);
}

/* Lets the view finish all of its work, and waits for a live trace where necessary. */
static void finish_view_work(View *view, const Input *input)
{
    for (double since = INFINITY;
         (view_idle_seconds(view) == 0 || view->play->waiting) && !interrupt_was_caught();) {
        view_work(view, SLICE);
        since = view->play->waiting ? fmin(since, clock_now()) : INFINITY;
        if (view->play->waiting)
            input_await(input_stream(input, view->play->waiting_lane), since);
    }
}

static void print_frame(Printer *printer)
{
    const Config *config = printer->config;
    View *view = view_create(printer->player, printer->filter);
    view_resize(view, config->print.columns, config->print.rows);
    player_pause(printer->player); /* pausing brings a second lane to the tick of the first */
    finish_view_work(view, printer->input);
    view_notify(view, STYLE_PLAIN, ""); /* messages go to standard error */
    if (config->view.go_to.kind != WHEN_START)
        view_go(view, config->view.go_to, false);
    finish_view_work(view, printer->input);
    printer->missed_goto = view->missed_goal;
    const Cells screen = cells_create(config->print.columns, config->print.rows);
    view_draw(view, screen,
              (DrawOptions){
                  encoder_nearest(config->display.drawing, (TerminalAbilities){.unicode = true}),
                  .figures = true});
    cells_write(screen, output_stdout());
    cells_destroy(screen);
    view_destroy(view);
}

static bool condition_holds(When condition, const Source *source)
{
    Trigger trigger = trigger_create(condition);
    trigger_fires(&trigger, source, &(Budget){0});
    const bool holds = trigger.count > 0;
    trigger_free(&trigger);
    return holds;
}

/* Returns the reason why --goto did not reach its place. A failed search leaves the source at
 * the moment where the search began. */
static Phrase why_goto_was_missed(const Printer *printer)
{
    const When *goal = &printer->config->view.go_to;
    const PlayState *play = player_state(printer->player);
    const RunExtent extent = lane_extent(play->lanes[0]);
    const Phrase last =
        phrase("%s %lld (t = %s)", printer->source->ops->tick_word, (long long)extent.numbers[1],
               number_rounded(extent.times[1], 6).text);
    switch (goal->kind) {
    case WHEN_CONDITION:
        return phrase("%s %s by %s", when_write(goal).text,
                      condition_holds(*goal, printer->source)
                          ? "is true from the start, and did not become true again"
                          : "did not become true",
                      last.text);
    case WHEN_HIT:
        return phrase("no such collision was found");
    case WHEN_FAULT:
        return phrase(source_has_flag(printer->source, SOURCE_HAS_FINDINGS)
                          ? "the trace has no further finding"
                          : "only a trace has findings");
    case WHEN_DIFF:
        return phrase(play->lane_count > 1 ? "no difference was found between the two runs"
                                           : "there is only one run; --compare gives a second");
    case WHEN_END:
        return phrase("the scene has no end; give a tick or a time");
    default:
        return phrase("the run ends too early, at %s", last.text);
    }
}

/* Prints a message if the run did not end as the user asked, and returns the exit status. */
static Status tell_how_it_ended(const Printer *printer)
{
    const Source *source = printer->source;
    const Place place = {source->scene->origin, 0};
    const Digits t = number_rounded(source->now.t, 6);
    const char *hint = printer->filter.kinds == KINDS_BALL ? "; --kind all counts walls too" : "";
    Error error;
    if (source->failure)
        error = source->ops->explain_failure(source, place);
    else if (printer->gave_up && source_has_flag(source, SOURCE_HAS_END))
        error_at(&error, place, "the trace ends at t = %s, with %llu of %s found%s", t.text,
                 (unsigned long long)printer->counted, counted(printer->wanted, "collision").text,
                 hint);
    else if (printer->gave_up)
        error_at(&error, place,
                 "gave up at t = %s, with %llu of %s found: no %scollision seems to be coming%s",
                 t.text, (unsigned long long)printer->counted,
                 counted(printer->wanted, "collision").text, printer->counted > 0 ? "further " : "",
                 hint);
    else if (printer->missed_goto)
        error_at(&error, (Place){"--goto", 0}, "%s", why_goto_was_missed(printer).text);
    else if (printer->config->print.kind == PRINT_EXPLAIN && printer->counted == 0)
        error_at(&error, place, "no collision to explain by t = %s%s", t.text, hint);
    else
        return STATUS_DONE;
    if (source->failure)
        return input_print_failure(printer->input, &error);
    return output_message(&error,
                          printer->gave_up || printer->missed_goto ? STATUS_FAILED : STATUS_DONE);
}

/* Writes the kinds of output that describe the end of the run: frame, svg, summary and scene. */
static Status print_the_end(Printer *printer, double energy_at_start)
{
    const Config *config = printer->config;
    Error error;
    if (config->print.kind == PRINT_FRAME)
        print_frame(printer);
    if (printer->svg)
        svg_finish(printer->svg, printer->source, output_stdout());
    if (config->print.kind == PRINT_SUMMARY)
        run_rows_write_summary(output_stdout(), config->rows.style, printer->source,
                               energy_at_start);
    if (config->print.kind == PRINT_SCENE && !source_save(output_stdout(), printer->source, &error))
        return output_message(&error, STATUS_FAILED);
    return STATUS_DONE;
}

/* After Ctrl-C or SIGTERM, flushes the output and the logs, and ends carom with that signal. */
static void end_if_interrupted(Logs *logs)
{
    if (!interrupt_was_caught())
        return;
    if (!ferror(output_stdout()))
        fflush(output_stdout());
    logs_flush(logs, &(Error){""});
    interrupt_pass_on();
}

static void start_output(Printer *printer, const Scene *scene)
{
    const Config *config = printer->config;
    FILE *out = output_stdout();
    if (config->print.kind == PRINT_STATES)
        printer->run_rows = run_rows_start_states(out, config->rows.style, scene, printer->filter);
    if (config->print.kind == PRINT_EVENTS)
        printer->run_rows = run_rows_start_events(out, config->rows.style, scene, printer->filter);
    if (config->print.kind == PRINT_TOTALS) {
        printer->run_rows = run_rows_start_totals(out, config->rows.style, scene);
        printer->overlaps = overlap_search_create();
    }
    if (config->print.kind == PRINT_SVG)
        printer->svg = svg_create(printer->filter);
}

static Status print_run(const Config *config, const Input *input, Logs *logs)
{
    const Scene *scene = input_scene(input);
    Printer printer = {.config = config,
                       .input = input,
                       .waiting_since = INFINITY,
                       .player = input_create_player(config, scene, config->view.paused),
                       .filter = config->print.kind == PRINT_EXPLAIN
                                     ? input_stop_filter(config, scene)
                                     : input_list_filter(config),
                       .printed_tick = -1,
                       .reported_at = clock_now(),
                       .progress = progress_start()};
    Error error = logs_rename_note(logs);
    if (*error.message)
        output_message(&error, STATUS_DONE);
    interrupt_catch(SIGINT);
    interrupt_catch(SIGTERM);
    Recorder recorder = logs_start(logs, scene);
    if (prints_ticks(config))
        recorder.every = (int64_t)config->rows.every;
    start_output(&printer, scene);
    input_load_player(printer.player, config, input, recorder);
    const Source *source = printer.source = player_source(printer.player);
    const double energy_at_start = source_totals(source).energy;
    choose_stop(&printer);
    run_to_the_stop(&printer);
    end_if_interrupted(logs);

    Status status = print_the_end(&printer, energy_at_start);
    end_if_interrupted(logs);
    if (!logs_close(logs, source, &error)) /* first, because a log may be standard output */
        status = output_message(&error, STATUS_FAILED);
    status = output_finish(status);
    input_print_warnings(input);
    const Status ending = ferror(output_stdout()) ? STATUS_DONE : tell_how_it_ended(&printer);
    status = ending != STATUS_DONE ? ending : status;
    overlap_search_destroy(printer.overlaps);
    player_destroy(printer.player);
    return status;
}

Status app_print(const Config *config)
{
    Input input;
    Logs logs;
    Error error;
    if (!input_open(&input, &config->input, config, &error))
        return output_message(&error, STATUS_BAD_INPUT);
    Status status = input_begin_blocking(&input);
    if (status == STATUS_DONE) {
        status = logs_open(&logs, config, &error);
        status = status == STATUS_DONE ? print_run(config, &input, &logs)
                                       : output_message(&error, status);
    }
    input_close(&input);
    interrupt_pass_on();
    return status;
}
