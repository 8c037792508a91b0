#include "report/records.h"

#include "base/memory.h"

Scales scales_of(const Scene *scene)
{
    const World *world = &scene->settings.world;
    const double across = smaller(box_size(world->box).x, box_size(world->box).y);
    const double fall = sqrt(vec2_length(world->gravity) * across);
    Scales scales = {.time = 64 * world->dt, .length = across / 4};
    for (const Ball *ball = scene->balls; ball < scene->balls + scene->count; ball++) {
        const double speed = larger(vec2_length(ball->vel), fall);
        scales.speed = larger(scales.speed, speed);
        if (scene->ids && ball->m == NUMBER_LARGEST) /* a trace's fixed ball */
            continue;
        scales.momentum += ball->m * speed;
        scales.energy += ball->m * speed * speed / 2;
    }
    return scales;
}

static void put_vector(Rows *rows, Vec2 vector, double scale)
{
    rows_number(rows, vector.x, scale);
    rows_number(rows, vector.y, scale);
}

Records records_start_states(FILE *out, RowStyle style, const Scene *scene, Filter filter)
{
    static const Column COLUMNS[] = {
        {"tick", 6},
        {"t", NUMBER_COLUMN},
        {"id", 4},
        {"x", NUMBER_COLUMN},
        {"y", NUMBER_COLUMN},
        {"vx", NUMBER_COLUMN},
        {"vy", NUMBER_COLUMN},
        {"speed", NUMBER_COLUMN},
        {"r", 0},
        {"m", 0},
        {"name", LAST_TEXT_COLUMN},
        {"resting", 0},
    };
    return (Records){rows_start(out, style, COLUMNS, COUNT_OF(COLUMNS)), scales_of(scene), filter};
}

static void put_name_of_resting(Rows *rows, const char *name)
{
    char text[SCENE_LONGEST_TEXT + sizeof " (resting)"];
    snprintf(text, sizeof text, "%s%s(resting)", name, *name ? " " : "");
    rows_text(rows, text);
}

void records_add_states(Records *records, const Source *source)
{
    Rows *rows = &records->rows;
    const Scales *scales = &records->scales;
    /* A table has no room for a column. Without gravity or drag, the speed says it all. */
    const bool marks_names =
        rows->style.format == FORMAT_TABLE && !world_is_straight(&source->world);
    for (size_t i = 0; i < source->count && !ferror(rows->out); i++) {
        const BallLabel label = source_label(source, i);
        if (!filter_has_ball(&records->filter, label.id))
            continue;
        const Ball ball = source_ball(source, i);
        rows_whole(rows, source_shown_tick(source));
        rows_number(rows, source->now.t, scales->time);
        rows_whole(rows, label.id);
        put_vector(rows, ball.pos, scales->length);
        put_vector(rows, ball.vel, scales->speed);
        rows_number(rows, vec2_length(ball.vel), scales->speed);
        rows_number(rows, ball.r, ball.r);
        rows_number(rows, ball.m, ball.m);
        const bool resting = source_ball_is_resting(source, i);
        if (resting && marks_names)
            put_name_of_resting(rows, label.name);
        else
            rows_text(rows, label.name);
        rows_whole(rows, resting);
    }
}

enum { FIELDS_OF_A_BALL = 13 };

#define BALL_COLUMNS(n)                                                                            \
    {"m" n, 0}, {"r" n, 0}, {"x" n, 0}, {"y" n, 0}, {"vx" n, 0}, {"vy" n, 0}, {"u" n, 0},          \
        {"w" n, 0}, {"u" n "_after", 0}, {"x" n "_after", 0}, {"y" n "_after", 0},                 \
        {"vx" n "_after", NUMBER_COLUMN},                                                          \
    {                                                                                              \
        "vy" n "_after", NUMBER_COLUMN                                                             \
    }

Records records_start_events(FILE *out, RowStyle style, const Scene *scene, Filter filter)
{
    static const Column COLUMNS[] = {
        {"n", 6},          {"tick", 6},     {"t", NUMBER_COLUMN}, {"kind", 0},
        {"id0", 4},        {"id1", 4},      {"wall", 4},          {"nx", 0},
        {"ny", 0},         {"e", 0},        {"impulse", 0},       BALL_COLUMNS("0"),
        BALL_COLUMNS("1"), {"obstacle", 0},
    };
    return (Records){rows_start(out, style, COLUMNS, COUNT_OF(COLUMNS)), scales_of(scene), filter};
}

static void put_ball(Records *records, const Collision *collision, int index)
{
    Rows *rows = &records->rows;
    const Scales *scales = &records->scales;
    const Ball *before = &collision->before[index], *after = &collision->after[index];
    rows_number(rows, before->m, before->m);
    rows_number(rows, before->r, before->r);
    put_vector(rows, before->pos, scales->length);
    put_vector(rows, before->vel, scales->speed);
    rows_number(rows, collision->response.u[index], scales->speed);
    rows_number(rows, collision->response.w[index], scales->speed);
    rows_number(rows, collision->response.u_after[index], scales->speed);
    put_vector(rows, after->pos, scales->length);
    put_vector(rows, after->vel, scales->speed);
}

static void put_whole_if(Rows *rows, bool applies, int64_t value)
{
    if (applies)
        rows_whole(rows, value);
    else
        rows_absent(rows, 1);
}

void records_add_event(Records *records, const Event *event)
{
    const Collision *collision = &event->collision;
    if (!filter_passes(&records->filter, event))
        return;
    Rows *rows = &records->rows;
    const bool pair = collision_is_pair(collision);
    const bool at_obstacle = collision->partner.kind == PARTNER_OBSTACLE;
    rows_whole(rows, (int64_t)event->n);
    rows_whole(rows, event_shown_tick(event));
    rows_number(rows, collision->t, records->scales.time);
    rows_text(rows, pair ? "ball" : at_obstacle ? "obstacle" : "wall");
    rows_whole(rows, collision->ball);
    put_whole_if(rows, pair, collision->partner.ball);
    if (at_obstacle && rows->style.format == FORMAT_TABLE) /* which has no room for its column */
        rows_text(rows, phrase("#%u", collision->partner.obstacle).text);
    else
        rows_text(rows, pair || at_obstacle ? "" : WALL_NAMES[collision->partner.wall]);
    put_vector(rows, collision->response.normal, 1);
    rows_number(rows, collision->response.e, 1);
    rows_number(rows, collision->response.impulse, records->scales.momentum);
    put_ball(records, collision, 0);
    if (pair)
        put_ball(records, collision, 1);
    else
        rows_absent(rows, FIELDS_OF_A_BALL);
    put_whole_if(rows, at_obstacle, collision->partner.obstacle);
}

void records_write_summary(FILE *out, RowStyle style, const Source *source, double energy_at_start)
{
    static const Column COLUMNS[] = {
        {"balls", 0},
        {"ticks", 0},
        {"t", 0},
        {"ball_collisions", 0},
        {"wall_collisions", 0},
        {"false_hits", 0},
        {"rest_contacts", 0},
        {"energy_start", 0},
        {"energy", 0},
        {"px", 0},
        {"py", 0},
        {"wall_impulse", 0},
        {"obstacle_collisions", 0},
        {"rest_time", 0},
    };
    const Tally *tally = &source->tally;
    const Totals totals = source_totals(source);
    Rows rows = rows_start_upright(out, style, COLUMNS, COUNT_OF(COLUMNS));
    rows_whole(&rows, (int64_t)source->count);
    rows_whole(&rows, source_shown_tick(source));
    rows_number(&rows, source->now.t, 0);
    rows_whole(&rows, (int64_t)tally->ball_collisions);
    rows_whole(&rows, (int64_t)tally->wall_collisions);
    rows_whole(&rows, (int64_t)tally->false_hits);
    rows_whole(&rows, (int64_t)tally->rest_contacts);
    rows_number(&rows, energy_at_start, 0);
    rows_number(&rows, totals.energy, 0);
    put_vector(&rows, totals.momentum, scales_of(source->scene).momentum);
    rows_number(&rows, tally->wall_impulse, 0);
    rows_whole(&rows, (int64_t)tally->obstacle_collisions);
    if (tally->at_rest)
        rows_number(&rows, tally->rest_time, 0);
    else
        rows_absent(&rows, 1);
}
