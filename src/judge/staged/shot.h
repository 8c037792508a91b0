/* The values that staging works with. To *stage* a hit, carom runs the user's program a second
 * time, puts two of its balls on course to meet, and lets the program's own code move them. One
 * such try is a *shot*. All other balls are *parked*: they are held still, out of the way.
 *
 * These types hold no pointers, so they can be copied, stored, and shared between processes. */
#ifndef CAROM_JUDGE_STAGED_SHOT_H
#define CAROM_JUDGE_STAGED_SHOT_H

#include "base/error.h"
#include "read/frame.h"

enum {
    MOST_SHOTS = 20,
    SHOT_MOST_FRAMES = 96,
    /* A shot is fair only if its balls first fly freely for this many frames. */
    SHOT_FREE_FRAMES = 2
};

/* The start of a shot, in the units of the trace. Playing it again gives the same hit. */
typedef struct {
    BallId ids[2];
    Vec2 pos[2], vel[2];
    int frames; /* how long the program runs; at most SHOT_MOST_FRAMES */
} Shot;

/* A shot, and the program's result. */
typedef struct {
    Shot shot;
    int64_t first_frame; /* the program's first frame after the balls were placed */
    /* The two balls at the end of each frame. `count` is less than `shot.frames` if a ball left the
     * game, if something else came near, or if the program ended. */
    Ball balls[SHOT_MOST_FRAMES][2];
    int count;
} PlayedShot;

/* Whether the two balls overlap in some frame. */
static inline bool shot_has_overlap(const PlayedShot *played)
{
    bool overlapped = false;
    for (int frame = 0; frame < played->count; frame++)
        overlapped |= ball_gap(&played->balls[frame][0], &played->balls[frame][1]) < 0;
    return overlapped;
}

/* Everything that the second run of the program has shown. */
typedef struct {
    PlayedShot shots[MOST_SHOTS];
    size_t count;
    FrameContents contents;
    /* Why no more hits could be staged, as words that can follow "since"; or empty. */
    Phrase hindrance;
    /* If the program's own code threw an error in a shot: the shot's number from 1, the frame, and
     * the text of the error. Otherwise `failed_shot` is 0. */
    size_t failed_shot;
    int64_t failed_frame;
    char error[4096];
} StagedRun;

#endif
