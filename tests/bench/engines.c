/* make bench: the engines beside Chipmunk2D, and the other figures of docs/engines.md. */
#include "base/memory.h"
#include "scene/builtin.h"
#include "support/cost.h"
#include "support/gas.h"
#include "support/runs.h"

#include <chipmunk/chipmunk.h>
#include <malloc.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { ROUNDS = 7, WARM_UP_TICKS = 30 };

static const double ROUND_SECONDS = 0.4;

typedef struct {
    double simulated, collisions; /* per CPU second */
} Rates;

static double cpu_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

/* Something to time. `tick` makes one of 1/60 s, and returns the collisions so far, but for those
 * at walls. */
typedef struct {
    double (*tick)(void *context);
    void *context;
    Rates best;
} Entrant;

static void run_round(Entrant *entrant)
{
    const double before = entrant->tick(entrant->context), start = cpu_seconds();
    double ticks = 0, spent = 0, collisions = 0;
    for (int batch = 1; (spent = cpu_seconds() - start) < ROUND_SECONDS; batch += batch < 64) {
        for (int i = 0; i < batch; i++)
            collisions = entrant->tick(entrant->context);
        ticks += batch;
    }
    if (ticks / 60 / spent > entrant->best.simulated)
        entrant->best = (Rates){ticks / 60 / spent, (collisions - before) / spent};
}

/* They take turns, so that a busy spell of the machine falls on all alike; each keeps its best. */
static void race(Entrant *entrants, size_t count)
{
    for (size_t i = 0; i < count; i++)
        for (int tick = 0; tick < WARM_UP_TICKS; tick++)
            entrants[i].tick(entrants[i].context);
    for (size_t round = 0; round < ROUNDS * count; round++)
        run_round(&entrants[round % count]);
}

/* ---- carom ---- */

static double carom_tick(void *context)
{
    Source *run = context;
    const Moment goal = moment_at_tick(run->now.tick + 1);
    for (Budget budget = INT64_MAX; source_advance(run, goal, &budget) == STOP_EVENT;)
        continue;
    return (double)(run->stats.ball_collisions + run->stats.obstacle_collisions);
}

/* Takes the scene. */
static Source run_of(Scene *scene)
{
    const Source run = simulation_start(scene, scene->settings.world.engine);
    scene_destroy(scene);
    return run;
}

static Rates measure_alone(Source run)
{
    Entrant entrant = {carom_tick, &run, {0, 0}};
    race(&entrant, 1);
    source_end(&run);
    return entrant.best;
}

static Cost cost_of_summary(const char *carom, size_t count, const char *ticks)
{
    const Phrase balls = phrase("%zu", count);
    return cost_of((const char *[]){carom, "gas", "--balls", balls.text, "--print", "summary",
                                    "--ticks", ticks, NULL},
                   1);
}

/* The seconds to load a million balls from a file that was printed with these options. */
static double seconds_to_read(const char *carom, const char *options)
{
    char path[] = "/tmp/carom-bench-XXXXXX";
    const int file = mkstemp(path);
    const Phrase command = phrase("\"$0\" gas --balls 1000000 %s > \"$1\"", options);
    if (file < 0)
        abort();
    close(file);
    cost_of((const char *[]){"/bin/sh", "-c", command.text, carom, path, NULL}, 1);
    const Cost cost =
        cost_of((const char *[]){carom, path, "--print", "summary", "--ticks", "0", NULL}, 3);
    remove(path);
    return cost.seconds;
}

static void measure_loading(const char *carom)
{
    printf("Loading 1,000,000 balls: %.2f s scattered, %.2f s from a scene, %.2f s from CSV\n",
           cost_of_summary(carom, 1000000, "0").seconds, seconds_to_read(carom, "--print scene"),
           seconds_to_read(carom, "--print states --ticks 0 --format csv"));
}

/* Returns the time of --print totals, as a multiple of the time of --print summary. */
static double cost_of_totals(const char *carom, const char *options)
{
    const char *const kinds[] = {"summary", "totals"};
    double seconds[COUNT_OF(kinds)];
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const Phrase command =
            phrase("exec \"$0\" gas --balls 100000 %s --print %s", options, kinds[i]);
        seconds[i] =
            cost_of((const char *[]){"/bin/sh", "-c", command.text, carom, NULL}, 3).seconds;
    }
    return seconds[1] / seconds[0];
}

/* ---- Chipmunk ---- */

typedef struct {
    cpSpace *space;
    double collisions;
} Peer;

static cpBool count_collision(cpArbiter *arbiter, cpSpace *space, void *context)
{
    (void)arbiter;
    (void)space;
    ((Peer *)context)->collisions++;
    return cpTrue;
}

static double peer_tick(void *context)
{
    Peer *peer = context;
    cpSpaceStep(peer->space, 1.0 / 60);
    return peer->collisions;
}

static void add_shape(cpSpace *space, cpShape *shape, cpCollisionType type)
{
    cpShapeSetElasticity(shape, 1);
    cpShapeSetCollisionType(shape, type);
    cpSpaceAddShape(space, shape);
}

/* The space is never freed: the benchmark is about to end. */
static void peer_start(Peer *peer, const Scene *scene)
{
    *peer = (Peer){cpSpaceNew(), 0};
    const double far = scene->settings.world.box.max.x + 1;
    const cpVect corners[] = {{-1, -1}, {far, -1}, {far, far}, {-1, far}};
    for (int i = 0; i < 4; i++)
        add_shape(peer->space,
                  cpSegmentShapeNew(cpSpaceGetStaticBody(peer->space), corners[i],
                                    corners[(i + 1) % 4], 1),
                  0);
    for (const Ball *ball = scene->balls; ball < scene->balls + scene->count; ball++) {
        cpBody *body = cpSpaceAddBody(peer->space, cpBodyNew(ball->m, INFINITY));
        cpBodySetPosition(body, cpv(ball->pos.x, ball->pos.y));
        cpBodySetVelocity(body, cpv(ball->vel.x, ball->vel.y));
        add_shape(peer->space, cpCircleShapeNew(body, ball->r, cpvzero), 1);
    }
    cpCollisionHandler *handler = cpSpaceAddCollisionHandler(peer->space, 1, 1);
    handler->beginFunc = count_collision;
    handler->userData = peer;
}

/* ---- The figures ---- */

static const size_t COUNTS[] = {1000, 10000, 100000};

static double heap_bytes(void)
{
    return (double)(mallinfo2().uordblks + mallinfo2().hblkhd);
}

static void compare_with_chipmunk(void)
{
    Phrase rows[COUNT_OF(COUNTS)];
    for (size_t i = 0; i < COUNT_OF(COUNTS); i++) {
        const double heap_at_first = heap_bytes();
        Scene *scene = gas_create(COUNTS[i], 0, ENGINE_EXACT);
        Source run = simulation_start(scene, ENGINE_EXACT);
        const double heap_before = heap_bytes();
        Peer peer;
        peer_start(&peer, scene);
        Entrant entrants[] = {{peer_tick, &peer, {0, 0}}, {carom_tick, &run, {0, 0}}};
        race(entrants, 2);
        const Rates theirs = entrants[0].best, ours = entrants[1].best;
        rows[i] = phrase("%8zu %10.4g %12.0f %8.0f %10.4g %12.0f %8.0f %6.1fx", COUNTS[i],
                         theirs.simulated, theirs.collisions,
                         (heap_bytes() - heap_before) / (double)COUNTS[i], ours.simulated,
                         ours.collisions, (heap_before - heap_at_first) / (double)COUNTS[i],
                         ours.simulated / theirs.simulated);
        source_end(&run);
        scene_destroy(scene);
    }
    printf("\n%8s %32s %32s\n%8s %10s %12s %8s %10s %12s %8s %7s\n", "", "Chipmunk2D", "carom",
           "balls", "sim s/s", "collisions/s", "B/ball", "sim s/s", "collisions/s", "B/ball",
           "ratio");
    for (size_t i = 0; i < COUNT_OF(COUNTS); i++)
        puts(rows[i].text);
    puts("Bytes are those taken from the heap; carom's include its copy of the scene.\n");
}

static void measure_giant(void)
{
    Source runs[] = {run_of(gas_create(10000, 0, ENGINE_EXACT)),
                     run_of(gas_create(10000, 20, ENGINE_EXACT))};
    Entrant entrants[] = {{carom_tick, &runs[0], {0, 0}}, {carom_tick, &runs[1], {0, 0}}};
    race(entrants, 2);
    printf("Time per collision with one ball of 40 radii among 10,000: %.2f times that without\n",
           entrants[0].best.collisions / entrants[1].best.collisions);
    source_end(&runs[0]);
    source_end(&runs[1]);
}

static void measure_obstacles(void)
{
    const int across[] = {32, 100, 317, 1000};
    Source runs[COUNT_OF(across)];
    Entrant entrants[COUNT_OF(across)];
    for (size_t i = 0; i < COUNT_OF(across); i++) {
        runs[i] = run_of(scene_of_pegs(across[i], 10, 50));
        entrants[i] = (Entrant){carom_tick, &runs[i], {0, 0}};
    }
    race(entrants, COUNT_OF(across));
    for (size_t i = 0; i < COUNT_OF(across); i++) {
        printf("Ten balls among %d pegs: %.0f ns a collision\n", across[i] * across[i],
               1e9 / entrants[i].best.collisions);
        source_end(&runs[i]);
    }
}

static void measure_galton(void)
{
    Error error;
    const Embedded *galton = &BUILTINS[words_find(builtin_names(), "galton")];
    Source run = run_of(builtin_load(galton, &(Changes){.canvas = NULL}, &error));
    const double start = cpu_seconds();
    double slowest = 0;
    while (!run.stats.at_rest) {
        const double before = cpu_seconds();
        for (int tick = 0; tick < 60; tick++)
            carom_tick(&run);
        slowest = larger(slowest, cpu_seconds() - before);
    }
    printf("The scene galton, to its rest at %.0f s: %.1f times real time, and %.1f in its slowest "
           "second\n",
           run.stats.rest_time, run.now.t / (cpu_seconds() - start), 1 / slowest);
    source_end(&run);
}

static double milliseconds_to(Timeline *timeline, int64_t tick)
{
    const double start = cpu_seconds();
    seek_all_the_way(timeline, tick);
    return 1000 * (cpu_seconds() - start);
}

static void measure_jumps(void)
{
    Scene *scene = scene_from_text("box 139 126\nscatter count=1000 r=0.5 m=1 speed=10");
    Timeline *timeline =
        timeline_create(simulation_start(scene, ENGINE_EXACT), HISTORY_CAP, NO_RECORDER);
    seek_all_the_way(timeline, 100000);
    const double back = milliseconds_to(timeline, 99990);
    seek_all_the_way(timeline, 1);
    printf("To tick 99,990 of 1,000 balls: %.1f ms back from 100,000, %.1f ms forward from 1\n",
           back, milliseconds_to(timeline, 99990));
    timeline_destroy(timeline);
    scene_destroy(scene);
}

static void measure_step_back(EngineKind engine)
{
    enum { TEN_MINUTES = 36000, STEPS = 600 };
    Scene *scene = gas_create(1000, 0, engine);
    Timeline *timeline = timeline_create(simulation_start(scene, engine), HISTORY_CAP, NO_RECORDER);
    seek_all_the_way(timeline, TEN_MINUTES);
    const double mebibytes = (double)timeline_history_bytes(timeline) / (1 << 20);
    double slowest = 0;
    for (int step = 1; step <= STEPS; step++)
        slowest = larger(slowest, milliseconds_to(timeline, TEN_MINUTES - step));
    printf("Slowest of %d steps back after ten minutes of 1,000 balls, %s: %.1f ms (history %.0f "
           "MiB)\n",
           STEPS, ENGINE_NAMES[engine], slowest, mebibytes);
    timeline_destroy(timeline);
    scene_destroy(scene);
}

int main(int argc, char *argv[])
{
    if (argc != 2)
        return 2;
    /* These come first, while this process is still too small to show in a child's peak. */
    const Cost large = cost_of_summary(argv[1], 100000, "60"),
               million = cost_of_summary(argv[1], 1000000, "1");
    compare_with_chipmunk();
    printf(
        "Peak memory of the whole process: %.0f bytes a ball with 100,000, %.0f with 1,000,000\n",
        large.peak_bytes / 1e5, million.peak_bytes / 1e6);
    printf("1,000,000 balls, scattered and run for a tick: %.2f s\n", million.seconds);
    measure_loading(argv[1]);
    printf("Totals of 100,000 balls: %.1f times a summary with exact, %.1f with overlap\n",
           cost_of_totals(argv[1], ""), cost_of_totals(argv[1], "--engine overlap --ticks 100"));
    measure_giant();
    for (size_t i = 0; i < COUNT_OF(COUNTS); i++)
        printf("Overlap engine, %zu balls: %.0f ns a ball and tick\n", COUNTS[i],
               1e9 / 60 / (double)COUNTS[i] /
                   measure_alone(run_of(gas_create(COUNTS[i], 0, ENGINE_OVERLAP))).simulated);

    measure_obstacles();
    measure_galton();
    measure_step_back(ENGINE_EXACT);
    measure_step_back(ENGINE_OVERLAP);
    measure_jumps();
    return 0;
}
