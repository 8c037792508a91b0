#include "support/screen.h"

#include "app/cli/cli.h"
#include "app/input/input.h"
#include "app/watch.h"
#include "scene/builtin.h"
#include "support/expect.h"
#include "support/shell.h"
#include "ui/draw/encoders.h"

#include <unistd.h>

static Phrase arguments;
static Command command;
static Watch watch;
static char *text;
static bool unicode;

int screen_close(void **state)
{
    (void)state;
    if (watch.view) {
        watch_end(&watch);
        cli_free(&command);
    }
    watch.view = NULL;
    return 0;
}

/* Reads the first frames. A program is hurried, as on the waiting screen. */
static StopReason begin(Input *input, Error *error)
{
    StopReason stop = STOP_WAITING;
    while ((stop = input_begin(input, INT64_MAX, error)) == STOP_WAITING) {
        trace_allow_short_blocks(input_stream_without_frames(input)->trace, true);
        sleep_seconds(0.02);
    }
    return stop;
}

static void start(const char *options)
{
    static char *argv[32];
    arguments = phrase("carom --paused %s", options);
    argv[0] = strtok(arguments.text, " ");
    int argc = 1;
    while ((argv[argc] = strtok(NULL, " ")))
        argc++;

    Error error;
    optind = 0; /* makes getopt_long() start afresh */
    EXPECT(cli_read(argc, argv, &command, &error), "%s", error.message);
    Input input;
    EXPECT(input_open(&input, &command.config.input, &command.config, &error) &&
               begin(&input, &error) == STOP_GOAL &&
               watch_start(&watch, &command.config, input, command.config.view.paused, &error) ==
                   STATUS_DONE,
           "%s", error.message);
}

void screen_open(const char *name, const char *options)
{
    screen_close(NULL);
    const bool builtin = words_find(builtin_names(), name) >= 0;
    if (!builtin)
        write_file("test", name);
    start(phrase("%s %s", builtin ? name : "test", options).text);
}

void screen_open_trace(const char *path, const char *options)
{
    screen_close(NULL);
    start(phrase("--trace %s %s", path, options).text);
}

void screen_open_program(const char *options)
{
    screen_close(NULL);
    start(options);
}

void screen_allow_unicode(bool allowed)
{
    unicode = allowed;
}

View *screen_view(void)
{
    return watch.view;
}

const char *screen_text(int columns, int rows)
{
    const Cells cells = cells_create(columns, rows);
    view_resize(watch.view, columns, rows);
    size_t size = 0;
    free(text);
    FILE *out = memory_require(open_memstream(&text, &size));
    view_draw(
        watch.view, cells,
        (DrawOptions){encoder_nearest(watch.view->drawing, (TerminalAbilities){.unicode = unicode}),
                      .figures = true});
    cells_write(cells, out);
    fclose(out);
    cells_destroy(cells);
    return text;
}

static void settle(void)
{
    do {
        view_work(watch.view, 5000);
        if (watch.view->play->waiting) {
            read_ahead_work(&watch.read_ahead, &watch.input, watch.view);
            wait_for(read_ahead_wait(&watch.read_ahead, &watch.input, watch.view));
        }
    } while (view_idle_seconds(watch.view) == 0 || watch.view->play->waiting);
    watch_follow_study(&watch);
    if (watch.study) {
        study_finish(watch.study);
        watch_follow_study(&watch);
    }
}

const char *screen_read_ahead(void)
{
    while (view_has_draft(watch.view)) {
        wait_for(read_ahead_wait(&watch.read_ahead, &watch.input, watch.view));
        read_ahead_work(&watch.read_ahead, &watch.input, watch.view);
        settle();
    }
    return screen_text(80, 24);
}

const char *screen_press(Key key)
{
    watch_key(&watch, key);
    settle();
    return screen_text(80, 24);
}

const char *screen_type(const char *keys)
{
    for (; *keys; keys++)
        screen_press((Key)*keys);
    return screen_text(80, 24);
}

const char *screen_play(double seconds)
{
    for (int step = 0; step < seconds * 10; step++) {
        view_elapse(watch.view, 0.1);
        settle();
    }
    return screen_text(80, 24);
}
