/* The slips that are not in a rotation or an angle. */
#include "check/outcome.h"

static Vec2 along_normal(const HitInput *input)
{
    return (Vec2){vec2_dot(input->vel[0], input->normal), vec2_dot(input->vel[1], input->normal)};
}

/* Gives the balls these velocities along the normal. */
static Outcome leaving_at(const HitInput *input, Vec2 after)
{
    const Vec2 before = along_normal(input);
    return (Outcome){{vec2_step(input->vel[0], input->normal, after.x - before.x),
                      vec2_step(input->vel[1], input->normal, after.y - before.y)}};
}

/* Along x, along y, along the nearer of them, along both; or a swap of whole velocities. */
Outcome slip_axis(const HitInput *input, int variant)
{
    const Outcome x = outcome_bounce_along(input, (Vec2){1, 0}),
                  y = outcome_bounce_along(input, (Vec2){0, 1});
    switch (variant) {
    case 0:
        return x;
    case 1:
        return y;
    case 2:
        return fabs(input->normal.x) > fabs(input->normal.y) ? x : y;
    case 3:
        return (Outcome){{{x.vel[0].x, y.vel[0].y}, {x.vel[1].x, y.vel[1].y}}};
    default:
        return (Outcome){{input->vel[1], input->vel[0]}};
    }
}

/* Turns vx around, or vy, or both, or the part that runs along the wall. */
Outcome slip_wrong_wall(const HitInput *input, int variant)
{
    if (variant < 3)
        return slip_axis(input, variant == 2 ? 3 : variant);
    return outcome_bounce_along(input, (Vec2){input->normal.y, input->normal.x});
}

Outcome slip_masses_swapped(const HitInput *input, int variant)
{
    HitInput wrong = *input;
    wrong.m[0] = input->m[1];
    wrong.m[1] = input->m[0];
    return respond_bounce(&wrong, variant);
}

Outcome slip_masses_ignored(const HitInput *input, int variant)
{
    HitInput wrong = *input;
    wrong.m[0] = wrong.m[1] = 1;
    return respond_bounce(&wrong, variant);
}

Outcome slip_as_wall(const HitInput *input, int variant)
{
    return leaving_at(input, vec2_scale(along_normal(input), variant == 0 ? -input->e : -1));
}

/* Each ball turns around its whole velocity, or vx, or vy. */
Outcome slip_reversed(const HitInput *input, int variant)
{
    const double x = variant == 2 ? 1 : -input->e, y = variant == 1 ? 1 : -input->e;
    const Vec2 *v = input->vel;
    return (Outcome){{{v[0].x * x, v[0].y * y}, {v[1].x * x, v[1].y * y}}};
}

/* In either form of the exchange; or in a swap, or the formula, of whole velocities. */
Outcome slip_stale(const HitInput *input, int variant)
{
    if (variant >= 2) {
        HitInput second = *input;
        second.vel[0] = slip_axis(input, variant + 1).vel[0];
        return (Outcome){{second.vel[0], slip_axis(&second, variant + 1).vel[1]}};
    }
    const Vec2 u = along_normal(input);
    const double u0 = outcome_exchange(input, u.x, u.y).x;
    const double u1 =
        variant == 0 ? outcome_exchange(input, u0, u.y).y : u0 + input->e * (u0 - u.y);
    return leaving_at(input, (Vec2){u0, u1});
}

/* Right but for e, which the caller varies. */
Outcome slip_restitution(const HitInput *input, int variant)
{
    return variant == 0 ? respond_bounce(input, 0) : respond_rewound(input, 0);
}

Outcome slip_scaled(const HitInput *input, int variant)
{
    HitInput elastic = *input;
    elastic.e = variant == 0 ? 1 : input->e;
    const Outcome right = respond_bounce(&elastic, 0);
    return (Outcome){
        {vec2_scale(right.vel[0], input->factor), vec2_scale(right.vel[1], input->factor)}};
}

/* Two bounces leave the pair closing, at e*e of its speed. That is the factor. */
Outcome slip_twice(const HitInput *input, int variant)
{
    HitInput both = *input;
    both.e = -input->factor;
    return respond_bounce(&both, variant);
}

/* (dx, dy) stands in for the normal in both of an impulse's uses of it, in one, or in the
 * rotations; or it is divided by the square of its length. */
Outcome slip_not_normalised(const HitInput *input, int variant)
{
    const double d = input->dist, lengths[] = {d, sqrt(d), 1, 1 / d, 1 / sqrt(d)};
    const Outcome bounced =
        outcome_bounce_along(input, vec2_scale(input->normal, lengths[variant]));
    if (variant != 2)
        return bounced;
    return (Outcome){{vec2_scale(bounced.vel[0], d * d), vec2_scale(bounced.vel[1], d * d)}};
}

/* The normal of the next frame, or of the one before. */
Outcome slip_late_normal(const HitInput *input, int variant)
{
    const Vec2 gap =
        vec2_step(vec2_scale(input->normal, input->dist), vec2_sub(input->vel[1], input->vel[0]),
                  variant == 0 ? input->dt : -input->dt);
    return outcome_bounce_along(input, vec2_scale(gap, 1 / vec2_length(gap)));
}
