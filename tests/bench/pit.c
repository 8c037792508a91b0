/* make bench: the solver beside Chipmunk2D, on a pit of balls.
 * Usage: pit CAROM [BALLS...]    A count with a minus sign leaves Chipmunk out. */
#include "base/memory.h"
#include "replay/source/overlaps.h"
#include "support/gas.h"
#include "support/runs.h"

#include <chipmunk/chipmunk.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { SECONDS = 20, TICKS_PER_SECOND = 60 };

typedef struct {
    double seconds, bytes; /* of CPU; and from the heap */
} Spent;

static double heap_bytes(void)
{
    return (double)(mallinfo2().uordblks + mallinfo2().hblkhd);
}

static double cpu_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

/* Chipmunk multiplies the elasticities of two shapes. The space is never freed. */
static cpSpace *peer_start(const Scene *scene, cpBody **bodies)
{
    const World *world = &scene->settings.world;
    cpSpace *space = cpSpaceNew();
    cpSpaceSetGravity(space, cpv(world->gravity.x, world->gravity.y));
    cpSpaceSetCollisionSlop(space, 0.005);
    const double far = world->box.max.x + 1;
    const cpVect corners[] = {{-1, -1}, {far, -1}, {far, far}, {-1, far}, {-1, -1}};
    for (size_t i = 0; i < 4 + scene->count; i++) {
        cpShape *shape = NULL;
        if (i < 4) {
            shape = cpSegmentShapeNew(cpSpaceGetStaticBody(space), corners[i], corners[i + 1], 1);
        } else {
            const Ball *ball = &scene->balls[i - 4];
            cpBody *body = bodies[i - 4] = cpSpaceAddBody(space, cpBodyNew(ball->m, INFINITY));
            cpBodySetPosition(body, cpv(ball->pos.x, ball->pos.y));
            shape = cpCircleShapeNew(body, ball->r, cpvzero);
        }
        cpShapeSetElasticity(shape, sqrt(world->restitution));
        cpSpaceAddShape(space, shape);
    }
    return space;
}

/* The deepest overlap of two balls, as a share of the smaller; and the top speed. */
static Phrase describe_end(const Source *run)
{
    double *overlaps = source_overlaps(run), deepest = 0, fastest = 0;
    for (size_t i = 0; i < run->count; i++) {
        const Ball ball = source_ball(run, i);
        deepest = larger(deepest, overlaps[i] / ball.r);
        fastest = larger(fastest, vec2_length(ball.vel));
    }
    free(overlaps);
    return phrase("%7.3f %8.2g", deepest, fastest);
}

static Phrase describe_peer(Scene *scene, cpBody *const *bodies)
{
    for (size_t i = 0; i < scene->count; i++) {
        const cpVect pos = cpBodyGetPosition(bodies[i]), vel = cpBodyGetVelocity(bodies[i]);
        scene->balls[i].pos = (Vec2){pos.x, pos.y};
        scene->balls[i].vel = (Vec2){vel.x, vel.y};
    }
    Source run = simulation_start(scene, ENGINE_OVERLAP);
    const Phrase end = describe_end(&run);
    source_end(&run);
    return end;
}

/* They take turns by the simulated second, so that a busy spell of the machine falls on both. */
static void race(size_t count, bool has_peer)
{
    const double at_first = heap_bytes();
    Scene *scene = pit_create(count, 1);
    Source run = simulation_start(scene, ENGINE_SOLVER);
    Spent ours = {0, heap_bytes() - at_first}, theirs = {0, 0};
    cpBody **bodies = memory_new(count, sizeof(cpBody *));
    theirs.bytes = -heap_bytes();
    cpSpace *space = has_peer ? peer_start(scene, bodies) : NULL;
    theirs.bytes += heap_bytes();
    for (int second = 1; second <= SECONDS; second++) {
        const Spent start = {cpu_seconds(), heap_bytes()};
        run_to_time(&run, second);
        const Spent middle = {cpu_seconds(), heap_bytes()};
        for (int tick = 0; tick < TICKS_PER_SECOND && space; tick++)
            cpSpaceStep(space, 1.0 / TICKS_PER_SECOND);
        ours = (Spent){ours.seconds + middle.seconds - start.seconds,
                       ours.bytes + middle.bytes - start.bytes};
        theirs = (Spent){theirs.seconds + cpu_seconds() - middle.seconds,
                         theirs.bytes + heap_bytes() - middle.bytes};
    }
    printf("%7zu %8.3f %6.0f %s %6.0f", count, ours.seconds,
           1e9 * ours.seconds / (double)count / SECONDS / TICKS_PER_SECOND, describe_end(&run).text,
           ours.bytes / (double)count);
    if (space)
        printf(" %8.3f %s %6.0f %5.1fx", theirs.seconds, describe_peer(scene, bodies).text,
               theirs.bytes / (double)count, theirs.seconds / ours.seconds);
    putchar('\n');
    fflush(stdout);
    free(bodies);
    source_end(&run);
    scene_destroy(scene);
}

int main(int argc, char *argv[])
{
    static const long COUNTS[] = {1000, 3000, 10000, -100000};
    printf("\n%7s %-39s %s\n%7s %8s %6s %7s %8s %6s %8s %7s %8s %6s %6s\n", "The pit", " solver",
           " Chipmunk2D", "balls", "CPU s", "ns", "overlap", "speed", "B/ball", "CPU s", "overlap",
           "speed", "B/ball", "ratio");
    for (size_t i = 0; i < (argc > 2 ? (size_t)argc - 2 : COUNT_OF(COUNTS)); i++) {
        const long count = argc > 2 ? strtol(argv[2 + i], NULL, 10) : COUNTS[i];
        race((size_t)labs(count), count > 0);
    }
    puts("ns are for a ball and tick. The deepest overlap, in radii, and the top speed are at the "
         "end.\n");
    return 0;
}
