/* Judges a trace, a block of frames at a time. What it keeps between blocks does not grow. */
#ifndef CAROM_CHECK_TRACE_EXAMINER_H
#define CAROM_CHECK_TRACE_EXAMINER_H

#include "check/trace/symptoms.h"
#include "scene/settings.h"

/* What the user stated. */
typedef struct {
    Settings settings;
    double e[2]; /* between balls, and at walls; or NaN */
} Stated;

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
    uint64_t frames, incident_count, collisions[2];

    Incidents incidents; /* of the latest block, in order */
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
} Examiner;

/* As stated, or else as most hits have shown, or else `otherwise`. */
static inline double examiner_restitution(const Examiner *examiner, bool at_wall, double otherwise)
{
    const double stated = examiner->stated.e[at_wall], shown = examiner->bounces[at_wall].steady;
    return !isnan(stated) ? stated : !isnan(shown) ? shown : otherwise;
}

Examiner *examiner_create(const Stated *stated);
void examiner_destroy(Examiner *examiner);

/* The world as stated, or else as inferred so far. The box is left as stated. */
World examiner_world(const Examiner *examiner);

/* The share of its velocity that a ball keeps in one step; 1 if there is no drag. */
double examiner_damping(const Examiner *examiner);

/* frames[0] is the last of the block before, or has no balls; `count` frames follow it. If the
 * trace has no velocities, they are filled in. */
void examiner_take(Examiner *examiner, Frame *frames, size_t count, const FrameContents *form);

#endif
