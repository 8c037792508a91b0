/* The built-in scenes. They are the files in builtin/, which embed.sh turns into this table. */
#ifndef CAROM_SCENE_BUILTIN_H
#define CAROM_SCENE_BUILTIN_H

#include "scene/load.h"
#include "text/words.h"

typedef struct {
    const char *name;
    const unsigned char *text;
    size_t size;
} Builtin;

extern const Builtin BUILTINS[];
extern const size_t BUILTIN_COUNT;

Words builtin_names(void);

/* As scene_load(). */
Scene *builtin_load(const Builtin *builtin, const Changes *changes, Error *error);

#endif
