/* What stands fixed in the box. There is one shape: all points within r of a line segment. */
#ifndef CAROM_PHYSICS_OBSTACLE_H
#define CAROM_PHYSICS_OBSTACLE_H

#include "physics/world.h"

/* Obstacles are numbered from 0. */
typedef uint32_t ObstacleId;
#define NO_OBSTACLE UINT32_MAX

typedef struct {
    Vec2 from, to;
    double r;
    double length; /* 0 for a peg */
    Vec2 along;    /* the unit vector from one end to the other; the x axis for a peg */
} Obstacle;

Obstacle obstacle_between(Vec2 from, Vec2 to, double r);

static inline bool obstacle_is_peg(const Obstacle *obstacle)
{
    return obstacle->length == 0;
}

static inline Box obstacle_bounds(const Obstacle *obstacle)
{
    return box_grown(box_including((Box){obstacle->from, obstacle->from}, obstacle->to, 0),
                     obstacle->r);
}

/* The way from a point to the nearest point of a segment. */
typedef struct {
    Vec2 normal;
    double dist;
} Bearing;

/* From a point on the segment itself, the normal is one that crosses it. */
Bearing obstacle_bearing(const Obstacle *obstacle, Vec2 point);

/* Between two segments, whatever their thickness. */
double obstacle_distance(const Obstacle *a, const Obstacle *b);

/* The space between a ball and an obstacle; negative if they overlap. */
static inline double obstacle_gap(const Obstacle *obstacle, const Ball *ball)
{
    return obstacle_bearing(obstacle, ball->pos).dist - (ball->r + obstacle->r);
}

#endif
