#include "scene/colour.h"

#include "text/words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    Colour colour;
} NAMED[] = {
    {"default", COLOUR_PLAIN},  {"red", COLOUR_RED},      {"green", COLOUR_GREEN},
    {"yellow", COLOUR_YELLOW},  {"blue", COLOUR_BLUE},    {"magenta", COLOUR_MAGENTA},
    {"cyan", COLOUR_CYAN},      {"white", COLOUR_PLAIN},  {"black", COLOUR_PLAIN},
    {"grey", COLOUR_PLAIN},     {"gray", COLOUR_PLAIN},   {"orange", COLOUR_YELLOW},
    {"purple", COLOUR_MAGENTA}, {"pink", COLOUR_MAGENTA},
};

Colour colour_from_rgb(double red, double green, double blue)
{
    static const Colour BY_BITS[] = {COLOUR_PLAIN, COLOUR_RED,     COLOUR_GREEN, COLOUR_YELLOW,
                                     COLOUR_BLUE,  COLOUR_MAGENTA, COLOUR_CYAN,  COLOUR_PLAIN};
    const double most = fmax(red, fmax(green, blue)), least = fmin(red, fmin(green, blue));
    const double middle = (most + least) / 2;
    if (most - least < 32)
        return COLOUR_PLAIN;
    return BY_BITS[(red > middle) + 2 * (green > middle) + 4 * (blue > middle)];
}

bool colour_read(const char *text, Place place, Colour *colour, Error *error)
{
    if (text[0] == '#' && strlen(text) == 7 && strspn(text + 1, "0123456789abcdefABCDEF") == 6) {
        const unsigned long rgb = strtoul(text + 1, NULL, 16);
        *colour =
            colour_from_rgb((double)(rgb >> 16), (double)(rgb >> 8 & 0xFF), (double)(rgb & 0xFF));
        return true;
    }
    const int index = words_choose(WORDS(NAMED), text, "color", place, error);
    if (index >= 0)
        *colour = NAMED[index].colour;
    return index >= 0;
}

const char *colour_name(Colour colour)
{
    size_t i = 0;
    while (i + 1 < COUNT_OF(NAMED) && NAMED[i].colour != colour)
        i++;
    return NAMED[i].name;
}
