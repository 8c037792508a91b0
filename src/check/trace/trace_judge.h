/* Judges a trace, a block of frames at a time. What it keeps between blocks does not grow. */
#ifndef CAROM_CHECK_TRACE_TRACE_JUDGE_H
#define CAROM_CHECK_TRACE_TRACE_JUDGE_H

#include "check/trace/symptoms.h"
#include "scene/settings.h"

/* What --expect states to be meant. */
typedef enum { EXPECT_COLLISIONS, EXPECT_WALLS, EXPECT_ELASTIC, EXPECT_COUNT } Expectation;

/* What the user stated. */
typedef struct {
    Settings settings;
    double e[2]; /* between balls, and at walls; or NaN. Both are 1 for --expect elastic */
    bool expected[EXPECT_COUNT];
    Verdicts ignored;

    /* Where the trace is to end. */
    int64_t last_frame; /* or INT64_MAX */
    double last_time;   /* or INFINITY */
    bool fails_fast;
} Stated;

/* What the frames have shown of the program so far, in round numbers, for people to read. */
typedef struct {
    World world;              /* as stated, or else as inferred; its box is left as stated */
    double shortest, longest; /* step; both 0 unless it varies */
    double damping;           /* the share of its velocity that a ball keeps in a step */
    double rolling;           /* the speed that a ball loses in a step, whatever its speed; or 0 */
    double e[2];              /* steady, between balls and at walls; or NaN */
    double least_e[2], most_e[2]; /* both NaN unless it differs from hit to hit */
    double radius_factor; /* balls bounce as if their radii were so many times the printed ones */
    double radius;        /* if none was printed, the one that bounces show; or NaN */
    int mass_power;   /* if no mass was printed, masses act as this power of the radius; or -1 */
    uint64_t crowded; /* times that a ball touched several things in one frame */
    uint64_t grazes;  /* pairs that overlapped a little between two frames, and went on */
} Learnt;

/* The restitutions that one kind of hit has shown. */
typedef struct {
    Estimate first[64];
    size_t count, lone; /* of those that show one, and of all that could have */
    double steady;      /* that most have; or NaN */
    double least, most;
    uint64_t clean, off_contact; /* bounces at the right distance, and at another */
} Bounces;

enum { EXAMINER_CONTEXT = 128, EXAMINER_EPISODES = 1024 };

typedef struct {
    Stated stated;
    Flight flight;
    Walls walls;
    Bounces bounces[2]; /* between balls, and at walls */
    Unjudged unjudged;
    Judge judge;
    Summary *summary; /* of the hits and findings, with a finding that lasts counted once */
    uint64_t frames, row_count, collisions[2];

    TraceRows rows;      /* of the latest block, in order */
    Interval *intervals; /* one for each frame of it, which ends at that frame */

    Symptoms symptoms;
    NearSearch near;
    Motion *motions;
    BallMemory *memories[2]; /* for the balls of the latest frame, and room for the next */
    size_t interval_capacity, motion_capacity, memory_capacities[2];
    Hit context[EXAMINER_CONTEXT]; /* the latest lone hits */
    size_t context_added;
    uint64_t sightings[JUDGE_MOST_CAUSES]; /* of each of the judge's causes */
    struct Episode {
        const Cause *cause;
        uint64_t key, frame;
    } episodes[EXAMINER_EPISODES];
} TraceJudge;

/* As stated, or else as most hits have shown, or else `otherwise`. */
static inline double trace_judge_restitution(const TraceJudge *examiner, bool at_wall,
                                             double otherwise)
{
    const double stated = examiner->stated.e[at_wall], shown = examiner->bounces[at_wall].steady;
    return !isnan(stated) ? stated : !isnan(shown) ? shown : otherwise;
}

TraceJudge *trace_judge_create(const Stated *stated);
void trace_judge_destroy(TraceJudge *examiner);

Learnt trace_judge_learnt(const TraceJudge *judge);

/* The world as stated, or else as inferred so far. The box is left as stated. */
World trace_judge_world(const TraceJudge *examiner);

/* The share of its velocity that a ball keeps in one step; 1 if there is no drag. */
double trace_judge_damping(const TraceJudge *examiner);

/* frames[0] is the last of the block before, or has no balls; `count` frames follow it. If the
 * trace has no velocities, they are filled in. */
void trace_judge_take(TraceJudge *examiner, Frame *frames, size_t count, const FrameContents *form);

#endif
