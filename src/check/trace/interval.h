/* What happened to each ball of a trace between one frame and the next. */
#ifndef CAROM_CHECK_TRACE_INTERVAL_H
#define CAROM_CHECK_TRACE_INTERVAL_H

#include "check/estimate.h"
#include "read/frame.h"

#define NO_MOTION UINT32_MAX

/* What is kept of a ball from one interval to the next. */
typedef struct {
    uint32_t age; /* in frames */
    bool was_kicked, has_moved, was_inside, escaped;
    uint32_t pressing;    /* frames in a row in which it closed on a ball that it touched */
    uint32_t turned_back; /* times in one overlap, where there are no velocities to judge */
    uint32_t drifting;    /* frames over which `drift` was added up */
    Vec2 drift;           /* its moves, less those that its velocities make */
} BallMemory;

/* One ball that is in both frames. */
typedef struct {
    const FrameBall *label;
    Ball from, to;
    bool sane; /* its numbers are ordinary in both */
    BallMemory *memory;

    Box swept;        /* all that it may have covered */
    unsigned walls;   /* those that it may have touched, a bit each */
    uint32_t near;    /* how many balls it may have touched */
    uint32_t partner; /* one of those, and one that was kicked if any was; or NO_MOTION */
    uint32_t kicked_near;
    bool kicked[2]; /* in x and in y: its velocity left the course of free flight */
    Vec2 unflown;   /* its velocity afterwards, less the gravity and drag of this step */
    Vec2 doubt;     /* in either velocity */
} Motion;

typedef struct {
    uint32_t a, b; /* in Interval.motions, with a < b */
} NearPair;

typedef struct {
    const Frame *from, *to;
    const FrameContents *form;
    Estimate step; /* in the unit of time that the velocities have */
    bool whole;    /* the later frame's positions are all whole numbers */
    Motion *motions;
    size_t count;
    NearPair *pairs; /* that may have touched */
    size_t pair_count;
} Interval;

static inline bool motion_is_kicked(const Motion *motion)
{
    return motion->kicked[0] || motion->kicked[1];
}

/* The longest that the step may have been. */
static inline double interval_longest(const Interval *interval)
{
    return interval->step.value + interval->step.doubt;
}

/* How far a position or a velocity may be from the printed one, in either part. Positions that are
 * all whole numbers may have been rounded for printing. */
double interval_position_blur(const Interval *interval, Vec2 pos);
double interval_velocity_blur(const Interval *interval, const Ball *ball);

/* Pairs up the balls of two frames, into `motions`, which has room for the later frame's. */
Interval interval_between(const Frame *from, const Frame *to, const FrameContents *form,
                          Motion *motions);

/* The least distance between two centres on their paths as they came, within that time. */
double motions_nearest(const Motion *a, const Motion *b, double time);

#endif
