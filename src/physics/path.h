/* How a ball flies between contacts, under gravity g and drag k: dv/dt = g - k v.
 *
 * Runs must agree between machines, and no two C libraries round exp() and log() alike. So drag has
 * its own, made of the four operations. */
#ifndef CAROM_PHYSICS_PATH_H
#define CAROM_PHYSICS_PATH_H

#include "physics/world.h"

/* A ball as it was at its latest contact, or at the start. */
typedef struct {
    Ball ball;
    double t;
    uint64_t contacts;
} Body;

/* What some time t does to a flight: v = v0 kept + g span, and x = x0 + v0 span + g fall. */
typedef struct {
    double kept; /* exp(-k t); exactly 0 from k t = 40 */
    double span; /* (1 - kept) / k, which is t without drag */
    double fall; /* (t - span) / k, which is t^2 / 2 without drag */
} Decay;

Decay drag_decay(double drag, double t);

/* The time whose span that is, or INFINITY if drag ends the motion first. */
double drag_time_of_span(double drag, double span);

/* The drag that leaves a ball that share of its velocity after dt. */
double drag_of_damping(double damping, double dt);

/* The share of its velocity that a ball keeps in one tick. */
static inline double world_damping(const World *world)
{
    return world->damping > 0 ? world->damping : drag_decay(world->drag, world->dt).kept;
}

/* With neither gravity nor drag. */
static inline Ball ball_flown(Ball ball, double elapsed)
{
    ball.pos = vec2_step(ball.pos, ball.vel, elapsed);
    return ball;
}

/* Without drag. */
static inline Ball ball_fallen(Ball ball, Vec2 gravity, double elapsed)
{
    ball.pos = vec2_step(ball.pos, vec2_step(ball.vel, gravity, 0.5 * elapsed), elapsed);
    ball.vel = vec2_step(ball.vel, gravity, elapsed);
    return ball;
}

static inline Ball ball_after(const World *world, Ball ball, double elapsed)
{
    const Vec2 g = world->gravity;
    if (world->drag == 0)
        return world_has_gravity(world) ? ball_fallen(ball, g, elapsed) : ball_flown(ball, elapsed);
    if (elapsed == 0) /* the same result, sooner */
        return ball;
    const Decay decay = drag_decay(world->drag, elapsed);
    ball.pos = vec2_add(ball.pos, vec2_step(vec2_scale(ball.vel, decay.span), g, decay.fall));
    ball.vel = vec2_step(vec2_scale(ball.vel, decay.kept), g, decay.span);
    return ball;
}

static inline Ball body_at(const World *world, const Body *body, double t)
{
    return ball_after(world, body->ball, t - body->t);
}

/* A box that a ball's centre stays within for that long. */
Box path_bounds(const World *world, const Ball *ball, double duration);

/* The time until a point passes outward through a line `gap` ahead of it, or INFINITY.
 * `speed` and `acceleration` are toward the line. Of the two roots of
 *     gap = speed t + acceleration t^2 / 2
 * the outward one is written in whichever form does not cancel. */
static inline double time_to_line(double gap, double speed, double acceleration)
{
    const double discriminant = speed * speed + 2 * acceleration * gap;
    if (speed > 0 && gap <= 0)
        return 0;
    if (speed > 0 && acceleration == 0)
        return gap / speed;
    if (speed > 0)
        return discriminant > 0 ? 2 * gap / (speed + sqrt(discriminant)) : INFINITY;
    return acceleration > 0 ? (sqrt(larger(discriminant, 0)) - speed) / acceleration : INFINITY;
}

/* A search for a crossing or a contact closes in on it from before, in rounds that cannot
 * overshoot. One that uses up MOST_ROUNDS gives the time that it has reached, which is early and so
 * lets no ball through. No search is known to need a tenth of that. */
enum { PLAIN_ROUNDS = 1000, MOST_ROUNDS = 1000000 };

/* The step for one such round: a time within which the point cannot cross the line. `pull` is
 * gravity's part of its acceleration. Drag sets two limits.
 *
 * The acceleration only fades, so it never exceeds its present value, or 0. That limit is enough as
 * a rule. But at the terminal speed the acceleration is only rounding error, and under a vast drag
 * that error alone keeps the steps short.
 *
 * The speed never exceeds both its present value and the terminal one. That limit ends a search in
 * a few more rounds. It waits for PLAIN_ROUNDS because other steps round to other last bits, and
 * scenes must keep their numbers from version to version. */
static inline double least_time_to_line(double gap, double speed, double pull, double drag,
                                        int round)
{
    if (drag == 0)
        return time_to_line(gap, speed, pull);
    if (speed <= 0 && pull <= 0)
        return INFINITY;
    const double time = time_to_line(gap, speed, larger(pull - drag * speed, 0));
    return round < PLAIN_ROUNDS ? time : larger(gap / larger(speed, pull / drag), time);
}

/* The true time under drag, which may be given as INFINITY if it is more than `longest`. */
double drag_time_to_line(double gap, double speed, double pull, double drag, double longest);

static inline double time_to_line_under(double gap, double speed, double pull, double drag,
                                        double longest)
{
    return drag > 0 ? drag_time_to_line(gap, speed, pull, drag, longest)
                    : time_to_line(gap, speed, pull);
}

#endif
