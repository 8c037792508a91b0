#include "physics/grid.h"

#include "base/memory.h"
#include "physics/hints.h"
#include "physics/packed.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_LEVELS = 16, /* level k has cells 4^k times as wide as level 0 */
    MOST_CELLS_ACROSS = 1 << 29,
    CROWDED = 6, /* the cells are made smaller if a typical ball's cell has this many balls */
};

/* Neighbouring cells overlap by this fraction of their width. */
static const double CELL_OVERLAP = 2e-4;

/* The column and row of a cell. */
typedef struct {
    int32_t x, y;
} GridCell;

/* The way to the next cell on each side. */
static const GridCell STEPS[] = {[SIDE_LEFT] = {-1, 0}, {1, 0}, {0, -1}, {0, 1}};

/* A rectangle of cells, including both corners. */
typedef struct {
    GridCell low, high;
} Region;

/* One level of the grid. The list of cell (x, y) is at index (y * stride + x) & mask. If a level
 * has far more cells than balls, its table has fewer lists than cells, and distant cells share a
 * list. */
typedef struct {
    int shift; /* a cell of level 0, shifted right by this, is a cell of this level */
    size_t first_head, size, stride, mask;
    /* A ball of this level and a ball of level k are near if they are at most span[k] cells of
     * level 0 apart. */
    int32_t span[MOST_LEVELS];
} GridLevel;

/* A cell's list is a chain of links. A link is a ball's id, with the flag HAS_NEXT if that ball's
 * entry holds another link. Most cells hold at most one ball, so most queries read no entry at
 * all. */
typedef uint32_t Link;
#define HAS_NEXT 0x80000000U
#define EMPTY (HAS_NEXT - 1)

typedef struct {
    GridCell cell; /* the cell in level 0, even if the ball is listed in another level */
    Link next;
    uint32_t level;
} GridEntry;

struct Grid {
    Vec2 origin;
    double width;  /* the width of a cell of level 0 */
    bool simple;   /* there is one level, each cell has its own list, and the span is 1 */
    GridCell last; /* the cell in the far corner */
    /* The numbers of columns and rows that are not at the edge, or 0 if the grid is not simple. */
    uint32_t inner_columns, inner_rows;
    size_t count, level_count, head_count;
    GridLevel levels[MOST_LEVELS];
    GridEntry *entries;
    Link *heads;
    BallId *found; /* room for every ball, and NEAR_SPARE more */
};

static int32_t clamp(int32_t value, int32_t last)
{
    return value < 0 ? 0 : value > last ? last : value;
}

static inline GridCell cell_of(const Grid *grid, Vec2 pos)
{
    const Vec2 at = vec2_scale(vec2_sub(pos, grid->origin), 1 / grid->width);
    return (GridCell){(int32_t)smaller(larger(at.x, 0), grid->last.x),
                      (int32_t)smaller(larger(at.y, 0), grid->last.y)};
}

static inline Link *head_of(const Grid *grid, const GridEntry *entry)
{
    const GridLevel *level = &grid->levels[entry->level];
    const size_t x = (size_t)(entry->cell.x >> level->shift);
    const size_t y = (size_t)(entry->cell.y >> level->shift);
    return &grid->heads[level->first_head + ((y * level->stride + x) & level->mask)];
}

static inline void link_ball(Grid *grid, BallId id, Link *head)
{
    grid->entries[id].next = *head;
    *head = *head == EMPTY ? id : id | HAS_NEXT;
}

void grid_insert(Grid *grid, BallId id, Vec2 pos)
{
    grid->entries[id].cell = cell_of(grid, pos);
    link_ball(grid, id, head_of(grid, &grid->entries[id]));
}

static inline void unlink_ball(Grid *grid, BallId id, Link *head)
{
    Link *link = head, *previous = NULL;
    /* This loop ends, because the ball is in this list and no ball is in it twice. */
    while ((*link & ~HAS_NEXT) != id) {
        previous = link;
        link = &grid->entries[*link & ~HAS_NEXT].next;
    }
    *link = grid->entries[id].next;
    if (previous && *link == EMPTY)
        *previous &= ~HAS_NEXT;
}

void grid_remove(Grid *grid, BallId id)
{
    unlink_ball(grid, id, head_of(grid, &grid->entries[id]));
}

void grid_move(Grid *grid, BallId id, Vec2 pos)
{
    const GridCell from = grid->entries[id].cell, to = cell_of(grid, pos);
    if (from.x != to.x || from.y != to.y) {
        grid_remove(grid, id);
        grid_insert(grid, id, pos);
    }
}

void grid_clear(Grid *grid)
{
    for (size_t i = 0; i < grid->head_count; i++)
        grid->heads[i] = EMPTY;
}

/* ---- Queries ---- */

/* Appends the balls of one list to Grid.found, and returns the new count. The processor cannot
 * predict whether a cell is empty, so there is no branch for that: only the count depends on it.
 * The loop ends because a list holds no ball twice, and its last link does not have HAS_NEXT. */
static inline size_t append(const Grid *grid, size_t count, Link link)
{
    for (; RARELY(link >= HAS_NEXT); link = grid->entries[link & ~HAS_NEXT].next)
        grid->found[count++] = link & ~HAS_NEXT;
    grid->found[count] = link;
    return count + (link != EMPTY);
}

/* Returns the first `count` ids of Grid.found as the answer to a query about ball `id`. */
static inline Near finish(const Grid *grid, size_t count, BallId id)
{
    BallId *ids = grid->found;
    const BallId spares[NEAR_SPARE] = {id, id, id, id};
    memcpy(ids + count, spares, sizeof spares);
    return (Near){ids, count};
}

static size_t append_heads(const Grid *grid, const GridLevel *level, Region region, size_t count)
{
    const size_t left = (size_t)(clamp(region.low.x, grid->last.x) >> level->shift);
    const size_t right = (size_t)(clamp(region.high.x, grid->last.x) >> level->shift);
    const size_t bottom = (size_t)(clamp(region.low.y, grid->last.y) >> level->shift);
    const size_t top = (size_t)(clamp(region.high.y, grid->last.y) >> level->shift);
    const Link *heads = grid->heads + level->first_head;
    const size_t stride = level->stride, mask = level->mask;

    if (right - left >= stride || (top - bottom) * stride + (right - left) > mask) {
        /* The region would include some list twice, so take every list once. */
        for (size_t i = 0; i < level->size; i++)
            count = append(grid, count, heads[i]);
        return count;
    }
    for (size_t y = bottom; y <= top; y++)
        for (size_t x = left; x <= right; x++)
            count = append(grid, count, heads[(y * stride + x) & mask]);
    return count;
}

/* With SIDE_NONE, returns all balls near a ball. With another side, returns only the balls in the
 * furthest row or column of near cells on that side. */
NEVER_INLINE Near gather(Grid *grid, BallId id, CellSide side)
{
    const GridEntry *entry = &grid->entries[id];
    size_t count = 0;
    for (size_t k = 0; k < grid->level_count; k++) {
        const int32_t span = grid->levels[entry->level].span[k];
        const GridCell at = entry->cell;
        const Region region = {
            {at.x + (side == SIDE_RIGHT ? span : -span), at.y + (side == SIDE_TOP ? span : -span)},
            {at.x + (side == SIDE_LEFT ? -span : span),
             at.y + (side == SIDE_BOTTOM ? -span : span)}};
        count = append_heads(grid, &grid->levels[k], region, count);
    }
    return finish(grid, count, id);
}

/* Returns true if the grid is simple and the cell is not at the edge. The near balls are then in
 * nine cells, at fixed offsets in the table. */
static inline bool is_inner(const Grid *grid, GridCell at)
{
    return (uint32_t)at.x - 1 < grid->inner_columns && (uint32_t)at.y - 1 < grid->inner_rows;
}

/* Returns the list of a cell in a simple grid. */
static inline Link *simple_head(const Grid *grid, GridCell at)
{
    return grid->heads + (size_t)at.y * grid->levels[0].stride + at.x;
}

/* Returns the list of the ball's cell if that is an inner cell, and otherwise NULL. */
static inline const Link *inner_cell(const Grid *grid, const GridEntry *entry)
{
    return is_inner(grid, entry->cell) ? simple_head(grid, entry->cell) : NULL;
}

static inline size_t append_three(const Grid *grid, size_t count, const Link *middle,
                                  ptrdiff_t step)
{
    return append(grid, append(grid, append(grid, count, middle[-step]), *middle), middle[step]);
}

Near grid_near(Grid *grid, BallId id)
{
    if (!is_inner(grid, grid->entries[id].cell))
        return gather(grid, id, SIDE_NONE);
    const Link *cell = simple_head(grid, grid->entries[id].cell);
    const ptrdiff_t row = (ptrdiff_t)grid->levels[0].stride;
    size_t count = append_three(grid, 0, cell - row, 1);
    count = append_three(grid, count, cell + row, 1);
    count = append(grid, append(grid, count, cell[-1]), cell[1]);
    return finish(grid, *cell & HAS_NEXT ? append(grid, count, *cell) : count, id);
}

void grid_prefetch_ball(const Grid *grid, BallId id)
{
    __builtin_prefetch(&grid->entries[id]);
}

void grid_prefetch_cells(const Grid *grid, BallId id)
{
    const Link *cell = inner_cell(grid, &grid->entries[id]);
    if (!cell)
        return;
    __builtin_prefetch(cell - grid->levels[0].stride);
    __builtin_prefetch(cell);
    __builtin_prefetch(cell + grid->levels[0].stride);
}

void grid_prefetch_crossing(const Grid *grid, BallId id, CellSide side, const void *records,
                            size_t size)
{
    const GridCell from = grid->entries[id].cell, step = STEPS[side],
                   to = {from.x + step.x, from.y + step.y};
    if (!is_inner(grid, to))
        return;
    const ptrdiff_t row = (ptrdiff_t)grid->levels[0].stride;
    const Link *ahead = simple_head(grid, to) + step.y * row + step.x;
#pragma GCC unroll 3
    for (ptrdiff_t i = -1; i <= 1; i++) {
        const Link link = ahead[i * (step.x * row + step.y)];
        const Link mask = -(Link)(link != EMPTY); /* ball 0 for an empty cell, with no branch */
        __builtin_prefetch((const char *)records + (link & ~HAS_NEXT & mask) * size);
    }
}

void grid_prefetch_points(const Grid *grid, Vec2 later, Vec2 sooner, const Ball *balls)
{
    const Link *far = inner_cell(grid, &(GridEntry){.cell = cell_of(grid, later)});
    const Link *cell = inner_cell(grid, &(GridEntry){.cell = cell_of(grid, sooner)});
    const ptrdiff_t row = (ptrdiff_t)grid->levels[0].stride;
    for (ptrdiff_t y = -1; far && y <= 1; y++) {
        __builtin_prefetch(far + y * row - 1);
        __builtin_prefetch(far + y * row + 1);
    }
    if (!cell)
        return;
    BallId ids[9];
    size_t count = 0;
    for (ptrdiff_t y = -1; y <= 1; y++) {
        for (ptrdiff_t x = -1; x <= 1; x++) {
            ids[count] = cell[y * row + x] & ~HAS_NEXT;
            count += ids[count] != EMPTY;
        }
    }
    for (size_t i = 0; i < count; i++) {
        __builtin_prefetch(&grid->entries[ids[i]]);
        __builtin_prefetch(&balls[ids[i]].pos);
        __builtin_prefetch(&balls[ids[i]].r);
    }
}

Near grid_cross(Grid *grid, BallId id, CellSide side)
{
    GridEntry *entry = &grid->entries[id];
    const GridCell step = STEPS[side], to = {entry->cell.x + step.x, entry->cell.y + step.y};
    if (!is_inner(grid, to)) {
        grid_remove(grid, id);
        entry->cell = to;
        link_ball(grid, id, head_of(grid, entry));
        return gather(grid, id, side);
    }
    const ptrdiff_t row = (ptrdiff_t)grid->levels[0].stride, ahead = step.y * row + step.x;
    Link *cell = simple_head(grid, to);
    unlink_ball(grid, id, cell - ahead);
    entry->cell = to;
    link_ball(grid, id, cell);
    return finish(grid, append_three(grid, 0, cell + ahead, step.x * row + step.y), id);
}

bool grid_cell(const Grid *grid, BallId id, Box *cell)
{
    const GridCell at = grid->entries[id].cell;
    const Packed low =
        packed_load(&grid->origin) + ((Packed){at.x, at.y} - CELL_OVERLAP) * grid->width;
    packed_store(&cell->min, low);
    packed_store(&cell->max, low + (1 + 2 * CELL_OVERLAP) * grid->width);
    /* The last column and row may be very narrow, so the cells next to them can be near a wall. */
    if (at.x > 0 && at.y > 0 && is_inner(grid, (GridCell){at.x + 1, at.y + 1}))
        return true;
    *cell = (Box){{at.x > 0 ? cell->min.x : -INFINITY, at.y > 0 ? cell->min.y : -INFINITY},
                  {at.x < grid->last.x ? cell->max.x : INFINITY,
                   at.y < grid->last.y ? cell->max.y : INFINITY}};
    return false;
}

/* ---- Building the grid ---- */

/* Returns the width of a cell: about `spacing`, or up to twice that if more balls then fit in level
 * 0. */
static double cell_width(Box box, const Ball *balls, size_t count, double spacing)
{
    const Vec2 size = box_size(box);
    double width = larger(spacing, larger(size.x, size.y) / MOST_CELLS_ACROSS);
    width = larger(width, 1e-11 * (vec2_taxicab(box.min) + vec2_taxicab(box.max)));
    for (size_t i = 0; i < count; i++)
        if (balls[i].r <= spacing)
            width = larger(width, 2 * balls[i].r * (1 + 10 * CELL_OVERLAP));
    return width;
}

/* Returns a ball's size class: the least k for which its diameter fits in 4^k cells of level 0. */
static size_t rank_of(const Grid *grid, double r)
{
    for (size_t rank = 0; rank + 1 < MOST_LEVELS; rank++)
        if (2 * r <= grid->width * (double)(1U << (2 * rank)))
            return rank;
    return MOST_LEVELS - 1;
}

static void add_level(Grid *grid, size_t rank, size_t balls)
{
    GridLevel *level = &grid->levels[grid->level_count++];
    level->shift = 2 * (int)rank;
    level->stride = (size_t)(grid->last.x >> level->shift) + 1;
    const double cells = (double)level->stride * ((grid->last.y >> level->shift) + 1);
    const bool shared = cells > 8.0 * (double)grid->count + 4096;

    level->size = shared ? 16 : (size_t)cells;
    level->mask = SIZE_MAX;
    if (shared) {
        while (level->size < 3 * balls) /* at most 30 doublings, since ids have 32 bits */
            level->size *= 2;
        level->stride = (size_t)sqrt((double)level->size) | 1;
        level->mask = level->size - 1;
    }
    level->first_head = grid->head_count;
    grid->head_count += level->size;
}

static void set_spans(Grid *grid, const double largest_r[MOST_LEVELS])
{
    for (size_t a = 0; a < grid->level_count; a++) {
        for (size_t b = 0; b < grid->level_count; b++) {
            const double cells = (largest_r[a] + largest_r[b]) / grid->width + 5 * CELL_OVERLAP;
            grid->levels[a].span[b] = (int32_t)smaller(cells, MOST_CELLS_ACROSS) + 1;
        }
    }
}

/* Makes a level for each size class that has balls, and finds each ball's cell. */
static void sort_into_levels(Grid *grid, const Ball *balls)
{
    size_t in_rank[MOST_LEVELS] = {0};
    uint32_t level_of_rank[MOST_LEVELS] = {0};
    double largest_r[MOST_LEVELS] = {0};
    for (size_t i = 0; i < grid->count; i++)
        in_rank[rank_of(grid, balls[i].r)]++;

    grid->level_count = grid->head_count = 0;
    for (size_t rank = 0; rank < MOST_LEVELS; rank++) {
        level_of_rank[rank] = (uint32_t)grid->level_count;
        if (in_rank[rank] > 0)
            add_level(grid, rank, in_rank[rank]);
    }
    for (size_t i = 0; i < grid->count; i++) {
        const uint32_t level = grid->entries[i].level = level_of_rank[rank_of(grid, balls[i].r)];
        grid->entries[i].cell = cell_of(grid, balls[i].pos);
        largest_r[level] = larger(largest_r[level], balls[i].r);
    }
    set_spans(grid, largest_r);
}

static void lay_out(Grid *grid, Box box, const Ball *balls, double spacing)
{
    grid->origin = box.min;
    grid->width = cell_width(box, balls, grid->count, spacing);
    grid->last = (GridCell){(int32_t)(box_size(box).x / grid->width),
                            (int32_t)(box_size(box).y / grid->width)};
    sort_into_levels(grid, balls);
    const GridLevel *first = &grid->levels[0];
    grid->simple = grid->level_count == 1 && first->shift == 0 && first->span[0] == 1 &&
                   first->mask == SIZE_MAX;
    grid->inner_columns = grid->simple && grid->last.x > 0 ? (uint32_t)grid->last.x - 1 : 0;
    grid->inner_rows = grid->simple && grid->last.y > 0 ? (uint32_t)grid->last.y - 1 : 0;
    free(grid->heads);
    grid->heads = memory_new(grid->head_count, sizeof *grid->heads);
    grid_clear(grid);
    for (BallId id = 0; id < grid->count; id++) {
        if (id + 2 * GRID_LEAD < grid->count)
            __builtin_prefetch(head_of(grid, &grid->entries[id + 2 * GRID_LEAD]));
        link_ball(grid, id, head_of(grid, &grid->entries[id]));
    }
}

/* Returns the length of the list that a ball is in, averaged over the balls. */
static double crowding(const Grid *grid)
{
    /* A list of n balls adds n^2 = 1 + 3 + 5 + ... to the sum, so each ball adds 2 more than the
     * ball inserted before it. The balls were inserted in the order of their ids, so this loop has
     * already seen that earlier ball. */
    uint32_t *adds = memory_new(grid->count, sizeof *adds);
    double sum = 0;
    for (BallId id = 0; id < grid->count; id++) {
        const Link before = grid->entries[id].next;
        const Link mask = -(Link)(before != EMPTY); /* in place of a branch */
        adds[id] = 1 + ((adds[before & ~HAS_NEXT & mask] + 1) & mask);
        sum += adds[id];
    }
    free(adds);
    return sum / (double)grid->count;
}

Grid *grid_create(const World *world, const Ball *balls, size_t count)
{
    Grid *grid = memory_new(1, sizeof *grid);
    grid->count = count;
    grid->entries = memory_new(count, sizeof *grid->entries);
    grid->found = memory_new(count + NEAR_SPARE, sizeof *grid->found);

    /* About three cells for each ball is fastest. If the balls start close together in one part of
     * the box, smaller cells are better. */
    const Vec2 size = box_size(world->box);
    const double finest = balls_extremes(balls, count).smallest_r;
    double spacing = sqrt(size.x * size.y / (3 * (double)count));
    if (world_has_gravity(world) && world_is_lossy(world)) /* the balls will pile up */
        spacing /= 3;
    for (int attempt = 0; attempt < 6; attempt++) {
        lay_out(grid, world->box, balls, larger(spacing, finest));
        const double crowd = crowding(grid);
        if (crowd < CROWDED || spacing <= finest)
            break;
        spacing /= sqrt(crowd);
    }
    return grid;
}

Grid *grid_clone(const Grid *grid)
{
    Grid *clone = memory_copy(grid, 1, sizeof *grid);
    clone->entries = memory_copy(grid->entries, grid->count, sizeof *grid->entries);
    clone->heads = memory_copy(grid->heads, grid->head_count, sizeof *grid->heads);
    clone->found = memory_new(grid->count + NEAR_SPARE, sizeof *grid->found);
    return clone;
}

void grid_destroy(Grid *grid)
{
    free(grid->entries);
    free(grid->heads);
    free(grid->found);
    free(grid);
}

size_t grid_bytes(const Grid *grid)
{
    return sizeof *grid + grid->count * (sizeof(GridEntry) + sizeof(BallId)) +
           grid->head_count * sizeof(BallId);
}
