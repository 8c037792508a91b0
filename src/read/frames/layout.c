#include "read/frames/layout.h"

#include "base/memory.h"
#include "base/utf8.h"

#include <ctype.h>
#include <string.h>

bool layout_has_sources(const TraceLayout *layout)
{
    for (size_t column = 0; column < FRAME_COLUMNS; column++)
        if (*layout->sources[column].text)
            return true;
    return layout->formula.kind != VELOCITY_PLAIN;
}

void layout_apply(TraceLayout *layout, Row *row)
{
    if (layout->header.names != row->header->names ||
        layout->header.version != row->header->version) {
        layout->header = *row->header;
        for (size_t column = 0; column < FRAME_COLUMNS; column++) {
            if (!*layout->sources[column].text)
                continue;
            const size_t at = header_position(row->header, layout->sources[column].text);
            layout->header.headings[column] =
                (Heading){at, .match = at == NO_POSITION ? MATCH_NONE : MATCH_GIVEN};
        }
        layout->formula.speed_position =
            *layout->speed_source.text ? header_position(row->header, layout->speed_source.text)
                                       : NO_POSITION;
    }
    row->header = &layout->header;
}

/* ---- Descriptions for the user ---- */

/* Whether a name is only a position, such as "3", which carom gave to a value without a name. */
static bool is_unnamed(const char *name)
{
    return isdigit((unsigned char)*name);
}

/* Returns the trace's name for a column, or "" if the trace lacks the column. A name that is
 * also carom's name is returned only if `include_standard` is true. */
static Phrase name_of(const Row *row, size_t column, bool include_standard)
{
    const Heading heading = row->header->headings[column];
    const bool is_foreign = heading.match == MATCH_GUESS || heading.match == MATCH_GIVEN;
    if (!is_foreign && (!include_standard || heading.match == MATCH_NONE))
        return (Phrase){""};
    const char *name = row->header->names[heading.position];
    return phrase("%s%.40s", is_unnamed(name) ? "column " : "", name);
}

static Phrase meaning_of_velocity(const TraceLayout *layout)
{
    switch (layout->formula.kind) {
    case VELOCITY_SCALED:
        return phrase("times %.40s as vx, vy", layout->speed_source.text);
    case VELOCITY_VERLET:
        return phrase("as the previous position");
    case VELOCITY_POLAR:
        return phrase("as speed and angle");
    case VELOCITY_SIGNED:
        return phrase("as %svx, %svy", layout->formula.signs.x < 0 ? "-" : "",
                      layout->formula.signs.y < 0 ? "-" : "");
    default:
        return phrase("as vx, vy");
    }
}

Phrase layout_describe(const TraceLayout *layout, const Row *row, const Row *stamped)
{
    const size_t columns[] = {
        COLUMN_FRAME, COLUMN_TIME, COLUMN_ID, COLUMN_X,
        COLUMN_Y,     COLUMN_VX,   COLUMN_VY, header_radius_column(row->header),
        COLUMN_M};
    Phrase all = {""};
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        const size_t column = columns[i];
        const bool is_computed = column == COLUMN_VX && layout->formula.kind != VELOCITY_PLAIN;
        const Phrase name = name_of(column >= COLUMN_FRAME ? stamped : row, column, is_computed);
        const Phrase second = column == COLUMN_X || column == COLUMN_VX
                                  ? name_of(row, column + 1, is_computed)
                                  : (Phrase){""};
        const char *separator = *all.text ? "; " : "";
        if (*name.text && *second.text) {
            all = phrase("%s%s%s, %s %s", all.text, separator, name.text, second.text,
                         column == COLUMN_X ? "as x, y" : meaning_of_velocity(layout).text);
            i++;
        } else if (*name.text) {
            all = phrase("%s%s%s as %s", all.text, separator, name.text,
                         column == COLUMN_FRAME ? "frame" : FRAME_SCHEMA.columns[column].name);
        }
    }
    if (layout->period > 0)
        all = phrase("%s%s%s as a frame", all.text, *all.text ? "; " : "",
                     layout->period > 1 ? counted(layout->period, "row").text : "each row");
    Phrase safe;
    utf8_make_safe(all.text, safe.text, sizeof safe.text);
    return safe;
}

/* Returns the name that a #balls line gives for a column, or NULL. */
static const char *program_name(const ProgramNames *names, size_t column)
{
    const char *name = column == COLUMN_X   ? names->x.text
                       : column == COLUMN_Y ? names->y.text
                       : column == COLUMN_R ? names->r.text
                                            : "";
    return *name ? name : NULL;
}

bool names_are_variables(const ProgramNames *names)
{
    /* Without a list or an object to name, a probe gives the x variable as the list. */
    return strcmp(names->list.text, names->x.text) == 0;
}

Phrase layout_list_program_names(const TraceLayout *layout, const Row *row,
                                 const ProgramNames *names)
{
    Phrase listed[COLUMN_M + 1];
    size_t count = 0;
    for (size_t column = COLUMN_X; column <= COLUMN_M; column++) {
        const char *given = program_name(names, column);
        /* A radius that #balls does not name comes from the drawing, not from a variable. */
        Phrase name = given                ? phrase("%.40s", given)
                      : column == COLUMN_R ? (Phrase){""}
                                           : name_of(row, column, true);
        if (column == COLUMN_VY && layout->formula.kind != VELOCITY_PLAIN)
            name = phrase("%s (%s)", name.text, meaning_of_velocity(layout).text);
        if (*name.text)
            listed[count++] = name;
    }
    const char *last_separator = names_are_variables(names) ? " and " : ", ";
    Phrase all = {""};
    for (size_t i = 0; i < count; i++) {
        const char *separator = i == 0 ? "" : i + 1 < count ? ", " : last_separator;
        all = phrase("%s%s%s", all.text, separator, listed[i].text);
    }
    Phrase safe;
    utf8_make_safe(all.text, safe.text, sizeof safe.text);
    return safe;
}

/* Returns a --columns option that can be pasted into a shell. It has the user's pairs, and
 * name=source. */
static Phrase option_with(const Renaming *renaming, const char *name, const char *source)
{
    Phrase pairs = {""};
    for (size_t i = 0; renaming->sources && i < renaming->count; i++)
        pairs = phrase("%s%s=%s,", pairs.text, renaming->names[i], renaming->sources[i]);
    pairs = phrase("%s%s=%s", pairs.text, name, source);
    const char *quote = "";
    for (char *c = pairs.text; *c; c++) {
        if (*c == '\'')
            *c = '_'; /* punctuation is ignored, so this names the same column */
        if (!isalnum((unsigned char)*c) && !strchr(",=._-", *c))
            quote = "'";
    }
    return phrase("--columns %s%s%s", quote, pairs.text, quote);
}

bool layout_check_first_row(const TraceLayout *layout, const Row *row, const Renaming *renaming,
                            bool needs_radius, Error *error)
{
    const Header *header = row->header;
    if (layout->has_several_balls_in_row)
        return error_at(
            error, row->place,
            "these %zu numbers have no names, and seem to be more than one ball; print a line for "
            "each ball, as in frame=0 id=0 x=1 y=2 vx=3 vy=4 r=5. If each frame is in [ ], or if "
            "this is one ball, you can instead name one ball's numbers, as in --columns x,y,vx,vy",
            header->count);
    const bool is_named = header_count_found(header, 2) == 2;
    if (!is_named && is_unnamed(header->names[0]) && is_unnamed(header->names[header->count - 1]))
        return error_at(error, row->place,
                        "these numbers have no names, and do not show which is the position; name "
                        "all %zu in order, as in --columns frame,id,x,y,vx,vy,r",
                        header->count);
    if (!is_named)
        return error_at(error, row->place,
                        "cannot find x and y among the fields %s, by name or by their values; say "
                        "which fields they are, as in --columns x=NAME,y=NAME",
                        header_list(header).text);
    if (!needs_radius || isnan(row_number(row, COLUMN_SIZE)) ||
        header_has(header, header_radius_column(header)))
        return true;
    if (renaming_listed(renaming) > 0)
        return error_at(error, (Place){"--columns", 0},
                        "a size may be the radius or the diameter; write r or diameter");
    const char *size = header->names[header->headings[COLUMN_SIZE].position];
    return error_at(error, row->place,
                    "%s may be the radius or the diameter; say which, with %s or %s",
                    quoted(size).text, option_with(renaming, "r", size).text,
                    option_with(renaming, "diameter", size).text);
}
