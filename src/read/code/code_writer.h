/* Writes new code in Python, JavaScript or C, from one *pattern*. A pattern looks like Python, with
 * one space for each level of indentation. Each of its lines has one of these forms:
 *
 *   # a comment
 *   def name(a, e):       in C, the parameters a, b and ball are pointers to a Ball
 *   let name = value      a new variable, which never changes
 *   var name = value      a new variable
 *   if a and b:           the deeper lines that follow belong to it
 *   if a or b: return     or `continue`
 *   any other statement
 *
 * An @ stands before a name from the library of mathematics, as in @sqrt(2) and @pi. */
#ifndef CAROM_READ_CODE_CODE_WRITER_H
#define CAROM_READ_CODE_CODE_WRITER_H

#include "base/error.h"
#include "read/code/syntax.h"

#include <stdio.h>

typedef struct {
    Language language;
    Phrase line_start;       /* a line end, and the indentation of the outermost lines */
    Phrase indent;           /* what each deeper level adds */
    Phrase math;             /* the text for @, such as "Math." */
    const char *declaration; /* the text for "let ", such as "const " */
    bool has_semicolons;
} CodeStyle;

/* Returns the usual style of a language. */
CodeStyle code_style_of(Language language);

/* Writes a pattern. Each line of the result comes after the style's `line_start`. */
void code_write(FILE *out, const char *pattern, const CodeStyle *style);

/* Whether a pattern uses a variable. */
bool pattern_has_name(const char *pattern, const char *name);

/* Writes an expression of a pattern. */
void code_write_expression(FILE *out, const char *text, const CodeStyle *style);

#endif
