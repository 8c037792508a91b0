/* The plane is cut into strips, and each ball is listed as a disc in every strip that it covers.
 * The discs have floats and a safety margin. The pairs that strip.c finds are then measured
 * exactly.
 *
 * Two balls overlap by more than d if they still overlap after each radius has lost d / 2. So the
 * search for the deepest overlap first finds the deepest among a sample of the balls, and then
 * *shrinks* all balls by half of that depth. Few pairs are left, even in a crushed heap. */
#include "replay/source/overlaps.h"

#include "base/text/number.h"
#include "replay/source/strip.h"

#include <float.h>
#include <stdlib.h>

enum {
    /* A sample takes one ball in this many. A prime seldom matches a pattern in the ids. */
    SAMPLE_RATIO = 61,
    SURVEYED = 128, /* at most this many balls decide the layout of the strips */
    MOST_STRIPS = 1024,
};

static const double ROUNDING = 1e-9; /* as a fraction of a ball's radius */

/* The height of a strip, as a multiple of the balls' spacing or of a large diameter. */
static const double STRIP_HEIGHT = 3;

struct OverlapSearch {
    Strip strips[MOST_STRIPS];
    StripScratch scratch;
};

/* The results so far. */
typedef struct {
    const Source *source;
    double deepest;
    double *depths; /* for each ball, or NULL */
} Overlaps;

/* The area that the strips divide. A ball outside it is listed in the nearest strip. */
typedef struct {
    Vec2 corner, size;
    size_t strip_count;
    double shrink;
} Layout;

static bool is_measurable(const Ball *ball)
{
    return ball_is_in_range(ball) && ball->r >= NUMBER_SMALLEST;
}

static void measure_pair(void *context, uint32_t a, uint32_t b)
{
    Overlaps *overlaps = context;
    const size_t indices[] = {a, b};
    const Ball balls[] = {source_ball(overlaps->source, a), source_ball(overlaps->source, b)};
    if (!is_measurable(&balls[0]) || !is_measurable(&balls[1]))
        return;
    const double depth = -ball_gap(&balls[0], &balls[1]);
    for (size_t i = 0; i < 2; i++) {
        if (depth <= ROUNDING * balls[i].r)
            continue;
        overlaps->deepest = larger(overlaps->deepest, depth);
        if (overlaps->depths)
            overlaps->depths[indices[i]] = larger(overlaps->depths[indices[i]], depth);
    }
}

/* ---- The layout, which decides only the speed ---- */

typedef struct {
    double low, high;
} Range;

static int compare_numbers(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Returns a range that holds nearly all of the values. A few distant balls then do not make the
 * layout coarse. */
static Range usual_range(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_numbers);
    const double low = values[count / 32], high = values[count - 1 - count / 32];
    return (Range){low - (high - low) / 16, high + (high - low) / 16};
}

/* Returns the layout for the balls whose indices are multiples of `stride`. */
static Layout lay_out(const Source *source, size_t stride, double shrink)
{
    double lefts[SURVEYED] = {0}, ys[SURVEYED] = {0}, radii[SURVEYED] = {0};
    size_t count = 0;
    for (size_t i = 0; i < source->count; i += source->count / SURVEYED + stride) {
        const Ball ball = source_ball(source, i);
        if (!is_measurable(&ball))
            continue;
        lefts[count] = ball.pos.x - (ball.r - shrink);
        ys[count] = ball.pos.y;
        radii[count++] = ball.r - shrink;
    }
    count += count == 0;
    const Range across = usual_range(lefts, count), up = usual_range(ys, count);
    const Vec2 size = {larger(across.high - across.low, NUMBER_SMALLEST),
                       larger(up.high - up.low, NUMBER_SMALLEST)};
    const double spacing = sqrt(size.x * size.y * (double)stride / (double)source->count);
    const double height = STRIP_HEIGHT * larger(spacing, 2 * usual_range(radii, count).high);
    return (Layout){
        {across.low, up.low}, size, (size_t)smaller(size.y / height + 1, MOST_STRIPS), shrink};
}

/* ---- Filling the strips ---- */

/* Some balls as discs, each with the first and the last strip that it covers. The last strip is -1
 * for a ball that is not listed. */
typedef struct {
    Disc discs[BALLS_IN_A_BATCH];
    int32_t lows[BALLS_IN_A_BATCH], highs[BALLS_IN_A_BATCH];
} DiscBatch;

/* Makes the discs of `count` balls, of which the first has the index `first`. Returns true if some
 * radius is still positive after shrinking. A deeper overlap needs such a ball. So its margin
 * covers the rounding errors of both balls, and the other balls get a negative margin. */
static bool make_discs(DiscBatch *batch, const Layout *layout, const Ball *balls, size_t count,
                       size_t first)
{
    const Slots strips = slots_over(layout->size.y, layout->strip_count);
    const float shrink = (float)layout->shrink;
    IntQuad positive = {0};
    for (size_t i = 0; i < count; i += QUAD) {
        Quad x = {0}, y = {0}, r = {0};
#pragma GCC unroll 4
        for (size_t lane = 0; lane < QUAD; lane++) {
            const Ball *ball = &balls[i + lane < count ? i + lane : i];
            x[lane] = (float)(ball->pos.x - layout->corner.x);
            y[lane] = (float)(ball->pos.y - layout->corner.y);
            r[lane] = (float)(ball->r - layout->shrink);
        }
        const Quad magnitude = quad_abs(x) + quad_abs(y) + quad_abs(r) + shrink;
        const IntQuad listed = (r >= -shrink) & (magnitude < (float)(16 * NUMBER_LARGEST));
        positive |= r > 0;
        r += FLT_EPSILON * (quad_where(r > 0, 32 * magnitude) - magnitude);
        const Quad reach = quad_where(r > 0, r);
        const IntQuad low = slots_at(strips, y - reach),
                      high = slots_at(strips, y + reach) | ~listed;
        memcpy(batch->lows + i, &low, sizeof low);
        memcpy(batch->highs + i, &high, sizeof high);
#pragma GCC unroll 4
        for (size_t lane = 0; lane < QUAD; lane++)
            batch->discs[i + lane] =
                (Disc){x[lane], y[lane], r[lane], (uint32_t)(first + i + lane)};
    }
    return quad_any(positive);
}

/* The processor cannot predict which discs cover several strips, so these discs get a loop of
 * their own. */
static void list_discs(Strip *strips, const DiscBatch *batch, size_t count)
{
    size_t wide[BALLS_IN_A_BATCH], wide_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (batch->highs[i] >= 0)
            strip_add(&strips[batch->lows[i]], &batch->discs[i]);
        wide[wide_count] = i;
        wide_count += batch->highs[i] > batch->lows[i];
    }
    for (size_t k = 0; k < wide_count; k++)
        for (int32_t strip = batch->lows[wide[k]] + 1; strip <= batch->highs[wide[k]]; strip++)
            strip_add(&strips[strip], &batch->discs[wide[k]]);
}

/* ---- The search ---- */

/* Measures every overlap that is deeper than Overlaps.deepest was at the call, among the balls
 * whose indices are multiples of `stride`. */
static void search_deeper(OverlapSearch *search, Overlaps *overlaps, size_t stride)
{
    const Source *source = overlaps->source;
    if (source->count < 2)
        return;
    const Layout layout = lay_out(source, stride, overlaps->deepest / 2);
    const size_t in_a_row = stride == 1 ? BALLS_IN_A_BATCH : 1;
    bool can_be_deeper = false;
    for (size_t first = 0; first < source->count; first += in_a_row * stride) {
        Ball balls[BALLS_IN_A_BATCH];
        DiscBatch batch;
        const size_t count = source_balls(source, first, in_a_row, balls);
        can_be_deeper |= make_discs(&batch, &layout, balls, count, first);
        list_discs(search->strips, &batch, count);
    }
    for (Strip *strip = search->strips; strip < search->strips + layout.strip_count; strip++) {
        if (can_be_deeper)
            strip_sweep(strip, layout.size.x, &search->scratch, measure_pair, overlaps);
        strip->count = 0;
    }
}

double overlap_search_deepest(OverlapSearch *search, const Source *source)
{
    Overlaps overlaps = {source, 0, NULL};
    size_t stride = 1;
    while (stride * SAMPLE_RATIO < source->count)
        stride *= SAMPLE_RATIO;
    for (; stride > 0; stride /= SAMPLE_RATIO)
        search_deeper(search, &overlaps, stride);
    return overlaps.deepest;
}

double *source_overlaps(const Source *source)
{
    OverlapSearch *search = overlap_search_create();
    Overlaps overlaps = {source, 0, memory_new(source->count, sizeof(double))};
    search_deeper(search, &overlaps, 1);
    overlap_search_destroy(search);
    return overlaps.depths;
}

OverlapSearch *overlap_search_create(void)
{
    return memory_new(1, sizeof(OverlapSearch));
}

void overlap_search_destroy(OverlapSearch *search)
{
    if (!search)
        return;
    for (size_t i = 0; i < MOST_STRIPS; i++)
        free(search->strips[i].items);
    free(search->scratch.items);
    free(search);
}
