/* A key, as term/ hands it to view/: a Unicode code point, or one of the names below. */
#ifndef CAROM_BASE_KEY_H
#define CAROM_BASE_KEY_H

#include <stdint.h>

typedef uint32_t Key;

enum {
    NO_KEY = 0,
    TAB_KEY = '\t',
    ENTER_KEY = '\n',
    ESCAPE_KEY = 0x1B,
    BACKSPACE_KEY = 0x7F,
    FIRST_NAMED_KEY = 0x110000, /* past the end of Unicode */
    UP_KEY = FIRST_NAMED_KEY,
    DOWN_KEY,
    RIGHT_KEY,
    LEFT_KEY,
    HOME_KEY,
    END_KEY,
    PAGE_UP_KEY,
    PAGE_DOWN_KEY,
    BACK_TAB_KEY,
    CLEAR_KEY = 0x15, /* Ctrl-U */
};

/* A character with this bit was pasted. It is text for the prompt, and never a command. */
#define PASTED_KEY (UINT32_C(1) << 30)

/* What the mouse does is a key too, with its cell in it. */
#define MOUSE_KEY (UINT32_C(1) << 31)

typedef enum {
    MOUSE_PRESS,
    MOUSE_DRAG, /* or a move with no button down, if those are asked for */
    MOUSE_RELEASE,
    MOUSE_WHEEL_UP,
    MOUSE_WHEEL_DOWN
} MouseAction;

typedef struct {
    MouseAction action; /* of the left button, or the wheel */
    int column, row;    /* from 0 to 4095 */
} Mouse;

static inline Key key_of_mouse(Mouse mouse)
{
    return MOUSE_KEY | (Key)mouse.action << 24 | (Key)mouse.column << 12 | (Key)mouse.row;
}

static inline Mouse key_mouse(Key key)
{
    return (Mouse){(MouseAction)(key >> 24 & 7U), (int)(key >> 12 & 0xFFFU), (int)(key & 0xFFFU)};
}

#endif
