#include "scene/builtin.h"

Words builtin_names(void)
{
    return (Words){BUILTINS, BUILTINS_COUNT, sizeof *BUILTINS};
}

Scene *builtin_load(const Embedded *builtin, const Changes *changes, Error *error)
{
    FILE *file = memory_require(fmemopen((void *)builtin->text, builtin->size, "r"));
    Scene *scene = scene_load(file, builtin->name, changes, error);
    fclose(file);
    return scene;
}
