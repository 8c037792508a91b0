/* Scenes from a table or a printed list: a ball to a row. A later row replaces an earlier one with
 * its id, or in its place in a list, so the output of --print states loads as its last moment. */
#include "scene/readers.h"

#include <assert.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

/* What a column of the file has, going by its first cell that is not empty. */
typedef enum { HAS_NOTHING, HAS_NUMBERS, HAS_TEXT, HAS_TEXT_THEN_NUMBERS } Content;

typedef struct {
    Scene *scene;
    const Changes *changes;
    Row row;
    size_t in_list;    /* rows so far in the list in hand */
    Header header;     /* of the first row, which is what warnings speak of */
    Place place;       /* of that header */
    Content *contents; /* for each of its positions */
    BallId numbered;   /* so many balls, from the first, have their own number for an id */
    void *ids;         /* those of the rest */
} SceneRows;

/* ---- Rows ---- */

/* A node of a tsearch() tree. */
typedef struct {
    BallId ball;
    char id[];
} Known;

static int compare_ids(const void *a, const void *b)
{
    return strcmp(((const Known *)a)->id, ((const Known *)b)->id);
}

/* The value of an id that is written as carom would write it, or else NO_BALL. */
static BallId plain_number(const char *id)
{
    BallId number = 0;
    for (const char *digit = id; *digit; digit++) {
        if (*digit < '0' || *digit > '9' || number > MOST_BALLS)
            return NO_BALL;
        number = 10 * number + (BallId)(*digit - '0');
    }
    return *id == '0' && id[1] ? NO_BALL : number;
}

/* The ball that an id stands for, which is `fresh` if the id is new. */
static BallId ball_for_id(SceneRows *rows, const char *id, BallId fresh)
{
    const size_t size = strlen(id) + 1;
    const BallId number = plain_number(id);
    if (number == fresh && number == rows->numbered)
        rows->numbered++;
    if (number < rows->numbered)
        return number;
    Known *key = memory_new(1, sizeof *key + size);
    key->ball = fresh;
    memcpy(key->id, id, size);
    const Known *known = *(Known **)memory_require(tsearch(key, &rows->ids, compare_ids));
    const BallId ball = known->ball;
    if (known != key)
        free(key);
    return ball;
}

static void forget_ids(void **tree)
{
    while (*tree) {
        Known *known = *(Known **)*tree;
        tdelete(known, tree, compare_ids);
        free(known);
    }
}

/* A spreadsheet's row of sums would pass for one more ball. */
static bool is_total(const Scene *scene, const Ball *ball, const char *name)
{
    static const char *const NAMES[] = {"total", "totals", "sum", "grand total"};
    if (scene->count < 2 || words_find(WORDS(NAMES), name) < 0)
        return false;
    Vec2 rest = ball->pos;
    for (size_t i = 0; i < scene->count; i++)
        rest = vec2_sub(rest, scene->balls[i].pos);
    return vec2_taxicab(rest) <= 1e-3 * vec2_taxicab(ball->pos);
}

/* Printed balls need not all have the same keys. */
static bool is_like_first(const SceneRows *rows)
{
    const Header *header = rows->row.header;
    return header->size == rows->header.size &&
           memcmp(header->text, rows->header.text, header->size) == 0;
}

static void note_contents(SceneRows *rows)
{
    const Row *row = &rows->row;
    for (size_t i = 0; i < row->count && i < rows->header.count; i++) {
        const Value *value = &row->values[i];
        const bool is_number = value->kind == VALUE_NUMBER;
        Content *content = &rows->contents[i];
        if (*content == HAS_NOTHING && value->kind != VALUE_EMPTY)
            *content = is_number || cell_is_error(value->text) ? HAS_NUMBERS : HAS_TEXT;
        else if (*content == HAS_TEXT && is_number)
            *content = HAS_TEXT_THEN_NUMBERS;
    }
}

/* The radius is r, or failing that the diameter, --radius or the size, which may mean two things.
 */
static size_t column_of(const SceneRows *rows, const Header *header, Field field)
{
    const size_t radius = header_radius_column(header);
    if (field != FIELD_R)
        return field;
    return header_has(header, radius) || rows->changes->radius > 0 ? radius : COLUMN_SIZE;
}

static bool has_numbers(const SceneRows *rows, const Header *header, size_t column)
{
    const size_t position = header->headings[column].position;
    return position < rows->header.count && rows->contents[position] == HAS_NUMBERS;
}

/* A column that is not carom's own may mean something else, as a size of "large" does. */
static bool has_value(const SceneRows *rows, Field field, size_t column)
{
    const Row *row = &rows->row;
    const ValueKind kind = row_value(row, column)->kind;
    if (field <= FIELD_Y)
        return true;
    if (column != field || row->header->headings[column].match == MATCH_GUESS)
        return is_like_first(rows) ? has_numbers(rows, row->header, column) && kind != VALUE_EMPTY
                                   : kind == VALUE_NUMBER;
    return kind != VALUE_EMPTY || row_ends_before(row, column);
}

static bool read_numbers(const SceneRows *rows, Ball *ball, Error *error)
{
    static_assert((int)FIELD_M == COLUMN_M, "a ball's numbers come first in both");
    const Row *row = &rows->row;
    *ball = (Ball){.r = rows->changes->radius > 0 ? rows->changes->radius : 1, .m = 1};
    for (Field field = FIELD_X; field <= FIELD_M; field++) {
        const size_t column = column_of(rows, row->header, field);
        const double share = column == COLUMN_DIAMETER ? 0.5 : 1;
        if (!has_value(rows, field, column))
            continue;
        if (row_value(row, column)->kind != VALUE_NUMBER)
            return row_reject(row, column, error);
        if (!field_set_number(ball, field, share * row_number(row, column), row->place, error))
            return false;
    }
    return true;
}

static bool read_row(SceneRows *rows, Error *error)
{
    const Row *row = &rows->row;
    Scene *scene = rows->scene;
    const Value *name = row_value(row, COLUMN_NAME);
    Ball ball;
    if (is_like_first(rows))
        note_contents(rows);
    if (!read_numbers(rows, &ball, error))
        return false;
    if (is_total(scene, &ball, name->text))
        return error_at(error, row->place, "this row adds up the others and is no ball; delete it");

    const char *key = row_value(row, COLUMN_ID)->text;
    const BallId fresh = (BallId)scene->count;
    const BallId id = *key           ? ball_for_id(rows, key, fresh)
                      : row->in_list ? (BallId)rows->in_list++
                                     : fresh;
    if (id == fresh && !scene_add_ball(scene, row->place, error))
        return false;
    scene->balls[id] = ball;
    scene->labels[id].line = (uint32_t)row->place.line;
    scene->labels[id].colour = row_colour(row);
    const bool is_nameless = name->kind == VALUE_NULL && strcmp(name->text, "null") == 0;
    return scene_add_text(scene, is_nameless ? "" : name->text, row->place, &scene->labels[id].name,
                          error);
}

/* ---- What became of the columns ---- */

static Phrase name_at(const Header *header, size_t position)
{
    return *header->names[position] ? quoted(header->names[position])
                                    : phrase("column %zu", position + 1);
}

static void warn_of_guesses(const SceneRows *rows)
{
    const Header *header = &rows->header;
    Phrase list = {""};
    for (Field field = FIELD_X; field <= FIELD_M; field++) {
        const size_t column = column_of(rows, header, field);
        const Heading heading = header->headings[column];
        if (heading.match == MATCH_GUESS && column != COLUMN_SIZE &&
            has_numbers(rows, header, column))
            list =
                phrase("%s%s%s as %s", list.text, *list.text ? ", " : "",
                       name_at(header, heading.position).text, SCENE_SCHEMA.columns[column].name);
    }
    if (*list.text)
        error_at(scene_add_warning(rows->scene), rows->place, "warning: reading %s", list.text);
    if (column_of(rows, header, FIELD_R) == COLUMN_SIZE && has_numbers(rows, header, COLUMN_SIZE))
        error_at(scene_add_warning(rows->scene), rows->place,
                 "warning: %s is taken as the radius, but may be the diameter; rename the column "
                 "to r or diameter",
                 name_at(header, header->headings[COLUMN_SIZE].position).text);
}

static bool has_skipped_numbers(const SceneRows *rows, size_t position)
{
    const Header *header = &rows->header;
    const size_t column = header_column_at(header, position);
    if (rows->contents[position] == HAS_TEXT_THEN_NUMBERS)
        return column != COLUMN_NAME && column != COLUMN_ID;
    const bool is_colour =
        column >= COLUMN_RED && column <= COLUMN_BLUE && header_has(header, COLUMN_RED);
    const bool is_read =
        column <= COLUMN_ID || column == column_of(rows, header, FIELD_R) || is_colour;
    return rows->contents[position] == HAS_NUMBERS && !is_read;
}

static void warn_of_skipped(const SceneRows *rows)
{
    enum { MOST_NAMED = 160 }; /* bytes, which leaves a Phrase room for one more name */
    static const char *const OF_STATES[] = {"tick", "t", "speed", "resting"};
    const Header *header = &rows->header;
    bool is_states = header_has(header, COLUMN_ID) && header_has(header, COLUMN_VX);
    for (size_t i = 0; i + 1 < COUNT_OF(OF_STATES); i++) /* older files lack the last */
        is_states = is_states && header_position(header, OF_STATES[i]) != NO_POSITION;

    Phrase list = {""};
    size_t unnamed = 0;
    for (size_t i = 0; i < header->count; i++) {
        if (!has_skipped_numbers(rows, i) ||
            (is_states && words_find(WORDS(OF_STATES), header->names[i]) >= 0))
            continue;
        if (strlen(list.text) > MOST_NAMED)
            unnamed++;
        else
            list = phrase("%s%s%s", list.text, *list.text ? ", " : "", name_at(header, i).text);
    }
    if (*list.text)
        error_at(scene_add_warning(rows->scene), rows->place,
                 "warning: skipped the numbers in %s%s; carom reads x, y, vx, vy, r and m",
                 list.text, unnamed > 0 ? phrase(" and %zu more", unnamed).text : "");
}

/* ---- The file ---- */

static bool meet_first_row(SceneRows *rows, const Reader *source, Error *error)
{
    const Header *header = &rows->header;
    header_copy(&rows->header, rows->row.header);
    rows->place = reader_header_place(source);
    rows->contents = memory_new(header->count, sizeof(Content));
    /* In carom's own summary, px and py are the momentum. */
    if (header->headings[COLUMN_X].match == MATCH_GUESS &&
        header_position(header, "wall_impulse") != NO_POSITION)
        return error_at(error, rows->place,
                        "this is a summary, which holds no balls; use --print states instead");
    return header_check_sources(header, NULL, reader_renaming(source), rows->place, error);
}

bool read_rows(Reader *source, const Changes *changes, Scene *scene, Error *error)
{
    SceneRows rows = {scene, .changes = changes};
    bool valid = true;
    for (Item item = ITEM_NONE; valid && item != ITEM_ENDED;) {
        item = reader_next(source, &rows.row);
        rows.in_list = item == ITEM_LIST_END ? 0 : rows.in_list;
        if (item == ITEM_ROW)
            valid =
                (rows.contents || meet_first_row(&rows, source, error)) && read_row(&rows, error);
        else if (item == ITEM_CUT)
            valid = error_at(error, rows.row.place, "a bracket opens here and never closes");
        else if (item == ITEM_BAD)
            valid = error_at(error, NOWHERE, "%s", reader_failure(source)->message);
    }
    Error warning;
    if (valid && rows.contents) {
        warn_of_guesses(&rows);
        warn_of_skipped(&rows);
    }
    if (valid && reader_warn_of_others(source, "ball", &warning))
        *scene_add_warning(scene) = warning;
    forget_ids(&rows.ids);
    header_free(&rows.header);
    free(rows.contents);
    return valid;
}
