#include "support/marbles.h"

#include "support/page.h"
#include "support/python.h"
#include "support/shell.h"

#include <stdio.h>

void marbles_copy(const char *name)
{
    if (strstr(name, ".py"))
        need_python("pygame");
    else
        need_browser();
    assert_int_equal(shell("cp " PROGRAMS "%s .", name).status, 0);
}

size_t replace_in_file(const char *name, const char *old, const char *new)
{
    const char *text = read_file(name), *place = strstr(text, old);
    EXPECT(count_of_text(text, old) == 1, "%s must have '%s' once", name, old);
    FILE *file = fopen(name, "w");
    fprintf(file, "%.*s%s%s", (int)(place - text), text, new, place + strlen(old));
    fclose(file);
    return 1 + count_of_text(text, "\n") - count_of_text(place, "\n");
}
