#include "report/prose.h"

#include "base/utf8.h"
#include "base/wrap.h"

#include <ctype.h>
#include <limits.h>
#include <stdarg.h>
#include <string.h>

void prose_write(FILE *out, int indent, const char *format, ...)
{
    char text[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (char *line = text, *end = NULL; line; line = end ? end + 1 : NULL) {
        end = strchr(line, '\n');
        if (end)
            *end = '\0';
        wrap_print(out, line, indent, PROSE_WIDTH);
    }
}

void prose_write_bullets(FILE *out, const char *heading, const Bullet *points, size_t count)
{
    for (size_t i = 0, written = 0; i < count; i++) {
        if (!points[i].applies)
            continue;
        if (written++ == 0)
            fprintf(out, "\n%s\n", heading);
        prose_write(out, 0, "  - %s", points[i].text.text);
    }
}

Phrase prose_list(const Phrase *items, size_t count, const char *conjunction)
{
    Phrase list = {""};
    const char *last = "";
    for (const Phrase *item = items; item < items + count; item++) {
        if (!*item->text)
            continue;
        list = phrase("%s%s%s", list.text, *list.text ? ", " : "", last);
        last = item->text;
    }
    return *list.text ? phrase("%s%s %s", list.text, conjunction, last) : phrase("%s", last);
}

Phrase prose_capital(Phrase text)
{
    text.text[0] = (char)toupper((unsigned char)text.text[0]);
    return text;
}

void prose_write_shell_word(FILE *out, const char *text)
{
    static const char PLAIN[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+,-./:=@_";
    char safe[PATH_MAX];
    utf8_make_safe(text, safe, sizeof safe);
    const char *quote = !*safe || safe[strspn(safe, PLAIN)] ? "'" : "";
    fputs(quote, out);
    for (const char *c = safe; *c; c++)
        fprintf(out, *c == '\'' ? "'\\%c'" : "%c", *c);
    fputs(quote, out);
}
