/* Dropping balls into free spots. The outcome depends on the seed alone, not on the machine. */
#ifndef CAROM_SCENE_SCATTER_H
#define CAROM_SCENE_SCATTER_H

#include "scene/fields.h"
#include "scene/random.h"

typedef struct {
    double low, high;
} Range;

/* One `scatter` line. */
typedef struct {
    size_t after; /* how many `ball` lines came before it */
    size_t count;
    BallId first;      /* of its balls, once they have been made */
    Box in;            /* BOX_OF_EVERYTHING if it names no rectangle */
    Range r, m, speed; /* m is {0, 0} for the square of the radius */
    Label label;
} Scatter;

bool scatter_read(const Fields *fields, Scene *scene, Place place, Scatter *scatter, Error *error);

static inline bool scatter_is_confined(const Scatter *scatter)
{
    return isfinite(scatter->in.min.x);
}

/* The area that its balls are expected to cover. */
double scatter_area(const Scatter *scatter);

/* A ball with all but its position. */
Ball scatter_ball(const Scatter *scatter, Random *random);

/* Finds room for the balls of these lines, around the other balls and the obstacles. */
bool scatter_place(Scene *scene, const Scatter *lines, size_t count, Random *random, Error *error);

#endif
