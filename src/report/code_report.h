/* Puts a listing of the user's code (judge/code/listing.h) into words and rows. */
#ifndef CAROM_REPORT_CODE_REPORT_H
#define CAROM_REPORT_CODE_REPORT_H

#include "judge/code/listing.h"
#include "report/writer.h"

/* Returns a value as the program would print it, such as "-2.975", "True" or "undefined". */
Phrase code_report_value(const Listing *listing, const ListedValue *value);

/* Returns a value with its name, such as "dx = 3" or "result.y = -2.975, should be -2.236". */
Phrase code_report_equation(const Listing *listing, const ListedValue *value);

/* Returns the words for the listing's hit, such as "ball 3 and ball 4, frame 42". */
Phrase code_report_hit(const Listing *listing, bool y_down);

/* Returns what carom claims about the step that is to blame. */
Phrase code_report_claim(const Listing *listing);

/* Returns the sentence that says why a listing has no steps. */
Phrase code_report_hindrance(const Listing *listing);

/* Writes the file and line that are to blame, with the few statements that matter. If there are
 * none, it says why. */
void code_report_write(FILE *out, const Listing *listing, bool y_down);

/* Writes a row for each value, for --print lines. A step without a value has one row. */
void code_report_write_rows(FILE *out, RowStyle style, const Listing *listing);

#endif
