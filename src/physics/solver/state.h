/* The state of the solver engine, and the functions that its files share. solver.c describes the
 * method, and contact_set.h defines contacts and fat bounds. The names follow Box2D 3.
 *
 * A *move* is the straight line from a ball's position at the start of a tick to its position at
 * the end. A ball's *index* is its position in Solver.balls, which is not its id in the scene. */
#ifndef CAROM_PHYSICS_SOLVER_STATE_H
#define CAROM_PHYSICS_SOLVER_STATE_H

#include "physics/engine.h"
#include "physics/packed.h"
#include "physics/solver/contact_set.h"

/* The values of a ball that change during the substeps, as in Box2D's b2BodyState. */
typedef struct {
    Packed vel;
    Packed delta_pos; /* how far the ball has moved since the start of the tick */
} BodyState;

/* A contact that closes faster than the restitution threshold, and so may bounce in this tick. */
typedef struct {
    size_t index;                /* the contact's index for solver_contact() */
    double closing;              /* the closing speed at the start of the tick */
    double total_normal_impulse; /* the sum of Contact.normal_impulse over the substeps */
} Impact;

/* The stages of a tick, in their order. */
typedef enum {
    STAGE_BETWEEN_TICKS,
    STAGE_SEPARATING,       /* first tick only: moves overlapping balls apart (separate.c) */
    STAGE_FINDING_CONTACTS, /* updates the lists of contacts (contact_set.c) */
    STAGE_SUBSTEPS,         /* solves the contacts (substeps.c) */
    STAGE_SWEEPING,         /* shortens moves that would pass through a ball (moves.c) */
    STAGE_RESTITUTION       /* applies restitution to the impacts (bounce.c) */
} SolverStage;

typedef struct {
    Engine base;
    Ball *balls;     /* by index; the substeps leave these as at the start of the tick */
    BallId *ids;     /* for each index, the ball's id in the scene */
    BallId *indices; /* for each id in the scene, the ball's index */
    BodyState *states;
    Packed *previous_vel; /* each ball's velocity at the start of the latest substep */
    bool *needs_sweep;    /* for each ball: its move must be checked against nearby balls */
    ContactSet contacts;
    Impact *impacts;
    size_t impact_count, impact_capacity;
    int64_t tick; /* the latest tick that has begun */
    SolverStage stage;
    size_t done; /* the number of rounds, substeps or impacts finished in this stage */

    /* Constants of the run. choose_constants() in solver.c has the formulas. */
    size_t substeps;
    double h;              /* the length of a substep: dt / substeps */
    double damping;        /* the fraction of its velocity that a ball keeps in a tick */
    Vec2 gravity;          /* the world's gravity, reduced by the effect of drag within a tick */
    double mass_scale;     /* the fraction of a rigid contact's impulse that a soft contact gives */
    double bias_rate;      /* the speed that removes an overlap, per unit of depth */
    double max_push_speed; /* the upper limit of the speed that removes an overlap */
    double restitution_threshold; /* a contact bounces only if it closes faster than this */
    double smallest_r;
    /* The limit on the total energy; see limit_energy() in solver.c. */
    double energy_limit;
    /* Always 0. GCC compiles larger(value, 0) with a literal 0 to a branch, and the processor
     * cannot predict that branch in a pile. */
    double zero;
} Solver;

/* Returns a contact. The pairs have the first indices, and the surface contacts follow. */
static inline Contact *solver_contact(const Solver *solver, size_t index)
{
    const ContactSet *contacts = &solver->contacts;
    return index < contacts->pairs.count ? &contacts->pairs.items[index]
                                         : &contacts->surfaces.items[index - contacts->pairs.count];
}

/* Returns the component of a vector along the contact's normal. */
static inline double along_normal(const Contact *contact, Packed vector)
{
    const Packed product = vector * pack(contact->normal);
    return product[0] + product[1];
}

/* Returns the gap of a contact after its balls' moves so far: s = s0 + (dx_b - dx_a).n */
static inline double current_separation(const Contact *contact, const BodyState *a,
                                        const BodyState *b)
{
    return contact->separation + along_normal(contact, b->delta_pos - a->delta_pos);
}

/* Does one round of moving overlapping balls apart. Returns false if no ball needed a push. The
 * lists of contacts must be complete. (separate.c) */
bool solver_separate(Solver *solver);

/* Prepares the contacts, finds the impacts, and applies gravity and the warm start for the first
 * substep. The *warm start* applies each contact's impulse from the last tick again. The lists of
 * contacts must be complete. (substeps.c) */
void solver_start_substeps(Solver *solver);

/* Does one substep. Solver.done must be the number of substeps done in this tick. (substeps.c) */
void solver_take_substep(Solver *solver);

/* Shortens the moves that go too deep into a surface, and marks the balls whose moves need a check
 * against other balls. Call this after the last substep. (moves.c) */
void solver_end_substeps(Solver *solver);

/* Shortens the moves that go too deep into another ball. Returns true if any move was shortened.
 * Call this after solver_end_substeps(), and repeat it until it returns false, because a stopped
 * ball may now be in the way of another ball. (moves.c) */
bool solver_stop_at_balls(Solver *solver, Budget *budget);

/* Writes the final positions and velocities to Solver.balls, and reports them to the detection of
 * rest. Call this after solver_stop_at_balls() has returned false. (moves.c) */
void solver_move_balls(Solver *solver);

/* Returns `move`, shortened so that the ball goes at most 0.2 of its radius into a wall, and at
 * most half its radius into an obstacle. A ball that is already deeper goes no further in. */
Packed move_within_surfaces(const World *world, const Ball *ball, Packed move);

/* Returns the fraction of a straight step, from 0 to 1, at which two balls touch. If they do not
 * touch, returns the fraction at which they are nearest. `gap` is the vector between their centres,
 * `step` is the change of that vector, and `reach` is the sum of their radii. */
double pair_time_of_impact(Vec2 gap, Vec2 step, double reach);

/* Returns the fraction of a straight step, from 0 to 1, at which a point comes within `reach` of an
 * obstacle's segment. If the point stays further away, the result is roughly where it is nearest.
 * Each round of the search moves the point to the tangent line at the nearest part of the obstacle,
 * so the point never goes too far. The exact engine uses the same method (conservative
 * advancement). */
double obstacle_time_of_impact(const Obstacle *obstacle, Vec2 from, Vec2 step, double reach);

/* Saves or loads the solver's state; see physics/saved_state.h. (transfer.c) */
void solver_transfer(Engine *engine, Transfer *transfer);

/* Makes an impact bounce, and describes the bounce in `collision`. Returns false, and changes
 * nothing, if there is nothing to bounce: the contact gave no impulse, or its closing speed was 0,
 * or its two sides already move apart faster than a bounce would make them. (bounce.c) */
bool solver_apply_restitution(Solver *solver, const Impact *impact, Collision *collision);

#endif
