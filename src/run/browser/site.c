#include "run/browser/site.h"

#include "base/text/words.h"
#include "run/probes/descriptors.h"

#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The browser's pipe accepts no message above 100 MB, and base64 makes a file a third larger. */
enum { LARGEST_FILE = 64 << 20 };

/* The MIME type for each extension. The browser recognizes other files, such as pictures and
 * sounds, by their content. */
static const struct {
    const char *ending, *type;
} TYPES[] = {
    {"html", "text/html; charset=utf-8"},
    {"htm", "text/html; charset=utf-8"},
    {"js", "text/javascript; charset=utf-8"},
    {"mjs", "text/javascript; charset=utf-8"},
    {"css", "text/css"},
    {"json", "application/json"},
    {"svg", "image/svg+xml"},
    {"wasm", "application/wasm"},
};

static bool is_under(const char *path, const char *root)
{
    const size_t length = strlen(root);
    return strncmp(path, root, length) == 0 && (path[length] == '/' || length == 1);
}

bool site_open(Site *site, const char *file, const char *root, Error *error)
{
    if (!realpath(file, site->page))
        return error_at(error, (Place){file, 0}, "%s", strerror(errno));
    if (!root) {
        const int length = (int)(strrchr(site->page, '/') - site->page);
        snprintf(site->root, sizeof site->root, "%.*s", length > 0 ? length : 1, site->page);
    } else if (!realpath(root, site->root)) {
        return error_at(error, (Place){"--root", 0}, "%s: %s", root, strerror(errno));
    }
    return is_under(site->page, site->root) ||
           error_at(error, (Place){"--root", 0}, "%s is not in %s", file, site->root);
}

static char *read_as_base64(FILE *file, size_t size)
{
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char *text = memory_new(size / 3 + 2, 4), *end = text;
    for (size_t done = 0; done < size; done += 3) {
        uint8_t bytes[3] = {0};
        const size_t left = size - done; /* a read past the end of a socket would wait for ever */
        const size_t count = fread(bytes, 1, left < sizeof bytes ? left : sizeof bytes, file);
        const int bits = bytes[0] << 16 | bytes[1] << 8 | bytes[2];
        for (size_t i = 0; i < 4 && count > 0; i++)
            *end++ = (char)(i <= count ? DIGITS[bits >> (18 - 6 * i) & 63] : '=');
    }
    return text;
}

/* Asks carom for the text of a script or a page. Returns it in base64, or NULL if the file itself
 * is to be used. */
static char *ask_for_source(const char *path)
{
    dprintf(CHILD_SOURCES, "%s%c", path, '\0');
    FILE *pipe = memory_require(fdopen(dup(CHILD_SOURCES), "r"));
    char line[32];
    const size_t size = fgets(line, sizeof line, pipe) ? strtoul(line, NULL, 10) : 0;
    char *base64 = size > 0 ? read_as_base64(pipe, size) : NULL;
    fclose(pipe);
    return base64;
}

static const char *type_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    const int index = dot ? words_find(WORDS(TYPES), dot + 1) : -1;
    return index < 0 ? "application/octet-stream" : TYPES[index].type;
}

/* Returns whether a name in the path starts with a dot. The names in the page's own path do not
 * count, because the user chose the page. */
static bool is_hidden(const Site *site, const char *path)
{
    for (const char *slash = path; (slash = strstr(slash, "/.")); slash++) {
        const size_t name_length = strcspn(slash + 1, "/");
        const size_t length = (size_t)(slash - path) + 1 + name_length;
        const bool is_only_dots = name_length <= 2 && strspn(slash + 1, ".") == name_length;
        const bool leads_to_page = strncmp(path, site->page, length) == 0 &&
                                   (site->page[length] == '/' || site->page[length] == '\0');
        if (!is_only_dots && !leads_to_page)
            return true;
    }
    return false;
}

bool site_serve(const Site *site, const char *path, Served *served, Error *error)
{
    const bool is_shortened = is_under(path, site->root) && site->root[1];
    const Place place = {is_shortened ? path + strlen(site->root) + 1 : path, 0};

    /* A page that was written for a server uses "/js/game.js" for a file under the root. */
    char rooted[2 * PATH_MAX];
    snprintf(rooted, sizeof rooted, "%s%s", site->root, path);
    const char *asked = !is_under(path, site->root) && access(rooted, F_OK) == 0 ? rooted : path;

    char real[PATH_MAX];
    struct stat status;
    if (!realpath(asked, real) || stat(real, &status) != 0)
        return error_at(error, place, "not loaded: %s", strerror(errno));
    if (is_hidden(site, asked) || is_hidden(site, real))
        return error_at(error, place, "refused, because a page may not read hidden files");
    if (!is_under(real, site->root))
        return error_at(error, place, "refused, because it is outside %s; see --root", site->root);
    if (!S_ISREG(status.st_mode) || status.st_size > LARGEST_FILE)
        return error_at(error, place,
                        "not loaded: it is not a regular file, or is larger than 64 MB");
    FILE *file = fopen(real, "rb");
    if (!file)
        return error_at(error, place, "not loaded: %s", strerror(errno));
    const char *type = type_of(path);
    const bool is_source = strstr(type, "html") || strstr(type, "javascript");
    char *given = is_source && getenv("CAROM_GIVES_SOURCES") ? ask_for_source(real) : NULL;
    *served = (Served){given ? given : read_as_base64(file, (size_t)status.st_size), type};
    fclose(file);
    return true;
}
