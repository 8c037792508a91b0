#include "app/awaiting.h"

#include "app/loop.h"
#include "draw/bar.h"
#include "term/clock.h"

/* After the first frame, in which more can come to learn the program's ways from. */
static const double WARM_UP_SECONDS = 0.15;

enum { SLICE = 20000 };

typedef struct {
    Config *config;
    Input *input;
    Error *error;
    Stop stop;
    double due; /* to make do with what has come */
} Awaiting;

static bool on_key(void *context, Key key)
{
    Config *config = ((Awaiting *)context)->config;
    config->paused ^= key == ' ' || key == 'p';
    return key != 'q';
}

static void on_draw(void *context, Cells screen, DrawOptions options)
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

static bool read_on(void *context)
{
    Awaiting *awaiting = context;
    Trace *trace = awaiting->input->stream->trace;
    trace_hurry(trace, clock_now() >= awaiting->due);
    awaiting->stop = input_begin(awaiting->input, awaiting->config, SLICE, awaiting->error);
    if (trace_feed(trace)->count > 0)
        awaiting->due = fmin(awaiting->due, clock_now() + WARM_UP_SECONDS);
    return awaiting->stop == STOP_WAITING || awaiting->stop == STOP_BUDGET;
}

/* A FIFO that has had no writer yet reads as ended, so nothing is read before the first wait. */
static Wait waits_for(void *context)
{
    const Awaiting *awaiting = context;
    return (Wait){{awaiting->input->stream->descriptor, POLLIN, 0},
                  awaiting->stop == STOP_BUDGET ? -INFINITY : awaiting->due};
}

Stop awaiting_run(Terminal *terminal, Config *config, Input *input, Error *error)
{
    if (!input->stream || trace_feed(input->stream->trace)->examiner->frames > 0)
        return input_begin(input, config, 0, error);
    Awaiting awaiting = {config, input, error, STOP_WAITING, INFINITY};
    loop_run(terminal, config, &(Program){&awaiting, on_key, on_draw, NULL, read_on, waits_for});
    return awaiting.stop == STOP_BUDGET ? STOP_WAITING : awaiting.stop;
}
