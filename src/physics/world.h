/* The basic types of the physics: balls, the box that they move in, its four walls, and the World,
 * which holds the settings of a run. Any consistent units may be used. */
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
    /* The radius and the mass. */
    double r, m;
} Ball;

/* A rectangle whose sides are parallel to the axes. */
typedef struct {
    Vec2 min, max;
} Box;

typedef enum { WALL_XMIN, WALL_XMAX, WALL_YMIN, WALL_YMAX, WALL_COUNT } Wall;
extern const char *const WALL_NAMES[WALL_COUNT];

typedef enum {
    ENGINE_EXACT,   /* jumps from one contact to the next, at the exact times */
    ENGINE_OVERLAP, /* moves all balls by one tick, and then bounces those that overlap */
    ENGINE_GUARDED, /* works like ENGINE_OVERLAP, but bounces two balls only if they approach */
    ENGINE_SOLVER,  /* pushes touching things apart in several small steps in each tick */
    ENGINE_KIND_COUNT
} EngineKind;
extern const char *const ENGINE_NAMES[ENGINE_KIND_COUNT];

typedef struct ObstacleMap ObstacleMap;

/* Everything about a run except its balls. */
typedef struct {
    Box box;
    ObstacleMap *obstacles; /* NULL if there are no obstacles */
    Vec2 gravity;
    double drag; /* k in dv/dt = g - k v */
    /* The damping is the fraction of its velocity that a ball keeps in a tick. It is 0 unless the
     * scene gave the drag in this form. */
    double damping;
    /* The length of a tick, which is one time step of the run. */
    double dt;
    /* The restitution e between two balls, and at a wall or an obstacle. It is the relative speed
     * after a hit divided by the relative speed before, both along the line of the hit. 1 is
     * elastic. */
    double restitution, wall_restitution;
    /* A contact this slow may be a resting contact; see exact/contact.h. */
    double rest_speed;
    EngineKind engine;
} World;

typedef struct {
    double smallest_r, largest_r, top_speed;
} Extremes;

/* Returns the smallest radius, the largest radius and the highest speed among some balls. */
Extremes balls_extremes(const Ball *balls, size_t count);

typedef struct {
    Vec2 momentum;
    double energy; /* kinetic energy only */
} Sums;

/* Returns the total momentum and kinetic energy of some balls. Balls of infinite mass are left
 * out. */
Sums balls_sums(const Ball *balls, int count);

/* Returns the rest speed for a scene that sets none. Under gravity it is sqrt(0.02 g r), where r is
 * the smallest radius. A ball with that speed jumps to a height of 0.01 r. Without gravity it is
 * the top speed divided by 1000. */
double world_default_rest_speed(const World *world, Extremes extremes);

/* Returns the corner of the box where the potential energy is lowest. */
static inline Vec2 world_lowest_corner(const World *world)
{
    return (Vec2){world->gravity.x > 0 ? world->box.max.x : world->box.min.x,
                  world->gravity.y > 0 ? world->box.max.y : world->box.min.y};
}

static inline bool world_has_gravity(const World *world)
{
    return world->gravity.x != 0 || world->gravity.y != 0;
}

/* Returns |g|. For a gravity so weak that its square rounds to 0, the result is approximate, but
 * not 0. */
static inline double world_gravity_strength(const World *world)
{
    return larger(vec2_length(world->gravity), vec2_taxicab(world->gravity) / 2);
}

/* Returns true if there is no gravity and no drag, so that balls keep their velocities between
 * contacts. */
static inline bool world_is_straight(const World *world)
{
    return vec2_taxicab(world->gravity) + world->drag == 0;
}

/* Returns true if collisions or drag take energy away. */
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

/* Returns a ball's kinetic plus potential energy. The potential energy is 0 at
 * world_lowest_corner(). */
static inline double world_ball_energy(const World *world, const Ball *ball)
{
    return ball_kinetic_energy(ball) +
           ball->m * vec2_dot(world->gravity, vec2_sub(world_lowest_corner(world), ball->pos));
}

static inline Vec2 ball_momentum(const Ball *ball)
{
    return vec2_scale(ball->vel, ball->m);
}

/* Returns the distance between the edges of two balls. It is negative if they overlap. */
static inline double ball_gap(const Ball *a, const Ball *b)
{
    return vec2_length(vec2_sub(b->pos, a->pos)) - (a->r + b->r);
}

/* An empty box, to be enlarged with box_including() or box_around(). */
#define BOX_OF_NOTHING ((Box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

/* A box that holds every point. */
#define BOX_OF_EVERYTHING ((Box){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}})

/* Returns the smallest box that holds both `box` and a circle. */
static inline Box box_including(Box box, Vec2 centre, double r)
{
    return (Box){{smaller(box.min.x, centre.x - r), smaller(box.min.y, centre.y - r)},
                 {larger(box.max.x, centre.x + r), larger(box.max.y, centre.y + r)}};
}

/* Returns the box with each side moved outward by `margin`, or inward if `margin` is negative. */
static inline Box box_grown(Box box, double margin)
{
    return (Box){{box.min.x - margin, box.min.y - margin},
                 {box.max.x + margin, box.max.y + margin}};
}

/* Returns the smallest box that holds both boxes. */
static inline Box box_around(Box a, Box b)
{
    return (Box){{smaller(a.min.x, b.min.x), smaller(a.min.y, b.min.y)},
                 {larger(a.max.x, b.max.x), larger(a.max.y, b.max.y)}};
}

/* Returns the intersection of two boxes. It is empty if they do not meet. */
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

/* Returns true for the left and the right wall. */
static inline bool wall_is_x(Wall wall)
{
    return wall == WALL_XMIN || wall == WALL_XMAX;
}

/* Returns true for the right and the top wall. */
static inline bool wall_is_max(Wall wall)
{
    return wall == WALL_XMAX || wall == WALL_YMAX;
}

static inline Wall wall_opposite(Wall wall)
{
    return (Wall)(wall ^ 1U);
}

/* Returns the component of a vector that points into a wall, which is out of the box. */
static inline double wall_toward(Wall wall, Vec2 vector)
{
    const double along_axis = wall_is_x(wall) ? vector.x : vector.y;
    return wall_is_max(wall) ? along_axis : -along_axis;
}

/* Returns the unit vector that points into a wall. */
static inline Vec2 wall_normal(Wall wall)
{
    return (Vec2){wall_toward(wall, (Vec2){1, 0}), wall_toward(wall, (Vec2){0, 1})};
}

/* Returns the wall's position, measured from the origin along wall_normal(). */
static inline double wall_offset(Wall wall, Box box)
{
    return wall_toward(wall, wall_is_max(wall) ? box.max : box.min);
}

/* Returns the distance from a ball's edge to a wall. It is negative if the edge is past the
 * wall. */
static inline double wall_gap(Wall wall, Box box, const Ball *ball)
{
    return (wall_offset(wall, box) - ball->r) - wall_toward(wall, ball->pos);
}

#endif
