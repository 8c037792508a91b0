/* A replay's model of the program's memory: the fields of objects, and the variables of calls.
 * *Facts* are the values that the program had before the excerpt. *Writes* are made by a replay. */
#ifndef CAROM_JUDGE_CODE_HEAP_H
#define CAROM_JUDGE_CODE_HEAP_H

#include "judge/code/library.h"
#include "judge/code/recording.h"

/* A heap that is filled with zeros is empty. */
typedef struct {
    Slots facts, writes;
    Slots vectors;   /* a slot for each recorded object that is a vector or a short tuple */
    int64_t created; /* the number of objects that the replay has made */
} Heap;

/* As an owner, this stands for the variables of every call. */
#define ANY_CALL INT64_MIN

void heap_free(Heap *heap);

/* Forgets all writes. */
void heap_reset(Heap *heap);

/* Returns the latest slot with this owner and key, or NULL. */
Slot *slots_find(const Slots *slots, int64_t owner, CodeKey key);

/* Returns the latest write to a slot, or else its fact, or else NULL. */
const Slot *heap_find(const Heap *heap, int64_t owner, CodeKey key);

/* Returns a field of a value. The result is DATUM_UNKNOWN if the heap does not have it. */
Datum heap_field(const Heap *heap, Datum object, CodeKey key);

void heap_write(Heap *heap, int64_t owner, CodeKey key, Datum value);

/* Adds a fact, unless the heap already has that slot. */
void heap_learn(Heap *heap, Slot slot);

/* Returns an object that the recording does not have. */
Datum heap_create(Heap *heap);

/* Notes which of the objects in these recorded fields are vectors. */
void heap_learn_vectors(Heap *heap, const Slot *fields, size_t count);

/* Whether a value is a vector or a short tuple, and not a larger object such as a ball. */
bool heap_is_vector(const Heap *heap, Datum value);

/* Whether a recorded value is a list or a tuple, whose parts have indices and no names. */
bool heap_is_list(const Heap *heap, Datum value);

/* Converts a value for the library. An undefined value counts as NaN, as in JavaScript. */
Operand heap_operand(const Heap *heap, Datum value);

#endif
