#include "text/lines.h"

#include "base/memory.h"
#include "base/utf8.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { CHUNK = 65536, DOS_END_OF_FILE = 0x1A, REPLACEMENT = 0xFFFD };

/* The input passes through `bytes`, a chunk at a time, into `text`, where lines are found. */
struct Lines {
    FILE *file; /* or NULL, for the descriptor */
    int descriptor;
    bool blocks;
    bool (*was_cut_off)(void); /* or NULL */
    FILE *copy;                /* or NULL */
    const char *name;
    size_t longest;
    bool drained; /* the input has no more bytes, and never will */
    int read_error;
    size_t unit_size; /* bytes in a code unit; 0 until the encoding is known */
    bool big_endian;
    char *text; /* ends in a NUL, at `end` */
    size_t capacity;
    size_t start, searched, end; /* the next line has no line end before `searched` */
    size_t ascii_from;
    bool after_cr, waiting, failed;
    Error failure;
    size_t read, given; /* lines taken from the text, and handed out */
    size_t unended;
    char *current;
    size_t current_capacity;
    char *peeked[LINES_MOST_PEEKED]; /* line n, from 0, waits at n % LINES_MOST_PEEKED */
    size_t byte_count;
    unsigned char bytes[CHUNK];
};

Lines *lines_open_descriptor(int descriptor, const char *name)
{
    Lines *lines = memory_new(1, sizeof *lines);
    lines->descriptor = descriptor;
    lines->name = name;
    lines->longest = LINES_LONGEST;
    lines->text = memory_new(1, 1);
    return lines;
}

Lines *lines_open(FILE *file, const char *name)
{
    Lines *lines = lines_open_descriptor(-1, name);
    lines->file = file;
    return lines;
}

static void forget_peeked(Lines *lines, size_t from)
{
    while (lines->read > from)
        free(lines->peeked[--lines->read % LINES_MOST_PEEKED]);
}

void lines_close(Lines *lines)
{
    forget_peeked(lines, lines->given);
    free(lines->current);
    free(lines->text);
    free(lines);
}

/* ---- From bytes to text ---- */

/* O_NONBLOCK is shared with other processes, so it is neither set nor relied on. */
static bool await_input(int descriptor, bool blocks)
{
    return poll(&(struct pollfd){descriptor, POLLIN, 0}, 1, blocks ? -1 : 0) > 0;
}

static void read_bytes(Lines *lines)
{
    unsigned char *room = lines->bytes + lines->byte_count;
    const size_t size = CHUNK - lines->byte_count;
    if (lines->file) {
        const size_t count = fread(room, 1, size, lines->file);
        lines->byte_count += count;
        if (ferror(lines->file) && errno == EAGAIN) {
            clearerr(lines->file);
            await_input(fileno(lines->file), true);
            return;
        }
        lines->drained = count < size;
        lines->read_error = ferror(lines->file) ? errno : 0;
        return;
    }
    const bool ready = await_input(lines->descriptor, lines->blocks);
    const ssize_t count = ready ? read(lines->descriptor, room, size) : -1;
    if (count > 0) {
        lines->byte_count += (size_t)count;
    } else if (!ready || (count < 0 && (errno == EAGAIN || errno == EINTR))) {
        lines->waiting = !lines->blocks;
    } else {
        lines->drained = true;
        lines->read_error = count < 0 ? errno : 0;
    }
}

/* Returns the size of the byte-order mark. Decides nothing while more bytes could change it. */
static size_t detect_encoding(Lines *lines)
{
    static const struct {
        const char *mark;
        size_t size, unit_size;
        bool big_endian;
    } MARKS[] = {
        {"\xEF\xBB\xBF", 3, 1, false}, {"\xFF\xFE\0\0", 4, 4, false}, {"\0\0\xFE\xFF", 4, 4, true},
        {"\xFF\xFE", 2, 2, false},     {"\xFE\xFF", 2, 2, true},
    };
    const unsigned char *head = lines->bytes;
    const size_t count = lines->byte_count;
    for (size_t i = 0; i < COUNT_OF(MARKS); i++) {
        if (count >= MARKS[i].size && memcmp(head, MARKS[i].mark, MARKS[i].size) == 0) {
            lines->unit_size = MARKS[i].unit_size;
            lines->big_endian = MARKS[i].big_endian;
            return MARKS[i].size;
        }
        const bool may_become_mark = count < MARKS[i].size && !memcmp(head, MARKS[i].mark, count);
        if (!lines->drained && (may_become_mark || count < 2))
            return 0;
    }
    /* Without a mark, UTF-16 shows as a first character with one zero byte. */
    lines->big_endian = head[0] == 0;
    lines->unit_size = count >= 2 && lines->big_endian != (head[1] == 0) ? 2 : 1;
    return 0;
}

static uint32_t unit_at(const Lines *lines, size_t at)
{
    uint32_t unit = 0;
    for (size_t i = 0; i < lines->unit_size; i++)
        unit = unit << 8 | lines->bytes[at + (lines->big_endian ? i : lines->unit_size - 1 - i)];
    return unit;
}

/* Appends the whole characters from `at` on, as UTF-8, and returns where they end. */
static size_t append_wide(Lines *lines, size_t at)
{
    const size_t size = lines->unit_size;
    for (; at + size <= lines->byte_count; at += size) {
        uint32_t code = unit_at(lines, at);
        if (code >= 0xD800 && code < 0xDC00) {
            const bool has_next = at + 2 * size <= lines->byte_count;
            if (!has_next && !lines->drained)
                break;
            const uint32_t low = has_next ? unit_at(lines, at + size) : 0;
            if (low >= 0xDC00 && low <= 0xDFFF) {
                code = 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
                at += size;
            }
        }
        const bool valid = code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
        lines->end += utf8_put(valid ? code : REPLACEMENT, lines->text + lines->end);
    }
    return at;
}

static bool is_ascii(const unsigned char *bytes, size_t count)
{
    uint64_t all = 0, eight = 0;
    size_t at = 0;
    for (; at + sizeof eight <= count; at += sizeof eight) {
        memcpy(&eight, bytes + at, sizeof eight);
        all |= eight;
    }
    for (; at < count; at++)
        all |= bytes[at];
    return (all & UINT64_C(0x8080808080808080)) == 0;
}

static size_t append_narrow(Lines *lines, size_t at)
{
    const size_t count = lines->byte_count - at;
    memcpy(lines->text + lines->end, lines->bytes + at, count);
    lines->end += count;
    if (!is_ascii(lines->bytes + at, count))
        lines->ascii_from = lines->end;
    return lines->byte_count;
}

/* Drops the lines that were taken, and makes room for a chunk, which UTF-8 may lengthen. */
static void make_room(Lines *lines)
{
    const size_t taken = lines->start;
    if (taken > 0)
        memmove(lines->text, lines->text + taken, lines->end - taken + 1);
    lines->start = 0;
    lines->searched -= taken;
    lines->end -= taken;
    lines->ascii_from -= lines->ascii_from < taken ? lines->ascii_from : taken;
    lines->text = memory_reserve(lines->text, &lines->capacity, lines->end + 2 * CHUNK, 1);
}

static void add_text(Lines *lines)
{
    read_bytes(lines);
    size_t used = lines->unit_size == 0 ? detect_encoding(lines) : 0;
    if (lines->unit_size == 0)
        return;
    make_room(lines);
    used = lines->unit_size == 1 ? append_narrow(lines, used) : append_wide(lines, used);
    lines->text[lines->end] = '\0';
    lines->byte_count -= used;
    memmove(lines->bytes, lines->bytes + used, lines->byte_count);
}

/* ---- From text to lines ---- */

static bool fail(Lines *lines, size_t line, const char *cause)
{
    lines->failed = true;
    lines->waiting = false;
    return error_at(&lines->failure, (Place){lines->name, line}, "%s", cause);
}

static bool fail_as_too_long(Lines *lines)
{
    return fail(lines, lines->read + 1,
                phrase("the line is longer than the limit of %zu bytes", lines->longest).text);
}

/* Moves `searched` to the end of the next line, or of the input. */
static bool find_line_end(Lines *lines)
{
    for (lines->waiting = false; !lines->failed && !lines->waiting; add_text(lines)) {
        if (lines->after_cr && lines->start < lines->end) {
            lines->start += lines->text[lines->start] == '\n';
            lines->searched = lines->start;
            lines->after_cr = false;
        }
        lines->searched += strcspn(lines->text + lines->searched, "\r\n");
        if (lines->searched - lines->start > lines->longest)
            return fail_as_too_long(lines);
        if (lines->searched < lines->end)
            return lines->text[lines->searched] ||
                   fail(lines, lines->read + 1,
                        "this is a binary file, not text; save it as plain text or CSV");
        if (lines->read_error != 0)
            return fail(lines, 0, phrase("cannot read: %s", strerror(lines->read_error)).text);
        if (lines->drained)
            return true;
    }
    return false;
}

static void copy_as_valid_utf8(const char *raw, char *out)
{
    while (*raw) {
        if ((unsigned char)*raw < 0x80)
            *out++ = *raw++;
        else
            out += utf8_put(utf8_next(&raw), out);
    }
    *out = '\0';
}

/* Copies the next line of the text to *line, which is made large enough. */
static bool take_line(Lines *lines, char **line, size_t *capacity)
{
    if (!find_line_end(lines))
        return false;
    char *raw = lines->text + lines->start;
    size_t length = lines->searched - lines->start;
    const bool only_ascii = lines->start >= lines->ascii_from, last = !raw[length];
    lines->after_cr = raw[length] == '\r';
    lines->searched += !last;
    lines->start = lines->searched;
    if (last && length > 0 && raw[length - 1] == DOS_END_OF_FILE)
        length--;
    if (last && (length == 0 || (lines->was_cut_off && lines->was_cut_off())))
        return false;
    raw[length] = '\0';
    /* A stray byte becomes at most three. */
    *line = memory_reserve(*line, capacity, (only_ascii ? length : 3 * length) + 1, 1);
    if (only_ascii)
        memcpy(*line, raw, length + 1);
    else
        copy_as_valid_utf8(raw, *line);
    if (lines->copy && !ferror(lines->copy))
        fprintf(lines->copy, last ? "%s" : "%s\n", *line);
    lines->read++;
    lines->unended = last ? lines->read : 0;
    return true;
}

const char *lines_peek(Lines *lines, size_t ahead)
{
    if (ahead >= LINES_MOST_PEEKED)
        return NULL;
    while (lines->read <= lines->given + ahead) {
        char **slot = &lines->peeked[lines->read % LINES_MOST_PEEKED];
        *slot = NULL;
        if (!take_line(lines, slot, &(size_t){0}))
            return NULL;
    }
    return lines->peeked[(lines->given + ahead) % LINES_MOST_PEEKED];
}

char *lines_next(Lines *lines)
{
    if (lines->given < lines->read) {
        free(lines->current);
        lines->current = lines->peeked[lines->given % LINES_MOST_PEEKED];
        lines->current_capacity = 0;
    } else if (!take_line(lines, &lines->current, &lines->current_capacity)) {
        return NULL;
    }
    lines->given++;
    return lines->current;
}

void lines_set_longest(Lines *lines, size_t longest)
{
    lines->longest = longest;
    for (size_t n = lines->given; n < lines->read; n++) {
        if (strlen(lines->peeked[n % LINES_MOST_PEEKED]) > longest) {
            forget_peeked(lines, n);
            fail_as_too_long(lines);
        }
    }
}

void lines_set_blocking(Lines *lines, bool blocks)
{
    lines->blocks = blocks;
}

void lines_drop_unended_if(Lines *lines, bool (*was_cut_off)(void))
{
    lines->was_cut_off = was_cut_off;
}

void lines_copy_to(Lines *lines, FILE *copy)
{
    lines->copy = copy;
}

bool lines_waiting(const Lines *lines)
{
    return lines->waiting;
}

Place lines_place(const Lines *lines)
{
    return (Place){lines->name, lines->given};
}

size_t lines_unended(const Lines *lines)
{
    return lines->unended;
}

bool lines_finished(const Lines *lines, Error *error)
{
    if (lines->failed)
        *error = lines->failure;
    return !lines->failed;
}
