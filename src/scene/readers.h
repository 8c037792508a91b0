/* One reader for each format. They take the file at its word; load.c finishes and checks it. */
#ifndef CAROM_SCENE_READERS_H
#define CAROM_SCENE_READERS_H

#include "physics/obstacle.h"
#include "read/reader.h"
#include "scene/load.h"
#include "scene/scatter.h"

/* A scene whose `scatter` lines have not yet become balls, nor its obstacles a map. */
typedef struct {
    Scene *scene;
    Scatter *scatters;
    size_t scatter_count, scatter_capacity;
    Obstacle *obstacles;
    size_t obstacle_count, obstacle_capacity, obstacle_line_capacity;
} Draft;

/* These look ahead, and consume nothing. */
bool looks_like_native(Lines *lines);
bool looks_like_algs4(Lines *lines, size_t balls); /* a count, then at least so many balls */

bool read_native(Lines *lines, Draft *draft, Error *error);
bool read_obstacles(char *text, FieldSet set, Place place, Draft *draft, Error *error);
bool read_rows(Reader *source, const Changes *changes, Scene *scene, Error *error);
bool read_algs4(Lines *lines, Scene *scene, Error *error);

#endif
