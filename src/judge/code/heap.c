#include "judge/code/heap.h"

#include <stdlib.h>

/* No recorded object has an id as high as this. */
#define FIRST_CREATED (INT64_C(1) << 62)

void heap_free(Heap *heap)
{
    free(heap->facts.items);
    free(heap->writes.items);
    free(heap->vectors.items);
}

void heap_reset(Heap *heap)
{
    heap->writes.count = 0;
    heap->created = 0;
}

Slot *slots_find(const Slots *slots, int64_t owner, CodeKey key)
{
    for (size_t i = slots->count; i-- > 0;) {
        Slot *slot = &slots->items[i];
        if (slot->key == key && (slot->owner == owner || (owner == ANY_CALL && slot->owner < 0)))
            return slot;
    }
    return NULL;
}

const Slot *heap_find(const Heap *heap, int64_t owner, CodeKey key)
{
    const Slot *written = slots_find(&heap->writes, owner, key);
    return written ? written : slots_find(&heap->facts, owner, key);
}

Datum heap_field(const Heap *heap, Datum object, CodeKey key)
{
    const Slot *slot = object.kind == DATUM_OBJECT ? heap_find(heap, object.id, key) : NULL;
    return slot ? slot->value : (Datum){.kind = DATUM_UNKNOWN};
}

void heap_write(Heap *heap, int64_t owner, CodeKey key, Datum value)
{
    slots_add(&heap->writes, (Slot){owner, key, .value = value});
}

void heap_learn(Heap *heap, Slot slot)
{
    if (slot.owner != 0 && !heap_find(heap, slot.owner, slot.key))
        slots_add(&heap->facts, slot);
}

Datum heap_create(Heap *heap)
{
    return (Datum){DATUM_OBJECT, .id = FIRST_CREATED + heap->created++};
}

/* A vector has x and y, and at most one other field with a name, such as z. */
void heap_learn_vectors(Heap *heap, const Slot *fields, size_t count)
{
    for (const Slot *field = fields; field < fields + count; field++) {
        size_t named = 0;
        for (const Slot *other = fields; other < fields + count; other++)
            named += other->owner == field->owner && other->key > 3;
        if (field->key == 1 && named <= 1 && !slots_find(&heap->vectors, field->owner, 1))
            slots_add(&heap->vectors, *field);
    }
}

bool heap_is_vector(const Heap *heap, Datum value)
{
    return value.kind == DATUM_OBJECT &&
           (value.id >= FIRST_CREATED || slots_find(&heap->vectors, value.id, 1));
}

bool heap_is_list(const Heap *heap, Datum value)
{
    const Slot *vector = slots_find(&heap->vectors, value.id, 1);
    return vector && vector->is_item;
}

Operand heap_operand(const Heap *heap, Datum value)
{
    if (datum_is_number(value) || value.kind == DATUM_NONE)
        return operand_of(value.kind == DATUM_NONE ? NAN : value.number);
    const Datum x = heap_field(heap, value, 0), y = heap_field(heap, value, 1);
    return (Operand){datum_is_number(x) && datum_is_number(y) ? OPERAND_VECTOR : OPERAND_UNKNOWN,
                     {x.number, y.number}};
}
