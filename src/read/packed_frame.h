/* Turns a packed frame of the Python probe into a line of JSON. The probe packs its frames because
 * Python is slow at printing numbers. A packed frame is one line, with tabs between its parts:
 *
 *     #packed FRAME   KEY  COLUMN   KEY  COLUMN ...
 *
 * A key is a JSON string, and a column has that field for several balls. The key "id" starts the
 * columns of some more balls. A column is either a JSON list, with null for a missing value, or the
 * bytes of its doubles in hexadecimal. */
#ifndef CAROM_READ_PACKED_FRAME_H
#define CAROM_READ_PACKED_FRAME_H

#include "base/text/lines.h"

/* A LineExpander. It leaves any line alone that is not a packed frame. */
bool packed_frame_expand(const char *line, char **json, size_t *capacity);

#endif
