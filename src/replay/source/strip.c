#include "replay/source/strip.h"

#include <assert.h>
#include <float.h>
#include <math.h>

/* A strip's discs, sorted by their left edges into as many bins as there are discs. After the last
 * disc come spare discs of NaN, so that the arrays can be read in groups. */
typedef struct {
    Slots bins;
    float *x, *y, *r;
    uint32_t *order; /* for each disc: its place in Strip.items */
    uint32_t *ends;  /* for each bin: the number of discs in this bin and all earlier bins */
} Sorted;

/* Fills in Sorted.order and Sorted.ends with a counting sort. `bins` is working memory. */
static void sort_into_bins(const Sorted *sorted, const Strip *strip, uint32_t *bins)
{
    const size_t count = strip->count;
    for (size_t i = 0; i < count; i += QUAD) {
        const Disc *d = &strip->items[i];
        const Quad x = {d[0].x, d[1].x, d[2].x, d[3].x}, r = {d[0].r, d[1].r, d[2].r, d[3].r};
        const IntQuad four = slots_at(sorted->bins, x - r);
        memcpy(bins + i, &four, sizeof four);
    }
    memset(sorted->ends, 0, (count + 1) * sizeof *sorted->ends);
    for (size_t i = 0; i < count; i++)
        sorted->ends[bins[i] + 1]++;
    for (uint32_t bin = 0, sum = 0; bin < count; bin++)
        sorted->ends[bin] = sum += sorted->ends[bin];
    for (uint32_t i = 0; i < count; i++)
        sorted->order[sorted->ends[bins[i]]++] = i;
}

static Sorted sort_strip(Strip *strip, double width, StripScratch *scratch)
{
    static_assert(sizeof(float) == sizeof(uint32_t), "six arrays share one block");
    const size_t count = strip->count, room = (count / QUAD + 3) * QUAD;
    scratch->items = memory_reserve(scratch->items, &scratch->capacity, 6 * room, sizeof(float));
    float *floats = scratch->items;
    uint32_t *wholes = (uint32_t *)scratch->items + 3 * room;
    const Sorted sorted = {slots_over(width, count), floats, floats + room,
                           floats + 2 * room,        wholes, wholes + room};
    for (size_t i = count; i < count + QUAD; i++)
        strip->items[i] = (Disc){NAN, NAN, NAN, 0};
    for (size_t i = count; i < room; i++)
        sorted.order[i] = (uint32_t)count;
    sort_into_bins(&sorted, strip, wholes + 2 * room);
    for (size_t i = 0; i < room; i += QUAD) {
        const Disc *items = strip->items, *a = &items[sorted.order[i]],
                   *b = &items[sorted.order[i + 1]];
        const Disc *c = &items[sorted.order[i + 2]], *d = &items[sorted.order[i + 3]];
        const Quad x = {a->x, b->x, c->x, d->x}, y = {a->y, b->y, c->y, d->y},
                   r = {a->r, b->r, c->r, d->r};
        memcpy(sorted.x + i, &x, sizeof x);
        memcpy(sorted.y + i, &y, sizeof y);
        memcpy(sorted.r + i, &r, sizeof r);
    }
    return sorted;
}

/* Tests disc a against disc b in the first lane, a + 1 against b + 1 in the second, and so on.
 * FLT_MIN allows for squares that are too small for a float. */
static inline IntQuad overlap(const Sorted *sorted, size_t a, size_t b)
{
    const Quad dx = quad_load(sorted->x + b) - quad_load(sorted->x + a);
    const Quad dy = quad_load(sorted->y + b) - quad_load(sorted->y + a);
    const Quad reach = quad_load(sorted->r + a) + quad_load(sorted->r + b);
    return dx * dx + dy * dy <= reach * quad_abs(reach) + FLT_MIN;
}

/* Returns the first b from which on overlap(sorted, a, b) is false in every lane. */
static inline size_t end_of_reach(const Sorted *sorted, size_t a)
{
    const IntQuad bins =
        slots_at(sorted->bins, quad_load(sorted->x + a) + quad_load(sorted->r + a));
    size_t end = 0;
#pragma GCC unroll 4
    for (size_t lane = 0; lane < QUAD; lane++)
        end = sorted->ends[bins[lane]] > end + lane ? sorted->ends[bins[lane]] - lane : end;
    return end;
}

void strip_sweep(Strip *strip, double width, StripScratch *scratch,
                 void (*visit)(void *context, uint32_t a, uint32_t b), void *context)
{
    if (strip->count < 2)
        return;
    const Sorted sorted = sort_strip(strip, width, scratch);
    for (size_t a = 0; a < strip->count; a += QUAD) {
        for (size_t first = a + 1, end = end_of_reach(&sorted, a); first < end; first += QUAD) {
            if (!quad_any(overlap(&sorted, a, first) | overlap(&sorted, a, first + 1) |
                          overlap(&sorted, a, first + 2) | overlap(&sorted, a, first + 3)))
                continue;
            for (size_t b = first; b < first + QUAD; b++) {
                const IntQuad found = overlap(&sorted, a, b);
                for (size_t lane = 0; lane < QUAD; lane++)
                    if (found[lane])
                        visit(context, strip->items[sorted.order[a + lane]].id,
                              strip->items[sorted.order[b + lane]].id);
            }
        }
    }
}
