/* Colours as terminals have them: the eight of ANSI, and the 256 of xterm. */
#ifndef CAROM_BASE_PALETTE_H
#define CAROM_BASE_PALETTE_H

#include "base/cells.h"

/* As 0xRRGGBB. A named colour has a contrast of 3 to 1 or more on both white and black. The text's
 * own colour is not known, and gives a grey that has too. */
uint32_t palette_rgb(Colour colour);

/* For a ball that has no colour of its own. */
Colour palette_of_id(uint32_t id);

/* The nearest of xterm's colours from 16 to 255. Those below 16 differ from user to user. */
int palette_index(Colour colour);

/* The named colour that is nearest in hue. Greys are plain. */
Colour palette_named(Colour colour);

/* Plain for what is nearly black or white, since one of those is the background. */
Colour palette_visible(Colour colour);

/* Lighter by steps of xterm's cube, which keep the hue; darker if `steps` is negative. */
Colour palette_lighter(Colour colour, int steps);

/* Black or white, whichever reads better on that ground. */
Colour palette_text_on(Colour ground);

#endif
