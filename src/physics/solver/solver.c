/* The solver engine. It works as game engines do: it is Erin Catto's soft step from Box2D 3,
 * reduced to discs without friction or spin. Each tick:
 *
 *     find the contacts, and give each contact its normal and its separation
 *     in each of four or more substeps:
 *         add gravity, and warm start: apply the impulses of the previous substep again
 *         solve each contact once, as a stiff spring that pushes overlapping balls apart
 *         move the balls
 *         relax: solve each contact again without that push, so that it leaves no velocity
 *     shorten any move that would take a ball through something
 *     apply restitution to each contact that closed fast, and report it as a collision
 *
 * The first tick begins by moving apart any balls that overlap at the start.
 *
 * The present stage is stored in the Solver, so that the engine can pause between any two
 * stages. */
#include "base/memory.h"
#include "physics/path.h"
#include "physics/solver/state.h"

#include <stdlib.h>

/* A pile is stiff only if a substep is much shorter than sqrt(r/g). So a long tick gets more
 * substeps. */
enum { FEWEST_SUBSTEPS = 4, MOST_SUBSTEPS = 32 };
static const double LONGEST_SUBSTEP = 0.02; /* as a fraction of sqrt(r/g) */

/* The balls are sorted in memory again after each ball has had this many new fat bounds, on
 * average. A new order shakes a pile a little. With this rule, a settled pile is never sorted
 * again. */
enum { RENEWALS_BEFORE_REORDER = 24 };

/* Balls that still overlap after this many rounds have too little room. The soft contacts then deal
 * with them. */
enum { MOST_SEPARATING_ROUNDS = 6000 };

/* A soft contact is a damped spring. Its period is four substeps, so omega h = 2 pi / 4. Its
 * damping ratio, zeta, is 10. */
static const double OMEGA_H = 2 * PI / 4, DAMPING_RATIO = 10;

/* In one substep, a contact reduces an overlap by at most this fraction of a radius. */
static const double MAX_PUSH_PER_SUBSTEP = 0.025;

/* The restitution threshold is max(REST_SPEEDS * rest speed, TICKS_OF_GRAVITY * g * dt). */
static const double REST_SPEEDS = 3, TICKS_OF_GRAVITY = 2;

static const double ENERGY_ROUNDING = 1e-12; /* as a fraction of the total energy */

/* ---- Energy ---- */

typedef struct {
    double kinetic, potential;
} Energy;

static Energy energy_of(const World *world, const Ball *balls, size_t count)
{
    const Vec2 lowest = world_lowest_corner(world);
    Energy energy = {0, 0};
    for (const Ball *ball = balls; ball < balls + count; ball++) {
        energy.kinetic += ball_kinetic_energy(ball);
        energy.potential += ball->m * vec2_dot(world->gravity, vec2_sub(lowest, ball->pos));
    }
    return energy;
}

/* Slows all balls if the total energy is above its limit, which is the energy at the start:
 *
 *     v *= sqrt((limit - potential energy) / kinetic energy)
 *
 * One pass over the contacts is only approximate. So wedged balls, or a tick that is far too long
 * for the scene, can add energy. Balls that were pressed upward keep their height: the limit rises
 * to the potential energy if that is higher. */
static void limit_energy(Solver *solver)
{
    const Energy energy = energy_of(&solver->base.world, solver->balls, solver->base.count);
    solver->energy_limit = larger(solver->energy_limit, energy.potential);
    if (energy.kinetic + energy.potential <=
        solver->energy_limit + ENERGY_ROUNDING * fabs(solver->energy_limit))
        return;
    const double factor = sqrt((solver->energy_limit - energy.potential) / energy.kinetic);
    for (size_t i = 0; i < solver->base.count; i++)
        solver->balls[i].vel = vec2_scale(solver->balls[i].vel, factor);
}

/* ---- The stages ---- */

static void begin_stage(Solver *solver, SolverStage stage)
{
    solver->stage = stage;
    solver->done = 0;
}

static void begin_finding_contacts(Solver *solver, Budget *budget)
{
    contact_set_begin_update(&solver->contacts, &solver->base.world, solver->balls, budget);
    begin_stage(solver, STAGE_FINDING_CONTACTS);
}

/* Starts a search for contacts with dt = 0, which finds only things that are already close. */
static void list_overlaps(Solver *solver, Budget *budget)
{
    World still = solver->base.world;
    still.dt = 0;
    contact_set_begin_update(&solver->contacts, &still, solver->balls, budget);
}

static void begin_tick(Solver *solver, Budget *budget)
{
    if (solver->tick == 1 ||
        solver->contacts.renewals > RENEWALS_BEFORE_REORDER * solver->base.count) {
        contact_set_reorder(&solver->contacts, &solver->base.world, solver->balls, solver->ids);
        for (BallId i = 0; i < solver->base.count; i++)
            solver->indices[solver->ids[i]] = i;
    }
    solver->tick++;
    solver->base.time = (double)solver->tick * solver->base.world.dt;
    for (size_t i = 0; i < solver->base.count && solver->damping < 1; i++)
        solver->balls[i].vel = vec2_scale(solver->balls[i].vel, solver->damping);
    if (solver->tick == 1) {
        list_overlaps(solver, budget);
        begin_stage(solver, STAGE_SEPARATING);
    } else {
        begin_finding_contacts(solver, budget);
    }
}

/* Does one round of moving overlapping balls apart. After the last round, the first tick continues
 * with a new set of contacts. */
static void continue_separating(Solver *solver, Budget *budget)
{
    *budget -= (Budget)(solver->base.count + solver->contacts.pairs.count) / 16;
    if (solver_separate(solver) && ++solver->done < MOST_SEPARATING_ROUNDS) {
        list_overlaps(solver, budget);
        return;
    }
    contact_set_free(&solver->contacts);
    solver->contacts = contact_set_create(&solver->base.world, solver->balls, solver->base.count);
    begin_finding_contacts(solver, budget);
}

static StopReason solver_advance(Engine *engine, EngineTime limit, Budget *budget,
                                 Collision *collision)
{
    Solver *solver = (Solver *)engine;
    for (; solver->stage != STAGE_BETWEEN_TICKS || solver->tick < limit.tick; --*budget) {
        if (*budget <= 0)
            return STOP_BUDGET;
        if (solver->stage == STAGE_BETWEEN_TICKS) {
            begin_tick(solver, budget);
        } else if (solver->stage == STAGE_SEPARATING) {
            if (!contact_set_continue_update(&solver->contacts, &engine->world, solver->balls,
                                             budget))
                return STOP_BUDGET;
            continue_separating(solver, budget);
        } else if (solver->stage == STAGE_FINDING_CONTACTS) {
            if (!contact_set_continue_update(&solver->contacts, &engine->world, solver->balls,
                                             budget))
                return STOP_BUDGET;
            solver_start_substeps(solver);
            begin_stage(solver, STAGE_SUBSTEPS);
        } else if (solver->stage == STAGE_SUBSTEPS && solver->done < solver->substeps) {
            solver_take_substep(solver);
            solver->done++;
            *budget -= (Budget)(engine->count + solver->contacts.pairs.count) / 16;
        } else if (solver->stage == STAGE_SUBSTEPS) {
            solver_end_substeps(solver);
            begin_stage(solver, STAGE_SWEEPING);
        } else if (solver->stage == STAGE_SWEEPING && solver_stop_at_balls(solver, budget)) {
            solver->done++;
        } else if (solver->stage == STAGE_SWEEPING) {
            solver_move_balls(solver);
            begin_stage(solver, STAGE_RESTITUTION);
        } else if (solver->done == solver->impact_count) {
            limit_energy(solver);
            solver->stage = STAGE_BETWEEN_TICKS;
        } else if (solver_apply_restitution(solver, &solver->impacts[solver->done++], collision)) {
            --*budget;
            return STOP_EVENT;
        }
    }
    return STOP_GOAL;
}

/* ---- Reading the state ---- */

static void solver_balls(const Engine *engine, BallId first, size_t count, double t, Ball *balls)
{
    (void)t;
    const Solver *solver = (const Solver *)engine;
    for (size_t i = 0; i < count; i++)
        balls[i] = solver->balls[solver->indices[first + i]];
}

/* Returns the strongest forces on a ball in the latest substep. The reduced mass is mass_shares[0]
 * * m_a, and
 *
 *     force = normal_impulse * reduced mass / h
 */
static BallForces solver_forces(const Engine *engine, BallId id)
{
    const Solver *solver = (const Solver *)engine;
    const size_t pairs = solver->contacts.pairs.count;
    const BallId index = solver->indices[id];
    BallForces forces = {.count = 0};
    for (size_t i = 0; i < pairs + solver->contacts.surfaces.count; i++) {
        const Contact *contact = solver_contact(solver, i);
        if (contact->normal_impulse == 0 ||
            (contact->a != index && (i >= pairs || contact->b != index)))
            continue;
        const Force force = {
            i >= pairs ? contact_surface(contact)
                       : BALL_PARTNER(solver->ids[contact->a == index ? contact->b : contact->a]),
            contact->normal_impulse * contact->mass_shares[0] * solver->balls[contact->a].m /
                solver->h};
        size_t at = forces.count;
        forces.count += at < MOST_FORCES;
        for (; at > 0 && forces.items[at - 1].strength < force.strength; at--)
            if (at < MOST_FORCES)
                forces.items[at] = forces.items[at - 1];
        if (at < MOST_FORCES)
            forces.items[at] = force;
    }
    return forces;
}

/* ---- Creating, copying and freeing ---- */

static void choose_constants(Solver *solver, const World *world)
{
    const double r = solver->contacts.common_r, dt = world->dt;
    solver->damping = world_damping(world);
    solver->gravity =
        vec2_scale(world->gravity, world->drag > 0 ? drag_decay(world->drag, dt).span / dt : 1);
    const double g = vec2_length(solver->gravity),
                 wanted = ceil(dt * sqrt(g / r) / LONGEST_SUBSTEP);
    solver->substeps = (size_t)smaller(larger(wanted, FEWEST_SUBSTEPS), MOST_SUBSTEPS);
    solver->h = dt / (double)solver->substeps;

    /* The soft contact, as in Box2D's b2MakeSoft():
     *
     *     a1 = 2 zeta + omega h
     *     a2 = a1 omega h
     *     mass_scale = a2 / (1 + a2)
     *     bias_rate = omega / a1
     *
     * Box2D's impulseScale is 1 / (1 + a2), which equals 1 - mass_scale. */
    const double a1 = 2 * DAMPING_RATIO + OMEGA_H;
    solver->mass_scale = a1 * OMEGA_H / (1 + a1 * OMEGA_H);
    solver->bias_rate = OMEGA_H / a1 / solver->h;
    solver->max_push_speed = MAX_PUSH_PER_SUBSTEP * r / solver->h;
    solver->restitution_threshold =
        larger(REST_SPEEDS * world->rest_speed, TICKS_OF_GRAVITY * g * dt);
}

static Engine *solver_create(const World *world, const Ball *balls, size_t count)
{
    Solver *solver = memory_new(1, sizeof *solver);
    solver->balls = memory_copy(balls, count, sizeof *balls);
    solver->ids = memory_new(count, sizeof *solver->ids);
    for (BallId id = 0; id < count; id++)
        solver->ids[id] = id;
    solver->indices = memory_copy(solver->ids, count, sizeof *solver->ids);
    solver->impacts = memory_new(0, sizeof *solver->impacts);
    solver->states = memory_aligned(NULL, count, sizeof *solver->states);
    solver->previous_vel = memory_new(count, sizeof *solver->previous_vel);
    solver->needs_sweep = memory_new(count, sizeof *solver->needs_sweep);
    solver->contacts = contact_set_create(world, balls, count);
    solver->smallest_r = balls_extremes(balls, count).smallest_r;
    choose_constants(solver, world);
    const Energy energy = energy_of(world, balls, count);
    solver->energy_limit = energy.kinetic + energy.potential;
    return &solver->base;
}

static Engine *solver_clone(const Engine *engine)
{
    Solver *clone = memory_copy(engine, 1, sizeof *clone);
    clone->balls = memory_copy(clone->balls, engine->count, sizeof *clone->balls);
    clone->ids = memory_copy(clone->ids, engine->count, sizeof *clone->ids);
    clone->indices = memory_copy(clone->indices, engine->count, sizeof *clone->indices);
    clone->states = memory_aligned(clone->states, engine->count, sizeof *clone->states);
    clone->previous_vel =
        memory_copy(clone->previous_vel, engine->count, sizeof *clone->previous_vel);
    clone->needs_sweep = memory_copy(clone->needs_sweep, engine->count, sizeof *clone->needs_sweep);
    clone->contacts = contact_set_copy(&clone->contacts);
    clone->impacts = memory_copy(clone->impacts, clone->impact_count, sizeof *clone->impacts);
    clone->impact_capacity = clone->impact_count;
    return &clone->base;
}

static void solver_destroy(Engine *engine)
{
    Solver *solver = (Solver *)engine;
    free(solver->balls);
    free(solver->ids);
    free(solver->indices);
    free(solver->states);
    free(solver->previous_vel);
    free(solver->needs_sweep);
    contact_set_free(&solver->contacts);
    free(solver->impacts);
    free(solver);
}

static size_t solver_bytes(const Engine *engine)
{
    const Solver *solver = (const Solver *)engine;
    return sizeof *solver +
           engine->count * (sizeof(Ball) + 2 * sizeof(BallId) + sizeof(BodyState) + sizeof(Vec2) +
                            sizeof(bool)) +
           contact_set_bytes(&solver->contacts) + solver->impact_count * sizeof(Impact);
}

const EngineOps SOLVER_OPS = {solver_create, solver_clone,   solver_destroy,
                              solver_bytes,  solver_advance, NULL,
                              solver_balls,  solver_forces,  solver_transfer};
