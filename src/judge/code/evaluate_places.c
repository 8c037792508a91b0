/* Reads, writes and shows the variables and fields of a replay. cursor.h declares the functions. */
#include "judge/code/cursor.h"

#include "base/memory.h"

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

void cursor_show(const Cursor *cursor, const Node *node, Datum value)
{
    show_part(cursor, (Shown){cursor->index, node, {NO_PART, NO_PART}, .value = value}, 0);
}

Slot cursor_slot_of(const Cursor *cursor, const Node *node)
{
    if (node->kind == NODE_NAME)
        return (Slot){cursor->call, (CodeKey)node->word, .value = UNKNOWN};
    const Datum object = evaluate(cursor, node->parts[0]);
    Slot slot = {object.kind == DATUM_OBJECT ? object.id : 0, node->key, .value = UNKNOWN};
    if (node->kind == NODE_MEMBER)
        return slot;
    const Node *index = cursor_edited(cursor, node->parts[1]);
    const Datum number = evaluate(cursor, node->parts[1]);
    if (index->kind == NODE_STRING)
        slot.key = index->key;
    else if (datum_is_number(number) && number.number >= 0 && number.number < INT32_MAX)
        slot.key = (CodeKey)number.number;
    else
        slot.owner = 0;
    return slot;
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
                heap_learn(cursor->heap, field);
        }
    }
}

void cursor_assign(const Cursor *cursor, const Node *target, Datum value, bool shows)
{
    const Node *node = cursor_edited(cursor, target);
    if (node_is_place(node)) {
        const Slot slot = cursor_slot_of(cursor, node);
        heap_write(cursor->heap, slot.owner, slot.key, value);
        if (shows)
            cursor_show(cursor, target, value);
    } else if (node->kind == NODE_LIST || node->kind == NODE_OBJECT) {
        for (size_t i = 0; i < node->count; i++) {
            const Node *part = cursor_edited(cursor, node->parts[i]);
            const bool is_pair = part->kind == NODE_PAIR;
            const Node *inner = is_pair ? part->parts[0] : node->parts[i];
            const CodeKey key = is_pair ? part->key : i;
            if (cursor->replay->is_first && value.kind == DATUM_OBJECT)
                learn_from_later(cursor, (Slot){value.id, key, .value = UNKNOWN}, inner);
            cursor_assign(cursor, inner, heap_field(cursor->heap, value, key), shows);
        }
    }
}

Datum cursor_read_place(const Cursor *cursor, Expression expression)
{
    Slot slot = cursor_slot_of(cursor, expression.node);
    Datum result = UNKNOWN;
    const Arguments getter = {
        .self = {slot.owner > 0 ? DATUM_OBJECT : DATUM_UNKNOWN, .id = slot.owner}};
    if (cursor_run_calls(cursor, expression, &getter, &result) || slot.owner == 0)
        return result;
    const Slot *found = heap_find(cursor->heap, slot.owner, slot.key);
    if (!expression.is_as_recorded)
        return found ? found->value : UNKNOWN;
    Getting *getting = cursor_getting_of(cursor, expression.reading);
    const Slot *outer =
        slot.owner < 0 && (cursor->replay->is_first || *getting == GET_FROM_OUTER_CALL)
            ? slots_find(&cursor->heap->writes, ANY_CALL, slot.key)
            : NULL;
    if (cursor->replay->is_first &&
        (!found || !cursor_agrees(cursor, found->value, expression.reading)) && outer &&
        cursor_agrees(cursor, outer->value, expression.reading))
        *getting = GET_FROM_OUTER_CALL;
    if (outer && *getting == GET_FROM_OUTER_CALL)
        return outer->value;
    if (found || !cursor->replay->is_first)
        return found ? found->value : UNKNOWN;
    slot.value = expression.reading->value;
    heap_learn(cursor->heap, slot);
    return slot.value;
}
