/* CSV scenes: a ball to a row. With an id column, a later row replaces an earlier one, so the
 * output of --print states loads as its last moment. */
#include "scene/readers.h"

#include "scene/columns.h"
#include "text/csv.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

static const Schema SCHEMA = {BALL_COLUMNS, BALL_COLUMN_COUNT, NULL};

/* What a column of the file holds, going by its first cell that is not empty. */
typedef enum { HOLDS_NOTHING, HOLDS_NUMBERS, HOLDS_TEXT, HOLDS_TEXT_THEN_NUMBERS } Holds;

typedef struct {
    Table *table;
    Scene *scene;
    Place header;
    size_t radius_column; /* r, or failing that the diameter or the size */
    double radius;        /* of a ball that has none */
    Holds *holds;         /* for each position */
    BallId numbered;      /* so many balls, from the first, have their own number for an id */
    void *ids;            /* those of the rest */
} Reader;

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
        if (*digit < '0' || *digit > '9' || number > SCENE_MOST_BALLS)
            return NO_BALL;
        number = 10 * number + (BallId)(*digit - '0');
    }
    return *id == '0' && id[1] ? NO_BALL : number;
}

/* The ball that an id stands for, which is `fresh` if the id is new. */
static BallId ball_for_id(Reader *reader, const char *id, BallId fresh)
{
    const size_t size = strlen(id) + 1;
    const BallId number = plain_number(id);
    if (number == fresh && number == reader->numbered)
        reader->numbered++;
    if (number < reader->numbered)
        return number;
    Known *key = memory_new(1, sizeof *key + size);
    key->ball = fresh;
    memcpy(key->id, id, size);
    const Known *known = *(Known **)memory_require(tsearch(key, &reader->ids, compare_ids));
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

static void note_contents(Reader *reader)
{
    const Record *row = &reader->table->row;
    for (size_t i = 0; i < row->count && i < reader->table->width; i++) {
        const char *cell = row->cells[i];
        Holds *holds = &reader->holds[i];
        if (*holds == HOLDS_NOTHING && *cell)
            *holds = cell_is_number(cell) || cell_is_error(cell) ? HOLDS_NUMBERS : HOLDS_TEXT;
        else if (*holds == HOLDS_TEXT && cell_is_number(cell))
            *holds = HOLDS_TEXT_THEN_NUMBERS;
    }
}

static size_t column_of(const Reader *reader, Field field)
{
    return field == FIELD_R ? reader->radius_column : (size_t)field;
}

static bool holds_numbers(const Reader *reader, size_t column)
{
    return table_has_column(reader->table, column) &&
           reader->holds[reader->table->headings[column].position] == HOLDS_NUMBERS;
}

/* A column that is not carom's own may mean something else, as a size of "large" does. */
static bool has_value(const Reader *reader, Field field)
{
    const Table *table = reader->table;
    const size_t column = column_of(reader, field);
    if (field <= FIELD_Y)
        return true;
    if (column != field || table->headings[column].match == MATCH_GUESS)
        return holds_numbers(reader, column) && *table_text(table, column);
    return *table_text(table, column) || table_row_ends_before(table, column);
}

static bool read_field(Reader *reader, Field field, Ball *ball, Error *error)
{
    const size_t column = column_of(reader, field);
    const double share = column == COLUMN_DIAMETER ? 0.5 : 1;
    Numeral numeral;
    return table_number(reader->table, column, &numeral, error) &&
           field_set_number(ball, field, share * numeral.value, reader->table->place, error);
}

static bool read_row(Reader *reader, Error *error)
{
    const Table *table = reader->table;
    Scene *scene = reader->scene;
    const Place place = table->place;
    note_contents(reader);
    Ball ball = {.r = reader->radius, .m = 1};
    for (Field field = FIELD_X; field <= FIELD_M; field++)
        if (has_value(reader, field) && !read_field(reader, field, &ball, error))
            return false;

    if (is_total(scene, &ball, table_text(table, FIELD_NAME)))
        return error_at(error, place, "this row adds up the others and is no ball; delete it");

    const char *key = table_text(table, COLUMN_ID);
    const BallId fresh = (BallId)scene->count;
    const BallId id = *key ? ball_for_id(reader, key, fresh) : fresh;
    if (id == fresh && !scene_add_ball(scene, place, error))
        return false;
    scene->balls[id] = ball;
    scene->labels[id].line = (uint32_t)place.line;
    return scene_add_text(scene, csv_unguarded(table_text(table, FIELD_NAME)), place,
                          &scene->labels[id].name, error);
}

/* ---- What became of the columns ---- */

static bool has_name(const Table *table, const char *name)
{
    return header_find(table->names, table->width, &(SchemaColumn){.name = name}).match !=
           MATCH_NONE;
}

static Phrase name_at(const Table *table, size_t position)
{
    return *table->names[position] ? quoted(table->names[position])
                                   : phrase("column %zu", position + 1);
}

static void warn_of_guesses(const Reader *reader)
{
    const Table *table = reader->table;
    Phrase list = {""};
    for (Field field = FIELD_X; field <= FIELD_M; field++) {
        const size_t column = column_of(reader, field);
        const Heading heading = table->headings[column];
        if (heading.match == MATCH_GUESS && column != COLUMN_SIZE && holds_numbers(reader, column))
            list = phrase("%s%s%s as %s", list.text, *list.text ? ", " : "",
                          name_at(table, heading.position).text, BALL_COLUMNS[column].name);
    }
    if (*list.text)
        error_at(scene_add_warning(reader->scene), reader->header, "warning: reading %s",
                 list.text);
    if (reader->radius_column == COLUMN_SIZE && holds_numbers(reader, COLUMN_SIZE))
        error_at(scene_add_warning(reader->scene), reader->header,
                 "warning: %s is taken as the radius, but may be the diameter; rename the column "
                 "to r or diameter",
                 name_at(table, table->headings[COLUMN_SIZE].position).text);
}

static bool has_skipped_numbers(const Reader *reader, size_t position)
{
    const size_t column = table_column_at(reader->table, position);
    if (reader->holds[position] == HOLDS_TEXT_THEN_NUMBERS)
        return column != FIELD_NAME && column != COLUMN_ID;
    const bool is_read = column <= COLUMN_ID || column == reader->radius_column;
    return reader->holds[position] == HOLDS_NUMBERS && !is_read;
}

static void warn_of_skipped(const Reader *reader)
{
    enum { MOST_NAMED = 160 }; /* bytes, which leaves a Phrase room for one more name */
    static const char *const OF_STATES[] = {"tick", "t", "speed", "resting"};
    const Table *table = reader->table;
    bool is_states = table_has_column(table, COLUMN_ID) && table_has_column(table, FIELD_VX);
    for (size_t i = 0; i + 1 < COUNT_OF(OF_STATES); i++) /* older files lack the last */
        is_states = is_states && has_name(table, OF_STATES[i]);

    Phrase list = {""};
    size_t unnamed = 0;
    for (size_t i = 0; i < table->width; i++) {
        if (!has_skipped_numbers(reader, i) ||
            (is_states && words_find(WORDS(OF_STATES), table->names[i]) >= 0))
            continue;
        if (strlen(list.text) > MOST_NAMED)
            unnamed++;
        else
            list = phrase("%s%s%s", list.text, *list.text ? ", " : "", name_at(table, i).text);
    }
    if (*list.text)
        error_at(scene_add_warning(reader->scene), reader->header,
                 "warning: skipped the numbers in %s%s; carom reads x, y, vx, vy, r and m",
                 list.text, unnamed > 0 ? phrase(" and %zu more", unnamed).text : "");
}

/* ---- The file ---- */

bool looks_like_csv(Lines *lines)
{
    return csv_has_header(lines, SCHEMA);
}

/* A size may mean two things, so --radius comes before it. */
static size_t radius_column(const Table *table, const Changes *changes)
{
    const size_t column = columns_radius(table->headings);
    return table_has_column(table, column) || changes->radius > 0 ? column : COLUMN_SIZE;
}

/* In carom's own summary, px and py are the momentum. */
static bool check_not_summary(const Table *table, Error *error)
{
    return table->headings[FIELD_X].match != MATCH_GUESS || !has_name(table, "wall_impulse") ||
           error_at(error, table->place,
                    "this is a summary, which holds no balls; use --print states instead");
}

static bool read_rows(Csv *csv, const Changes *changes, Scene *scene, Error *error)
{
    Table *table = csv_table(csv);
    Reader reader = {table,
                     scene,
                     table->place,
                     radius_column(table, changes),
                     changes->radius > 0 ? changes->radius : 1,
                     .holds = memory_new(table->width, sizeof(Holds))};
    bool valid = check_not_summary(table, error);
    while (valid && csv_next(csv))
        valid = read_row(&reader, error);
    valid = valid && csv_finished(csv, error);
    if (valid) {
        warn_of_guesses(&reader);
        warn_of_skipped(&reader);
    }
    forget_ids(&reader.ids);
    free(reader.holds);
    return valid;
}

bool read_csv(Lines *lines, const Changes *changes, Scene *scene, Error *error)
{
    Naming *naming = naming_create(changes->columns);
    Csv *csv = csv_open(lines, (Schema){SCHEMA.columns, SCHEMA.count, naming}, error);
    const bool valid = csv && read_rows(csv, changes, scene, error);
    if (csv)
        csv_close(csv);
    naming_destroy(naming);
    return valid;
}
