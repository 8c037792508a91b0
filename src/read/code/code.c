#include "read/code/code.h"

#include "base/memory.h"
#include "base/utf8.h"
#include "read/code/parser.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>

/* People do not write so many tokens on a line, on average. A program that shrinks code does. */
enum { MINIFIED_TOKENS_PER_LINE = 200 };

/* The limit for the scripts of a page. */
enum { MOST_TOKENS = LARGEST_CODE_FILE / 3 };

void code_free(Code *code)
{
    for (size_t i = 0; i < code->count; i++) {
        free(code->files[i]->path);
        free(code->files[i]->text);
        free(code->files[i]->tokens);
    }
    free(code->files);
    store_free(&code->store);
    *code = (Code){.count = 0};
}

char *code_read_bytes(const char *path, size_t most, size_t *size)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || (size_t)status.st_size > most)
        return NULL;
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    char *text = memory_new((size_t)status.st_size + 1, 1);
    *size = fread(text, 1, (size_t)status.st_size, file);
    fclose(file);
    return text;
}

const CodeFile *code_find(const Code *code, const char *path)
{
    for (size_t i = 0; i < code->count; i++)
        if (strcmp(code->files[i]->path, path) == 0)
            return code->files[i];
    return NULL;
}

static bool is_written_by_hand(const CodeFile *file)
{
    const size_t lines = file->tokens[file->token_count - 1].line;
    return file->token_count <= MOST_TOKENS && file->token_count / lines < MINIFIED_TOKENS_PER_LINE;
}

const CodeFile *code_add(Code *code, const char *path, char *text, size_t size)
{
    const char *ending = strrchr(path, '.') ? strrchr(path, '.') : "";
    const bool is_html = strncasecmp(ending, ".htm", strlen(".htm")) == 0;
    CodeFile *file = store_allocate(&code->store, sizeof *file);
    *file = (CodeFile){memory_require(strdup(path)), .size = size,
                       .language =
                           strcasecmp(ending, ".py") == 0 ? LANGUAGE_PYTHON : LANGUAGE_JAVASCRIPT};
    file->text = text;
    code->files = memory_reserve(code->files, &code->capacity, code->count + 1, sizeof(CodeFile *));
    code->files[code->count++] = file;
    if (text && (is_html || size <= LARGEST_CODE_FILE))
        tokens_read(file, is_html, &code->store);
    if (file->tokens && is_written_by_hand(file)) {
        parse_file(file, &code->store);
        return file;
    }
    free(file->tokens);
    file->tokens = NULL;
    if (!*code->passed_over.text)
        code->passed_over = phrase("%s", strrchr(path, '/') ? strrchr(path, '/') + 1 : path);
    return file;
}

void code_text(const CodeToken *first, const CodeToken *last, const TextChange *changes,
               size_t change_count, char *out, size_t size)
{
    char *text = NULL;
    size_t length = 0;
    FILE *joined = memory_require(open_memstream(&text, &length));
    for (const CodeToken *token = first; token <= last && (size_t)ftell(joined) < size; token++) {
        const bool is_inside_brackets =
            token > first && token->line > token[-1].line &&
            (token_is_among(token - 1, " ( [ ") || token_is_among(token, " ) ] . "));
        if (token > first && token->start > token[-1].end && !is_inside_brackets)
            fputc(' ', joined);
        size_t i = 0;
        while (i < change_count && changes[i].first != token)
            i++;
        if (i < change_count) {
            fputs(changes[i].text.text, joined);
            token = changes[i].last;
        } else {
            fwrite(token->start, 1, (size_t)(token->end - token->start), joined);
        }
    }
    fclose(joined);
    if (!utf8_make_safe(text, out, size - strlen("...")))
        memcpy(out + strlen(out), "...", sizeof "...");
    free(text);
}

Phrase node_text(const Node *node)
{
    Phrase text;
    code_text(node->first, node->last, NULL, 0, text.text, sizeof text.text);
    return text;
}
