#include "physics/world.h"

const char *const WALL_NAMES[WALL_COUNT] = {"xmin", "xmax", "ymin", "ymax"};
const char *const ENGINE_NAMES[ENGINE_KIND_COUNT] = {"exact", "overlap", "guarded", "solver"};

Extremes balls_extremes(const Ball *balls, size_t count)
{
    Extremes extremes = {.smallest_r = INFINITY};
    for (size_t i = 0; i < count; i++) {
        extremes.smallest_r = smaller(extremes.smallest_r, balls[i].r);
        extremes.largest_r = larger(extremes.largest_r, balls[i].r);
        extremes.top_speed = larger(extremes.top_speed, vec2_length(balls[i].vel));
    }
    return extremes;
}

double world_default_rest_speed(const World *world, Extremes extremes)
{
    if (world_has_gravity(world))
        return sqrt(0.02 * vec2_length(world->gravity) * extremes.smallest_r);
    return extremes.top_speed / 1000;
}

Sums balls_sums(const Ball *balls, int count)
{
    Sums sums = {{0, 0}, 0};
    for (const Ball *ball = balls; ball < balls + count; ball++)
        if (!isinf(ball->m))
            sums = (Sums){vec2_add(sums.momentum, ball_momentum(ball)),
                          sums.energy + ball_kinetic_energy(ball)};
    return sums;
}
