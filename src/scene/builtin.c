#include "scene/builtin.h"

Words builtin_names(void)
{
    return (Words){BUILTINS, BUILTIN_COUNT, sizeof *BUILTINS};
}

Scene *builtin_load(const Builtin *builtin, const Changes *changes, Error *error)
{
    FILE *file = memory_require(fmemopen((void *)builtin->text, builtin->size, "r"));
    Scene *scene = scene_load(file, builtin->name, changes, error);
    fclose(file);
    return scene;
}
