/* The parser's own header. expressions.c parses the expressions of both languages, and statements.c
 * parses their statements.
 *
 * The parser never reports an error. An expression that it does not understand becomes NODE_OTHER,
 * and a statement that it does not understand is left out. Such code still runs, but carom does not
 * look into it. */
#ifndef CAROM_READ_CODE_PARSER_H
#define CAROM_READ_CODE_PARSER_H

#include "read/code/tokens.h"

typedef struct {
    CodeStore *store;
    const CodeFile *file;
    CodeToken *at; /* the next token */
    const CodeBody *body;
    Clause *clause;
    bool has_failed; /* in the present statement, or inside the present brackets */
    int depth;       /* of the parser's own calls */
} Parser;

static inline bool parser_is_python(const Parser *parser)
{
    return parser->file->language == LANGUAGE_PYTHON;
}

/* Moves past the next token if it is `word`, and returns whether it was. */
static inline bool parser_takes(Parser *parser, const char *word)
{
    const bool is_there = token_is(parser->at, word);
    parser->at += is_there;
    return is_there;
}

/* ---- Defined in expressions.c ---- */

/* Parses one expression that has no comma outside its brackets. */
Node *parse_expression(Parser *parser);

/* Parses expressions with commas between them. Several expressions give a NODE_LIST in Python, and
 * NODE_OTHER in JavaScript. */
Node *parse_expression_list(Parser *parser);

/* Parses a name, a literal, or anything in brackets. */
Node *parse_primary(Parser *parser);

/* Parses the operator and the value of an assignment to `target`. Returns `target` if the next
 * token is no such operator. */
Node *parse_assignment_to(Parser *parser, Node *target);

/* ---- Defined in statements.c ---- */

/* Parses a JavaScript function from its parameters on. */
void parse_function(Parser *parser);

/* Parses a whole file, and marks the token at which each statement's expression starts. */
void parse_file(const CodeFile *file, CodeStore *store);

#endif
