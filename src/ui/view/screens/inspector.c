/* This screen shows the inspector, which explains one collision stage by stage.
 * inspector/stage.c does the drawing. */
#include "ui/view/screens/screens.h"

static void turn_stage(View *view, Key key)
{
    inspector_key(&view->inspector, key);
}

static void draw(const View *view, const WindowLayout *layout, DrawOptions options)
{
    cells_clear(layout->body);
    inspector_draw(&view->inspector, (Canvas){layout->body, options.encoder});
}

static void draw_foot(const View *view, Cells cells)
{
    bar_draw_hints(
        cells,
        phrase("%s%s%sc next collision  %s  space run  ? help  q close",
               view->is_probed ? "L your code  " : "",
               view_present_fault(view) ? "F show the fix  " : "",
               inspector_hints(&view->inspector).text,
               source_has_flag(view_source(view), SOURCE_HAS_FINDINGS) ? "x finding" : "e edit")
            .text);
}

const Screen INSPECTOR_SCREEN = {turn_stage, draw, draw_foot, .mouse = NULL};
