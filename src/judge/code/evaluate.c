/* Calculates the expressions and the steps of a replay, and compares them with the recording.
 * cursor.h declares the functions. */
#include "judge/code/cursor.h"

const Node *cursor_edited(const Cursor *cursor, const Node *node)
{
    const Edits *edits = &cursor->replay->edits;
    for (size_t i = 0; i < edits->count; i++)
        if (edits->items[i]->node == node)
            return edits->items[i]->replacement;
    return node;
}

static bool is_true(Datum value)
{
    return value.kind == DATUM_OBJECT ||
           (datum_is_number(value) && value.number != 0 && !isnan(value.number));
}

static const Slot *fields_of(const Cursor *cursor, const Reading *reading)
{
    return cursor->replay->excerpt->frame->fields.items + reading->first_field;
}

bool cursor_agrees(const Cursor *cursor, Datum value, const Reading *reading)
{
    const Datum recorded = reading->value;
    if (datum_is_number(value) && datum_is_number(recorded))
        return is_near_number(value.number, recorded.number);
    if (value.kind != DATUM_OBJECT || recorded.kind != DATUM_OBJECT)
        return value.kind == recorded.kind;
    size_t matches = 0;
    for (size_t i = 0; i < reading->field_count; i++) {
        const Slot *field = &fields_of(cursor, reading)[i];
        const Datum own = field->owner == recorded.id && datum_is_number(field->value)
                              ? heap_field(cursor->heap, value, field->key)
                              : UNKNOWN;
        if (own.kind != DATUM_UNKNOWN && !is_near_number(own.number, field->value.number))
            return false;
        matches += own.kind != DATUM_UNKNOWN;
    }
    return value.id == recorded.id || (matches >= 2 && heap_is_vector(cursor->heap, recorded));
}

/* Returns the recorded value, and gives an object its recorded fields. */
static Datum take_recorded(const Cursor *cursor, const Reading *reading)
{
    for (size_t i = 0; i < reading->field_count; i++) {
        const Slot *field = &fields_of(cursor, reading)[i];
        heap_write(cursor->heap, field->owner, field->key, field->value);
    }
    return reading->value;
}

Getting *cursor_getting_of(const Cursor *cursor, const Reading *reading)
{
    return &cursor->replay->gettings[cursor->index][reading - cursor->step->readings];
}

/* Applies an operator, which the program may have defined for its own vectors. */
static Datum operate(const Cursor *cursor, Expression expression, const char *symbol, Datum left,
                     Datum right)
{
    const bool is_reversed = left.kind != DATUM_OBJECT;
    const Arguments arguments = {
        is_reversed ? right : left, {is_reversed ? left : right}, .count = 1};
    Datum result = UNKNOWN;
    if (cursor_run_calls(cursor, expression, &arguments, &result))
        return result;
    if ((left.kind == DATUM_OBJECT || right.kind == DATUM_OBJECT) &&
        cursor->step->statement->file->language == LANGUAGE_JAVASCRIPT)
        return UNKNOWN; /* only Python has operators for vectors */
    if (strchr("+-*/", *symbol))
        cursor->replay->undefined += (size_t)(left.kind == DATUM_NONE) + (right.kind == DATUM_NONE);
    const Operand a = heap_operand(cursor->heap, left), b = heap_operand(cursor->heap, right);
    const bool is_dot = a.kind == OPERAND_VECTOR && b.kind == OPERAND_VECTOR && *symbol == '*' &&
                        expression.reading && expression.reading->value.kind == DATUM_NUMBER;
    const Operand operand = library_operate(is_dot ? "@" : symbol, a, b);
    const bool keeps_object =
        expression.node->kind == NODE_ASSIGN && expression.reading &&
        cursor_is_in_place(cursor, expression, expression.reading->node->parts[0]);
    return cursor_store_operand(cursor, operand,
                                keeps_object ? left : cursor_new_object(cursor, expression));
}

static bool has_twins(const Cursor *cursor, const Node *node)
{
    const Node *left = cursor_edited(cursor, node->parts[0]),
               *right = cursor_edited(cursor, node->parts[1]);
    if (!strchr("+-/", *node->word) || !node_is_place(left) || !node_is_place(right))
        return false;
    const Slot first = cursor_slot_of(cursor, left), second = cursor_slot_of(cursor, right);
    return first.owner == second.owner && first.key == second.key;
}

static Datum evaluate_binary(const Cursor *cursor, Expression expression)
{
    const Node *node = expression.node;
    const Datum left = evaluate(cursor, node->parts[0]);
    const bool is_and = strcmp(node->word, "&&") == 0 || strcmp(node->word, "and") == 0;
    if (is_and || strcmp(node->word, "||") == 0 || strcmp(node->word, "or") == 0)
        return left.kind == DATUM_UNKNOWN || is_true(left) != is_and
                   ? left
                   : evaluate(cursor, node->parts[1]);
    const Datum right = evaluate(cursor, node->parts[1]);
    Datum result = operate(cursor, expression, node->word, left, right);
    cursor->replay->twins +=
        left.kind == DATUM_NUMBER && left.number == right.number && has_twins(cursor, node);
    if (result.kind == DATUM_NUMBER && strchr("<>=!", *node->word))
        result.kind = DATUM_TRUTH;
    if (node_is_inequality(node) && cursor->step->statement->kind != STATEMENT_PLAIN) {
        if (node->parts[0]->kind != NODE_NUMBER)
            cursor_show(cursor, node->parts[0], left);
        if (node->parts[1]->kind != NODE_NUMBER)
            cursor_show(cursor, node->parts[1], right);
    }
    return result;
}

static Datum evaluate_unary(const Cursor *cursor, Expression expression)
{
    const Datum value = evaluate(cursor, expression.node->parts[0]);
    const char symbol = *expression.node->word;
    if (symbol == '!' || symbol == 'n')
        return value.kind == DATUM_UNKNOWN ? value
                                           : (Datum){DATUM_TRUTH, .number = !is_true(value)};
    return symbol == '-' ? operate(cursor, expression, "*", value, datum_of(-1)) : value;
}

static Datum evaluate_choice(const Cursor *cursor, const Node *node)
{
    const bool is_python = *node->word == 'i';
    const Datum test = evaluate(cursor, node->parts[is_python]);
    return test.kind == DATUM_UNKNOWN
               ? test
               : evaluate(cursor, node->parts[is_true(test) ? !is_python : 2]);
}

static Datum evaluate_assignment(const Cursor *cursor, Expression expression)
{
    const Node *node = expression.node;
    const size_t length = strlen(node->word);
    const Datum old = length > 1 ? evaluate(cursor, node->parts[0]) : UNKNOWN;
    Datum value = evaluate(cursor, node->parts[1]);
    char symbol[4] = "";
    memcpy(symbol, node->word, length < sizeof symbol ? length - 1 : 0); /* the + of += */
    if (length > 1)
        value = operate(cursor, expression, symbol, old, value);
    if (length > 1 && expression.is_as_recorded && cursor->replay->is_first &&
        !cursor_agrees(cursor, value, expression.reading))
        value = take_recorded(cursor, expression.reading);
    cursor_assign(cursor, node->parts[0], value, true);
    if (length == 1)
        cursor_run_calls(cursor, expression, NULL, &(Datum){.kind = DATUM_UNKNOWN}); /* a setter */
    return value;
}

static Datum evaluate_list(const Cursor *cursor, Expression expression)
{
    const Arguments parts = evaluate_parts(cursor, expression.node, 0);
    const Datum object = cursor_new_object(cursor, expression);
    for (size_t i = 0; i < parts.count; i++)
        heap_write(cursor->heap, object.id,
                   parts.nodes[i]->kind == NODE_PAIR ? parts.nodes[i]->key : i, parts.items[i]);
    return object;
}

static Datum calculate(const Cursor *cursor, Expression expression)
{
    const Node *node = expression.node;
    Datum result = UNKNOWN;
    switch (node->kind) {
    case NODE_NUMBER:
        return (Datum){*node->word > '9' ? DATUM_TRUTH : DATUM_NUMBER, .number = node->number};
    case NODE_NAME:
    case NODE_MEMBER:
    case NODE_INDEX:
        return cursor_read_place(cursor, expression);
    case NODE_CALL:
        return evaluate_call(cursor, expression);
    case NODE_UNARY:
        return evaluate_unary(cursor, expression);
    case NODE_BINARY:
        return evaluate_binary(cursor, expression);
    case NODE_CHOICE:
        return evaluate_choice(cursor, node);
    case NODE_ASSIGN:
        return evaluate_assignment(cursor, expression);
    case NODE_GROUP:
        return evaluate(cursor, node->parts[0]);
    case NODE_LIST:
    case NODE_OBJECT:
        return evaluate_list(cursor, expression);
    default:
        cursor_run_calls(cursor, expression, NULL, &result);
        return UNKNOWN;
    }
}

Datum evaluate(const Cursor *cursor, const Node *original)
{
    Replay *replay = cursor->replay;
    const Node *node = cursor_edited(cursor, original);
    const Reading *reading = node->site > 0 ? step_reading(cursor->step, node->site) : NULL;
    const Expression expression = {node, reading, reading && reading->node->word == node->word};
    const size_t differences = replay->differences;
    replay->work++;
    const Datum value = calculate(cursor, expression);
    if (!expression.is_as_recorded || node->kind == NODE_ASSIGN)
        return value;
    Getting *getting = cursor_getting_of(cursor, reading);
    if (replay->is_first) {
        *getting = cursor_agrees(cursor, value, reading) ? *getting : GET_OPAQUE;
        for (size_t i = 0; i < reading->field_count; i++)
            heap_learn(cursor->heap, fields_of(cursor, reading)[i]);
    }
    if (*getting == GET_OPAQUE)
        return replay->differences == differences ? take_recorded(cursor, reading) : UNKNOWN;
    replay->differences += !replay->is_first && !cursor_agrees(cursor, value, reading);
    return value;
}

Datum evaluate_step(Replay *replay, size_t index)
{
    const Excerpt *excerpt = replay->excerpt;
    const Step *step = excerpt->steps[index].step;
    const Cursor cursor = {replay, &replay->heap, index, step, replay_call_of(excerpt, index)};
    const Node *root = step->statement->root;
    const Datum value = evaluate(&cursor, root);
    const Reading *recorded = step_reading(step, root->site);
    /* An error has ended this step inside a call, so no expression has got the call's result. */
    for (size_t i = index + 1; i < excerpt->steps[index].end; i = excerpt->steps[i].end)
        if (!excerpt->steps[i].step->caller)
            evaluate_step(replay, i);
    if (recorded && step->statement->kind == STATEMENT_RETURN && root->kind != NODE_ASSIGN)
        cursor_show(&cursor, root, value);
    if (!recorded || step->statement->kind != STATEMENT_TEST)
        return value;
    if (value.kind != DATUM_UNKNOWN)
        cursor_show(&cursor, root, (Datum){DATUM_TRUTH, .number = is_true(value)});
    const bool has_turned =
        is_true(value) != is_true(recorded->value) ||
        (value.kind == DATUM_UNKNOWN) != (recorded->value.kind == DATUM_UNKNOWN);
    if (has_turned && replay->turned_step == NO_INDEX)
        replay->turned_step = index;
    return value;
}
