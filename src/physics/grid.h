/* Finds the balls near a ball without looking at the rest.
 *
 * Each ball is in one square cell. Two balls are *near* if they might touch without either leaving
 * its cell. Cells are sized for the common balls; larger ones are listed in coarser levels, so one
 * giant does not slow down a crowd. */
#ifndef CAROM_PHYSICS_GRID_H
#define CAROM_PHYSICS_GRID_H

#include "physics/world.h"

typedef struct Grid Grid;

/* Of a cell. */
typedef enum { SIDE_NONE, SIDE_LEFT, SIDE_RIGHT, SIDE_BOTTOM, SIDE_TOP } Side;

/* Includes every near ball, in no order, and may include others and the ball itself. The ids
 * last until the next query. A few more can be read past their end, which mean nothing. */
enum { NEAR_SPARE = 4 };
typedef struct {
    const BallId *ids;
    size_t count;
} Near;

/* A grid that holds these balls. Their radii must not change. */
Grid *grid_create(const World *world, const Ball *balls, size_t count);
Grid *grid_clone(const Grid *grid);
void grid_destroy(Grid *grid);
size_t grid_bytes(const Grid *grid);

/* A point outside the box belongs to the nearest cell. */
void grid_insert(Grid *grid, BallId id, Vec2 pos);
void grid_remove(Grid *grid, BallId id);
void grid_move(Grid *grid, BallId id, Vec2 pos);
void grid_clear(Grid *grid);

Near grid_near(Grid *grid, BallId id);

/* Where a ball's centre may go without changing cells. Cells overlap slightly, so that rounding
 * cannot send a ball back and forth between two; those at the edge reach to infinity. */
Box grid_cell(const Grid *grid, BallId id);

/* Moves a ball to the next cell on that side, and returns the balls that have become near. */
Near grid_cross(Grid *grid, BallId id, Side side);

/* Hints that a ball will soon be queried. Each needs the one before to have arrived. The last asks
 * for the caller's own record, `size` bytes long, of each near ball. */
void grid_prefetch_ball(const Grid *grid, BallId id);
void grid_prefetch_cells(const Grid *grid, BallId id);
void grid_prefetch_near(const Grid *grid, BallId id, const void *records, size_t size);

/* A hint for a run of insertions and queries at known points: `sooner` is about GRID_LEAD turns
 * ahead, and `later` twice as far. */
enum { GRID_LEAD = 8 };
void grid_prefetch_points(const Grid *grid, Vec2 later, Vec2 sooner, const Ball *balls);

#endif
