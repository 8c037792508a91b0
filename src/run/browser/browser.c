/* The probe in probes/page finds the balls and drives the page. This file supplies the things that
 * a script in a page cannot get itself: local files, the debugger's view of the page's variables,
 * and carom's pipes.
 *
 * Without --online, the page's tab uses a proxy that does not exist, so the tab can make no
 * connection of any kind. carom answers the page's requests itself, with a file from the page's
 * folder or with a library that carom downloads. */
#include "run/browser/browser.h"

#include "base/memory.h"
#include "run/browser/devtools.h"
#include "run/browser/download.h"
#include "run/browser/site.h"
#include "run/browser/web.h"
#include "run/probes/descriptors.h"

#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { EXIT_CANNOT_RUN = 2 }; /* the exit status when the page cannot be run */

enum {
    /* The time limit for one call of the probe, once the page has shown a ball. */
    FRAME_SECONDS = 10,
    WINDOW_WIDTH = 1280,
    WINDOW_HEIGHT = 720,
};

/* A browser tab: its target id, and the DevTools session that is attached to it. */
typedef struct {
    Phrase id, session;
} Tab;

typedef struct {
    const Page *page;
    WebAccess access;
    Phrase proxy; /* the user's proxy, or empty */
    Site site;
    DevTools tools;
    Tab tab;        /* the tab that shows the page */
    Tab downloader; /* open only for WEB_LIBRARIES; see download.h */
    /* The paused page is resumed when the command with this id has been answered. An earlier resume
     * would overtake that command. */
    long resume_after;
    bool has_paused; /* the first pause has happened; see bypass_page_policy() */
    bool has_shown_balls;
    bool is_stalled;  /* the page is stuck and is being paused, so it must not be resumed */
    char notes[4096]; /* the notes sent so far; when this is full, no more are sent */
} Browser;

/* Sends a note to the user, unless the same note was sent before. */
static void note(Browser *browser, const char *text)
{
    const size_t used = strlen(browser->notes), room = sizeof browser->notes - used;
    if (strstr(browser->notes, text) || strlen(text) >= room)
        return;
    snprintf(browser->notes + used, room, "%s", text);
    dprintf(CHILD_REPORT, "note %s\n", text);
}

/* ---- Requests ---- */

/* The sandbox forbids new windows, downloads, and links such as mailto:, which would hand data to
 * another program. */
#define SANDBOX                                                                                    \
    "sandbox allow-scripts allow-same-origin allow-forms allow-modals allow-pointer-lock"

static bool is_local(const char *url)
{
    return strncmp(url, SITE_ORIGIN "/", strlen(SITE_ORIGIN "/")) == 0;
}

static void note_unbuilt_source(Browser *browser, const char *path, bool is_found)
{
    const Phrase source = site_unbuilt_source(&browser->site, path, is_found);
    if (!*source.text)
        return;
    Error error;
    error_at(&error, NOWHERE,
             "%s needs a build before a browser can run it. Build the project, as with npm run "
             "build, and give carom the built page, such as dist/index.html.",
             source.text);
    note(browser, error.message);
}

static void serve_file(Browser *browser, const char *request, const char *url)
{
    url += strlen(SITE_ORIGIN);
    char *path = percent_decode(&url, "?#\"");
    Served served = {.type = "text/plain"};
    Error error;
    const bool is_found = site_serve(&browser->site, path, &served, &error);
    if (!is_found && !strstr(path, "favicon"))
        note(browser, error.message);
    note_unbuilt_source(browser, path, is_found);
    devtools_send(&browser->tools, NULL, "Fetch.fulfillRequest",
                  "'requestId':'%s','responseCode':%d,'body':'%s',"
                  "'responseHeaders':[{'name':'Content-Type','value':'%s%s'},"
                  "{'name':'Content-Security-Policy','value':'" SANDBOX "'}]",
                  request, is_found ? 200 : 404, is_found ? served.base64 : "", served.type,
                  served.is_utf8 ? "; charset=utf-8" : "");
    free(served.base64);
    free(path);
}

static const char *refusal(const Browser *browser)
{
    return browser->access == WEB_NONE
               ? "refused, because of --offline"
               : "refused, because a page may only download well-known libraries; see --online";
}

static void allow_request(Browser *browser, const char *request)
{
    devtools_send(&browser->tools, NULL, "Fetch.continueRequest", "'requestId':'%s'", request);
}

static void refuse_request(Browser *browser, const char *request, const char *url)
{
    Error error;
    error_at(&error, (Place){phrase("%s", url).text, 0}, "%s", refusal(browser));
    note(browser, error.message);
    devtools_send(&browser->tools, NULL, "Fetch.failRequest",
                  "'requestId':'%s','errorReason':'BlockedByClient'", request);
}

/* The downloader's requests come here too, so each of its redirects must obey the same rule. */
static void answer_request(Browser *browser, const char *message)
{
    const Phrase request = devtools_string(message, "requestId");
    const char *details = devtools_find(message, "url"); /* the request's method follows its URL */
    char *url = memory_require(strndup(details, strcspn(details, "\"")));
    char *library = browser->access == WEB_LIBRARIES
                        ? web_library_url(devtools_string(details, "method").text, url)
                        : NULL;
    const bool is_download = library && strcmp(devtools_string(details, "frameId").text,
                                               browser->downloader.id.text) == 0;
    if (is_local(url))
        serve_file(browser, request.text, url);
    else if (browser->access == WEB_ALL || is_download)
        allow_request(browser, request.text);
    else if (library)
        download_start(&browser->tools, browser->downloader.session.text, request.text, library);
    else
        refuse_request(browser, request.text, url);
    free(library);
    free(url);
}

/* Turns an entry of the browser's log into a note. The browser logs each failed load. It also logs
 * a failed WebSocket, which never appears as a request. A load that carom itself refused already
 * has a note. */
static void note_failed_load(Browser *browser, const char *entry)
{
    if (strcmp(devtools_string(entry, "source").text, "network") != 0)
        return;
    const Phrase text = devtools_string(entry, "text"), url = devtools_string(entry, "url");
    const char *failure = strstr(text.text, " failed: ");
    const bool is_socket = strncmp(text.text, "WebSocket", strlen("WebSocket")) == 0;
    Error error;
    if (is_socket && failure && browser->access != WEB_ALL)
        error_at(&error, NOWHERE, "%.*s: %s", (int)(failure - text.text), text.text,
                 refusal(browser));
    else if (is_socket || !*url.text)
        error_at(&error, NOWHERE, "%s", text.text);
    else if (is_local(url.text) || strstr(text.text, "ERR_BLOCKED_BY_CLIENT"))
        return;
    else
        error_at(&error, (Place){url.text, 0}, "%s", text.text);
    note(browser, error.message);
}

/* ---- Variables ---- */

/* Shows the paused page's variables to the probe. For each call on the stack, the probe gets the
 * call's `this`, a function that evaluates names in the call later, and each of the call's
 * scopes. */
static void share_stack(Browser *browser, const char *message)
{
    const char *session = browser->tab.session.text;
    for (const char *call = devtools_find(message, "callFrameId"), *next; call; call = next) {
        next = devtools_find(call, "callFrameId");
        devtools_send(&browser->tools, session, "Debugger.evaluateOnCallFrame",
                      "'callFrameId':'%.*s','silent':true,"
                      "'expression':'$carom.addCall($code => eval($code), () => this)'",
                      (int)strcspn(call, "\""), call);
        const char *end = devtools_find(call, "this");
        for (const char *scope = devtools_find(call, "scopeChain"); scope;) {
            const Phrase kind = devtools_string(scope, "type");
            scope = devtools_find(scope, "objectId");
            if (!scope || scope > end)
                break;
            devtools_send(&browser->tools, session, "Runtime.callFunctionOn",
                          "'objectId':'%.*s','silent':true,"
                          "'functionDeclaration':'function () { $carom.addScope(`%s`, this) }'",
                          (int)strcspn(scope, "\""), scope, kind.text);
        }
    }
    browser->resume_after = browser->tools.last_id;
}

/* ---- Calls ---- */

static bool is_reply(const char *message, long id)
{
    const Phrase start = phrase("{\"id\":%ld,", id);
    return strncmp(message, start.text, strlen(start.text)) == 0;
}

static bool is_from(const char *message, const Tab *tab)
{
    return *tab->session.text &&
           strcmp(devtools_string(message, "sessionId").text, tab->session.text) == 0;
}

static void handle_event(Browser *browser, const char *message)
{
    const Phrase method = devtools_string(message, "method");
    if (is_reply(message, browser->resume_after))
        devtools_send(&browser->tools, browser->tab.session.text, "Debugger.resume", " ");
    else if (strcmp(method.text, "Fetch.requestPaused") == 0)
        answer_request(browser, message);
    else if (strcmp(method.text, "Log.entryAdded") == 0)
        note_failed_load(browser, message);
    else if (strcmp(method.text, "Debugger.paused") == 0 && !browser->has_paused)
        browser->has_paused = true;
    else if (strcmp(method.text, "Debugger.paused") == 0 && !browser->is_stalled)
        share_stack(browser, message);
    else if (is_from(message, &browser->downloader))
        download_finish(&browser->tools, message);
}

/* Handles events until the last command is answered, and returns the reply. Returns NULL if that
 * takes longer than `seconds`. */
static const char *await_reply(Browser *browser, int seconds)
{
    const long id = browser->tools.last_id;
    for (const time_t deadline = time(NULL) + seconds; time(NULL) <= deadline;) {
        const char *message = devtools_next(&browser->tools, 1000 * seconds);
        if (!message || is_reply(message, id))
            return message;
        handle_event(browser, message);
    }
    return NULL;
}

/* Waits for the reply to the last command, and returns its string member `name`, or "". */
static Phrase await_string(Browser *browser, const char *name)
{
    const char *reply = await_reply(browser, START_SECONDS);
    return devtools_string(reply ? reply : "", name);
}

/* Opens a tab in a new browser context. The context's proxy also applies to each frame, worker and
 * window that the tab opens. */
static bool open_tab(Browser *browser, Tab *tab, bool has_network)
{
    DevTools *tools = &browser->tools;
    if (has_network)
        devtools_send(tools, NULL, "Target.createBrowserContext", "'proxyServer':'%s'",
                      *browser->proxy.text ? browser->proxy.text : "direct://");
    else /* Chromium uses no proxy for this machine's own addresses, unless it is told to */
        devtools_send(tools, NULL, "Target.createBrowserContext",
                      "'proxyServer':'" DEAD_PROXY "','proxyBypassList':'<-loopback>'");
    const Phrase context = await_string(browser, "browserContextId");
    devtools_send(tools, NULL, "Target.createTarget", "'url':'about:blank','browserContextId':'%s'",
                  context.text);
    tab->id = await_string(browser, "targetId");
    devtools_send(tools, NULL, "Target.attachToTarget", "'targetId':'%s','flatten':true",
                  tab->id.text);
    tab->session = await_string(browser, "sessionId");
    devtools_send(tools, tab->session.text, "Log.enable", " ");
    return *context.text && *tab->session.text;
}

static bool open_tabs(Browser *browser)
{
    /* This comes first, because the requests of an empty tab that is already open would not be
     * intercepted. */
    devtools_send(&browser->tools, NULL, "Fetch.enable", " ");
    if (browser->access == WEB_LIBRARIES && !open_tab(browser, &browser->downloader, true))
        return false;
    return open_tab(browser, &browser->tab, browser->access == WEB_ALL);
}

static char *encoded(const char *text)
{
    return percent_encode(text ? text : "", text ? strlen(text) : 0);
}

/* Makes the probe run before the page's own scripts. The probe's files share one scope, which keeps
 * the original built-in classes, because a page may redefine them. The pause after the probe is for
 * bypass_page_policy(). */
static void add_probe(Browser *browser)
{
    char *probe = encoded(browser->page->probe);
    char *seed = encoded(getenv("CAROM_SEED")), *balls_in = encoded(getenv("CAROM_BALLS_IN"));
    char *names = site_nearby_scripts(&browser->site), *scripts = encoded(names);
    devtools_send(
        &browser->tools, browser->tab.session.text, "Page.addScriptToEvaluateOnNewDocument",
        "'source':'if (window === top) { Function(`Object`, `Array`, `Map`, `Set`, "
        "`Number`, `String`, `Event`, `Element`, decodeURIComponent(`%s`) + "
        "`;return start`)(Object, Array, Map, Set, Number, String, Event, Element)"
        "(new URLSearchParams(`seed=%s&ballsIn=%s&scripts=%s&triesInput=%d&verbose=%d`)); "
        "debugger }'",
        probe, seed, balls_in, scripts, getenv("CAROM_TRIES_INPUT") != NULL,
        getenv("CAROM_VERBOSE") != NULL);
    free(names);
    free(scripts);
    free(probe);
    free(seed);
    free(balls_in);
}

/* A Content-Security-Policy in the page's HTML could forbid the probe's eval(). It is switched off
 * at the first pause, before the HTML is read. Doing that earlier would switch off SANDBOX too. */
static bool bypass_page_policy(Browser *browser)
{
    while (!browser->has_paused) {
        const char *message = devtools_next(&browser->tools, 1000 * START_SECONDS);
        if (!message)
            return false;
        handle_event(browser, message);
    }
    const char *session = browser->tab.session.text;
    devtools_send(&browser->tools, session, "Page.setBypassCSP", "'enabled':true");
    await_reply(browser, START_SECONDS);
    devtools_send(&browser->tools, session, "Debugger.resume", " ");
    return await_reply(browser, START_SECONDS);
}

static bool load_page(Browser *browser)
{
    DevTools *tools = &browser->tools;
    const char *session = browser->tab.session.text;
    devtools_send(tools, session, "Page.enable", " ");
    devtools_send(tools, session, "Debugger.enable", "'maxScriptsCacheSize':0");
    devtools_send(tools, session, "Emulation.setDeviceMetricsOverride",
                  "'width':%d,'height':%d,'deviceScaleFactor':1,'mobile':false", WINDOW_WIDTH,
                  WINDOW_HEIGHT);
    add_probe(browser);
    if (!await_reply(browser, START_SECONDS))
        return false;
    char *path = encoded(browser->site.page);
    devtools_send(tools, session, "Page.navigate", "'url':'" SITE_ORIGIN "%s'", path);
    free(path);
    const char *reply = await_reply(browser, START_SECONDS);
    return reply && (devtools_find(reply, "errorText") || bypass_page_policy(browser));
}

/* ---- The run ---- */

/* Returns the seconds that one call of the probe may take. The limit is longer before the first
 * ball, because the page may still be loading. */
static int time_limit(const Browser *browser)
{
    return browser->has_shown_balls ? FRAME_SECONDS : START_SECONDS;
}

/* Passes carom's new commands to the probe, and lets the probe run. If `must_wait` is true, it
 * first waits for a command. Sets *is_closed when carom has closed the control pipe. */
static void start_step(Browser *browser, bool must_wait, bool *is_closed)
{
    char commands[1 << 16];
    size_t length = 0;
    struct pollfd control = {CHILD_CONTROL, .events = POLLIN};
    while (!*is_closed && length < sizeof commands &&
           poll(&control, 1, must_wait && length == 0 ? -1 : 0) > 0) {
        const ssize_t count = read(CHILD_CONTROL, commands + length, sizeof commands - length);
        *is_closed = count <= 0;
        length += count > 0 ? (size_t)count : 0;
    }
    char *text = percent_encode(commands, length);
    devtools_send(&browser->tools, browser->tab.session.text, "Runtime.evaluate",
                  "'expression':'$carom.step(`%s`, %d)','awaitPromise':true", text, *is_closed);
    free(text);
}

/* Pauses a page that has passed its time limit. The probe can then report where the page is stuck,
 * and deliver the frames so far. */
static const char *interrupt(Browser *browser)
{
    browser->is_stalled = true;
    devtools_send(&browser->tools, browser->tab.session.text, "Debugger.pause", " ");
    await_reply(browser, 1);
    devtools_send(&browser->tools, browser->tab.session.text, "Runtime.evaluate",
                  "'expression':'$carom.stall(%d)'", time_limit(browser));
    return await_reply(browser, 1);
}

/* Writes each text in the probe's answer to its descriptor. The answer is a word and then one text
 * for each descriptor, separated by spaces. The word is "more", "wait" or the exit status. */
static void write_answer(Browser *browser, const char *answer)
{
    static const int DESCRIPTORS[] = {STDERR_FILENO, CHILD_REPORT, CHILD_TRACE};
    answer += strcspn(answer, " \"");
    for (size_t i = 0; i < COUNT_OF(DESCRIPTORS) && *answer == ' '; i++) {
        answer++;
        char *text = percent_decode(&answer, " \"");
        dprintf(DESCRIPTORS[i], "%s", text);
        if (DESCRIPTORS[i] == CHILD_TRACE && !browser->has_shown_balls)
            browser->has_shown_balls = strstr(text, "#balls ") != NULL;
        free(text);
    }
}

/* Passes commands and answers between carom and the probe until the probe ends. Returns the exit
 * status. */
static int relay(Browser *browser)
{
    bool is_closed = false;
    start_step(browser, true, &is_closed);
    for (;;) {
        const char *reply = await_reply(browser, time_limit(browser));
        if (!reply && !browser->tools.is_closed)
            reply = interrupt(browser);
        const char *answer = reply ? devtools_find(reply, "value") : NULL;
        if (!answer || devtools_find(reply, "exceptionDetails")) {
            const Phrase cause = devtools_string(reply ? reply : "", "description");
            dprintf(CHILD_REPORT, "error the page crashed, ran out of memory or was replaced. %s\n",
                    cause.text);
            return EXIT_CANNOT_RUN;
        }
        if (*answer == 'm') /* the page goes on while carom reads these frames */
            start_step(browser, false, &is_closed);
        write_answer(browser, answer);
        if (*answer == 'w')
            start_step(browser, true, &is_closed);
        else if (*answer != 'm')
            return *answer - '0';
    }
}

/* Returns the proxy in https_proxy, without a final slash, which Chromium rejects. */
static Phrase user_proxy(void)
{
    const char *proxy = getenv("https_proxy");
    if (!proxy || !*proxy || strpbrk(proxy, "\"\\"))
        return (Phrase){""};
    return phrase("%.*s", (int)strlen(proxy) - (proxy[strlen(proxy) - 1] == '/'), proxy);
}

static int report_no_browser(const char *cause)
{
    dprintf(CHILD_REPORT,
            "error a page needs Chromium or Chrome, which did not start: %s\n"
            "error Install it (Debian: apt install chromium), or name it in CAROM_BROWSER.\n",
            cause);
    return EXIT_CANNOT_RUN;
}

int browser_run(const Page *page)
{
    signal(SIGPIPE, SIG_IGN); /* if the browser has ended, the next read shows that */
    Browser browser = {.page = page, .access = WEB_LIBRARIES, .proxy = user_proxy()};
    if (page->offline || page->online)
        browser.access = page->offline ? WEB_NONE : WEB_ALL;
    Error error;
    if (!site_open(&browser.site, page->file, page->root, &error)) {
        dprintf(CHILD_REPORT, "error %s\n", error.message);
        return EXIT_CANNOT_RUN;
    }
    char *resolver_flag = web_resolver_flag(browser.access, browser.proxy.text);
    const bool has_started = devtools_start(&browser.tools, page->scratch, resolver_flag, &error);
    free(resolver_flag);
    if (!has_started)
        return report_no_browser(error.message);
    const int status = open_tabs(&browser) && load_page(&browser)
                           ? relay(&browser)
                           : report_no_browser(devtools_failure_cause(page->scratch).text);
    devtools_stop(&browser.tools);
    return status;
}
