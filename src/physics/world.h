/* Balls, the box they move in, and the laws that hold there. */
#ifndef CAROM_PHYSICS_WORLD_H
#define CAROM_PHYSICS_WORLD_H

#include "physics/vec2.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PI 3.14159265358979323846

/* Balls are numbered from 0. */
typedef uint32_t BallId;
#define NO_BALL UINT32_MAX

typedef struct {
    Vec2 pos, vel;
    double r, m;
} Ball;

typedef struct {
    Vec2 min, max;
} Box;

typedef enum { WALL_XMIN, WALL_XMAX, WALL_YMIN, WALL_YMAX, WALL_COUNT } Wall;
extern const char *const WALL_NAMES[WALL_COUNT];

typedef enum {
    ENGINE_EXACT,
    ENGINE_OVERLAP,
    ENGINE_GUARDED,
    ENGINE_SOLVER,
    ENGINE_KIND_COUNT
} EngineKind;
extern const char *const ENGINE_NAMES[ENGINE_KIND_COUNT];

typedef struct ObstacleMap ObstacleMap;

typedef struct {
    Box box;
    ObstacleMap *obstacles; /* NULL if there are none */
    Vec2 gravity;
    double drag;    /* k in dv/dt = g - k v */
    double damping; /* the share of velocity kept in a tick, if that gave k; or 0 */
    double dt;
    double restitution, wall_restitution; /* the second is for obstacles too */
    double rest_speed;                    /* see contact.h */
    EngineKind engine;
} World;

/* The extremes of a set of balls. */
typedef struct {
    double smallest_r, largest_r, top_speed;
} Extremes;

Extremes balls_extremes(const Ball *balls, size_t count);

typedef struct {
    Vec2 momentum;
    double energy; /* kinetic */
} Sums;

/* Of a few balls, leaving out any whose mass is infinite. */
Sums balls_sums(const Ball *balls, int count);

/* Under gravity, the speed of a hop one hundredth of the smallest radius high. Otherwise a
 * thousandth of the top speed. */
double world_default_rest_speed(const World *world, Extremes extremes);

static inline Vec2 world_lowest_corner(const World *world)
{
    return (Vec2){world->gravity.x > 0 ? world->box.max.x : world->box.min.x,
                  world->gravity.y > 0 ? world->box.max.y : world->box.min.y};
}

/* Kinetic and potential; the latter is measured from that corner. */
double world_ball_energy(const World *world, const Ball *ball);

static inline bool world_has_gravity(const World *world)
{
    return world->gravity.x != 0 || world->gravity.y != 0;
}

/* It is not 0 even for a gravity so faint that its square is. */
static inline double world_gravity_strength(const World *world)
{
    return larger(vec2_length(world->gravity), vec2_taxicab(world->gravity) / 2);
}

/* Whether balls keep their velocities between contacts. */
static inline bool world_is_straight(const World *world)
{
    return vec2_taxicab(world->gravity) + world->drag == 0;
}

/* Whether anything takes energy away. */
static inline bool world_is_lossy(const World *world)
{
    return world->restitution < 1 || world->wall_restitution < 1 || world->drag > 0;
}

static inline double ball_area(const Ball *ball)
{
    return PI * ball->r * ball->r;
}

static inline double ball_kinetic_energy(const Ball *ball)
{
    return 0.5 * ball->m * vec2_dot(ball->vel, ball->vel);
}

static inline Vec2 ball_momentum(const Ball *ball)
{
    return vec2_scale(ball->vel, ball->m);
}

/* The space between two balls; negative if they overlap. */
static inline double ball_gap(const Ball *a, const Ball *b)
{
    return vec2_length(vec2_sub(b->pos, a->pos)) - (a->r + b->r);
}

/* What box_including() starts from. */
#define BOX_OF_NOTHING ((Box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})
#define BOX_OF_EVERYTHING ((Box){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}})

/* Grown, if need be, to hold a circle. */
static inline Box box_including(Box box, Vec2 centre, double r)
{
    return (Box){{smaller(box.min.x, centre.x - r), smaller(box.min.y, centre.y - r)},
                 {larger(box.max.x, centre.x + r), larger(box.max.y, centre.y + r)}};
}

static inline Box box_grown(Box box, double margin)
{
    return (Box){{box.min.x - margin, box.min.y - margin},
                 {box.max.x + margin, box.max.y + margin}};
}

static inline Box box_around(Box a, Box b)
{
    return (Box){{smaller(a.min.x, b.min.x), smaller(a.min.y, b.min.y)},
                 {larger(a.max.x, b.max.x), larger(a.max.y, b.max.y)}};
}

/* What two boxes share, which is empty if they do not meet. */
static inline Box box_common(Box a, Box b)
{
    return (Box){{larger(a.min.x, b.min.x), larger(a.min.y, b.min.y)},
                 {smaller(a.max.x, b.max.x), smaller(a.max.y, b.max.y)}};
}

static inline bool box_is_empty(Box box)
{
    return box.min.x > box.max.x || box.min.y > box.max.y;
}

static inline Vec2 box_size(Box box)
{
    return vec2_sub(box.max, box.min);
}

static inline Vec2 box_centre(Box box)
{
    return vec2_step(box.min, box_size(box), 0.5);
}

static inline bool wall_is_x(Wall wall)
{
    return wall == WALL_XMIN || wall == WALL_XMAX;
}

static inline bool wall_is_max(Wall wall)
{
    return wall == WALL_XMAX || wall == WALL_YMAX;
}

static inline Wall wall_opposite(Wall wall)
{
    return (Wall)(wall ^ 1U);
}

/* The part of a vector that points into a wall. */
static inline double wall_toward(Wall wall, Vec2 vector)
{
    const double along_axis = wall_is_x(wall) ? vector.x : vector.y;
    return wall_is_max(wall) ? along_axis : -along_axis;
}

/* The unit vector that points into a wall. */
static inline Vec2 wall_normal(Wall wall)
{
    return (Vec2){wall_toward(wall, (Vec2){1, 0}), wall_toward(wall, (Vec2){0, 1})};
}

/* How far out along its normal a wall stands. */
static inline double wall_offset(Wall wall, Box box)
{
    return wall_toward(wall, wall_is_max(wall) ? box.max : box.min);
}

/* The space between a ball and a wall; negative if the ball is past it. */
static inline double wall_gap(Wall wall, Box box, const Ball *ball)
{
    return (wall_offset(wall, box) - ball->r) - wall_toward(wall, ball->pos);
}

#endif
