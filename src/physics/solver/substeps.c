/* Moves the solver's balls through the substeps of one tick, while their contacts hold them apart.
 * Compare Box2D's contact_solver.c. The formulas use these symbols:
 *
 *     n    the contact's normal, from a to b
 *     s    the separation; negative for an overlap
 *     h    the length of a substep
 *     vn   (v_b - v_a).n, the speed at which a and b move apart
 *     J    Contact.normal_impulse, which is the impulse divided by the reduced mass
 *
 * Because J is already divided by the reduced mass, Box2D's factor normalMass does not appear. */
#include "base/memory.h"
#include "physics/obstacle_map.h"
#include "physics/solver/state.h"

enum { STREAMS = 8 };     /* the list of pairs is solved as this many interleaved parts */
enum { STREAM_LEAD = 6 }; /* in each part, memory is prefetched this many pairs ahead */

/* If two balls close by less than this fraction of the sum of their radii in a tick, their normal
 * hardly turns. */
static const double SLIGHT_STEP = 0.02;

/* ---- One contact ---- */

/* Returns the velocity bias for a separation s:
 *
 *     s > 0:   bias = s / h                                  the balls may just close the gap
 *     s <= 0:  bias = max(bias_rate s, -max_push_speed)      the overlap is pushed apart
 *
 * The first case is a speculative contact. Since bias_rate < 1 / h, one maximum covers both
 * cases. */
static inline double velocity_bias_of(const Solver *solver, double separation)
{
    return larger(larger(separation * (1 / solver->h), separation * solver->bias_rate),
                  -solver->max_push_speed);
}

/* Applies an impulse, given as in J, to both sides of a contact:
 *
 *     v_a -= impulse n m_b / (m_a + m_b)
 *     v_b += impulse n m_a / (m_a + m_b)
 */
static inline void apply_impulse(const Contact *contact, double impulse, BodyState *a, BodyState *b)
{
    const Packed change = pack(contact->normal) * impulse;
    const Packed a_after = a->vel - change * contact->mass_shares[0],
                 b_after = b->vel + change * contact->mass_shares[1];
    a->vel = a_after;
    b->vel = b_after;
}

/* Solves one contact: changes J so that vn approaches -bias. A contact can push but never pull.
 * Box2D computes
 *
 *     J' = max(J - massScale (vn + bias) - impulseScale J, 0)
 *
 * Since impulseScale = 1 - massScale, that is the same as
 *
 *     J' = max(mass_scale (J - bias - vn), 0)
 *
 * The difference J' - J is applied to the balls. */
static inline void solve_contact(const Solver *solver, Contact *contact, double velocity_bias,
                                 double mass_scale, BodyState *a, BodyState *b)
{
    const double parting = along_normal(contact, b->vel - a->vel);
    const double impulse =
        larger(mass_scale * (contact->normal_impulse - velocity_bias - parting), solver->zero);
    apply_impulse(contact, impulse - contact->normal_impulse, a, b);
    contact->normal_impulse = impulse;
}

/* Solves a contact before the balls move. An overlap is a soft contact, and is pushed apart. */
static inline void solve_with_bias(const Solver *solver, Contact *contact, BodyState *a,
                                   BodyState *b)
{
    /* A contact with a gap is rigid, so its mass scale is 1. The table replaces a branch that would
     * be hard to predict. */
    const double mass_scales[] = {solver->mass_scale, 1};
    solve_contact(solver, contact, contact->velocity_bias, mass_scales[contact->velocity_bias > 0],
                  a, b);
}

/* Solves a contact after the balls have moved, as a rigid contact with no push. This removes the
 * velocity that the push added. Also stores the bias for the next substep. */
static inline void relax_contact(const Solver *solver, Contact *contact, BodyState *a, BodyState *b)
{
    contact->velocity_bias = velocity_bias_of(solver, current_separation(contact, a, b));
    solve_contact(solver, contact, larger(contact->velocity_bias, solver->zero), 1, a, b);
}

/* ---- The start of a tick ---- */

/* Sets the normal and the separation of a pair for this tick. The normal is the line of centres at
 * the moment when the balls meet. The present line of centres would stop a fast ball that is going
 * to pass by. */
static void prepare_pair(Contact *contact, const Ball *a, const Ball *b, double dt)
{
    const Vec2 gap = vec2_sub(b->pos, a->pos), step = vec2_scale(vec2_sub(b->vel, a->vel), dt);
    const double reach = a->r + b->r;
    const bool is_slight = -vec2_dot(gap, step) <= SLIGHT_STEP * reach * reach;
    const Vec2 line = is_slight ? gap : vec2_step(gap, step, pair_time_of_impact(gap, step, reach));
    const double length = vec2_length(line);
    contact->normal = length > 0 ? vec2_scale(line, 1 / length) : (Vec2){1, 0};
    contact->separation = vec2_dot(gap, contact->normal) - reach;
}

/* Sets the normal and the separation of a surface contact for this tick. For an obstacle, the
 * normal is taken at the point where the ball meets it. */
static void prepare_surface(Contact *contact, const World *world, const Ball *ball)
{
    const Partner surface = contact_surface(contact);
    if (surface.kind == PARTNER_WALL) {
        contact->normal = wall_normal(surface.wall);
        contact->separation = wall_gap(surface.wall, world->box, ball);
        return;
    }
    const Obstacle *obstacle = obstacle_map_get(world->obstacles, surface.obstacle);
    const Vec2 step = vec2_scale(ball->vel, world->dt);
    const double reach = ball->r + obstacle->r;
    const Vec2 way = vec2_scale(step, obstacle_time_of_impact(obstacle, ball->pos, step, reach));
    const Bearing bearing = obstacle_bearing(obstacle, vec2_add(ball->pos, way));
    contact->normal = bearing.normal;
    contact->separation = bearing.dist + vec2_dot(way, bearing.normal) - reach;
}

/* Sets a contact's bias, and applies its impulse from the last tick (the warm start). Records an
 * Impact if the contact closes fast enough to bounce. `relative` is v_a - v_b. */
static inline void warm_start_contact(Solver *solver, Contact *contact, size_t index, Vec2 relative,
                                      BodyState *b)
{
    const double closing = vec2_dot(relative, contact->normal);
    contact->velocity_bias = velocity_bias_of(solver, contact->separation);
    solver->base.stats.rest_contacts += contact->normal_impulse > 0;
    apply_impulse(contact, contact->normal_impulse, &solver->states[contact->a], b);
    if (closing <= solver->restitution_threshold)
        return;
    solver->impacts = memory_reserve(solver->impacts, &solver->impact_capacity,
                                     solver->impact_count + 1, sizeof(Impact));
    solver->impacts[solver->impact_count++] = (Impact){index, closing, 0};
}

void solver_start_substeps(Solver *solver)
{
    const World *world = &solver->base.world;
    const Ball *balls = solver->balls;
    const ContactList pairs = solver->contacts.pairs, surfaces = solver->contacts.surfaces;
    for (size_t i = 0; i < solver->base.count; i++) {
        solver->previous_vel[i] = pack(balls[i].vel);
        solver->states[i] =
            (BodyState){.vel = pack(vec2_step(balls[i].vel, solver->gravity, solver->h))};
    }
    solver->impact_count = 0;
    for (size_t i = 0; i < pairs.count; i++) {
        prefetch_pair(pairs, i, PAIR_LEAD, balls, sizeof *balls);
        prefetch_pair(pairs, i, PAIR_LEAD, solver->states, sizeof(BodyState));
        Contact *contact = &pairs.items[i];
        const Ball *a = &balls[contact->a], *b = &balls[contact->b];
        prepare_pair(contact, a, b, world->dt);
        warm_start_contact(solver, contact, i, vec2_sub(a->vel, b->vel),
                           &solver->states[contact->b]);
    }
    for (size_t i = 0; i < surfaces.count; i++) {
        Contact *contact = &surfaces.items[i];
        prepare_surface(contact, world, &balls[contact->a]);
        warm_start_contact(solver, contact, pairs.count + i, balls[contact->a].vel,
                           &(BodyState){.vel = {0, 0}});
    }
}

/* ---- A substep ---- */

void solver_take_substep(Solver *solver)
{
    /* A local copy, so the compiler knows that no store changes it. */
    const Solver fixed = *solver;
    const ContactList pairs = fixed.contacts.pairs, surfaces = fixed.contacts.surfaces;
    BodyState *states = fixed.states;

    /* Neighbours in the list often share a ball, so the processor would have to finish one pair
     * before it starts the next. To avoid that wait, the pairs are taken from several parts of the
     * list in turn. */
    const size_t stride = pairs.count / STREAMS + 1;
    Contact *pair = pairs.items;

    /* Add gravity, and warm start. Together they equal the whole change in velocity of the previous
     * substep, so no loop over the contacts is needed: v += v - v_previous. */
    for (size_t i = 0; i < fixed.base.count && fixed.done > 0; i++) {
        const Packed vel = states[i].vel;
        states[i].vel += vel - fixed.previous_vel[i];
        fixed.previous_vel[i] = vel;
    }
    for (size_t first = 0; first < stride; first++)
        for (size_t i = first; i < pairs.count; i += stride) {
            prefetch_pair(pairs, i, STREAM_LEAD, states, sizeof *states);
            solve_with_bias(&fixed, &pair[i], &states[pair[i].a], &states[pair[i].b]);
        }
    for (Contact *contact = surfaces.items; contact < surfaces.items + surfaces.count; contact++)
        solve_with_bias(&fixed, contact, &states[contact->a], &(BodyState){.vel = {0, 0}});
    for (size_t i = 0; i < fixed.base.count; i++)
        states[i].delta_pos += states[i].vel * fixed.h;
    for (size_t first = 0; first < stride; first++)
        for (size_t i = first; i < pairs.count; i += stride) {
            prefetch_pair(pairs, i, STREAM_LEAD, states, sizeof *states);
            relax_contact(&fixed, &pair[i], &states[pair[i].a], &states[pair[i].b]);
        }
    for (Contact *contact = surfaces.items; contact < surfaces.items + surfaces.count; contact++) {
        relax_contact(&fixed, contact, &states[contact->a], &(BodyState){.vel = {0, 0}});
        if (contact->b < WALL_COUNT)
            solver->base.stats.wall_impulse += contact->normal_impulse * fixed.balls[contact->a].m;
    }
    for (Impact *impact = fixed.impacts; impact < fixed.impacts + fixed.impact_count; impact++)
        impact->total_normal_impulse += solver_contact(solver, impact->index)->normal_impulse;
}
