/* --check on a trace or a program: the report, or the form of it that --print asks for. */
#ifndef CAROM_APP_CHECK_CHECK_TRACE_H
#define CAROM_APP_CHECK_CHECK_TRACE_H

#include "app/check/check_output.h"

Status check_trace(Check *check);

#endif
