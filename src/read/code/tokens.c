#include "read/code/tokens.h"

#include "base/memory.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

enum { DEEPEST_BRACKET = 100 };

/* The symbols of more than one character. A symbol comes before any shorter one that starts it. */
static const char *const LONG_SYMBOLS[] = {
    ">>>=", "===", "!==", ">>>", "**=", "//=", "<<=", ">>=", "&&=", "||=", "?\?=", "...", "==",
    "!=",   "<=",  ">=",  "+=",  "-=",  "*=",  "/=",  "%=",  "&=",  "|=",  "^=",   "@=",  "**",
    "//",   "<<",  ">>",  "&&",  "||",  "??",  "?.",  "=>",  "++",  "--",  ":="};

typedef struct {
    CodeFile *file;
    CodeStore *store;
    size_t capacity;
    const char *counted; /* the lines before this byte have been counted */
    const char *line_start;
    size_t line;
    size_t depth; /* the number of open brackets */
} Tokenizer;

bool token_is_among(const CodeToken *token, const char *words)
{
    const size_t length = strlen(token->word);
    for (const char *at = words; length > 0 && (at = strstr(at + 1, token->word));)
        if (at[-1] == ' ' && at[length] == ' ')
            return true;
    return false;
}

/* ---- The end of one token. Each function stops at a NUL. ---- */

static bool is_name_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_' || byte == '$' || (byte & 0x80) != 0;
}

static const char *after_name(const char *at)
{
    while (is_name_byte(*at))
        at++;
    return at;
}

static const char *after_number(const char *at)
{
    const bool is_hexadecimal = strncasecmp(at, "0x", 2) == 0;
    for (bool has_point = false;; at++) {
        const bool is_sign = (*at == '+' || *at == '-') && strchr("eE", at[-1]) && !is_hexadecimal;
        if (!is_name_byte(*at) && !is_sign && (*at != '.' || has_point))
            return at;
        has_point |= *at == '.';
    }
}

/* A template string holds code in ${...}, which may hold strings again. */
static const char *after_string(const char *at, Language language, int nesting)
{
    const char *quote = at;
    const size_t length = language == LANGUAGE_PYTHON && at[1] == *at && at[2] == *at ? 3 : 1;
    int braces = 0;
    for (at += length; *at && (braces > 0 || strncmp(at, quote, length) != 0);) {
        if (braces > 0 && strchr("'\"`", *at) && nesting < DEEPEST_BRACKET) {
            at = after_string(at, language, nesting + 1);
            continue;
        }
        if (*quote == '`' && *at == '{' && (braces > 0 || at[-1] == '$'))
            braces++;
        braces -= braces > 0 && *at == '}';
        at += *at == '\\' && at[1] ? 2 : 1;
    }
    return *at ? at + length : at;
}

static const char *after_regular_expression(const char *at)
{
    bool is_in_class = false;
    for (at++; *at && *at != '\n' && (is_in_class || *at != '/'); at++) {
        is_in_class = *at == '[' || (is_in_class && *at != ']');
        at += *at == '\\' && at[1];
    }
    return *at ? after_name(at + 1) : at;
}

static const char *after_symbol(const char *at, Language language)
{
    const bool is_two_signs = language == LANGUAGE_PYTHON && strchr("+-", *at) && at[1] == *at;
    const bool is_choice = *at == '?' && at[1] == '.' && isdigit((unsigned char)at[2]);
    for (size_t i = 0; i < COUNT_OF(LONG_SYMBOLS) && !is_two_signs && !is_choice; i++)
        if (*at == *LONG_SYMBOLS[i] && strncmp(at, LONG_SYMBOLS[i], strlen(LONG_SYMBOLS[i])) == 0)
            return at + strlen(LONG_SYMBOLS[i]);
    return at + 1;
}

/* Skips spaces and comments. Sets *has_line_end if a line ends there. */
static const char *after_gap(const char *at, Language language, bool *has_line_end)
{
    const bool is_python = language == LANGUAGE_PYTHON;
    for (;;) {
        const char *next = at + 1;
        if (is_python ? *at == '#' : strncmp(at, "//", 2) == 0 || strncmp(at, "<!--", 4) == 0)
            next = at + strcspn(at, "\r\n");
        else if (!is_python && strncmp(at, "/*", 2) == 0)
            next = strstr(at + 2, "*/") ? strstr(at + 2, "*/") + 2 : at + strlen(at);
        else if (is_python && *at == '\\' && at[1])
            next = at + (strncmp(at + 1, "\r\n", 2) == 0 ? 3 : 2);
        else if (strncmp(at, "\xEF\xBB\xBF", 3) == 0) /* a byte-order mark */
            next = at + 3;
        else if (!isspace((unsigned char)*at))
            return at;
        *has_line_end |= *at == '\r' || (*at != '\\' && memchr(at, '\n', (size_t)(next - at)));
        at = next;
    }
}

/* In JavaScript, a slash after a value divides. Any other slash starts a regular expression. */
static bool is_value(const CodeToken *token)
{
    return token->kind == CODE_SYMBOL
               ? token_is_among(token, " ) ] } ++ -- ")
               : token->kind != CODE_END && !token_is_among(token, " return typeof case else ");
}

static CodeToken scan(const char *at, Language language, const CodeToken *before)
{
    const bool is_python = language == LANGUAGE_PYTHON;
    const char *quote = is_python ? at + strspn(at, "rRbBfFuUtT") : at;
    if (*quote && strchr(is_python ? "'\"" : "'\"`", *quote) && quote <= at + 2)
        return (CodeToken){CODE_STRING, at, .end = after_string(quote, language, 0)};
    if (isdigit((unsigned char)at[*at == '.']))
        return (CodeToken){CODE_NUMBER, at, .end = after_number(at)};
    if (is_name_byte(*at) || *at == '#')
        return (CodeToken){CODE_NAME, at, .end = after_name(at + 1)};
    if (!is_python && *at == '/' && !is_value(before))
        return (CodeToken){CODE_STRING, at, .end = after_regular_expression(at)};
    return (CodeToken){CODE_SYMBOL, at, .end = after_symbol(at, language)};
}

/* ---- A whole file ---- */

static void append(Tokenizer *tokenizer, CodeToken token)
{
    for (const char *at = tokenizer->counted; at < token.start; at++) {
        if (*at == '\n' || (*at == '\r' && at[1] != '\n')) {
            tokenizer->line++;
            tokenizer->line_start = at + 1;
        }
    }
    tokenizer->counted = token.start;
    token.line = tokenizer->line;
    token.indent = token.line == 1 ? 0 : (size_t)(token.start - tokenizer->line_start);
    token.word = token.kind == CODE_NAME || token.kind == CODE_SYMBOL
                     ? store_word(tokenizer->store, token.start, (size_t)(token.end - token.start))
                     : "";
    tokenizer->depth += token_is_among(&token, " ( [ { ");
    tokenizer->depth -= token_is_among(&token, " ) ] } ") && tokenizer->depth > 0;
    CodeFile *file = tokenizer->file;
    file->tokens =
        memory_reserve(file->tokens, &tokenizer->capacity, file->token_count + 1, sizeof token);
    file->tokens[file->token_count++] = token;
}

static void append_end(Tokenizer *tokenizer, const char *at)
{
    append(tokenizer, (CodeToken){CODE_END, at, at, .starts_line = true});
}

/* Reads the code from `at` to the next NUL. */
static void read_script(Tokenizer *tokenizer, const char *at)
{
    const CodeFile *file = tokenizer->file;
    for (bool starts_line = true; *(at = after_gap(at, file->language, &starts_line));) {
        CodeToken token = scan(at, file->language, &file->tokens[file->token_count - 1]);
        token.starts_line =
            starts_line && (file->language != LANGUAGE_PYTHON || tokenizer->depth == 0);
        append(tokenizer, token);
        at = token.end;
        starts_line = false;
    }
    append_end(tokenizer, at);
}

/* Whether the text of a script's tag says that the script is JavaScript, and not data or a
 * shader. */
static bool is_javascript_tag(const char *start, const char *end)
{
    char *tag = memory_require(strndup(start, (size_t)(end - start)));
    const bool is_code =
        !strcasestr(tag, " type") || strcasestr(tag, "javascript") || strcasestr(tag, "module");
    free(tag);
    return is_code;
}

static void read_html(Tokenizer *tokenizer)
{
    for (char *at = tokenizer->file->text; (at = strcasestr(at, "<script"));) {
        char *start = strchr(at, '>'), *end = start ? strcasestr(start, "</script") : NULL;
        if (!end)
            break;
        *end = '\0';
        if (is_javascript_tag(at, start))
            read_script(tokenizer, start + 1);
        *end = '<';
        at = end;
    }
    append_end(tokenizer, tokenizer->file->text + tokenizer->file->size);
}

static bool match_brackets(const CodeFile *file)
{
    CodeToken *open[DEEPEST_BRACKET];
    size_t depth = 0;
    for (CodeToken *token = file->tokens; token < file->tokens + file->token_count; token++) {
        if (token_is_among(token, " ( [ { ")) {
            if (depth == DEEPEST_BRACKET)
                return false;
            open[depth++] = token;
        } else if (token_is_among(token, " ) ] } ")) {
            if (depth == 0 || strchr("()[]{}", *open[depth - 1]->word)[1] != *token->word)
                return false;
            token->partner = open[--depth];
            token->partner->partner = token;
        } else if (token->kind == CODE_END && depth > 0) {
            return false;
        }
    }
    return true;
}

void tokens_read(CodeFile *file, bool is_html, CodeStore *store)
{
    Tokenizer tokenizer = {file, store, .counted = file->text, .line_start = file->text, .line = 1};
    append_end(&tokenizer, file->text);
    if (is_html)
        read_html(&tokenizer);
    else
        read_script(&tokenizer, file->text);
    if (!match_brackets(file) || strlen(file->text) < file->size) {
        free(file->tokens);
        file->tokens = NULL;
        file->token_count = 0;
    }
}
