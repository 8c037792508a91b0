/* Gravity and drag act on both balls of a pair alike, so it is all one whether they came before the
 * hit or after, and they are simply taken out of the later velocities. At a wall it matters. */
#include "check/trace/infer.h"

static void set_velocities(const Reading *reading, Hit *hit, int i, const Motion *motion)
{
    const FrameContents *form = reading->interval->form;
    const double blur = interval_velocity_blur(reading->interval, &motion->from),
                 m = motion->from.m;
    hit->logged.after[i].vel = motion->unflown;
    hit->logged.after[i].pos = (Vec2){NAN, NAN}; /* a whole step lies between the two */
    hit->logged.before[i].m = hit->logged.after[i].m = m > 0 ? m : INFINITY;
    hit->blur.before[i].vel = (Vec2){blur, blur};
    hit->blur.before[i].m = m > 0 && isfinite(m) ? precision_blur(&form->m, m) : 0;
    hit->blur.after[i].vel = motion->doubt;
}

static Vec2 gravity_of_step(const Reading *reading)
{
    return vec2_scale(flight_gravity(reading->flight), reading->interval->step.value);
}

/* Against something that gravity does not move, any share of it may have come before the hit. */
static void doubt_gravity(const Reading *reading, Hit *hit, int i, Vec2 pull)
{
    const Vec2 size = {fabs(pull.x), fabs(pull.y)};
    const double share = 0.55 + reading->interval->step.doubt / reading->interval->step.value;
    hit->logged.before[i].vel = vec2_step(hit->logged.before[i].vel, pull, 0.5);
    hit->logged.after[i].vel = vec2_step(hit->logged.after[i].vel, pull, 0.5);
    hit->blur.before[i].vel = vec2_step(hit->blur.before[i].vel, size, share);
    hit->blur.after[i].vel = vec2_step(hit->blur.after[i].vel, size, share);
}

/* Drag may go with the square of the speed, or differ from ball to ball. */
static double slack_of_drag(const Reading *reading, const Motion *motion)
{
    const Estimate *drag = reading->flight->drag;
    return 3 * (fabs(drag[0].value) + fabs(drag[1].value)) * reading->interval->step.value *
           vec2_length(motion->from.vel);
}

/* ---- Walls ---- */

TraceRow *infer_wall(const Reading *reading, const Motion *motion, Wall wall)
{
    TraceRow *incident =
        trace_rows_add(reading->rows, reading->interval, motion, NULL, WALL_PARTNER(wall));
    Hit *hit = &incident->judged.hit;
    set_velocities(reading, hit, 0, motion);
    doubt_gravity(reading, hit, 0,
                  vec2_scale(wall_normal(wall), wall_toward(wall, gravity_of_step(reading))));

    /* The wall lies from one step behind the ball's edge to two ahead, for a loop that looks ahead.
     */
    const double r = motion->from.r,
                 gap = reading->walls->offsets[wall] - wall_toward(wall, motion->from.pos) - r;
    const double step =
        (wall_toward(wall, hit->logged.before[0].vel) + vec2_taxicab(hit->blur.before[0].vel)) *
        interval_longest(reading->interval);
    const double slack = 0.15 * r + 2 * interval_position_blur(reading->interval, motion->from.pos);
    const double behind =
        1.05 * step *
        (flight_step_varies(reading->flight) ? reading->flight->longest / hit->dt : 1);
    incident->judged.amount = gap;
    incident->slack = slack_of_drag(reading, motion);
    incident->off_contact =
        reading->walls->stated && step > 0 && (gap > 2 * step + slack || -gap > behind + slack);
    return incident;
}

void infer_share_of_gravity(TraceRow *incident)
{
    Hit *hit = &incident->judged.hit;
    if (hit->partner.kind != PARTNER_WALL)
        return;
    const Vec2 normal = wall_normal(hit->partner.wall);
    Ball *before = &hit->logged.before[0], *after = &hit->logged.after[0];
    const double most = fabs(vec2_dot(vec2_sub(before->vel, incident->from[0].vel), normal));
    const double wanted =
        -(vec2_dot(after->vel, normal) + hit->logged.e * vec2_dot(before->vel, normal)) /
        (1 + hit->logged.e);
    if (fabs(wanted) > 1.1 * most)
        return;
    before->vel = vec2_step(before->vel, normal, wanted);
    after->vel = vec2_step(after->vel, normal, wanted);
}

/* ---- Pairs ---- */

/* The line of centres, with each ball moved on by so long. */
static Vec2 gap_after(const Motion *a, const Motion *b, double a_time, double b_time)
{
    return vec2_sub(vec2_step(b->from.pos, b->from.vel, b_time),
                    vec2_step(a->from.pos, a->from.vel, a_time));
}

static double angle_between(Vec2 from, Vec2 to)
{
    const Vec2 turned = vec2_rotate_into(to, from);
    return atan2(turned.y, turned.x);
}

/* Either ball may have made any part of its step, so the line of centres ends in a parallelogram.
 */
static void bound_the_line(const Reading *reading, Hit *hit, const Motion *a, const Motion *b)
{
    const double h = interval_longest(reading->interval),
                 blur = 3 * interval_position_blur(reading->interval, a->from.pos);
    const Vec2 middle = gap_after(a, b, h / 2, h / 2);
    double least = 0, most = 0, nearest = motions_nearest(a, b, h), furthest = 0;
    for (int corner = 0; corner < 4; corner++) {
        const Vec2 gap = gap_after(a, b, corner % 2 ? h : 0, corner < 2 ? 0 : h);
        least = smaller(least, angle_between(middle, gap));
        most = larger(most, angle_between(middle, gap));
        nearest = smaller(nearest, vec2_length(gap));
        furthest = larger(furthest, vec2_length(gap));
    }
    const double fall = vec2_length(gravity_of_step(reading)) * h;
    const double doubt = most - least < PI
                             ? (most - least) / 2 + (blur + fall) / larger(nearest, NUMBER_SMALLEST)
                             : PI;
    hit->angle = (Estimate){atan2(middle.y, middle.x) + (least + most) / 2, smaller(doubt, PI)};
    hit->dist = (Estimate){(nearest + furthest) / 2, (furthest - nearest) / 2 + blur};
}

/* Without masses, kicks that are opposite tell their ratio. */
static void infer_masses(Hit *hit, const Vec2 kicks[2], const double doubts[2])
{
    const double sizes[2] = {vec2_length(kicks[0]), vec2_length(kicks[1])};
    if (fabs(sizes[0] - sizes[1]) <= doubts[0] + doubts[1] || vec2_dot(kicks[0], kicks[1]) >= 0 ||
        fabs(vec2_rotate_into(kicks[0], kicks[1]).y) > doubts[0] * sizes[1] + doubts[1] * sizes[0])
        return;
    hit->logged.before[1].m = hit->logged.after[1].m = sizes[0] / sizes[1];
    hit->blur.before[1].m = sizes[0] / sizes[1] * (doubts[0] / sizes[0] + doubts[1] / sizes[1]);
}

/* If the kicks keep momentum and lie along a line that the centres may have had, that is the line.
 */
static bool narrow_the_line(Hit *hit, bool has_masses)
{
    Observation observation = observation_of(hit);
    const Vec2 kicks[2] = {observation_kick(&observation, 0), observation_kick(&observation, 1)};
    const double doubts[2] = {observation_kick_doubt(&observation, 0),
                              observation_kick_doubt(&observation, 1)};
    if (!has_masses && isfinite(hit->logged.before[0].m + hit->logged.before[1].m)) {
        infer_masses(hit, kicks, doubts);
        observation = observation_of(hit);
    }
    const Vec2 kick = observation_relative_kick(&observation);
    const double doubt = (doubts[0] + doubts[1]) / vec2_length(kick), turn = atan(kick.y / kick.x);
    if (!(doubt < hit->angle.doubt && fabs(turn) <= hit->angle.doubt + doubt) ||
        laws_broken(&observation) & laws_of(LAW_MOMENTUM))
        return false;
    /* Of two lines that are both possible, the one on which the kick pushes. */
    const bool flipped = kick.x < 0 && PI - fabs(turn) <= hit->angle.doubt;
    hit->angle = (Estimate){hit->angle.value + turn + (flipped ? PI : 0), doubt};
    return true;
}

/* Puts the balls where they most likely were, for those who want to see it. */
static void place_pair(Hit *hit, const Motion *a, const Motion *b, bool narrowed)
{
    const Vec2 normal = {cos(hit->angle.value), sin(hit->angle.value)}, gap = gap_after(a, b, 0, 0);
    const double h = hit->dt,
                 across = vec2_rotate_into(vec2_sub(a->from.vel, b->from.vel), normal).y;
    const double both =
        across != 0 ? smaller(larger(vec2_rotate_into(gap, normal).y / across, 0), h) : h;
    const double first = ball_gap(&a->from, &b->from) < 0 ? 0 : h;
    const Vec2 times[] = {{first, first}, {both, both}, {h, 0}, {0, h}};
    Vec2 best = times[0];
    double least = INFINITY;
    for (int k = 0; k < (narrowed ? 4 : 1) && least > hit->angle.doubt; k++) {
        const Vec2 line = vec2_rotate_into(gap_after(a, b, times[k].x, times[k].y), normal);
        best = fabs(line.y / line.x) < least ? times[k] : best;
        least = smaller(fabs(line.y / line.x), least);
    }
    hit->logged.before[0].pos = vec2_step(a->from.pos, a->from.vel, best.x);
    hit->logged.before[1].pos = vec2_step(b->from.pos, b->from.vel, best.y);
}

/* As laws_push(), but with a step of flight in the moves, which each ball may have made at its old
 * velocity or its new one, and once more or less. */
static Push push_of(const Reading *reading, const Hit *hit, const Motion *const motions[2],
                    bool narrowed)
{
    const double h = interval_longest(reading->interval),
                 reach = motions[0]->from.r + motions[1]->from.r;
    const double blur = 4 * interval_position_blur(reading->interval, motions[0]->to.pos) +
                        vec2_length(gravity_of_step(reading)) * h;
    const double nearest = hit->dist.value - hit->dist.doubt;
    const Vec2 normal = {cos(hit->angle.value), sin(hit->angle.value)};
    bool sideways = false;
    for (int i = 0; i < 2; i++) {
        const Motion *motion = motions[i];
        const Vec2 jump = flight_jump(reading->flight, reading->interval, motion);
        const double steps = (vec2_length(motion->from.vel) + vec2_length(motion->to.vel)) * h;
        if (vec2_length(jump) > larger(reach - nearest, 0) + 2 * steps + reach / 8 + blur)
            return PUSH_TOO_FAR;
        const double flown = fabs(vec2_rotate_into(motion->from.vel, normal).y) * h;
        sideways |= fabs(vec2_rotate_into(jump, normal).y) >
                    2 * flown + vec2_length(jump) * steps / hit->dist.value + reach / 50 + blur;
    }
    const double dist = vec2_length(vec2_sub(motions[1]->to.pos, motions[0]->to.pos));
    return !narrowed                                             ? PUSH_FINE
           : sideways                                            ? PUSH_SIDEWAYS
           : dist < smaller(nearest, reach) - reach / 100 - blur ? PUSH_DEEPER
                                                                 : PUSH_FINE;
}

/* It has never moved, and hangs in the air or has no mass that says otherwise. */
static bool is_fixed(const Reading *reading, const Motion *motion)
{
    return !motion->memory->has_moved && vec2_taxicab(motion->to.vel) == 0 &&
           (!reading->interval->form->has_masses || vec2_taxicab(gravity_of_step(reading)) > 0);
}

TraceRow *infer_pair(const Reading *reading, const Motion *a, const Motion *b)
{
    TraceRow *incident = trace_rows_add(reading->rows, reading->interval, a, b, BALL_PARTNER(1));
    Hit *hit = &incident->judged.hit;
    const Motion *const motions[2] = {a, b};
    for (int i = 0; i < 2; i++)
        set_velocities(reading, hit, i, motions[i]);
    for (int i = 0; i < 2; i++) {
        if (!is_fixed(reading, motions[i]))
            continue;
        hit->logged.before[i].m = hit->logged.after[i].m = INFINITY;
        hit->blur.before[i].m = 0;
        doubt_gravity(reading, hit, 1 - i, gravity_of_step(reading));
    }
    bound_the_line(reading, hit, a, b);
    const bool narrowed = narrow_the_line(hit, reading->interval->form->has_masses);
    place_pair(hit, a, b, narrowed);
    incident->slack = vec2_length(gravity_of_step(reading)) +
                      larger(slack_of_drag(reading, a), slack_of_drag(reading, b));
    incident->push = push_of(reading, hit, motions, narrowed);

    const double h = interval_longest(reading->interval), reach = a->from.r + b->from.r;
    const double gap =
        smaller(hit->dist.value - hit->dist.doubt, motions_nearest(a, b, 2 * h)) - reach;
    const double steps =
        (vec2_length(a->from.vel) + vec2_length(b->from.vel)) * larger(h, reading->flight->longest);
    incident->judged.amount = gap > 0 ? gap : ball_gap(&a->from, &b->from);
    incident->off_contact = gap > reach / 20 || -ball_gap(&a->from, &b->from) > steps + reach / 8;
    return incident;
}

void infer_add_slack(TraceRow *incident)
{
    Hit *hit = &incident->judged.hit;
    for (int i = 0; i < hit_balls(hit); i++) {
        hit->blur.before[i].vel =
            vec2_step(hit->blur.before[i].vel, (Vec2){1, 1}, incident->slack / 2);
        hit->blur.after[i].vel =
            vec2_step(hit->blur.after[i].vel, (Vec2){1, 1}, incident->slack / 2);
    }
}

bool infer_restitution(const Hit *hit, Estimate *e)
{
    const Observation observation = observation_of(hit);
    const Estimate before = observation_closing(&observation, false),
                   after = observation_closing(&observation, true);
    *e = (Estimate){NAN, NAN};
    if (before.value <= before.doubt ||
        laws_broken(&observation) & (laws_of(LAW_MOMENTUM) | laws_of(LAW_DIRECTION)))
        return false;
    const double value = -after.value / before.value;
    const double doubt =
        (after.doubt + fabs(value) * before.doubt) / (before.value - before.doubt) + FLT_EPSILON;
    if (value >= -doubt && value <= 1 + doubt)
        *e = (Estimate){value, doubt};
    return !isnan(e->value);
}
