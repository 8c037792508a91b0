/* The keys of the view. This one table drives them, the help screen, and the test that the manual
 * lists them all. */
#ifndef CAROM_VIEW_KEYS_H
#define CAROM_VIEW_KEYS_H

#include "view/view.h"

enum { MOST_KEYS_BOUND = 10 };

typedef struct {
    const char *heading; /* of the group that it starts, or NULL */
    const char *label;   /* the keys, as the help and the manual name them */
    const char *help;
    Key keys[MOST_KEYS_BOUND];
    unsigned screens; /* where it applies: see Screen */
    Request (*act)(View *view, Key key);
} Binding;

extern const Binding BINDINGS[];
extern const size_t BINDING_COUNT;

#endif
