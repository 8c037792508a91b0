#include "read/code/code_writer.h"

#include "base/memory.h"

#include <ctype.h>
#include <stdlib.h>

CodeStyle code_style_of(Language language)
{
    if (language == LANGUAGE_PYTHON)
        return (CodeStyle){language, {"\n"}, {"    "}, {"math."}, "", false};
    if (language == LANGUAGE_JAVASCRIPT)
        return (CodeStyle){language, {"\n"}, {"  "}, {"Math."}, "const ", true};
    return (CodeStyle){language, {"\n"}, {"    "}, {""}, "double ", true};
}

/* Moves *text past `prefix` if it starts with it, and returns whether it does. */
static bool takes(const char **text, const char *prefix)
{
    const bool is_there = strncmp(*text, prefix, strlen(prefix)) == 0;
    *text += is_there ? strlen(prefix) : 0;
    return is_there;
}

void code_write_expression(FILE *out, const char *text, const CodeStyle *style)
{
    const bool is_python = style->language == LANGUAGE_PYTHON;
    while (*text) {
        if (takes(&text, "@pi"))
            fprintf(out, "%s%s", style->math.text, is_python ? "pi" : "PI");
        else if (takes(&text, "@"))
            fputs(style->math.text, out);
        else if (!is_python && takes(&text, " and "))
            fputs(" && ", out);
        else if (!is_python && takes(&text, " or "))
            fputs(" || ", out);
        else if (style->language == LANGUAGE_JAVASCRIPT && takes(&text, " == "))
            fputs(" === ", out);
        else if (style->language == LANGUAGE_C && isalpha((unsigned char)text[1]) &&
                 takes(&text, "."))
            fputs("->", out);
        else
            fputc(*text++, out);
    }
}

static void start_line(FILE *out, size_t level, const CodeStyle *style)
{
    fputs(style->line_start.text, out);
    for (size_t i = 0; i < level; i++)
        fputs(style->indent.text, out);
}

/* `header` is the text after "def ". */
static void write_function(FILE *out, const char *header, bool has_result, const CodeStyle *style)
{
    if (style->language != LANGUAGE_C) {
        fprintf(out, style->language == LANGUAGE_PYTHON ? "def %.*s:" : "function %.*s {",
                (int)strlen(header) - 1, header);
        return;
    }
    const char *at = strchr(header, '(') + 1;
    fprintf(out, "%s %.*s", has_result ? "double" : "void", (int)(at - header), header);
    while (*at != ':') {
        const Phrase name = phrase(" %.*s ", (int)strcspn(at, ",)"), at);
        const int length = (int)(strcspn(at, " )") + 1);
        fprintf(out, "%s%.*s", strstr(" a b ball ", name.text) ? "Ball *" : "double ", length, at);
        at += length;
    }
    fputs(" {", out);
}

/* `condition` is the text after "if ", and is changed. */
static void write_test(FILE *out, char *condition, size_t level, const CodeStyle *style)
{
    const bool is_python = style->language == LANGUAGE_PYTHON;
    char *colon = strrchr(condition, ':');
    *colon = '\0';
    fputs(is_python ? "if " : "if (", out);
    code_write_expression(out, condition, style);
    fputs(is_python ? ":" : colon[1] ? ") " : ") {", out);
    if (colon[1] && is_python)
        start_line(out, level + 1, style);
    if (colon[1])
        fprintf(out, "%s%s", colon + 2, style->has_semicolons ? ";" : "");
}

bool pattern_has_name(const char *pattern, const char *name)
{
    for (const char *at = pattern; (at = strstr(at, name)); at++) {
        const unsigned char before = at > pattern ? (unsigned char)at[-1] : ' ',
                            after = (unsigned char)at[strlen(name)];
        if (!isalnum(before) && !strchr("_.", before) && !isalnum(after) && after != '_')
            return true;
    }
    return false;
}

void code_write(FILE *out, const char *pattern, const CodeStyle *style)
{
    const bool is_python = style->language == LANGUAGE_PYTHON;
    char *copy = memory_require(strdup(pattern));
    for (char *rest = copy, *line; (line = strsep(&rest, "\n")) && *line;) {
        size_t level = strspn(line, " ");
        const char *text = line + level;
        start_line(out, level, style);
        if (takes(&text, "# ")) {
            fprintf(out, "%s %s", is_python ? "#" : "//", text);
        } else if (takes(&text, "def ")) {
            write_function(out, text, strstr(pattern, "return ") != NULL, style);
        } else if (takes(&text, "if ")) {
            write_test(out, line + (text - line), level, style);
        } else {
            const bool is_const = strcmp(style->declaration, "const ") == 0;
            if (takes(&text, "var "))
                fputs(is_const ? "let " : style->declaration, out);
            else if (takes(&text, "let "))
                fputs(style->declaration, out);
            code_write_expression(out, text, style);
            fputs(style->has_semicolons ? ";" : "", out);
        }
        while (!is_python && level > (rest ? strspn(rest, " ") : 0)) {
            start_line(out, --level, style);
            fputc('}', out);
        }
    }
    free(copy);
}
