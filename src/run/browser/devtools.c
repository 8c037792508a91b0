#include "run/browser/devtools.h"

#include "base/memory.h"
#include "run/browser/site.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* ---- Starting the browser ---- */

static const char *const BROWSERS[] = {
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "microsoft-edge",
    "microsoft-edge-stable",
    "brave-browser",
    "brave",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    "/Applications/Brave Browser.app/Contents/MacOS/Brave Browser",
};

/* Do not add --user-data-dir. If Chromium cannot create that folder, as may happen in a snap, it
 * opens the user's own profile. Without the flag, a headless Chromium makes a temporary profile,
 * and stops with an error if it cannot. */
static const char *const FLAGS[] = {
    "--headless",
    "--remote-debugging-pipe",
    "--no-first-run",
    "--no-startup-window",
    /* The library p5.sound needs a secure origin. */
    ("--unsafely-treat-insecure-origin-as-secure=" SITE_ORIGIN),
    "--mute-audio",
    "--password-store=basic",
    "--use-mock-keychain",
    "--disable-gpu",
    "--disable-extensions",
    "--disable-crash-reporter",
    "--disable-component-update",
    "--disable-background-networking",
    /* LocalNetworkAccessChecks would block the user's own server, even with --online. */
    "--disable-features=MediaRouter,SpareRendererForSitePerProcess,LocalNetworkAccessChecks",
    /* WebRTC must use the proxy. The headless shell and the full browser each have their own flag.
     */
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    /* No flag stops all of the browser's own requests, so they go to the dead proxy. Each tab that
     * carom opens has its own proxy setting. */
    "--proxy-server=" DEAD_PROXY,
};

static const char LOG[] = "browser.log";

/* Sets up the browser's descriptors. It reads commands from descriptor 3, and writes messages to
 * descriptor 4. */
static void set_descriptors(int commands, int messages)
{
    enum { COMMANDS = 3, MESSAGES = 4, FIRST_UNUSED = 5, LAST_INHERITED = 63 };
    const int log = open(LOG, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    dup2(log, STDOUT_FILENO);
    dup2(log, STDERR_FILENO);
    dup2(commands, COMMANDS);
    dup2(messages, MESSAGES);
    for (int descriptor = FIRST_UNUSED; descriptor <= LAST_INHERITED; descriptor++)
        close(descriptor);
}

static _Noreturn void become_browser(const char *name, const char *scratch,
                                     const char *resolver_flag, int commands, int messages)
{
    const char *absolute = strchr(name, '/') && *name != '/' ? realpath(name, NULL) : NULL;
    if (chdir(scratch) != 0)
        _exit(EXIT_FAILURE);
    set_descriptors(commands, messages);
    static const char *const HOMES[] = {"HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME",
                                        "XDG_DATA_HOME", "CHROME_CONFIG_HOME"};
    for (size_t i = 0; i < COUNT_OF(HOMES); i++)
        setenv(HOMES[i], scratch, true);
    unsetenv("CHROME_USER_DATA_DIR");
    setenv("TMPDIR", ".", true); /* the browser puts a socket there, whose path must be short */

    const char *arguments[COUNT_OF(FLAGS) + 4] = {absolute ? absolute : name, resolver_flag};
    memcpy(arguments + 2, FLAGS, sizeof FLAGS);
    if (geteuid() == 0) /* Chromium refuses to run as root with its sandbox */
        arguments[2 + COUNT_OF(FLAGS)] = "--no-sandbox";
    execvp(arguments[0], (char *const *)arguments);
    dprintf(STDERR_FILENO, "%s\n", strerror(errno));
    _exit(EXIT_FAILURE);
}

/* Starts one browser, or sets *cause. A program on PATH may not be a working browser: Ubuntu's
 * chromium-browser can be a script that only asks for a snap. So a browser counts as started only
 * when it has answered a command. */
static bool try_browser(DevTools *tools, const char *name, const char *scratch,
                        const char *resolver_flag, Phrase *cause)
{
    int commands[2], messages[2];
    const pid_t browser = pipe(commands) == 0 && pipe(messages) == 0 ? fork() : -1;
    if (browser < 0) {
        *cause = phrase("%s", strerror(errno));
        return false;
    }
    if (browser == 0)
        become_browser(name, scratch, resolver_flag, commands[0], messages[1]);
    close(commands[0]);
    close(messages[1]);
    *tools = (DevTools){memory_require(fdopen(commands[1], "w")), .messages = messages[0]};
    devtools_send(tools, NULL, "Browser.getVersion", " ");
    if (devtools_next(tools, 1000 * START_SECONDS))
        return true;
    kill(browser, SIGKILL);
    waitpid(browser, NULL, 0);
    devtools_stop(tools);
    *cause = devtools_failure_cause(scratch);
    return false;
}

bool devtools_start(DevTools *tools, const char *scratch, const char *resolver_flag, Error *error)
{
    Phrase cause;
    const char *chosen = getenv("CAROM_BROWSER");
    if (chosen && *chosen)
        return try_browser(tools, chosen, scratch, resolver_flag, &cause) ||
               error_at(error, (Place){chosen, 0}, "%s", cause.text);
    error_at(error, NOWHERE, "none is on PATH");
    for (size_t i = 0; i < COUNT_OF(BROWSERS); i++) {
        if (try_browser(tools, BROWSERS[i], scratch, resolver_flag, &cause))
            return true;
        if (strcmp(cause.text, strerror(ENOENT)) != 0)
            error_at(error, (Place){BROWSERS[i], 0}, "%s", cause.text);
    }
    return false;
}

void devtools_stop(DevTools *tools)
{
    fclose(tools->commands);
    /* The browser now quits, and removes its temporary profile. A snap keeps that profile outside
     * the scratch folder, where nothing else would remove it. */
    enum { QUIT_MILLISECONDS = 1000 };
    while (devtools_next(tools, QUIT_MILLISECONDS))
        continue;
    close(tools->messages);
    free(tools->buffer);
}

Phrase devtools_failure_cause(const char *scratch)
{
    char path[PATH_MAX], line[1024];
    snprintf(path, sizeof path, "%s/%s", scratch, LOG);
    Phrase last = {"it printed nothing"};
    FILE *log = fopen(path, "r");
    if (!log)
        return last;
    for (bool is_cause = false; !is_cause && fgets(line, sizeof line, log);) {
        is_cause = strstr(line, "FATAL"); /* only a stack dump follows this line */
        if (*line != '\n')
            last = phrase("%.*s", (int)strcspn(line, "\n"), line);
    }
    fclose(log);
    return last;
}

/* ---- Messages ---- */

void devtools_send(DevTools *tools, const char *session, const char *method, const char *format,
                   ...)
{
    char *members = memory_require(strdup(format));
    for (char *quote = members; (quote = strchr(quote, '\''));)
        *quote = '"';
    fprintf(tools->commands, "{\"id\":%ld,\"method\":\"%s\",", ++tools->last_id, method);
    if (session)
        fprintf(tools->commands, "\"sessionId\":\"%s\",", session);
    fputs("\"params\":{", tools->commands);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(tools->commands, members, arguments);
    va_end(arguments);
    fwrite("}}", 1, sizeof "}}", tools->commands); /* a zero byte ends each message */
    fflush(tools->commands);
    free(members);
}

static bool read_more(DevTools *tools, int milliseconds)
{
    enum { CHUNK = 1 << 16 };
    if (tools->taken > 0) {
        tools->length -= tools->taken;
        memmove(tools->buffer, tools->buffer + tools->taken, tools->length);
        tools->taken = 0;
    }
    const int ready = poll(&(struct pollfd){tools->messages, .events = POLLIN}, 1, milliseconds);
    if (ready <= 0)
        return ready < 0 && errno == EINTR;
    tools->buffer = memory_reserve(tools->buffer, &tools->capacity, tools->length + CHUNK, 1);
    const ssize_t count = read(tools->messages, tools->buffer + tools->length, CHUNK);
    tools->is_closed = count <= 0;
    tools->length += count > 0 ? (size_t)count : 0;
    return count > 0;
}

const char *devtools_next(DevTools *tools, int milliseconds)
{
    size_t searched = 0;
    for (;;) {
        const size_t unread = tools->length - tools->taken;
        if (unread > 0) {
            const char *message = tools->buffer + tools->taken;
            const char *end = memchr(message + searched, '\0', unread - searched);
            if (end) {
                tools->taken += (size_t)(end - message) + 1;
                return message;
            }
        }
        searched = unread;
        if (!read_more(tools, milliseconds))
            return NULL;
    }
}

/* A quote inside a string has a backslash before it, so only a member's name can match. */
const char *devtools_find(const char *json, const char *name)
{
    const Phrase key = phrase("\"%s\":", name);
    const char *value = strstr(json, key.text);
    if (!value)
        return NULL;
    value += strlen(key.text);
    return value + (*value == '"');
}

Phrase devtools_string(const char *json, const char *name)
{
    const char *value = devtools_find(json, name);
    return value ? phrase("%.*s", (int)strcspn(value, "\""), value) : (Phrase){""};
}

char *percent_encode(const char *text, size_t length)
{
    char *encoded = memory_new(3 * length + 1, 1), *end = encoded;
    for (size_t i = 0; i < length; i++) {
        const unsigned char byte = (unsigned char)text[i];
        if (byte < 0x80 && (isalnum(byte) || byte == '/' || byte == '.'))
            *end++ = text[i];
        else
            end += snprintf(end, sizeof "%00", "%%%02X", byte);
    }
    return encoded;
}

char *percent_decode(const char **text, const char *stops)
{
    const char *at = *text;
    char *decoded = memory_new(strlen(at) + 1, 1), *end = decoded;
    bool is_plain[UCHAR_MAX + 1];
    for (int byte = 0; byte <= UCHAR_MAX; byte++)
        is_plain[byte] = !strchr("%\\", byte) && !strchr(stops, byte);
    for (;; at++) {
        if (is_plain[(unsigned char)*at]) {
            *end++ = *at;
        } else if (*at == '\\' && at[1]) {
            *end++ = *++at;
        } else if (*at != '%') {
            break;
        } else if (isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            *end++ = (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        } else {
            *end++ = '%';
        }
    }
    *text = at;
    return decoded;
}
