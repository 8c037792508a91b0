/* The types for one frame of a trace. A trace is the output of a program that prints its balls
 * again and again. A frame holds all of those balls at one moment. */
#ifndef CAROM_READ_FRAME_H
#define CAROM_READ_FRAME_H

#include "base/cells.h"
#include "base/text/precision.h"
#include "physics/world.h"
#include "read/parse/schema.h"

/* One ball in a frame. */
typedef struct {
    /* The numbers as they were printed, which may be NaN or infinite. A missing mass is 1, and
     * any other missing number is NaN. A printed mass of 0 stays 0. */
    Ball ball;
    BallId id;     /* the same in every frame; equal to the printed id where possible */
    uint32_t name; /* an offset into Frame.names, where 0 is the empty string */
    Colour colour;
    /* The printed id differs from `id`, so `name` holds the printed id. */
    bool named_id;
    bool lacks_velocity; /* no velocity was printed, not even NaN */
} FrameBall;

/* Whether a ball's numbers are all within the range that carom works in. The radius may be NaN. */
static inline bool ball_is_in_range(const Ball *ball)
{
    return vec2_taxicab(ball->pos) + vec2_taxicab(ball->vel) <= NUMBER_LARGEST && ball->m >= 0 &&
           !(fabs(ball->r) > NUMBER_LARGEST);
}

/* The box and the obstacles around the balls, from #world lines or --world. A zeroed FrameWorld
 * means that nothing was stated. */
typedef struct {
    bool has_box;
    bool y_up; /* y grows upward; in a stated box, the default is downward */
    Box box;
    ObstacleMap *obstacles; /* or NULL */
} FrameWorld;

typedef struct {
    FrameBall *balls; /* in order of id */
    size_t count;
    char *names;       /* the balls' names, each ended by a NUL, without control characters */
    size_t names_size; /* in bytes */
    int64_t number;    /* the printed frame number, or else a count from 0 */
    double t;          /* the printed time, or NaN */
    bool restarts;     /* the number or the time is lower than in the previous frame */
    size_t line;       /* the input line on which the frame starts */
    FrameWorld world;
} Frame;

/* Which values a trace has, and how many digits they are printed with, in the frames so far. */
typedef struct {
    bool has_velocities, has_radii, has_masses, has_ids;
    Precision pos, vel, r, m;
} FrameContents;

#endif
