/* The picture of the box and its balls. */
#ifndef CAROM_VIEW_BOX_H
#define CAROM_VIEW_BOX_H

#include "view/camera.h"
#include "view/lane.h"

typedef struct {
    const Scene *scene;
    Camera camera;
    bool braille, arrows, trails;
    BallId selected;
    double speed_scale;   /* a typical speed, to size the arrows by */
    int64_t marked_ticks; /* a collision is marked for so many */
    const char *caption;  /* for the top wall */
} BoxStyle;

void box_draw(const Lane *lane, const BoxStyle *style, Cells cells);

/* The colour of a ball, wherever it is shown. */
Role ball_role(const Scene *scene, BallId id);

#endif
