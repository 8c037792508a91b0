/* Messages, and making sure that what was written arrived. */
#ifndef CAROM_APP_OUTPUT_H
#define CAROM_APP_OUTPUT_H

#include "app/app.h"

/* Prints "carom: message" on standard error, and returns `status`. */
Status output_complain(const Error *error, Status status);

/* Says why a file cannot be written, from errno, which it leaves as it is. Returns false. */
bool output_failed(const char *name, Error *error);

/* Flushes a file. False, with the cause, if this or any earlier write to it failed. */
bool output_flush(FILE *file, const char *name, Error *error);

/* Flushes standard output, and returns `status` unless that failed. A reader that has gone, as
 * head does, is no failure. */
Status output_finish(Status status);

#endif
