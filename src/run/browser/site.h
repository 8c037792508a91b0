/* Serves the files in a page's folder to the browser, as if the folder were a web site. No server
 * runs and no port is opened: browser.c intercepts the requests to SITE_ORIGIN. */
#ifndef CAROM_RUN_BROWSER_SITE_H
#define CAROM_RUN_BROWSER_SITE_H

#include "base/error.h"

#include <limits.h>

/* The start of the site's URLs. No real host has this name. The path in a URL is the file's real
 * path, so carom can see when a link such as "../lib.js" leaves the folder. */
#define SITE_ORIGIN "http://page.invalid"

typedef struct {
    char root[PATH_MAX]; /* the real path of the folder that the page may read */
    char page[PATH_MAX]; /* the real path of the HTML file */
} Site;

/* Sets up the site for the HTML file `file`. If `root` is NULL, the root is the file's folder.
 * Fails if either path does not exist, or if the file is outside the root. */
bool site_open(Site *site, const char *file, const char *root, Error *error);

/* The content of a file, ready to send to the browser. */
typedef struct {
    char *base64;     /* the content in base64; the caller frees it */
    const char *type; /* the MIME type */
    bool is_utf8;     /* the browser must be told that the text is in UTF-8 */
} Served;

/* Reads the file that a URL's decoded `path` asks for. Fails unless it is a regular file of up to
 * 64 MB whose real path is under the root. Also fails for a hidden file, and for a file in a hidden
 * folder, unless the page itself is in that folder. */
bool site_serve(const Site *site, const char *path, Served *served, Error *error);

/* Returns the name of the source that must be built before a request for `path` can work, or "".
 * That is the file itself if it is TypeScript or the like, or the TypeScript of a missing script.
 * `is_found` is the result of site_serve(). */
Phrase site_unbuilt_source(const Site *site, const char *path, bool is_found);

/* Returns the names of the scripts in the page's folder, each followed by a slash. The caller frees
 * the result. */
char *site_nearby_scripts(const Site *site);

#endif
