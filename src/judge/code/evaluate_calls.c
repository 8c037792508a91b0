/* Repeats calls in a replay: of the program's own functions, and of a library. cursor.h declares
 * the functions. */
#include "judge/code/cursor.h"

/* Gives the parameters of a function their values. A wrong guess makes their readings opaque. */
static void bind(const Cursor *caller, size_t first_step, const Arguments *arguments)
{
    Replay *replay = caller->replay;
    const Step *step = replay->excerpt->steps[first_step].step;
    const Cursor inner = {replay, caller->heap, first_step, step,
                          replay_call_of(replay->excerpt, first_step)};
    const CodeBody *body = step->statement->body;
    while (body->outer)
        body = body->outer;
    const Node *list = body->parameters;
    if (!list)
        return;
    const bool has_self = list->count > 0 && strcmp(list->parts[0]->word, "self") == 0;
    if (arguments->self.kind == DATUM_OBJECT)
        heap_write(inner.heap, inner.call, has_self ? (CodeKey)list->parts[0]->word : replay->this,
                   arguments->self);
    for (size_t i = 0; i < arguments->count; i++) {
        const Node *node = arguments->nodes[i];
        if (node && node->kind == NODE_PAIR)
            heap_write(inner.heap, inner.call, (CodeKey)node->word, arguments->items[i]);
        else if (i + has_self < list->count)
            cursor_assign(&inner, list->parts[i + has_self], arguments->items[i], false);
    }
}

bool cursor_run_calls(const Cursor *cursor, Expression expression, const Arguments *arguments,
                      Datum *result)
{
    const Excerpt *excerpt = cursor->replay->excerpt;
    bool has_called = false;
    for (size_t i = cursor->index + 1;
         expression.reading && expression.is_as_recorded && i < excerpt->steps[cursor->index].end;
         i = excerpt->steps[i].end) {
        const Step *step = excerpt->steps[i].step;
        if (step->caller != expression.reading->node)
            continue;
        if (!has_called && arguments && !excerpt->frame->rounds[step->round].repeats)
            bind(cursor, i, arguments);
        *result = evaluate_step(cursor->replay, i);
        if (step->statement->kind != STATEMENT_RETURN) /* a constructor returns its object */
            *result = expression.reading->value.kind == DATUM_OBJECT ? expression.reading->value
                                                                     : (Datum){.kind = DATUM_NONE};
        has_called = true;
    }
    return has_called;
}

Datum cursor_new_object(const Cursor *cursor, Expression expression)
{
    const bool has_id = expression.reading && expression.is_as_recorded &&
                        expression.reading->value.kind == DATUM_OBJECT;
    return has_id ? expression.reading->value : heap_create(cursor->heap);
}

Datum cursor_store_operand(const Cursor *cursor, Operand operand, Datum object)
{
    if (operand.kind != OPERAND_VECTOR || object.kind != DATUM_OBJECT)
        return operand.kind == OPERAND_NUMBER ? datum_of(operand.value.x) : UNKNOWN;
    heap_write(cursor->heap, object.id, 0, datum_of(operand.value.x));
    heap_write(cursor->heap, object.id, 1, datum_of(operand.value.y));
    return object;
}

bool cursor_is_in_place(const Cursor *cursor, Expression expression, const Node *first)
{
    const Reading *object = step_reading(cursor->step, first->site);
    return expression.reading && object && object->value.kind == DATUM_OBJECT &&
           (expression.reading->value.kind == DATUM_NONE ||
            expression.reading->value.id == object->value.id);
}

Arguments evaluate_parts(const Cursor *cursor, const Node *node, size_t first)
{
    Arguments arguments = {.self = UNKNOWN};
    for (size_t i = first; i < node->count && arguments.count + 2 <= MOST_ARGUMENTS; i++) {
        const Node *part = node->parts[i];
        const bool is_wrapped = part->kind == NODE_PAIR || part->kind == NODE_SPREAD;
        const Datum value = !is_wrapped       ? evaluate(cursor, part)
                            : part->count > 0 ? evaluate(cursor, part->parts[0])
                                              : UNKNOWN;
        const bool spreads = part->kind == NODE_SPREAD;
        for (CodeKey item = 0; item < (spreads ? 2U : 1U); item++) {
            arguments.nodes[arguments.count] = part;
            arguments.items[arguments.count++] =
                spreads ? heap_field(cursor->heap, value, item) : value;
        }
    }
    return arguments;
}

/* Object.assign() copies fields. */
static Datum copy_fields(const Cursor *cursor, Datum to, Datum from)
{
    Heap *heap = cursor->heap;
    for (size_t i = 0, count = heap->writes.count; i < count; i++)
        if (heap->writes.items[i].owner == from.id)
            heap_write(heap, to.id, heap->writes.items[i].key, heap->writes.items[i].value);
    return to;
}

static Datum call_library(const Cursor *cursor, Expression expression, const Arguments *arguments)
{
    const Node *node = expression.node;
    const Datum *items = arguments->items;
    if (strcmp(node->word, "assign") == 0 && arguments->count == 2 &&
        items[0].kind == DATUM_OBJECT && items[1].kind == DATUM_OBJECT)
        return copy_fields(cursor, items[0], items[1]);
    Operand operands[MOST_ARGUMENTS + 1] = {heap_operand(cursor->heap, arguments->self)};
    const bool is_method = operands[0].kind == OPERAND_VECTOR;
    size_t count = is_method;
    for (size_t i = 0; i < arguments->count; i++) {
        cursor->replay->undefined += items[i].kind == DATUM_NONE;
        operands[count++] = heap_operand(cursor->heap, items[i]);
    }
    const Operand result =
        library_call(node->word, cursor->step->statement->file->language, operands, count);
    const Node *recorded = expression.reading ? expression.reading->node : node;
    if (!is_method || recorded->kind != NODE_CALL || recorded->parts[0]->count == 0 ||
        !cursor_is_in_place(cursor, expression, recorded->parts[0]->parts[0]))
        return cursor_store_operand(cursor, result, cursor_new_object(cursor, expression));
    cursor_store_operand(cursor, result, arguments->self);
    return expression.reading->value.kind == DATUM_NONE ? expression.reading->value
                                                        : arguments->self;
}

Datum evaluate_call(const Cursor *cursor, Expression expression)
{
    const Node *node = expression.node, *function = node->parts[0];
    const Datum self =
        function->kind == NODE_MEMBER ? evaluate(cursor, function->parts[0]) : UNKNOWN;
    Arguments arguments = evaluate_parts(cursor, node, 1);
    /* A call with no object before it may be a constructor, whose object is its result. */
    arguments.self =
        self.kind == DATUM_OBJECT || !expression.reading ? self : expression.reading->value;
    Datum result = UNKNOWN;
    const bool has_called = cursor_run_calls(cursor, expression, &arguments, &result);
    arguments.self = self;
    if (!has_called)
        result = call_library(cursor, expression, &arguments);
    if (expression.reading && expression.reading->node == cursor->step->statement->root &&
        cursor->step->statement->kind == STATEMENT_PLAIN && heap_is_vector(cursor->heap, self))
        cursor_show(cursor, function->parts[0], self); /* the call has changed the vector */
    return result;
}
