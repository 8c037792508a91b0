/* A *site* is the place in the source where a program responds to a hit. It is in the innermost
 * call that has names for the balls. */
#ifndef CAROM_JUDGE_MEND_SITE_H
#define CAROM_JUDGE_MEND_SITE_H

#include "judge/code/goal.h"

typedef struct {
    Goal *goal;
    const Excerpt *excerpt;
    size_t step; /* the step of that call which makes the first response, or calls it */
    const CodeFile *file;
    const Clause *clause; /* of `step` */
    double e; /* the restitution that the user has stated, or that a right bounce has; or NaN */
    const Clause *function; /* the function that holds `clause` */
    /* The clause that holds the whole response: the test for a touch, or else a loop or the
     * function. */
    const Clause *limit;
    const Clause *block;         /* the innermost clause that holds all kicks of `limit` */
    Phrase names[2][ROLE_COUNT]; /* names_of_field() of each ball */
} Site;

/* What a clause may do, as bits. A clause with no effect only sets variables. */
typedef enum {
    EFFECT_KICK = 1, /* it changes a velocity */
    EFFECT_MOVE = 2, /* it changes a position */
    EFFECT_EXIT = 4, /* it returns, or leaves a loop */
    EFFECT_OTHER = 8 /* such as playing a sound */
} Effect;

/* Fills in the site. Returns false if there is none. The replay then holds the results of the code
 * without edits. */
bool site_find(Site *site, Goal *goal);

/* Returns the Effect bits of a clause and of all clauses inside it, whether they ran or not. */
unsigned site_effects(const Site *site, const Clause *clause);

/* Whether an expression is a ball's velocity, or a part of it. */
bool site_is_velocity(const Site *site, const Node *node);

/* Whether an expression is a ball's position, or a part of it. */
bool site_is_position(const Site *site, const Node *node);

/* Returns the first path in an expression that is a velocity; or NULL. */
const Node *site_velocity_in(const Site *site, const Node *node);

/* Whether a test that ran has asked if the balls touch. `test` may be NULL. */
bool site_tests_touch(const Site *site, const Statement *test);

/* Whether the program moves the balls by an amount that depends on their velocities. */
bool site_moves_follow_velocities(const Site *site);

/* Returns the first clause directly in `block` that has one of these effects; or NULL. For an else,
 * it returns the if before it. */
const Clause *site_first_with(const Site *site, const Clause *block, unsigned effects);

#endif
