/* The obstacles of a world, and a way to find those in one place without looking at the rest.
 * A map never changes, so scenes, engines and snapshots all share one. NULL is a map of nothing. */
#ifndef CAROM_PHYSICS_OBSTACLE_MAP_H
#define CAROM_PHYSICS_OBSTACLE_MAP_H

#include "physics/obstacle.h"

/* Copies the obstacles. */
ObstacleMap *obstacle_map_create(const Obstacle *obstacles, size_t count);

/* A map lasts until it has been released once more than it was retained. */
void obstacle_map_retain(ObstacleMap *map);
void obstacle_map_release(ObstacleMap *map);

size_t obstacle_map_count(const ObstacleMap *map);
const Obstacle *obstacle_map_get(const ObstacleMap *map, ObstacleId id);

/* The width of its widest cells: a good size for a first box to visit. */
double obstacle_map_cell_width(const ObstacleMap *map);

typedef void (*ObstacleVisitor)(void *context, ObstacleId id, const Obstacle *obstacle);

/* Visits every obstacle that reaches into the box, in no order and perhaps several times, and may
 * visit others. Returns the cells that it looked in. If those are more than `most`, it gave up. */
size_t obstacle_map_visit(const ObstacleMap *map, Box box, size_t most, ObstacleVisitor visitor,
                          void *context);

/* The lowest id from `first` on that the ball is more than `depth` deep in, or NO_OBSTACLE. */
ObstacleId obstacle_map_overlap(const ObstacleMap *map, const Ball *ball, double depth,
                                ObstacleId first);

#endif
