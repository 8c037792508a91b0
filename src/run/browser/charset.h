/* Decides which character set the browser is told for a page or a script. A byte order mark in the
 * file needs no care here, because the browser prefers the mark to what it is told. */
#ifndef CAROM_RUN_BROWSER_CHARSET_H
#define CAROM_RUN_BROWSER_CHARSET_H

#include "base/error.h"

/* Returns the character set that the page names in a <meta> tag. With no such tag, returns UTF-8 if
 * the file is valid UTF-8, and else Windows-1252. */
Phrase charset_of_page(const char *path);

/* Returns UTF-8 if the script is valid UTF-8. Otherwise returns the character set that the page
 * names, or else Windows-1252. */
Phrase charset_of_script(const char *path, const char *page);

#endif
