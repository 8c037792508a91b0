/* Slips in rotate, exchange, rotate back, and in finding the angle to rotate by. */
#include "check/outcome.h"

#include <assert.h>

/* A rotation is x' = x cos + y sin, y' = y cos - x sin, with sin negated on the way back. */
typedef enum {
    TYPED_RIGHT,
    Y_FOR_X,
    REVERSED,
    IN_PLACE,   /* the second line uses the x' of the first */
    FLIP_Y_SIN, /* from here on, a wrong sign */
    FLIP_X_SIN,
    FLIP_X_COS,
    FLIP_Y_COS,
    FLIP_SECOND_LINE,
    LEFT_OUT,
} Typing;

enum { SLIPS = LEFT_OUT - 1 }; /* that are tried in pairs */

static_assert(WRONG_SIGNS == (LEFT_OUT - FLIP_Y_SIN) * ROTATION_PLACES, "each sign, each place");
static_assert(TWO_SLIPS == SLIPS * (SLIPS - 1), "each pair of different slips");

static Vec2 rotated(Vec2 v, double cos, double sin, Typing typing)
{
    if (typing == LEFT_OUT)
        return v;
    if (typing == REVERSED)
        sin = -sin;
    const double x =
        (typing == FLIP_X_COS ? -v.x : v.x) * cos + (typing == FLIP_Y_SIN ? -v.y : v.y) * sin;
    const double times_sin = typing == FLIP_X_SIN ? -v.x
                             : typing == Y_FOR_X  ? v.y
                             : typing == IN_PLACE ? x
                                                  : v.x;
    const double y = (typing == FLIP_Y_COS ? -v.y : v.y) * cos - times_sin * sin;
    return (Vec2){x, typing == FLIP_SECOND_LINE ? -y : y};
}

/* The four rotations are ball 0's and ball 1's onto the line, and then theirs back. */
static Outcome typed(const HitInput *input, const Typing typings[4])
{
    const Vec2 n = input->normal;
    const Vec2 a = rotated(input->vel[0], n.x, n.y, typings[0]);
    const Vec2 b = rotated(input->vel[1], n.x, n.y, typings[1]);
    const Vec2 u = outcome_exchange(input, a.x, b.x), a_after = {u.x, a.y}, b_after = {u.y, b.y};
    if (input->working)
        *input->working = (Working){n, {a, b}, {a_after, b_after}};
    return (Outcome){
        {rotated(a_after, n.x, -n.y, typings[2]), rotated(b_after, n.x, -n.y, typings[3])}};
}

static const struct {
    bool in[4];
    const char *text;
} PLACES[ROTATION_PLACES] = {
    {{1, 1, 1, 1}, "Both rotations are wrong."},
    {{1, 1, 0, 0}, "Only the first rotation, onto the line, is wrong."},
    {{0, 0, 1, 1}, "Only the rotation back is wrong."},
    {{1, 0, 0, 0}, "Only the first rotation of ball 0 is wrong."},
    {{0, 1, 0, 0}, "Only the first rotation of ball 1 is wrong."},
    {{0, 0, 1, 0}, "Only the rotation back of ball 0 is wrong."},
    {{0, 0, 0, 1}, "Only the rotation back of ball 1 is wrong."},
};

const char *rotation_place(int variant)
{
    return PLACES[variant % ROTATION_PLACES].text;
}

static Outcome slipped(const HitInput *input, Typing slip, int variant)
{
    Typing typings[4];
    for (int i = 0; i < 4; i++)
        typings[i] = PLACES[variant % ROTATION_PLACES].in[i] ? slip : TYPED_RIGHT;
    return typed(input, typings);
}

Outcome slip_y_for_x(const HitInput *input, int variant)
{
    return slipped(input, Y_FOR_X, variant);
}

Outcome slip_same_direction(const HitInput *input, int variant)
{
    return slipped(input, REVERSED, variant);
}

Outcome slip_wrong_sign(const HitInput *input, int variant)
{
    return slipped(input, (Typing)(FLIP_Y_SIN + variant / ROTATION_PLACES), variant);
}

Outcome slip_in_place(const HitInput *input, int variant)
{
    return slipped(input, IN_PLACE, variant);
}

/* To leave out both is to exchange along x, which is another slip. */
Outcome slip_no_rotation(const HitInput *input, int variant)
{
    return slipped(input, LEFT_OUT, variant + 1);
}

Outcome slip_in_each_rotation(const HitInput *input, int variant)
{
    const int first = variant / (SLIPS - 1), second = (first + 1 + variant % (SLIPS - 1)) % SLIPS;
    const Typing into = (Typing)(1 + first), back = (Typing)(1 + second);
    return typed(input, (Typing[]){into, into, back, back});
}

/* Rotates back with no w, or with the other ball's. */
Outcome slip_sideways(const HitInput *input, int variant)
{
    const Vec2 n = input->normal, a = vec2_rotate_into(input->vel[0], n),
               b = vec2_rotate_into(input->vel[1], n);
    const Vec2 u = outcome_exchange(input, a.x, b.x);
    const Vec2 a_after = {u.x, variant == 0 ? 0 : b.y}, b_after = {u.y, variant == 0 ? 0 : a.y};
    if (input->working)
        *input->working = (Working){n, {a, b}, {a_after, b_after}};
    return (Outcome){{vec2_rotate_back(a_after, n), vec2_rotate_back(b_after, n)}};
}

Outcome slip_angle_swapped(const HitInput *input, int variant)
{
    (void)variant;
    return outcome_bounce_along(input, (Vec2){input->normal.y, input->normal.x});
}

Outcome slip_degrees(const HitInput *input, int variant)
{
    const double angle =
        atan2(input->normal.y, input->normal.x) * (variant == 0 ? 180 / PI : PI / 180);
    return outcome_bounce_along(input, (Vec2){cos(angle), sin(angle)});
}

/* What is left of a vector's direction after acos, asin, atan of sizes, and atan. */
static Vec2 folded(Vec2 v, int way)
{
    if (way == 3)
        return v.x < 0 ? vec2_scale(v, -1) : v;
    return (Vec2){way == 0 ? v.x : fabs(v.x), way == 1 ? v.y : fabs(v.y)};
}

/* Three ways for the line of centres, which plain atan leaves as it is; four for the velocities. */
Outcome slip_quadrant(const HitInput *input, int variant)
{
    if (variant < 3)
        return outcome_bounce_along(input, folded(input->normal, variant));
    HitInput wrong = *input;
    for (int i = 0; i < 2; i++)
        wrong.vel[i] = folded(input->vel[i], variant - 3);
    return respond_bounce(&wrong, 0);
}

Outcome slip_quadrant_in_guard(const HitInput *input, int variant)
{
    const Vec2 normal = folded(input->normal, 3);
    const Outcome bounced = outcome_bounce_along(input, normal);
    return vec2_dot(vec2_sub(input->vel[0], input->vel[1]), normal) > 0
               ? bounced
               : respond_nothing(input, variant);
}
