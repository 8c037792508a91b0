/* The probe does the thinking, in probes/page. This file gives it what a page cannot have: the
 * files, the debugger's view of its variables, and carom's descriptors. */
#include "run/browser.h"

#include "base/memory.h"
#include "run/devtools.h"
#include "run/keeper.h"
#include "run/site.h"

#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { GAVE_UP = 2 };

enum {
    PATIENCE = 10,       /* seconds that the page may take over one call */
    START_PATIENCE = 60, /* and that the browser may take to start, from a cold disk */
    WINDOW_WIDTH = 1280,
    WINDOW_HEIGHT = 720,
};

typedef struct {
    const Page *page;
    Site site;
    DevTools tools;
    Phrase session;
    long resume_after; /* the command to wait for, since a resume would overtake it */
    bool is_stalled;   /* the page is being stopped in a loop, and must not be resumed */
    char notes[4096];  /* those given so far; when it is full, there are no more */
} Browser;

static void note(Browser *browser, const char *text)
{
    const size_t used = strlen(browser->notes), room = sizeof browser->notes - used;
    if (strstr(browser->notes, text) || strlen(text) >= room)
        return;
    snprintf(browser->notes + used, room, "%s", text);
    dprintf(CHILD_REPORT, "note %s\n", text);
}

/* ---- Requests ---- */

static bool is_local(const char *url)
{
    return strncmp(url, SITE_ORIGIN "/", strlen(SITE_ORIGIN "/")) == 0;
}

static void serve_file(Browser *browser, const char *request, const char *url)
{
    url += strlen(SITE_ORIGIN);
    char *path = percent_decode(&url, "?#\"");
    Served served = {NULL, "text/plain"};
    Error error;
    const bool is_found = site_serve(&browser->site, path, &served, &error);
    if (!is_found && !strstr(path, "favicon"))
        note(browser, error.message);
    devtools_send(&browser->tools, NULL, "Fetch.fulfillRequest",
                  "'requestId':'%s','responseCode':%d,'body':'%s',"
                  "'responseHeaders':[{'name':'Content-Type','value':'%s'}]",
                  request, is_found ? 200 : 404, is_found ? served.base64 : "", served.type);
    free(served.base64);
    free(path);
}

static void answer_request(Browser *browser, const char *message)
{
    const Phrase request = devtools_string(message, "requestId");
    const char *url = devtools_find(message, "url");
    if (is_local(url))
        serve_file(browser, request.text, url);
    else if (browser->page->offline)
        devtools_send(&browser->tools, NULL, "Fetch.failRequest",
                      "'requestId':'%s','errorReason':'InternetDisconnected'", request.text);
    else
        devtools_send(&browser->tools, NULL, "Fetch.continueRequest", "'requestId':'%s'",
                      request.text);
}

/* The browser logs each load that fails, and also a WebSocket, which is no request. */
static void note_failed_load(Browser *browser, const char *entry)
{
    if (strcmp(devtools_string(entry, "source").text, "network") != 0)
        return;
    const Phrase text = devtools_string(entry, "text"), url = devtools_string(entry, "url");
    Error error;
    if (strncmp(text.text, "WebSocket", strlen("WebSocket")) == 0)
        error_at(&error, NOWHERE, "%s", text.text);
    else if (is_local(url.text))
        return;
    else
        error_at(&error, (Place){url.text, 0}, "%s",
                 browser->page->offline ? "refused, because of --offline" : text.text);
    note(browser, error.message);
}

/* ---- Variables ---- */

/* Hands the probe each call on the stack: its `this`, a way to evaluate names in it later, and then
 * each of its scopes. */
static void share_stack(Browser *browser, const char *message)
{
    const char *session = browser->session.text;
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

static void handle_event(Browser *browser, const char *message)
{
    const Phrase method = devtools_string(message, "method");
    if (is_reply(message, browser->resume_after))
        devtools_send(&browser->tools, browser->session.text, "Debugger.resume", " ");
    else if (strcmp(method.text, "Fetch.requestPaused") == 0)
        answer_request(browser, message);
    else if (strcmp(method.text, "Log.entryAdded") == 0)
        note_failed_load(browser, message);
    else if (strcmp(method.text, "Debugger.paused") == 0 && !browser->is_stalled)
        share_stack(browser, message);
}

/* Handles events until the last command is answered. NULL if that takes too long. */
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

/* The string of that name in the reply to the last command, or nothing. */
static Phrase await_string(Browser *browser, const char *name)
{
    const char *reply = await_reply(browser, START_PATIENCE);
    return devtools_string(reply ? reply : "", name);
}

static bool open_tab(Browser *browser)
{
    DevTools *tools = &browser->tools;
    const char *proxy = browser->page->offline ? NULL : getenv("https_proxy");
    const bool has_proxy = proxy && *proxy && !strpbrk(proxy, "\"\\");
    devtools_send(tools, NULL, "Target.createBrowserContext", "'proxyServer':'%.*s'",
                  has_proxy ? (int)strlen(proxy) - (proxy[strlen(proxy) - 1] == '/') : INT_MAX,
                  has_proxy ? proxy : "direct://");
    devtools_send(tools, NULL, "Target.createTarget", "'url':'about:blank','browserContextId':'%s'",
                  await_string(browser, "browserContextId").text);
    devtools_send(tools, NULL, "Target.attachToTarget", "'targetId':'%s','flatten':true",
                  await_string(browser, "targetId").text);
    browser->session = await_string(browser, "sessionId");
    return *browser->session.text;
}

static char *encoded(const char *text)
{
    return percent_encode(text ? text : "", text ? strlen(text) : 0);
}

/* The probe's files share one scope, which holds the built-ins that a page may define anew. */
static void add_probe(Browser *browser)
{
    char *probe = encoded(browser->page->probe);
    char *seed = encoded(getenv("CAROM_SEED")), *balls_in = encoded(getenv("CAROM_BALLS_IN"));
    devtools_send(&browser->tools, browser->session.text, "Page.addScriptToEvaluateOnNewDocument",
                  "'source':'if (window === top) Function(`Object`, `Array`, `Map`, `Set`, "
                  "`Number`, `String`, `Event`, `Element`, decodeURIComponent(`%s`) + "
                  "`;return start`)(Object, Array, Map, Set, Number, String, Event, Element)"
                  "(new URLSearchParams(`seed=%s&ballsIn=%s`))'",
                  probe, seed, balls_in);
    free(probe);
    free(seed);
    free(balls_in);
}

static bool load_page(Browser *browser)
{
    DevTools *tools = &browser->tools;
    const char *session = browser->session.text;
    devtools_send(tools, NULL, "Fetch.enable", " ");
    devtools_send(tools, session, "Page.enable", " ");
    devtools_send(tools, session, "Log.enable", " ");
    devtools_send(tools, session, "Debugger.enable", "'maxScriptsCacheSize':0");
    devtools_send(tools, session, "Page.setBypassCSP", "'enabled':true");
    devtools_send(tools, session, "Emulation.setDeviceMetricsOverride",
                  "'width':%d,'height':%d,'deviceScaleFactor':1,'mobile':false", WINDOW_WIDTH,
                  WINDOW_HEIGHT);
    add_probe(browser);
    if (!await_reply(browser, START_PATIENCE))
        return false;
    char *path = encoded(browser->site.page);
    devtools_send(tools, session, "Page.navigate", "'url':'" SITE_ORIGIN "%s'", path);
    free(path);
    return await_reply(browser, START_PATIENCE);
}

/* ---- The run ---- */

/* Gives the probe the commands that have come, and lets it go on. */
static const char *step(Browser *browser, bool must_wait, bool *is_closed)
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
    devtools_send(&browser->tools, browser->session.text, "Runtime.evaluate",
                  "'expression':'$carom.step(`%s`, %d)','awaitPromise':true", text, *is_closed);
    free(text);
    return await_reply(browser, PATIENCE);
}

/* Stops a page that does not come back, so that the probe can say where, and give its frames. */
static const char *interrupt(Browser *browser)
{
    browser->is_stalled = true;
    devtools_send(&browser->tools, browser->session.text, "Debugger.pause", " ");
    await_reply(browser, 1);
    devtools_send(&browser->tools, browser->session.text, "Runtime.evaluate",
                  "'expression':'$carom.stall(%d)'", PATIENCE);
    return await_reply(browser, 1);
}

/* The probe answers with a word, and then a text for each descriptor, all parted by spaces. The
 * word is "more", "wait" or the status to exit with. */
static void pass_on(const char *answer)
{
    static const int DESCRIPTORS[] = {STDERR_FILENO, CHILD_REPORT, CHILD_TRACE};
    answer += strcspn(answer, " \"");
    for (size_t i = 0; i < COUNT_OF(DESCRIPTORS) && *answer == ' '; i++) {
        answer++;
        char *text = percent_decode(&answer, " \"");
        dprintf(DESCRIPTORS[i], "%s", text);
        free(text);
    }
}

static int relay(Browser *browser)
{
    for (bool must_wait = true, is_closed = false;;) {
        const char *reply = step(browser, must_wait, &is_closed);
        if (!reply && !browser->tools.is_closed)
            reply = interrupt(browser);
        const char *answer = reply ? devtools_find(reply, "value") : NULL;
        if (!answer || devtools_find(reply, "exceptionDetails")) {
            const Phrase cause = devtools_string(reply ? reply : "", "description");
            dprintf(CHILD_REPORT, "error the page crashed, ran out of memory or was replaced. %s\n",
                    cause.text);
            return GAVE_UP;
        }
        pass_on(answer);
        must_wait = *answer == 'w';
        if (*answer != 'w' && *answer != 'm')
            return *answer - '0';
    }
}

int browser_run(const Page *page)
{
    signal(SIGPIPE, SIG_IGN); /* a browser that has gone is noticed when reading */
    Browser browser = {.page = page};
    Error error;
    if (!site_open(&browser.site, page->file, page->root, &error) ||
        !devtools_start(&browser.tools, page->scratch, page->offline, &error)) {
        dprintf(CHILD_REPORT, "error %s\n", error.message);
        return GAVE_UP;
    }
    int status = GAVE_UP;
    if (open_tab(&browser) && load_page(&browser))
        status = relay(&browser);
    else
        dprintf(CHILD_REPORT,
                "error a page needs Chromium or Chrome, which did not start: %s\n"
                "error Install it (Debian: apt install chromium), or name it in CAROM_BROWSER.\n",
                devtools_last_words(page->scratch).text);
    devtools_stop(&browser.tools);
    return status;
}
