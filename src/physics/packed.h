/* A vector whose x and y are one value, so that GCC and Clang can compute both with one instruction
 * (SIMD). The results are the same as with a Vec2, bit for bit. */
#ifndef CAROM_PHYSICS_PACKED_H
#define CAROM_PHYSICS_PACKED_H

#include "physics/vec2.h"

#include <stdint.h>
#include <string.h>

typedef double Packed __attribute__((vector_size(2 * sizeof(double)), aligned(sizeof(double))));

/* The result of comparing two Packed values: for x and for y, -1 if true and 0 if false. */
typedef int64_t PackedMask __attribute__((vector_size(sizeof(Packed))));

static inline Packed pack(Vec2 vector)
{
    return (Packed){vector.x, vector.y};
}

static inline Vec2 unpack(Packed packed)
{
    return (Vec2){packed[0], packed[1]};
}

/* Does pack() for a vector in memory. The compiler makes this one load, and pack() often two. */
static inline Packed packed_load(const Vec2 *vector)
{
    Packed packed;
    memcpy(&packed, vector, sizeof packed);
    return packed;
}

/* Does unpack() with one store. A later packed_load(), or a copy of a struct, would have to wait
 * for two separate stores to finish. */
static inline void packed_store(Vec2 *vector, Packed packed)
{
    memcpy(vector, &packed, sizeof packed);
}

/* Returns `mask ? a : b` for x and for y, with no branch. */
static inline Packed packed_choose(PackedMask mask, Packed a, Packed b)
{
    return (Packed)((mask & (PackedMask)a) | (~mask & (PackedMask)b));
}

#endif
