/* Vectors in the plane. No unit is assumed. x is to the right, and y is up. */
#ifndef CAROM_PHYSICS_VEC2_H
#define CAROM_PHYSICS_VEC2_H

#include <math.h>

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

/* a + b * factor */
static inline Vec2 vec2_step(Vec2 a, Vec2 b, double factor)
{
    return vec2_add(a, vec2_scale(b, factor));
}

/* x for axis 0, and y for axis 1. */
static inline double vec2_part(Vec2 a, int axis)
{
    return axis == 0 ? a.x : a.y;
}

static inline double vec2_dot(Vec2 a, Vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

/* Positive if b lies anticlockwise from a. */
static inline double vec2_cross(Vec2 a, Vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

/* Not hypot(): sqrt() alone is rounded the same way by every libm. */
static inline double vec2_length(Vec2 a)
{
    return sqrt(vec2_dot(a, a));
}

/* A cheap bound on the length, too large by at most sqrt 2. */
static inline double vec2_taxicab(Vec2 a)
{
    return fabs(a.x) + fabs(a.y);
}

/* The parts of `a` along and across a direction, which is (cos, sin) of its angle. */
static inline Vec2 vec2_rotate_into(Vec2 a, Vec2 direction)
{
    return (Vec2){a.x * direction.x + a.y * direction.y, a.y * direction.x - a.x * direction.y};
}

/* Undoes vec2_rotate_into(). */
static inline Vec2 vec2_rotate_back(Vec2 a, Vec2 direction)
{
    return (Vec2){a.x * direction.x - a.y * direction.y, a.y * direction.x + a.x * direction.y};
}

/* As fmax() and fmin(), for numbers that are not NaN. These compile to one instruction. */
static inline double larger(double a, double b)
{
    return a > b ? a : b;
}

static inline double smaller(double a, double b)
{
    return a < b ? a : b;
}

#endif
