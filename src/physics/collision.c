#include "physics/collision.h"

static void set_ball(Collision *collision, int index, BallId id, const Ball *before)
{
    collision->id[index] = id;
    collision->before[index] = collision->after[index] = *before;
    collision->after[index].vel = collision->response.vel_after[index];
    collision->nudge[index] = 0;
}

static void set_kind(Collision *collision, CollisionKind kind, Wall wall)
{
    collision->kind = kind;
    collision->wall = wall;
    collision->lifted = false;
    collision->step = collision->depth = 0;
}

void collision_between(Collision *collision, const BallId id[2], const Ball before[2], double e,
                       double least_parting)
{
    collision->response = response_between(&before[0], &before[1], e, least_parting);
    set_kind(collision, COLLISION_BALL, WALL_COUNT);
    set_ball(collision, 0, id[0], &before[0]);
    set_ball(collision, 1, id[1], &before[1]);
}

void collision_at_wall(Collision *collision, BallId id, const Ball *before, Wall wall, double e,
                       double least_parting)
{
    collision->response = response_at_wall(before, wall, e, least_parting);
    set_kind(collision, COLLISION_WALL, wall);
    set_ball(collision, 0, id, before);
    set_ball(collision, 1, NO_BALL, &(Ball){.m = 0});
}
