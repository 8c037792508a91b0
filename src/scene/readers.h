/* One reader for each format. They take the file at its word; load.c finishes and checks it. */
#ifndef CAROM_SCENE_READERS_H
#define CAROM_SCENE_READERS_H

#include "physics/obstacle.h"
#include "scene/load.h"
#include "scene/scatter.h"
#include "text/lines.h"

/* A scene whose `scatter` lines have not yet become balls, nor its obstacles a map. */
typedef struct {
    Scene *scene;
    Scatter *scatters;
    size_t scatter_count, scatter_capacity;
    Obstacle *obstacles;
    size_t obstacle_count, obstacle_capacity, obstacle_line_capacity;
} Draft;

/* Ends the message for a format that is only recognised. */
#define NOT_READ ", which carom does not read; give it a CSV file with the columns x and y"

/* These look ahead, and consume nothing. */
bool looks_like_native(Lines *lines);
bool looks_like_csv(Lines *lines);
bool looks_like_algs4(Lines *lines, size_t balls); /* a count, then at least so many balls */

bool read_native(Lines *lines, Draft *draft, Error *error);
bool read_obstacles(char *text, FieldSet set, Place place, Draft *draft, Error *error);
bool read_csv(Lines *lines, const Changes *changes, Scene *scene, Error *error);
bool read_algs4(Lines *lines, Scene *scene, Error *error);

#endif
