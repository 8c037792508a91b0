/* Parses expressions by precedence climbing. parser.h declares the functions. */
#include "read/code/parser.h"

#include "base/memory.h"

#include <stdlib.h>

enum {
    DEEPEST_CALL = 300, /* of the parser's own functions */
    MOST_PARTS = 32     /* a longer list is a table of data, which carom does not look into */
};

/* The binary operators, from the weakest to the strongest. The languages rank comparisons
 * differently. */
static const char *const RANKS[2][10] = {
    [LANGUAGE_PYTHON] = {" or ", " and ", " < > <= >= == != in is not ", " | ", " ^ ", " & ",
                         " << >> ", " + - ", " * / // % @ ", " ** "},
    [LANGUAGE_JAVASCRIPT] = {" || ?? ", " && ", " | ^ ", " & ",
                             " == != === !== ", " < > <= >= in instanceof ", " << >> >>> ", " + - ",
                             " * / % ", " ** "}};
enum { PYTHON_COMPARISON = 2, POWER = 9, NO_RANK = -1 };

static Node *parse_binary(Parser *parser, int least_rank);

/* ---- Building nodes ---- */

/* Returns a node that starts at `first`, and ends before the parser's next token. */
static Node *finish(Parser *parser, NodeKind kind, CodeToken *first)
{
    Node *node = store_node(parser->store, kind, first);
    node->last = parser->at > first ? parser->at - 1 : first;
    return node;
}

static Node *with_word(Parser *parser, Node *node, const CodeToken *token)
{
    const bool is_string = token->kind == CODE_STRING && token->end - token->start >= 2;
    node->word = store_word(parser->store, token->start + is_string,
                            (size_t)(token->end - token->start) - (is_string ? 2 : 0));
    node->key = store_key(parser->store, node->word);
    node->word_token = token;
    return node;
}

static Node *with_part(Node *node, Node *part)
{
    node_add(node, part);
    return node;
}

static Node *fail(Parser *parser)
{
    parser->has_failed = true;
    return finish(parser, NODE_OTHER, parser->at);
}

/* In Python, an expression ends with its line. */
static bool has_ended(const Parser *parser)
{
    return token_closes(parser->at) || (parser_is_python(parser) && parser->at->starts_line);
}

/* ---- Brackets ---- */

/* Whether a JavaScript method starts here, as in get size() {...}. If so, parses it. */
static bool takes_method(Parser *parser)
{
    CodeToken *at = parser->at;
    while (!token_closes(at) && !token_is_among(at, " ( : , = ; ... ") && at < parser->at + 4)
        at = token_skip(at);
    if (!token_is(at, "(") || !token_is(at->partner + 1, "{"))
        return false;
    parser->at = at;
    parse_function(parser);
    return true;
}

/* Parses one entry of a list, of an object, or of the arguments of a call. */
static Node *parse_entry(Parser *parser, NodeKind holder)
{
    CodeToken *first = parser->at;
    const bool is_python = parser_is_python(parser);
    if (token_is_among(first, is_python ? " * ** " : " ... ")) {
        parser->at++;
        Node *list = parse_expression(parser);
        return with_part(finish(parser, NODE_SPREAD, first), list);
    }
    if (holder == NODE_OBJECT && !is_python && takes_method(parser))
        return finish(parser, NODE_SPREAD, first);
    const bool has_key = holder == NODE_OBJECT
                             ? token_is(first + 1, ":")
                             : holder == NODE_CALL && is_python && token_is(first + 1, "=");
    parser->at += has_key ? 2 : 0;
    Node *value = parse_expression(parser);
    if (!has_key && holder != NODE_OBJECT)
        return value;
    parser->has_failed |= !has_key && (is_python || value->kind != NODE_NAME);
    return with_part(with_word(parser, finish(parser, NODE_PAIR, first), first), value);
}

/* Parses the entries in the brackets at the next token, and adds them to `node`. If that fails, the
 * node keeps the parts that it had. Returns whether it worked. */
static bool parse_entries(Parser *parser, Node *node)
{
    CodeToken *close = parser->at++->partner;
    const bool had_failed = parser->has_failed;
    const size_t count = node->count;
    parser->has_failed = false;
    while (parser->at < close && !parser->has_failed) {
        node_add(node, parse_entry(parser, node->kind));
        parser->has_failed |= parser->at != close && !parser_takes(parser, ",");
    }
    const bool has_worked = !parser->has_failed && node->count <= MOST_PARTS;
    node->count = has_worked ? node->count : count;
    node->last = close;
    parser->at = close + 1;
    parser->has_failed = had_failed;
    return has_worked;
}

static Node *parse_brackets(Parser *parser)
{
    const bool is_round = token_is(parser->at, "(");
    Node *node = finish(parser, token_is(parser->at, "{") ? NODE_OBJECT : NODE_LIST, parser->at);
    const bool has_worked = parse_entries(parser, node);
    if (has_worked && is_round && node->count == 1 && !token_is(node->last - 1, ",")) {
        node->kind = NODE_GROUP;
    } else if (!has_worked || (is_round && !parser_is_python(parser))) {
        node->kind = NODE_OTHER;
        node->count = 0;
    }
    return node;
}

/* ---- Operands ---- */

/* Looks only for the methods, and for the fields that hold functions. */
static void parse_class(Parser *parser)
{
    while (!token_closes(parser->at) && !token_is(parser->at, "{"))
        parser->at = token_skip(parser->at);
    if (token_closes(parser->at))
        return;
    CodeToken *close = parser->at++->partner;
    const bool had_failed = parser->has_failed;
    while (parser->at < close) {
        if (parser_takes(parser, "="))
            parse_expression(parser);
        else if (!takes_method(parser))
            parser->at = token_skip(parser->at);
    }
    parser->at = close + 1;
    parser->has_failed = had_failed;
}

/* Whether a JavaScript function or class starts here. If so, parses it. */
static bool takes_function(Parser *parser)
{
    CodeToken *at = parser->at;
    at += token_is(at, "async") && !token_is(at + 1, "=>");
    if (token_is(at, "class")) {
        parse_class(parser);
        return true;
    }
    if (token_is(at, "function")) {
        while (!token_closes(at) && !token_is(at, "("))
            at++;
    } else if (token_closes(at) || !token_is(token_skip(at), "=>")) {
        return false;
    }
    parser->at = at;
    parse_function(parser);
    return true;
}

/* The class in `new a.B(...)` is not a value that can be recorded by itself. */
static Node *parse_new(Parser *parser)
{
    CodeToken *first = parser->at++, *name = parser->at;
    if (!token_is(name, "."))
        parse_primary(parser);
    while (!token_closes(parser->at) && token_is_among(parser->at, " . [ "))
        parser->at = token_skip(parser->at + token_is(parser->at, "."));
    if (!token_is(parser->at, "("))
        return finish(parser, NODE_OTHER, first);
    Node *class = finish(parser, NODE_OTHER, name);
    Node *call = with_part(with_word(parser, finish(parser, NODE_CALL, first), first), class);
    parse_entries(parser, call);
    return call;
}

static Node *parse_literal(Parser *parser)
{
    CodeToken *first = parser->at++;
    if (first->kind == CODE_STRING) {
        while (parser_is_python(parser) && parser->at->kind == CODE_STRING && !has_ended(parser))
            parser->at++;
        return with_word(parser, finish(parser, NODE_STRING, first), first);
    }
    const bool is_truth =
        token_is_among(first, parser_is_python(parser) ? " True False " : " true false ");
    const bool is_name = first->kind == CODE_NAME && !is_truth;
    Node *node = with_word(parser, finish(parser, is_name ? NODE_NAME : NODE_NUMBER, first), first);
    node->number = is_truth ? strchr("Tt", *node->word) != NULL : strtod(node->word, NULL);
    return node;
}

Node *parse_primary(Parser *parser)
{
    CodeToken *first = parser->at;
    const bool is_python = parser_is_python(parser);
    if (!is_python && takes_function(parser))
        return finish(parser, NODE_FUNCTION, first);
    if (!is_python && token_is(first, "new"))
        return parse_new(parser);
    if (token_closes(first) || token_is_among(first, " if else for in yield ") ||
        (first->kind == CODE_SYMBOL && !first->partner))
        return fail(parser);
    return first->partner ? parse_brackets(parser) : parse_literal(parser);
}

static Node *parse_suffix(Parser *parser, Node *base)
{
    if (parser_takes(parser, ".")) {
        if (parser->at->kind != CODE_NAME)
            return fail(parser);
        const CodeToken *name = parser->at++;
        return with_part(with_word(parser, finish(parser, NODE_MEMBER, base->first), name), base);
    }
    const bool is_call = token_is(parser->at, "(");
    Node *node = with_part(finish(parser, is_call ? NODE_CALL : NODE_INDEX, base->first), base);
    parse_entries(parser, node);
    if (is_call && (base->kind == NODE_NAME || base->kind == NODE_MEMBER))
        with_word(parser, node, base->word_token);
    if (!is_call &&
        (node->count != 2 || node->parts[1]->kind == NODE_SPREAD || token_is(node->last - 1, ",")))
        return finish(parser, NODE_OTHER, base->first);
    return node;
}

/* Recording a part of a?.b.c or of tag`text` would change the meaning, so these are NODE_OTHER. */
static Node *parse_operand(Parser *parser)
{
    Node *node = parse_primary(parser);
    CodeToken *first = node->first;
    bool is_other = false;
    while (!parser->has_failed && !has_ended(parser) &&
           !(node->kind == NODE_FUNCTION && parser->at->starts_line)) {
        const CodeToken *at = parser->at;
        if (token_is_among(at, " . ( [ ")) {
            node = parse_suffix(parser, node);
        } else if (token_is(at, "?.") || *at->start == '`' ||
                   (token_is_among(at, " ++ -- ") && !at->starts_line)) {
            parser->at += token_is(at, "?.") && at[1].kind == CODE_NAME ? 2 : 1;
            is_other = true;
        } else {
            break;
        }
    }
    return is_other ? finish(parser, NODE_OTHER, first) : node;
}

/* ---- Operators ---- */

static Node *parse_unary(Parser *parser)
{
    CodeToken *first = parser->at;
    const bool is_python = parser_is_python(parser);
    const bool is_plain = token_is_among(first, is_python ? " - + ~ not " : " - + ~ ! ");
    if (!is_plain &&
        !token_is_among(first, is_python ? " await " : " await typeof void delete ++ -- "))
        return parse_operand(parser);
    parser->at++;
    Node *operand = parse_binary(parser, token_is(first, "not") ? PYTHON_COMPARISON : POWER);
    if (!is_plain)
        return finish(parser, NODE_OTHER, first);
    return with_part(with_word(parser, finish(parser, NODE_UNARY, first), first), operand);
}

static int next_rank(const Parser *parser)
{
    for (int rank = 0; rank <= POWER && !has_ended(parser) && !parser->has_failed; rank++)
        if (token_is_among(parser->at, RANKS[parser->file->language][rank]))
            return rank;
    return NO_RANK;
}

/* Python's a < b < c is not (a < b) < c, so it is NODE_OTHER. */
static Node *parse_binary(Parser *parser, int least_rank)
{
    if (parser->depth == DEEPEST_CALL)
        return fail(parser);
    parser->depth++;
    Node *left = parse_unary(parser);
    for (int rank, earlier = NO_RANK; (rank = next_rank(parser)) >= least_rank; earlier = rank) {
        const CodeToken *symbol = parser->at++;
        const bool compares = parser_is_python(parser) && rank == PYTHON_COMPARISON;
        parser->at += compares && token_is_among(parser->at, " not in ");
        Node *right = parse_binary(parser, rank + (rank < POWER));
        Node *node = finish(parser, NODE_OTHER, left->first);
        if (!compares || earlier != rank) {
            node->kind = NODE_BINARY;
            with_part(with_part(with_word(parser, node, symbol), left), right);
        }
        left = node;
    }
    parser->depth--;
    return left;
}

Node *parse_assignment_to(Parser *parser, Node *target)
{
    if (has_ended(parser) || parser->has_failed ||
        !token_is_among(parser->at,
                        " = += -= *= /= //= %= **= @= &= |= ^= <<= >>= >>>= &&= ||= ?\?= "))
        return target;
    const CodeToken *symbol = parser->at++;
    if (parser->depth == DEEPEST_CALL)
        return fail(parser);
    parser->depth++;
    Node *value = parser_is_python(parser)
                      ? parse_assignment_to(parser, parse_expression_list(parser))
                      : parse_expression(parser);
    parser->depth--;
    Node *node = with_word(parser, finish(parser, NODE_ASSIGN, target->first), symbol);
    return with_part(with_part(node, target), value);
}

static Node *parse_choice(Parser *parser, Node *first)
{
    const CodeToken *symbol = parser->at++;
    parser->depth++;
    Node *second = parse_expression(parser);
    Node *third = parser_takes(parser, parser_is_python(parser) ? "else" : ":")
                      ? parse_expression(parser)
                      : fail(parser);
    parser->depth--;
    Node *node = with_word(parser, finish(parser, NODE_CHOICE, first->first), symbol);
    return with_part(with_part(with_part(node, first), second), third);
}

Node *parse_expression(Parser *parser)
{
    CodeToken *first = parser->at;
    const bool is_python = parser_is_python(parser);
    if (is_python && token_is(first, "lambda")) {
        while (!token_closes(parser->at) && !parser_takes(parser, ":"))
            parser->at = token_skip(parser->at);
        parse_binary(parser, 0);
        parser->has_failed |= token_is(parser->at, "if") && !has_ended(parser);
        return finish(parser, NODE_FUNCTION, first);
    }
    Node *node = parse_binary(parser, 0);
    if (!parser->has_failed && !has_ended(parser) && token_is(parser->at, is_python ? "if" : "?"))
        return parse_choice(parser, node);
    return is_python ? node : parse_assignment_to(parser, node);
}

Node *parse_expression_list(Parser *parser)
{
    Node *first = parse_expression(parser);
    if (!token_is(parser->at, ","))
        return first;
    Node *list = with_part(finish(parser, NODE_LIST, first->first), first);
    while (!parser->has_failed && parser_takes(parser, ",") && !has_ended(parser) &&
           !token_is_among(parser->at, " = ; : "))
        node_add(list, parse_expression(parser));
    list->last = parser->at - 1;
    return parser_is_python(parser) ? list : finish(parser, NODE_OTHER, first->first);
}
