#include "check/trace/trace_judge.h"

#include "base/memory.h"
#include "check/trace/rulings.h"
#include "physics/path.h"

#include <stdlib.h>
#include <string.h>

TraceJudge *trace_judge_create(const Stated *stated)
{
    TraceJudge *examiner = memory_new(1, sizeof *examiner);
    const Settings *settings = &stated->settings;
    examiner->stated = *stated;
    examiner->flight.step.value = settings->given[SETTING_DT] ? settings->world.dt : 1;
    examiner->walls = near_start_walls(settings->given[SETTING_BOX] ? &settings->world.box : NULL);
    examiner->summary = summary_create();
    for (int i = 0; i < 2; i++)
        examiner->bounces[i] = (Bounces){.steady = NAN, .least = INFINITY, .most = -INFINITY};
    return examiner;
}

void trace_judge_destroy(TraceJudge *examiner)
{
    near_free(&examiner->near);
    free(examiner->summary);
    free(examiner->rows.items);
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

double trace_judge_damping(const TraceJudge *examiner)
{
    const Flight *flight = &examiner->flight;
    const Estimate drag = flight->drag[fabs(flight->drag[1].value) > fabs(flight->drag[0].value)];
    const double h = flight->step.value, loss = drag.value * h;
    return 1 - estimate_shortest((Estimate){loss, larger(drag.doubt * h, 1e-3 * fabs(loss))});
}

/* Within what a scene allows. */
static double restitution_or(const TraceJudge *examiner, bool at_wall, double otherwise)
{
    return smaller(larger(trace_judge_restitution(examiner, at_wall, otherwise), 0), 1);
}

World trace_judge_world(const TraceJudge *examiner)
{
    const Settings *settings = &examiner->stated.settings;
    const Flight *flight = &examiner->flight;
    const double damping = larger(trace_judge_damping(examiner), 0.1), undamped = 1 / damping;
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

/* A ball whose velocity was not printed keeps the one that it had, or in its first frame takes the
 * next. If the trace has none at all, it is the one that brought the ball there. */
static void fill_in_velocities(Frame *from, Frame *to, double usual_step, bool has_velocities)
{
    const double step = to->t > from->t
                            ? to->t - from->t
                            : usual_step * larger((double)to->number - (double)from->number, 1);
    FrameBall *before = from->balls, *end = from->balls + (to->restarts ? 0 : from->count);
    for (FrameBall *after = to->balls; after < to->balls + to->count; after++) {
        while (before < end && before->id < after->id)
            before++;
        after->lacks_velocity |= !has_velocities;
        if (after->lacks_velocity)
            after->ball.vel = (Vec2){0, 0};
        if (before == end || before->id != after->id)
            continue;
        if (after->lacks_velocity) {
            const Vec2 move = vec2_sub(after->ball.pos, before->ball.pos);
            after->ball.vel = has_velocities ? before->ball.vel : vec2_scale(move, 1 / step);
            after->lacks_velocity = has_velocities && before->lacks_velocity;
        }
        if (before->lacks_velocity)
            before->ball.vel = after->ball.vel;
    }
}

static void make_intervals(TraceJudge *examiner, Frame *frames, size_t count,
                           const FrameContents *form)
{
    size_t balls = 0;
    for (size_t i = 1; i <= count; i++) {
        balls += frames[i].count;
        fill_in_velocities(
            &frames[i - 1], &frames[i],
            examiner->stated.settings.given[SETTING_DT] ? examiner->stated.settings.world.dt : 1,
            form->has_velocities);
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

static void learn(TraceJudge *examiner, size_t count)
{
    Interval *intervals = examiner->intervals;
    flight_learn_steps(&examiner->flight, intervals, count);
    examiner->near.pair_count = 0;
    for (size_t i = 0; i < count; i++) {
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
static void carry_memories(TraceJudge *examiner, const Interval *interval)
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
static void find_born_nan(TraceJudge *examiner, const Interval *interval)
{
    const Motion *motion = interval->motions, *end = motion + interval->count;
    for (const FrameBall *ball = interval->to->balls;
         interval->count < interval->to->count && ball < interval->to->balls + interval->to->count;
         ball++) {
        if (motion < end && motion->label == ball)
            motion++;
        else if (!ball_is_sane(&ball->ball))
            trace_rows_add_finding(
                &examiner->rows, interval, &(Motion){ball, ball->ball, ball->ball, .sane = false},
                NULL, NO_PARTNER, judge_plain_cause(&examiner->judge, FAULT_NAN, false));
    }
}

void trace_judge_take(TraceJudge *examiner, Frame *frames, size_t count, const FrameContents *form)
{
    make_intervals(examiner, frames, count, form);
    learn(examiner, count);
    TraceRows *incidents = &examiner->rows;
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

Learnt trace_judge_learnt(const TraceJudge *judge)
{
    const bool varies = flight_step_varies(&judge->flight);
    return (Learnt){
        trace_judge_world(judge),
        varies ? judge->flight.shortest : 0,
        varies ? judge->flight.longest : 0,
        trace_judge_damping(judge),
        0,
        {trace_judge_restitution(judge, false, NAN), trace_judge_restitution(judge, true, NAN)},
        {NAN, NAN},
        {NAN, NAN},
        1,
        NAN,
        -1,
        judge->unjudged.crowded,
        judge->unjudged.grazes};
}
