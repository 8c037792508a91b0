#include "read/parse/table.h"

#include "base/memory.h"
#include "base/utf8.h"
#include "read/parse/console.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_ROW = 200000, /* bytes; a longer line is treated as other text */
    MANY_NUMBERS = 6      /* this many numbers make a row, however wide the header is */
};

void table_free(Table *table)
{
    header_free(&table->header);
    header_free(&table->names);
    free(table->holds);
    free(table->cells);
    free(table->text);
}

/* ---- Splitting ---- */

static char *copy_text(Table *table, const char *text)
{
    const size_t size = strlen(text) + 1;
    table->text = memory_reserve(table->text, &table->text_capacity, size, 1);
    return memcpy(table->text, text, size);
}

static Value *add_cell(Table *table)
{
    if (table->count == table->capacity)
        table->cells =
            memory_reserve(table->cells, &table->capacity, table->count + 1, sizeof(Value));
    return &table->cells[table->count++];
}

/* Copies the quoted part of a cell to *out without its quotes, in place. Returns the position
 * after the closing quote. */
static char *unquote(Table *table, char *in, char **out)
{
    for (in++; *in && (*in != '"' || in[1] == '"'); in++) {
        in += *in == '"';
        *(*out)++ = *in;
    }
    table->in_quotes = !*in;
    in += *in == '"';
    table->stray_quote |= *in && *in != table->delimiter && *in != ' ';
    table->ends_in_quote = !*in && !table->in_quotes;
    return in;
}

/* Whether the next cell is a ball's name in the last column of a table that is split at spaces.
 * Such a name takes the rest of the line. */
static bool is_last_name(const Table *table)
{
    const Header *header = &table->header;
    return table->delimiter == ' ' && table->count + 1 == header->count &&
           !schema_is_of_hits(header->schema) &&
           header->headings[COLUMN_NAME].position == table->count;
}

/* Splits `text`, which lies in the table's buffer, into cells, in place. Returns how many cells
 * are numbers. */
static size_t split_text(Table *table, char *text, bool uses_quotes)
{
    const bool spaced = table->delimiter == ' ';
    const char single[] = {table->delimiter, '\0'}, *stops = spaced ? " \t" : single;
    size_t numbers = 0;
    table->count = 0;
    table->in_quotes = table->stray_quote = table->ends_in_quote = false;
    for (char *in = spaced ? utf8_trim(text) : text, end = ' '; end; in++) {
        in += strspn(in, spaced ? stops : " ");
        char *cell = in, *out = in;
        if (*in == '"' && uses_quotes && !spaced)
            in = unquote(table, in, &out);
        const size_t rest = strcspn(in, is_last_name(table) ? "" : stops);
        end = in[rest];
        *((char *)memmove(out, in, rest) + rest) = '\0';
        in += rest;
        cell = utf8_trim(cell);
        Value *value = add_cell(table);
        *value = value_of(cell_without_apostrophe(cell), true);
        numbers += value->kind == VALUE_NUMBER;
    }
    return numbers;
}

/* Copies the line into the table's buffer, without the text that a console added. */
static char *stripped_copy(Table *table, const char *line)
{
    char *copy = copy_text(table, strlen(line) > LONGEST_ROW ? "..." : line);
    const StrippedLine stripped =
        table->is_whole_file ? (StrippedLine){copy, false} : console_strip(copy, table->delimiter);
    table->closed = stripped.closed;
    return stripped.text;
}

size_t table_split(Table *table, const char *line, char delimiter)
{
    table->delimiter = delimiter;
    return split_text(table, stripped_copy(table, line), true);
}

/* The number of cells, not counting empty cells at the end. */
static size_t cells_in_use(const Table *table)
{
    size_t count = table->count;
    while (count > 0 && table->cells[count - 1].kind == VALUE_EMPTY)
        count--;
    return count;
}

/* ---- The header ---- */

/* Sets the names of `header` to the cells' texts, or to 1, 2, 3... if `by_position` is true. */
static void set_names(Table *table, Header *header, bool by_position)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = memory_require(open_memstream(&text, &size));
    /* NumPy and gnuplot start a header with "# ". */
    const bool has_hash = table->delimiter == ' ' && strcmp(table->cells[0].text, "#") == 0;
    for (size_t i = has_hash; i < table->count; i++) {
        fputs(by_position ? phrase("%zu", i + 1).text : table->cells[i].text, out);
        fputc('\0', out);
    }
    fclose(out);
    header_set_names(header, text, size, 0, table->renaming);
    free(text);
}

bool table_read_names(Table *table)
{
    const char *first = table->cells[0].text, *bracket = strchr(first, '(');
    set_names(table, &table->names, false);
    return !(bracket && bracket > first && isalnum((unsigned char)bracket[-1]) &&
             !strchr(bracket, ')'));
}

/* Records that rows must have a number at this position. */
static void expect(Table *table, size_t position, ColumnType holds)
{
    if (position == NO_POSITION || holds == HOLDS_ANYTHING)
        return;
    table->holds[position] = holds;
    table->number_count++;
    table->least_cells = position < table->least_cells ? table->least_cells : position + 1;
}

static void find_columns(Table *table, const Schema *schema, NameSource source)
{
    header_find_columns(&table->header, schema, table->renaming);
    table->source = source;
    free(table->holds);
    table->holds = memory_new(table->header.count, sizeof(ColumnType));
    table->number_count = table->least_cells = 0;
    for (size_t column = 0; column < schema->count; column++)
        expect(table, table->header.headings[column].position, schema->columns[column].holds);
}

bool table_take_header(Table *table, const Schema *schema, NameSource source, Place place,
                       Error *error)
{
    set_names(table, &table->header, false);
    find_columns(table, schema, source);
    for (size_t column = 0; column < schema->count; column++)
        if (table->header.headings[column].repeated)
            return error_at(error, place, "two columns are called %s; remove one",
                            schema->columns[column].name);
    return header_check_sources(&table->header, NULL, table->renaming, place, error);
}

void table_number_columns(Table *table, const Schema *schema)
{
    set_names(table, &table->header, true);
    find_columns(table, schema, NAMES_ASSUMED);
}

void table_expect_numbers(Table *table)
{
    for (size_t i = 0; i < table->count && i < table->header.count; i++)
        if (table->cells[i].kind == VALUE_NUMBER && table->holds[i] == HOLDS_ANYTHING)
            expect(table, i, HOLDS_NUMBER);
}

/* ---- Classifying a line ---- */

/* Whether the first cell is a spreadsheet's error, such as #DIV/0!, and not a comment. */
static bool starts_with_error(const Table *table)
{
    const char *first = table->cells[0].text;
    return cell_is_error(first) ||
           (cell_looks_like_error(first) && cells_in_use(table) > 1 &&
            (table->cells[1].kind == VALUE_NUMBER || table->count == table->header.count));
}

/* Whether the cells are a comment. In a complete row whose first column may hold text, a #
 * starts a name such as #1. */
static bool is_comment(const Table *table)
{
    const char *first = table->cells[0].text;
    return *first == '#' && !starts_with_error(table) &&
           (table->count < table->header.count || table->holds[0] != HOLDS_ANYTHING ||
            (!table->is_whole_file && (!first[1] || first[1] == ' ')));
}

bool table_is_shaped_like_row(const Table *table)
{
    const size_t width = table->header.count;
    if (starts_with_error(table) || is_comment(table))
        return !is_comment(table);
    size_t numbers = 0, gaps = 0, words = 0;
    for (size_t i = 0; i < table->count && i < width; i++) {
        if (table->cells[i].kind == VALUE_NUMBER)
            numbers++;
        else if (table->cells[i].kind != VALUE_TEXT || cell_looks_like_error(table->cells[i].text))
            gaps++;
        else
            words += table->holds[i] != HOLDS_ANYTHING;
    }
    if (table->count < table->least_cells)
        return numbers > 0 && words == 0 && (2 * table->count > width || numbers >= MANY_NUMBERS);
    return numbers > 0 && 2 * words < table->number_count &&
           2 * (numbers + gaps) > table->number_count;
}

bool table_line_is_ignorable(const char *line)
{
    const char *text = utf8_skip_spaces(line);
    return *text == '#' || strncmp(text, "sep=", 4) == 0 ||
           !text[strspn(text, TABLE_DELIMITERS "\"")];
}

/* Checks a line that may be a repeated header. Several runs may have appended to one file, but
 * the columns must not move. Returns ITEM_COMMENT for a header that fits, ITEM_BAD for a header
 * that does not, and ITEM_OTHER_TEXT if the cells are not a header. */
static Item check_as_header(Table *table, size_t numbers, Place place, Error *error)
{
    const Header *header = &table->header;
    Header *names = &table->names;
    if (!table_read_names(table) ||
        header_count_columns(names, header->schema, 2, table->renaming) < 2)
        return names->size == header->size && !memcmp(names->text, header->text, names->size)
                   ? ITEM_COMMENT
                   : ITEM_OTHER_TEXT;
    header_find_columns(names, header->schema, table->renaming);
    size_t named = 0;
    bool same = true;
    for (size_t column = 0; column < header->schema->count; column++) {
        named += header_has(names, column);
        same &= !header_has(names, column) ||
                names->headings[column].position == header->headings[column].position;
    }
    if (same || table->source == NAMES_LISTED)
        return ITEM_COMMENT;
    if (numbers > 0 || (2 * named <= names->count && names->count != header->count))
        return ITEM_OTHER_TEXT; /* a sentence about x and y */
    table->count = 0;           /* the line does not belong to any frame */
    error_at(error, place,
             "this header has other columns than the rows above it; split the file here");
    return ITEM_BAD;
}

/* ---- Decimal marks ---- */

/* Whether the mark in a number such as 12,345 could be a thousands separator. */
static bool could_group(const char *text, const char *mark)
{
    const char *first = text + strcspn(text, "0123456789");
    return first < mark && mark - first <= 3 && *first != '0' && strlen(mark) == 4 &&
           strspn(mark + 1, "0123456789") == 3;
}

static void note_mark(DecimalMarkUse *use, const char *text, char mark, size_t line)
{
    const char *at = use->certain ? NULL : strchr(text, mark);
    if (!at)
        return;
    if (use->line == 0)
        *use = (DecimalMarkUse){line, quoted(text), false};
    use->certain = !could_group(text, at);
}

/* Records the decimal marks in the current row. Fails if the file uses both points and commas. */
static bool note_marks(Table *table, Place place, Error *error)
{
    for (size_t i = 0; i < table->count && i < table->header.count; i++) {
        if (table->holds[i] != HOLDS_QUANTITY || table->cells[i].kind != VALUE_NUMBER)
            continue;
        note_mark(&table->point, table->cells[i].text, '.', place.line);
        note_mark(&table->comma, table->cells[i].text, ',', place.line);
    }
    return table->point.line == 0 || table->comma.line == 0 ||
           error_at(error, place,
                    "%s on line %zu has a point and %s on line %zu a comma; use one decimal mark "
                    "throughout, and no thousands separators",
                    table->point.first.text, table->point.line, table->comma.first.text,
                    table->comma.line);
}

bool table_check_decimal_marks(const Table *table, const char *origin, Error *error)
{
    /* Spreadsheets separate cells with semicolons in countries where the decimal mark is a
     * comma. */
    return table->comma.line == 0 || table->comma.certain || table->delimiter == ';' ||
           error_at(error, (Place){origin, table->comma.line},
                    "the comma in %s may mark decimals or thousands; write decimals with a point, "
                    "and no thousands separators",
                    table->comma.first.text);
}

/* ---- Rows ---- */

static char *skip_padding(char *text, char delimiter)
{
    while (*text == ' ' || (*text == '\t' && delimiter == ' '))
        text++;
    return text;
}

/* Returns the end of a word. Stops at any character that could start a quote or a console's tag. */
static char *skip_plain_word(char *text, char delimiter)
{
    while (*text > '"' && *text < 0x7F && *text != delimiter && *text != ':' && *text != '\'' &&
           *text != '(' && *text != '[')
        text++;
    return text;
}

/* The fast path for most lines of a large file: plain numbers and words, each in the expected
 * column. Returns false if the line needs the general path. */
static bool split_plain_row(Table *table, const char *line)
{
    const char delimiter = table->delimiter;
    char *at = skip_padding(copy_text(table, line), delimiter);
    for (table->count = 0; table->count < table->header.count && *line != '#';) {
        const bool wants_number = table->holds[table->count] != HOLDS_ANYTHING;
        Value *cell = add_cell(table);
        *cell = (Value){VALUE_NUMBER, .text = at};
        const char *number_end = numeral_scan(at, &cell->numeral);
        char *end = number_end ? at + (number_end - at) : skip_plain_word(at, delimiter);
        at = skip_padding(end, delimiter);
        const char next = *at;
        if ((wants_number && !number_end) ||
            (next && (delimiter == ' ' ? at == end : next != delimiter)))
            return false;
        *end = '\0';
        if (!number_end)
            *cell = value_of(cell->text, false);
        if (!next)
            return table->count >= table->least_cells;
        at = delimiter == ' ' ? at : skip_padding(at + 1, delimiter);
    }
    return false;
}

Item table_join_lines(Table *table, Lines *lines, const char *line)
{
    char *joined = NULL;
    size_t size = 0;
    FILE *out = memory_require(open_memstream(&joined, &size));
    const int first_length = fprintf(out, "%s", stripped_copy(table, line));
    const Bookmark after_first = lines_bookmark(lines);
    for (size_t i = 0; table->in_quotes && i < LINES_LOOKAHEAD && size <= LONGEST_ROW &&
                       (line = lines_next(lines));
         i++) {
        fprintf(out, "\n%s", line);
        fflush(out);
        split_text(table, copy_text(table, joined), true);
    }
    fclose(out);
    const Item item = lines_waiting(lines)                       ? ITEM_WAITING
                      : table->in_quotes && table->is_whole_file ? ITEM_BAD
                                                                 : ITEM_ROW;
    if (!table->is_whole_file &&
        (table->in_quotes || table->stray_quote || !table_is_shaped_like_row(table))) {
        lines_go_back(lines, after_first);
        joined[first_length] = '\0';
        split_text(table, copy_text(table, joined), false);
    }
    lines_release(lines);
    free(joined);
    return item;
}

/* Fails if the row starts with a spreadsheet's error, has too many cells, or mixes decimal
 * marks. */
static bool check_row(Table *table, Place place, Error *error)
{
    const size_t used = cells_in_use(table), width = table->header.count;
    if (starts_with_error(table))
        return error_at(error, place,
                        "the row starts with %s, a spreadsheet's error; fix its formula, or "
                        "delete the row",
                        quoted(table->cells[0].text).text);
    if (used <= width)
        return note_marks(table, place, error);
    if (table->source == NAMES_LISTED)
        return error_at(error, place,
                        "the row has %zu cells but --columns names %zu; add a comma for each "
                        "column to skip",
                        used, width);
    if (table->source == NAMES_ASSUMED)
        return error_at(error, place,
                        "the row has %zu cells, which is more than the first; print a header first",
                        used);
    return error_at(error, place,
                    "the row has %zu cells but the header has %zu; put quotes around a cell that "
                    "holds a '%c'",
                    used, width, table->delimiter);
}

/* Decides which kind of item the cells are. `unended` means that the input ends in this line, so
 * the line may be incomplete. */
static Item classify(Table *table, bool unended, Place place, Error *error)
{
    size_t numbers = 0;
    for (size_t i = 0; i < table->count; i++)
        numbers += table->cells[i].kind == VALUE_NUMBER;
    if (cells_in_use(table) == 0)
        return ITEM_BLANK;
    if (is_comment(table))
        return ITEM_COMMENT;
    const bool is_shaped = table_is_shaped_like_row(table);
    const Item as_header =
        is_shaped || unended ? ITEM_OTHER_TEXT : check_as_header(table, numbers, place, error);
    if (as_header != ITEM_OTHER_TEXT)
        return as_header;
    if (unended && numbers > 0 && (!is_shaped || table->last_closed))
        return ITEM_CUT;
    if (!is_shaped && !table->is_whole_file)
        return ITEM_OTHER_TEXT;
    table->last_closed = table->closed;
    return check_row(table, place, error) ? ITEM_ROW : ITEM_BAD;
}

static Item read_line(Table *table, Lines *lines, const char *line, Row *row, Error *error)
{
    const bool unended = lines_unended(lines) && !table->is_whole_file;
    table_split(table, line, table->delimiter);
    const Item item = table->in_quotes ? table_join_lines(table, lines, line) : ITEM_ROW;
    if (item == ITEM_BAD)
        error_at(error, row->place,
                 "a quote opens on this line and does not close; add the closing \"");
    row->may_be_cut = unended && !table->closed && !table->ends_in_quote;
    return item == ITEM_ROW ? classify(table, unended && !table->closed, row->place, error) : item;
}

Item table_next(Table *table, Lines *lines, Row *row, Snippet *first, Error *error)
{
    const Bookmark before = lines_bookmark(lines);
    const char *line = lines_next(lines);
    *row = (Row){&table->header, .place = lines_place(lines)};
    Item item = lines_waiting(lines) ? ITEM_WAITING : ITEM_ENDED;
    table->count = 0;
    if (line && !lines_unended(lines) && split_plain_row(table, line)) {
        item = table->point.certain || note_marks(table, row->place, error) ? ITEM_ROW : ITEM_BAD;
    } else if (line) {
        *first = snippet_of(line);
        item = read_line(table, lines, line, row, error);
    }
    if (line && item == ITEM_WAITING)
        lines_go_back(lines, before);
    lines_release(lines);
    row->values = table->cells;
    row->count = table->count;
    return item;
}
