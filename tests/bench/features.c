/* make bench: one table with the time of each feature, on a small and on a large input.
 * docs/speed.md quotes the table. If ONLY is set, only the sections whose titles contain that text
 * are run. */
#include "base/clock.h"
#include "base/memory.h"
#include "support/pty.h"
#include "support/shell.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { ROUNDS = 3, MOST_ROWS = 12, PATIENCE = 120 /* seconds */ };

/* A row may also show its time as a multiple of the latest yardstick's time. */
typedef enum { PLAIN, YARDSTICK, COMPARED } Role;

typedef struct {
    const char *title;
    double (*measure)(const char *command); /* returns seconds, or NaN if the command went wrong */
    const char *command;
    Role role;
} Row;

/* In each command, $n is the size and $from is the folder tests/programs. */
typedef struct {
    const char *title;
    const char *sizes[2];
    const char *prepare; /* a command that makes the files for one size */
    Row rows[MOST_ROWS];
} Section;

/* ---- Ways to measure ---- */

/* The status 1 is that of a check that has found a fault. */
static double whole_run(const char *command)
{
    const double start = clock_now();
    const int status = shell("%s >/dev/null", command).status;
    return status == 0 || status == 1 ? clock_now() - start : NAN;
}

static double until_patch(const char *command)
{
    const double start = clock_now();
    return *shell("%s", command).out ? clock_now() - start : NAN;
}

static Pty pty;

/* Returns the time from `start` until the view shows a text, and then quits the view. */
static double until_shown(const char *text, double start)
{
    const double seconds = pty_listen(&pty, PATIENCE, text) ? clock_now() - start : NAN;
    pty_send(&pty, "qqq");
    pty_listen(&pty, 0.2, NULL);
    pty_hang_up(&pty);
    return seconds;
}

static double until_first_frame(const char *command)
{
    const double start = clock_now();
    pty_start(&pty, phrase("exec %s", command).text, 0);
    return until_shown("tick", start);
}

/* Returns the time from the first frame to the command's breakpoint. */
static double until_break(const char *command)
{
    pty_start(&pty, phrase("exec %s", command).text, 0);
    pty_listen(&pty, PATIENCE, "tick");
    return until_shown("PAUSED", clock_now());
}

/* Goes to a hit, and returns the time from the key L to the code. */
static double until_code(const char *command)
{
    pty_start(&pty, phrase("exec %s --goto 20 --kind ball", command).text, 0);
    pty_listen(&pty, PATIENCE, "PAUSED");
    pty_listen(&pty, 2, NULL);
    pty_send(&pty, "c");
    pty_listen(&pty, PATIENCE, "detect");
    pty_send(&pty, "L");
    return until_shown("collide(", clock_now());
}

/* ---- The table ---- */

#define GAS "carom gas --balls $n "
#define PYTHON_ALONE                                                                               \
    "sed 's/itertools.count()/range(600)/' game.py >alone.py &&"                                   \
    "SDL_VIDEODRIVER=dummy ${CAROM_PYTHON:-python3} alone.py"
/* The browser makes frames as fast as it can, and reaches no host. */
#define PAGE_ALONE                                                                                 \
    "sed 's/^  requestAnimationFrame(frame);/if ((self.n = -~self.n) == 600) close(); else &/' "   \
    "game.html >alone.html && HOME=$PWD ${CAROM_BROWSER:-chromium} --headless --disable-gpu "      \
    "$([ $(id -u) = 0 ] && echo --no-sandbox) --disable-frame-rate-limit --window-size=1280,860 "  \
    "--proxy-server=127.0.0.1:0 '--host-resolver-rules=MAP * ~NOTFOUND' alone.html"

/* The rows for a program that carom probes. `slip` is a sed command that makes a wrong line. */
#define PROBE_ROWS(alone, run, file, slip)                                                         \
    {"600 frames, without carom", whole_run, alone, YARDSTICK},                                    \
        {"--print summary", whole_run, run file " --print summary", COMPARED},                     \
        {"The view: its first frame", until_first_frame, run file, PLAIN},                         \
        {"The view: 120 frames, due in 2 s", until_break, run file " --dt 1 --break t=120",        \
         PLAIN},                                                                                   \
        {"--check --no-staging", whole_run, run "--no-staging --check " file, PLAIN},              \
        {"--check", whole_run, run "--check " file, PLAIN},                                        \
        {"The key L", until_code, run file, PLAIN},                                                \
    {                                                                                              \
        "--print patch", until_patch,                                                              \
            "sed '" slip "' " file " >bad-" file "; " run "--print patch --check bad-" file, PLAIN \
    }

static const Section SECTIONS[] = {
    {"A scene, in balls",
     {"1000", "100000"},
     "true",
     {{"--print summary, 600 ticks", whole_run, GAS "--print summary", YARDSTICK},
      {"--print totals", whole_run, GAS "--print totals", COMPARED},
      {"--print events", whole_run, GAS "--print events", COMPARED},
      {"--print states --every 10", whole_run, GAS "--every 10 --print states --format csv",
       COMPARED},
      {"--print svg", whole_run, GAS "--print svg", COMPARED},
      {"The view: its first frame", until_first_frame, GAS, PLAIN},
      {"The view: 120 ticks, due in 2 s", until_break, GAS "--break t=2", PLAIN}}},
    {"A trace of 300 frames, in balls",
     {"10", "2000"},
     GAS "--ticks 299 --print states --format csv >trace.csv",
     {{"--print summary", whole_run, "carom --trace trace.csv --print summary", PLAIN},
      {"--check", whole_run, "carom --check trace.csv", PLAIN},
      {"The view: its first frame", until_first_frame, "carom --trace trace.csv", PLAIN}}},
    {"pygame, in balls",
     {"100", "1000"},
     "sed \"s/^COUNT = .*/COUNT = $n/\" $from/swarm.py >game.py",
     {PROBE_ROWS(PYTHON_ALONE, "carom ", "game.py", "s/two.vel +=/two.vel -=/")}},
    {"pygame with only walls, in balls",
     {"100", "1000"},
     "sed \"s/^COUNT = .*/COUNT = $n/; /^    collide_all/d\" $from/swarm.py >game.py",
     {{"600 frames, without carom", whole_run, PYTHON_ALONE, YARDSTICK},
      {"--print summary", whole_run, "carom game.py --print summary", COMPARED}}},
    {"A page, in balls",
     {"100", "1000"},
     "sed \"s/COUNT = .*/COUNT = $n;/\" $from/swarm.html >game.html",
     {PROBE_ROWS(PAGE_ALONE, "carom --offline ", "game.html", "s/two.vel.y +=/two.vel.y -=/")}},
    {"Six balls, in more statements",
     {"0", "100000"},
     "sed \"s/^        screen.fill.*/&\\n        for n in range($n): total = n * 0.5/\" "
     "$from/marbles.py >game.py;"
     "sed \"s/^  marbles.forEach(move);/& let t; for (let n = 0; n < $n; n++) t = n * 0.5;/\" "
     "$from/marbles.html >game.html;"
     "seq $((n / 2)) | sed 's/.*/function f&(a, b) { return a * b + &; }/' >bundle.js;"
     "sed 's/^<script>/<script src=bundle.js><\\/script>&/' $from/marbles.html >bundle.html",
     {{"L in pygame, all in each frame", until_code, "carom game.py", PLAIN},
      {"L in a page, all in each frame", until_code, "carom --offline game.html", PLAIN},
      {"L in a page, all in a 2 MB bundle", until_code, "carom --offline bundle.html", PLAIN}}},
};

/* Returns the least time of each row. The rows take turns, so that they share any noise. */
static void measure_rows(const Section *section, const char *size, double seconds[MOST_ROWS])
{
    setenv("n", size, true);
    shell("%s", section->prepare);
    for (int round = 0; round < ROUNDS; round++)
        for (size_t i = 0; section->rows[i].title; i++) {
            const Row *row = &section->rows[i];
            if (round == 0 || !isnan(seconds[i]))
                seconds[i] = fmin(round == 0 ? NAN : seconds[i], row->measure(row->command));
        }
}

static void print_section(const Section *section)
{
    double seconds[2][MOST_ROWS] = {{0}}, yardsticks[2] = {NAN, NAN};
    for (int size = 0; size < 2; size++)
        measure_rows(section, section->sizes[size], seconds[size]);
    printf("%-38s%9s%17s\n", section->title, section->sizes[0], section->sizes[1]);
    for (size_t i = 0; section->rows[i].title; i++) {
        const Row *row = &section->rows[i];
        printf("  %-36s", row->title);
        for (int size = 0; size < 2; size++) {
            const double own = seconds[size][i];
            yardsticks[size] = row->role == YARDSTICK ? own : yardsticks[size];
            const Phrase ratio = phrase("%.1fx", own / yardsticks[size]);
            printf("%7.3f s%7s ", own, row->role == COMPARED ? ratio.text : "");
        }
        putchar('\n');
    }
    fflush(stdout);
}

int main(int argc, char *argv[])
{
    char folder[] = "/tmp/carom-bench-XXXXXX";
    char *carom = argc == 2 ? realpath(argv[1], NULL) : NULL;
    char *programs = realpath("tests/programs", NULL);
    const char *old_path = getenv("PATH"), *only = getenv("ONLY");
    if (!carom || !programs || !old_path || !mkdtemp(folder) || chdir(folder) != 0)
        return 2;
    char path[1 << 14];
    snprintf(path, sizeof path, "%.*s:%s", (int)(strrchr(carom, '/') - carom), carom, old_path);
    setenv("PATH", path, true);
    setenv("from", programs, true);
    for (const Section *section = SECTIONS; section < SECTIONS + COUNT_OF(SECTIONS); section++)
        if (!only || strstr(section->title, only))
            print_section(section);
    shell("rm -r %s", folder);
    free(carom);
    free(programs);
    return 0;
}
