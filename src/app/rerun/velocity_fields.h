/* Translates between a ball's velocity and the program's own fields, such as vx and vy, a speed and
 * an angle, or a previous position. Staged hits need both directions. The text that these functions
 * read is some whole frames of a probe's trace. */
#ifndef CAROM_APP_RERUN_VELOCITY_FIELDS_H
#define CAROM_APP_RERUN_VELOCITY_FIELDS_H

#include "read/frames/layout.h"

enum { FIELD_DIGITS = 9 }; /* the significant digits of a number that is sent to a probe */

typedef struct {
    const char *columns; /* the text of --columns, borrowed; or NULL */
    TraceLayout layout;
    bool is_found;        /* the balls have both fields */
    Phrase names[2];      /* the fields that the layout's formula calls a and b; or "" */
    Phrase mass;          /* the name of the field for the mass; or "" */
    bool has_fixed_speed; /* a ball has an angle but no speed; its speed then counts as 1 */
    /* For VELOCITY_SCALED: the speed to give every ball, or 0 if (a, b) is a unit vector. */
    double factor;
    Phrase moving_flag; /* a field such as is_moving, without which a ball stays still; or "" */
} VelocityFields;

/* Some frames, of which only `balls` and `count` are set. */
typedef struct {
    Frame *items;
    size_t count, capacity;
} FrameList;

void frame_list_free(FrameList *frames);

/* Finds the fields in the same way as for any trace. */
VelocityFields velocity_fields_find(const char *text, const char *columns);

/* Reads the frames in `text`, and updates `contents`. The caller frees the result. */
FrameList velocity_fields_read(const VelocityFields *fields, const char *text,
                               FrameContents *contents);

/* Returns the names and values that give this velocity to a ball at `pos`, as in "vx 3 vy -1". */
Phrase velocity_fields_text(const VelocityFields *fields, Vec2 pos, Vec2 vel);

#endif
