/* CSV scenes: a ball to a row. With an id column, a later row replaces an earlier one, so the
 * output of --print states loads as its last moment. */
#include "scene/readers.h"

#include "text/csv.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

enum { COLUMN_ID = FIELD_NAME + 1 };

static const CsvColumn COLUMNS[] = {
    [FIELD_X] = {"x", NULL},       [FIELD_Y] = {"y", NULL},     [FIELD_VX] = {"vx", NULL},
    [FIELD_VY] = {"vy", NULL},     [FIELD_R] = {"r", "radius"}, [FIELD_M] = {"m", "mass"},
    [FIELD_NAME] = {"name", NULL}, [COLUMN_ID] = {"id", NULL},
};
static const CsvSchema SCHEMA = {COLUMNS, COUNT_OF(COLUMNS)};

/* A node of a tsearch() tree. */
typedef struct {
    BallId ball;
    char id[];
} Known;

static int compare_ids(const void *a, const void *b)
{
    return strcmp(((const Known *)a)->id, ((const Known *)b)->id);
}

/* The ball that an id stands for, which is `fresh` if the id is new. */
static BallId ball_for_id(void **tree, const char *id, BallId fresh)
{
    const size_t size = strlen(id) + 1;
    Known *key = memory_new(1, sizeof *key + size);
    key->ball = fresh;
    memcpy(key->id, id, size);
    const Known *known = *(Known **)memory_require(tsearch(key, tree, compare_ids));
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

static bool read_row(Csv *csv, Scene *scene, void **ids, Error *error)
{
    const Place place = csv_place(csv);
    Ball ball = {.r = 1, .m = 1};
    for (Field field = FIELD_X; field <= FIELD_M; field++) {
        Numeral numeral;
        const bool wanted =
            field <= FIELD_Y || *csv_text(csv, field) || csv_row_ends_before(csv, field);
        if (wanted && !(csv_number(csv, field, &numeral, error) &&
                        field_set_number(&ball, field, numeral.value, place, error)))
            return false;
    }

    if (is_total(scene, &ball, csv_text(csv, FIELD_NAME)))
        return error_at(error, place, "this row adds up the others and is no ball; delete it");

    const char *key = csv_text(csv, COLUMN_ID);
    const BallId id = *key ? ball_for_id(ids, key, (BallId)scene->count) : (BallId)scene->count;
    if (id == scene->count && !scene_add_ball(scene, place, error))
        return false;
    scene->balls[id] = ball;
    scene->labels[id].line = (uint32_t)place.line;
    return scene_add_text(scene, csv_unguarded(csv_text(csv, FIELD_NAME)), place,
                          &scene->labels[id].name, error);
}

bool looks_like_csv(Lines *lines)
{
    return csv_has_header(lines, SCHEMA);
}

bool read_csv(Lines *lines, Scene *scene, Error *error)
{
    Csv *csv = csv_open(lines, SCHEMA, error);
    if (!csv)
        return false;
    void *ids = NULL;
    bool valid = true;
    while (valid && csv_next(csv))
        valid = read_row(csv, scene, &ids, error);
    valid = valid && csv_finished(csv, error);
    forget_ids(&ids);
    csv_close(csv);
    return valid;
}
