/* The help screen, made from the table of keys. */
#include "view/keys.h"
#include "view/screens/screens.h"

enum { COLUMN_WIDTH = 42, LABEL_WIDTH = 11, GROUPS_A_COLUMN = 2 };

/* Any bound key closes the help. It then does its usual work, unless it is ?, h or q. */
static void close_help(View *view, Key key)
{
    if (!binding_for(view, key))
        return;
    view->overlay = NULL;
    if (key != '?' && key != 'h' && key != 'q')
        view_key(view, key);
}

static void draw(const View *view, const WindowLayout *layout, DrawOptions options)
{
    (void)view, (void)options;
    const Cells cells = layout->body;
    cells_clear(cells);
    const bool two_columns = cells.columns >= 2 * COLUMN_WIDTH - 6, roomy = cells.rows >= 20;
    int column = 1, row = 0, groups = 0;
    for (const Binding *binding = BINDINGS; binding < BINDINGS + BINDING_COUNT; binding++) {
        if (binding->heading && two_columns && groups++ == GROUPS_A_COLUMN) {
            column += COLUMN_WIDTH;
            row = 0;
        }
        if (binding->heading && two_columns && roomy) {
            cells_text(cells, column, row + 1, STYLE_STRONG, binding->heading);
            row += 2;
        }
        const int label_width = column == 1 ? LABEL_WIDTH : LABEL_WIDTH - 3;
        cells_text(cells, column, row, STYLE_STRONG, binding->label);
        cells_text(cells, column + label_width, row++, STYLE_PLAIN, binding->help);
    }
    if (two_columns && cells.rows >= 22)
        cells_paragraph(
            cells_part(cells, 1, 18, COLUMN_WIDTH - 2, 4), 0, STYLE_PLAIN,
            "In the box, . o O are balls, : 8 % # @ several, + X obstacles. * is a collision, "
            "! a finding, [3] selected. In a crowd, blue is slow and red fast.");
}

static void draw_foot(const View *view, Cells cells)
{
    (void)view;
    bar_draw_hints(cells, "q close");
}

const Screen HELP_SCREEN = {close_help, draw, draw_foot, .mouse = NULL};
