/* Starts Chromium, and talks to it in the DevTools protocol over a pair of pipes. Each message is
 * one JSON object.
 *
 * carom sends and receives free text percent-encoded, as in a URL. So no string in a message needs
 * JSON's escapes, and no full JSON parser is needed. */
#ifndef CAROM_RUN_BROWSER_DEVTOOLS_H
#define CAROM_RUN_BROWSER_DEVTOOLS_H

#include "base/error.h"

#include <stdio.h>

/* No connection can be made through this proxy, because its name has no address. */
#define DEAD_PROXY "nowhere.invalid"

/* The seconds that the browser may take to start, even when its files are not cached. */
enum { START_SECONDS = 60 };

/* The connection to one browser. */
typedef struct {
    FILE *commands;                 /* the pipe to the browser */
    int messages;                   /* the pipe from the browser */
    long last_id;                   /* the id of the last command that was sent */
    char *buffer;                   /* the bytes received */
    size_t capacity, length, taken; /* of `buffer`; the first `taken` bytes were already returned */
    bool is_closed;                 /* the browser has closed its pipe */
} DevTools;

/* Starts the browser that the environment variable CAROM_BROWSER names. If that variable is not
 * set, starts the first known browser that answers. The browser's home folder and log are in
 * `scratch`. `resolver_flag` limits the hosts that it can reach. On failure, `error` says why no
 * browser started. */
bool devtools_start(DevTools *tools, const char *scratch, const char *resolver_flag, Error *error);

/* Makes the browser quit, and frees the connection. */
void devtools_stop(DevTools *tools);

/* Returns the line of the browser's log that best explains a failure: the first fatal error, or
 * else the last line. */
Phrase devtools_failure_cause(const char *scratch);

/* Sends a command to a tab's session, or to the browser itself if `session` is NULL. Afterwards
 * `last_id` is the command's id. `format` gives the JSON members of the parameters, without braces.
 * Each apostrophe in `format` is sent as a double quote. */
PRINTF_LIKE(4)
void devtools_send(DevTools *tools, const char *session, const char *method, const char *format,
                   ...);

/* Returns the next message, which is valid until the next call. Returns NULL if no message came in
 * time. Also returns NULL, and sets `is_closed`, if the browser has ended. */
const char *devtools_next(DevTools *tools, int milliseconds);

/* Finds the first member called `name` in `json`, at any depth. Returns the start of its value,
 * after the opening quote of a string. Returns NULL if there is no such member. */
const char *devtools_find(const char *json, const char *name);

/* Returns the string value of the first member called `name`, or "". A long value is cut off. */
Phrase devtools_string(const char *json, const char *name);

/* Percent-encodes `length` bytes of text. The caller frees the result. */
char *percent_encode(const char *text, size_t length);

/* Decodes *text up to the first character of `stops`, and moves *text to that character. The text
 * is in a JSON string, so a backslash escapes the next character. The caller frees the result. */
char *percent_decode(const char **text, const char *stops);

#endif
