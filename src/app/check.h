/* The two kinds of --check. */
#ifndef CAROM_APP_CHECK_H
#define CAROM_APP_CHECK_H

#include "app/hint.h"

Status check_hits(const Config *config, Reader *source, Hint *hint);

/* It takes the stream. */
Status check_trace(const Config *config, Stream *stream, Hint *hint);

#endif
