/* One collision, as a plain value, and the arithmetic that every engine solves it with. Rows, logs
 * and the inspector need nothing else. */
#ifndef CAROM_PHYSICS_COLLISION_H
#define CAROM_PHYSICS_COLLISION_H

#include "physics/obstacle.h"

/* An event that is no collision, such as a ball that leaves the box, may have none. */
typedef enum { PARTNER_BALL, PARTNER_WALL, PARTNER_OBSTACLE, PARTNER_NONE } PartnerKind;

/* What a ball hits. */
typedef struct {
    PartnerKind kind;
    union {
        BallId ball;
        Wall wall;
        ObstacleId obstacle;
    };
} Partner;

#define BALL_PARTNER(id) ((Partner){PARTNER_BALL, .ball = (id)})
#define NO_PARTNER ((Partner){.kind = PARTNER_NONE})
#define OBSTACLE_PARTNER(id) ((Partner){PARTNER_OBSTACLE, .obstacle = (id)})
#define WALL_PARTNER(which) ((Partner){PARTNER_WALL, .wall = (which)})

/* What a collision does to velocities, with every intermediate value for the inspector to show.
 * Arrays are indexed by ball, 0 or 1. A wall or an obstacle stands in for ball 1, with zeros. */
typedef struct {
    Vec2 gap;          /* (dx, dy), from ball 0 to ball 1 */
    double dist;       /* its length */
    Vec2 normal;       /* (cos, sin) of its angle; or into the wall */
    double u[2], w[2]; /* velocity along the normal, and across it */
    double closing;    /* u0 - u1; negative if the two were already parting */
    double e;          /* the restitution in effect: parting / closing */
    double parting;    /* u1' - u0' */
    double u_after[2];
    Vec2 vel_after[2];
    double impulse; /* the momentum that ball 0 loses along the normal */
} Response;

/* Index 0 of each array is the ball. Index 1 is its partner if that is a ball, and otherwise 0. */
typedef struct {
    double t;
    BallId ball; /* of two, the one with the lower id */
    Partner partner;
    Ball before[2], after[2];
    Response response;
    bool lifted; /* left a floor at the rest speed, faster than the restitution alone allows */

    /* Only the stepped engines find a collision late, and move the balls to make up for it. */
    double step;     /* their dt; 0 for the exact engine */
    double depth;    /* of the overlap */
    double nudge[2]; /* each ball's move along the normal */
} Collision;

static inline bool collision_is_pair(const Collision *collision)
{
    return collision->partner.kind == PARTNER_BALL;
}

static inline int collision_balls(const Collision *collision)
{
    return collision_is_pair(collision) ? 2 : 1;
}

/* index < collision_balls() */
static inline BallId collision_id(const Collision *collision, int index)
{
    return index == 0 ? collision->ball : collision->partner.ball;
}

static inline bool collision_involves(const Collision *collision, BallId id)
{
    return collision->ball == id || (collision_is_pair(collision) && collision->partner.ball == id);
}

/* For `least_parting`: none, so that even a pair that is parting is turned around. */
#define NO_LEAST_PARTING (-INFINITY)

/* Fills in all but the time, for balls that stay where they are. `before` holds one ball or two,
 * as the partner, a ball or a wall, says. They part at e times their closing speed, or at
 * `least_parting` if that is more. If two centres coincide, the normal is the x axis. */
void collision_solve(Collision *collision, BallId ball, Partner partner, const Ball *before,
                     double e, double least_parting);

/* The same for an obstacle with that bearing. Response.gap leads to its segment. */
void collision_solve_at_obstacle(Collision *collision, BallId ball, ObstacleId obstacle,
                                 Bearing bearing, const Ball *before, double e,
                                 double least_parting);

#endif
