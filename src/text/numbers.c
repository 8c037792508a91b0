#include "text/numbers.h"

#include "base/utf8.h"
#include "text/number.h"

enum { MULTIPLICATION_SIGN = 0xD7 };

static bool separates_numbers(uint32_t code)
{
    return code == 'x' || code == 'X' || code == ',' || code == '(' || code == ')' ||
           code == MULTIPLICATION_SIGN || utf8_is_space(code);
}

bool numbers_read(const char *text, const char *what, Place place, Numbers *numbers, Error *error)
{
    *numbers = (Numbers){.count = 0};
    while (*text) {
        const char *start = text, *end = text;
        while (*text && !separates_numbers(utf8_next(&text)))
            end = text;
        if (end == start)
            continue;
        double value = 0;
        if (!number_read(phrase("%.*s", (int)(end - start), start).text, what, place, &value,
                         error))
            return false;
        if (numbers->count < MOST_NUMBERS)
            numbers->values[numbers->count] = value;
        numbers->count++;
    }
    return true;
}
