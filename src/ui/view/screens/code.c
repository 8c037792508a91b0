/* This overlay shows the user's own code in one hit. app/ records the code, and inspector/stepper.c
 * draws it. Until the listing has come, the overlay shows the progress of the recording. */
#include "ui/view/screens/keys.h"
#include "ui/view/screens/screens.h"

#include <inttypes.h>

/* Any key stops a recording. Afterwards, a key that does not step closes the overlay. The key then
 * does its usual action, unless it is L or q. */
static void step_or_close(View *view, Key key)
{
    if (!view->stepper.listing) {
        view->overlay = NULL;
        view_notify(view, STYLE_STRONG, "The recording was stopped. Press L to start it again.");
    } else if (key == 'L' || key == 'q' || key == ESCAPE_KEY) {
        view->overlay = NULL;
    } else if (!stepper_key(&view->stepper, key) && binding_for(view, key)) {
        view->overlay = NULL;
        view_key(view, key);
    }
}

static void draw(const View *view, const WindowLayout *layout, DrawOptions options)
{
    const Cells cells = layout->body;
    cells_clear(cells);
    if (view->stepper.listing) {
        stepper_draw(&view->stepper, (Canvas){cells, options.encoder});
        return;
    }
    const int64_t last = view->recorded.tick;
    const Phrase progress =
        view->recorded_frames > last
            ? phrase("Working out what each value means.")
            : phrase("Running your program again: frame %" PRId64 " of %" PRId64 ".",
                     view->recorded_frames, last);
    cells_text(cells, 1, 1, STYLE_STRONG, "Recording your code in this hit.");
    cells_text(cells, 1, 2, STYLE_PLAIN, progress.text);
}

static void draw_foot(const View *view, Cells cells)
{
    if (view->stepper.listing)
        bar_draw_hints(cells, ". next statement  , back  home first  end last  ? help  q close");
    else
        cells_text(cells, 1, 0, STYLE_PLAIN, "Any key stops.");
}

const Screen CODE_SCREEN = {step_or_close, draw, draw_foot, .mouse = NULL};
