#include "judge/mend/patch.h"

#include "base/memory.h"
#include "read/code/code.h"

#include <stdlib.h>

void patch_free(Patch *patch)
{
    for (PatchedFile *file = patch->files; file < patch->files + patch->count; file++) {
        free(file->path);
        free(file->original);
        free(file->text);
    }
    *patch = (Patch){.count = 0};
}

static PatchedFile file_of(const char *path, const char *original, const char *text)
{
    return (PatchedFile){memory_require(strdup(path)), memory_require(strdup(original)),
                         memory_require(strdup(text))};
}

Patch patch_copy(const Patch *patch)
{
    Patch copy = *patch;
    for (size_t i = 0; i < patch->count; i++)
        copy.files[i] =
            file_of(patch->files[i].path, patch->files[i].original, patch->files[i].text);
    return copy;
}

static PatchedFile *find_file(Patch *patch, const char *path)
{
    for (PatchedFile *file = patch->files; file < patch->files + patch->count; file++)
        if (strcmp(file->path, path) == 0)
            return file;
    return NULL;
}

/* A file that holds a NUL is refused, because a diff is text. */
static PatchedFile *add_file(Patch *patch, const char *path)
{
    size_t size = 0;
    char *text =
        patch->count < MOST_PATCHED_FILES ? code_read_bytes(path, LARGEST_PAGE, &size) : NULL;
    if (text && strlen(text) == size)
        patch->files[patch->count++] = file_of(path, text, text);
    free(text);
    return find_file(patch, path);
}

static bool apply_splice(Patch *patch, const Splice *splice)
{
    PatchedFile *file = find_file(patch, splice->path);
    file = file ? file : add_file(patch, splice->path);
    if (!file || splice->end > strlen(file->text))
        return false;
    const size_t size = strlen(file->text) + strlen(splice->text) + 1;
    char *text = memory_new(size, 1);
    snprintf(text, size, "%.*s%s%s", (int)splice->start, file->text, splice->text,
             file->text + splice->end);
    free(file->text);
    file->text = text;
    return true;
}

static int compare_backwards(const void *a, const void *b)
{
    const Splice *first = *(const Splice *const *)a, *second = *(const Splice *const *)b;
    return (first->start < second->start) - (first->start > second->start);
}

/* The last splice is made first, so that the places of the others stay valid. */
bool patch_apply(Patch *patch, const Mend *mend)
{
    const Splice *splices[MOST_SPLICES];
    for (size_t i = 0; i < mend->count; i++)
        splices[i] = &mend->splices[i];
    qsort(splices, mend->count, sizeof(const Splice *), compare_backwards);
    for (size_t i = 0; i < mend->count; i++)
        if (!apply_splice(patch, splices[i]))
            return false;
    patch->changes[mend->kind] += mend->kind == MEND_EDIT ? mend->count : 1;
    return true;
}

void patch_write_source(void *patch, const char *path, FILE *out)
{
    const PatchedFile *file = find_file(patch, path);
    if (file)
        fputs(file->text, out);
}
