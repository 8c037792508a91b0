/* Balls filled with ASCII, and edged with glyphs whose ink lies where the ball does. */
#include "draw/encoders.h"

/* For a cell at that offset from the centre, in columns and rows; 0 if the ball misses it. */
static uint32_t fill_glyph(Vec2 offset, double radius)
{
    const double reach = half_chord(radius, offset.x) / CELL_ASPECT;
    const double cover = reach - (fabs(offset.y) - 0.5);
    const bool upper = offset.y < 0, left = offset.x < 0;
    if (reach == 0 || cover < 0.15)
        return 0;
    if (cover > 0.85 && fabs(offset.x) > radius - 1) /* parts it from a neighbour, without colour */
        return left ? '(' : ')';
    if (cover > 0.85)
        return '#';
    if (cover > 0.58 && fabs(offset.x) > 0.3 * radius)
        return upper ? (left ? 'd' : 'b') : (left ? 'Y' : 'P');
    return cover > 0.33 ? (upper ? 'o' : '"') : (upper ? '.' : '\'');
}

static Vec2 filled_ball(Canvas canvas, Disc disc)
{
    if (ascii_radius(disc) < ONE_ROW_RADIUS)
        return ascii_brackets(canvas, disc);
    const double width = width_of(ascii_radius(disc)), radius = width / 2;
    const Vec2 centre = {snapped(disc.centre.x, width), snapped(disc.centre.y, 1)};
    const Span columns = canvas_span(centre.x, radius, canvas.cells.columns);
    const Span rows = canvas_span(centre.y, radius / CELL_ASPECT, canvas.cells.rows);
    for (int row = rows.first; row <= rows.last; row++) {
        for (int column = columns.first; column <= columns.last; column++) {
            const Vec2 offset = {column + 0.5 - centre.x, row + 0.5 - centre.y};
            const uint32_t glyph = fill_glyph(offset, radius);
            if (glyph)
                cells_put(canvas.cells, column, row, glyph, disc.style);
        }
    }
    const Vec2 label = {centre.x - 0.25, centre.y};
    if (disc.label_width > 0 && width >= disc.label_width + 6) /* digits are lost among # */
        canvas_label(canvas, label, phrase("%*s", disc.label_width + 2, "").text, disc.style);
    return label;
}

const Encoder FILLED_ENCODER = {.dots_across = 1,
                                .dots_down = 1,
                                .dot = ascii_dot,
                                .speck = ascii_speck,
                                .ball = filled_ball,
                                .fill = ascii_fill,
                                .pin = ascii_pin,
                                .shaft = ascii_shaft,
                                .head = ascii_head};
