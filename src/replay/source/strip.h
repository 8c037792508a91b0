/* Finds the discs that may overlap in a *strip*, which is a narrow horizontal band of the plane.
 *
 * The method is sweep and prune. The discs are sorted by their left edges, so each disc needs a
 * test only against the few discs that follow it. The tests use floats, four at a time. */
#ifndef CAROM_REPLAY_SOURCE_STRIP_H
#define CAROM_REPLAY_SOURCE_STRIP_H

#include "base/memory.h"
#include "physics/hints.h"
#include "replay/source/quad.h"

/* Two discs overlap if their distance is at most the sum of their radii. `r` may be negative. */
typedef struct {
    float x, y, r;
    uint32_t id;
} Disc;

/* A zeroed Strip is empty. Free its items with free(). */
typedef struct {
    Disc *items;
    size_t count, capacity;
} Strip;

/* A strip has room for this many more discs. Many strips are filled in turn, so that room is
 * prefetched. */
enum { STRIP_SPARE = 2 * QUAD };

static inline void strip_add(Strip *strip, const Disc *disc)
{
    if (RARELY(strip->count + STRIP_SPARE >= strip->capacity))
        strip->items = memory_reserve(strip->items, &strip->capacity,
                                      strip->count + STRIP_SPARE + 1, sizeof *disc);
    __builtin_prefetch(&strip->items[strip->count + STRIP_SPARE]);
    strip->items[strip->count++] = *disc;
}

/* The working memory of strip_sweep(). Zero it at first, and free its items with free(). */
typedef struct {
    void *items;
    size_t capacity;
} StripScratch;

/* Calls `visit` with the ids of every two discs that overlap. The result is right for any `width`,
 * but comes fastest if the left edges are spread from 0 to `width`. */
void strip_sweep(Strip *strip, double width, StripScratch *scratch,
                 void (*visit)(void *context, uint32_t a, uint32_t b), void *context);

#endif
