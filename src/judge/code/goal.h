/* A *goal* says what the code of an excerpt should do. It scores edits of that code by replaying
 * them (replay.h). */
#ifndef CAROM_JUDGE_CODE_GOAL_H
#define CAROM_JUDGE_CODE_GOAL_H

#include "judge/code/replay.h"
#include "judge/code/terms.h"

typedef enum {
    GOAL_VELOCITIES, /* the balls get the right velocities */
    GOAL_POSITIONS,  /* they do, and they are also moved apart rightly */
    GOAL_TESTS /* the tests let a pair through only if it touches, or touches and approaches */
} GoalKind;

typedef struct {
    GoalKind kind;
    Replay *replay;
    BounceRules rules;
    /* For each rule, the bounce from `before` and the bounce from `at_bounce`. */
    Collision rights[2 * MOST_RULES];
    size_t twins; /* of the code without edits (see Replay); an edit must not add any */
    Terms terms;  /* of all rules, sorted */
} Goal;

typedef struct {
    bool is_viable; /* the replay could calculate the edited code along the recorded path */
    int wrong;      /* 0 if the goal is reached */
    /* Higher for code that is nearer to the goal. It counts the different terms that the code
     * calculates, so an edit gains nothing by copying a right value. */
    int promise;
    size_t unknown;  /* as in Replay */
    BounceRule rule; /* the rule that fits best */
} Score;

/* Returns a goal for a replay, which must outlive it. The caller may change `kind` at any time. */
Goal *goal_create(Replay *replay);
void goal_destroy(Goal *goal);

/* Replays the edits. Afterwards the replay's results are of the recorded hit, except for
 * GOAL_TESTS. */
Score goal_score(Goal *goal, Edits edits);

/* Returns the state before the hit, with slightly other velocities for each `index`. */
BallsState goal_other_start(const Goal *goal, int index);

/* Whether edits that give the right velocities also do so when the balls start with other
 * velocities or masses. In one hit, two numbers may be equal by chance. */
bool goal_holds_in_other_hits(Goal *goal, Edits edits, BounceRule rule);

/* Returns the rule whose terms the latest replay has most of. */
BounceRule goal_likeliest_rule(const Goal *goal);

/* Whether a value is a number, other than 0, that equals no term. */
bool goal_finds_strange(const Goal *goal, Datum value);

#endif
