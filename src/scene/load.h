/* From a file in any of the formats, and the user's changes, to a scene that is ready to run. */
#ifndef CAROM_SCENE_LOAD_H
#define CAROM_SCENE_LOAD_H

#include "scene/scene.h"

#include <stdio.h>

/* What the command line changes. The strings are borrowed, and NULL where nothing changes. */
typedef struct {
    const char *settings[SETTING_COUNT];
    const char *canvas;
    const char **edits; /* each ID.FIELD=VALUE */
    size_t edit_count;
    size_t scatter_total; /* 0 to leave it as it is */
    const char *columns;  /* the text of --columns */
    double radius;        /* for the balls of a CSV file that have none; 0 if not given */
} Changes;

/* Applies only the changes to the settings. */
bool changes_apply(const Changes *changes, Settings *settings, Error *error);

/* NULL on failure. `origin` names the file in messages. */
Scene *scene_load(FILE *file, const char *origin, const Changes *changes, Error *error);

/* A copy with the changes of edit_scene() made and checked, or NULL. */
Scene *scene_edited(const Scene *scene, BallId id, const char *edit, Error *error);

#endif
