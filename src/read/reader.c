#include "read/reader.h"

#include "base/memory.h"
#include "read/directives.h"
#include "read/parse/console.h"

#include <stdlib.h>

enum { COST_OF_SEARCHED_LINE = 50 }; /* budget units for one line while the form is unknown */

#define HOW_TO_PRINT                                                                               \
    "print the list of balls once a frame, as with console.log(balls), or a header such as "       \
    "frame,id,x,y,vx,vy,r and then a row for each ball"

/* Statistics of the skipped lines, which are the lines that are not rows. */
typedef struct {
    size_t in_a_row;    /* lines skipped since the last row */
    uint64_t from;      /* the offset at which the last row ended */
    size_t other_lines; /* ITEM_OTHER_TEXT lines, which the warning counts */
    /* The place and the start of the first ITEM_OTHER_TEXT line. */
    Place first_place;
    Snippet first;
} Skipped;

struct Reader {
    Lines *lines;
    Renaming renaming;
    PrintedParser printed;
    FormSearch search;
    StopReason outcome; /* of the search for the form; STOP_BUDGET until it ends */
    Bookmark start;     /* where the search began; later lines are kept in memory */
    Skipped skipped;
    Error failure;
};

Reader *reader_open(Lines *lines, ReadPurpose purpose, const char *columns)
{
    Reader *reader = memory_new(1, sizeof *reader);
    reader->lines = reader->printed.lines = lines;
    reader->renaming = renaming_create(columns);
    reader->printed.renaming = &reader->renaming;
    const bool valid =
        form_search_start(&reader->search, purpose, &reader->printed, &reader->failure);
    reader->outcome = valid ? STOP_BUDGET : STOP_FAILED;
    if (valid)
        reader->start = lines_bookmark(lines);
    return reader;
}

void reader_close(Reader *reader)
{
    if (reader->outcome == STOP_BUDGET)
        lines_release(reader->lines);
    form_search_free(&reader->search);
    printed_free(&reader->printed);
    renaming_free(&reader->renaming);
    free(reader);
}

/* ---- Skipped lines ---- */

/* Counts a skipped line and returns its item. Returns ITEM_BAD if too much text has passed since
 * the last row. */
static Item skip(Reader *reader, Item item, Place place, Snippet text)
{
    Skipped *skipped = &reader->skipped;
    /* A spreadsheet has put the directive in quotes. */
    if (item == ITEM_OTHER_TEXT && line_is_directive(text.text))
        item = ITEM_COMMENT;
    if (item == ITEM_OTHER_TEXT && skipped->other_lines++ == 0) {
        skipped->first_place = place;
        skipped->first = text;
    }
    if (++skipped->in_a_row <= READER_MOST_SKIPPED_LINES &&
        lines_offset(reader->lines) - skipped->from <= READER_MOST_SKIPPED_BYTES)
        return item;
    error_at(&reader->failure, place,
             "the last %zu lines hold no ball, so carom stopped reading; print less text besides "
             "the balls",
             skipped->in_a_row);
    return ITEM_BAD;
}

/* Skips a line that comes before the first row. */
static Item skip_early_line(Reader *reader)
{
    const FormSearch *search = &reader->search;
    char *line = lines_next(reader->lines);
    const Place place = lines_place(reader->lines);
    if (line)
        console_remove_codes(line);
    const bool is_quiet = !line || search->purpose == FOR_SCENE || table_line_is_ignorable(line) ||
                          place.line == search->form.header_line ||
                          place.line == search->header_line;
    return skip(reader, is_quiet ? ITEM_COMMENT : ITEM_OTHER_TEXT, place,
                snippet_of(line ? line : ""));
}

bool reader_warn_of_skipped_lines(const Reader *reader, const char *noun, Error *warning)
{
    const Skipped *skipped = &reader->skipped;
    const Phrase first = quoted(skipped->first.text);
    if (skipped->other_lines == 1)
        error_at(warning, skipped->first_place, "warning: skipped this line, which is not a %s: %s",
                 noun, first.text);
    else if (skipped->other_lines > 1)
        error_at(warning, skipped->first_place,
                 "warning: skipped %zu lines that are not %ss; the first is %s",
                 skipped->other_lines, noun, first.text);
    return skipped->other_lines > 0;
}

/* ---- Finding the form ---- */

/* Whether the search has read as much as it may. The limit makes carom refuse an endless stream
 * of other text quickly. */
static bool is_search_at_limit(const Reader *reader)
{
    return lines_place(reader->lines).line - reader->start.line > READER_MOST_SEARCHED_LINES ||
           lines_offset(reader->lines) - reader->start.offset > READER_MOST_SEARCHED_BYTES;
}

static StopReason explain_lack_of_rows(Reader *reader)
{
    const Place place = {lines_place(reader->lines).origin, 0};
    if (*reader->failure.message)
        return STOP_FAILED;
    if (lines_offset(reader->lines) == 0)
        error_at(
            &reader->failure, place,
            "the input is empty; if your program was printing, have it flush its output, or run "
            "python -u");
    else if (is_search_at_limit(reader))
        error_at(&reader->failure, place,
                 "the first %zu lines hold no ball, so carom stopped reading; " HOW_TO_PRINT,
                 lines_place(reader->lines).line);
    else
        error_at(&reader->failure, place, "no line holds a ball; " HOW_TO_PRINT);
    return STOP_ENDED;
}

/* Ends the search for the form, and goes back to the start of the input. */
static StopReason end_search(Reader *reader, Item last)
{
    StopReason stop = STOP_GOAL;
    if (last == ITEM_BAD)
        stop = STOP_FAILED;
    else if (!form_search_finish(&reader->search, &reader->failure))
        stop = lines_finished(reader->lines, &reader->failure) ? explain_lack_of_rows(reader)
                                                               : STOP_FAILED;
    reader_start_over(reader, reader->start);
    lines_release(reader->lines);
    return stop;
}

StopReason reader_find_form(Reader *reader, Budget *budget, bool hurried)
{
    FormSearch *search = &reader->search;
    while (reader->outcome == STOP_BUDGET && *budget > 0) {
        const Item item = form_search_step(search, &reader->failure);
        const bool is_settled =
            is_search_at_limit(reader) || form_is_settled(search, hurried && item == ITEM_WAITING);
        if (item == ITEM_WAITING && !is_settled)
            return STOP_WAITING;
        if (item != ITEM_NONE || is_settled)
            reader->outcome = end_search(reader, item);
        *budget -= COST_OF_SEARCHED_LINE;
    }
    return reader->outcome;
}

/* ---- Rows ---- */

void reader_start_over(Reader *reader, Bookmark start)
{
    Form *form = &reader->search.form;
    lines_go_back(reader->lines, start);
    printed_start(&reader->printed, &form->nesting);
    form->table.point = form->table.comma = (DecimalMarkUse){.line = 0};
    form->table.last_closed = false;
    reader->skipped = (Skipped){.from = start.offset};
}

Item reader_next(Reader *reader, Row *row)
{
    Form *form = &reader->search.form;
    const Place place = lines_place(reader->lines);
    *row = (Row){.place = place};
    if (place.line + 1 < form->first_line)
        return skip_early_line(reader);
    Snippet *text = &reader->printed.first;
    const Item item = form->is_table
                          ? table_next(&form->table, reader->lines, row, text, &reader->failure)
                          : printed_next(&reader->printed, row, &reader->failure);
    if (item == ITEM_ROW || item == ITEM_LIST_END) {
        reader->skipped.in_a_row = 0;
        reader->skipped.from = lines_offset(reader->lines);
    }
    if (item == ITEM_BLANK || item == ITEM_COMMENT || item == ITEM_OTHER_TEXT)
        return skip(reader, item, row->place, *text);
    const bool is_end = item == ITEM_ENDED || item == ITEM_CUT;
    return !is_end || (lines_finished(reader->lines, &reader->failure) &&
                       table_check_decimal_marks(&form->table, place.origin, &reader->failure))
               ? item
               : ITEM_BAD;
}

const Schema *reader_schema(const Reader *reader)
{
    const Form *form = &reader->search.form;
    return form->is_table ? form->table.header.schema : form->nesting.schema;
}

const Renaming *reader_renaming(const Reader *reader)
{
    return &reader->renaming;
}

bool reader_is_table(const Reader *reader)
{
    return reader->search.form.is_table;
}

Place reader_header_place(const Reader *reader)
{
    return (Place){lines_place(reader->lines).origin, reader->search.form.header_line};
}

Lines *reader_lines(const Reader *reader)
{
    return reader->lines;
}

const Error *reader_failure(const Reader *reader)
{
    return &reader->failure;
}

const Error *reader_cut_advice(const Reader *reader)
{
    return reader->search.cut_lines > 0 ? &reader->search.cut_advice : NULL;
}
