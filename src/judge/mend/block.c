#include "judge/mend/block.h"

#include "base/memory.h"
#include "read/code/tokens.h"

#include <stdlib.h>

bool clauses_have(const Clauses *clauses, const Clause *clause)
{
    for (size_t i = 0; i < clauses->count; i++)
        if (clauses->items[i] == clause)
            return true;
    return false;
}

bool clauses_leave_name(const Clauses *removed, const Clause *scope, const char *name)
{
    for (const CodeToken *token = scope->first; token <= scope->last; token++) {
        bool is_left =
            token->kind == CODE_NAME && token_is(token, name) && !token_is(token - 1, ".");
        for (size_t i = 0; i < removed->count && is_left; i++)
            is_left = token < removed->items[i]->first || token > removed->items[i]->last;
        if (is_left)
            return true;
    }
    return false;
}

/* ---- The style ---- */

/* Returns the white space at the start of a token's line. */
static Phrase indentation_of(const CodeFile *file, const CodeToken *token)
{
    const char *start = token->start;
    while (start > file->text && start[-1] != '\n')
        start--;
    return phrase("%.*s", (int)strspn(start, " \t"), start);
}

static const char *line_end_of(const CodeFile *file)
{
    return strstr(file->text, "\r\n") ? "\r\n" : "\n";
}

/* Returns one level of indentation, from the nearest block that has one; or else "". */
static Phrase indent_near(const CodeFile *file, const Clause *clause)
{
    for (; clause->parent && clause->parent->parent; clause = clause->parent) {
        const Phrase inner = indentation_of(file, clause->first);
        const size_t outer = strlen(indentation_of(file, clause->parent->first).text);
        if (strlen(inner.text) > outer)
            return phrase("%s", inner.text + outer);
    }
    return (Phrase){""};
}

/* Python has several ways to import mathematics, so this looks at how the file calls it. */
static Phrase math_of_python(const CodeFile *file)
{
    for (const CodeToken *token = file->tokens + 2; token < file->tokens + file->token_count;
         token++)
        if (token_is_among(token, " cos sin ") && token_is(token + 1, "("))
            return phrase(token_is(token - 1, ".") ? "%s." : "%.0s", token[-2].word);
    return phrase("math.");
}

static const char *declaration_of_script(const CodeFile *file)
{
    bool has_let = false, has_var = false;
    for (const CodeToken *token = file->tokens; token < file->tokens + file->token_count; token++) {
        if (token_is(token, "const"))
            return "const ";
        has_let |= token_is(token, "let");
        has_var |= token_is(token, "var");
    }
    return has_var && !has_let ? "var " : "let ";
}

static bool has_semicolons(const Clause *block)
{
    for (const CodeToken *token = block->first; token <= block->last; token++)
        if (token_is(token, ";") && (token[1].starts_line || token_closes(token + 1)))
            return true;
    return false;
}

CodeStyle block_style(const CodeFile *file, const Clause *clause)
{
    CodeStyle style = code_style_of(file->language);
    const Clause *block = clause->parent, *model = block->first_child;
    if (*indent_near(file, clause).text)
        style.indent = indent_near(file, clause);
    while (model && !model->first->starts_line)
        model = model->next;
    style.line_start = phrase("%s%.100s%.100s", line_end_of(file),
                              indentation_of(file, (model ? model : block)->first).text,
                              model ? "" : style.indent.text);
    if (file->language == LANGUAGE_PYTHON) {
        style.math = math_of_python(file);
    } else {
        style.declaration = declaration_of_script(file);
        style.has_semicolons = has_semicolons(block);
    }
    return style;
}

/* ---- The new text ---- */

static void write_text(FILE *out, const char *start, const char *end)
{
    fwrite(start, 1, (size_t)(end - start), out);
}

/* Returns the end of a token, or of its line if only a comment follows there. */
static const char *end_with_comment(const CodeToken *token)
{
    const char *line_end = token->end + strcspn(token->end, "\r\n");
    const bool opens_comment = memmem(token->end, (size_t)(line_end - token->end), "/*", 2);
    return line_end < token[1].start && !opens_comment ? line_end : token->end;
}

/* Writes a clause with the comments and the empty lines before it. It stays on the line of the
 * clause before it only if that clause has just been written. */
static void write_clause(FILE *out, const Clause *clause, bool follows_previous,
                         const CodeStyle *style)
{
    if (follows_previous)
        write_text(out, end_with_comment(clause->previous->last), clause->first->start);
    else if (clause->first->starts_line)
        write_text(out, end_with_comment(clause->first - 1), clause->first->start);
    else
        fputs(style->line_start.text, out);
    write_text(out, clause->first->start, end_with_comment(clause->last));
}

static bool follows_empty_line(const Clause *clause)
{
    const char *gap = end_with_comment(clause->first - 1);
    const char *first_end = memchr(gap, '\n', strspn(gap, " \t\r\n"));
    return first_end && first_end[1 + strspn(first_end + 1, " \t\r")] == '\n';
}

void block_change(Mend *mend, const CodeFile *file, const Clause *before, const char *pattern,
                  const Clauses *removed)
{
    const Clause *block = before->parent;
    const CodeToken *opener = block->first_child->first - 1;
    const CodeStyle style = block_style(file, before);
    const bool adds_braces = file->language != LANGUAGE_PYTHON && !token_is(opener, "{");
    char *text = NULL;
    size_t size = 0;
    FILE *out = memory_require(open_memstream(&text, &size));
    fputs(adds_braces ? " {" : "", out);
    write_text(out, opener->end, end_with_comment(opener));
    for (const Clause *clause = block->first_child; clause; clause = clause->next) {
        if (clause == before && *pattern && clauses_have(removed, clause) &&
            follows_empty_line(clause))
            fputs(line_end_of(file), out);
        if (clause == before)
            code_write(out, pattern, &style);
        if (!clauses_have(removed, clause))
            write_clause(out, clause,
                         clause != before && clause->previous &&
                             !clauses_have(removed, clause->previous),
                         &style);
    }
    if (adds_braces)
        fprintf(out, "%s%s}", line_end_of(file), indentation_of(file, block->first).text);
    fclose(out);
    mend_splice(mend, file, opener->end, end_with_comment(block->last_child->last), text);
    free(text);
}
