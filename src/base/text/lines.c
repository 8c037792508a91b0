#include "base/text/lines.h"

#include "base/memory.h"
#include "base/utf8.h"

#include <errno.h>
#include <iconv.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { CHUNK = 65536, DOS_END_OF_FILE = 0x1A, REPLACEMENT = 0xFFFD };

/* An encoding that is recognized by its byte-order mark. */
typedef struct {
    const char *mark; /* the byte-order mark */
    size_t size; /* the size of the mark in bytes; for UTF-16 and UTF-32, also of one code unit */
    const char *name; /* the name for iconv_open(); NULL for UTF-8, which needs no converter */
} Encoding;

/* UTF-32LE must come before UTF-16LE, because its mark starts with the same two bytes. */
static const Encoding ENCODINGS[] = {
    {"\xFF\xFE\0\0", 4, "UTF-32LE"}, {"\0\0\xFE\xFF", 4, "UTF-32BE"}, {"\xFF\xFE", 2, "UTF-16LE"},
    {"\xFE\xFF", 2, "UTF-16BE"},     {"\xEF\xBB\xBF", 3, NULL},
};
static const Encoding *const UTF_8 = &ENCODINGS[COUNT_OF(ENCODINGS) - 1];

/* The input is read into `bytes`, one chunk at a time. It is then converted and appended to `text`,
 * which is split into lines. An "offset" counts from the start of all text, and an "index" from the
 * start of `text`. */
struct Lines {
    FILE *file; /* NULL when reading from the descriptor */
    int descriptor;
    bool blocks;
    bool (*was_cut_off)(void);                            /* or NULL */
    bool (*ended_well)(const void *writer, Error *error); /* or NULL */
    const void *writer;
    LineExpander *expand; /* or NULL */
    FILE *copy;           /* gets a copy of each line; or NULL */
    const char *name;
    bool drained;             /* the input has ended, so no more bytes will come */
    int read_error;           /* errno of a failed read, or 0 */
    const Encoding *encoding; /* NULL until the first bytes have been seen */
    iconv_t converter;        /* valid only if `has_converter` */
    bool has_converter;

    char *text; /* has a NUL at the index `end` */
    size_t capacity;
    uint64_t dropped;    /* the offset of text[0]; earlier text has been discarded */
    uint64_t ascii_from; /* all text from this offset on is ASCII */
    /* Indexes. The next line begins at `start`, and has no line end before `searched`. */
    size_t start, searched, end;
    size_t bookmarks;   /* the number of bookmarks that are not yet released */
    uint64_t kept_from; /* the offset of the first of those bookmarks */
    bool after_cr, waiting, failed, writer_failed, unended;
    Error failure;
    size_t line, furthest_line; /* the current line's number, and the highest number so far */
    char *current;              /* the copy of the current line that the caller may change */
    char *expanded;             /* the result of `expand` */
    size_t current_capacity, expanded_capacity;
    uint64_t current_offset;
    size_t byte_count; /* the number of bytes in `bytes` that are not yet converted */
    char bytes[CHUNK];
};

Lines *lines_open_descriptor(int descriptor, const char *name)
{
    Lines *lines = memory_new(1, sizeof *lines);
    lines->descriptor = descriptor;
    lines->name = name;
    lines->text = memory_new(1, 1);
    return lines;
}

Lines *lines_open(FILE *file, const char *name)
{
    Lines *lines = lines_open_descriptor(-1, name);
    lines->file = file;
    return lines;
}

void lines_close(Lines *lines)
{
    if (lines->has_converter)
        iconv_close(lines->converter);
    free(lines->current);
    free(lines->expanded);
    free(lines->text);
    free(lines);
}

/* ---- From bytes to text ---- */

/* Returns whether the descriptor can be read. This uses poll() and not O_NONBLOCK, because that
 * flag is shared with other processes. */
static bool await_input(int descriptor, bool blocks)
{
    return poll(&(struct pollfd){descriptor, POLLIN, 0}, 1, blocks ? -1 : 0) > 0;
}

/* Appends more of the input to `bytes`. Sets `drained` or `waiting` if there is no more. */
static void read_bytes(Lines *lines)
{
    char *room = lines->bytes + lines->byte_count;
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

static void set_encoding(Lines *lines, const Encoding *encoding)
{
    lines->encoding = encoding;
    if (!encoding->name)
        return;
    lines->converter = iconv_open("UTF-8", encoding->name);
    lines->has_converter = (intptr_t)lines->converter != -1;
}

static bool lacks_converter(const Lines *lines)
{
    return lines->encoding && lines->encoding->name && !lines->has_converter;
}

/* Chooses the encoding by the byte-order mark, and returns the size of the mark. Input without a
 * mark is UTF-8. The encoding stays unknown while the bytes so far could be the start of a mark. */
static size_t find_encoding(Lines *lines)
{
    const char *head = lines->bytes;
    const size_t count = lines->byte_count;
    for (const Encoding *known = ENCODINGS; known < ENCODINGS + COUNT_OF(ENCODINGS); known++) {
        const bool matches_so_far =
            !memcmp(head, known->mark, count < known->size ? count : known->size);
        if (matches_so_far && count >= known->size) {
            set_encoding(lines, known);
            return known->size;
        }
        if (matches_so_far && !lines->drained)
            return 0;
    }
    set_encoding(lines, UTF_8);
    return 0;
}

/* Converts `bytes` from the index `at` on, and appends the result to `text`. An invalid code unit
 * becomes U+FFFD. Returns the index after the last whole character. */
static size_t append_converted(Lines *lines, size_t at)
{
    char *in = lines->bytes + at, *out = lines->text + lines->end;
    size_t left = lines->byte_count - at;
    while (iconv(lines->converter, &in, &left, &out, &(size_t){2 * left}) == (size_t)-1 &&
           errno == EILSEQ) {
        out += utf8_put(REPLACEMENT, out);
        in += lines->encoding->size;
        left -= lines->encoding->size;
    }
    lines->end = (size_t)(out - lines->text);
    return lines->byte_count - left;
}

static bool is_ascii(const char *bytes, size_t count)
{
    uint64_t all = 0, eight = 0;
    size_t at = 0;
    for (; at + sizeof eight <= count; at += sizeof eight) {
        memcpy(&eight, bytes + at, sizeof eight);
        all |= eight;
    }
    for (; at < count; at++)
        all |= (unsigned char)bytes[at];
    return (all & UINT64_C(0x8080808080808080)) == 0;
}

/* Appends `bytes` from the index `at` on to `text`, unchanged. Returns the index after them. */
static size_t append_unconverted(Lines *lines, size_t at)
{
    const size_t count = lines->byte_count - at;
    memcpy(lines->text + lines->end, lines->bytes + at, count);
    lines->end += count;
    if (!is_ascii(lines->bytes + at, count))
        lines->ascii_from = lines->dropped + lines->end;
    return lines->byte_count;
}

/* Discards the text that will not be read again, and makes room for one more chunk. A chunk may
 * grow when it is converted to UTF-8. */
static void make_room(Lines *lines)
{
    const size_t discarded =
        lines->bookmarks > 0 ? (size_t)(lines->kept_from - lines->dropped) : lines->start;
    if (discarded > 0)
        memmove(lines->text, lines->text + discarded, lines->end - discarded + 1);
    lines->dropped += discarded;
    lines->start -= discarded;
    lines->searched -= discarded;
    lines->end -= discarded;
    lines->text = memory_reserve(lines->text, &lines->capacity, lines->end + 2 * CHUNK, 1);
}

static void add_text(Lines *lines)
{
    read_bytes(lines);
    size_t used = lines->encoding ? 0 : find_encoding(lines);
    if (!lines->encoding || lacks_converter(lines))
        return;
    make_room(lines);
    used = lines->encoding->name ? append_converted(lines, used) : append_unconverted(lines, used);
    lines->text[lines->end] = '\0';
    lines->byte_count -= used;
    memmove(lines->bytes, lines->bytes + used, lines->byte_count);
}

/* ---- From text to lines ---- */

static bool fail(Lines *lines, size_t line, Phrase cause)
{
    lines->failed = true;
    return error_at(&lines->failure, (Place){lines->name, line}, "%s", cause.text);
}

/* Moves `searched` to the end of the next line, or to the end of the input. Returns false after a
 * failure, and when the line has not arrived yet. */
static bool find_line_end(Lines *lines)
{
    for (lines->waiting = false; !lines->waiting; add_text(lines)) {
        if (lacks_converter(lines))
            return fail(lines, 0,
                        phrase("the text is in %s, and this system has no converter for that "
                               "encoding; save it as UTF-8",
                               lines->encoding->name));
        if (lines->after_cr && lines->start < lines->end) {
            lines->start += lines->text[lines->start] == '\n';
            lines->searched = lines->start;
            lines->after_cr = false;
        }
        lines->searched += strcspn(lines->text + lines->searched, "\r\n");
        if (lines->searched - lines->start > LINES_LONGEST)
            return fail(lines, lines->line + 1,
                        phrase("the line is longer than the limit of %d bytes", LINES_LONGEST));
        if (lines->searched < lines->end)
            return lines->text[lines->searched] ||
                   fail(lines, lines->line + 1,
                        phrase("this is a binary file, or UTF-16 text without a byte-order mark; "
                               "save it as plain text or CSV in UTF-8"));
        if (lines->drained && lines->ended_well) { /* a terminal's read error only means its end */
            lines->failed = lines->writer_failed =
                !lines->ended_well(lines->writer, &lines->failure);
            return !lines->failed;
        }
        if (lines->read_error != 0)
            return fail(lines, 0, phrase("cannot read: %s", strerror(lines->read_error)));
        if (lines->drained)
            return true;
    }
    return false;
}

/* Copies the next line of the text to `current`, as valid UTF-8. */
static void copy_line(Lines *lines, size_t length)
{
    const char *raw = lines->text + lines->start, *end = raw + length;
    const bool only_ascii = lines_offset(lines) >= lines->ascii_from;
    /* An invalid byte becomes up to three bytes. */
    const size_t most = only_ascii ? length : 3 * length;
    char *out = lines->current =
        memory_reserve(lines->current, &lines->current_capacity, most + 1, 1);
    if (only_ascii)
        out = (char *)memcpy(out, raw, length) + length;
    while (!only_ascii && raw < end) {
        if ((unsigned char)*raw < 0x80)
            *out++ = *raw++;
        else
            out += utf8_put(utf8_next(&raw), out);
    }
    *out = '\0';
}

char *lines_next(Lines *lines)
{
    if (!find_line_end(lines))
        return NULL;
    const char ending = lines->text[lines->searched];
    size_t length = lines->searched - lines->start;
    if (!ending && length > 0 && lines->text[lines->searched - 1] == DOS_END_OF_FILE)
        length--;
    if (!ending && (length == 0 || (lines->was_cut_off && lines->was_cut_off())))
        return NULL;
    copy_line(lines, length);
    const bool is_expanded =
        lines->expand && lines->expand(lines->current, &lines->expanded, &lines->expanded_capacity);
    char *line = is_expanded ? lines->expanded : lines->current;
    lines->current_offset = lines_offset(lines);
    lines->after_cr = ending == '\r';
    lines->unended = !ending;
    lines->searched += ending != '\0';
    lines->start = lines->searched;
    if (++lines->line > lines->furthest_line) {
        lines->furthest_line = lines->line;
        if (lines->copy && !ferror(lines->copy))
            fprintf(lines->copy, ending ? "%s\n" : "%s", line);
    }
    return line;
}

Bookmark lines_bookmark(Lines *lines)
{
    if (lines->bookmarks++ == 0)
        lines->kept_from = lines_offset(lines);
    return (Bookmark){lines_offset(lines), lines->line, lines->after_cr};
}

void lines_go_back(Lines *lines, Bookmark bookmark)
{
    lines->start = lines->searched = (size_t)(bookmark.offset - lines->dropped);
    lines->line = bookmark.line;
    lines->after_cr = bookmark.after_cr;
    lines->failed = lines->unended = false; /* reading on will find either of them again */
}

void lines_release(Lines *lines)
{
    lines->bookmarks--;
}

void lines_set_blocking(Lines *lines, bool blocks)
{
    lines->blocks = blocks;
}

void lines_drop_unended_if(Lines *lines, bool (*was_cut_off)(void))
{
    lines->was_cut_off = was_cut_off;
}

void lines_ask_at_end(Lines *lines, bool (*ended_well)(const void *writer, Error *error),
                      const void *writer)
{
    lines->ended_well = ended_well;
    lines->writer = writer;
}

bool lines_writer_failed(const Lines *lines)
{
    return lines->writer_failed;
}

void lines_expand_with(Lines *lines, LineExpander *expand)
{
    lines->expand = expand;
}

void lines_copy_to(Lines *lines, FILE *copy)
{
    lines->copy = copy;
}

Phrase lines_latest(const Lines *lines)
{
    const char *raw = lines->text + (lines->current_offset - lines->dropped);
    return phrase("%.*s", (int)strcspn(raw, "\r\n"), raw);
}

Place lines_place(const Lines *lines)
{
    return (Place){lines->name, lines->line};
}

bool lines_unended(const Lines *lines)
{
    return lines->unended;
}

uint64_t lines_offset(const Lines *lines)
{
    return lines->dropped + lines->start;
}

bool lines_waiting(const Lines *lines)
{
    return lines->waiting;
}

bool lines_finished(const Lines *lines, Error *error)
{
    if (lines->failed)
        *error = lines->failure;
    return !lines->failed;
}
