/* Four floats as one value, so that GCC and Clang can compute all four with one instruction (SIMD).
 * Each of the four is a *lane*. */
#ifndef CAROM_REPLAY_SOURCE_QUAD_H
#define CAROM_REPLAY_SOURCE_QUAD_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define QUAD ((size_t)4)

typedef float Quad __attribute__((vector_size(QUAD * sizeof(float))));

/* Four integers. A comparison of two Quads gives -1 in each lane where it is true, and 0 in the
 * others. */
typedef int32_t IntQuad __attribute__((vector_size(sizeof(Quad))));

static inline Quad quad_load(const float *values)
{
    Quad quad;
    memcpy(&quad, values, sizeof quad);
    return quad;
}

static inline Quad quad_abs(Quad quad)
{
    return (Quad)((IntQuad)quad & INT32_MAX);
}

/* Returns the lanes where `condition` is true, and 0 in the others. */
static inline Quad quad_where(IntQuad condition, Quad quad)
{
    return (Quad)((IntQuad)quad & condition);
}

static inline bool quad_any(IntQuad condition)
{
    uint64_t halves[2];
    memcpy(halves, &condition, sizeof halves);
    return (halves[0] | halves[1]) != 0;
}

/* Equal slots along an axis, from the coordinate 0 on. */
typedef struct {
    float scale; /* slots per unit of length */
    float last;  /* the number of the last slot */
} Slots;

static inline Slots slots_over(double length, size_t count)
{
    return (Slots){(float)((double)count / length), (float)(count - 1)};
}

/* Returns the nearest slot to each coordinate, or slot 0 for NaN. A greater coordinate never gets a
 * lower slot. So two intervals that overlap always share a slot, whatever the rounding. */
static inline IntQuad slots_at(Slots slots, Quad coordinates)
{
    const Quad places = quad_where(coordinates > 0, coordinates * slots.scale);
    const IntQuad inside = places < slots.last;
    return __builtin_convertvector(quad_where(inside, places), IntQuad) |
           ((int32_t)slots.last & ~inside);
}

#endif
