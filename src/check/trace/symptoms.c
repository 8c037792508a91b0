#include "check/trace/symptoms.h"

enum {
    PRESSING_FRAMES = 3, /* in which a pair is pushed apart but does not bounce */
    DRIFT_FRAMES = 16,
    STICKING_TURNS = 4,
    FEWEST_FOR_ENERGY = 30,
};

/* A clamp at the floor changes the energy by some 7% in 600 frames, and that is no fault. */
static const double ENERGY_CLIMB = 0.15;

typedef struct {
    const Reading *reading;
    const Interval *interval;
    Judge *judge;
    Symptoms *symptoms;
} Search;

static TraceRow *report(const Search *search, FaultId fault, const Motion *a, const Motion *b,
                        Partner partner)
{
    const Cause *cause = judge_plain_cause(search->judge, fault,
                                           partner.kind == PARTNER_WALL && fault == FAULT_PARTING);
    return trace_rows_add_finding(search->reading->rows, search->interval, a, b, partner, cause);
}

/* ---- Pairs that did not bounce ---- */

static double closing_at(const Ball *a, const Ball *b)
{
    const Vec2 gap = vec2_sub(b->pos, a->pos);
    return vec2_dot(vec2_sub(a->vel, b->vel), gap) / larger(vec2_length(gap), NUMBER_SMALLEST);
}

/* Engines let balls overlap a little, and leave slow ones alone for a frame or two. */
static bool is_missed(const Search *search, const Motion *a, const Motion *b, bool *pressing)
{
    const double reach = a->from.r + b->from.r,
                 blur = 3 * interval_position_blur(search->interval, a->from.pos);
    const double doubt = 2 * vec2_length(vec2_add(a->doubt, b->doubt)) +
                         vec2_length(vec2_sub(a->from.vel, b->from.vel)) * (0.05 + blur / reach);
    const double depth = -ball_gap(&a->from, &b->from);
    *pressing = closing_at(&a->from, &b->from) > doubt && closing_at(&a->to, &b->to) > doubt &&
                motions_nearest(a, b, search->interval->step.value) < reach - blur &&
                ball_gap(&a->to, &b->to) < reach / 50 + blur;
    const bool lone = a->near == 1 && b->near == 1 && (a->walls | b->walls) == 0;
    return *pressing && lone &&
           (depth > reach / 8 + blur || a->memory->pressing >= PRESSING_FRAMES);
}

static void look_at_pair(const Search *search, Motion *a, Motion *b, Unjudged *unjudged)
{
    const double reach = a->from.r + b->from.r, h = search->interval->step.value;
    bool pressing = false;
    if (is_missed(search, a, b, &pressing))
        report(search, FAULT_MISSED, a, b, BALL_PARTNER(1))->judged.amount =
            ball_gap(&a->from, &b->from);
    a->memory->pressing = pressing ? a->memory->pressing + 2 : a->memory->pressing;

    const bool passed = closing_at(&a->from, &b->from) > 0 && closing_at(&a->to, &b->to) <= 0;
    if (!passed || a->memory->pressing > 0 || search->interval->step.doubt > h / 4)
        return;
    const double nearest =
        motions_nearest(a, b, h) + 1.5 * interval_position_blur(search->interval, a->from.pos);
    if (nearest < reach / 2 && a->memory->age > 1 && b->memory->age > 1)
        report(search, FAULT_TUNNEL, a, b, BALL_PARTNER(1))->judged.amount = nearest;
    else
        unjudged->grazes += nearest < reach;
}

/* Differences of positions hold pushes too, so one turn proves nothing; many in one overlap do. */
static void look_for_sticking(const Search *search, Motion *a, const Motion *b)
{
    const bool overlap = ball_gap(&a->from, &b->from) < 0 && ball_gap(&a->to, &b->to) < 0;
    if (!overlap || a->near > 1 || b->near > 1 || (a->walls | b->walls) != 0 ||
        !motion_is_kicked(a) || !motion_is_kicked(b))
        return;
    a->memory->turned_back += closing_at(&a->from, &b->from) < 0 && closing_at(&a->to, &b->to) > 0;
    if (a->memory->turned_back >= STICKING_TURNS && closing_at(&a->to, &b->to) > 0)
        report(search, FAULT_PARTING, a, b, BALL_PARTNER(1))->judged.judgement.broken =
            laws_of(LAW_PARTING);
}

/* ---- Single balls ---- */

/* Wholly beyond a wall in both frames, and going on. One that bounces late is not. */
static void look_for_escape(const Search *search, const Motion *motion)
{
    const Walls *walls = search->reading->walls;
    BallMemory *memory = motion->memory;
    bool inside = true;
    for (Wall wall = 0; wall < WALL_COUNT && walls->stated; wall++) {
        const double before = wall_toward(wall, motion->from.pos) - walls->offsets[wall];
        const double after = wall_toward(wall, motion->to.pos) - walls->offsets[wall];
        inside = inside && after <= 0;
        if (before <= fmax(motion->to.r, 0) || after <= before || !memory->was_inside ||
            memory->escaped)
            continue;
        report(search, FAULT_ESCAPED, motion, NULL, WALL_PARTNER(wall));
        memory->escaped = true;
    }
    memory->was_inside |= inside;
    memory->escaped &= !inside;
}

/* Off one side and in at the other, at the same velocity, as in many games. */
static bool wraps_around(const Search *search, const Motion *motion, Vec2 jump)
{
    const Walls *walls = search->reading->walls;
    const bool along_x = fabs(jump.x) > fabs(jump.y);
    const double across = walls->offsets[along_x ? WALL_XMAX : WALL_YMAX] +
                          walls->offsets[along_x ? WALL_XMIN : WALL_YMIN];
    return !motion_is_kicked(motion) && vec2_dot(jump, motion->from.vel) < 0 &&
           smaller(fabs(jump.x), fabs(jump.y)) < vec2_taxicab(jump) / 20 &&
           !(vec2_taxicab(jump) < 0.8 * across);
}

/* A pair's own push is judged with its hit. */
static bool is_teleport(const Search *search, const Motion *motion, Vec2 jump)
{
    const Interval *interval = search->interval;
    const double r = fmax(motion->to.r, 0), size = vec2_length(jump);
    const bool in_a_pair = motion->near == 1 && motion->walls == 0 && motion->kicked_near == 1;
    if (size <= r / 2 || in_a_pair || !interval->form->has_velocities)
        return false;
    const double steps = (vec2_length(motion->from.vel) + vec2_length(motion->to.vel)) *
                         larger(interval_longest(interval), search->reading->flight->longest);
    double allowed = r / 2 + 2 * steps + 4 * interval_position_blur(interval, motion->to.pos);
    if (motion->near > 0) /* it may be pushed out of each */
        allowed += motion->near * (r + 2 * fmax(motion->partner != NO_MOTION
                                                    ? interval->motions[motion->partner].to.r
                                                    : r,
                                                0));
    for (Wall wall = 0; wall < WALL_COUNT; wall++) /* it may be put back against a wall */
        if (motion->walls & 1U << wall)
            allowed += r + larger(wall_toward(wall, motion->from.pos) -
                                      search->reading->walls->offsets[wall],
                                  0);
    return size > allowed && !wraps_around(search, motion, jump);
}

/* Rounding for print leaves a ball within a pixel of its course. Rounding what is kept adds up. */
static void look_for_drift(const Search *search, const Motion *motion, Vec2 jump)
{
    BallMemory *memory = motion->memory;
    const Interval *interval = search->interval;
    const bool flying = motion->near == 0 && motion->walls == 0 && !motion_is_kicked(motion) &&
                        vec2_taxicab(jump) < 2;
    memory->drifting = flying && memory->drifting < DRIFT_FRAMES ? memory->drifting + 1 : 0;
    memory->drift = memory->drifting > 0 ? vec2_add(memory->drift, jump) : (Vec2){0, 0};
    const double doubt =
        vec2_taxicab(motion->doubt) * interval->step.value +
        vec2_taxicab(motion->to.vel) * (search->reading->flight->step.doubt + interval->step.doubt);
    const double allowed =
        2 + memory->drifting *
                (doubt + (interval->form->vel.has_fractions ? 0 : 0.5 * interval->step.value));
    if (larger(fabs(memory->drift.x), fabs(memory->drift.y)) <= allowed ||
        search->symptoms->drift_found)
        return;
    search->symptoms->drift_found = true;
    report(search, FAULT_CUT_POSITIONS, motion, NULL, NO_PARTNER)->judged.amount =
        vec2_length(memory->drift);
}

static void look_at_ball(const Search *search, const Motion *motion)
{
    const Interval *interval = search->interval;
    if (!motion->sane && ball_is_sane(&motion->from))
        report(search, FAULT_NAN, motion, NULL, NO_PARTNER);
    if (!motion->sane)
        return;
    look_for_escape(search, motion);
    const Vec2 jump = flight_jump(search->reading->flight, interval, motion);
    if (is_teleport(search, motion, jump))
        report(search, FAULT_TELEPORT, motion, NULL, NO_PARTNER)->judged.amount = vec2_length(jump);
    if (interval->whole && interval->form->has_velocities)
        look_for_drift(search, motion, jump);
    else
        motion->memory->drifting = DRIFT_FRAMES;
}

/* ---- Energy ---- */

static void look_at_energy(const Search *search)
{
    const Flight *flight = search->reading->flight;
    const Interval *interval = search->interval;
    Symptoms *symptoms = search->symptoms;
    const Vec2 gravity = flight_gravity(flight);
    double lowest = 0, total = 0, most = -1, unit = 0;
    for (Wall wall = 0; wall < WALL_COUNT; wall++)
        lowest += wall_toward(wall, gravity) > 0
                      ? wall_toward(wall, gravity) * search->reading->walls->offsets[wall]
                      : 0;
    const Motion *fastest = NULL;
    for (const Motion *motion = interval->motions; motion < interval->motions + interval->count;
         motion++) {
        if (!motion->sane || isinf(motion->to.m))
            continue;
        const double kinetic = ball_kinetic_energy(&motion->to), m = motion->to.m;
        if (!motion_is_stray(motion))
            symptoms->gain += kinetic - m * vec2_dot(motion->from.vel, motion->from.vel) / 2 -
                              m * vec2_dot(gravity, vec2_sub(motion->to.pos, motion->from.pos));
        total += kinetic + m * larger(lowest - vec2_dot(gravity, motion->to.pos), 0);
        unit += m * vec2_dot(motion->doubt, motion->doubt);
        fastest = kinetic > most ? motion : fastest;
        most = larger(kinetic, most);
    }
    const double start = total - symptoms->gain;
    const bool other_forces = (flight->noise[0] + flight->noise[1]) > vec2_length(gravity) / 10;
    if (++symptoms->frames < FEWEST_FOR_ENERGY || !fastest || !isfinite(lowest) || other_forces ||
        symptoms->gain <= ENERGY_CLIMB * start + 100 * unit)
        return;
    symptoms->energy_found = true;
    report(search, FAULT_ENERGY, fastest, NULL, NO_PARTNER)->judged.amount = symptoms->gain / start;
}

static void remember(const Motion *motion)
{
    BallMemory *memory = motion->memory;
    memory->age += memory->age < UINT32_MAX;
    memory->was_kicked = motion_is_kicked(motion);
    memory->has_moved |= vec2_taxicab(motion->from.vel) + vec2_taxicab(motion->to.vel) != 0;
    memory->pressing -= memory->pressing > 0;
    memory->turned_back = motion->near > 0 ? memory->turned_back : 0;
}

void symptoms_find(Symptoms *symptoms, const Reading *reading, Judge *judge, Unjudged *unjudged)
{
    const Interval *interval = reading->interval;
    const Search search = {reading, interval, judge, symptoms};
    for (size_t i = 0; i < interval->pair_count; i++) {
        const NearPair pair = interval->pairs[i];
        Motion *a = &interval->motions[pair.a], *b = &interval->motions[pair.b];
        if (!motion_is_kicked(a) && !motion_is_kicked(b))
            look_at_pair(&search, a, b, unjudged);
        else if (!interval->form->has_velocities)
            look_for_sticking(&search, a, b);
    }
    for (const Motion *motion = interval->motions; motion < interval->motions + interval->count;
         motion++)
        look_at_ball(&search, motion);
    if (!symptoms->energy_found && !symptoms->masses_differ && interval->form->has_velocities)
        look_at_energy(&search);
    for (const Motion *motion = interval->motions; motion < interval->motions + interval->count;
         motion++)
        remember(motion);
}
