#include "check/trace/contacts.h"

enum { MOST_STRAYS_PAIRED = 64, SETTLED_AGE = 3 };

/* A diameter for a radius doubles the distance of a bounce. */
static const double WIDEST_GAP = 1.3; /* of the right distance */

static void link(Motion *motion, const Motion *other, uint32_t index)
{
    if (motion_is_kicked(other) || motion->kicked_near == 0)
        motion->partner = index;
    motion->kicked_near += motion_is_kicked(other);
}

static void link_pair(const Interval *interval, uint32_t a, uint32_t b)
{
    link(&interval->motions[a], &interval->motions[b], b);
    link(&interval->motions[b], &interval->motions[a], a);
}

/* Two balls that are kicked apart at the same time may have bounced with a gap. */
static void pair_strays(const Interval *interval)
{
    uint32_t strays[MOST_STRAYS_PAIRED];
    size_t count = 0;
    for (uint32_t i = 0; i < interval->count && count < MOST_STRAYS_PAIRED; i++) {
        const Motion *a = &interval->motions[i];
        if (!motion_is_stray(a))
            continue;
        for (size_t k = 0; k < count && a->partner == NO_MOTION; k++) {
            const Motion *b = &interval->motions[strays[k]];
            const bool opposed =
                vec2_dot(vec2_sub(a->unflown, a->from.vel), vec2_sub(b->unflown, b->from.vel)) < 0;
            if (b->partner == NO_MOTION && opposed &&
                motions_nearest(a, b, interval_longest(interval)) <
                    (1 + WIDEST_GAP) * (a->from.r + b->from.r))
                link_pair(interval, i, strays[k]);
        }
        strays[count++] = i;
    }
}

/* A bounce tells where the program takes contact to be only if it is the first of that contact. */
static bool is_fresh(const Motion *motion)
{
    return !motion->memory->was_kicked && motion->memory->age >= SETTLED_AGE;
}

/* Engines keep resting balls apart with hops of a few hundredths of a radius. */
static double speed_of_a_hop(double gravity, const Motion *motion)
{
    return sqrt(fmax(0.1 * gravity * motion->from.r, 0));
}

static bool find_pair(const Reading *reading, const Motion *a)
{
    const Motion *motions = reading->interval->motions, *b = &motions[a->partner];
    const bool mutual = motion_is_kicked(b);
    if (mutual ? a->kicked_near > 1 || b->kicked_near > 1
               : a->near > 1 || a->walls != 0 || b->kicked_near > 1)
        return false;
    /* One ball alone may just as well have been stopped or struck by the program. */
    const double reach = a->from.r + b->from.r;
    if (!mutual && !(motions_nearest(a, b, interval_longest(reading->interval)) < reach &&
                     vec2_taxicab(a->to.vel) > 0))
        return false;
    if (mutual && b < a)
        return true;
    TraceRow *incident = infer_pair(reading, a < b ? a : b, a < b ? b : a);
    const double hop = speed_of_a_hop(vec2_length(flight_gravity(reading->flight)), a);
    const bool resting = vec2_length(vec2_sub(a->from.vel, b->from.vel)) < hop &&
                         vec2_length(vec2_sub(a->to.vel, b->to.vel)) < hop;
    incident->trust = a->near <= 1 && b->near <= 1 && (a->walls | b->walls) == 0 && !resting
                          ? TRUST_LONE
                          : TRUST_IF_RIGHT;
    incident->off_contact =
        incident->off_contact && incident->trust == TRUST_LONE && is_fresh(a) && is_fresh(b);
    return true;
}

/* Of a ball that is near walls, the one that it must have hit. A stray that turns around along x or
 * y may have hit one that is not where it seems. */
static bool choose_wall(const Motion *motion, Wall *wall)
{
    unsigned walls = motion->walls;
    const bool one_axis = motion->kicked[0] != motion->kicked[1];
    const unsigned on_axis =
        motion->kicked[0] ? 1U << WALL_XMIN | 1U << WALL_XMAX : 1U << WALL_YMIN | 1U << WALL_YMAX;
    for (Wall each = 0; each < WALL_COUNT && one_axis && !(motion->walls & on_axis); each++)
        if (on_axis & 1U << each && wall_toward(each, motion->from.vel) > 0 &&
            wall_toward(each, motion->unflown) < 0)
            walls |= 1U << each;
    if (one_axis && walls & on_axis)
        walls &= on_axis;
    for (*wall = 0; *wall < WALL_COUNT; (*wall)++)
        if (walls == 1U << *wall)
            return true;
    return false;
}

/* What is left of a bounce under gravity is a shiver, in which nothing can be told. */
static bool lies_on(const Reading *reading, const Motion *motion, Wall wall)
{
    const Vec2 gravity = flight_gravity(reading->flight);
    const double pull = wall_toward(wall, gravity), h = interval_longest(reading->interval);
    const double shiver =
        larger(larger(2.5 * pull, vec2_length(gravity)) * h, speed_of_a_hop(pull, motion));
    const double speed =
        larger(fabs(wall_toward(wall, motion->from.vel)), fabs(wall_toward(wall, motion->to.vel)));
    return speed <= larger(shiver, reading->flight->speed / 1000);
}

static bool find_wall(const Reading *reading, const Motion *motion)
{
    Wall wall = WALL_XMIN;
    for (Wall each = 0; each < WALL_COUNT; each++)
        if (motion->walls == 1U << each && lies_on(reading, motion, each))
            return true;
    if (!choose_wall(motion, &wall))
        return false;
    if (lies_on(reading, motion, wall))
        return true;
    TraceRow *incident = infer_wall(reading, motion, wall);
    const bool alone = motion->near == 0 && (motion->walls & ~(1U << wall)) == 0;
    const bool stopped = vec2_taxicab(motion->to.vel) == 0; /* as programs do to slow balls */
    incident->trust = alone && motion->walls != 0 && !stopped ? TRUST_LONE : TRUST_IF_RIGHT;
    incident->off_contact = incident->off_contact && alone && is_fresh(motion) &&
                            incident->judged.amount <
                                WIDEST_GAP * motion->from.r +
                                    fabs(wall_toward(wall, motion->from.vel)) * 2 * incident->step;
    return true;
}

/* In a corner, each part of the velocity has its own wall. */
static bool find_walls(const Reading *reading, const Motion *motion)
{
    const unsigned sides = motion->walls & (1U << WALL_XMIN | 1U << WALL_XMAX),
                   ends = motion->walls & ~sides;
    if (!sides || !ends || !motion->kicked[0] || !motion->kicked[1] || motion->near > 0)
        return find_wall(reading, motion);
    Motion x = *motion, y = *motion;
    x.walls = sides;
    x.kicked[1] = false;
    x.unflown.y = motion->from.vel.y;
    y.walls = ends;
    y.kicked[0] = false;
    y.unflown.x = motion->from.vel.x;
    /* Only a ball that turns around at both has hit both; friction changes the other part too. */
    if (motion->unflown.x * motion->from.vel.x >= 0 || motion->unflown.y * motion->from.vel.y >= 0)
        return false;
    const bool side = find_wall(reading, &x), end = find_wall(reading, &y);
    return side && end;
}

void contacts_find(const Reading *reading, Judge *judge, Unjudged *unjudged)
{
    const Interval *interval = reading->interval;
    for (size_t i = 0; i < interval->pair_count; i++)
        link_pair(interval, interval->pairs[i].a, interval->pairs[i].b);
    pair_strays(interval);

    const Motion *first_left = NULL;
    size_t left = 0;
    for (const Motion *motion = interval->motions; motion < interval->motions + interval->count;
         motion++) {
        if (!motion_is_kicked(motion) ||
            (motion->partner != NO_MOTION && find_pair(reading, motion)) ||
            (motion->kicked_near == 0 && find_walls(reading, motion)))
            continue;
        *(motion_is_stray(motion) ? &unjudged->strays : &unjudged->crowded) += 1;
        first_left = first_left ? first_left : motion;
        left++;
    }
    if (first_left)
        trace_rows_add_finding(reading->rows, interval, first_left, NULL, NO_PARTNER,
                               judge_plain_cause(judge, FAULT_UNJUDGED, false))
            ->judged.amount = (double)left;
}
