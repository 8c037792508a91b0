/* The *stepper* shows a listing of the user's code (judge/code/listing.h), one statement at a time.
 * The statements are at the top. Below them are the picture and the values of the chosen one. */
#ifndef CAROM_UI_VIEW_INSPECTOR_STEPPER_H
#define CAROM_UI_VIEW_INSPECTOR_STEPPER_H

#include "base/key.h"
#include "judge/code/listing.h"
#include "ui/draw/canvas.h"

typedef struct {
    const Listing *listing; /* not owned; it has at least one step */
    size_t step;            /* the index of the chosen step */
    Style styles[2];        /* the colours of the two balls */
    bool y_down;
} Stepper;

/* Chooses another step for the keys . s , Up, Down, Page Up, Page Down, Home and End. Returns false
 * for any other key. */
bool stepper_key(Stepper *stepper, Key key);

void stepper_draw(const Stepper *stepper, Canvas canvas);

#endif
