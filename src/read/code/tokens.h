/* Splits Python or JavaScript into tokens. In an HTML file, only the scripts become tokens. */
#ifndef CAROM_READ_CODE_TOKENS_H
#define CAROM_READ_CODE_TOKENS_H

#include "read/code/store.h"

/* Sets the file's tokens, which the caller frees. Leaves them NULL if the brackets do not match, or
 * are nested too deeply. */
void tokens_read(CodeFile *file, bool is_html, CodeStore *store);

/* Whether the token is one of `words`, each of which has a space before and after it. */
bool token_is_among(const CodeToken *token, const char *words);

/* Returns the token after this one, or after its closing bracket if it opens one. */
static inline CodeToken *token_skip(CodeToken *token)
{
    return (token->partner && token->partner > token ? token->partner : token) + 1;
}

/* Whether the token is a closing bracket, or the end of the code. */
static inline bool token_closes(const CodeToken *token)
{
    return token->kind == CODE_END || (token->partner && token->partner < token);
}

#endif
