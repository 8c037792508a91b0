/* Writes the code that finds how fast a ball approaches another ball or an obstacle, in the names
 * of a site. A guard and a rewrite both start with it. */
#ifndef CAROM_JUDGE_MEND_APPROACH_H
#define CAROM_JUDGE_MEND_APPROACH_H

#include "judge/mend/block.h"
#include "judge/mend/site.h"

/* Each text is an expression of a pattern (read/code/code_writer.h). */
typedef struct {
    /* A vector along the line of centres, with the axes of the velocities. */
    Phrase line[2];
    int signs[2];  /* 1 for a part that points away from ball 0, and -1 for one that points to it */
    bool is_named; /* the two texts are variables of the program */
    bool is_unit;  /* the vector has the length 1 */
    Phrase velocities[2][2]; /* vx and vy of each ball; empty for an obstacle */
} Approach;

/* Finds the expressions for use before a clause. Returns false if they cannot be written. */
bool approach_find(Approach *approach, const Site *site, const Clause *before);

/* Writes an expression that is above 0 if the balls approach each other. */
void approach_write(FILE *out, const Approach *approach);

/* Writes lines that give the vector names of its own, unless it has names. */
void approach_name_line(FILE *out, Approach *approach, const Site *site, const Clauses *removed);

/* Returns `name`, or a name like it, which the site's function does not use outside the clauses
 * that are removed. */
Phrase approach_new_name(const Site *site, const Clauses *removed, const char *name);

/* Writes the lines that store a ball's velocity, for a program that keeps a speed and an angle. */
void approach_write_polar_store(FILE *out, const Approach *approach, const Site *site, int ball);

#endif
