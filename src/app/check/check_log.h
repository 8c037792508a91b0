/* --check on a log of collisions, with or without --row. */
#ifndef CAROM_APP_CHECK_CHECK_LOG_H
#define CAROM_APP_CHECK_CHECK_LOG_H

#include "app/check/check_output.h"

/* Takes over `source`, which has read the first row. */
Status check_log(Check *check, Reader *source);

#endif
