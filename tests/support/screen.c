#include "support/screen.h"

#include "scene/builtin.h"
#include "support/gas.h"

#include <stdlib.h>

static Scene *scene;
static View *view;
static char *text;

int screen_close(void **state)
{
    (void)state;
    if (view)
        view_destroy(view);
    scene_destroy(scene);
    view = NULL;
    scene = NULL;
    return 0;
}

void screen_open(const char *name, EngineKind compared)
{
    screen_close(NULL);
    Error error;
    const int builtin = words_find(builtin_names(), name);
    scene = builtin < 0 ? scene_from_text(name)
                        : builtin_load(&BUILTINS[builtin], &(Changes){.canvas = NULL}, &error);
    const ViewOptions options = {
        .paused = true,
        .compared = compared,
        .stops = {scene->count > 1 ? KINDS_BALL : KINDS_ALL, .ball = NO_BALL},
        .listed = EVERY_COLLISION,
        .history_cap = HISTORY_CAP};
    view = view_create(scene, &options, NO_RECORDER);
}

View *screen_view(void)
{
    return view;
}

const char *screen_text(int columns, int rows)
{
    const Cells cells = cells_create(columns, rows);
    size_t size = 0;
    free(text);
    FILE *out = memory_require(open_memstream(&text, &size));
    view_draw(view, cells, (DrawOptions){.figures = true});
    cells_write(cells, out);
    fclose(out);
    cells_destroy(cells);
    return text;
}

static void settle(void)
{
    do
        view_work(view, 5000);
    while (view_idle_seconds(view) == 0);
}

static void edit(void)
{
    Error error;
    Scene *edited = scene_edited(scene, view_selected(view), view_edit_text(view), &error);
    if (!edited) {
        view_notify(view, ROLE_ALERT, error.message);
        return;
    }
    view_load(view, edited, NO_RECORDER, true);
    scene_destroy(scene);
    scene = edited;
}

const char *screen_press(Key key)
{
    if (view_key(view, key) == REQUEST_EDIT)
        edit();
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
        view_elapse(view, 0.1);
        settle();
    }
    return screen_text(80, 24);
}
