/* An *excerpt* is the part of a recording (recording.h) that belongs to one hit.
 *
 * A step that changes a ball in every recorded frame, in the way of a free flight, is *motion*. Any
 * other change is a *response* to the hit. The excerpt has the round of the innermost loop that
 * holds a test and a response, from the last motion on. If nothing responds, it has the round in
 * which the program tests for the hit. */
#ifndef CAROM_JUDGE_CODE_EXCERPT_H
#define CAROM_JUDGE_CODE_EXCERPT_H

#include "judge/code/recording.h"
#include "judge/faults.h"
#include "read/frames/ball_record.h"

enum { MOST_EXCERPT_STEPS = 500 };

/* The fields from which a ball's position and velocity follow, and its mass. */
typedef enum { ROLE_X, ROLE_Y, ROLE_VX, ROLE_VY, ROLE_SPEED, ROLE_MASS, ROLE_COUNT } Role;

/* What carom may blame in a hit. Each level includes those before it. */
typedef enum {
    SUSPECT_ERROR, /* an error that the program throws */
    SUSPECT_SLIP,  /* a usual slip that the exact numbers prove, where the judge saw no fault */
    SUSPECT_FAULT  /* the step that shows a fault which the judge has found */
} Suspicion;

/* What the judge knows about the hit. It holds no pointers. */
typedef struct {
    BallId ids[2];
    int64_t frame;
    bool is_staged;    /* the frame is a frame of the staged run (judge/staged/shot.h) */
    Partner partner;   /* its kind is PARTNER_NONE for a finding about one ball */
    Obstacle obstacle; /* if the partner is an obstacle */
    Box box;
    Ball balls[2]; /* only the radii and the masses are used */
    bool has_masses;
    Suspicion suspicion;
    FaultId fault;   /* for SUSPECT_FAULT; otherwise FAULT_UNJUDGED */
    double stated_e; /* the restitution that the user has stated; or NaN */
    double likely_e; /* the restitution that the judge has measured; or NaN */

    /* These two are found when the hit is recorded. */
    VelocityFormula formula;
    Phrase names[ROLE_COUNT]; /* each role's name in the trace; or empty */
} HitFacts;

typedef struct {
    const Step *step;
    size_t outer; /* as in Step, but as an index into the excerpt */
    size_t end;
    int depth;
    bool responds;
    bool kicks, moves; /* its response changes a velocity, or a position */
} ExcerptStep;

typedef struct {
    const HitFacts *facts;
    const RecordedFrame *frame;
    size_t roles[2][ROLE_COUNT]; /* for each ball, the index of the watched field; or NO_INDEX */
    ExcerptStep steps[MOST_EXCERPT_STEPS];
    size_t count;
    /* The states before the first response, before the first change of a velocity, and after the
     * last response. */
    const BallsState *before, *at_bounce, *after;
    /* The first step that changes a velocity, and the last test before that step. Without such a
     * change, it is the last test of all. Each is NO_INDEX if there is none. */
    size_t first_kick, last_test;
} Excerpt;

/* Returns the excerpt, which points into both arguments. The caller frees it with free(). Returns
 * NULL if no recorded step has to do with the hit. */
Excerpt *excerpt_cut(const Recording *recording, const HitFacts *facts);

static inline int excerpt_balls(const Excerpt *excerpt)
{
    return excerpt->facts->partner.kind == PARTNER_BALL ? 2 : 1;
}

/* Whether a test has kept the program from any response. */
static inline bool excerpt_stops_at_test(const Excerpt *excerpt)
{
    return excerpt->before == excerpt->after && excerpt->last_test != NO_INDEX &&
           excerpt->steps[excerpt->last_test].end == excerpt->count;
}

/* Returns ball 0 or ball 1 as it is in a state. */
Ball excerpt_ball(const Excerpt *excerpt, const BallsState *state, int ball);

/* Whether two numbers are equal. NaN equals NaN. */
static inline bool is_same_number(double a, double b)
{
    return a == b || (isnan(a) && isnan(b));
}

/* Whether two numbers differ only by the rounding of single precision, which some programs use. */
static inline bool is_near_number(double a, double b)
{
    return is_same_number(a, b) || (isfinite(a - b) && fabs(a - b) <= 1e-6 * fabs(b) + 1e-9);
}

#endif
