#include "base/palette.h"

enum { CUBE_START = 16, CUBE_SIDE = 6, GREYS_START = 232, GREYS = 24 };

static const int LEVELS[CUBE_SIDE] = {0x00, 0x5f, 0x87, 0xaf, 0xd7, 0xff};

typedef struct {
    int red, green, blue;
    int least, most;
} Parts;

static int clamped(int value, int low, int high)
{
    return value < low ? low : value > high ? high : value;
}

uint32_t palette_rgb(Colour colour)
{
    static const uint32_t NAMED[] = {
        [COLOUR_NONE] = 0x878787,    [COLOUR_PLAIN] = 0x878787,  [COLOUR_RED] = 0xd75f5f,
        [COLOUR_GREEN] = 0x008700,   [COLOUR_YELLOW] = 0xaf8700, [COLOUR_BLUE] = 0x0087ff,
        [COLOUR_MAGENTA] = 0xd75fd7, [COLOUR_CYAN] = 0x008787};
    return colour >= FIRST_RGB ? colour - FIRST_RGB : NAMED[colour];
}

Colour palette_of_id(uint32_t id)
{
    static const Colour BY_ID[] = {COLOUR_RED,     COLOUR_BLUE, COLOUR_GREEN,
                                   COLOUR_MAGENTA, COLOUR_CYAN, COLOUR_YELLOW};
    return BY_ID[id % (sizeof BY_ID / sizeof *BY_ID)];
}

static Parts parts_of(Colour colour)
{
    const int rgb = (int)palette_rgb(colour);
    const int red = rgb >> 16, green = rgb >> 8 & 0xff, blue = rgb & 0xff;
    return (Parts){red, green, blue, clamped(red, 0, clamped(green, 0, blue)),
                   clamped(red, clamped(green, blue, 255), 255)};
}

/* The nearest of LEVELS. */
static int step_of(int part)
{
    return part < 48 ? 0 : part < 115 ? 1 : (part - 35) / 40;
}

static int distance(Parts parts, int red, int green, int blue)
{
    red -= parts.red;
    green -= parts.green;
    blue -= parts.blue;
    return red * red + green * green + blue * blue;
}

int palette_index(Colour colour)
{
    const Parts parts = parts_of(colour);
    const int red = step_of(parts.red), green = step_of(parts.green), blue = step_of(parts.blue);
    const int shade = clamped(((parts.red + parts.green + parts.blue) / 3 - 3) / 10, 0, GREYS - 1);
    const int grey = 8 + 10 * shade;
    if (distance(parts, grey, grey, grey) <
        distance(parts, LEVELS[red], LEVELS[green], LEVELS[blue]))
        return GREYS_START + shade;
    return CUBE_START + (red * CUBE_SIDE + green) * CUBE_SIDE + blue;
}

Colour palette_named(Colour colour)
{
    static const Colour BY_BITS[] = {COLOUR_PLAIN, COLOUR_RED,     COLOUR_GREEN, COLOUR_YELLOW,
                                     COLOUR_BLUE,  COLOUR_MAGENTA, COLOUR_CYAN,  COLOUR_PLAIN};
    if (colour < FIRST_RGB)
        return colour;
    const Parts parts = parts_of(colour);
    const int middle = (parts.most + parts.least) / 2;
    if (parts.most - parts.least < 32)
        return COLOUR_PLAIN;
    return BY_BITS[(parts.red > middle) + 2 * (parts.green > middle) + 4 * (parts.blue > middle)];
}

Colour palette_visible(Colour colour)
{
    const Parts parts = parts_of(colour);
    return parts.most < 0x48 || parts.least > 0xd8 ? COLOUR_PLAIN : colour;
}

static uint32_t lighter_part(int part, int steps)
{
    return (uint32_t)LEVELS[clamped(step_of(part) + steps, 0, CUBE_SIDE - 1)];
}

Colour palette_lighter(Colour colour, int steps)
{
    const Parts parts = parts_of(colour);
    if (steps == 0 || step_of(parts.most) + steps <= 0) /* black would be a hole in the shape */
        return colour_rgb(palette_rgb(colour));
    return colour_rgb(lighter_part(parts.red, steps) << 16 | lighter_part(parts.green, steps) << 8 |
                      lighter_part(parts.blue, steps));
}

Colour palette_text_on(Colour ground)
{
    const Parts parts = parts_of(ground);
    const int light =
        21 * parts.red * parts.red + 72 * parts.green * parts.green + 7 * parts.blue * parts.blue;
    return colour_rgb(light > 23 * 255 * 255 ? 0x000000 : 0xffffff);
}
