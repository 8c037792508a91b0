/* What the encoders share. Only draw/ includes this. */
#ifndef CAROM_DRAW_ENCODERS_H
#define CAROM_DRAW_ENCODERS_H

#include "draw/canvas.h"

extern const Encoder FILLED_ENCODER, FLAT_ENCODER, SHADED_ENCODER;

/* In ASCII, a ball with a smaller radius takes one row. */
#define ONE_ROW_RADIUS 1.8

/* Less by a cell all round for a ball that is hemmed in, whose edge would share its neighbours'. */
static inline double ascii_radius(Disc disc)
{
    return disc.hemmed_in ? disc.radius - 0.9 : disc.radius;
}

/* In whole columns, rounded up so that balls in contact have no gap between them. */
static inline double width_of(double radius)
{
    return ceil(2 * radius - 0.01);
}

/* The nearest place for the middle of a shape that is `size` whole steps across. From there a shape
 * is symmetrical and stays the same as it moves, which is easier to follow and changes few cells.
 */
static inline double snapped(double middle, double size)
{
    return floor(middle - size / 2 + 0.5) + size / 2;
}

void ascii_dot(Canvas canvas, Vec2 point, Vec2 run, Style style);
void ascii_speck(Canvas canvas, Vec2 point, double radius, Style style);
void ascii_fill(Canvas canvas, Vec2 point);
void ascii_pin(Canvas canvas, Vec2 point);
Vec2 ascii_brackets(Canvas canvas, Disc disc);
void ascii_shaft(Canvas canvas, Vec2 from, Vec2 to, Style style);
uint32_t ascii_head(Vec2 run);

void braille_dot(Canvas canvas, Vec2 point, Vec2 run, Style style);
void braille_pin(Canvas canvas, Vec2 point);
void braille_shaft(Canvas canvas, Vec2 from, Vec2 to, Style style);
uint32_t braille_head(Vec2 run);

#endif
