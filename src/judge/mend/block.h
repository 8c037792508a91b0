/* Changes the clauses (read/code/syntax.h) inside a branch, a loop or a function. New lines get the
 * indentation, the line ends and the habits of the code around them. */
#ifndef CAROM_JUDGE_MEND_BLOCK_H
#define CAROM_JUDGE_MEND_BLOCK_H

#include "judge/mend/mend.h"
#include "read/code/code_writer.h"

enum { MOST_REMOVED = 200 };

/* Some clauses of one block. */
typedef struct {
    const Clause *items[MOST_REMOVED];
    size_t count;
} Clauses;

bool clauses_have(const Clauses *clauses, const Clause *clause);

/* Whether a variable is named in `scope`, outside the clauses that are removed. */
bool clauses_leave_name(const Clauses *removed, const Clause *scope, const char *name);

/* Returns the style for new lines directly before a clause. */
CodeStyle block_style(const CodeFile *file, const Clause *clause);

/* Adds a splice that puts a pattern (read/code/code_writer.h) before the clause `before`, and
 * removes some clauses of the same block, with their comments. */
void block_change(Mend *mend, const CodeFile *file, const Clause *before, const char *pattern,
                  const Clauses *removed);

#endif
