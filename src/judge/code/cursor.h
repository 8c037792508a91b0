/* The private header of a replay (replay.h). A *cursor* is the step that is being calculated. */
#ifndef CAROM_JUDGE_CODE_CURSOR_H
#define CAROM_JUDGE_CODE_CURSOR_H

#include "judge/code/replay.h"

enum { MOST_ARGUMENTS = 12 };

#define UNKNOWN ((Datum){.kind = DATUM_UNKNOWN})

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

/* ---- Defined in evaluate.c ---- */

/* Returns the node that stands for `node` after the edits. */
const Node *cursor_edited(const Cursor *cursor, const Node *node);

/* Two vectors agree if their parts do, since numpy makes a new object for each reading of a row. */
bool cursor_agrees(const Cursor *cursor, Datum value, const Reading *reading);

/* Returns how the replay gets a reading of the step. */
Getting *cursor_getting_of(const Cursor *cursor, const Reading *reading);

/* Returns the value of an expression of the recorded code, after the edits. */
Datum evaluate(const Cursor *cursor, const Node *original);

/* Calculates a step of the excerpt, and returns its value. */
Datum evaluate_step(Replay *replay, size_t index);

/* ---- Defined in evaluate_places.c ---- */

/* Adds a value, or its parts, to the replay's shown values. */
void cursor_show(const Cursor *cursor, const Node *node, Datum value);

/* Returns the slot that a name, a member or an index stands for. Its owner is 0 if that is not
 * known. */
Slot cursor_slot_of(const Cursor *cursor, const Node *node);

/* Stores a value in a target, which may be a pattern such as (a, b) or {x, y}. */
void cursor_assign(const Cursor *cursor, const Node *target, Datum value, bool shows);

/* Returns the value of a name, a member or an index. */
Datum cursor_read_place(const Cursor *cursor, Expression expression);

/* ---- Defined in evaluate_calls.c ---- */

/* Runs the steps that an expression called, and sets *result to what they returned. Returns false
 * if it called none. `arguments` is NULL if the values for the parameters are not known. */
bool cursor_run_calls(const Cursor *cursor, Expression expression, const Arguments *arguments,
                      Datum *result);

/* Returns the object for a new vector or list. It has the recorded id if there is one, because
 * code that the replay does not follow may pass the object on. */
Datum cursor_new_object(const Cursor *cursor, Expression expression);

/* Converts a result of the library. A vector is stored in `object`. */
Datum cursor_store_operand(const Cursor *cursor, Operand operand, Datum object);

/* Whether the recording shows that an expression changed the object of its part `first`, as
 * v.add(w) does in p5.js, and did not make a new object. */
bool cursor_is_in_place(const Cursor *cursor, Expression expression, const Node *first);

/* Returns the values of a node's parts, from the index `first` on. */
Arguments evaluate_parts(const Cursor *cursor, const Node *node, size_t first);

/* Returns the result of a call. */
Datum evaluate_call(const Cursor *cursor, Expression expression);

#endif
