/* Every fit starts from medians, since some samples always hold a hit. */
#include "check/trace/flight.h"

#include "base/memory.h"

#include <float.h>

enum { FEWEST_ALONE = 8, STEP_WITNESSES = 9 };

static FlightSample sample_of(const Interval *interval, const Motion *motion)
{
    return (FlightSample){motion->from.vel, vec2_sub(motion->to.vel, motion->from.vel),
                          vec2_sub(motion->to.pos, motion->from.pos), interval->step.value,
                          interval_velocity_blur(interval, &motion->to)};
}

static size_t count_of(const FlightSamples *samples)
{
    return samples->added < FLIGHT_SAMPLES ? samples->added : FLIGHT_SAMPLES;
}

typedef bool Chooser(const Motion *motion);

/* Moving, and not turned much: most of these are in free flight. */
static bool is_smooth(const Motion *motion)
{
    const Vec2 change = vec2_sub(motion->to.vel, motion->from.vel);
    return motion->sane &&
           4 * vec2_dot(change, change) < vec2_dot(motion->from.vel, motion->from.vel) &&
           vec2_dot(vec2_sub(motion->to.pos, motion->from.pos), motion->from.vel) > 0;
}

static bool is_alone(const Motion *motion)
{
    return motion->sane && motion->near == 0 && motion->walls == 0 &&
           vec2_taxicab(motion->to.vel) > 0;
}

/* Adds samples from all over the intervals. */
static void gather(FlightSamples *samples, const Interval *intervals, size_t count,
                   Chooser *chooses)
{
    size_t total = 0, passed = 0, taken = 0;
    for (int round = 0; round < 2; round++) {
        for (const Interval *interval = intervals; interval < intervals + count; interval++) {
            for (const Motion *motion = interval->motions;
                 motion < interval->motions + interval->count; motion++) {
                if (!chooses(motion))
                    continue;
                total += round == 0;
                if (round == 0 || passed++ * FLIGHT_SAMPLES < taken * total)
                    continue;
                samples->items[samples->added++ % FLIGHT_SAMPLES] = sample_of(interval, motion);
                taken++;
            }
        }
    }
}

/* ---- The step ---- */

static double step_of(const FlightSample *sample, double lead)
{
    const Vec2 vel = vec2_step(sample->vel, sample->change, lead);
    return vec2_dot(sample->move, vel) / vec2_dot(vel, vel);
}

/* The median, with the spread around it for its doubt. */
static Estimate middle_of(double *values, size_t count)
{
    const double middle = estimate_quantile(values, count, 0.5);
    for (size_t i = 0; i < count; i++)
        values[i] = fabs(values[i] - middle);
    return (Estimate){middle, estimate_quantile(values, count, 0.75)};
}

/* A move lies along v + lead (v' - v), whatever the step. Where that does not tell, as on a
 * straight path, the lead is the one that makes the steps most alike. */
static double fit_lead(const FlightSample *samples, size_t count)
{
    double values[FLIGHT_SAMPLES];
    size_t told = 0;
    for (const FlightSample *sample = samples; sample < samples + count; sample++)
        if (fabs(vec2_cross(sample->move, sample->change)) >
            10 * sample->blur * vec2_length(sample->move))
            values[told++] =
                -vec2_cross(sample->move, sample->vel) / vec2_cross(sample->move, sample->change);
    if (4 * told > count)
        return smaller(larger(estimate_quantile(values, told, 0.5), 0), 1);
    double best = 1, least = INFINITY;
    for (int halves = 2; halves >= 0; halves--) {
        for (size_t i = 0; i < count; i++)
            values[i] = step_of(&samples[i], halves / 2.0);
        const double spread = middle_of(values, count).doubt;
        best = spread < least / 2 ? halves / 2.0 : best;
        least = smaller(least, spread);
    }
    return best;
}

static void fit_step(Flight *flight)
{
    const size_t count = count_of(&flight->moving);
    const FlightSample *samples = flight->moving.items;
    double values[FLIGHT_SAMPLES];
    flight->lead = fit_lead(samples, count);
    for (size_t i = 0; i < count; i++)
        values[i] = vec2_length(samples[i].vel);
    flight->speed = estimate_quantile(values, count, 0.8);
    for (size_t i = 0; i < count; i++)
        values[i] = step_of(&samples[i], flight->lead);
    const Estimate middle = middle_of(values, count);
    double sum = 0, weights = 0;
    for (size_t i = 0; i < count; i++) {
        const double step = step_of(&samples[i], flight->lead),
                     weight = vec2_taxicab(samples[i].move);
        if (fabs(step - middle.value) > 3 * middle.doubt)
            continue;
        sum += weight * step;
        weights += weight;
    }
    if (sum / weights >= NUMBER_SMALLEST && sum / weights <= NUMBER_LARGEST)
        flight->step = (Estimate){sum / weights, 4 * middle.doubt / sqrt((double)count) +
                                                     FLT_EPSILON * sum / weights};
}

bool flight_step_varies(const Flight *flight)
{
    return 10 * flight->odd_steps > flight->steps;
}

/* One ball that is pushed or put somewhere else must not pass for a long frame. */
static Estimate measure_step(Flight *flight, const Interval *interval)
{
    double steps[STEP_WITNESSES], doubts[STEP_WITNESSES];
    size_t count = 0;
    for (size_t i = 0; i < interval->count && count < STEP_WITNESSES; i++) {
        const Motion *motion = &interval->motions[i];
        if (!is_smooth(motion))
            continue;
        const FlightSample sample = sample_of(interval, motion);
        /* A ball that shivers or slides on a wall does not move as its velocity says. */
        const Vec2 vel = vec2_step(sample.vel, sample.change, flight->lead);
        const double aside =
            0.01 * vec2_length(sample.move) + 2 * interval_position_blur(interval, motion->to.pos);
        if (vec2_length(vel) < flight->speed / 5 ||
            fabs(vec2_cross(sample.move, vel)) > aside * vec2_length(vel))
            continue;
        steps[count] = step_of(&sample, flight->lead);
        doubts[count++] =
            3 *
            (interval_position_blur(interval, motion->to.pos) + sample.blur * flight->step.value) /
            vec2_length(sample.vel);
    }
    const Estimate usual = {flight->step.value, flight_step_varies(flight) ? flight->longest : 0};
    if (count == 0)
        return usual;
    const double doubt = estimate_quantile(doubts, count, 0.5),
                 least = estimate_quantile(steps, count, 0.34);
    const double step = estimate_quantile(steps, count, 0.5);
    const bool odd = fabs(step - usual.value) > doubt + 0.02 * usual.value && step > 0;
    const bool agreed = step - least <= doubt + 0.02 * step;
    flight->steps++;
    flight->odd_steps += odd && agreed;
    if (!agreed || !(odd || flight_step_varies(flight)) ||
        (count == 1 && !flight_step_varies(flight)))
        return usual;
    flight->shortest = flight->longest > 0 ? smaller(flight->shortest, step) : step;
    flight->longest = larger(flight->longest, step);
    return (Estimate){step, doubt};
}

void flight_learn_steps(Flight *flight, Interval *intervals, size_t count)
{
    const size_t known = flight->moving.added;
    if (known < FLIGHT_SAMPLES)
        gather(&flight->moving, intervals, count, is_smooth);
    if (flight->moving.added > known)
        fit_step(flight);
    /* The first round only learns whether the step varies. */
    for (int round = flight->steps > FLIGHT_SAMPLES; round < 2; round++)
        for (Interval *interval = intervals; interval < intervals + count; interval++)
            interval->step = measure_step(flight, interval);
}

/* ---- Gravity and drag ---- */

typedef struct {
    double v[FLIGHT_SAMPLES], a[FLIGHT_SAMPLES]; /* speed and acceleration, on one axis */
    size_t count;
    double blur; /* of a */
} Points;

static double miss_of(const Points *points, size_t i, double gravity, double drag)
{
    return fabs(points->a[i] - gravity + drag * points->v[i]);
}

static double quantile_of_misses(const Points *points, double gravity, double drag, double share)
{
    double misses[FLIGHT_SAMPLES];
    for (size_t i = 0; i < points->count; i++)
        misses[i] = miss_of(points, i, gravity, drag);
    return estimate_quantile(misses, points->count, share);
}

/* Theil and Sen's line: the median slope between points, and the median height above that. */
static void fit_roughly(const Points *points, double *gravity, double *drag)
{
    double values[FLIGHT_SAMPLES];
    size_t slopes = 0;
    for (size_t i = 0, j = points->count / 3; i < points->count; i++, j = (j + 1) % points->count)
        if (points->v[i] != points->v[j])
            values[slopes++] = (points->a[j] - points->a[i]) / (points->v[i] - points->v[j]);
    *drag = 2 * slopes > points->count ? estimate_quantile(values, slopes, 0.5) : 0;
    for (size_t i = 0; i < points->count; i++)
        values[i] = points->a[i] + *drag * points->v[i];
    *gravity = estimate_quantile(values, points->count, 0.5);
}

/* Least squares, on the points near the rough line. What is within its doubt of 0 is 0. */
static void fit_line(const Points *points, Estimate *gravity, Estimate *drag)
{
    double g = 0, k = 0, n = 0, v = 0, a = 0, vv = 0, va = 0;
    fit_roughly(points, &g, &k);
    const double spread = quantile_of_misses(points, g, k, 0.75) + points->blur;
    for (size_t i = 0; i < points->count; i++) {
        if (miss_of(points, i, g, k) > 3 * spread)
            continue;
        n++;
        v += points->v[i];
        a += points->a[i];
        vv += points->v[i] * points->v[i];
        va += points->v[i] * points->a[i];
    }
    const double variance = vv - v * v / n;
    *drag = variance > 1e-9 * vv
                ? (Estimate){(v * a / n - va) / variance, 3 * spread / sqrt(variance)}
                : (Estimate){0, 0};
    drag->value = fabs(drag->value) > drag->doubt ? drag->value : 0;
    *gravity =
        (Estimate){(a + drag->value * v) / n,
                   3 * spread / sqrt(n) + (drag->value != 0 ? drag->doubt * fabs(v) / n : 0)};
    gravity->value = fabs(gravity->value) > gravity->doubt ? gravity->value : 0;
}

static void fit_forces(Flight *flight, const FlightSamples *samples, bool all_alone)
{
    Points points = {.count = count_of(samples)};
    for (int axis = 0; axis < 2 && points.count > 0; axis++) {
        double blurs[FLIGHT_SAMPLES];
        for (size_t i = 0; i < points.count; i++) {
            const FlightSample *sample = &samples->items[i];
            points.v[i] = vec2_part(sample->vel, axis);
            points.a[i] = vec2_part(sample->change, axis) / sample->step;
            blurs[i] = 2 * sample->blur / sample->step;
        }
        points.blur = estimate_quantile(blurs, points.count, 0.9);
        fit_line(&points, &flight->gravity[axis], &flight->drag[axis]);
        const double miss =
            quantile_of_misses(&points, flight->gravity[axis].value, flight->drag[axis].value,
                               all_alone && points.count > 50 ? 0.9 : 0.5);
        flight->noise[axis] = 4 * larger(miss - points.blur, 0);
    }
}

void flight_learn_forces(Flight *flight, const Interval *intervals, size_t count)
{
    const size_t known = flight->alone.added;
    gather(&flight->alone, intervals, count, is_alone);
    if (flight->alone.added >= FEWEST_ALONE && flight->alone.added > known)
        fit_forces(flight, &flight->alone, true);
    if (flight->alone.added >= FEWEST_ALONE)
        return;
    FlightSamples smooth = {.added = 0};
    gather(&smooth, intervals, count, is_smooth);
    fit_forces(flight, &smooth, false);
}

/* ---- Using the fit ---- */

void flight_find_kicks(const Flight *flight, Interval *interval)
{
    const double h = interval->step.value;
    for (Motion *motion = interval->motions; motion < interval->motions + interval->count;
         motion++) {
        if (!motion->sane)
            continue;
        /* A ball that stays put is held by something, or is one that gravity does not move. */
        const bool still = vec2_taxicab(motion->from.vel) + vec2_taxicab(motion->to.vel) == 0;
        const double blur = larger(interval_velocity_blur(interval, &motion->from),
                                   interval_velocity_blur(interval, &motion->to));
        double unflown[2], doubt[2];
        for (int axis = 0; axis < 2; axis++) {
            const Estimate g = flight->gravity[axis], k = flight->drag[axis];
            const double before = vec2_part(motion->from.vel, axis),
                         after = vec2_part(motion->to.vel, axis);
            unflown[axis] = still ? 0 : (after - g.value * h) / larger(1 - k.value * h, 0.1);
            doubt[axis] = blur + (flight->noise[axis] + g.doubt + k.doubt * fabs(after)) * h +
                          fabs(g.value - k.value * after) * interval->step.doubt;
            motion->kicked[axis] = fabs(unflown[axis] - before) > 2.5 * doubt[axis];
        }
        motion->unflown = (Vec2){unflown[0], unflown[1]};
        motion->doubt = (Vec2){doubt[0], doubt[1]};
    }
}

Vec2 flight_jump(const Flight *flight, const Interval *interval, const Motion *motion)
{
    const Vec2 forces = vec2_sub(motion->to.vel, motion->unflown);
    const Vec2 vel = vec2_step(motion->from.vel, forces, flight->lead);
    return vec2_step(vec2_sub(motion->to.pos, motion->from.pos), vel, -interval->step.value);
}
