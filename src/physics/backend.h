/* What an engine provides to engine.c. Nothing outside physics/ includes this. */
#ifndef CAROM_PHYSICS_BACKEND_H
#define CAROM_PHYSICS_BACKEND_H

#include "physics/engine.h"

typedef struct {
    Engine *(*create)(const World *world, const Ball *balls, size_t count);
    Engine *(*clone)(const Engine *engine);
    void (*destroy)(Engine *engine);
    size_t (*bytes)(const Engine *engine);
    Stop (*advance)(Engine *engine, Limit limit, Budget *budget, Collision *collision);
    bool (*is_idle)(Engine *engine);
    Ball (*ball)(const Engine *engine, BallId id, double t);
} Backend;

/* The first member of every engine's own struct. engine_create() fills it in. */
struct Engine {
    const Backend *backend;
    World world;
    size_t count;
    double time;
    Tally tally;
    Stuck stuck;
};

extern const Backend EXACT_BACKEND, STEPPED_BACKEND;

#endif
