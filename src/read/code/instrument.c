#include "read/code/instrument.h"

typedef struct {
    FILE *out;
    Language language;
} Output;

typedef void NodeWriter(Output output, const Node *node);

static void write_statement(Output output, const Statement *statement);
static NodeWriter write_value;

/* ---- Copying ---- */

static void write_text(Output output, const char *start, const char *end)
{
    fwrite(start, 1, (size_t)(end - start), output.out);
}

/* Writes the tokens after `last_written` and before `end`, each with the spaces and comments before
 * it. A statement that starts among them is instrumented. */
static void write_between(Output output, const CodeToken *last_written, const CodeToken *end)
{
    for (const CodeToken *token = last_written + 1; token < end; token++) {
        write_text(output, token[-1].end, token->start);
        if (token->statement) {
            write_statement(output, token->statement);
            token = token->statement->root->last;
        } else {
            write_text(output, token->start, token->end);
        }
    }
}

/* Writes a node as it is, apart from the statements of any function in it. */
static void write_plain(Output output, const Node *node)
{
    write_text(output, node->first->start, node->first->end);
    write_between(output, node->first, node->last + 1);
}

/* Writes a node's own tokens, with `first` for its first part and `others` for the other parts. */
static void write_parts(Output output, const Node *node, NodeWriter *first, NodeWriter *others)
{
    const CodeToken *written = NULL;
    if (node->count == 0 || node->parts[0]->first != node->first) {
        write_text(output, node->first->start, node->first->end);
        written = node->first;
    }
    for (size_t i = 0; i < node->count; i++) {
        const Node *part = node->parts[i];
        if (written) {
            write_between(output, written, part->first);
            write_text(output, part->first[-1].end, part->first->start);
        }
        (i == 0 ? first : others)(output, part);
        written = part->last;
    }
    write_between(output, written, node->last + 1);
}

/* ---- Expressions ---- */

static bool is_compound(const Node *node)
{
    return node->kind == NODE_ASSIGN && strcmp(node->word, "=") != 0;
}

/* Writes the target of an assignment, or the function of a call. These must keep their form, so
 * `write` gets only the object and the index. */
static void write_place_with(Output output, const Node *node, NodeWriter *write, NodeWriter *again)
{
    if (node->kind == NODE_MEMBER || node->kind == NODE_INDEX)
        write_parts(output, node, write, write);
    else if (node->kind == NODE_LIST)
        write_parts(output, node, again, again);
    else
        write_plain(output, node);
}

static void write_place(Output output, const Node *node)
{
    write_place_with(output, node, write_value, write_place);
}

static void write_callee(Output output, const Node *node)
{
    write_place_with(output, node, write_value, write_plain);
}

/* Writes an expression that records the values of its parts. */
static void write_recording_parts(Output output, const Node *node)
{
    if (is_compound(node) && node_is_path(node->parts[0])) {
        write_value(output, node->parts[0]); /* the old value of the target */
        fputs(", ", output.out);
        write_parts(output, node, write_plain, write_value);
    } else if (node->kind == NODE_ASSIGN || node->kind == NODE_CALL) {
        write_parts(output, node, node->kind == NODE_CALL ? write_callee : write_place,
                    write_value);
    } else {
        if (node->kind == NODE_PAIR && node->first == node->last) /* {x} means {x: x} */
            fprintf(output.out, "%s: ", node->word);
        write_parts(output, node, write_value, write_value);
    }
}

/* Whether the node is a value that may differ from run to run. */
static bool is_recorded(const Node *node)
{
    const bool is_keyword =
        node->kind == NODE_NAME && (token_is(node->first, "super") || *node->word == '#');
    return node->kind > NODE_STRING && node->kind != NODE_PAIR && node->kind != NODE_SPREAD &&
           node->kind != NODE_FUNCTION && !is_keyword;
}

/* Writes an expression that records its own value too. */
static void write_value(Output output, const Node *node)
{
    if (is_recorded(node))
        fprintf(output.out, " carom_value(%zu, (", node->site);
    write_recording_parts(output, node);
    if (is_recorded(node))
        fputs("))", output.out);
}

/* ---- Statements ---- */

static bool holds_statement(const Node *node)
{
    for (const CodeToken *token = node->first + 1; token <= node->last; token++)
        if (token->statement)
            return true;
    return false;
}

/* Writes the node with `write` for the time of a recording, and also as it is. A node with a
 * function in it is written only once, or nested functions would double again and again. */
static void write_both_ways(Output output, const Node *node, NodeWriter *write)
{
    const bool is_python = output.language == LANGUAGE_PYTHON;
    if (holds_statement(node)) {
        write(output, node);
        return;
    }
    fputs(is_python ? "(" : " carom_on ? ", output.out);
    write(output, node);
    fputs(is_python ? " if carom_on else (" : " : ", output.out);
    write_plain(output, node);
    fputs(is_python ? "))" : "", output.out);
}

static void write_whole(Output output, const Node *root)
{
    fprintf(output.out, " carom_end(carom_begin(%zu), (", root->site);
    write_recording_parts(output, root);
    fputs("))", output.out);
}

/* A declaration is no expression, so the calls go around its value. */
static void write_declaration(Output output, const Node *root)
{
    const Node *value = root->parts[1];
    write_plain(output, root->parts[0]);
    fprintf(output.out, " = %scarom_end(carom_begin(%zu), (",
            holds_statement(value) ? "" : "carom_on ? ", root->site);
    write_value(output, value);
    fputs("))", output.out);
    if (!holds_statement(value)) {
        fputs(" : ", output.out);
        write_plain(output, value);
    }
}

static void write_python_value(Output output, const Node *node)
{
    if (is_recorded(node))
        write_both_ways(output, node, write_value);
    else
        write_plain(output, node);
}

static void write_python_place(Output output, const Node *node)
{
    write_place_with(output, node, write_python_value, write_python_place);
}

/* Writes the rest of `a = b = value`. */
static void write_python_chain(Output output, const Node *node)
{
    if (node->kind == NODE_ASSIGN)
        write_parts(output, node, write_python_place, write_python_chain);
    else
        write_python_value(output, node);
}

/* An assignment is no expression in Python, so the calls become statements on the same line. The
 * target of += is read before and after. */
static void write_python_assignment(Output output, const Node *root)
{
    const Node *target = root->parts[0];
    const bool is_read = is_compound(root) && node_is_path(target);
    fprintf(output.out, "carom_on and (carom_begin(%zu), ", root->site);
    if (is_read)
        write_value(output, target);
    fputs("); ", output.out);
    write_parts(output, root, is_read ? write_plain : write_python_place, write_python_chain);
    fprintf(output.out, "; carom_on and carom_end(%zu, ", root->site);
    if (is_read)
        write_plain(output, target);
    fputs(is_read ? ")" : "None)", output.out);
}

static void write_statement(Output output, const Statement *statement)
{
    const Node *root = statement->root;
    if (root->declares)
        write_declaration(output, root);
    else if (root->kind == NODE_ASSIGN && output.language == LANGUAGE_PYTHON)
        write_python_assignment(output, root);
    else
        write_both_ways(output, root, write_whole);
}

void instrument_write(FILE *out, const CodeFile *file)
{
    write_between((Output){out, file->language}, file->tokens, file->tokens + file->token_count);
}
