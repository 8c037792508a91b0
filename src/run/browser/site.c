#include "run/browser/site.h"

#include "base/memory.h"
#include "base/text/words.h"
#include "base/utf8.h"
#include "run/probes/descriptors.h"

#include <dirent.h>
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
    {"html", "text/html"},      {"htm", "text/html"},         {"js", "text/javascript"},
    {"mjs", "text/javascript"}, {"css", "text/css"},          {"json", "application/json"},
    {"svg", "image/svg+xml"},   {"wasm", "application/wasm"},
};

/* A browser cannot run a file with such an extension. */
static const char *const UNBUILT_ENDINGS[] = {".ts", ".tsx", ".mts", ".jsx", ".vue", ".svelte"};

/* The most folders in a prefix such as /my-project/, and the most scripts that are listed. */
enum { MAX_PREFIX_FOLDERS = 2, MAX_LISTED_SCRIPTS = 20 };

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

/* Returns the length of the path of the page's folder. */
static int folder_length(const Site *site)
{
    return (int)(strrchr(site->page, '/') - site->page);
}

/* A page that was written for a server uses "/js/game.js" for a file under the root. On GitHub
 * Pages, the address is "/my-project/js/game.js". Returns whether such a file exists, and writes
 * its path to `found`. */
static bool find_from_root(const Site *site, const char *path, char *found, size_t size)
{
    /* A link such as "../lib.js" gives a path that starts as the root does, and has no prefix. */
    const bool is_relative = strncmp(path, site->root, strcspn(site->root + 1, "/") + 2) == 0;
    for (int cut = 0; path && cut <= (is_relative ? 0 : MAX_PREFIX_FOLDERS); cut++) {
        snprintf(found, size, "%s%s", site->root, path);
        if (access(found, F_OK) == 0)
            return true;
        snprintf(found, size, "%.*s%s", folder_length(site), site->page, path);
        if (access(found, F_OK) == 0)
            return true;
        path = strchr(path + 1, '/');
    }
    return false;
}

static bool has_ending(const char *path, const char *ending)
{
    const char *dot = strrchr(path, '.');
    return dot && strcmp(dot, ending) == 0;
}

static bool is_unbuilt(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(UNBUILT_ENDINGS); i++)
        if (has_ending(path, UNBUILT_ENDINGS[i]))
            return true;
    return false;
}

Phrase site_unbuilt_source(const Site *site, const char *path, bool is_found)
{
    const char *name = strrchr(path, '/') + 1;
    if (is_unbuilt(name))
        return phrase("%s", is_found ? name : "");
    if (is_found || !has_ending(name, ".js"))
        return (Phrase){""};
    static const char *const FOLDERS[] = {"", "src/", "ts/"};
    const int stem = (int)(strlen(name) - strlen(".js"));
    for (size_t i = 0; i < COUNT_OF(FOLDERS); i++) {
        const Phrase source = phrase("%s%.*s.ts", FOLDERS[i], stem, name);
        char full[2 * PATH_MAX];
        snprintf(full, sizeof full, "%s/%s", site->root, source.text);
        if (access(full, F_OK) == 0)
            return source;
    }
    return (Phrase){""};
}

static int is_script(const struct dirent *entry)
{
    const char *name = entry->d_name;
    const bool is_code = has_ending(name, ".js") || has_ending(name, ".mjs") || is_unbuilt(name);
    return is_code && name[0] != '.' && !strstr(name, ".config.");
}

char *site_nearby_scripts(const Site *site)
{
    char folder[PATH_MAX + 1], *names = NULL;
    snprintf(folder, sizeof folder, "%.*s/", folder_length(site), site->page);
    size_t size = 0;
    FILE *out = memory_require(open_memstream(&names, &size));
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_script, alphasort);
    for (int i = 0; i < count; i++) {
        if (i < MAX_LISTED_SCRIPTS)
            fprintf(out, "%s/", entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    fclose(out);
    return names;
}

/* Whether the first character outside ASCII is in UTF-8. A browser does not guess UTF-8, but most
 * servers state it. For any other file, the browser takes the page's own character set. */
static bool looks_like_utf8(FILE *file)
{
    int byte = 0;
    while (byte >= 0 && byte < 0x80)
        byte = getc(file);
    char bytes[5] = {(char)byte};
    const char *end = bytes;
    if (fread(bytes + 1, 1, 3, file) > 0)
        utf8_next(&end);
    rewind(file);
    return end > bytes + 1;
}

bool site_serve(const Site *site, const char *path, Served *served, Error *error)
{
    const bool is_shortened = is_under(path, site->root) && site->root[1];
    const Place place = {is_shortened ? path + strlen(site->root) + 1 : path, 0};

    char rooted[2 * PATH_MAX];
    const bool is_rooted =
        !is_under(path, site->root) && find_from_root(site, path, rooted, sizeof rooted);
    const char *asked = is_rooted ? rooted : path;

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
    const bool is_utf8 = is_source && looks_like_utf8(file);
    *served = (Served){given ? given : read_as_base64(file, (size_t)status.st_size), type, is_utf8};
    fclose(file);
    return true;
}
