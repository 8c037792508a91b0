/* --check --row on a trace or a program. */
#ifndef CAROM_APP_CHECK_CHECK_ROW_H
#define CAROM_APP_CHECK_CHECK_ROW_H

#include "app/check/check_output.h"

/* Reads the trace up to the row of --row. Then opens the view there, or prints the explanation. */
Status check_trace_row(Check *check);

#endif
