/* How soon the key L shows the user's code: in a typical program, in a frame of 100,000 statements,
 * and beside a bundle of 2 MB. Also how long --print patch takes. */
#include "base/clock.h"
#include "base/memory.h"
#include "support/pty.h"
#include "support/shell.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { ROUNDS = 3, PATIENCE = 60 /* seconds */ };

/* `command` makes the program `name` from the files of tests/programs/, which are in $from. */
typedef struct {
    const char *title, *name, *command;
} Case;

static const Case RECORDINGS[] = {
    {"Python", "game.py", "cp $from/marbles.py game.py"},
    {"Python, 100,000 statements a frame", "game.py",
     "sed 's/^        screen.fill.*/&\\n        for n in range(100000): total = n * 0.5/' "
     "$from/marbles.py >game.py"},
    {"A page", "game.html", "cp $from/marbles.html game.html"},
    {"A page, 100,000 statements a frame", "game.html",
     "sed 's/^  marbles.forEach(move);/& let t; for (let n = 0; n < 1e5; n++) t = n * 0.5;/' "
     "$from/marbles.html >game.html"},
    {"A page with a bundle of 2 MB", "game.html",
     "seq 50000 | sed 's/.*/function f&(a, b) { return a * b + &; }/' >bundle.js;"
     "sed 's/^<script>/<script src=bundle.js><\\/script>&/' $from/marbles.html >game.html"},
};

static const Case PATCHES[] = {
    {"Python, an edit", "game.py", "sed 's/two.vy +=/two.vy -=/' $from/marbles.py >game.py"},
    {"Python, a rewrite", "game.py", "cp $from/compass.py game.py"},
    {"A page, an edit", "game.html",
     "sed 's/2 . one.mass/2 * two.mass/' $from/marbles.html >game.html"},
    {"A page, an edit and a guard", "game.html",
     "sed 's/2 . one.mass/2 * two.mass/; /u1.x <= u2.x/d' $from/marbles.html >game.html"},
};

static double time_patch(const char *carom, const char *name)
{
    const double start = clock_now();
    const Result result = shell("%s --offline --check %s --print patch", carom, name);
    return *result.out ? clock_now() - start : NAN;
}

static double time_recording(const char *carom, const char *name)
{
    static Pty pty;
    pty_start(&pty, phrase("exec %s %s --offline --goto 20", carom, name).text, 0);
    pty_listen(&pty, PATIENCE, "PAUSED");
    pty_listen(&pty, 2, NULL);
    pty_send(&pty, "c");
    pty_listen(&pty, PATIENCE, "detect");
    const double start = clock_now();
    pty_send(&pty, "L");
    const double seconds = pty_listen(&pty, PATIENCE, "collide(") ? clock_now() - start : NAN;
    pty_send(&pty, "qqq");
    pty_listen(&pty, 0.5, NULL);
    pty_hang_up(&pty);
    return seconds;
}

/* Prints the median time of each case. */
static void time_cases(const Case *cases, size_t count, const char *carom,
                       double (*time_one)(const char *carom, const char *name))
{
    for (const Case *each = cases; each < cases + count; each++) {
        shell("%s", each->command);
        double sum = 0, least = INFINITY, most = 0;
        for (int round = 0; round < ROUNDS; round++) {
            const double seconds = time_one(carom, each->name);
            sum += seconds;
            least = fmin(least, seconds);
            most = fmax(most, seconds);
        }
        printf("  %-40s %6.2f s\n", each->title, sum - least - most);
        fflush(stdout);
    }
}

int main(int argc, char *argv[])
{
    char folder[] = "/tmp/carom-bench-XXXXXX";
    char *carom = argc == 2 ? realpath(argv[1], NULL) : NULL;
    char *programs = realpath("tests/programs", NULL);
    if (!carom || !programs || !mkdtemp(folder) || chdir(folder) != 0)
        return 2;
    setenv("from", programs, true);
    printf("From the key L to the code, median of %d\n", ROUNDS);
    time_cases(RECORDINGS, COUNT_OF(RECORDINGS), carom, time_recording);
    printf("--print patch, median of %d\n", ROUNDS);
    time_cases(PATCHES, COUNT_OF(PATCHES), carom, time_patch);
    shell("rm -r %s", folder);
    free(carom);
    free(programs);
    return 0;
}
