#include "report/paths.h"

#include "base/memory.h"

#include <stdlib.h>

/* Of the box: how far a path may stray from its piece. This is half a pixel of the picture. */
static const double TOLERANCE = 0.0005;

void paths_free(Paths *paths)
{
    free(paths->pens);
    free(paths->pieces);
}

/* Ends the pen's piece, and begins the next one at a point. */
static void lift(Paths *paths, Pen *pen, Vec2 next)
{
    if (!paths->pieces)
        paths->pieces = memory_new(PATHS_MOST_PIECES, sizeof(Piece));
    pen->piece.order = paths->count;
    if (vec2_taxicab(pen->heading) > 0)
        paths->pieces[paths->count++ % PATHS_MOST_PIECES] = pen->piece;
    pen->piece.from = pen->piece.to = next;
    pen->heading = (Vec2){0, 0};
}

static void draw_to(Paths *paths, Pen *pen, Vec2 point)
{
    Piece *piece = &pen->piece;
    if (fabs(vec2_cross(pen->heading, vec2_sub(point, piece->from))) > paths->tolerance ||
        vec2_dot(pen->heading, vec2_sub(point, piece->to)) < 0)
        lift(paths, pen, piece->to);
    const Vec2 run = vec2_sub(point, piece->from);
    if (vec2_taxicab(pen->heading) == 0 && vec2_length(run) <= paths->tolerance)
        return; /* a ball that only shivers draws nothing */
    if (vec2_taxicab(pen->heading) == 0)
        pen->heading = vec2_scale(run, 1 / vec2_length(run));
    piece->to = point;
}

/* A game may put a ball elsewhere, and that is no part of its path. */
static void follow(Paths *paths, Pen *pen, const Ball *ball, const Source *source)
{
    const double speed = vec2_length(ball->vel);
    const double reach = fmax(ball->r, 0) + paths->tolerance +
                         2 * (speed + pen->speed) * fabs(source->now.t - paths->t);
    if (source_is_trace(source) && vec2_length(vec2_sub(ball->pos, pen->piece.to)) > reach)
        lift(paths, pen, ball->pos);
    draw_to(paths, pen, ball->pos);
    pen->speed = speed;
}

void paths_add_tick(Paths *paths, const Source *source)
{
    const Vec2 size = box_size(source->world.box);
    paths->tolerance = TOLERANCE * larger(size.x, size.y);
    Pen *pens = memory_new(source->count < PATHS_MOST_BALLS ? source->count : PATHS_MOST_BALLS,
                           sizeof *pens);
    Pen *old = paths->pens;
    size_t count = 0, taken = 0;
    for (size_t i = 0; i < source->count && count < PATHS_MOST_BALLS; i++) {
        const BallId id = source_label(source, i).id;
        const Ball ball = source_ball(source, i);
        if (!filter_has_ball(&paths->filter, id) || !ball_is_sane(&ball))
            continue;
        for (; taken < paths->pen_count && old[taken].piece.id < id; taken++)
            lift(paths, &old[taken], ball.pos);
        const bool goes_on = taken < paths->pen_count && old[taken].piece.id == id;
        pens[count] = goes_on ? old[taken++] : (Pen){.piece = {id, 0, ball.pos, ball.pos}};
        follow(paths, &pens[count++], &ball, source);
    }
    for (; taken < paths->pen_count; taken++)
        lift(paths, &old[taken], old[taken].piece.to);
    free(old);
    paths->pens = pens;
    paths->pen_count = count;
    paths->t = source->now.t;
}

/* A pen starts with its piece, so this serves for either. */
static int compare_ids(const void *a, const void *b)
{
    const BallId first = ((const Piece *)a)->id, second = ((const Piece *)b)->id;
    return (first > second) - (first < second);
}

/* The place of a trace's hit is only inferred, so its frames are enough. */
void paths_add_event(Paths *paths, const Source *source)
{
    const Collision *collision = &source->latest.collision;
    for (int i = 0; i < collision_balls(collision) && !source_is_trace(source); i++) {
        const Piece key = {.id = collision_id(collision, i)};
        Pen *pen = bsearch(&key, paths->pens, paths->pen_count, sizeof *pen, compare_ids);
        if (pen)
            draw_to(paths, pen, collision->after[i].pos);
    }
}

static int compare_pieces(const void *a, const void *b)
{
    const uint64_t first = ((const Piece *)a)->order, second = ((const Piece *)b)->order;
    return compare_ids(a, b) != 0 ? compare_ids(a, b) : (first > second) - (first < second);
}

size_t paths_finish(Paths *paths)
{
    for (Pen *pen = paths->pens; pen < paths->pens + paths->pen_count; pen++)
        lift(paths, pen, pen->piece.to);
    const size_t count =
        paths->count < PATHS_MOST_PIECES ? (size_t)paths->count : PATHS_MOST_PIECES;
    if (count > 0)
        qsort(paths->pieces, count, sizeof(Piece), compare_pieces);
    return count;
}
