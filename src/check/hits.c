#include "check/hits.h"

#include "base/utf8.h"
#include "text/precision.h"
#include "text/printout.h"
#include "text/words.h"

#include <stdlib.h>

/* The columns of one ball, and then the rest. */
enum { X, Y, VX, VY, VX_AFTER, VY_AFTER, M, R, X_AFTER, Y_AFTER, OF_BALL };
enum {
    REQUIRED = M,
    E = 2 * OF_BALL,
    NUMBERS,
    T = NUMBERS,
    TICK,
    WALL,
    OBSTACLE,
    ID,
    COLUMNS = ID + 2
};

#define OF_BALL_CALLED(n, at)                                                                      \
    [(at) + X].name = "x" n, [(at) + Y].name = "y" n, [(at) + VX].name = "vx" n,                   \
            [(at) + VY].name = "vy" n, [(at) + VX_AFTER].name = "vx" n "_after",                   \
            [(at) + VY_AFTER].name = "vy" n "_after", [(at) + M] = {"m" n, .alias = "mass" n},     \
            [(at) + R] = {"r" n, .alias = "radius" n}, [(at) + X_AFTER].name = "x" n "_after",     \
            [(at) + Y_AFTER].name = "y" n "_after"
#define OF_BALLS_CALLED(a, b)                                                                      \
    OF_BALL_CALLED(a, 0), OF_BALL_CALLED(b, OF_BALL),                                              \
        [E] = {"e", .alias = "restitution"}, [T] = {"t", .may_repeat = true},                      \
        [TICK] = {"tick", .guesses = "frame step"}, [WALL].name = "wall",                          \
        [OBSTACLE] = {"obstacle", .may_repeat = true}, [ID].name = "id" a, [ID + 1].name = "id" b

static const SchemaColumn FROM_0[COLUMNS] = {OF_BALLS_CALLED("0", "1")};
static const SchemaColumn FROM_1[COLUMNS] = {OF_BALLS_CALLED("1", "2")};
static const Schema SCHEMAS[] = {{FROM_0, COLUMNS, NULL}, {FROM_1, COLUMNS, NULL}};

#define SHORT_HEADER "x0,y0,vx0,vy0,m0,x1,y1,vx1,vy1,m1,vx0_after,vy0_after,vx1_after,vy1_after"
#define FULL_HEADER SHORT_HEADER ",x0_after,y0_after,x1_after,y1_after,r0,r1,wall"
static const UsualHeader USUAL[] = {{14, SHORT_HEADER}, {20, FULL_HEADER}, {21, FULL_HEADER}};

static const PrintoutForm FORM = {
    .schemas = SCHEMAS,
    .schema_count = COUNT_OF(SCHEMAS),
    .needed = REQUIRED,
    .usual = USUAL,
    .usual_count = COUNT_OF(USUAL),
    .advice = "print a header first, or else rows with the first 14, 20 or 21 of " FULL_HEADER,
};

struct HitReader {
    Printout *printout;
    Table *table;
    HitDefaults defaults;
    size_t rows, obstacle_rows;
    Precision precision[NUMBERS];
    bool was_empty[NUMBERS];
    size_t fewest_cells[2]; /* in the rows of one ball and of two; 0 if there was none */
    bool whole_positions, exploding;
    double implied_dt;
    size_t cut_line, cut_column; /* the column is NUMBERS unless the row was kept without it */
    bool failed;
    Error failure, warnings[4];
    size_t warning_count;
};

/* ---- One row ---- */

static double *number_in(HitNumbers *numbers, size_t column)
{
    if (column == E)
        return &numbers->e;
    Ball *before = &numbers->before[column / OF_BALL], *after = &numbers->after[column / OF_BALL];
    double *const fields[OF_BALL] = {&before->pos.x, &before->pos.y, &before->vel.x, &before->vel.y,
                                     &after->vel.x,  &after->vel.y,  &before->m,     &before->r,
                                     &after->pos.x,  &after->pos.y};
    return fields[column % OF_BALL];
}

/* X to Y_AFTER for either ball, or E. */
static size_t kind_of(size_t column)
{
    return column == E ? E : column % OF_BALL;
}

static bool is_used(const Hit *hit, size_t column)
{
    return column == E || column < (size_t)hit_balls(hit) * OF_BALL;
}

static bool read_wall(const Table *table, Partner *partner, Error *error)
{
    static const char *const SIDES[] = {"left", "right"}, *const ENDS[] = {"top", "bottom"};
    const char *text = table_text(table, WALL);
    *partner = BALL_PARTNER(1);
    if (!*text || (text[0] == '-' && !text[1]) || cell_is_undefined(text))
        return true;
    if (words_find(WORDS(ENDS), text) >= 0)
        return error_at(error, table->place,
                        "which wall %s is depends on the way y runs; write ymin or ymax",
                        quoted(text).text);
    int index = words_find(WORDS(SIDES), text);
    if (index < 0)
        index = words_choose(WORDS(WALL_NAMES), text, "wall", table->place, error);
    *partner = WALL_PARTNER((Wall)index);
    return index >= 0;
}

static bool check_range(const Table *table, size_t column, double value, Error *error)
{
    const char *name = table->schema.columns[column].name;
    const size_t kind = kind_of(column);
    if ((kind == E || kind == M) && value < 0)
        return error_at(error, table->place, "%s is %s, but must be 0 or more", name,
                        number_exact(value).text);
    if (kind == M)
        return number_check_size(value, name, table->place, error);
    const bool is_input = kind < VX_AFTER || kind == E; /* a result may be as wild as it likes */
    return !is_input || number_check(value, name, table->place, error);
}

static bool read_cell(HitReader *reader, Hit *hit, size_t column, Error *error)
{
    Table *table = reader->table;
    const size_t kind = kind_of(column);
    if (!table_has_column(table, column))
        return kind >= REQUIRED ||
               error_at(error, table->place,
                        "the header has no column %s; it needs x0,y0,vx0,vy0,vx0_after,vy0_after "
                        "and the same for ball 1",
                        table->schema.columns[column].name);
    const bool empty =
        kind >= REQUIRED && !*table_text(table, column) && !table_row_ends_before(table, column);
    if (kind == M && hit->masses != MASSES_EMPTY)
        hit->masses = empty ? MASSES_EMPTY : MASSES_GIVEN;
    reader->was_empty[column] |= empty;
    Numeral numeral;
    if (empty || !table_number(table, column, &numeral, error))
        return empty;

    const bool fixed = kind == M && (numeral.value == 0 || numeral.value == INFINITY);
    *number_in(&hit->logged, column) = fixed ? INFINITY : numeral.value;
    /* Once results have exploded, the hits that follow are past the limit by no fault of the log.
     */
    const bool exploded =
        reader->exploding && kind < VX_AFTER && fabs(numeral.value) > NUMBER_LARGEST;
    reader->exploding |=
        (kind == VX_AFTER || kind == VY_AFTER) && fabs(numeral.value) > sqrt(NUMBER_LARGEST);
    if (fixed || exploded || !isfinite(numeral.value)) {
        hit->not_finite |= !fixed;
        return true;
    }
    if (kind <= Y && numeral.value != floor(numeral.value))
        reader->whole_positions = false;
    precision_add(&reader->precision[column], numeral);
    return check_range(table, column, numeral.value, error);
}

/* The step that a row implies, or 0. These columns only hint, so what is unreadable is ignored. */
static double implied_step(const Table *table)
{
    Numeral t, tick;
    if (!*table_text(table, T) || !cell_numeral(table_text(table, T), &t) ||
        !numeral_parse(table_text(table, TICK), &tick) || !(tick.value >= 1) || !isfinite(t.value))
        return 0;
    return t.value / tick.value;
}

/* Such as carom's own events have. There is no second ball or wall to judge it by. */
static bool is_at_an_obstacle(const Table *table)
{
    return *table_text(table, OBSTACLE) && !*table_text(table, WALL) &&
           !*table_text(table, OF_BALL + X);
}

static bool read_row(HitReader *reader, Hit *hit, Error *error)
{
    const Table *table = reader->table;
    if (reader->rows == HITS_MOST)
        return error_at(error, table->place,
                        "the file has more than the limit of %d rows; split it", HITS_MOST);
    const Ball unknown = {{NAN, NAN}, {NAN, NAN}, .r = NAN, .m = 1};
    *hit = (Hit){.logged = {{unknown, unknown}, {unknown, unknown}, reader->defaults.e},
                 .masses = MASSES_ABSENT,
                 .line = table->place.line};
    if (!read_wall(table, &hit->partner, error))
        return false;
    if (hit_balls(hit) == 1)
        hit->logged.e = reader->defaults.wall_e;
    for (size_t column = 0; column < NUMBERS; column++)
        if (is_used(hit, column) && !read_cell(reader, hit, column, error))
            return false;

    utf8_make_safe(table_text(table, TICK), hit->tick.text, sizeof hit->tick.text);
    for (int i = 0; i < hit_balls(hit); i++)
        utf8_make_safe(table_text(table, ID + (size_t)i), hit->ids[i].text, sizeof(Tag));
    size_t *fewest = &reader->fewest_cells[hit_balls(hit) - 1];
    if (*fewest == 0 || table->row.count < *fewest)
        *fewest = table->row.count;
    reader->implied_dt = larger(reader->implied_dt, implied_step(table));
    reader->rows++;
    return true;
}

/* ---- A last line without a line end ---- */

static double value_of(const Table *table, size_t column)
{
    Numeral numeral;
    return cell_numeral(table_text(table, column), &numeral) ? numeral.value : NAN;
}

/* A wall row that lost its last cell has a ball 1 that is empty, all zeros or ball 0 again. */
static bool lost_its_wall(const Table *table)
{
    if (!table_has_column(table, WALL) || *table_text(table, WALL) ||
        table->headings[WALL].position + 1 < table->row.count)
        return false;
    bool zeros = true, same = true;
    for (size_t column = X; column < REQUIRED; column++) {
        zeros &= value_of(table, OF_BALL + column) == 0;
        same &= value_of(table, OF_BALL + column) == value_of(table, column);
    }
    return zeros || same || isnan(value_of(table, OF_BALL + X));
}

static bool lacks_cells(const HitReader *reader, const Hit *hit)
{
    for (size_t column = 0; column < NUMBERS; column++)
        if (is_used(hit, column) && table_row_ends_before(reader->table, column))
            return true;
    return reader->table->row.count < reader->fewest_cells[hit_balls(hit) - 1] ||
           lost_its_wall(reader->table);
}

/* The column decides, and so does the row until the column has enough numbers. For a mass or a
 * radius one is enough, since those often keep one short value. */
static bool looks_short(const HitReader *reader, size_t column, Numeral last)
{
    const size_t kind = kind_of(column), enough = kind == M || kind == R || kind == E ? 1 : 10;
    const Precision *precision = &reader->precision[column];
    return precision_finds_short(precision, last) ||
           (precision->count < enough && table_last_is_short(reader->table, last));
}

/* Whether the row is too damaged to read. If only a cell that it can do without is, that becomes
 * the reader's cut_column. */
static bool is_cut_short(HitReader *reader)
{
    const Table *table = reader->table;
    const size_t column = table_column_at(table, table->row.count - 1), kind = kind_of(column);
    const char *text = table->row.cells[table->row.count - 1];
    Hit hit;
    Error ignored;
    if (!read_wall(table, &hit.partner, &ignored))
        return column == WALL;
    if (lacks_cells(reader, &hit))
        return true;
    if (!is_used(&hit, column) || cell_is_undefined(text) || cell_is_error(text))
        return false;
    Numeral last;
    if (!cell_numeral(text, &last))
        return *text || !reader->was_empty[column];
    if (!isfinite(last.value) || !looks_short(reader, column, last))
        return false;
    if (kind < VX_AFTER || kind == M || kind == E)
        return true;
    reader->cut_line = table->place.line;
    reader->cut_column = column;
    return false;
}

static void forget_cut_cell(Hit *hit, size_t column)
{
    const size_t kind = kind_of(column), ball = column / OF_BALL;
    if (kind < REQUIRED) {
        *number_in(&hit->blur, column) = BLUR_OF_UNKNOWN;
    } else if (kind == R) {
        hit->logged.before[ball].r = NAN;
        hit->blur.before[ball].r = 0;
    } else {
        hit->logged.after[ball].pos = (Vec2){NAN, NAN};
        hit->blur.after[ball].pos = (Vec2){0, 0};
    }
}

/* ---- Batches ---- */

static void finish_hit(const HitReader *reader, Hit *hit)
{
    for (size_t column = 0; column < NUMBERS; column++) {
        const double value = *number_in(&hit->logged, column);
        if (isfinite(value))
            *number_in(&hit->blur, column) = precision_blur(&reader->precision[column], value);
    }
    if (hit->line == reader->cut_line)
        forget_cut_cell(hit, reader->cut_column);
    for (int i = 0; i < 2; i++)
        hit->logged.after[i].m = hit->logged.before[i].m;
    const double dt = reader->defaults.dt > 0 ? reader->defaults.dt : reader->implied_dt;
    hit->dt = dt > 0 ? dt : 1;
    hit->whole_positions = reader->whole_positions;
}

static void gather_warnings(HitReader *reader)
{
    const Table *table = reader->table;
    Error *next = reader->warnings;
    if (table->schema.columns == FROM_1)
        error_at(next++, (Place){table->place.origin, 0},
                 "note: the header numbers the balls 1 and 2; carom calls them 0 and 1");
    if (reader->obstacle_rows > 0)
        error_at(next++, (Place){table->place.origin, 0},
                 "note: left out %s at obstacles; only balls and walls are judged",
                 counted(reader->obstacle_rows, "hit").text);
    next += printout_warn_of_others(reader->printout, next);
    const Place cut = {table->place.origin, reader->cut_line};
    if (reader->cut_column < NUMBERS)
        error_at(next++, cut,
                 "warning: the last line may be cut short, so its %s is not used; if it is whole, "
                 "end it with a newline",
                 table->schema.columns[reader->cut_column].name);
    else if (reader->cut_line > 0)
        error_at(next++, cut, "warning: the last line looks cut short, and is left out");
    reader->warning_count = (size_t)(next - reader->warnings);
}

HitReader *hits_open(Lines *lines, HitDefaults defaults, Error *error)
{
    Printout *printout = printout_open(lines, &FORM, defaults.columns, error);
    if (!printout)
        return NULL;
    HitReader *reader = memory_new(1, sizeof *reader);
    *reader = (HitReader){printout, printout_table(printout), defaults, .whole_positions = true,
                          .cut_column = NUMBERS};
    gather_warnings(reader);
    return reader;
}

void hits_close(HitReader *reader)
{
    printout_close(reader->printout);
    free(reader);
}

size_t hits_next(HitReader *reader, Hit *batch, size_t room)
{
    size_t count = 0;
    while (count < room && !reader->failed && printout_next(reader->printout)) {
        if (is_at_an_obstacle(reader->table))
            reader->obstacle_rows++;
        else if (printout_row_is_open(reader->printout) && is_cut_short(reader))
            reader->cut_line = reader->table->place.line;
        else if (read_row(reader, &batch[count], &reader->failure))
            count++;
        else
            reader->failed = true;
    }
    if (reader->cut_line == 0)
        reader->cut_line = printout_cut_line(reader->printout);
    for (size_t i = 0; i < count; i++)
        finish_hit(reader, &batch[i]);
    gather_warnings(reader);
    return count;
}

bool hits_finished(const HitReader *reader, Error *error)
{
    if (reader->failed)
        *error = reader->failure;
    if (reader->failed || !printout_finished(reader->printout, error))
        return false;
    const char *origin = reader->table->place.origin;
    if (reader->rows == 0 && reader->cut_line > 0)
        return error_at(error, (Place){origin, reader->cut_line},
                        "the only row looks cut short; if it is whole, end it with a newline");
    return reader->rows > 0 ||
           error_at(error, (Place){origin, 0},
                    "there are no %srows under the header; log at least one collision",
                    reader->obstacle_rows > 0 ? "other " : "");
}

size_t hits_warnings(const HitReader *reader, const Error **warnings)
{
    *warnings = reader->warnings;
    return reader->warning_count;
}
