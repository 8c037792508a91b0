#include "report/run_rows.h"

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

static void put_vector(RowWriter *writer, Vec2 vector, double scale)
{
    writer_number(writer, vector.x, scale);
    writer_number(writer, vector.y, scale);
}

RunRows run_rows_start_states(FILE *out, RowStyle style, const Scene *scene, EventFilter filter)
{
    static const OutputColumn COLUMNS[] = {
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
    return (RunRows){writer_start(out, style, COLUMNS, COUNT_OF(COLUMNS)), scales_of(scene),
                     filter};
}

static void put_name_of_resting(RowWriter *writer, const char *name)
{
    char text[LONGEST_TEXT + sizeof " (resting)"];
    snprintf(text, sizeof text, "%s%s(resting)", name, *name ? " " : "");
    writer_text(writer, text);
}

void run_rows_add_states(RunRows *run_rows, const Source *source)
{
    RowWriter *writer = &run_rows->writer;
    const Scales *scales = &run_rows->scales;
    /* A table has no room for the `resting` column, so "(resting)" follows the name. Without
     * gravity or drag, a speed of 0 already shows that a ball rests. */
    const bool marks_names =
        writer->style.format == FORMAT_TABLE && !world_is_straight(&source->world);
    for (size_t i = 0; i < source->count && !ferror(writer->out); i++) {
        const BallLabel label = source_label(source, i);
        if (!filter_has_ball(&run_rows->filter, label.id))
            continue;
        const Ball ball = source_ball(source, i);
        writer_whole(writer, source_shown_tick(source));
        writer_number(writer, source->now.t, scales->time);
        writer_whole(writer, label.id);
        put_vector(writer, ball.pos, scales->length);
        put_vector(writer, ball.vel, scales->speed);
        writer_number(writer, vec2_length(ball.vel), scales->speed);
        writer_number(writer, ball.r, ball.r);
        writer_number(writer, ball.m, ball.m);
        const bool resting = source_ball_is_resting(source, i);
        if (resting && marks_names)
            put_name_of_resting(writer, label.name);
        else
            writer_text(writer, label.name);
        writer_whole(writer, resting);
    }
}

RunRows run_rows_start_totals(FILE *out, RowStyle style, const Scene *scene)
{
    static const OutputColumn COLUMNS[] = {
        {"tick", 6},
        {"t", NUMBER_COLUMN},
        {"balls", 7},
        {"energy", NUMBER_COLUMN},
        {"px", NUMBER_COLUMN},
        {"py", NUMBER_COLUMN},
        {"overlap", NUMBER_COLUMN},
    };
    return (RunRows){writer_start(out, style, COLUMNS, COUNT_OF(COLUMNS)),
                     .scales = scales_of(scene)};
}

void run_rows_add_totals(RunRows *run_rows, const Source *source, OverlapSearch *overlaps)
{
    RowWriter *writer = &run_rows->writer;
    const Scales *scales = &run_rows->scales;
    const Totals totals = source_totals(source);
    writer_whole(writer, source_shown_tick(source));
    writer_number(writer, source->now.t, scales->time);
    writer_whole(writer, (int64_t)source->count);
    writer_number(writer, totals.energy, scales->energy);
    put_vector(writer, totals.momentum, scales->momentum);
    writer_number(writer, overlap_search_deepest(overlaps, source), scales->length);
}

enum { FIELDS_OF_A_BALL = 13 };

#define BALL_COLUMNS(n)                                                                            \
    {"m" n, 0}, {"r" n, 0}, {"x" n, 0}, {"y" n, 0}, {"vx" n, 0}, {"vy" n, 0}, {"u" n, 0},          \
        {"w" n, 0}, {"u" n "_after", 0}, {"x" n "_after", 0}, {"y" n "_after", 0},                 \
        {"vx" n "_after", NUMBER_COLUMN},                                                          \
    {                                                                                              \
        "vy" n "_after", NUMBER_COLUMN                                                             \
    }

RunRows run_rows_start_events(FILE *out, RowStyle style, const Scene *scene, EventFilter filter)
{
    static const OutputColumn COLUMNS[] = {
        {"n", 6},          {"tick", 6},     {"t", NUMBER_COLUMN}, {"kind", 0},
        {"id0", 4},        {"id1", 4},      {"wall", 4},          {"nx", 0},
        {"ny", 0},         {"e", 0},        {"impulse", 0},       BALL_COLUMNS("0"),
        BALL_COLUMNS("1"), {"obstacle", 0},
    };
    return (RunRows){writer_start(out, style, COLUMNS, COUNT_OF(COLUMNS)), scales_of(scene),
                     filter};
}

static void put_ball(RunRows *run_rows, const Collision *collision, int index)
{
    RowWriter *writer = &run_rows->writer;
    const Scales *scales = &run_rows->scales;
    const Ball *before = &collision->before[index], *after = &collision->after[index];
    writer_number(writer, before->m, before->m);
    writer_number(writer, before->r, before->r);
    put_vector(writer, before->pos, scales->length);
    put_vector(writer, before->vel, scales->speed);
    writer_number(writer, collision->response.u[index], scales->speed);
    writer_number(writer, collision->response.w[index], scales->speed);
    writer_number(writer, collision->response.u_after[index], scales->speed);
    put_vector(writer, after->pos, scales->length);
    put_vector(writer, after->vel, scales->speed);
}

static void put_whole_if(RowWriter *writer, bool applies, int64_t value)
{
    if (applies)
        writer_whole(writer, value);
    else
        writer_absent(writer, 1);
}

void run_rows_add_event(RunRows *run_rows, const Event *event)
{
    const Collision *collision = &event->collision;
    if (!filter_passes(&run_rows->filter, event))
        return;
    RowWriter *writer = &run_rows->writer;
    const bool pair = collision_is_pair(collision);
    const bool at_obstacle = collision->partner.kind == PARTNER_OBSTACLE;
    writer_whole(writer, (int64_t)event->n);
    writer_whole(writer, event_shown_tick(event));
    writer_number(writer, collision->t, run_rows->scales.time);
    writer_text(writer, pair ? "ball" : at_obstacle ? "obstacle" : "wall");
    writer_whole(writer, collision->ball);
    put_whole_if(writer, pair, collision->partner.ball);
    if (at_obstacle && writer->style.format == FORMAT_TABLE) /* a table has no obstacle column */
        writer_text(writer, phrase("#%u", collision->partner.obstacle).text);
    else
        writer_text(writer, pair || at_obstacle ? "" : WALL_NAMES[collision->partner.wall]);
    put_vector(writer, collision->response.normal, 1);
    writer_number(writer, collision->response.e, 1);
    writer_number(writer, collision->response.impulse, run_rows->scales.momentum);
    put_ball(run_rows, collision, 0);
    if (pair)
        put_ball(run_rows, collision, 1);
    else
        writer_absent(writer, FIELDS_OF_A_BALL);
    put_whole_if(writer, at_obstacle, collision->partner.obstacle);
}

void run_rows_write_summary(FILE *out, RowStyle style, const Source *source, double energy_at_start)
{
    static const OutputColumn COLUMNS[] = {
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
    const RunStats *stats = &source->stats;
    const Totals totals = source_totals(source);
    RowWriter writer = writer_start_vertical(out, style, COLUMNS, COUNT_OF(COLUMNS));
    writer_whole(&writer, (int64_t)source->count);
    writer_whole(&writer, source_shown_tick(source));
    writer_number(&writer, source->now.t, 0);
    writer_whole(&writer, (int64_t)stats->ball_collisions);
    writer_whole(&writer, (int64_t)stats->wall_collisions);
    writer_whole(&writer, (int64_t)stats->false_hits);
    writer_whole(&writer, (int64_t)stats->rest_contacts);
    writer_number(&writer, energy_at_start, 0);
    writer_number(&writer, totals.energy, 0);
    put_vector(&writer, totals.momentum, scales_of(source->scene).momentum);
    writer_number(&writer, stats->wall_impulse, 0);
    writer_whole(&writer, (int64_t)stats->obstacle_collisions);
    if (stats->at_rest)
        writer_number(&writer, stats->rest_time, 0);
    else
        writer_absent(&writer, 1);
}
