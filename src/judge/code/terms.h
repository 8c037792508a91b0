/* A *term* is a number that a right collision function may calculate, such as the distance or the
 * closing speed. A value of the program gets its meaning from the term that it equals. Signs are
 * ignored, because programs differ in their directions. */
#ifndef CAROM_JUDGE_CODE_TERMS_H
#define CAROM_JUDGE_CODE_TERMS_H

#include "judge/code/bounce.h"

/* The part of the calculation that a term belongs to, in the order of the inspector's stages. */
typedef enum { PHASE_DETECT, PHASE_ANGLE, PHASE_ROTATE, PHASE_EXCHANGE, PHASE_BACK } Phase;

/* What a test asks if it compares the term. */
typedef enum { ASKS_NOTHING, ASKS_TOUCH, ASKS_APPROACH, ASKS_WALL } Question;

enum { NEITHER_BALL = -1 };

/* Its words are the ball's name, `text` and `ending`: "ball 3's" "speed" ", squared". */
typedef struct {
    double size; /* the absolute value */
    int ball;    /* 0, 1 or NEITHER_BALL */
    const char *text, *ending;
    Phase phase;
    Question question;
} Term;

/* A list that is filled with zeros is empty. Its owner frees `items`. */
typedef struct {
    Term *items;
    size_t count, capacity;
} Terms;

/* Adds the terms of a hit. The plainest come first. */
void terms_add(Terms *terms, const Excerpt *excerpt, BounceRule rule);

/* Returns the first term that a number equals, from the index `from` on; or NULL. */
const Term *terms_find(const Terms *terms, double number, size_t from);

/* Sorts the terms by size for terms_search(), and keeps only one term of each size. */
void terms_sort(Terms *terms);

/* Returns the sorted term that a number equals, or NULL. */
const Term *terms_search(const Terms *terms, double number);

#endif
