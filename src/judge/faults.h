/* The catalogue of faults that carom can name in another program's collision code.
 *
 * A fault is one entry of FAULTS: a test, and the sentences for the report. A verdict is the short
 * name that the user sees; several faults may share a verdict. A slip is a fault that carom can
 * reproduce, such as a wrong sign in a rotation. To add a slip, write a function in slips.c that
 * makes the same mistake, and add a FaultId and an entry of FAULTS. */
#ifndef CAROM_JUDGE_FAULTS_H
#define CAROM_JUDGE_FAULTS_H

#include "judge/fit.h"

/* The manual explains each verdict, in docs/check.md and docs/judging.md. */
typedef enum {
    VERDICT_OK,
    VERDICT_NAN,
    VERDICT_PARTING,
    VERDICT_MISSED,
    VERDICT_ROTATION,
    VERDICT_AXIS,
    VERDICT_MASSES_SWAPPED,
    VERDICT_MASSES_IGNORED,
    VERDICT_AS_WALL,
    VERDICT_STALE,
    VERDICT_RESTITUTION,
    VERDICT_NOT_NORMALISED,
    VERDICT_POSITION,
    VERDICT_UNKNOWN,
    VERDICT_FORMULA,
    VERDICT_ANGLE,
    VERDICT_TRUNCATED,
    VERDICT_OTHER_MODEL,
    VERDICT_TUNNEL,
    VERDICT_ESCAPED,
    VERDICT_RADIUS,
    VERDICT_ENERGY,
    VERDICT_UNJUDGED,
    VERDICT_COUNT
} Verdict;

extern const char *const VERDICT_NAMES[VERDICT_COUNT];

/* A set of verdicts, with one bit for each verdict. */
typedef uint32_t Verdicts;

/* Returns the set that holds only `verdict`. */
static inline Verdicts verdicts_of(Verdict verdict)
{
    return (Verdicts)1 << verdict;
}

/* Returns the verdicts that can be side effects of a fault with `verdict`. For example, a wrong
 * bounce can make a ball so fast that it escapes. Side effects are not reported as more faults. */
Verdicts verdict_side_effects(Verdict verdict);

/* How much an entry of FAULTS says about the program's code. */
typedef enum {
    KIND_SYMPTOM,     /* says what happened, such as a NaN; any code may be the cause */
    KIND_MODEL,       /* a correct model of a hit that differs from carom's, such as friction */
    KIND_DESCRIPTION, /* says roughly how the hits are wrong, when no slip reproduces them */
    KIND_SLIP,        /* one exact mistake; all slips are tried, and the best fit is reported */
} FaultKind;

/* The hits that a slip can occur in: between two balls, at walls, or both. */
typedef enum { AT_PAIRS, AT_WALLS, AT_BOTH } Where;

typedef struct {
    FaultKind kind;
    Verdict verdict;
    /* The words that the report prints after "Likely cause:"; or NULL. For a model, the report
     * prints them after "It looks like". */
    const char *cause;
    const char *remedy;      /* advice in words; report/examples.c has the code */
    const char *wall_remedy; /* the remedy for a hit at a wall; NULL if `remedy` serves there too */

    /* A hit has the fault if `admits` accepts the hit, and one variant of `respond` then gives the
     * program's result. Either function may be NULL. `admits` may adjust the observation before
     * `respond` is fitted to it. */
    Responder *respond;
    int variants; /* the number of variants that `respond` has */
    Where where;
    bool (*admits)(Observation *observation, int variant);

    FittedNumber free; /* the parameter of `respond` that is fitted to the program, if any */
    bool loose; /* the slip fits many hits by chance, so it must fit most hits to be reported */
    bool changes_only_e; /* the slip gives a correct bounce, but with another restitution */
    bool is_full_engine; /* the model implies a physics engine, which moves balls in its own way */
    const char *(*detail)(int variant); /* returns a sentence about the variant; may be NULL */
} Fault;

/* An index into FAULTS. When two slips fit equally well, the earlier slip is reported first. */
typedef enum {
    /* Symptoms. */
    FAULT_NAN,
    FAULT_PARTING,
    FAULT_TOO_FAR,
    FAULT_DEEPER,
    FAULT_SIDEWAYS,
    FAULT_CUT_POSITIONS,
    FAULT_TELEPORT,
    FAULT_TOUCH_JUMP,
    FAULT_TUNNEL,
    FAULT_DEEP_HIT,
    FAULT_ESCAPED,
    FAULT_SINKS,
    FAULT_STRAIGHT_AWAY,
    FAULT_RADIUS,
    FAULT_ENERGY,
    FAULT_UNJUDGED,
    FAULT_UNKNOWN,
    /* Other models of a hit. */
    FAULT_FRICTION,
    FAULT_POLYGON,
    FAULT_OTHER_MOMENT,
    FAULT_SPRING,
    FAULT_SLOW_HITS,
    /* Descriptions. */
    FAULT_FORMULA,
    FAULT_UNSTEADY,
    FAULT_SOME_ANGLE,
    /* Slips. */
    FAULT_MISSED,
    FAULT_RESTITUTION,
    FAULT_ATAN_IN_GUARD,
    FAULT_HANDLED_TWICE,
    FAULT_Y_FOR_X,
    FAULT_ROTATION_REVERSED,
    FAULT_ROTATION_SIGN,
    FAULT_ROTATION_IN_PLACE,
    FAULT_ROTATION_LEFT_OUT,
    FAULT_TWO_ROTATION_SLIPS,
    FAULT_SIDEWAYS_PARTS,
    FAULT_ANGLE_SWAPPED,
    FAULT_DEGREES,
    FAULT_QUADRANT,
    FAULT_AXIS,
    FAULT_WRONG_WALL,
    FAULT_MASSES_SWAPPED,
    FAULT_MASSES_IGNORED,
    FAULT_AS_WALL,
    FAULT_REVERSED,
    FAULT_STALE,
    FAULT_SCALED,
    FAULT_NOT_NORMALISED,
    FAULT_LATE_NORMAL,
    FAULT_CUT_RESULT,
    FAULT_CUT_EACH_STEP,
    FAULT_COUNT
} FaultId;

/* A set of entries of FAULTS, with one bit for each entry. */
typedef uint64_t FaultSet;

/* Returns the set that holds only `fault`. */
static inline FaultSet faults_of(size_t fault)
{
    return (FaultSet)1 << fault;
}

extern const Fault FAULTS[FAULT_COUNT];

/* Returns the number of entries of FAULTS that have this kind. */
size_t faults_count_kind(FaultKind kind);

/* A hit for which slips with different verdicts give different results. The report asks the user
 * to log this hit when several slips fit the log. */
extern const HitInput DISTINGUISHING_INPUT;

#endif
