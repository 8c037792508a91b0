#include "read/packed_frame.h"

#include "base/memory.h"
#include "base/text/number.h"

#include <math.h>
#include <string.h>

#define MARK "#packed "
#define FIRST_KEY "\t\"id\"\t"

enum {
    MOST_COLUMNS = 64,
    HEX_DIGITS = 2 * sizeof(double),
    /* The most bytes around one value, besides its key: punctuation, and the digits of a double. */
    VALUE_ROOM = NUMBER_ROOM + 8
};

/* A column that is being read. `next` is the start of its next value. */
typedef struct {
    const char *key, *next, *end;
    size_t key_size;
    bool is_list;
} Column;

/* The JSON so far. */
typedef struct {
    char *text;
    size_t size, capacity;
} Output;

/* Returns the end of the text, with room for `room` more bytes and a NUL. */
static char *room_for(Output *output, size_t room)
{
    if (output->size + room >= output->capacity)
        output->text = memory_reserve(output->text, &output->capacity, output->size + room + 1, 1);
    return output->text + output->size;
}

static void put(Output *output, const char *text, size_t size)
{
    memcpy(room_for(output, size), text, size);
    output->size += size;
}

static void put_text(Output *output, const char *text)
{
    put(output, text, strlen(text));
}

static double from_hex(const char *digits)
{
    unsigned char bytes[sizeof(double)];
    for (size_t i = 0; i < sizeof bytes; i++) {
        /* The low four bits of a digit are its value. For a letter, they are 9 less. */
        const unsigned high = (unsigned char)digits[2 * i], low = (unsigned char)digits[2 * i + 1];
        bytes[i] = (unsigned char)((high % 16 + 9 * (high / 64)) * 16 + low % 16 + 9 * (low / 64));
    }
    double value = 0;
    memcpy(&value, bytes, sizeof value);
    return value;
}

/* Writes a double as Python prints it. A whole number keeps its ".0", because the digits of a
 * column say how precise the column is. */
static char *put_double(char *out, double value)
{
    char *end = number_put_exact(out, value);
    if (fabs(value) < 1e15 && value == (double)(int64_t)value) {
        *end++ = '.';
        *end++ = '0';
    }
    return end;
}

/* Returns the comma or the bracket after an item of a JSON list. */
static const char *end_of_item(const char *at, const char *end)
{
    for (bool is_quoted = false; at < end && (is_quoted || (*at != ',' && *at != ']')); at++) {
        is_quoted ^= *at == '"';
        at += *at == '\\' && at + 1 < end;
    }
    return at;
}

/* Writes the next value of a column with its key, after the character `before`. */
static void put_field(Output *output, Column *column, char before)
{
    const char *value = column->next;
    const char *end = column->is_list ? end_of_item(value, column->end) : value + HEX_DIGITS;
    if (value >= column->end || end > column->end)
        return;
    column->next = end + (column->is_list && end < column->end);
    if (column->is_list && *value == 'n')
        return;
    const size_t size = (size_t)(end - value);
    char *out = room_for(output, column->key_size + size + VALUE_ROOM);
    *out++ = before;
    out = (char *)memcpy(out, column->key, column->key_size) + column->key_size;
    *out++ = ':';
    out = column->is_list ? (char *)memcpy(out, value, size) + size
                          : put_double(out, from_hex(value));
    output->size = (size_t)(out - output->text);
}

/* Reads the columns of one group of balls. `at` is a tab. Returns the position after them. */
static const char *read_columns(const char *at, Column *columns, size_t *count)
{
    for (*count = 0; *at && *count < MOST_COLUMNS; ++*count) {
        if (*count > 0 && strncmp(at, FIRST_KEY, strlen(FIRST_KEY)) == 0)
            break;
        const char *key = at + 1;
        const size_t key_size = strcspn(key, "\t");
        const char *values = key + key_size + (key[key_size] != '\0');
        const bool is_list = *values == '[';
        at = values + strcspn(values, "\t");
        columns[*count] = (Column){key, values + is_list, at, key_size, is_list};
    }
    return at;
}

static bool has_more(const Column *column)
{
    return column->is_list && column->next < column->end && *column->next != ']';
}

bool packed_frame_expand(const char *line, char **json, size_t *capacity)
{
    if (strncmp(line, MARK, strlen(MARK)) != 0)
        return false;
    Output output = {*json, 0, *capacity};
    const char *number = line + strlen(MARK), *at = number + strcspn(number, "\t");
    put_text(&output, "{\"frame\":");
    put(&output, number, (size_t)(at - number));
    put_text(&output, ",\"balls\":[");
    for (const char *separator = ""; *at;) {
        Column columns[MOST_COLUMNS];
        size_t count = 0;
        at = read_columns(at, columns, &count);
        for (; has_more(&columns[0]); separator = ",") {
            put_text(&output, separator);
            for (size_t i = 0; i < count; i++)
                put_field(&output, &columns[i], i == 0 ? '{' : ',');
            put_text(&output, "}");
        }
    }
    put_text(&output, "]}");
    output.text[output.size] = '\0';
    *json = output.text;
    *capacity = output.capacity;
    return true;
}
