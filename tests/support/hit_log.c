#include "support/hit_log.h"

#include "base/memory.h"
#include "scene/random.h"

static const char HEADER[] = "x0,y0,x0_after,y0_after,vx0,vy0,m0,vx0_after,vy0_after,r0,"
                             "x1,y1,x1_after,y1_after,vx1,vy1,m1,vx1_after,vy1_after,r1\n";

static void print_row(FILE *out, const HitLog *log, const Disc before[2], const Disc after[2])
{
    const char *format = log->format ? log->format : "%.9g";
    for (int i = 0; i < 2; i++) {
        const double cells[] = {before[i].x,  before[i].y, after[i].x,  after[i].y,  before[i].vx,
                                before[i].vy, before[i].m, after[i].vx, after[i].vy, before[i].r};
        for (size_t k = 0; k < COUNT_OF(cells); k++) {
            if (k + 1 < COUNT_OF(cells) || !log->no_radii)
                fprintf(out, k < 4 && log->position_format ? log->position_format : format,
                        cells[k]);
            fputc(i == 1 && k + 1 == COUNT_OF(cells) ? '\n' : ',', out);
        }
    }
}

void hit_log_write(FILE *out, HitLog log)
{
    const double size = log.size > 0 ? log.size : 1;
    Random random = {log.slip};
    fputs(HEADER, out);
    for (size_t rows = 0; rows < log.rows;) {
        const Vec2 normal = random_direction(&random),
                   at = random_point(&random, (Vec2){0, 0}, (Vec2){800, 600});
        const double dist = random_between(&random, 56, 59);
        Disc before[2];
        for (size_t i = 0; i < 2; i++) {
            const Vec2 v = random_point(&random, (Vec2){-5, -5}, (Vec2){5, 5});
            const Vec2 pos = vec2_scale(vec2_step(at, normal, dist * (double)i), size);
            before[i] = (Disc){pos.x,
                               pos.y,
                               v.x,
                               v.y,
                               random_between(&random, 1, 2) + 3 * (double)((rows + i) % 2),
                               30 * size};
        }
        const double closing = closing_speed(&before[0], &before[1]);
        if (fabs(closing) < 1 || log.guard == (closing > 0 ? ONLY_LEAVING : ONLY_CLOSING))
            continue;
        Disc after[2] = {before[0], before[1]};
        if (closing > 0 || log.guard != GUARDED)
            collide(&after[0], &after[1], log.slip);
        print_row(out, &log, before, after);
        rows++;
    }
}

void hit_log_save(const char *path, HitLog log)
{
    FILE *out = memory_require(fopen(path, "w"));
    hit_log_write(out, log);
    fclose(out);
}

enum { GAME_BALLS = 12, GAME_SIDE = 400 };

static void keep_position(const LoggedGame *game, Disc *disc)
{
    disc->x = game->whole_positions ? trunc(disc->x) : disc->x;
    disc->y = game->whole_positions ? trunc(disc->y) : disc->y;
}

static void fly(const LoggedGame *game, Disc *disc)
{
    disc->vx = disc->x < 0 ? fabs(disc->vx) : disc->x > GAME_SIDE ? -fabs(disc->vx) : disc->vx;
    disc->vy = disc->y < 0 ? fabs(disc->vy) : disc->y > GAME_SIDE ? -fabs(disc->vy) : disc->vy;
    disc->x += disc->vx;
    disc->y += disc->vy;
    keep_position(game, disc);
}

void hit_log_play(FILE *out, LoggedGame game)
{
    Random random = {1};
    Disc discs[GAME_BALLS];
    for (int i = 0; i < GAME_BALLS; i++) {
        const Vec2 v = random_point(&random, (Vec2){-5, -5}, (Vec2){5, 5});
        const int column = i % 4, line = i / 4;
        discs[i] = (Disc){50 + 100 * column, 50 + 100 * line, v.x, v.y, 1 + i % 3, 25};
    }
    fputs(HEADER, out);
    for (size_t rows = 0; rows < game.rows;) {
        for (Disc *a = discs; a < discs + GAME_BALLS; a++) {
            fly(&game, a);
            for (Disc *b = discs; b < a && rows < game.rows; b++) {
                const Disc before[2] = {*a, *b};
                const double dist = hypot(b->x - a->x, b->y - a->y);
                if (dist == 0 || dist >= a->r + b->r)
                    continue;
                collide(a, b, game.slip);
                keep_position(&game, a);
                keep_position(&game, b);
                print_row(out, &(HitLog){.position_format = game.position_format}, before,
                          (Disc[]){*a, *b});
                rows++;
            }
        }
    }
}
