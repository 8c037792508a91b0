/* Calculates what the usual operators and library functions give for numbers and 2D vectors. It
 * covers math, numpy, pygame's Vector2, JavaScript's Math and p5.js, by the last word of a name.
 * A guess does no harm, because a replay (replay.h) checks each result against the recording. */
#ifndef CAROM_JUDGE_CODE_LIBRARY_H
#define CAROM_JUDGE_CODE_LIBRARY_H

#include "physics/vec2.h"
#include "read/code/syntax.h"

typedef enum { OPERAND_UNKNOWN, OPERAND_NUMBER, OPERAND_VECTOR } OperandKind;

/* A number is stored in both x and y, so it can be combined with each part of a vector. */
typedef struct {
    OperandKind kind;
    Vec2 value;
} Operand;

static inline Operand operand_of(double number)
{
    return (Operand){OPERAND_NUMBER, {number, number}};
}

/* Applies a binary operator such as "-" or "<=". A comparison gives 1 or 0. */
Operand library_operate(const char *symbol, Operand left, Operand right);

/* Calls a function. If it is a method of a vector, that vector is the first operand. An unknown
 * function counts as making a vector from its operands, or as returning its one operand. */
Operand library_call(const char *name, Language language, const Operand *operands, size_t count);

/* Whether library_call() knows this function. */
bool library_has(const char *name);

/* Returns the function that people mix up with this one, such as "cos" for "sin"; or NULL. */
const char *library_opposite(const char *name);

#endif
