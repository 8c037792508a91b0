/* One collision, as a plain value. Rows, logs and the inspector need nothing else. */
#ifndef CAROM_PHYSICS_COLLISION_H
#define CAROM_PHYSICS_COLLISION_H

#include "physics/response.h"

typedef enum { COLLISION_BALL, COLLISION_WALL } CollisionKind;

/* At a wall, only index 0 of each array means anything, and id[1] is NO_BALL. */
typedef struct {
    uint64_t n; /* from 1, balls and walls together */
    int64_t tick;
    double t;
    CollisionKind kind;
    Wall wall;
    BallId id[2]; /* id[0] < id[1] */
    Ball before[2], after[2];
    Response response;
    bool lifted; /* left a floor at the rest speed, faster than the restitution alone allows */

    /* Only the stepped engines find a collision late, and move the balls to make up for it. */
    double step;     /* their dt; 0 for the exact engine */
    double depth;    /* of the overlap */
    double nudge[2]; /* each ball's move along the normal */
} Collision;

static inline int collision_balls(const Collision *collision)
{
    return collision->kind == COLLISION_BALL ? 2 : 1;
}

static inline bool collision_involves(const Collision *collision, BallId id)
{
    return id != NO_BALL && (collision->id[0] == id || collision->id[1] == id);
}

/* These fill in all but n, tick and t, for balls that stay where they are. */
void collision_between(Collision *collision, const BallId id[2], const Ball before[2], double e,
                       double least_parting);
void collision_at_wall(Collision *collision, BallId id, const Ball *before, Wall wall, double e,
                       double least_parting);

#endif
