/* This overlay shows the cause and the remedy of a finding. The text is that of the report of
 * --check (report/finding.h). */
#include "base/memory.h"
#include "base/wrap.h"
#include "replay/source/trace.h"
#include "report/examples.h"
#include "report/finding.h"
#include "report/finding_name.h"
#include "report/prose.h"
#include "ui/view/screens/keys.h"
#include "ui/view/screens/screens.h"

#include <stdlib.h>

/* The status line, the heading, the timeline and the key hints take these rows of the window. */
enum { ROWS_AROUND_TEXT = 4 };

/* Returns the report's group for the cause of `judged`. */
static CauseGroup report_group(const Summary *summary, const JudgedHit *judged)
{
    for (size_t i = 0; i < summary->group_count; i++)
        if (summary->groups[i].first.judgement.cause == judged->judgement.cause)
            return summary->groups[i];
    return (CauseGroup){*judged, .count = 1};
}

/* Returns the text below the heading. The caller frees the text. */
static char *text_of(const View *view, const Event *event)
{
    const Source *source = view_source(view);
    const Feed *feed = trace_source_feed(source);
    const JudgedHit judged = source->ops->judged(source, event);
    const CauseGroup group = report_group(feed->result.summary, &judged);
    char *text = NULL;
    size_t size = 0;
    FILE *out = memory_require(open_memstream(&text, &size));
    prose_write(out, 2, "At frame %lld: %s", (long long)judged.frame,
                finding_sentence(&judged, view->camera.y_down).text);
    finding_write_cause(out, &group, "finding");
    if (view->is_probed)
        prose_write(out, 2,
                    "Press L to see your own code in this hit. The report of --check has a patch, "
                    "if carom can prove one.");
    example_write(out, &judged, view->language, view->camera.y_down);
    if (view_has_draft(view))
        prose_write(out, 2, "\n" DRAFT_WARNING);
    fclose(out);
    text[size - 1] = '\0'; /* the last line end would add an empty row */
    return text;
}

/* Returns how many rows of the text do not fit in the window. */
static int hidden_rows(const View *view)
{
    char *text = text_of(view, view_present_fault(view));
    const int hidden = wrap_count(text, view->columns) - (view->rows - ROWS_AROUND_TEXT);
    free(text);
    return hidden > 0 ? hidden : 0;
}

/* Up and Down scroll. Any other key that has a binding closes the overlay. The key then does its
 * usual action, unless it is F or q. */
static void scroll_or_close(View *view, Key key)
{
    if (key == UP_KEY) {
        view->remedy_scroll -= view->remedy_scroll > 0;
    } else if (key == DOWN_KEY) {
        view->remedy_scroll += view->remedy_scroll < hidden_rows(view);
    } else if (key == 'F' || key == 'q' || key == ESCAPE_KEY) {
        view->overlay = NULL;
    } else if (binding_for(view, key)) {
        view->overlay = NULL;
        view_key(view, key);
    }
}

static void draw(const View *view, const WindowLayout *layout, DrawOptions options)
{
    (void)options;
    const Cells cells = layout->body;
    const Event *event = view_present_fault(view);
    cells_clear(cells);
    cells_format(cells, 1, 0, STYLE_ALERT, "! %s",
                 finding_name(event->cause, event->collision.partner.kind).text);
    char *text = text_of(view, event);
    cells_paragraph(cells_rows(cells, 1, cells.rows - 1), -view->remedy_scroll, STYLE_PLAIN, text);
    free(text);
}

static void draw_foot(const View *view, Cells cells)
{
    bar_draw_hints(cells, phrase("%sR rerun and compare  x next finding  ? help  q close",
                                 hidden_rows(view) > 0 ? "up/down scroll  " : "")
                              .text);
}

const Screen REMEDY_SCREEN = {scroll_or_close, draw, draw_foot, .mouse = NULL};
