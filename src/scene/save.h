/* Writing a moment of a run as a scene file. */
#ifndef CAROM_SCENE_SAVE_H
#define CAROM_SCENE_SAVE_H

#include "physics/engine.h"
#include "scene/scene.h"

#include <stdio.h>

/* Writes the engine's balls at time t, with every setting stated. Fails, having written nothing,
 * if a number has outgrown what a scene may hold. The caller checks `out` for write errors. */
bool scene_save(FILE *out, const Scene *scene, const Engine *engine, double t, Error *error);

#endif
