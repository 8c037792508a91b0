#include "read/parse/printed.h"

#include "read/parse/console.h"

#include <ctype.h>
#include <string.h>

enum { TIMESTAMP_DIGITS = 10 }; /* a number this long is a time in seconds since 1970 */

void printed_free(PrintedParser *printed)
{
    flat_free(&printed->flat);
}

static void forget_value(PrintedParser *printed)
{
    flat_clear(&printed->flat);
    printed->on_path = printed->lists = printed->items = 0;
    printed->has_row = printed->list_is_over = false;
    printed->key_kind = KEY_NONE;
}

void printed_start(PrintedParser *printed, const Nesting *nesting)
{
    printed->nesting = *nesting;
    printed->listener = NULL;
    printed->at = NULL;
    forget_value(printed);
}

/* ---- Where the rows are ---- */

static const Bracket *innermost(const PrintedParser *printed)
{
    return &printed->flat.stack[printed->flat.depth];
}

/* Whether the rows come in lists, and not one to a line. */
static bool has_lists(const Nesting *nesting)
{
    return nesting->path.depth > 1 || nesting->is_flat;
}

/* The depth of the bracket around the rows. */
static size_t list_depth(const Nesting *nesting)
{
    return nesting->path.depth - !nesting->is_flat;
}

/* The depth of the bracket that holds a whole frame: the list of rows and the values beside it,
 * as in {"balls": [...], "t": 0.5}. It is the nearest bracket without a key. */
static size_t frame_depth(const Nesting *nesting)
{
    size_t depth = list_depth(nesting);
    while (*nesting->path.keys[depth - 1].text)
        depth--;
    return depth;
}

/* Whether the innermost open bracket is the list of rows. */
static bool is_at_list(const PrintedParser *printed)
{
    return printed->on_path == printed->flat.depth && has_lists(&printed->nesting) &&
           printed->on_path == list_depth(&printed->nesting);
}

/* Returns the bracket at which the current row's values start. A row in a list has only its own
 * values. Any other row also has the values before it on its line. */
static const Bracket *start_of_row(const PrintedParser *printed)
{
    const Nesting *nesting = &printed->nesting;
    const bool is_apart = has_lists(nesting) && printed->on_path == nesting->path.depth;
    return &printed->flat.stack[is_apart ? printed->on_path : 0];
}

/* ---- Rows ---- */

static Row row_from(PrintedParser *printed, const Bracket *from, size_t own_count)
{
    Row row = flat_row(&printed->flat, from, own_count, printed->nesting.schema, printed->renaming);
    row.place = lines_place(printed->lines);
    row.in_list = has_lists(&printed->nesting);
    return row;
}

/* Arranges for the innermost bracket's values to be dropped when the next item is read. Until
 * then, the caller's Row points to them. */
static void drop_later(PrintedParser *printed)
{
    printed->has_row = true;
    printed->used_before_row = innermost(printed)->start;
}

/* Whether the innermost bracket could be one row, and not a list of rows. */
static bool is_shaped_like_row(const PrintedParser *printed)
{
    const Bracket *bracket = innermost(printed);
    const size_t depth = printed->flat.depth;
    const bool is_tuple =
        depth > 0 ? bracket->closer == ')' && depth > 1 : bracket->inner_lists > 1;
    const bool is_list = depth == 1 && bracket->closer == ']' && bracket->objects > 0;
    return (bracket->has_keys || (bracket->keyless_values > 0 && !is_list) || is_tuple) &&
           bracket->objects <= 1;
}

/* Whether the names show that this is a row. In brackets, x or y alone is enough, so that a
 * missing coordinate is reported. A line without brackets needs as many known columns as the
 * first row had, because other text often looks similar. */
static bool is_named_like_row(const PrintedParser *printed, const Row *row)
{
    const Nesting *nesting = &printed->nesting;
    const Bracket *bracket = innermost(printed);
    const size_t listed = renaming_listed(printed->renaming);
    if (nesting->takes_any || nesting->width > 0)
        return nesting->takes_any || row->count == nesting->width;
    if (printed->flat.depth == 0)
        return header_count_found(row->header, BALL_NUMBER_COLUMNS) >= nesting->named;
    return header_count_found(row->header, 2) > 0 ||
           (listed > 0 && !bracket->has_keys && 2 * bracket->keyless_values > listed);
}

static Item refuse(Place place, Phrase cause, Error *error)
{
    error_at(error, place, "%s", cause.text);
    return ITEM_BAD;
}

/* Fails with a message that the current value is over a limit. */
static Item refuse_over_limit(PrintedParser *printed, const char *what, int limit, const char *rest,
                              Error *error)
{
    printed->is_past_limit = true;
    return refuse(printed->start,
                  phrase("the value that begins here %s the limit of %d%s", what, limit, rest),
                  error);
}

/* Ends the innermost bracket, and returns ITEM_ROW if it is a row. In a list, the first item
 * decides whether all items are rows. */
static Item finish_row(PrintedParser *printed, Row *row, Error *error)
{
    const Bracket *bracket = innermost(printed);
    const size_t own_count = printed->flat.used.count - bracket->start.count;
    const size_t listed = renaming_listed(printed->renaming);
    const bool follows_item = has_lists(&printed->nesting) && printed->list_items > 1;
    drop_later(printed);
    if (follows_item ? printed->list_rows == 0 : !is_shaped_like_row(printed))
        return ITEM_NONE;
    *row = row_from(printed, start_of_row(printed), own_count);
    if (!follows_item && !is_named_like_row(printed, row))
        return ITEM_NONE;
    if (printed->flat.is_too_wide)
        return refuse_over_limit(printed, "has an object with more than", FLAT_MOST_VALUES,
                                 " keys; print the balls as a list", error);
    printed->row_was_plain = !bracket->has_keys && bracket->inner_lists == 0;
    printed->last_row_offset = lines_offset(printed->lines);
    printed->items++;
    if (printed->list_rows++ == 0 && row->in_list && printed->lists++ > 0 &&
        list_depth(&printed->nesting) == 1)
        return refuse(row->place,
                      phrase("another list of balls follows the first on this line; print a "
                             "newline after each frame, and its balls as one list"),
                      error);
    if (listed > 0 && own_count != listed && !bracket->has_keys && !printed->nesting.takes_any)
        return refuse(row->place,
                      phrase("a ball has %s, but --columns names %zu",
                             counted(own_count, "value").text, listed),
                      error);
    return ITEM_ROW;
}

/* Closes a bracket on the path to the rows. That may complete a row, or a list of rows. */
static Item leave_path(PrintedParser *printed, Row *row, Error *error)
{
    const Nesting *nesting = &printed->nesting;
    const Bracket *bracket = innermost(printed);
    const bool is_list = is_at_list(printed);
    const bool has_rest = printed->flat.used.count > bracket->start.count;
    if (is_list ? nesting->is_flat && printed->list_rows > 0 && has_rest
                : printed->on_path == nesting->path.depth)
        return finish_row(printed, row, error);
    if (is_list) {
        const bool is_empty = printed->list_items == 0 && !has_rest && bracket->closer == ']';
        printed->list_is_over = printed->list_rows > 0 || is_empty;
        printed->flat.used = bracket->start;
    }
    if (printed->on_path > frame_depth(nesting))
        return ITEM_NONE;
    drop_later(printed);
    if (!printed->list_is_over)
        return ITEM_NONE;
    printed->list_is_over = false;
    printed->items++;
    *row = row_from(printed, bracket - 1, 0);
    return ITEM_LIST_END;
}

/* Abandons a value whose bracket does not close. That is an error only if the value has rows, or
 * the start of a row. */
static Item abandon_unclosed_value(PrintedParser *printed, Error *error)
{
    const size_t depth = printed->nesting.path.depth;
    const bool has_rows =
        printed->items > 0 ||
        (depth > 0 && printed->on_path == depth &&
         header_count_found(row_from(printed, start_of_row(printed), 0).header, 2) > 0);
    error_at(error, printed->start, "the value that begins here lacks a closing %c",
             innermost(printed)->closer);
    printed->is_unclosed = true;
    forget_value(printed);
    return has_rows ? ITEM_BAD : ITEM_OTHER_TEXT;
}

/* ---- Tokens ---- */

static Item open_bracket(PrintedParser *printed, char opener, Error *error)
{
    const Nesting *nesting = &printed->nesting;
    const size_t depth = printed->flat.depth;
    if (depth == FLAT_DEEPEST)
        return refuse_over_limit(printed, "is nested deeper than", FLAT_DEEPEST,
                                 "; close its brackets, or print only the balls' own numbers",
                                 error);
    const char *key = printed->key_kind == KEY_EXPLICIT ? printed->key.text : "";
    if (isdigit((unsigned char)*key)) /* an index, as in {0: [...], 1: [...]} */
        key = "";
    const char *path_key = depth > 0 ? key : "";
    const bool on_path = printed->on_path == depth && depth < nesting->path.depth &&
                         strcmp(path_key, nesting->path.keys[depth].text) == 0 &&
                         !(nesting->unlabelled && printed->is_labelled);
    printed->list_items += is_at_list(printed);
    printed->key_kind = KEY_NONE;
    flat_open(&printed->flat, opener, on_path ? path_key : key, on_path);
    printed->on_path += on_path;
    if (is_at_list(printed))
        printed->list_items = printed->list_rows = 0;
    return !printed->listener || printed->listener(printed->context, depth + 1, path_key)
               ? ITEM_NONE
               : ITEM_OTHER_TEXT;
}

static Item close_bracket(PrintedParser *printed, char closer, Row *row, Error *error)
{
    const char expected = innermost(printed)->closer;
    printed->key_kind = KEY_NONE;
    if (printed->flat.depth == 0 || (closer == '>' && expected != '>'))
        return ITEM_NONE;
    if (expected == '>' && closer != '>') {
        printed->at--; /* the < was not a bracket; read this closer again for the outer bracket */
    } else if (closer != expected) {
        printed->at = NULL;
        return abandon_unclosed_value(printed, error);
    }
    const bool on_path = printed->on_path == printed->flat.depth;
    const Item item = on_path ? leave_path(printed, row, error) : ITEM_NONE;
    printed->on_path -= on_path;
    flat_close(&printed->flat);
    return item;
}

static void take_key(PrintedParser *printed, Token token)
{
    token.length = token.length < sizeof(Snippet) ? token.length : sizeof(Snippet) - 1;
    *token_put(&token, printed->key.text) = '\0';
    printed->key_kind = token.kind == TOKEN_KEY ? KEY_EXPLICIT : KEY_LABEL;
}

/* Handles a value without key or brackets in the list of rows. In a flat list it is the next
 * number of a row. After a row in any other list, it is an error. */
static Item take_item_of_list(PrintedParser *printed, const Token *token, Row *row, Error *error)
{
    const Bracket *bracket = innermost(printed);
    const bool has_begun = printed->list_rows > 0 || bracket->keyless_values > 0;
    if (printed->nesting.is_flat && (has_begun || token->kind != TOKEN_WORD)) {
        flat_add_keyless(&printed->flat, token, bracket);
        if (printed->flat.used.count - bracket->start.count < renaming_listed(printed->renaming))
            return ITEM_NONE;
        printed->list_items++;
        return finish_row(printed, row, error);
    }
    printed->list_items++;
    if (printed->list_rows == 0)
        return ITEM_NONE;
    const Place place = lines_place(printed->lines);
    if (console_has_shortened(token->text, place, error))
        return ITEM_BAD;
    return refuse(place,
                  phrase("the list of balls has %s in place of a ball",
                         quoted(phrase("%.*s", (int)token->length, token->text).text).text),
                  error);
}

/* Handles a number, a word or a string. Outside brackets, a word can only be a label for the
 * number after it, as in "frame 3". */
static Item take_value(PrintedParser *printed, const Token *token, Row *row, Error *error)
{
    const bool is_number = token->kind == TOKEN_NUMBER, is_outside = printed->flat.depth == 0;
    const bool has_key =
        printed->key_kind == KEY_EXPLICIT || (printed->key_kind == KEY_LABEL && is_number);
    const bool is_timestamp = is_outside && is_number &&
                              token->numeral.digits + token->numeral.last_place >= TIMESTAMP_DIGITS;
    printed->key_kind = KEY_NONE;
    if (has_key)
        flat_add(&printed->flat, printed->key.text, token);
    else if (is_at_list(printed))
        return take_item_of_list(printed, token, row, error);
    else if (is_outside && !is_number)
        take_key(printed, *token);
    else if (!is_timestamp && (token->kind != TOKEN_WORD || !innermost(printed)->has_keys))
        flat_add_keyless(&printed->flat, token, start_of_row(printed));
    return ITEM_NONE;
}

/* ---- Lines ---- */

static Item finish_line(PrintedParser *printed, Row *row, Error *error)
{
    const char *end = printed->at;
    while (end > printed->line && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    const int last = end > printed->line ? end[-1] : ' ';
    printed->at = NULL;
    if (printed->flat.depth > 0) {
        printed->may_go_on_unindented = printed->starts_line && strchr("[{(, ", last);
        return ITEM_NONE;
    }
    const Item item =
        printed->nesting.path.depth == 0 ? finish_row(printed, row, error) : ITEM_NONE;
    row->may_be_cut = lines_unended(printed->lines) && !strchr("]})>\"'", last);
    return item == ITEM_NONE && printed->items == 0 ? ITEM_OTHER_TEXT : item;
}

static Item take_token(PrintedParser *printed, Row *row, Error *error)
{
    if (printed->has_row) {
        printed->flat.used = printed->used_before_row;
        printed->has_row = printed->flat.is_too_wide = false;
    }
    if (printed->flat.depth > 0 && printed->key_kind == KEY_NONE)
        printed->at = flat_add_plain_pairs(&printed->flat, printed->at);
    Token token;
    printed->at = token_next(printed->at, printed->flat.depth == 0,
                             printed->key_kind == KEY_EXPLICIT, &token);
    switch (token.kind) {
    case TOKEN_END:
        return finish_line(printed, row, error);
    case TOKEN_KEY:
        take_key(printed, token);
        return ITEM_NONE;
    case TOKEN_OPEN:
        return open_bracket(printed, *token.text, error);
    case TOKEN_CLOSE:
        return close_bracket(printed, *token.text, row, error);
    default:
        return take_value(printed, &token, row, error);
    }
}

/* Sets `is_labelled` if words stand before the value. A console's tags do not count, nor does
 * the class name that Node prints. A tag with a number, such as game.js:42, is skipped, or the
 * number would be read as the frame number. */
static void examine_line_start(PrintedParser *printed)
{
    const char *line = printed->line;
    printed->is_labelled = false;
    if (*line == '{' || (line[0] == '[' && strchr("{[]", line[1])))
        return;
    Phrase start = phrase("%.255s", line);
    const char *text = console_strip(start.text, ',').text, *name_end = NULL;
    const size_t added = (size_t)(text - start.text);
    text += *text == '"' || *text == '\'';
    for (name_end = text; isalnum((unsigned char)*name_end) || *name_end == '_';)
        name_end++;
    printed->is_labelled = !(*text && strchr("[{(", *text)) &&
                           !(isalpha((unsigned char)*text) && strncmp(name_end, " {", 2) == 0);
    for (size_t i = 1; i < added && !printed->is_labelled; i++)
        if (line[i - 1] == ':' && isdigit((unsigned char)line[i]))
            printed->at = line + added;
}

/* Starts a new value at the current line, unless the line is blank or a comment. */
static Item start_value(PrintedParser *printed)
{
    const char *line = printed->line;
    forget_value(printed);
    printed->start = lines_place(printed->lines);
    printed->first = snippet_of(line);
    printed->last_row_offset = lines_offset(printed->lines);
    printed->is_unclosed = printed->is_past_limit = false;
    const char *text = printed->first.text;
    if (!*text || (*text == '#' && text[1] != '<')) {
        printed->at = NULL;
        return *text ? ITEM_COMMENT : ITEM_BLANK;
    }
    printed->starts_line = *line == '[' || *line == '{';
    if (printed->nesting.path.depth > 0)
        examine_line_start(printed);
    return ITEM_NONE;
}

static Item end_input(PrintedParser *printed, Error *error)
{
    if (lines_waiting(printed->lines) || printed->flat.depth == 0)
        return lines_waiting(printed->lines) ? ITEM_WAITING : ITEM_ENDED;
    if (!lines_unended(printed->lines) && lines_place(printed->lines).line == printed->start.line)
        return abandon_unclosed_value(printed, error);
    forget_value(printed);
    return ITEM_CUT;
}

/* Reads the next line. A bracket in other text may never close, so an open value continues only
 * if the line looks like a continuation. Any other line ends the value, and is then read again
 * as a new line. */
static Item take_line(PrintedParser *printed, Error *error)
{
    const Bookmark before = lines_bookmark(printed->lines);
    char *line = lines_next(printed->lines);
    lines_release(printed->lines);
    if (!line)
        return end_input(printed, error);
    console_remove_codes(line);
    if (printed->flat.depth > 0 && !printed->may_go_on_unindented && !strchr(" \t,]})", *line)) {
        lines_go_back(printed->lines, before);
        return abandon_unclosed_value(printed, error);
    }
    printed->at = printed->line = line;
    if (printed->flat.depth == 0)
        return start_value(printed);
    if (lines_offset(printed->lines) - printed->last_row_offset <= LINES_LONGEST)
        return ITEM_NONE;
    return refuse_over_limit(printed, "goes on for more than", LINES_LONGEST,
                             " bytes without a ball; close its bracket", error);
}

Item printed_next(PrintedParser *printed, Row *row, Error *error)
{
    Item item = ITEM_NONE;
    while (item == ITEM_NONE)
        item = printed->at ? take_token(printed, row, error) : take_line(printed, error);
    if (item != ITEM_ROW && item != ITEM_LIST_END)
        *row = (Row){.place = printed->start};
    return item;
}
