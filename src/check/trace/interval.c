#include "check/trace/interval.h"

double interval_position_blur(const Interval *interval, Vec2 pos)
{
    const Precision *precision = &interval->form->pos;
    return precision_blur(precision, larger(fabs(pos.x), fabs(pos.y))) +
           (interval->whole ? 0.5 : 0);
}

double interval_velocity_blur(const Interval *interval, const Ball *ball)
{
    if (!interval->form->has_velocities)
        return 2 * interval_position_blur(interval, ball->pos) / interval->step.value;
    return precision_blur(&interval->form->vel, larger(fabs(ball->vel.x), fabs(ball->vel.y)));
}

Interval interval_between(const Frame *from, const Frame *to, const FrameContents *form,
                          Motion *motions)
{
    Interval interval = {from, to, form, {1, 0}, true, motions, .count = 0};
    const FrameBall *before = from->balls, *end = from->balls + (to->restarts ? 0 : from->count);
    for (const FrameBall *after = to->balls; after < to->balls + to->count; after++) {
        const Vec2 pos = after->ball.pos;
        interval.whole = interval.whole && !(pos.x > floor(pos.x) || pos.y > floor(pos.y));
        while (before < end && before->id < after->id)
            before++;
        if (before < end && before->id == after->id)
            motions[interval.count++] = (Motion){
                after, before->ball, after->ball,
                ball_is_sane(&before->ball) && ball_is_sane(&after->ball), .partner = NO_MOTION};
    }
    return interval;
}

double motions_nearest(const Motion *a, const Motion *b, double time)
{
    const Vec2 gap = vec2_sub(b->from.pos, a->from.pos),
               relative = vec2_sub(b->from.vel, a->from.vel);
    const double square = vec2_dot(relative, relative);
    const double t = square > 0 ? smaller(larger(-vec2_dot(gap, relative) / square, 0), time) : 0;
    return vec2_length(vec2_step(gap, relative, t));
}
