#include "ui/view/inspector/stepper.h"

#include "base/utf8.h"
#include "base/wrap.h"
#include "report/code_report.h"
#include "report/prose.h"
#include "ui/draw/bar.h"
#include "ui/view/inspector/stage.h"

enum {
    STEPS_IN_A_PAGE = 8,
    DEEPEST_INDENT = 5, /* deeper calls are not indented further */
    LONGEST_FILE_NAME = 14,
    VALUE_WIDTH = 13,
    MEANING_WIDTH = 44,
    NARROWEST_CODE = 56, /* the list has a column of meanings only if the code keeps this width */
    FEWEST_LIST_ROWS = 3,
    LOWEST_PICTURE = 10,
    HIGHEST_PICTURE = 15,
    PICTURE_WIDTH_PER_ROW = 3,
    NARROWEST_TEXT = 40,
    GUTTER = 2
};

static int int_between(int least, int value, int most)
{
    return value < least ? least : value > most ? most : value;
}

bool stepper_key(Stepper *stepper, Key key)
{
    const int last = (int)stepper->listing->step_count - 1;
    const int move = key == '.' || key == 's' || key == DOWN_KEY ? 1
                     : key == ',' || key == UP_KEY               ? -1
                     : key == PAGE_DOWN_KEY                      ? STEPS_IN_A_PAGE
                     : key == PAGE_UP_KEY                        ? -STEPS_IN_A_PAGE
                     : key == END_KEY                            ? MOST_EXCERPT_STEPS
                     : key == HOME_KEY                           ? -MOST_EXCERPT_STEPS
                                                                 : 0;
    stepper->step = (size_t)int_between(0, (int)stepper->step + move, last);
    return move != 0;
}

static const ListedStep *chosen_step(const Stepper *stepper)
{
    return &stepper->listing->steps[stepper->step];
}

/* ---- The list of statements ---- */

/* The first column of each part of a row. */
typedef struct {
    int code, value, meaning;
} ListColumns;

/* Returns the line number, and also the file's name if the listing has several files. */
static Phrase place_of(const Listing *listing, const ListedStep *step)
{
    const char *path = listing->files[step->file];
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    return listing->file_count == 1
               ? phrase("%zu", step->line)
               : phrase("%.*s:%zu", (int)utf8_fit(name, LONGEST_FILE_NAME), name, step->line);
}

static int indent_of(const ListedStep *step)
{
    return 2 * int_between(0, step->depth, DEEPEST_INDENT);
}

static ListColumns columns_for(const Listing *listing, int columns)
{
    int place = 0, code = 0;
    for (const ListedStep *step = listing->steps; step < listing->steps + listing->step_count;
         step++) {
        place = int_between(place, utf8_width(place_of(listing, step).text), columns);
        code = int_between(code, indent_of(step) + utf8_width(step->text), columns);
    }
    const int start = place + 2 + GUTTER;
    int room = columns - start - VALUE_WIDTH - 1;
    room -= room - MEANING_WIDTH >= NARROWEST_CODE ? MEANING_WIDTH : 0;
    const int value = start + int_between(0, code, room) + 1;
    return (ListColumns){start, value, value + VALUE_WIDTH};
}

/* Draws text on one row. If the text is too long, it ends in "...". */
static void draw_cut(Cells cells, Style style, const char *text)
{
    const bool fits = utf8_width(text) <= cells.columns;
    cells_text(cells, 0, 0, style, text);
    if (!fits)
        cells_text(cells, cells.columns - 3, 0, style, "...");
}

/* Returns the value for a step's row: the first wrong one, or else its outcome as a test, or else
 * the first. Returns NULL if the step has no values. */
static const ListedValue *main_value(const Listing *listing, const ListedStep *step)
{
    const ListedValue *first = &listing->values[step->first_value], *main = NULL;
    for (const ListedValue *value = first; value < first + step->value_count; value++) {
        if (value->is_wrong)
            return value;
        main = !main || !*value->name ? value : main;
    }
    return main;
}

static void draw_row(const Stepper *stepper, const ListedStep *step, ListColumns at, Cells row)
{
    const Listing *listing = stepper->listing;
    const bool is_blamed = step == listing_blamed(listing) || *step->mended;
    Style style = is_blamed ? STYLE_ALERT : STYLE_PLAIN;
    style.reverse = step == chosen_step(stepper);
    const Phrase place = place_of(listing, step);
    cells_put(row, 0, 0, style.reverse ? '>' : ' ', STYLE_STRONG);
    cells_put(row, 1, 0, is_blamed ? '!' : ' ', STYLE_ALERT);
    cells_text(row, at.code - GUTTER - utf8_width(place.text), 0, STYLE_PLAIN, place.text);
    const int start = at.code + indent_of(step);
    draw_cut(cells_part(row, start, 0, at.value - start - 1, 1), style, step->text);

    const ListedValue *value = main_value(listing, step);
    if (!value)
        return;
    cells_format(row, at.value, 0, value->is_wrong ? STYLE_ALERT : STYLE_PLAIN, "%10s%s",
                 code_report_value(listing, value).text, value->is_wrong ? " !" : "");
    const Cells meaning = cells_part(row, at.meaning, 0, row.columns, 1);
    if (meaning.columns >= MEANING_WIDTH / 2)
        draw_cut(meaning, STYLE_PLAIN, value->meaning);
}

/* The list turns by half a page at a time, so most steps change only two of its rows. */
static void draw_list(const Stepper *stepper, Cells cells)
{
    const Listing *listing = stepper->listing;
    const int count = (int)listing->step_count, half = int_between(1, cells.rows / 2, cells.rows);
    const int wanted = ((int)stepper->step - half / 2) / half * half;
    const int first = count <= cells.rows ? 0 : int_between(0, wanted, count - cells.rows);
    const ListColumns at = columns_for(listing, cells.columns);
    for (int row = 0; row < cells.rows && first + row < count; row++)
        draw_row(stepper, &listing->steps[first + row], at, cells_rows(cells, row, 1));
}

/* ---- The chosen statement ---- */

static int draw_indented(Cells cells, int row, Style style, const char *text)
{
    cells_paragraph(cells_part(cells, 2, 0, cells.columns, cells.rows), row, style, text);
    return row + wrap_count(text, cells.columns - 2);
}

/* Draws the words about the chosen step, and returns how many rows they need. `cells` may have no
 * rows. The statement itself is repeated if its row in the list is too short for it. */
static int draw_details(const Stepper *stepper, bool repeats_text, Cells cells)
{
    const Listing *listing = stepper->listing;
    const ListedStep *step = chosen_step(stepper);
    int row = repeats_text ? cells_paragraph(cells, 0, STYLE_PLAIN, step->text) + 1 : 0;
    for (size_t i = 0; i < step->value_count; i++) {
        const ListedValue *value = &listing->values[step->first_value + i];
        row = cells_paragraph(cells, row, value->is_wrong ? STYLE_ALERT : STYLE_STRONG,
                              code_report_equation(listing, value).text);
        if (*value->meaning)
            row = draw_indented(cells, row, STYLE_PLAIN, value->meaning);
    }
    const bool calls = stepper->step + 1 < listing->step_count && step[1].depth > step->depth;
    if (step->value_count == 0)
        row = cells_paragraph(cells, row, STYLE_PLAIN,
                              calls ? "This statement calls a function. Press . to go into it."
                                    : "This statement gives no number.");
    const bool is_blamed = step == listing_blamed(listing);
    if (is_blamed)
        row = cells_paragraph(
            cells, row + 1, STYLE_ALERT,
            phrase("%s. %s", prose_capital(code_report_claim(listing)).text, listing->reason.text)
                .text);
    if (*step->mended) {
        row = cells_paragraph(cells, row + !is_blamed, STYLE_PLAIN,
                              listing->has_guessed_edits ? "Try this:" : "It should be:");
        row = draw_indented(cells, row, STYLE_STRONG, step->mended);
    }
    return row;
}

static Explanation explanation_of(const Stepper *stepper)
{
    return (Explanation){.collision = stepper->listing->collision,
                         .obstacle = stepper->listing->facts.obstacle,
                         .y_down = stepper->y_down};
}

/* Returns the inspector's stage for the chosen step. A wall has one stage for the whole bounce. */
static int stage_of(const Stepper *stepper)
{
    const Phase phase = chosen_step(stepper)->phase;
    return stepper->listing->facts.partner.kind == PARTNER_WALL ? phase != PHASE_DETECT
                                                                : (int)phase;
}

static void draw_picture(const Stepper *stepper, Cells rule, Canvas canvas)
{
    const Explanation explanation = explanation_of(stepper);
    const int stage = stage_of(stepper);
    cells_format(rule, 2, 0, STYLE_PLAIN, " %s, done right ",
                 explanation_stage_title(&explanation, stage));
    closeup_draw(&explanation, explanation_stage(&explanation, stage).pose, stepper->styles,
                 canvas);
}

static void draw_heading(const Stepper *stepper, Cells cells)
{
    const Listing *listing = stepper->listing;
    const ListedStep *step = chosen_step(stepper);
    Bar bar = {.count = 0};
    bar_add(&bar, 1, STYLE_STRONG, phrase("%.200s:%zu", listing->files[step->file], step->line));
    bar_add(&bar, 2, STYLE_PLAIN, code_report_hit(listing, stepper->y_down));
    bar_add(&bar, 0, STYLE_PLAIN,
            phrase("step %zu of %zu", stepper->step + 1, listing->step_count));
    bar_draw(&bar, cells);
}

/* Words that do not fit beside the picture take its place, and then take rows from the list. */
void stepper_draw(const Stepper *stepper, Canvas canvas)
{
    const Listing *listing = stepper->listing;
    const ListedStep *step = chosen_step(stepper);
    const Cells cells = cells_part(canvas.cells, 1, 1, canvas.cells.columns - 2, canvas.cells.rows);
    const ListColumns at = columns_for(listing, cells.columns);
    const bool is_cut = at.code + indent_of(step) + utf8_width(step->text) >= at.value;
    const int most = cells.rows - FEWEST_LIST_ROWS - 1;
    int rows =
        int_between(0, int_between(LOWEST_PICTURE, cells.rows * 2 / 5, HIGHEST_PICTURE), most);
    int left = PICTURE_WIDTH_PER_ROW * rows + GUTTER;
    if (!listing->has_collision || rows < LOWEST_PICTURE || cells.columns - left < NARROWEST_TEXT ||
        draw_details(stepper, is_cut, (Cells){.columns = cells.columns - left}) > most)
        left = 0;
    rows = int_between(
        rows, draw_details(stepper, is_cut, (Cells){.columns = cells.columns - left}), most);
    const int top = int_between(0, (int)listing->step_count, cells.rows - rows - 1) + 1;

    draw_heading(stepper, canvas.cells);
    draw_list(stepper, cells_rows(cells, 0, top - 1));
    const Cells rule = cells_rows(cells, top - 1, 1);
    for (int column = 0; column < rule.columns; column++)
        cells_put(rule, column, 0, '-', STYLE_PLAIN);
    if (left > 0)
        draw_picture(stepper, rule,
                     (Canvas){cells_part(cells, 0, top, left - GUTTER, rows), canvas.encoder});
    draw_details(stepper, is_cut, cells_part(cells, left, top, cells.columns, cells.rows));
}
