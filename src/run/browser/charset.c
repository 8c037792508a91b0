#include "run/browser/charset.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define FALLBACK_CHARSET "windows-1252"

enum { SEARCHED_BYTES = 8192 }; /* a <meta> tag must be within so many bytes of the start */

/* Returns whether each byte outside ASCII belongs to a sequence of the right length. */
static bool is_utf8(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return true;
    int missing = 0, byte;
    while ((byte = getc(file)) != EOF) {
        const bool is_continuation = (byte & 0xc0) == 0x80;
        if (is_continuation != (missing > 0) || byte > 0xf4)
            break;
        missing = is_continuation ? missing - 1 : (byte >= 0xc0) + (byte >= 0xe0) + (byte >= 0xf0);
    }
    fclose(file);
    return byte == EOF && missing == 0;
}

/* Returns the character set that a <meta> tag names, in lower case, or "". */
static Phrase declared_charset(const char *path)
{
    char text[SEARCHED_BYTES + 1] = "";
    FILE *file = fopen(path, "rb");
    if (!file)
        return (Phrase){""};
    const size_t size = fread(text, 1, SEARCHED_BYTES, file);
    fclose(file);
    for (size_t i = 0; i < size; i++)
        text[i] = (char)tolower((unsigned char)text[i]);
    for (const char *tag = text; (tag = strstr(tag, "<meta")); tag++) {
        const char *name = strstr(tag, "charset");
        if (!name || name > tag + strcspn(tag, ">"))
            continue;
        name += strlen("charset");
        name += strspn(name, " \t\r\n=\"'");
        /* A tag that can be read as ASCII is not in UTF-16, so browsers then use UTF-8. */
        if (strncmp(name, "utf", strlen("utf")) == 0)
            return phrase("utf-8");
        return phrase("%.*s", (int)strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_-"), name);
    }
    return (Phrase){""};
}

Phrase charset_of_page(const char *path)
{
    const Phrase declared = declared_charset(path);
    return *declared.text ? declared : phrase("%s", is_utf8(path) ? "utf-8" : FALLBACK_CHARSET);
}

Phrase charset_of_script(const char *path, const char *page)
{
    if (is_utf8(path))
        return phrase("utf-8");
    const Phrase declared = declared_charset(page);
    return *declared.text ? declared : phrase(FALLBACK_CHARSET);
}
