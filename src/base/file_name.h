/* Recognises the file names that do not name an ordinary file, and shortens paths. */
#ifndef CAROM_BASE_FILE_NAME_H
#define CAROM_BASE_FILE_NAME_H

#include <limits.h>
#include <stdbool.h>
#include <string.h>
#include <unistd.h>

/* Whether the name is "-", which means standard input. */
static inline bool file_name_is_stdin(const char *name)
{
    return strcmp(name, "-") == 0;
}

/* Returns whether the name refers to a file descriptor that was already open when carom started.
 * /dev/stdin is such a name. */
static inline bool file_name_is_descriptor(const char *name)
{
    return strncmp(name, "/dev/fd/", 8) == 0 || strncmp(name, "/dev/std", 8) == 0 ||
           strncmp(name, "/proc/", 6) == 0;
}

/* Returns the part of a real path after the current folder, or the whole path if the file is
 * outside that folder. */
static inline const char *file_name_from_here(const char *path)
{
    char here[PATH_MAX];
    const size_t length = getcwd(here, sizeof here) ? strlen(here) : 0;
    if (length == 0 || strncmp(path, here, length) != 0)
        return path;
    return length == 1 ? path + 1 : path[length] == '/' ? path + length + 1 : path;
}

#endif
