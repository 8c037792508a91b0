#include "report/writer.h"

#include "base/memory.h"
#include "base/utf8.h"
#include "read/parse/row.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { VERTICAL_NAME_WIDTH = 21, VERTICAL_DIGITS = 10 };

const char *const FORMAT_NAMES[FORMAT_COUNT] = {"table", "csv", "jsonl"};

/* ---- The row's buffer ---- */

/* Moves the contents of `line` to the end of `spill`, to make room. */
static void spill(RowWriter *writer)
{
    char *longer = memory_new(writer->spilled + writer->used, 1);
    if (writer->spill)
        memcpy(longer, writer->spill, writer->spilled);
    memcpy(longer + writer->spilled, writer->line, writer->used);
    free(writer->spill);
    writer->spill = longer;
    writer->spilled += writer->used;
    writer->used = 0;
}

/* Returns the place for the next `size` bytes of the row. `size` is at most ROW_ROOM. */
static inline char *room_for(RowWriter *writer, size_t size)
{
    if (writer->used + size > ROW_ROOM)
        spill(writer);
    return writer->line + writer->used;
}

static inline void add_char(RowWriter *writer, char c)
{
    *room_for(writer, 1) = c;
    writer->used++;
}

static void add_text(RowWriter *writer, const char *text)
{
    for (; *text; text++)
        add_char(writer, *text);
}

static void add_spaces(RowWriter *writer, int count)
{
    for (; count > 0; count--)
        add_char(writer, ' ');
}

static void end_row(RowWriter *writer)
{
    if (writer->style.format == FORMAT_JSONL)
        add_char(writer, '}');
    add_char(writer, '\n');
    /* stdio would flush a full buffer in the middle of a row. A pipe takes up to PIPE_BUF bytes
     * whole or not at all. So flushing here makes the output end with a whole line, whenever
     * carom is stopped. */
    if (writer->unflushed + writer->spilled + writer->used >= PIPE_BUF) {
        fflush(writer->out);
        writer->unflushed = 0;
    }
    writer->unflushed += writer->spilled + writer->used;
    if (writer->spill) {
        spill(writer);
        fwrite(writer->spill, 1, writer->spilled, writer->out);
        free(writer->spill);
        writer->spill = NULL;
    } else {
        fwrite(writer->line, 1, writer->used, writer->out);
    }
    writer->at = writer->used = writer->spilled = 0;
    writer->spaces = 0;
}

/* ---- Values ---- */

static void put_in_table(RowWriter *writer, const char *text)
{
    const OutputColumn *column = &writer->columns[writer->at];
    if (writer->is_vertical) {
        add_text(writer, column->name);
        add_spaces(writer, VERTICAL_NAME_WIDTH - (int)strlen(column->name));
        add_text(writer, *text ? text : "-");
        add_text(writer, writer->at + 1 < writer->count ? "\n" : "");
        return;
    }
    if (column->width == 0)
        return;
    int width = column->width;
    if (width == NUMBER_COLUMN)
        width = writer->style.digits > 2 ? writer->style.digits + 7 : NUMBER_ALIGNED_WIDTH;
    const int padding = width <= LAST_TEXT_COLUMN ? 1 : width - utf8_width(text);
    writer->spaces += (padding > 0 ? padding : 0) + (writer->at > 0);
    if (*text) {
        add_spaces(writer, writer->spaces);
        add_text(writer, text);
        writer->spaces = 0;
    }
    if (width < LAST_TEXT_COLUMN)
        writer->spaces += LAST_TEXT_COLUMN - width - utf8_width(text);
}

static void add_key(RowWriter *writer)
{
    add_text(writer, writer->at == 0 ? "{\"" : ",\"");
    add_text(writer, writer->columns[writer->at].name);
    add_text(writer, "\":");
}

static inline void begin_value(RowWriter *writer)
{
    if (writer->style.format == FORMAT_JSONL)
        add_key(writer);
    else if (writer->style.format == FORMAT_CSV && writer->at > 0)
        add_char(writer, ',');
}

static inline void end_value(RowWriter *writer)
{
    if (++writer->at == writer->count)
        end_row(writer);
}

/* Writes a value that needs no quoting in any format. */
static void put_bare(RowWriter *writer, const char *text)
{
    begin_value(writer);
    if (writer->style.format == FORMAT_TABLE)
        put_in_table(writer, text);
    else
        add_text(writer, text);
    end_value(writer);
}

RowWriter writer_start(FILE *out, RowStyle style, const OutputColumn *columns, size_t count)
{
    RowWriter writer = {.out = out, .style = style, .columns = columns, .count = count};
    for (size_t i = 0; i < count && style.format != FORMAT_JSONL; i++)
        put_bare(&writer, columns[i].name);
    return writer;
}

RowWriter writer_start_vertical(FILE *out, RowStyle style, const OutputColumn *columns,
                                size_t count)
{
    if (style.format != FORMAT_TABLE)
        return writer_start(out, style, columns, count);
    return (RowWriter){
        .out = out, .style = style, .columns = columns, .count = count, .is_vertical = true};
}

void writer_whole(RowWriter *writer, int64_t value)
{
    char text[NUMBER_ROOM];
    *number_put_whole(text, value) = '\0';
    put_bare(writer, text);
}

void writer_absent(RowWriter *writer, size_t count)
{
    for (; count > 0; count--)
        put_bare(writer, writer->style.format == FORMAT_JSONL ? "null" : "");
}

/* The text of recent numbers is kept and used again. Times, radii and masses repeat from row to
 * row, and positions repeat within the row of an event. */
static void put_number(RowWriter *writer, double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    CachedNumber *cached = &writer->cache[bits * 0x9E3779B97F4A7C15U >> (64 - NUMBER_CACHE_BITS)];
    if (cached->bits != bits || cached->length == 0) {
        char *text = cached->digits.text;
        const int digits = writer->style.digits;
        const char *end =
            digits > 0 ? number_put_rounded(text, value, digits) : number_put_exact(text, value);
        cached->bits = bits;
        cached->length = (size_t)(end - text);
    }
    begin_value(writer);
    memcpy(room_for(writer, NUMBER_ROOM), cached->digits.text, NUMBER_ROOM);
    writer->used += cached->length;
    end_value(writer);
}

void writer_number(RowWriter *writer, double value, double scale)
{
    const bool in_table = writer->style.format == FORMAT_TABLE;
    if (!isfinite(value) ||
        (in_table && !writer->is_vertical && writer->columns[writer->at].width == 0))
        writer_absent(writer, 1);
    else if (!in_table)
        put_number(writer, value);
    else if (writer->style.digits > 0)
        put_bare(writer, number_rounded(value, writer->style.digits).text);
    else if (writer->is_vertical)
        put_bare(writer, number_rounded(number_denoised(value, scale), VERTICAL_DIGITS).text);
    else
        put_bare(writer, number_aligned(value, scale).text);
}

static void add_json_text(RowWriter *writer, const char *text)
{
    add_char(writer, '"');
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            add_char(writer, '\\');
        if ((unsigned char)*text < ' ')
            add_text(writer, phrase("\\u%04x", (unsigned)*text).text);
        else
            add_char(writer, *text);
    }
    add_char(writer, '"');
}

static void add_csv_text(RowWriter *writer, const char *text)
{
    const char *opening = cell_prefix(text);
    add_text(writer, opening);
    for (; *text; text++) {
        if (*text == '"')
            add_char(writer, '"');
        add_char(writer, *text);
    }
    if (*opening == '"')
        add_char(writer, '"');
}

void writer_text(RowWriter *writer, const char *text)
{
    if (!*text) {
        writer_absent(writer, 1);
        return;
    }
    begin_value(writer);
    if (writer->style.format == FORMAT_JSONL)
        add_json_text(writer, text);
    else if (writer->style.format == FORMAT_CSV)
        add_csv_text(writer, text);
    else
        put_in_table(writer, text);
    end_value(writer);
}

void writer_unquoted_text(RowWriter *writer, const char *text)
{
    if (writer->style.format == FORMAT_CSV)
        put_bare(writer, text);
    else
        writer_text(writer, text);
}

void writer_label(RowWriter *writer, const char *text)
{
    enum { EXACT_DIGITS = 15 }; /* every JSON reader keeps this many digits exactly */
    const char *digits = text + (*text == '-');
    const size_t length = strspn(digits, "0123456789");
    if (length > 0 && length <= EXACT_DIGITS && !digits[length] && (*digits != '0' || !text[1]))
        put_bare(writer, text);
    else
        writer_text(writer, text);
}
