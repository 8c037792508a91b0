#include "run/keeper.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/spool.h"
#include "base/utf8.h"
#include "run/descendants.h"
#include "run/stack_dump.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/select.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    /* A killed process may still write for a moment, so the removal of a folder is retried. */
    MOST_REMOVALS = 50,
    MILLISECONDS_BETWEEN_REMOVALS = 20,
    FOLDERS_OPEN_AT_ONCE = 16
};

/* In seconds: how long processes get to end after a signal, and how often that is checked. */
static const double GRACE_SECONDS = 2, CHECK_INTERVAL = 0.01;

typedef struct {
    KeeperPipes pipes;
    int prints[2], limits[2]; /* pipes from the program; a read end is -1 once closed */
    pid_t program;            /* the program's process id, which is also its group's id */
    bool has_ended;           /* the program has ended */
    bool is_abandoned;        /* carom has closed the lifeline */
    int limit;                /* the probe's latest time limit in seconds; or 0 */
    double deadline;          /* the clock_now() at which that limit passes */
    ChildRecord *record;
    char tail[PRINTS_KEPT + 1]; /* the end of the program's output besides the trace */
    size_t tail_size, report_size;
    char scratch[PATH_MAX]; /* the run's temporary folder, or "" */
} Keeper;

/* ---- Starting ---- */

/* The handler of SIGCHLD. Its only purpose is to interrupt pselect(). */
static void wake_up(int number)
{
    (void)number;
}

/* Removes carom's signal handlers, which would write to the terminal. SIGHUP, SIGINT and SIGTERM
 * get `on_stop`. A user who ends all processes named carom sends one of those to the keeper too. */
static void reset_signals(void (*on_stop)(int))
{
    for (int number = 1; number < NSIG; number++) {
        const bool stops = number == SIGHUP || number == SIGINT || number == SIGTERM;
        signal(number, stops ? on_stop : SIG_DFL);
    }
}

/* Closes the terminal, carom's files and the pipes of any earlier run. */
static void close_inherited_descriptors(KeeperPipes pipes, bool keeps_input)
{
    for (int descriptor = STDERR_FILENO + 1; descriptor < FD_SETSIZE; descriptor++)
        if (descriptor != pipes.trace && descriptor != pipes.control &&
            descriptor != pipes.lifeline && descriptor != pipes.trace_reader &&
            descriptor != pipes.sources && descriptor != pipes.report[0] &&
            descriptor != pipes.report[1])
            close(descriptor);
    const int nothing = open("/dev/null", O_RDWR);
    for (int descriptor = keeps_input; descriptor <= STDERR_FILENO; descriptor++)
        dup2(nothing, descriptor);
    close(nothing);
}

/* Sets up the signals and descriptors of the new process, and runs the program in it. */
static _Noreturn void become_the_program(const Keeper *keeper, ChildPlan plan)
{
    setpgid(0, 0);
    reset_signals(SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);

    /* from[n] becomes descriptor n. Each is first copied to a high number, because its target
     * number may still be in use by another of them. */
    int from[] = {STDIN_FILENO,          plan.is_probed ? keeper->prints[1] : keeper->pipes.trace,
                  keeper->prints[1],     keeper->pipes.trace,
                  keeper->pipes.control, keeper->pipes.report[1],
                  keeper->limits[1],     keeper->pipes.sources};
    for (size_t i = 0; i < COUNT_OF(from); i++)
        from[i] = fcntl(from[i], F_DUPFD, CHILD_SOURCES + 1);
    for (int to = 0; to < FD_SETSIZE; to++)
        if (to > CHILD_SOURCES)
            close(to);
        else
            dup2(from[to], to);
    for (int own = CHILD_TRACE; own <= CHILD_SOURCES && !plan.is_probed; own++)
        fcntl(own, F_SETFD, FD_CLOEXEC);
    _exit(plan.start(plan.context, keeper->scratch));
}

/* Starts the program. Returns its process id, or -1 on failure. */
static pid_t start(Keeper *keeper, ChildPlan plan)
{
    if (pipe(keeper->prints) != 0 || pipe(keeper->limits) != 0 ||
        (plan.is_probed && !spool_create_folder(keeper->scratch)))
        return -1;
    const pid_t program = fork();
    if (program == 0)
        become_the_program(keeper, plan);
    if (program > 0)
        /* The child does this too, because either process may run first. */
        setpgid(program, program);
    close(keeper->prints[1]);
    close(keeper->pipes.report[1]);
    close(keeper->limits[1]);
    close(keeper->pipes.control);
    close(keeper->pipes.sources);
    fcntl(keeper->prints[0], F_SETFL, O_NONBLOCK);
    fcntl(keeper->pipes.report[0], F_SETFL, O_NONBLOCK);
    fcntl(keeper->limits[0], F_SETFL, O_NONBLOCK);
    return program;
}

/* ---- Listening ---- */

/* Reads without waiting, and returns the number of bytes. At the end of the pipe, closes it and
 * sets *descriptor to -1. */
static size_t read_some(int *descriptor, char bytes[static PRINTS_KEPT])
{
    const ssize_t count = *descriptor < 0 ? -1 : read(*descriptor, bytes, PRINTS_KEPT);
    if (count == 0) {
        close(*descriptor);
        *descriptor = -1;
    }
    return count > 0 ? (size_t)count : 0;
}

/* Reads once from each of the program's pipes. Keeps the end of its output, the start of the
 * report, and the latest time limit. Returns whether any output or any of the report was read. */
static bool listen_once(Keeper *keeper)
{
    char bytes[PRINTS_KEPT];
    const size_t printed = read_some(&keeper->prints[0], bytes);
    const size_t kept =
        keeper->tail_size + printed > PRINTS_KEPT ? PRINTS_KEPT - printed : keeper->tail_size;
    memmove(keeper->tail, keeper->tail + keeper->tail_size - kept, kept);
    memcpy(keeper->tail + kept, bytes, printed);
    keeper->tail_size = kept + printed;

    keeper->record->is_copying = true;
    const size_t reported = read_some(&keeper->pipes.report[0], bytes);
    if (keeper->report_size + reported <= REPORT_KEPT) {
        memcpy(keeper->record->report + keeper->report_size, bytes, reported);
        keeper->report_size += reported;
    }
    keeper->record->is_copying = false;

    const size_t limit_count = read_some(&keeper->limits[0], bytes);
    if (limit_count > 0) {
        keeper->limit = (unsigned char)bytes[limit_count - 1];
        keeper->deadline = keeper->limit > 0 ? clock_now() + keeper->limit : INFINITY;
    }
    return printed + reported > 0;
}

/* Collects the children that have ended, adopted ones too. Returns whether any child is left. */
static bool reap_children(Keeper *keeper)
{
    int status = 0;
    pid_t ended = 0;
    while ((ended = waitpid(-1, &status, WNOHANG)) > 0)
        if (ended == keeper->program) {
            keeper->record->status = status;
            keeper->has_ended = true;
        }
    return ended == 0;
}

/* Waits until a pipe has data, a child ends, or the time `until` is reached. After carom has closed
 * the lifeline, the trace is read and discarded, so that the program can still print while it
 * cleans up. */
static void listen_until(Keeper *keeper, double until)
{
    const int from_carom =
        keeper->is_abandoned ? keeper->pipes.trace_reader : keeper->pipes.lifeline;
    const int watched[] = {from_carom, keeper->prints[0], keeper->pipes.report[0],
                           keeper->limits[0]};
    fd_set ready;
    FD_ZERO(&ready);
    for (size_t i = 0; i < COUNT_OF(watched); i++)
        if (watched[i] >= 0)
            FD_SET(watched[i], &ready);
    const double seconds = fmin(fmax(until - clock_now(), 0), 3600);
    const struct timespec timeout = {(time_t)seconds, (long)(fmod(seconds, 1) * 1e9)};
    sigset_t none;
    sigemptyset(&none);
    if (pselect(FD_SETSIZE, &ready, NULL, NULL, &timeout, &none) > 0 && from_carom >= 0 &&
        FD_ISSET(from_carom, &ready)) {
        char discarded[PRINTS_KEPT];
        if (keeper->is_abandoned)
            read_some(&keeper->pipes.trace_reader, discarded);
        keeper->is_abandoned = true;
    }
    listen_once(keeper);
    reap_children(keeper);
}

/* Copies the end of the program's output to the record. Control characters are escaped, and empty
 * lines at the end are left out. */
static void publish_prints(Keeper *keeper)
{
    char *out = keeper->record->prints, *end = keeper->tail + keeper->tail_size;
    while (end > keeper->tail && end[-1] == '\n')
        end--;
    *end = '\0';
    for (char *line = keeper->tail; line < end; line += strlen(line) + 1) {
        line[strcspn(line, "\n")] = '\0';
        utf8_make_safe(line, out, 4 * strlen(line) + 1);
        out += strlen(out);
        *out++ = '\n';
    }
}

/* ---- Ending the program ---- */

/* Ends a program that has passed its time limit, and records where it was. Python's faulthandler
 * answers SIGVTALRM even inside a call to C: it writes the stack to the report, and the program
 * then dies. */
static void end_stuck_program(Keeper *keeper)
{
    ChildRecord *record = keeper->record;
    record->passed_limit = keeper->limit;
    const size_t dump_start = keeper->report_size;
    kill(keeper->program, SIGVTALRM);
    for (const double end = clock_now() + GRACE_SECONDS;
         !keeper->has_ended && !keeper->is_abandoned && clock_now() < end;)
        listen_until(keeper, end);
    listen_once(keeper);
    record->stuck_at = stack_dump_place(record->report + dump_start, strrchr(keeper->scratch, '/'));
}

static bool is_any_process_left(Keeper *keeper)
{
    return reap_children(keeper) || kill(-keeper->program, 0) == 0;
}

/* Every process gets SIGTERM itself, because a wrapper such as xvfb-run does not pass it on. A
 * stopped process needs SIGCONT before it can act. */
static void ask_all_to_end(Keeper *keeper)
{
    if (!is_any_process_left(keeper))
        return;
    descendants_signal(keeper->program, SIGTERM);
    descendants_signal(keeper->program, SIGCONT);
    for (const double end = clock_now() + GRACE_SECONDS;
         is_any_process_left(keeper) && clock_now() < end;)
        listen_until(keeper, clock_now() + CHECK_INTERVAL);
}

/* The signal is repeated, because a process may start another one just before it is killed. */
static void kill_all(Keeper *keeper)
{
    kill(-keeper->program, SIGKILL);
    for (const double end = clock_now() + GRACE_SECONDS;
         reap_children(keeper) && clock_now() < end;) {
        descendants_signal(keeper->program, SIGKILL);
        listen_until(keeper, clock_now() + CHECK_INTERVAL);
    }
}

/* ---- Cleaning up ---- */

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

/* The program may have made a folder read-only, and then nothing in it can be removed. */
static int unlock_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)place;
    if (kind == FTW_D || kind == FTW_DNR)
        chmod(path, S_IRWXU);
    return 0;
}

static void remove_folder(const char *path)
{
    for (int i = 0; i < MOST_REMOVALS && access(path, F_OK) == 0; i++) {
        poll(NULL, 0, i > 0 ? MILLISECONDS_BETWEEN_REMOVALS : 0);
        nftw(path, unlock_entry, FOLDERS_OPEN_AT_ONCE, FTW_PHYS);
        nftw(path, remove_entry, FOLDERS_OPEN_AT_ONCE, FTW_DEPTH | FTW_PHYS);
    }
}

/* The keeper ends with _exit(), because exit() would flush carom's buffers and restore carom's
 * terminal. */
_Noreturn void keeper_run(ChildPlan plan, KeeperPipes pipes, ChildRecord *record)
{
    Keeper keeper = {pipes, .deadline = INFINITY, .record = record};
    setsid();
    descendants_adopt_orphans();
    reset_signals(SIG_IGN);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = wake_up}, NULL);
    sigset_t all;
    sigfillset(&all);
    /* Signals are unblocked only during pselect(), so that no SIGCHLD is missed. */
    sigprocmask(SIG_SETMASK, &all, NULL);
    close_inherited_descriptors(pipes, !plan.is_probed && !isatty(STDIN_FILENO));

    keeper.program = start(&keeper, plan);
    if (keeper.program < 0) {
        snprintf(record->report, REPORT_KEPT, "error cannot run it: %s\n", strerror(errno));
    } else {
        while (!keeper.has_ended && !keeper.is_abandoned && clock_now() < keeper.deadline)
            listen_until(&keeper, keeper.deadline);
        if (!keeper.has_ended && !keeper.is_abandoned)
            end_stuck_program(&keeper);
        if (!plan.is_probed) /* a probed program has no real files to finish writing */
            ask_all_to_end(&keeper);
        kill_all(&keeper);
        for (int i = 0; i < REPORT_KEPT / PRINTS_KEPT + 1 && listen_once(&keeper);)
            i++; /* read at most a full pipe, in case a writer has survived */
        publish_prints(&keeper);
    }
    if (*keeper.scratch)
        remove_folder(keeper.scratch);
    _exit(0);
}
