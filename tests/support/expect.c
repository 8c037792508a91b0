#include "support/expect.h"

#include <stdio.h>

void expect_failed(const char *file, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s:%d: ", file, line);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    _fail(file, line);
    abort();
}

void expect_near_at(const char *file, int line, const char *name, double actual, double expected,
                    double tolerance)
{
    if (!(fabs(actual - expected) <= tolerance))
        expect_failed(file, line, "%s is %.17g, not %.17g within %g", name, actual, expected,
                      tolerance);
}

void expect_presence_at(const char *file, int line, const char *text, const char *part,
                        bool present)
{
    if ((strstr(text, part) != NULL) != present)
        expect_failed(file, line, "expected %s\"%s\" in:\n%.6000s", present ? "" : "no ", part,
                      text);
}

size_t count_of_text(const char *text, const char *part)
{
    size_t count = 0;
    for (; (text = strstr(text, part)); text += strlen(part))
        count++;
    return count;
}
