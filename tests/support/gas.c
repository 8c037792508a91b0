#include "support/gas.h"

#include "base/memory.h"
#include "scene/load.h"
#include "scene/random.h"

#include <stdlib.h>
#include <string.h>

Scene *scene_from_text(const char *text)
{
    Error error;
    FILE *file = memory_require(fmemopen((void *)text, strlen(text), "r"));
    Scene *scene = scene_load(file, "test", &(Changes){.canvas = NULL}, &error);
    fclose(file);
    if (!scene) {
        fprintf(stderr, "%s\n%s\n", error.message, text);
        abort();
    }
    return scene;
}

Scene *gas_create(size_t count, double giant_r, EngineKind engine)
{
    const double side = sqrt((double)count * PI / 4 / 0.3 + PI * giant_r * giant_r);
    const Phrase giant =
        phrase("ball x=%g y=%g r=%g m=%g", side / 2, side / 2, giant_r, 4 * giant_r * giant_r);
    Scene *scene =
        scene_from_text(phrase("box %.17g %.17g\nengine %s\n%s\nscatter count=%zu r=0.5 m=1", side,
                               side, ENGINE_NAMES[engine], giant_r > 0 ? giant.text : "", count)
                            .text);
    Random random = {7};
    for (Ball *ball = scene->balls; ball < scene->balls + scene->count; ball++) {
        const double speed = sqrt(-2 * log(1 - random_between(&random, 0, 1)) / ball->m);
        ball->vel = vec2_scale(random_direction(&random), speed);
    }
    return scene;
}

Scene *pit_create(size_t count, double scale)
{
    const double mean_area = PI * (0.5 * 0.5 + 0.2 * 0.2 / 12);
    const double side = scale * sqrt((double)count * mean_area / 0.3);
    return scene_from_text(phrase("box %.17g %.17g\nengine solver\ngravity %g\nrestitution 0.5\n"
                                  "scatter count=%zu r=%g..%g m=1 speed=0",
                                  side, side, 10 * scale, count, 0.4 * scale, 0.6 * scale)
                               .text);
}

Scene *scene_of_pegs(int across, int balls, int speed)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = memory_require(open_memstream(&text, &size));
    fprintf(out, "box %d %d\nscatter count=%d r=0.3 speed=%d\n", 2 * across, 2 * across, balls,
            speed);
    for (int row = 0; row < across; row++)
        fprintf(out, "peg x=1 y=%d r=0.3 count=%d step=2,0\n", 2 * row + 1, across);
    fclose(out);
    Scene *scene = scene_from_text(text);
    free(text);
    return scene;
}
