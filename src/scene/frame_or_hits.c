/* Telling a trace from a log of hits, whose rows have two balls before and after. */
#include "scene/frames.h"

#include "scene/frame_json.h"
#include "scene/frame_table.h"

#include <stdlib.h>
#include <string.h>

enum { FEWEST_OF_HIT = 12 /* numbers in a row */ };

/* A log has these whether it counts its balls from 0 or from 1. */
static const SchemaColumn OF_HITS[] = {{.name = "x1"}, {.name = "y1"}, {.name = "vx1_after"}};

/* One that holds only wall hits has no second ball. */
static const SchemaColumn OF_WALLS[] = {{.name = "x0"}, {.name = "y0"}, {.name = "vx0_after"}};

/* --columns gives a name with a ball's number in it. */
static bool names_hits(const Naming *naming)
{
    if (naming_is_list(naming))
        return header_find(naming->names, naming->count, OF_HITS).match != MATCH_NONE;
    for (size_t i = 0; naming && i < naming->count; i++)
        if (strpbrk(naming->names[i], "012"))
            return true;
    return false;
}

static bool has_json(const char *line)
{
    const bool is_list = *line == '[' && line[strlen(line) - 1] == ']';
    return is_list || strchr(line, '{') || strstr(line, "[[") || frame_json_was_meant(line);
}

/* A log's header wins over any trace that comes before it, such as a print of the first state. */
static bool lines_look_likely(Lines *lines, FrameTable *table)
{
    const Schema logs[] = {{OF_HITS, COUNT_OF(OF_HITS), NULL},
                           {OF_WALLS, COUNT_OF(OF_WALLS), NULL}};
    bool has_header = false;
    int votes = 0;
    size_t bytes = 0;
    const char *line = NULL;
    for (size_t ahead = 0; bytes < FRAMES_LONGEST_LINE / 16 && (line = lines_peek(lines, ahead));
         ahead++) {
        bytes += strlen(line);
        const bool is_header = frame_table_split_as_header(table, line, table->schema);
        const bool is_sentence = is_header && table->table.delimiter == ' ' &&
                                 !table_row_names(&table->table, table->schema, FIELD_VX);
        for (size_t i = 0; i < COUNT_OF(logs); i++)
            if (frame_table_split_as_header(table, line, logs[i]) &&
                (!is_header || table_row_names(&table->table, logs[i], 2)))
                return false;
        has_header |= is_header && !is_sentence;
        const size_t numbers = frame_table_split_as_numbers(table, line);
        if (has_json(line))
            votes++;
        else if (numbers >= 2 && 2 * numbers > table->table.row.count)
            votes += numbers < FEWEST_OF_HIT ? 1 : -1;
    }
    return has_header || votes > 0;
}

bool frames_look_likely(Lines *lines, const char *columns)
{
    Naming *naming = naming_create(columns);
    FrameTable *table = memory_new(1, sizeof *table);
    table->schema = (Schema){TRACE_COLUMNS, TRACE_COLUMN_COUNT, naming};
    lines_set_longest(lines, FRAMES_LONGEST_LINE);
    const bool likely =
        !names_hits(naming) && (naming_is_list(naming) || lines_look_likely(lines, table));
    if (!likely)
        lines_set_longest(lines, LINES_LONGEST);
    frame_table_free(table);
    free(table);
    naming_destroy(naming);
    return likely;
}
