#include "support/saved.h"

#include "support/expect.h"
#include "support/runs.h"

const char *saved_at(const char *text, Changes changes, double t)
{
    static char result[100000];
    Error error;
    FILE *in = fmemopen((void *)text, strlen(text), "r");
    Scene *scene = scene_load(in, "in", &changes, &error);
    fclose(in);
    if (!scene)
        return memcpy(result, error.message, sizeof error.message);
    Source run = simulation_start(scene, scene->settings.world.engine);
    run_to_time(&run, t);
    FILE *out = fmemopen(result, sizeof result, "w");
    assert_true(source_save(out, &run, &error));
    fclose(out);
    source_end(&run);
    scene_destroy(scene);
    return result;
}

const char *saved(const char *text)
{
    return saved_at(text, (Changes){.canvas = NULL}, 0);
}
