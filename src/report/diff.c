#include "report/diff.h"

#include "base/memory.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { CONTEXT_LINES = 3 };

/* Line i goes from starts[i] up to starts[i + 1]. */
typedef struct {
    const char **starts;
    size_t count;
} TextLines;

/* A line of the diff: ' ' for a line of both texts, '-' for an old one, and '+' for a new one. */
typedef struct {
    char mark;
    size_t old_line, new_line; /* the lines of each text that come before it */
} DiffLine;

static TextLines lines_of(const char *text)
{
    TextLines lines = {NULL, 0};
    for (size_t capacity = 0;; lines.count++) {
        lines.starts = memory_reserve(lines.starts, &capacity, lines.count + 1, sizeof text);
        lines.starts[lines.count] = text;
        if (!*text)
            return lines;
        text += strcspn(text, "\n");
        text += *text == '\n';
    }
}

static size_t length_of(const TextLines *text, size_t line)
{
    return (size_t)(text->starts[line + 1] - text->starts[line]);
}

/* The two ends count as equal lines. */
static bool are_equal(const TextLines texts[2], size_t old_line, size_t new_line)
{
    if (old_line >= texts[0].count || new_line >= texts[1].count)
        return old_line == texts[0].count && new_line == texts[1].count;
    return length_of(&texts[0], old_line) == length_of(&texts[1], new_line) &&
           memcmp(texts[0].starts[old_line], texts[1].starts[new_line],
                  length_of(&texts[0], old_line)) == 0;
}

/* Whether two equal lines are a good place for a change to end. An empty line or a brace matches in
 * too many places, so the next line must then match too. */
static bool ends_change(const TextLines texts[2], size_t old_line, size_t new_line)
{
    if (!are_equal(texts, old_line, new_line))
        return false;
    return old_line == texts[0].count ||
           strspn(texts[0].starts[old_line], " \t\r\n{}") < length_of(&texts[0], old_line) ||
           are_equal(texts, old_line + 1, new_line + 1);
}

/* Finds the fewest lines to remove and to add, after which the texts agree again. */
static void measure_change(const TextLines texts[2], DiffLine at, size_t *removed, size_t *added)
{
    for (size_t both = 1;; both++) {
        for (*removed = 0; *removed <= both; ++*removed) {
            *added = both - *removed;
            if (ends_change(texts, at.old_line + *removed, at.new_line + *added))
                return;
        }
    }
}

/* Fills in `lines`, with one more entry for the end. Returns their number. */
static size_t compare(const TextLines texts[2], DiffLine *lines)
{
    size_t count = 0, removed = 0, added = 0;
    DiffLine at = {' ', 0, 0};
    while (at.old_line < texts[0].count || at.new_line < texts[1].count) {
        if (removed + added == 0 && !are_equal(texts, at.old_line, at.new_line))
            measure_change(texts, at, &removed, &added);
        at.mark = (char)(removed > 0 ? '-' : added > 0 ? '+' : ' ');
        lines[count++] = at;
        removed -= at.mark == '-';
        added -= at.mark == '+';
        at.old_line += at.mark != '+';
        at.new_line += at.mark != '-';
    }
    lines[count] = at;
    return count;
}

static void write_hunk(FILE *out, const TextLines texts[2], const DiffLine *first,
                       const DiffLine *end)
{
    fprintf(out, "@@ -%zu,%zu +%zu,%zu @@\n", first->old_line + 1, end->old_line - first->old_line,
            first->new_line + 1, end->new_line - first->new_line);
    for (const DiffLine *each = first; each < end; each++) {
        const TextLines *text = &texts[each->mark == '+'];
        const size_t line = each->mark == '+' ? each->new_line : each->old_line;
        fputc(each->mark, out);
        fwrite(text->starts[line], 1, length_of(text, line), out);
        if (text->starts[line + 1][-1] != '\n')
            fputs("\n\\ No newline at end of file\n", out);
    }
}

/* Writes a name as git does: in quotes if it has a character that would end the name or the line.
 */
static void write_name(FILE *out, const char *start, const char *name)
{
    bool is_plain = true;
    for (const char *at = name; *at; at++)
        is_plain &= (unsigned char)*at >= ' ' && !strchr("\"\\", *at);
    fprintf(out, "%.4s%s%s", start, is_plain ? "" : "\"", start + 4);
    for (const char *at = name; *at; at++)
        fprintf(out, (unsigned char)*at < ' ' || strchr("\"\\", *at) ? "\\%03o" : "%c", *at);
    fputs(!is_plain ? "\"\n" : strchr(name, ' ') ? "\t\n" : "\n", out);
}

void diff_write(FILE *out, const char *name, const char *old_text, const char *new_text)
{
    const TextLines texts[2] = {lines_of(old_text), lines_of(new_text)};
    DiffLine *lines = memory_new(texts[0].count + texts[1].count + 1, sizeof *lines);
    const size_t count = compare(texts, lines);
    write_name(out, "--- a/", name);
    write_name(out, "+++ b/", name);
    for (size_t first = 0; first < count; first++) {
        if (lines[first].mark == ' ')
            continue;
        size_t last = first;
        for (size_t i = first; i < count && i <= last + 2 * (size_t)CONTEXT_LINES + 1; i++)
            last = lines[i].mark == ' ' ? last : i;
        write_hunk(out, texts, &lines[first > CONTEXT_LINES ? first - CONTEXT_LINES : 0],
                   &lines[last + CONTEXT_LINES < count ? last + CONTEXT_LINES + 1 : count]);
        first = last;
    }
    free(lines);
    free(texts[0].starts);
    free(texts[1].starts);
}
