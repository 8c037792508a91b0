#include "report/patch_report.h"

#include "base/file_name.h"
#include "base/memory.h"
#include "base/utf8.h"
#include "report/diff.h"
#include "report/prose.h"

#include <stdlib.h>

/* `patch` refuses a path that leaves its folder. */
char *patch_report_folder(const Patch *patch)
{
    const char *first = patch->files[0].path;
    size_t length = strlen(first);
    bool is_all_here = true;
    for (const PatchedFile *file = patch->files; file < patch->files + patch->count; file++) {
        is_all_here &= file_name_from_here(file->path) != file->path;
        while (first[length - 1] != '/' || strncmp(first, file->path, length) != 0)
            length--;
    }
    return memory_require(strndup(first, is_all_here ? 0 : length));
}

void patch_report_write_diff(FILE *out, const Patch *patch)
{
    char *folder = patch_report_folder(patch);
    for (const PatchedFile *file = patch->files; file < patch->files + patch->count; file++)
        diff_write(out, *folder ? file->path + strlen(folder) : file_name_from_here(file->path),
                   file->original, file->text);
    free(folder);
}

Phrase patch_report_summary(const PatchResult *result)
{
    static const char *const NOUNS[MEND_KIND_COUNT] = {"small edit", "guard", "rewrite"};
    Phrase changes[MEND_KIND_COUNT] = {{""}};
    for (MendKind kind = 0; kind < MEND_KIND_COUNT; kind++)
        if (result->patch.changes[kind] > 0)
            changes[kind] = counted(result->patch.changes[kind], NOUNS[kind]);
    const Phrase cure = phrase("This patch cures %s, with %s%s.", result->cured.text,
                               prose_list(changes, MEND_KIND_COUNT, " and").text,
                               *changes[MEND_REWRITE].text ? " of the bounce" : "");
    if (!*result->remaining.text)
        return cure;
    return phrase("%s It does not cure %s, so check again afterwards.", cure.text,
                  result->remaining.text);
}

/* The terminal must not obey any control character of the source. */
static void write_safe_diff(FILE *out, const Patch *patch)
{
    char *diff = NULL;
    size_t size = 0;
    FILE *raw = memory_require(open_memstream(&diff, &size));
    patch_report_write_diff(raw, patch);
    fclose(raw);
    char *safe = memory_new(size + 1, strlen("\\u0000"));
    for (char *rest = diff, *line; (line = strsep(&rest, "\n")) && rest;) {
        line[strcspn(line, "\r")] = '\0';
        for (const char *part; (part = strsep(&line, "\t"));) {
            utf8_make_safe(part, safe, (size + 1) * strlen("\\u0000"));
            fprintf(out, "%s%c", safe, line ? '\t' : '\n');
        }
    }
    free(safe);
    free(diff);
}

void patch_report_write(FILE *out, const PatchResult *result, const char *command)
{
    const Phrase staged = phrase(" and %s", counted(result->staged_hits, "staged hit").text);
    prose_write(out, 0,
                "\n%s carom has tried it in memory, with two runs%s. Your files are not changed.\n",
                patch_report_summary(result).text, result->staged_hits > 0 ? staged.text : "");
    write_safe_diff(out, &result->patch);
    char *folder = patch_report_folder(&result->patch);
    fprintf(out, "\nTo apply it: %s --print patch | patch -p1", command);
    if (*folder) {
        fputs(" -d ", out);
        prose_write_shell_word(out, folder);
    }
    fputc('\n', out);
    free(folder);
}
