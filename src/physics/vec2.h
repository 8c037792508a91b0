/* Arithmetic for two-dimensional vectors. No unit is assumed. x points to the right, and y points
 * up. */
#ifndef CAROM_PHYSICS_VEC2_H
#define CAROM_PHYSICS_VEC2_H

#include <math.h>
#include <stdbool.h>

typedef struct {
    double x, y;
} Vec2;

static inline Vec2 vec2_add(Vec2 a, Vec2 b)
{
    return (Vec2){a.x + b.x, a.y + b.y};
}

static inline Vec2 vec2_sub(Vec2 a, Vec2 b)
{
    return (Vec2){a.x - b.x, a.y - b.y};
}

static inline Vec2 vec2_scale(Vec2 a, double factor)
{
    return (Vec2){a.x * factor, a.y * factor};
}

/* Returns a + b * factor. */
static inline Vec2 vec2_step(Vec2 a, Vec2 b, double factor)
{
    return vec2_add(a, vec2_scale(b, factor));
}

/* Returns a.x for axis 0, and a.y for axis 1. */
static inline double vec2_part(Vec2 a, int axis)
{
    return axis == 0 ? a.x : a.y;
}

static inline double vec2_dot(Vec2 a, Vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

/* Returns the cross product, which is positive if b points anticlockwise from a. */
static inline double vec2_cross(Vec2 a, Vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

/* Returns the length of `a`. This function uses sqrt() and not hypot(), because only sqrt() is
 * rounded the same way by every libm. */
static inline double vec2_length(Vec2 a)
{
    return sqrt(vec2_dot(a, a));
}

/* Returns |x| + |y|. This is a fast upper bound on the length, too large by a factor of at most
 * sqrt(2). */
static inline double vec2_taxicab(Vec2 a)
{
    return fabs(a.x) + fabs(a.y);
}

/* Returns the components of `a` along a direction (as x) and across it (as y). `direction` is a
 * unit vector: (cos, sin) of its angle. */
static inline Vec2 vec2_rotate_into(Vec2 a, Vec2 direction)
{
    return (Vec2){a.x * direction.x + a.y * direction.y, a.y * direction.x - a.x * direction.y};
}

/* Undoes vec2_rotate_into(). */
static inline Vec2 vec2_rotate_back(Vec2 a, Vec2 direction)
{
    return (Vec2){a.x * direction.x - a.y * direction.y, a.y * direction.x + a.x * direction.y};
}

/* Returns the larger number. Unlike fmax(), this compiles to one instruction. Neither number may be
 * NaN. */
static inline double larger(double a, double b)
{
    return a > b ? a : b;
}

/* Returns the smaller number. Neither number may be NaN. */
static inline double smaller(double a, double b)
{
    return a < b ? a : b;
}

static inline bool vec2_is_whole(Vec2 v)
{
    return v.x == floor(v.x) && v.y == floor(v.y);
}

#endif
