#include "read/parse/row.h"

#include "base/text/words.h"
#include "base/utf8.h"
#include "read/parse/colour.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

Value value_of(const char *text, bool commas)
{
    static const char *const NULLS[] = {"null", "none", "undefined"};
    Value value = {*text ? VALUE_NUMBER : VALUE_EMPTY, .text = text};
    const bool is_word = isalpha((unsigned char)*text);
    if (is_word && words_find(WORDS(NULLS), text) >= 0)
        return (Value){VALUE_NULL, .text = text};
    const bool may_be_number = !is_word || strchr("nNiI", *text); /* NaN and inf are numbers */
    if (!*text || (may_be_number && numeral_parse(text, &value.numeral)))
        return value;
    const char *comma = commas && may_be_number ? strchr(text, ',') : NULL;
    if (!comma || !numeral_parse(phrase("%.*s.%s", (int)(comma - text), text, comma + 1).text,
                                 &value.numeral))
        value.kind = VALUE_TEXT;
    return value;
}

Snippet snippet_of(const char *line)
{
    Snippet excerpt = {""};
    line += strspn(line, " \t");
    memcpy(excerpt.text, line, strnlen(line, sizeof excerpt.text - 1));
    return excerpt;
}

double row_number(const Row *row, size_t column)
{
    const Value *value = row_value(row, column);
    return value->kind == VALUE_NUMBER ? value->numeral.value : NAN;
}

bool row_ends_before(const Row *row, size_t column)
{
    return header_has(row->header, column) && row->header->headings[column].position >= row->count;
}

bool row_reject(const Row *row, size_t column, Error *error)
{
    const Heading heading = row->header->headings[column];
    const Phrase name = heading.match == MATCH_NAME || heading.match == MATCH_NONE
                            ? phrase("%s", row->header->schema->columns[column].name)
                            : quoted(row->header->names[heading.position]);
    const Value *value = row_value(row, column);
    if (value->kind == VALUE_EMPTY)
        return error_at(error, row->place, "the row has no value for %s", name.text);
    const char *hint = "";
    if (strchr(value->text, ','))
        hint = "; leave out thousands separators";
    else if (value->kind == VALUE_NULL)
        hint = "; the field may have another name in your program";
    return error_at(error, row->place, "%s needs a plain number, not %s%s", name.text,
                    quoted(value->text).text, hint);
}

Colour row_colour(const Row *row)
{
    if (header_has(row->header, COLUMN_COLOUR))
        return colour_from_css(row_value(row, COLUMN_COLOUR)->text);
    if (!header_has(row->header, COLUMN_RED))
        return COLOUR_NONE;
    const double red = row_number(row, COLUMN_RED), green = row_number(row, COLUMN_GREEN),
                 blue = row_number(row, COLUMN_BLUE);
    const double scale = red <= 1 && green <= 1 && blue <= 1 ? 255 : 1;
    return isfinite(red + green + blue) ? colour_from_rgb(scale * red, scale * green, scale * blue)
                                        : COLOUR_NONE;
}

/* ---- The cells of a spreadsheet ---- */

bool cell_is_error(const char *cell)
{
    static const char *const NAMES[] = {"#DIV/0!",   "#N/A",      "#NAME?",       "#NULL!",
                                        "#NUM!",     "#REF!",     "#VALUE!",      "#SPILL!",
                                        "#CALC!",    "#ERROR!",   "#FIELD!",      "#BUSY!",
                                        "#BLOCKED!", "#CONNECT!", "#GETTING_DATA"};
    return *cell == '#' && words_find(WORDS(NAMES), cell) >= 0;
}

bool cell_looks_like_error(const char *cell)
{
    if (*cell != '#' || strpbrk(cell, " 123456789abcdefghijklmnopqrstuvwxyz"))
        return false;
    const size_t length = strlen(cell);
    const bool too_narrow = length >= 3 && strspn(cell, "#") == length;
    return too_narrow || strpbrk(cell, "!?/") || strcmp(cell, "#NV") == 0;
}

/* Whether a spreadsheet would read the text as a formula, so that it needs an apostrophe in
 * front. */
static bool looks_like_formula(const char *text)
{
    const char first = *utf8_skip_spaces(text + strspn(text, "'"));
    return first && strchr("=+-@", first);
}

const char *cell_prefix(const char *text)
{
    if (text[strcspn(text, "\",;|")])
        return looks_like_formula(text) ? "\"'" : "\"";
    return looks_like_formula(text) ? "'" : "";
}

const char *cell_without_apostrophe(const char *text)
{
    return text + (*text == '\'' && looks_like_formula(text));
}
