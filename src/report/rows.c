#include "report/rows.h"

#include "base/memory.h"
#include "base/utf8.h"
#include "text/csv.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { UPRIGHT_NAME_WIDTH = 21, UPRIGHT_DIGITS = 10 };

const char *const FORMAT_NAMES[FORMAT_COUNT] = {"table", "csv", "jsonl"};

/* ---- The row's buffer ---- */

static void spill(Rows *rows)
{
    char *longer = memory_new(rows->spilled + rows->used, 1);
    if (rows->spill)
        memcpy(longer, rows->spill, rows->spilled);
    memcpy(longer + rows->spilled, rows->line, rows->used);
    free(rows->spill);
    rows->spill = longer;
    rows->spilled += rows->used;
    rows->used = 0;
}

/* Where the next `size` bytes go, which are at most ROW_ROOM. */
static inline char *room_for(Rows *rows, size_t size)
{
    if (rows->used + size > ROW_ROOM)
        spill(rows);
    return rows->line + rows->used;
}

static inline void add_char(Rows *rows, char c)
{
    *room_for(rows, 1) = c;
    rows->used++;
}

static void add_text(Rows *rows, const char *text)
{
    for (; *text; text++)
        add_char(rows, *text);
}

static void add_spaces(Rows *rows, int count)
{
    for (; count > 0; count--)
        add_char(rows, ' ');
}

static void end_row(Rows *rows)
{
    if (rows->style.format == FORMAT_JSONL)
        add_char(rows, '}');
    add_char(rows, '\n');
    /* stdio would send a full buffer, in the middle of a row. A pipe takes this much whole or not
     * at all, so that it ends on a whole line whenever carom is stopped. */
    if (rows->unflushed + rows->spilled + rows->used >= PIPE_BUF) {
        fflush(rows->out);
        rows->unflushed = 0;
    }
    rows->unflushed += rows->spilled + rows->used;
    if (rows->spill) {
        spill(rows);
        fwrite(rows->spill, 1, rows->spilled, rows->out);
        free(rows->spill);
        rows->spill = NULL;
    } else {
        fwrite(rows->line, 1, rows->used, rows->out);
    }
    rows->at = rows->used = rows->spilled = 0;
    rows->spaces = 0;
}

/* ---- Values ---- */

static void put_in_table(Rows *rows, const char *text)
{
    const Column *column = &rows->columns[rows->at];
    if (rows->upright) {
        add_text(rows, column->name);
        add_spaces(rows, UPRIGHT_NAME_WIDTH - (int)strlen(column->name));
        add_text(rows, *text ? text : "-");
        add_text(rows, rows->at + 1 < rows->count ? "\n" : "");
        return;
    }
    if (column->width == 0)
        return;
    int width = column->width;
    if (width == NUMBER_COLUMN)
        width = rows->style.digits > 2 ? rows->style.digits + 7 : NUMBER_ALIGNED_WIDTH;
    const int padding = width == LAST_TEXT_COLUMN ? 1 : width - utf8_width(text);
    rows->spaces += (padding > 0 ? padding : 0) + (rows->at > 0);
    if (*text) {
        add_spaces(rows, rows->spaces);
        add_text(rows, text);
        rows->spaces = 0;
    }
}

static void add_key(Rows *rows)
{
    add_text(rows, rows->at == 0 ? "{\"" : ",\"");
    add_text(rows, rows->columns[rows->at].name);
    add_text(rows, "\":");
}

static inline void begin_value(Rows *rows)
{
    if (rows->style.format == FORMAT_JSONL)
        add_key(rows);
    else if (rows->style.format == FORMAT_CSV && rows->at > 0)
        add_char(rows, ',');
}

static inline void end_value(Rows *rows)
{
    if (++rows->at == rows->count)
        end_row(rows);
}

/* Text that needs no quoting in any format. */
static void put_bare(Rows *rows, const char *text)
{
    begin_value(rows);
    if (rows->style.format == FORMAT_TABLE)
        put_in_table(rows, text);
    else
        add_text(rows, text);
    end_value(rows);
}

Rows rows_start(FILE *out, RowStyle style, const Column *columns, size_t count)
{
    Rows rows = {.out = out, .style = style, .columns = columns, .count = count};
    for (size_t i = 0; i < count && style.format != FORMAT_JSONL; i++)
        put_bare(&rows, columns[i].name);
    return rows;
}

Rows rows_start_upright(FILE *out, RowStyle style, const Column *columns, size_t count)
{
    if (style.format != FORMAT_TABLE)
        return rows_start(out, style, columns, count);
    return (Rows){.out = out, .style = style, .columns = columns, .count = count, .upright = true};
}

void rows_whole(Rows *rows, int64_t value)
{
    char text[NUMBER_ROOM];
    *number_put_whole(text, value) = '\0';
    put_bare(rows, text);
}

void rows_absent(Rows *rows, size_t count)
{
    for (; count > 0; count--)
        put_bare(rows, rows->style.format == FORMAT_JSONL ? "null" : "");
}

/* Times, radii and masses repeat from row to row, and positions within an event's. */
static void put_number(Rows *rows, double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    RowMemo *memo = &rows->memos[bits * 0x9E3779B97F4A7C15U >> (64 - ROW_MEMO_BITS)];
    if (memo->bits != bits || memo->length == 0) {
        char *text = memo->digits.text;
        const int digits = rows->style.digits;
        const char *end =
            digits > 0 ? number_put_rounded(text, value, digits) : number_put_exact(text, value);
        memo->bits = bits;
        memo->length = (size_t)(end - text);
    }
    begin_value(rows);
    memcpy(room_for(rows, NUMBER_ROOM), memo->digits.text, NUMBER_ROOM);
    rows->used += memo->length;
    end_value(rows);
}

void rows_number(Rows *rows, double value, double scale)
{
    const bool in_table = rows->style.format == FORMAT_TABLE;
    if (!isfinite(value) || (in_table && !rows->upright && rows->columns[rows->at].width == 0))
        rows_absent(rows, 1);
    else if (!in_table)
        put_number(rows, value);
    else if (rows->style.digits > 0)
        put_bare(rows, number_rounded(value, rows->style.digits).text);
    else if (rows->upright)
        put_bare(rows, number_rounded(number_denoised(value, scale), UPRIGHT_DIGITS).text);
    else
        put_bare(rows, number_aligned(value, scale).text);
}

static void add_json_text(Rows *rows, const char *text)
{
    add_char(rows, '"');
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            add_char(rows, '\\');
        if ((unsigned char)*text < ' ')
            add_text(rows, phrase("\\u%04x", (unsigned)*text).text);
        else
            add_char(rows, *text);
    }
    add_char(rows, '"');
}

static void add_csv_text(Rows *rows, const char *text)
{
    const char *opening = csv_opening(text);
    add_text(rows, opening);
    for (; *text; text++) {
        if (*text == '"')
            add_char(rows, '"');
        add_char(rows, *text);
    }
    if (*opening == '"')
        add_char(rows, '"');
}

void rows_text(Rows *rows, const char *text)
{
    if (!*text) {
        rows_absent(rows, 1);
        return;
    }
    begin_value(rows);
    if (rows->style.format == FORMAT_JSONL)
        add_json_text(rows, text);
    else if (rows->style.format == FORMAT_CSV)
        add_csv_text(rows, text);
    else
        put_in_table(rows, text);
    end_value(rows);
}

void rows_words(Rows *rows, const char *text)
{
    if (rows->style.format == FORMAT_CSV)
        put_bare(rows, text);
    else
        rows_text(rows, text);
}

void rows_label(Rows *rows, const char *text)
{
    enum { EXACT_DIGITS = 15 }; /* that any reader of JSON keeps */
    const char *digits = text + (*text == '-');
    const size_t length = strspn(digits, "0123456789");
    if (length > 0 && length <= EXACT_DIGITS && !digits[length] && (*digits != '0' || !text[1]))
        put_bare(rows, text);
    else
        rows_text(rows, text);
}
