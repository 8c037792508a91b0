/* A grid of square cells that finds the balls near a ball, without testing all the other balls.
 *
 * Each ball is in one cell. Two balls are *near* if they could touch while both stay in their
 * cells. The cells are sized for the typical ball. Larger balls are listed in coarser levels of the
 * grid, so one very large ball does not slow the search for many small balls. */
#ifndef CAROM_PHYSICS_GRID_H
#define CAROM_PHYSICS_GRID_H

#include "physics/world.h"

typedef struct Grid Grid;

/* A side of a cell. */
typedef enum { SIDE_NONE, SIDE_LEFT, SIDE_RIGHT, SIDE_BOTTOM, SIDE_TOP } CellSide;

/* The ids of a Near are followed by this many copies of the ball's own id. So a caller can read the
 * ids in groups. */
enum { NEAR_SPARE = 4 };

/* The result of a query. It has every near ball, in no particular order. It may also have other
 * balls, and the ball itself. The grid owns the ids, which are valid until the next query. */
typedef struct {
    const BallId *ids;
    size_t count;
} Near;

/* Makes a grid and inserts the balls. Their radii must not change later. Free the grid with
 * grid_destroy(). */
Grid *grid_create(const World *world, const Ball *balls, size_t count);
Grid *grid_clone(const Grid *grid);
void grid_destroy(Grid *grid);

/* Returns the memory that a clone would take. */
size_t grid_bytes(const Grid *grid);

/* Puts a ball that is not in the grid into the cell at `pos`. A point outside the box belongs to
 * the nearest cell. */
void grid_insert(Grid *grid, BallId id, Vec2 pos);

/* Takes a ball out of the grid. The ball must be in the grid. */
void grid_remove(Grid *grid, BallId id);

/* Moves a ball that is in the grid to the cell at `pos`. */
void grid_move(Grid *grid, BallId id, Vec2 pos);

/* Takes all balls out of the grid. */
void grid_clear(Grid *grid);

/* Returns the balls that are near a ball. */
Near grid_near(Grid *grid, BallId id);

/* Sets `cell` to the area in which a ball's centre can move without a change of cell. Cells overlap
 * slightly, so that rounding cannot send a ball back and forth between two cells. Cells at the edge
 * of the grid reach to infinity. Returns true only if the ball is far from every wall while it
 * stays in that area. */
bool grid_cell(const Grid *grid, BallId id, Box *cell);

/* Moves a ball to the next cell on the given side, and returns the balls that have become near. */
Near grid_cross(Grid *grid, BallId id, CellSide side);

/* Prefetches a ball's entry in the grid, for a query that will come soon. Prefetching changes the
 * speed but no result. */
void grid_prefetch_ball(const Grid *grid, BallId id);

/* Prefetches the cells around a ball. Call this some time after grid_prefetch_ball(). */
void grid_prefetch_cells(const Grid *grid, BallId id);

/* Prefetches the caller's record of each ball that grid_cross() would return. `records` is an array
 * indexed by id, with items of `size` bytes. Call this some time after grid_prefetch_cells(). */
void grid_prefetch_crossing(const Grid *grid, BallId id, CellSide side, const void *records,
                            size_t size);

/* How many points ahead a loop should prefetch. */
enum { GRID_LEAD = 8 };

/* Prefetches for a loop that inserts or queries at points known in advance. `sooner` is the point
 * about GRID_LEAD iterations ahead, and `later` is the point twice as far ahead. `balls` is the
 * caller's array, indexed by id. The function also prefetches the balls near `sooner` from that
 * array. */
void grid_prefetch_points(const Grid *grid, Vec2 later, Vec2 sooner, const Ball *balls);

#endif
