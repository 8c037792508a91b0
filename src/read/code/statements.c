/* Finds the statements of a Python or a JavaScript file. parser.h declares the functions. */
#include "read/code/parser.h"

/* A higher expression is left out, because Python limits how deeply brackets may be nested. */
enum { HIGHEST_STATEMENT = 40, DEEPEST_STATEMENT = 200 };

/* ---- Both languages ---- */

/* Adds the statement whose text starts at `first` and has just ended, if it calculates
 * anything. */
static void add_statement(Parser *parser, StatementKind kind, const CodeToken *first, Node *root)
{
    const Node *value = root->kind == NODE_ASSIGN ? root->parts[1] : root;
    if (parser->has_failed || root->height > HIGHEST_STATEMENT || root->kind == NODE_STRING ||
        value->kind == NODE_FUNCTION)
        return;
    /* A test is shown with a short way out that follows on its line, as in `if (far) return`. */
    const CodeToken *last = parser->at - 1;
    const bool leaves = kind == STATEMENT_TEST && !parser->at->starts_line &&
                        token_is_among(parser->at, " return continue break ") &&
                        (parser->at[1].starts_line || token_is(parser->at + 1, ";"));
    Statement *statement = store_allocate(parser->store, sizeof *statement);
    *statement =
        (Statement){kind, root, parser->file, parser->body, parser->clause, first, last + leaves};
    if (kind == STATEMENT_TEST)
        parser->clause->test = statement;
    root->first->statement = statement;
}

/* Starts a clause at the next token, inside the present clause. */
static void open_clause(Parser *parser, ClauseKind kind)
{
    Clause *parent = parser->clause, *clause = store_allocate(parser->store, sizeof *clause);
    *clause = (Clause){kind, parser->at, .parent = parent};
    parser->clause = clause;
    if (!parent)
        return;
    clause->previous = parent->last_child;
    *(parent->last_child ? &parent->last_child->next : &parent->first_child) = clause;
    parent->last_child = clause;
}

static void close_clause(Parser *parser)
{
    parser->clause->last = parser->at - 1;
    parser->clause = parser->clause->parent;
}

/* Returns the kind of a clause that controls other clauses. */
static ClauseKind kind_of_control(const CodeToken *first)
{
    return token_is_among(first, " if elif else ")   ? CLAUSE_BRANCH
           : token_is_among(first, " for while do ") ? CLAUSE_LOOP
           : token_is(first, "def")                  ? CLAUSE_FUNCTION
                                                     : CLAUSE_OTHER;
}

/* Makes a new body the present one, and returns the body that it replaces. `parameters` is NULL for
 * a loop. */
static const CodeBody *enter_body(Parser *parser, const Node *parameters)
{
    const CodeBody *earlier = parser->body;
    CodeBody *body = store_allocate(parser->store, sizeof *body);
    *body = (CodeBody){parameters ? NULL : earlier, parameters};
    parser->body = body;
    return earlier;
}

/* Parses the parameters in brackets, or the single parameter of an arrow function. Types and
 * default values are skipped. */
static Node *parse_parameters(Parser *parser)
{
    Node *list = store_node(parser->store, NODE_LIST, parser->at);
    CodeToken *end = token_skip(parser->at);
    const CodeToken *close = parser_takes(parser, "(") ? end - 1 : end;
    if (close == end) {
        node_add(list, store_node(parser->store, NODE_NAME, parser->at));
        list->parts[0]->word = parser->at++->word;
    }
    while (parser->at < close) {
        node_add(list, parse_primary(parser));
        while (parser->at < close && !parser_takes(parser, ","))
            parser->at = token_skip(parser->at);
    }
    parser->at = end;
    return list;
}

/* Whether the next token cannot belong to the present statement. */
static bool is_at_end(const Parser *parser)
{
    return token_closes(parser->at) || parser->at->starts_line || token_is(parser->at, ";");
}

static void skip_to_end(Parser *parser)
{
    while (!is_at_end(parser))
        parser->at = token_skip(parser->at);
}

/* Moves on to one of `words` outside any brackets. Returns false if the statement has none. */
static bool skip_to(Parser *parser, const char *words)
{
    while (!token_closes(parser->at) && !token_is_among(parser->at, words)) {
        parser->at = token_skip(parser->at);
        if (parser_is_python(parser) && is_at_end(parser))
            return false;
    }
    return !token_closes(parser->at);
}

static void parse_return(Parser *parser)
{
    const CodeToken *first = parser->at++;
    if (is_at_end(parser))
        return;
    Node *root = parse_expression_list(parser);
    parser->has_failed |= !is_at_end(parser);
    add_statement(parser, STATEMENT_RETURN, first, root);
}

/* ---- Python ---- */

static void parse_python_line(Parser *parser);

static void parse_python_simple(Parser *parser)
{
    const CodeToken *first = parser->at;
    parser->has_failed = false;
    if (token_is(first, "return")) {
        parse_return(parser);
    } else if (!token_is_among(first, " import from global nonlocal del assert raise pass break "
                                      "continue await @ ")) {
        Node *target = parse_expression_list(parser);
        if (token_is(parser->at, ":") && !skip_to(parser, " = ")) /* a type, and no value */
            return;
        Node *root = parse_assignment_to(parser, target);
        parser->has_failed |= !is_at_end(parser);
        add_statement(parser, STATEMENT_PLAIN, first, root);
    }
    if (parser->at == first)
        parser->at = token_skip(parser->at);
    skip_to_end(parser);
}

/* Parses simple statements up to the end of the line. */
static void parse_python_rest(Parser *parser)
{
    do {
        open_clause(parser, CLAUSE_SIMPLE);
        parse_python_simple(parser);
        close_clause(parser);
    } while (parser_takes(parser, ";") && !is_at_end(parser));
}

/* Parses the expression before the colon of an if, a while or a for. */
static void parse_python_header(Parser *parser, StatementKind kind, const CodeToken *first)
{
    parser->at++;
    Node *root = parse_expression_list(parser);
    if (!token_is(parser->at, ":"))
        return;
    parser->at++;
    add_statement(parser, kind, first, root);
    parser->at--;
}

static bool starts_python_block(const CodeToken *first)
{
    if (token_is_among(first, " match case ")) /* these are also ordinary names */
        return !token_is_among(first + 1, " = += -= . , : ");
    return token_is_among(first, " if elif else while for def class try except finally with ");
}

static void parse_python_block(Parser *parser, size_t indent)
{
    const CodeToken *first = parser->at;
    const CodeBody *outer = parser->body;
    open_clause(parser, kind_of_control(first));
    if (token_is(first, "def") && skip_to(parser, " ( "))
        enter_body(parser, parse_parameters(parser));
    if (token_is(first, "for") && skip_to(parser, " in "))
        parse_python_header(parser, STATEMENT_LOOP, first);
    if (token_is_among(first, " for while "))
        enter_body(parser, NULL);
    if (token_is_among(first, " if elif while "))
        parse_python_header(parser, STATEMENT_TEST, first);
    if (skip_to(parser, " : ") && parser_takes(parser, ":") && !is_at_end(parser))
        parse_python_rest(parser);
    parser->depth++;
    while (!token_closes(parser->at) && parser->at->indent > indent &&
           parser->depth < DEEPEST_STATEMENT)
        parse_python_line(parser);
    parser->depth--;
    close_clause(parser);
    parser->body = outer;
}

static void parse_python_line(Parser *parser)
{
    const size_t indent = parser->at->indent;
    parser->has_failed = false;
    parser_takes(parser, "async");
    if (starts_python_block(parser->at))
        parse_python_block(parser, indent);
    else if (!token_closes(parser->at))
        parse_python_rest(parser);
}

/* ---- JavaScript ---- */

static void parse_script_statement(Parser *parser);

static void parse_script_statements(Parser *parser)
{
    while (!token_closes(parser->at))
        parse_script_statement(parser);
}

static void parse_braces(Parser *parser)
{
    CodeToken *close = parser->at++->partner;
    parse_script_statements(parser);
    parser->at = close + 1;
}

void parse_function(Parser *parser)
{
    if (token_closes(parser->at))
        return;
    const bool had_failed = parser->has_failed;
    open_clause(parser, CLAUSE_FUNCTION);
    const CodeBody *outer = enter_body(parser, parse_parameters(parser));
    parser->has_failed = false;
    parser_takes(parser, "=>");
    const CodeToken *first = parser->at;
    parser->depth++;
    if (token_is(first, "{")) {
        parse_braces(parser);
        parser->has_failed = false;
    } else {
        add_statement(parser, STATEMENT_RETURN, first, parse_expression(parser));
    }
    parser->depth--;
    close_clause(parser);
    parser->has_failed |= had_failed;
    parser->body = outer;
}

/* Parses expressions or declarations with commas between them. A declaration is marked by the
 * word before it, and is a statement only if it has a value. */
static void parse_script_simple(Parser *parser, StatementKind kind)
{
    const CodeToken *first = parser->at;
    const bool declares = token_is_among(first, " var let const ");
    parser->at += declares;
    do {
        Node *root = parse_expression(parser);
        parser->has_failed |= !is_at_end(parser) && !token_is(parser->at, ",");
        if (!declares || root->kind == NODE_ASSIGN)
            add_statement(parser, kind, first, root);
        if (declares && root->first->statement)
            root->declares = true;
        first = parser->at + 1;
    } while (!parser->has_failed && parser_takes(parser, ","));
}

/* Parses the brackets after an if or a while. */
static void parse_script_test(Parser *parser, const CodeToken *first)
{
    CodeToken *close = parser->at++->partner;
    Node *root = parse_expression_list(parser);
    parser->has_failed |= parser->at != close;
    parser->at = close + 1;
    add_statement(parser, STATEMENT_TEST, first, root);
}

/* Parses the brackets after a for. Only the part that runs once is a statement. */
static void parse_script_for(Parser *parser, const CodeToken *first)
{
    CodeToken *open = parser->at++;
    const bool counts = skip_to(parser, " ; ");
    parser->at = open + 1;
    if (counts && !token_is(parser->at, ";")) {
        parse_script_simple(parser, STATEMENT_LOOP);
    } else if (!counts && skip_to(parser, " of in ")) {
        parser->at++;
        Node *root = parse_expression(parser);
        parser->has_failed |= parser->at != open->partner;
        parser->at = open->partner + 1;
        add_statement(parser, STATEMENT_LOOP, first, root);
    }
    parser->at = open->partner + 1;
}

/* Parses a word such as if or for, its brackets, and the statement that it controls. */
static void parse_script_control(Parser *parser)
{
    open_clause(parser, kind_of_control(parser->at));
    const CodeToken *first = parser->at++;
    const CodeBody *outer = parser->body;
    parser->at += token_is(first, "for") && token_is(parser->at, "await");
    const bool has_brackets = token_is(parser->at, "(") && !token_is_among(first, " else do ");
    if (has_brackets && token_is(first, "for"))
        parse_script_for(parser, first);
    if (token_is_among(first, " for while do "))
        enter_body(parser, NULL);
    if (has_brackets && token_is_among(first, " if while "))
        parse_script_test(parser, first);
    else if (has_brackets && !token_is(first, "for"))
        parser->at = token_skip(parser->at);
    parser->depth++;
    /* The `while (...)` that ends a do loop needs no semicolon, so it may control nothing. */
    if (!token_closes(parser->at) && parser->depth < DEEPEST_STATEMENT)
        parse_script_statement(parser);
    parser->depth--;
    close_clause(parser);
    parser->body = outer;
}

static void parse_script_statement(Parser *parser)
{
    CodeToken *first = parser->at;
    parser->has_failed = false;
    if (token_is(first, "{")) {
        parse_braces(parser);
    } else if (token_is_among(first, " if else for while do switch with try catch finally ")) {
        parse_script_control(parser);
    } else if (token_is(first, "case") || (first->kind == CODE_NAME && token_is(first + 1, ":"))) {
        parser->at += skip_to(parser, " : ");
    } else if (token_is_among(first + token_is(first, "async"), " function class ")) {
        parse_primary(parser);
    } else if (token_is(first, "export") && !token_is_among(first + 1, " { * default ")) {
        parser->at++;
    } else if (token_is(first, "throw") ||
               (token_is(first, "export") && token_is(first + 1, "default"))) {
        open_clause(parser, CLAUSE_SIMPLE);
        parser->at += token_is(first, "throw") ? 1 : 2;
        parse_expression(parser);
        close_clause(parser);
    } else {
        open_clause(parser, CLAUSE_SIMPLE);
        if (token_is(first, "return"))
            parse_return(parser);
        else if (!token_is_among(first, " import export break continue debugger ; "))
            parse_script_simple(parser, STATEMENT_PLAIN);
        if (parser->at == first)
            parser->at = token_skip(first);
        if (!token_is(first, ";"))
            skip_to_end(parser);
        parser_takes(parser, ";");
        close_clause(parser);
    }
}

void parse_file(const CodeFile *file, CodeStore *store)
{
    Parser parser = {store, file, .at = file->tokens};
    enter_body(&parser, NULL);
    open_clause(&parser, CLAUSE_FUNCTION);
    while (parser.at < file->tokens + file->token_count) {
        if (token_closes(parser.at))
            parser.at++;
        else if (parser_is_python(&parser))
            parse_python_line(&parser);
        else
            parse_script_statement(&parser);
    }
    close_clause(&parser);
}
