/* Changes as people type them: in --set, in --compare and at the prompt. */
#ifndef CAROM_SCENE_EDIT_H
#define CAROM_SCENE_EDIT_H

#include "scene/scene.h"

/* Pairs such as "m=10 vx=2". A leading "ID." picks another ball than `id`, and is needed if that is
 * NO_BALL. */
bool edit_ball(Scene *scene, BallId id, const char *pairs, Place place, Error *error);

/* Settings such as "restitution=0.5 gravity=0,-9.8", or the bare name of an engine. */
bool edit_settings(Settings *settings, const char *text, Place place, Error *error);

/* Any mixture of the two. */
bool edit_scene(Scene *scene, BallId id, const char *text, Error *error);

#endif
