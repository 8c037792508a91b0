#include "check/models.h"

#include "check/laws.h"

/* The tangent of 20 degrees. In logs of real engines, hard kicks lay up to 11 degrees off the line
 * of centres, with friction or with polygons for circles; the coarsest polygons allow 18. Glancing
 * and slow ones may lie anywhere, so this bounds the kicks of a log taken together. */
static const double WIDEST_KICK = 0.364;

/* v0 - v1 before the hit, along the normal and across it. */
static Vec2 relative_velocity(const Observation *observation)
{
    const HitInput *input = &observation->input;
    return vec2_rotate_into(vec2_sub(input->vel[0], input->vel[1]), input->normal);
}

static double doubt_of(const Observation *observation)
{
    return observation_kick_doubt(observation, 0) + observation_kick_doubt(observation, 1) +
           observation->angle.doubt * vec2_length(observation_relative_kick(observation));
}

bool model_is_rough(Observation *observation, int variant)
{
    (void)variant;
    const Laws broken = laws_broken(observation);
    const Vec2 before = relative_velocity(observation),
               kick = observation_relative_kick(observation);
    const double doubt = doubt_of(observation), slow = observation->input.factor;
    /* About another normal, a glancing pair may be leaving where it seems to close, or the reverse.
     */
    const double glancing = fabs(before.y) + doubt;
    const bool parts_faster = kick.x > 2 * before.x + doubt; /* spin may add energy without that */
    if (broken & laws_of(LAW_MOMENTUM) ||
        (broken & laws_of(LAW_PARTING) && before.x < -WIDEST_KICK * glancing))
        return false;
    /* A solver's rounds and thresholds do odd things to slow hits. */
    return larger(fabs(before.x), vec2_length(kick) / 2) <= slow ||
           (!(broken & laws_of(LAW_ENERGY) && parts_faster) && before.x - kick.x <= glancing);
}

bool model_is_soft(Observation *observation, int variant)
{
    (void)variant;
    return !(laws_broken(observation) &
             (laws_of(LAW_MOMENTUM) | laws_of(LAW_DIRECTION) | laws_of(LAW_PARTING)));
}

bool model_has_some_e(Observation *observation, int variant)
{
    Estimate e;
    return fit_free(observation, respond_bounce, variant, FREE_E, &e) && e.value <= 1 + e.doubt;
}

/* A spring pushes for several frames: while the balls still close, and as they leave. */
static bool is_spring(const Observation *const *hits, size_t count)
{
    size_t soft = 0, still_closing = 0, hastened = 0;
    for (size_t i = 0; i < count; i++) {
        Observation hit = *hits[i];
        const Estimate before = observation_closing(&hit, false),
                       after = observation_closing(&hit, true);
        const bool pushed = !observation_is_unchanged(&hit) && after.value < before.value;
        soft += model_is_soft(&hit, 0);
        still_closing += pushed && after.value > after.doubt;
        hastened += pushed && before.value < -before.doubt;
    }
    return 10 * soft >= 9 * count && 10 * still_closing > count && 10 * hastened > count;
}

/* What the kicks of some hits are like, taken together. */
typedef struct {
    double closing, along, across;             /* sums of the speeds, and of the kicks' parts */
    size_t off_line, against_sliding, braking; /* the last two, of those that are off the line */
    size_t
        steadier_on_line; /* has more nearly the e of the hit before that way than along its kick */
} Kicks;

static Kicks add_up(const Observation *const *hits, size_t count)
{
    Kicks kicks = {.closing = 0};
    Vec2 last_e = {hits[0]->input.e, hits[0]->input.e};
    for (size_t i = 0; i < count; i++) {
        const Vec2 before = relative_velocity(hits[i]), kick = observation_relative_kick(hits[i]);
        kicks.closing += larger(before.x, 0);
        kicks.along += kick.x;
        kicks.across += fabs(kick.y);
        if (!(laws_broken(hits[i]) & laws_of(LAW_DIRECTION)))
            continue;
        const Vec2 e = {kick.x / before.x - 1, vec2_dot(kick, kick) / vec2_dot(kick, before) - 1};
        const Vec2 change = vec2_sub(e, last_e);
        const bool against = kick.y * before.y > 0;
        kicks.off_line++;
        kicks.against_sliding += against;
        kicks.braking += against && fabs(kick.y) <= fabs(before.y) + doubt_of(hits[i]) &&
                         fabs(change.x * before.x) <= 0.05 * kick.x + doubt_of(hits[i]);
        kicks.steadier_on_line += fabs(change.x) <= fabs(change.y);
        last_e = e;
    }
    return kicks;
}

/* Friction keeps e along the line of centres, and a turned normal keeps it along the kick. A normal
 * from another moment is always turned to the same side of the sliding. */
static FaultId name_rough(const Kicks *kicks)
{
    if (2 * kicks->steadier_on_line >= kicks->off_line)
        return FAULT_FRICTION;
    const size_t tenth = kicks->off_line / 10;
    const bool one_sided =
        kicks->against_sliding <= tenth || kicks->against_sliding >= kicks->off_line - tenth;
    return one_sided ? FAULT_OTHER_MOMENT : FAULT_POLYGON;
}

bool model_find(const Observation *const *hits, size_t count, Cause *model)
{
    if (count == 0)
        return false;
    *model = (Cause){.fault = FAULT_SPRING, .at_wall = hits[0]->balls == 1};
    if (is_spring(hits, count))
        return true;
    const Kicks kicks = add_up(hits, count);
    model->fault = name_rough(&kicks);
    model->free = FREE_FACTOR;
    model->number.value = 0.75 * kicks.closing / (double)count;
    size_t rough = 0;
    for (size_t i = 0; i < count; i++)
        rough += cause_explains(model, hits[i]);
    const bool bounces = kicks.along >= 0.9 * kicks.closing && (kicks.along <= 2.4 * kicks.closing);
    return bounces && 10 * rough >= 9 * count && 4 * kicks.off_line > count &&
           (kicks.across <= WIDEST_KICK * kicks.along || 10 * kicks.braking >= 8 * kicks.off_line);
}
