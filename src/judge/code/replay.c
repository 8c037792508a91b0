#include "judge/code/replay.h"

#include "base/memory.h"

#include <stdlib.h>

enum { MOST_ARGUMENTS = 12 };

static const Datum UNKNOWN = {.kind = DATUM_UNKNOWN};

/* The step that is being calculated. */
typedef struct {
    Replay *replay;
    Heap *heap;
    size_t index; /* in the excerpt */
    const Step *step;
    int64_t call;
} Cursor;

/* One expression of that step. */
typedef struct {
    const Node *node;       /* after any edit */
    const Reading *reading; /* of the expression at this place; or NULL */
    bool is_as_recorded;    /* the node does the same operation as the reading's node */
} Expression;

/* The values of a call. `self` is the object before the dot. */
typedef struct {
    Datum self, items[MOST_ARGUMENTS];
    const Node *nodes[MOST_ARGUMENTS];
    size_t count;
} Arguments;

static Datum evaluate(const Cursor *cursor, const Node *original);
static Datum run_step(Replay *replay, size_t index);

static const Node *edited(const Cursor *cursor, const Node *node)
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

/* ---- Showing values ---- */

static void show_part(const Cursor *cursor, Shown shown, int depth)
{
    Replay *replay = cursor->replay;
    if (shown.value.kind != DATUM_OBJECT) {
        replay->unknown += shown.value.kind == DATUM_UNKNOWN;
        replay->shown = memory_reserve(replay->shown, &replay->shown_capacity,
                                       replay->shown_count + 1, sizeof shown);
        replay->shown[replay->shown_count++] = shown;
        return;
    }
    const Datum object = shown.value;
    shown.has_indices = heap_is_list(cursor->heap, object);
    for (int part = 0; depth < 2 && part < 4 && heap_is_vector(cursor->heap, object); part++) {
        shown.parts[depth] = part;
        shown.value = heap_field(cursor->heap, object, (CodeKey)part);
        if (shown.value.kind != DATUM_UNKNOWN)
            show_part(cursor, shown, depth + 1);
    }
}

static void show(const Cursor *cursor, const Node *node, Datum value)
{
    show_part(cursor, (Shown){cursor->index, node, {NO_PART, NO_PART}, .value = value}, 0);
}

/* ---- Variables and fields ---- */

/* Returns the slot that a name, a member or an index stands for. Its owner is 0 if that is not
 * known. */
static Slot slot_of(const Cursor *cursor, const Node *node)
{
    if (node->kind == NODE_NAME)
        return (Slot){cursor->call, (CodeKey)node->word, .value = UNKNOWN};
    const Datum object = evaluate(cursor, node->parts[0]);
    Slot slot = {object.kind == DATUM_OBJECT ? object.id : 0, node->key, .value = UNKNOWN};
    if (node->kind == NODE_MEMBER)
        return slot;
    const Node *index = edited(cursor, node->parts[1]);
    const Datum number = evaluate(cursor, node->parts[1]);
    if (index->kind == NODE_STRING)
        slot.key = index->key;
    else if (datum_is_number(number) && number.number >= 0 && number.number < INT32_MAX)
        slot.key = (CodeKey)number.number;
    else
        slot.owner = 0;
    return slot;
}

static bool is_place(const Node *node)
{
    return node->kind >= NODE_NAME && node->kind <= NODE_INDEX;
}

static void learn_fact(Heap *heap, Slot slot)
{
    if (slot.owner != 0 && !heap_find(heap, slot.owner, slot.key))
        slots_add(&heap->facts, slot);
}

/* A pattern may take a field of a large object, whose fields are not recorded. The next reading of
 * the variable shows that field. */
static void learn_from_later(const Cursor *cursor, Slot field, const Node *variable)
{
    const Excerpt *excerpt = cursor->replay->excerpt;
    for (size_t i = cursor->index; i < excerpt->count; i++) {
        const Step *step = excerpt->steps[i].step;
        for (size_t k = 0; k < step->count && replay_call_of(excerpt, i) == cursor->call; k++) {
            const Node *node = step->readings[k].node;
            field.value = step->readings[k].value;
            if (node->kind == NODE_NAME && node->word == variable->word)
                learn_fact(cursor->heap, field);
        }
    }
}

/* Stores a value in a target, which may be a pattern such as (a, b) or {x, y}. */
static void assign(const Cursor *cursor, const Node *target, Datum value, bool shows)
{
    const Node *node = edited(cursor, target);
    if (is_place(node)) {
        const Slot slot = slot_of(cursor, node);
        heap_write(cursor->heap, slot.owner, slot.key, value);
        if (shows)
            show(cursor, target, value);
    } else if (node->kind == NODE_LIST || node->kind == NODE_OBJECT) {
        for (size_t i = 0; i < node->count; i++) {
            const Node *part = edited(cursor, node->parts[i]);
            const bool is_pair = part->kind == NODE_PAIR;
            const Node *inner = is_pair ? part->parts[0] : node->parts[i];
            const CodeKey key = is_pair ? part->key : i;
            if (cursor->replay->is_first && value.kind == DATUM_OBJECT)
                learn_from_later(cursor, (Slot){value.id, key, .value = UNKNOWN}, inner);
            assign(cursor, inner, heap_field(cursor->heap, value, key), shows);
        }
    }
}

/* ---- Comparing with the recording ---- */

static const Slot *fields_of(const Cursor *cursor, const Reading *reading)
{
    return cursor->replay->excerpt->frame->fields.items + reading->first_field;
}

/* Two vectors agree if their parts do, since numpy makes a new object for each reading of a row. */
static bool agrees(const Cursor *cursor, Datum value, const Reading *reading)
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

static Getting *getting_of(const Cursor *cursor, const Reading *reading)
{
    return &cursor->replay->gettings[cursor->index][reading - cursor->step->readings];
}

/* ---- Calls of the program's own functions ---- */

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
            assign(&inner, list->parts[i + has_self], arguments->items[i], false);
    }
}

/* Runs the steps that an expression called, and sets *result to what they returned. Returns false
 * if it called none. `arguments` is NULL if the values for the parameters are not known. */
static bool run_calls(const Cursor *cursor, Expression expression, const Arguments *arguments,
                      Datum *result)
{
    const Excerpt *excerpt = cursor->replay->excerpt;
    bool has_called = false;
    for (size_t i = cursor->index + 1;
         expression.is_as_recorded && i < excerpt->steps[cursor->index].end;
         i = excerpt->steps[i].end) {
        const Step *step = excerpt->steps[i].step;
        if (step->caller != expression.reading->node)
            continue;
        if (!has_called && arguments && !excerpt->frame->rounds[step->round].repeats)
            bind(cursor, i, arguments);
        *result = run_step(cursor->replay, i);
        if (step->statement->kind != STATEMENT_RETURN) /* a constructor returns its object */
            *result = expression.reading->value.kind == DATUM_OBJECT ? expression.reading->value
                                                                     : (Datum){.kind = DATUM_NONE};
        has_called = true;
    }
    return has_called;
}

/* ---- Expressions ---- */

/* Returns the object for a new vector or list. It has the recorded id if there is one, because
 * code that the replay does not follow may pass the object on. */
static Datum new_object(const Cursor *cursor, Expression expression)
{
    const bool has_id = expression.reading && expression.is_as_recorded &&
                        expression.reading->value.kind == DATUM_OBJECT;
    return has_id ? expression.reading->value : heap_create(cursor->heap);
}

/* Converts a result of the library. A vector is stored in `object`. */
static Datum store_operand(const Cursor *cursor, Operand operand, Datum object)
{
    if (operand.kind != OPERAND_VECTOR || object.kind != DATUM_OBJECT)
        return operand.kind == OPERAND_NUMBER ? datum_of(operand.value.x) : UNKNOWN;
    heap_write(cursor->heap, object.id, 0, datum_of(operand.value.x));
    heap_write(cursor->heap, object.id, 1, datum_of(operand.value.y));
    return object;
}

/* Whether the recording shows that an expression changed the object of its part `first`, as
 * v.add(w) does in p5.js, and did not make a new object. */
static bool is_in_place(const Cursor *cursor, Expression expression, const Node *first)
{
    const Reading *object = step_reading(cursor->step, first->site);
    return expression.reading && object && object->value.kind == DATUM_OBJECT &&
           (expression.reading->value.kind == DATUM_NONE ||
            expression.reading->value.id == object->value.id);
}

static Datum read_place(const Cursor *cursor, Expression expression)
{
    Slot slot = slot_of(cursor, expression.node);
    Datum result = UNKNOWN;
    const Arguments getter = {
        .self = {slot.owner > 0 ? DATUM_OBJECT : DATUM_UNKNOWN, .id = slot.owner}};
    if (run_calls(cursor, expression, &getter, &result) || slot.owner == 0)
        return result;
    const Slot *found = heap_find(cursor->heap, slot.owner, slot.key);
    if (!expression.is_as_recorded)
        return found ? found->value : UNKNOWN;
    Getting *getting = getting_of(cursor, expression.reading);
    const Slot *outer =
        slot.owner < 0 && (cursor->replay->is_first || *getting == GET_FROM_OUTER_CALL)
            ? slots_find(&cursor->heap->writes, ANY_CALL, slot.key)
            : NULL;
    if (cursor->replay->is_first && (!found || !agrees(cursor, found->value, expression.reading)) &&
        outer && agrees(cursor, outer->value, expression.reading))
        *getting = GET_FROM_OUTER_CALL;
    if (outer && *getting == GET_FROM_OUTER_CALL)
        return outer->value;
    if (found || !cursor->replay->is_first)
        return found ? found->value : UNKNOWN;
    slot.value = expression.reading->value;
    learn_fact(cursor->heap, slot);
    return slot.value;
}

/* Applies an operator, which the program may have defined for its own vectors. */
static Datum operate(const Cursor *cursor, Expression expression, const char *symbol, Datum left,
                     Datum right)
{
    const bool is_reversed = left.kind != DATUM_OBJECT;
    const Arguments arguments = {
        is_reversed ? right : left, {is_reversed ? left : right}, .count = 1};
    Datum result = UNKNOWN;
    if (run_calls(cursor, expression, &arguments, &result))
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
    const bool keeps_object = expression.node->kind == NODE_ASSIGN && expression.reading &&
                              is_in_place(cursor, expression, expression.reading->node->parts[0]);
    return store_operand(cursor, operand, keeps_object ? left : new_object(cursor, expression));
}

static bool has_twins(const Cursor *cursor, const Node *node)
{
    const Node *left = edited(cursor, node->parts[0]), *right = edited(cursor, node->parts[1]);
    if (!strchr("+-/", *node->word) || !is_place(left) || !is_place(right))
        return false;
    const Slot first = slot_of(cursor, left), second = slot_of(cursor, right);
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
            show(cursor, node->parts[0], left);
        if (node->parts[1]->kind != NODE_NUMBER)
            show(cursor, node->parts[1], right);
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
        !agrees(cursor, value, expression.reading))
        value = take_recorded(cursor, expression.reading);
    assign(cursor, node->parts[0], value, true);
    if (length == 1)
        run_calls(cursor, expression, NULL, &(Datum){.kind = DATUM_UNKNOWN}); /* a setter */
    return value;
}

static Arguments evaluate_parts(const Cursor *cursor, const Node *node, size_t first)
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

static Datum evaluate_list(const Cursor *cursor, Expression expression)
{
    const Arguments parts = evaluate_parts(cursor, expression.node, 0);
    const Datum object = new_object(cursor, expression);
    for (size_t i = 0; i < parts.count; i++)
        heap_write(cursor->heap, object.id,
                   parts.nodes[i]->kind == NODE_PAIR ? parts.nodes[i]->key : i, parts.items[i]);
    return object;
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
        !is_in_place(cursor, expression, recorded->parts[0]->parts[0]))
        return store_operand(cursor, result, new_object(cursor, expression));
    store_operand(cursor, result, arguments->self);
    return expression.reading->value.kind == DATUM_NONE ? expression.reading->value
                                                        : arguments->self;
}

static Datum evaluate_call(const Cursor *cursor, Expression expression)
{
    const Node *node = expression.node, *function = node->parts[0];
    const Datum self =
        function->kind == NODE_MEMBER ? evaluate(cursor, function->parts[0]) : UNKNOWN;
    Arguments arguments = evaluate_parts(cursor, node, 1);
    /* A call with no object before it may be a constructor, whose object is its result. */
    arguments.self =
        self.kind == DATUM_OBJECT || !expression.reading ? self : expression.reading->value;
    Datum result = UNKNOWN;
    const bool has_called = run_calls(cursor, expression, &arguments, &result);
    arguments.self = self;
    if (!has_called)
        result = call_library(cursor, expression, &arguments);
    if (expression.reading && expression.reading->node == cursor->step->statement->root &&
        cursor->step->statement->kind == STATEMENT_PLAIN && heap_is_vector(cursor->heap, self))
        show(cursor, function->parts[0], self); /* the call has changed the vector */
    return result;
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
        return read_place(cursor, expression);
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
        run_calls(cursor, expression, NULL, &result);
        return UNKNOWN;
    }
}

static Datum evaluate(const Cursor *cursor, const Node *original)
{
    Replay *replay = cursor->replay;
    const Node *node = edited(cursor, original);
    const Reading *reading = node->site > 0 ? step_reading(cursor->step, node->site) : NULL;
    const Expression expression = {node, reading, reading && reading->node->word == node->word};
    const size_t differences = replay->differences;
    replay->work++;
    const Datum value = calculate(cursor, expression);
    if (!expression.is_as_recorded || node->kind == NODE_ASSIGN)
        return value;
    Getting *getting = getting_of(cursor, reading);
    if (replay->is_first) {
        *getting = agrees(cursor, value, reading) ? *getting : GET_OPAQUE;
        for (size_t i = 0; i < reading->field_count; i++)
            learn_fact(cursor->heap, fields_of(cursor, reading)[i]);
    }
    if (*getting == GET_OPAQUE)
        return replay->differences == differences ? take_recorded(cursor, reading) : UNKNOWN;
    replay->differences += !replay->is_first && !agrees(cursor, value, reading);
    return value;
}

/* ---- Steps ---- */

static Datum run_step(Replay *replay, size_t index)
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
            run_step(replay, i);
    if (recorded && step->statement->kind == STATEMENT_RETURN && root->kind != NODE_ASSIGN)
        show(&cursor, root, value);
    if (!recorded || step->statement->kind != STATEMENT_TEST)
        return value;
    if (value.kind != DATUM_UNKNOWN)
        show(&cursor, root, (Datum){DATUM_TRUTH, .number = is_true(value)});
    const bool has_turned =
        is_true(value) != is_true(recorded->value) ||
        (value.kind == DATUM_UNKNOWN) != (recorded->value.kind == DATUM_UNKNOWN);
    if (has_turned && replay->turned_step == NO_INDEX)
        replay->turned_step = index;
    return value;
}

void replay_run(Replay *replay, Edits edits)
{
    const Excerpt *excerpt = replay->excerpt;
    heap_reset(&replay->heap);
    replay->edits = edits;
    replay->shown_count = replay->differences = replay->undefined = replay->unknown = 0;
    replay->twins = 0;
    replay->turned_step = NO_INDEX;
    for (size_t i = 0; i < excerpt->count; i = excerpt->steps[i].end)
        run_step(replay, i);
}

/* ---- The balls ---- */

/* Returns the slot at the end of a watched field's path, without its value. Its owner is 0 if the
 * excerpt does not reach it. The path starts at an object, or else at a variable. */
static Slot slot_of_field(const Replay *replay, size_t index)
{
    const WatchedField *field = &replay->excerpt->frame->watched[index];
    const CodeKey *keys = replay->paths[index];
    Slot slot = {field->start, keys[0], .value = UNKNOWN};
    if (!replay->is_reached[index])
        slot = (Slot){ANY_CALL, (CodeKey)field->path[0], .value = UNKNOWN};
    for (size_t i = 1; i < field->length; i++) {
        const Slot *found = heap_find(&replay->heap, slot.owner, slot.key);
        slot = (Slot){found && found->value.kind == DATUM_OBJECT ? found->value.id : 0, keys[i],
                      .value = UNKNOWN};
    }
    return slot;
}

static bool has_object(const Slots *slots, int64_t id)
{
    for (size_t i = 0; i < slots->count; i++)
        if (slots->items[i].owner == id)
            return true;
    return false;
}

/* Finds the balls' fields in the heap. A field that the program did not read becomes a fact too,
 * because an edit may read it. */
static void find_balls(Replay *replay)
{
    const RecordedFrame *frame = replay->excerpt->frame;
    for (size_t i = 0; i < frame->watched_count; i++) {
        const WatchedField *field = &frame->watched[i];
        for (size_t k = 0; k < field->length; k++)
            replay->paths[i][k] = store_key(replay->store, field->path[k]);
        replay->is_reached[i] = has_object(&replay->heap.facts, field->start) ||
                                has_object(&replay->heap.writes, field->start);
    }
    heap_reset(&replay->heap);
    for (size_t i = 0; i < frame->watched_count; i++) {
        Slot slot = slot_of_field(replay, i);
        slot.value = datum_of(replay->excerpt->before->numbers[i]);
        if (slot.owner > 0)
            learn_fact(&replay->heap, slot);
    }
}

BallsState replay_state(const Replay *replay)
{
    const Excerpt *excerpt = replay->excerpt;
    BallsState state = replay->start;
    for (int ball = 0; ball < 2; ball++) {
        for (Role role = 0; role < ROLE_COUNT; role++) {
            const size_t i = excerpt->roles[ball][role];
            if (i == NO_INDEX)
                continue;
            const Slot slot = slot_of_field(replay, i);
            const Slot *found = heap_find(&replay->heap, slot.owner, slot.key);
            if (found)
                state.numbers[i] = datum_is_number(found->value) ? found->value.number : NAN;
            else if (!is_same_number(excerpt->before->numbers[i], excerpt->after->numbers[i]))
                state.numbers[i] = NAN;
        }
    }
    return state;
}

bool replay_start_from(Replay *replay, const BallsState *start)
{
    bool reaches_all = true;
    heap_reset(&replay->heap);
    for (size_t i = 0; i < replay->excerpt->frame->watched_count; i++) {
        if (is_same_number(start->numbers[i], replay->start.numbers[i]))
            continue;
        const Slot slot = slot_of_field(replay, i);
        Slot *fact = slots_find(&replay->heap.facts, slot.owner, slot.key);
        if (fact)
            fact->value = datum_of(start->numbers[i]);
        reaches_all &= fact != NULL;
    }
    replay->start = *start;
    return reaches_all;
}

Replay *replay_create(const Excerpt *excerpt, CodeStore *store)
{
    Replay *replay = memory_new(1, sizeof *replay);
    replay->excerpt = excerpt;
    replay->store = store;
    replay->start = *excerpt->before;
    replay->this = (CodeKey)store_word(store, "this", strlen("this"));
    for (size_t i = 0; i < excerpt->count; i++) {
        const Step *step = excerpt->steps[i].step;
        replay->gettings[i] = memory_new(step->count + 1, sizeof(Getting));
        for (const Reading *each = step->readings; each < step->readings + step->count; each++)
            if (each->field_count > 0)
                heap_learn_vectors(&replay->heap, &excerpt->frame->fields.items[each->first_field],
                                   each->field_count);
    }
    replay->is_first = true;
    replay_run(replay, (Edits){.count = 0});
    replay->is_first = false;
    find_balls(replay);
    replay_run(replay, (Edits){.count = 0});
    return replay;
}

void replay_destroy(Replay *replay)
{
    for (size_t i = 0; i < replay->excerpt->count; i++)
        free(replay->gettings[i]);
    heap_free(&replay->heap);
    free(replay->shown);
    free(replay);
}
