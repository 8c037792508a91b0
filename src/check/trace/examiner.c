#include "check/trace/examiner.h"

#include "base/memory.h"
#include "check/trace/rulings.h"
#include "physics/path.h"

#include <stdlib.h>
#include <string.h>

Examiner *examiner_create(const Stated *stated)
{
    Examiner *examiner = memory_new(1, sizeof *examiner);
    const Settings *settings = &stated->settings;
    examiner->stated = *stated;
    examiner->flight.step.value = settings->given[SETTING_DT] ? settings->world.dt : 1;
    examiner->walls = near_start_walls(settings->given[SETTING_BOX] ? &settings->world.box : NULL);
    examiner->summary = summary_create();
    for (int i = 0; i < 2; i++)
        examiner->bounces[i] = (Bounces){.steady = NAN, .least = INFINITY, .most = -INFINITY};
    return examiner;
}

void examiner_destroy(Examiner *examiner)
{
    near_free(&examiner->near);
    free(examiner->summary);
    free(examiner->incidents.items);
    free(examiner->intervals);
    free(examiner->motions);
    free(examiner->memories[0]);
    free(examiner->memories[1]);
    free(examiner);
}

static double shortest(Estimate estimate)
{
    return estimate_shortest(
        (Estimate){estimate.value, larger(estimate.doubt, 2e-5 * fabs(estimate.value))});
}

/* Drag may or may not slow this step's gravity too. Of the two readings, the rounder is meant. */
static double rounder(Estimate estimate, double factor)
{
    const double plain = shortest(estimate),
                 other = shortest((Estimate){estimate.value * factor, estimate.doubt});
    return strlen(number_exact(other).text) < strlen(number_exact(plain).text) ? other : plain;
}

double examiner_damping(const Examiner *examiner)
{
    const Flight *flight = &examiner->flight;
    const Estimate drag = flight->drag[fabs(flight->drag[1].value) > fabs(flight->drag[0].value)];
    const double h = flight->step.value, loss = drag.value * h;
    return 1 - estimate_shortest((Estimate){loss, larger(drag.doubt * h, 1e-3 * fabs(loss))});
}

/* Within what a scene allows. */
static double restitution_or(const Examiner *examiner, bool at_wall, double otherwise)
{
    return smaller(larger(examiner_restitution(examiner, at_wall, otherwise), 0), 1);
}

World examiner_world(const Examiner *examiner)
{
    const Settings *settings = &examiner->stated.settings;
    const Flight *flight = &examiner->flight;
    const double damping = larger(examiner_damping(examiner), 0.1), undamped = 1 / damping;
    World world = settings->world;
    if (!settings->given[SETTING_DT]) {
        const double rate = round(1 / flight->step.value),
                     doubt = larger(flight->step.doubt, 2e-5 * flight->step.value);
        world.dt = fabs(1 / rate - flight->step.value) <= doubt ? 1 / rate : shortest(flight->step);
    }
    if (!settings->given[SETTING_GRAVITY])
        world.gravity =
            (Vec2){rounder(flight->gravity[0], undamped), rounder(flight->gravity[1], undamped)};
    world.restitution = restitution_or(examiner, false, 1);
    world.wall_restitution = restitution_or(examiner, true, world.restitution);
    world.damping = damping < 1 ? damping : 0;
    world.drag = drag_of_damping(damping, world.dt);
    return world;
}

/* A ball's velocity is taken to be the one that brought it there; in its first frame, the next. */
static void take_differences(Frame *from, Frame *to, double usual_step)
{
    const double step = to->t > from->t
                            ? to->t - from->t
                            : usual_step * larger((double)to->number - (double)from->number, 1);
    FrameBall *before = from->balls, *end = from->balls + (to->restarts ? 0 : from->count);
    for (FrameBall *after = to->balls; after < to->balls + to->count; after++) {
        while (before < end && before->id < after->id)
            before++;
        after->ball.vel = (Vec2){-0.0, -0.0}; /* which no difference gives, and so marks a guess */
        if (before == end || before->id != after->id)
            continue;
        after->ball.vel = vec2_scale(vec2_sub(after->ball.pos, before->ball.pos), 1 / step);
        if (signbit(before->ball.vel.x) && before->ball.vel.x == 0)
            before->ball.vel = after->ball.vel;
    }
}

/* Where balls are told by their order, one that is removed shifts the others, and it cannot be
 * said which is which. A ball that jumps onto the course of the next shows that. */
static bool order_has_shifted(const Interval *interval, const Flight *flight)
{
    const Frame *from = interval->from;
    for (size_t i = 0; i < interval->count && !interval->form->has_ids; i++) {
        const Ball *now = &interval->motions[i].to, *was = &interval->motions[i].from;
        const double step = 2 * vec2_taxicab(now->vel) * flight->step.value;
        if (interval->form->has_velocities
                ? vec2_taxicab(vec2_sub(now->pos, was->pos)) <= step + fmax(now->r, 0)
                : interval->to->count >= from->count)
            continue;
        if (!interval->form->has_velocities || interval->to->count < from->count)
            return true;
        for (size_t j = i > 0 ? i - 1 : 1; j < from->count && j <= i + 8; j++)
            if (j != i && vec2_taxicab(vec2_sub(now->pos, from->balls[j].ball.pos)) <= step &&
                vec2_taxicab(vec2_sub(now->vel, from->balls[j].ball.vel)) <=
                    vec2_taxicab(now->vel) / 4)
                return true;
    }
    return false;
}

static void make_intervals(Examiner *examiner, Frame *frames, size_t count, const FrameForm *form)
{
    size_t balls = 0;
    for (size_t i = 1; i <= count; i++) {
        balls += frames[i].count;
        if (!form->has_velocities)
            take_differences(&frames[i - 1], &frames[i],
                             examiner->stated.settings.given[SETTING_DT]
                                 ? examiner->stated.settings.world.dt
                                 : 1);
    }
    examiner->motions =
        memory_reserve(examiner->motions, &examiner->motion_capacity, balls, sizeof(Motion));
    examiner->intervals =
        memory_reserve(examiner->intervals, &examiner->interval_capacity, count, sizeof(Interval));
    Motion *room = examiner->motions;
    for (size_t i = 0; i < count; i++) {
        examiner->intervals[i] = interval_between(&frames[i], &frames[i + 1], form, room);
        examiner->intervals[i].step.value = examiner->flight.step.value;
        room += examiner->intervals[i].count;
    }
}

static void learn(Examiner *examiner, size_t count)
{
    Interval *intervals = examiner->intervals;
    flight_learn_steps(&examiner->flight, intervals, count);
    examiner->near.pair_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (order_has_shifted(&intervals[i], &examiner->flight))
            intervals[i].count = 0;
        near_find(&examiner->near, &intervals[i]);
        near_learn_walls(&examiner->walls, &intervals[i]);
    }
    for (size_t i = 0; i < count; i++)
        near_find_walls(&examiner->walls, &intervals[i]);
    for (size_t i = 0, first = 0; i < count && examiner->near.pairs;
         first += intervals[i++].pair_count)
        intervals[i].pairs = examiner->near.pairs + first;
    flight_learn_forces(&examiner->flight, intervals, count);
}

/* Gives each ball of the later frame its memory from the earlier one, or an empty one. */
static void carry_memories(Examiner *examiner, const Interval *interval)
{
    const bool later = examiner->frames % 2;
    const BallMemory *before = examiner->memories[!later];
    BallMemory *after = examiner->memories[later] =
        memory_reserve(examiner->memories[later], &examiner->memory_capacities[later],
                       interval->to->count, sizeof *after);
    Motion *motion = interval->motions, *end = motion + interval->count;
    for (size_t i = 0, was = 0; i < interval->to->count; i++) {
        after[i] = (BallMemory){.age = 0};
        if (motion == end || motion->label != &interval->to->balls[i])
            continue;
        while (interval->from->balls[was].id != motion->label->id)
            was++;
        after[i] = before[was];
        motion++->memory = &after[i];
    }
}

/* A ball that is NaN in its first frame has no motion in which to show it. */
static void find_born_nan(Examiner *examiner, const Interval *interval)
{
    const Motion *motion = interval->motions, *end = motion + interval->count;
    for (const FrameBall *ball = interval->to->balls;
         interval->count < interval->to->count && ball < interval->to->balls + interval->to->count;
         ball++) {
        if (motion < end && motion->label == ball)
            motion++;
        else if (!ball_is_sane(&ball->ball))
            incidents_add_finding(&examiner->incidents, interval,
                                  &(Motion){ball, ball->ball, ball->ball, .sane = false}, NULL,
                                  NO_PARTNER,
                                  judge_plain_cause(&examiner->judge, FAULT_NAN, false));
    }
}

void examiner_take(Examiner *examiner, Frame *frames, size_t count, const FrameForm *form)
{
    make_intervals(examiner, frames, count, form);
    learn(examiner, count);
    Incidents *incidents = &examiner->incidents;
    incidents->count = 0;
    for (size_t i = 0; i < count; i++, examiner->frames++) {
        Interval *interval = &examiner->intervals[i];
        const Reading reading = {interval, &examiner->flight, &examiner->walls, incidents};
        const size_t first = incidents->count;
        carry_memories(examiner, interval);
        flight_find_kicks(&examiner->flight, interval);
        contacts_find(&reading, &examiner->judge, &examiner->unjudged);
        for (size_t k = first; k < incidents->count && !form->has_masses; k++)
            examiner->symptoms.masses_differ |= incidents->items[k].judged.hit.blur.before[1].m > 0;
        symptoms_find(&examiner->symptoms, &reading, &examiner->judge, &examiner->unjudged);
        find_born_nan(examiner, interval);
        for (size_t k = first; k < incidents->count; k++)
            incidents->items[k].interval = i;
    }
    rulings_give(examiner, form, examiner->frames - count);
}
