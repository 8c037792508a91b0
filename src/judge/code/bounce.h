/* The right physics for the exact numbers of an excerpt. A trace shows a hit only roughly, but a
 * recording has the very numbers that the program used, so it can be tested to six digits. */
#ifndef CAROM_JUDGE_CODE_BOUNCE_H
#define CAROM_JUDGE_CODE_BOUNCE_H

#include "judge/code/excerpt.h"

/* The parts of a right bounce that a program is free to choose. */
typedef struct {
    double e;
    double m[2];
} BounceRule;

enum { MOST_RULES = 24 };

typedef struct {
    BounceRule items[MOST_RULES];
    size_t count;
} BounceRules;

/* Returns the rules that the program may intend. Their masses are the trace's, or else any power of
 * the radius up to 3. Their e is the stated one. If none was stated, it is 1, the measured one, or
 * a round number that the excerpt's code has. */
BounceRules bounce_rules(const Excerpt *excerpt);

/* Whether a factor is a round number that takes a little of the speed, such as 0.9. */
static inline bool bounce_looks_like_damping(double factor)
{
    return factor > 0.5 && factor < 1 && is_near_number(factor * 1000, round(factor * 1000));
}

/* Returns the hit that starts with a state, and ends with the excerpt's last state. */
Hit bounce_hit(const Excerpt *excerpt, const BallsState *before, BounceRule rule);

/* Returns the bounce from a state. It reverses the closing speed even if the balls move apart. */
Collision bounce_solve(const Excerpt *excerpt, const BallsState *before, BounceRule rule);

/* Returns how many of the balls' vx and vy in `after` differ from those of a collision. */
int bounce_wrong_velocities(const Excerpt *excerpt, const Collision *right,
                            const BallsState *after);

/* Whether the excerpt's balls bounce rightly, with the masses of one of the rules and any e from 0
 * to 1. If so, sets *found. */
bool bounce_is_right(const Excerpt *excerpt, const BounceRules *rules, BounceRule *found);

/* Returns how far a ball in `after` is from its place before the hit. */
Vec2 bounce_move(const Excerpt *excerpt, const BallsState *after, int ball);

/* Whether a ball in `after` is further from its start than any correction of the overlap needs. */
bool bounce_has_jump(const Excerpt *excerpt, const BallsState *after);

/* Returns 0 if the balls in `after` have moved apart along the line of centres. A ball may stay
 * only if it stayed in the recording. The number is higher the more is wrong. */
int bounce_wrong_moves(const Excerpt *excerpt, const BallsState *after);

#endif
