#include "judge/faults.h"

#include "base/memory.h"
#include "judge/laws.h"
#include "judge/slips.h"

#include <assert.h>
#include <limits.h>

const char *const VERDICT_NAMES[VERDICT_COUNT] = {
    "ok",        "nan",         "parting",        "missed",
    "rotation",  "axis",        "masses-swapped", "masses-ignored",
    "as-wall",   "stale",       "restitution",    "not-normalised",
    "position",  "unknown",     "formula",        "angle",
    "truncated", "other-model", "tunnel",         "escaped",
    "radius",    "energy",      "unjudged"};

/* A wrong bounce or push can leave two balls overlapping, or give them any speed. */
Verdicts verdict_side_effects(Verdict verdict)
{
    const Verdicts of_speed = verdicts_of(VERDICT_TUNNEL) | verdicts_of(VERDICT_ESCAPED),
                   of_overlap = verdicts_of(VERDICT_MISSED) | verdicts_of(VERDICT_ENERGY) |
                                verdicts_of(VERDICT_RADIUS);
    switch (verdict) {
    case VERDICT_NAN:
    case VERDICT_ESCAPED:
    case VERDICT_RADIUS:
        return 0;
    case VERDICT_MISSED:
    case VERDICT_TUNNEL:
    case VERDICT_ENERGY:
        return of_speed & ~verdicts_of(verdict);
    case VERDICT_TRUNCATED:
    case VERDICT_RESTITUTION:
        return of_speed | verdicts_of(VERDICT_ENERGY);
    case VERDICT_PARTING:
        return of_speed | of_overlap;
    default:
        return of_speed | of_overlap | verdicts_of(VERDICT_PARTING);
    }
}

const HitInput DISTINGUISHING_INPUT = {.normal = {0.6, 0.8},
                                       .dist = 5,
                                       .reach = NAN,
                                       .vel = {{7, 2}, {-2, -3}},
                                       .m = {3, 1},
                                       .e = 1,
                                       .dt = 1};

/* ---- The tests that serve as Fault.admits ---- */

/* Whether an engine with friction, or with its own normals, could have produced the hit. Such a hit
 * conserves momentum, but its kick may be off the line of centres. */
static bool is_rough(Observation *observation, int variant)
{
    (void)variant;
    const Laws broken = laws_broken(observation);
    const Vec2 before = observation_relative_velocity(observation),
               kick = observation_relative_kick(observation);
    const double uncertainty = observation_relative_kick_uncertainty(observation) +
                               observation->angle.uncertainty * vec2_length(kick);
    /* With a different normal, a glancing pair may be closing although it seems to separate. */
    const double glancing = fabs(before.y) + uncertainty;
    if (broken & laws_of(LAW_MOMENTUM) ||
        (broken & laws_of(LAW_PARTING) && before.x < -WIDEST_KICK * glancing))
        return false;
    /* A solver may treat slow hits in special ways. `factor` is the speed up to which a hit is
     * slow. */
    if (larger(fabs(before.x), vec2_length(kick) / 2) <= observation->input.factor)
        return true;
    /* Spin may add energy, but cannot make a pair separate faster than the pair closed. */
    const bool parts_faster = kick.x > 2 * before.x + uncertainty;
    return !(broken & laws_of(LAW_ENERGY) && parts_faster) && before.x - kick.x <= glancing;
}

/* Whether a spring between the centres could have produced the hit. */
static bool is_soft(Observation *observation, int variant)
{
    (void)variant;
    return !(laws_broken(observation) &
             (laws_of(LAW_MOMENTUM) | laws_of(LAW_DIRECTION) | laws_of(LAW_PARTING)));
}

/* Whether the hit is right for some restitution from 0 to 1. */
static bool has_some_e(Observation *observation, int variant)
{
    Estimate e;
    return fit_number(observation, respond_bounce, variant, FITTED_E, &e) &&
           e.value <= 1 + e.uncertainty;
}

static bool keeps_to_the_line(Observation *observation, int variant)
{
    (void)variant;
    return !(laws_broken(observation) & laws_of(LAW_DIRECTION));
}

/* Turns the observation's normal to the direction of the kick. Returns false if there is no
 * kick. */
static bool follow_the_kick(Observation *observation, int variant)
{
    (void)variant;
    const Vec2 kick = observation_relative_kick(observation);
    const double uncertainty = observation_relative_kick_uncertainty(observation);
    observation->angle.value += atan2(kick.y, kick.x);
    observation->angle.uncertainty = smaller(uncertainty / vec2_length(kick), PI / 2);
    return vec2_length(kick) > 0;
}

/* Whether all the new velocities are whole numbers. If so, allows each component an error of
 * `most`. */
static bool allow_cutting(Observation *observation, double most)
{
    const double speed = vec2_length(observation_relative_velocity(observation));
    if (observation->inferred && speed < SLOWEST_TO_SHOW_A_CUT * most)
        return false;
    for (int i = 0; i < observation->balls; i++) {
        const Vec2 after = observation->observed.vel[i];
        if (after.x != round(after.x) || after.y != round(after.y))
            return false;
        observation->observed_max_error.vel[i] = (Vec2){most, most};
    }
    return true;
}

static bool cut_once(Observation *observation, int variant)
{
    (void)variant;
    return allow_cutting(observation, ONE_CUT);
}

static bool cut_at_each_step(Observation *observation, int variant)
{
    (void)variant;
    return allow_cutting(observation, THREE_CUTS);
}

/* Only variant 0, which multiplies the angle by 180/pi, needs an exact angle. */
static bool has_sharp_normal(Observation *observation, int variant)
{
    return variant > 0 || observation->angle.uncertainty < SHARP_ANGLE_UNCERTAINTY;
}

/* A log has a row for each bounce, so only a trace can show two bounces as one hit. */
static bool may_be_two_bounces(Observation *observation, int variant)
{
    (void)variant;
    return observation->inferred && observation->input.factor <= 1;
}

static const char *place_left_out(int variant)
{
    return rotation_place(variant + 1);
}

#define RIGHT_NORMAL "Take the direction from the two positions, with no angle at all."
#define SHORTER_STEPS                                                                              \
    "Split each frame into substeps, so that no ball moves more than its radius in one substep, "  \
    "and put a limit on dt. Or compute the moment of contact."
#define KEEP_FRACTIONS                                                                             \
    "Keep positions and velocities in floating point, and round only to draw. Look for int, for "  \
    "a whole-number division, and for a rectangle that holds the position. If it is only the "     \
    "print statement that rounds, print more digits."

/* clang-format off */
const Fault FAULTS[FAULT_COUNT] = {
    [FAULT_NAN] = {KIND_SYMPTOM, VERDICT_NAN, "code that produces NaN or infinity",
     .remedy =
     "Look for a division by a distance of 0, or for a mass read from an object that has no mass, "
     "such as vel0.mass. A NaN spreads to every ball that it touches, so start with the first "
     "NaN."},
    [FAULT_PARTING] = {KIND_SYMPTOM, VERDICT_PARTING, "no test for balls that are already leaving",
     "The balls are sent back into each other, so they stick. Bounce only two balls that "
     "approach each other.",
     .wall_remedy =
     "The ball is sent back into the wall, and so it sticks. Bounce only a ball that is moving "
     "into the wall."},
    [FAULT_TOO_FAR] = {KIND_SYMPTOM, VERDICT_POSITION, "code that moves a ball too far",
     "If you rotate the positions, both results are offsets from where ball 0 was. Add each "
     "offset to ball 0's old position, and set ball 1 first. If you push the balls apart, use a "
     "normal of length 1.",
     .wall_remedy = "Put the ball against the wall that it hit."},
    [FAULT_DEEPER] = {KIND_SYMPTOM, VERDICT_POSITION,
     "code that pushes the balls deeper in, or both one way",
     "Check the signs, and that ball 0's new position is not used for ball 1's.",
     .wall_remedy = "Check the sign of the radius."},
    [FAULT_SIDEWAYS] = {KIND_SYMPTOM, VERDICT_POSITION, "code that pushes the balls sideways",
     "Push along the line of centres, with cos for x and sin for y.",
     .wall_remedy = "Change only the coordinate that runs into the wall."},
    [FAULT_CUT_POSITIONS] = {KIND_SYMPTOM, VERDICT_TRUNCATED,
     "code that cuts positions to whole numbers",
     .remedy = KEEP_FRACTIONS},
    [FAULT_TELEPORT] = {KIND_SYMPTOM, VERDICT_POSITION, "code that sets a position by mistake",
     .remedy =
     "Look at each line that assigns x or y: for width and height mixed up, for one ball's "
     "position stored in another, and for an offset stored as a position."},
    [FAULT_TOUCH_JUMP] = {KIND_SYMPTOM, VERDICT_POSITION,
     "code that changes the positions in a hit, and not the velocities",
     .remedy =
     "A hit changes the velocities. Move the balls only far enough to end their overlap."},
    [FAULT_TUNNEL] = {KIND_SYMPTOM, VERDICT_TUNNEL, "steps that are too long for the balls' size",
     .remedy =
     "The balls do not overlap in any frame, so your test misses the hit. " SHORTER_STEPS},
    [FAULT_DEEP_HIT] = {KIND_SYMPTOM, VERDICT_TUNNEL, "steps that are too long for the balls' size",
     .remedy = "Your test finds such a hit too late, and misses other hits. " SHORTER_STEPS},
    [FAULT_ESCAPED] = {KIND_SYMPTOM, VERDICT_ESCAPED,
     "a wall test that misses the ball, or does not keep it inside",
     .remedy =
     "Test whether the ball is past the wall, not whether it is near it, and check width against "
     "height. Then put the ball back."},
    [FAULT_SINKS] = {KIND_SYMPTOM, VERDICT_ESCAPED,
     "a floor that turns the ball around, but does not lift it out",
     .remedy =
     "Gravity pulls the ball a little deeper in every frame, and a weak bounce does not bring it "
     "back. Put the ball on the floor when it bounces."},
    [FAULT_STRAIGHT_AWAY] = {KIND_SYMPTOM, VERDICT_ANGLE,
     "code that sends the ball straight away from the obstacle",
     .remedy =
     "A bounce turns only the velocity along the normal around, and keeps the sideways velocity."},
    [FAULT_RADIUS] = {KIND_SYMPTOM, VERDICT_RADIUS, "a test for contact with the wrong distance",
     "Two balls touch when their distance is the sum of their radii. Check for a radius left out, "
     "a diameter, a squared distance compared with a plain distance, and corners used as centres.",
     .wall_remedy =
     "A ball touches a wall with its edge. If x and y are a corner of the ball, print its centre. "
     "Otherwise check for a radius left out, or a diameter."},
    [FAULT_ENERGY] = {KIND_SYMPTOM, VERDICT_ENERGY, "a little energy added in every step or bounce",
     .remedy =
     "A ball gains energy if it moves by its old velocity, and gets gravity afterwards. Lifting a "
     "ball out of the floor adds energy too, as does a drag factor above 1."},
    [FAULT_UNJUDGED] = {KIND_SYMPTOM, VERDICT_UNJUDGED, NULL, .remedy = ""},
    [FAULT_UNKNOWN] = {KIND_SYMPTOM, VERDICT_UNKNOWN, NULL,
     .remedy =
     "No mistake that carom knows gives these numbers. Make sure that you print the positions and "
     "masses that the bounce used, and that no second hit came in between. Then compare your "
     "values with the inspector's, stage by stage."},

    [FAULT_FRICTION] = {KIND_MODEL, VERDICT_OTHER_MODEL, "friction",
     "The bounce along the line of centres is correct, and the sideways velocity changes too.",
     .admits = is_rough, .is_full_engine = true},
    [FAULT_POLYGON] = {KIND_MODEL, VERDICT_OTHER_MODEL, "a polygon's normal",
     "The bounce is correct, but its direction is a little off the line of centres. Some engines "
     "use polygons for circles.", .admits = is_rough, .is_full_engine = true},
    [FAULT_OTHER_MOMENT] = {KIND_MODEL, VERDICT_OTHER_MODEL,
     "a normal from the next frame, or an earlier moment",
     "The bounce is correct for the positions of a slightly later or earlier moment. If your "
     "code rewinds to the contact, log r0 and r1, and carom checks that exactly.",
     .admits = is_rough, .is_full_engine = true},
    [FAULT_SPRING] = {KIND_MODEL, VERDICT_OTHER_MODEL, "a soft spring",
     "The balls are pushed apart a little in every frame of an overlap, not all at once.",
     .admits = is_soft},
    [FAULT_SLOW_HITS] = {KIND_MODEL, VERDICT_OTHER_MODEL, "slow hits that do not bounce",
     "Engines do that on purpose, so that piles come to rest.", NULL, .respond = respond_bounce},

    [FAULT_FORMULA] = {KIND_DESCRIPTION, VERDICT_FORMULA, "a wrong formula for the exchange",
     "The velocities change along the line of centres, but by the wrong amount.",
     "The ball must leave the wall at e times the speed at which it came.",
     .admits = keeps_to_the_line},
    [FAULT_UNSTEADY] = {KIND_DESCRIPTION, VERDICT_RESTITUTION,
     "a restitution that differs from hit to hit",
     "If each pair has its own restitution on purpose, log it in a column e.",
     .admits = has_some_e},
    [FAULT_SOME_ANGLE] = {KIND_DESCRIPTION, VERDICT_ANGLE,
     "a right exchange along a wrong direction",
     RIGHT_NORMAL, NULL, respond_bounce, .admits = follow_the_kick},

    [FAULT_MISSED] = {KIND_SLIP, VERDICT_MISSED, "code that does not bounce an approaching ball",
     "Check that the new velocities are stored in the balls and not in copies, that a double loop "
     "does not handle each pair twice, and the sign of any test for balls that move apart.",
     "Check that the new velocity is stored, and the sign of any test for leaving.",
     respond_nothing, 1, .where = AT_BOTH},
    [FAULT_RESTITUTION] = {KIND_SLIP, VERDICT_RESTITUTION, "another restitution",
     "If you do not intend that, check that the impulse has the factor (1 + e), which is 2 for an "
     "elastic hit.", "If you do not intend that, check the factor by which the velocity is multiplied.",
     slip_restitution, 2, AT_BOTH, .free = FITTED_E, .changes_only_e = true},
    [FAULT_ATAN_IN_GUARD] = {KIND_SLIP, VERDICT_ANGLE,
     "atan(dy/dx), which points backwards when dx < 0",
     RIGHT_NORMAL, NULL, slip_quadrant_in_guard, 1, .loose = true},
    [FAULT_HANDLED_TWICE] = {KIND_SLIP, VERDICT_MISSED, "a pair that is handled twice in a frame",
     "The second bounce undoes the first. In a double loop, start the inner loop at i + 1, "
     "and skip a pair that is leaving. If you have no double loop, check that the impulse has the "
     "factor (1 + e).", NULL, slip_twice, 1, AT_PAIRS, may_be_two_bounces, .free = FITTED_FACTOR,
     .changes_only_e = true},
    [FAULT_Y_FOR_X] = {KIND_SLIP, VERDICT_ROTATION, "a rotation that uses y*sin for x*sin",
     "The second line of a rotation takes sin times the first coordinate.", NULL,
     slip_y_for_x, ROTATION_PLACES, .detail = rotation_place},
    [FAULT_ROTATION_REVERSED] = {KIND_SLIP, VERDICT_ROTATION, "a rotation that turns the wrong way",
     "The rotation back must turn the other way than the first rotation.", NULL,
     slip_same_direction, ROTATION_PLACES, .detail = rotation_place},
    [FAULT_ROTATION_SIGN] = {KIND_SLIP, VERDICT_ROTATION, "a rotation with a wrong sign",
     "Each rotation has one minus, before a sin.", NULL,
     slip_wrong_sign, WRONG_SIGNS, .detail = rotation_place},
    [FAULT_ROTATION_IN_PLACE] = {KIND_SLIP, VERDICT_ROTATION,
     "a rotation whose second line uses the result of its first",
     "Work out both new parts from the old ones, and only then store them.", NULL,
     slip_in_place, ROTATION_PLACES, .detail = rotation_place},
    [FAULT_ROTATION_LEFT_OUT] = {KIND_SLIP, VERDICT_ROTATION, "a rotation that is left out",
     "Rotate onto the line of centres, and back afterwards.", NULL,
     slip_no_rotation, 2, .detail = place_left_out},
    [FAULT_TWO_ROTATION_SLIPS] = {KIND_SLIP, VERDICT_ROTATION,
     "a different mistake in each rotation",
     "Both rotations are wrong. Compare them with the example, term by term.", NULL,
     slip_in_each_rotation, .variants = TWO_SLIPS},
    [FAULT_SIDEWAYS_PARTS] = {KIND_SLIP, VERDICT_ROTATION,
     "code that drops or swaps the sideways parts",
     "Each ball keeps its own sideways velocity. Use it in the rotation back.",
     NULL, slip_sideways, 2, .loose = true},
    [FAULT_ANGLE_SWAPPED] = {KIND_SLIP, VERDICT_ANGLE,
     "atan2(dx, dy) for atan2(dy, dx), or sin and cos mixed up",
     RIGHT_NORMAL, NULL, slip_angle_swapped, .variants = 1},
    [FAULT_DEGREES] = {KIND_SLIP, VERDICT_ANGLE,
     "degrees and radians mixed up", RIGHT_NORMAL, NULL, slip_degrees, 2,
     .admits = has_sharp_normal},
    [FAULT_QUADRANT] = {KIND_SLIP, VERDICT_ANGLE,
     "an angle from acos, asin or atan, which lose the quadrant",
     "Only atan2(y, x) gives the whole direction of a vector. " RIGHT_NORMAL, NULL,
     slip_quadrant, 7, .loose = true},
    [FAULT_AXIS] = {KIND_SLIP, VERDICT_AXIS, "an exchange along x or y, or of whole velocities",
     "Only the parts along the line of centres are exchanged. Rotate the velocities onto that "
     "line first, and back afterwards.", NULL, slip_axis, .variants = 5},
    [FAULT_WRONG_WALL] = {KIND_SLIP, VERDICT_AXIS,
     "code that turns the wrong part of the velocity around",
     "A side wall turns only vx around, and a floor or a ceiling only vy.", NULL,
     slip_wrong_wall, 4, .where = AT_WALLS},
    [FAULT_MASSES_SWAPPED] = {KIND_SLIP, VERDICT_MASSES_SWAPPED, "code that mixes up m0 and m1",
     "The lighter ball's velocity changes more.", NULL, slip_masses_swapped,
     .variants = 1},
    [FAULT_MASSES_IGNORED] = {KIND_SLIP, VERDICT_MASSES_IGNORED,
     "code that treats the masses as equal",
     "Swapping the speeds along the line of centres is right for equal masses only.", NULL,
     slip_masses_ignored, .variants = 1},
    [FAULT_AS_WALL] = {KIND_SLIP, VERDICT_AS_WALL, "code that reflects each ball as if off a wall",
     "It is the relative velocity that turns around, not each ball's own.",
     NULL, slip_as_wall, .variants = 2},
    [FAULT_REVERSED] = {KIND_SLIP, VERDICT_AS_WALL, "code that just turns vx or vy around",
     "Rotate the velocities onto the line of centres, and exchange their parts along it.", NULL, slip_reversed, .variants = 3},
    [FAULT_STALE] = {KIND_SLIP, VERDICT_STALE,
     "code that uses ball 0's new velocity where its old one belongs",
     "Save the closing speed before you change the first ball's velocity.", NULL, slip_stale, .variants = 4},
    [FAULT_SCALED] = {KIND_SLIP, VERDICT_RESTITUTION, "code that scales the whole velocity",
     "Restitution scales only the closing speed along the line of centres. The sideways parts, "
     "and the motion that the two share, must not change.",
     "Restitution scales only the part of the velocity that runs into the wall.",
     slip_scaled, 2, AT_BOTH, .free = FITTED_FACTOR},
    [FAULT_NOT_NORMALISED] = {KIND_SLIP, VERDICT_NOT_NORMALISED, "a normal that is not of length 1",
     "Divide (dx, dy) by its length, once, before you use it.", NULL, slip_not_normalised,
     .variants = 5},
    [FAULT_LATE_NORMAL] = {KIND_SLIP, VERDICT_OTHER_MODEL,
     "a normal from the next frame, or the one before",
     "The bounce is correct for the positions of one step later or earlier.", NULL,
     slip_late_normal, 2, .loose = true},
    [FAULT_CUT_RESULT] = {KIND_SLIP, VERDICT_TRUNCATED,
     "code that cuts the new velocities to whole numbers",
     KEEP_FRACTIONS, NULL, respond_bounce, 1, AT_BOTH, .admits = cut_once},
    [FAULT_CUT_EACH_STEP] = {KIND_SLIP, VERDICT_TRUNCATED,
     "code that cuts velocities to whole numbers",
     KEEP_FRACTIONS, NULL, respond_bounce, 1, AT_PAIRS, cut_at_each_step, .loose = true},
};
/* clang-format on */

static_assert(FAULT_COUNT <= CHAR_BIT * sizeof(FaultSet), "a set has a bit for each fault");

size_t faults_count_kind(FaultKind kind)
{
    size_t count = 0;
    for (size_t fault = 0; fault < FAULT_COUNT; fault++)
        count += FAULTS[fault].kind == kind;
    return count;
}
