#include "app/rerun/velocity_fields.h"

#include "base/memory.h"
#include "read/frames/layout_detector.h"
#include "read/reader.h"

#include <stdlib.h>
#include <string.h>

/* ---- Rows ---- */

typedef struct {
    char *text;
    FILE *file;
    Lines *lines;
    Reader *reader;
    bool has_form;
} TextRows;

/* The reader knows an angle only together with a speed. So if the balls have no speed, each ball
 * gets an extra field with the value 1. */
static TextRows rows_open(const VelocityFields *fields, const char *text)
{
    static const char BALL_START[] = "{\"id\":";
    TextRows rows = {.lines = NULL};
    size_t size = 0;
    FILE *out = memory_require(open_memstream(&rows.text, &size));
    for (const char *next; fields->has_fixed_speed && (next = strstr(text, BALL_START));
         text = next + 1)
        fprintf(out, "%.*s{\"fixed speed\":1,", (int)(next - text), text);
    fprintf(out, "%s\n", text);
    fclose(out);
    rows.file = memory_require(fmemopen(rows.text, size, "r"));
    rows.lines = lines_open(rows.file, "the staged run");
    rows.reader = reader_open(rows.lines, FOR_TRACE, fields->columns);
    rows.has_form = reader_find_form(rows.reader, &(Budget){INT64_MAX}, false) == STOP_GOAL;
    return rows;
}

/* Reads the next item. Returns false at the end. */
static bool rows_next(const TextRows *rows, Item *item, Row *row)
{
    *item = rows->has_form ? reader_next(rows->reader, row) : ITEM_ENDED;
    return *item < ITEM_WAITING;
}

static void rows_close(const TextRows *rows)
{
    reader_close(rows->reader);
    lines_close(rows->lines);
    fclose(rows->file);
    free(rows->text);
}

/* ---- Finding the fields ---- */

static void detect_layout(VelocityFields *fields, const char *text)
{
    const TextRows rows = rows_open(fields, text);
    LayoutDetector *detector = detector_create(false, false);
    Item item = ITEM_NONE;
    for (Row row; rows_next(&rows, &item, &row) && detector_add(detector, item, &row);)
        continue;
    fields->layout = (TraceLayout){.period = 0};
    detector_conclude(detector, &fields->layout);
    detector_destroy(detector);
    rows_close(&rows);
}

/* Takes the names of the fields, and the factor of a scaled velocity, from one ball. */
static void take_names(VelocityFields *fields, const VelocityFormula *formula, const Row *row)
{
    const Header *header = row->header;
    const Vec2 pair = {row_number(row, COLUMN_VX), row_number(row, COLUMN_VY)};
    for (int i = 0; i < 2; i++)
        if (isfinite(vec2_part(pair, i)))
            fields->names[i] =
                phrase("%s", header->names[header->headings[COLUMN_VX + i].position]);
    if (isfinite(row_number(row, COLUMN_M)))
        fields->mass = phrase("%s", header->names[header->headings[COLUMN_M].position]);
    if (!isfinite(pair.x + pair.y))
        return;
    fields->is_found = true;
    for (size_t at = 0; at < header->count; at++)
        if (strcasestr(header->names[at], "moving"))
            fields->moving_flag = phrase("%s", header->names[at]);
    const bool is_direction = vec2_length(pair) == 0 || fabs(vec2_length(pair) - 1) < 0.01;
    if (formula->kind == VELOCITY_SCALED && formula->speed_position < row->count && !is_direction)
        fields->factor = larger(fields->factor, row->values[formula->speed_position].numeral.value);
}

static void find_names(VelocityFields *fields, const char *text)
{
    detect_layout(fields, text);
    TraceLayout layout = fields->layout;
    const TextRows rows = rows_open(fields, text);
    Item item = ITEM_NONE;
    for (Row row; rows_next(&rows, &item, &row);) {
        if (item != ITEM_ROW)
            continue;
        layout_apply(&layout, &row);
        take_names(fields, &layout.formula, &row);
    }
    rows_close(&rows);
}

VelocityFields velocity_fields_find(const char *text, const char *columns)
{
    VelocityFields fields = {.columns = columns};
    find_names(&fields, text);
    if (fields.is_found)
        return fields;
    VelocityFields polar = {.columns = columns, .has_fixed_speed = true};
    find_names(&polar, text);
    return polar.is_found && polar.layout.formula.kind == VELOCITY_POLAR ? polar : fields;
}

/* ---- Reading and writing ---- */

void frame_list_free(FrameList *frames)
{
    for (size_t i = 0; i < frames->count; i++)
        free(frames->items[i].balls);
    free(frames->items);
    *frames = (FrameList){.count = 0};
}

FrameList velocity_fields_read(const VelocityFields *fields, const char *text,
                               FrameContents *contents)
{
    TraceLayout layout = fields->layout;
    const TextRows rows = rows_open(fields, text);
    FrameList frames = {.count = 0};
    Frame frame = {.count = 0};
    size_t capacity = 0;
    Item item = ITEM_NONE;
    for (Row row; rows_next(&rows, &item, &row);) {
        if (item == ITEM_LIST_END) {
            frames.items =
                memory_reserve(frames.items, &frames.capacity, frames.count + 1, sizeof frame);
            frames.items[frames.count++] = frame;
            frame = (Frame){.count = 0};
            capacity = 0;
        } else if (item == ITEM_ROW) {
            BallRecord record;
            layout_apply(&layout, &row);
            record_read_labels(&row, &record);
            if (!record_read_numbers(&row, &layout.formula, NAN, contents, &record, &(Error){""}))
                break;
            if (record.ball.lacks_velocity) /* a NaN here would look like the program's own */
                record.ball.ball.vel = (Vec2){0, 0};
            frame.balls =
                memory_reserve(frame.balls, &capacity, frame.count + 1, sizeof record.ball);
            frame.balls[frame.count++] = record.ball;
        }
    }
    free(frame.balls);
    rows_close(&rows);
    return frames;
}

static Phrase with_field(Phrase text, const Phrase *name, double value)
{
    return phrase("%s%s%s %s", text.text, *text.text ? " " : "", name->text,
                  number_rounded(value, FIELD_DIGITS).text);
}

/* This is the inverse of velocity_from_formula(). */
Phrase velocity_fields_text(const VelocityFields *fields, Vec2 pos, Vec2 vel)
{
    const VelocityFormula *formula = &fields->layout.formula;
    const double speed = vec2_length(vel), heading = atan2(vel.y, vel.x);
    Vec2 pair = vel;
    Phrase text = {""};
    switch (formula->kind) {
    case VELOCITY_SCALED:
        pair = fields->factor > 0 ? vec2_scale(vel, 1 / fields->factor)
                                  : (Vec2){cos(heading), sin(heading)};
        text = with_field(text, &fields->layout.speed_source,
                          fields->factor > 0 ? fields->factor : speed);
        break;
    case VELOCITY_VERLET:
        pair = vec2_sub(pos, vel);
        break;
    case VELOCITY_POLAR: { /* many programs expect an angle from 0 to a full turn */
        const double turn = 2 * PI / fabs(formula->unit);
        pair = (Vec2){speed, fmod((heading - formula->zero) / formula->unit + 2 * turn, turn)};
        break;
    }
    case VELOCITY_SIGNED:
        pair = (Vec2){vel.x * formula->signs.x, vel.y * formula->signs.y};
        break;
    default:
        break;
    }
    if (*fields->moving_flag.text)
        text = with_field(text, &fields->moving_flag, speed > 0);
    if (!fields->has_fixed_speed)
        text = with_field(text, &fields->names[0], pair.x);
    return with_field(text, &fields->names[1], pair.y);
}
