#include "run/keeper.h"

#include "base/memory.h"
#include "base/spool.h"
#include "base/utf8.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    /* Killed processes may write for a moment longer, so a folder is removed again and again. */
    MOST_REMOVALS = 50,
    MILLISECONDS_BETWEEN_REMOVALS = 20,
    FOLDERS_OPEN_AT_ONCE = 16
};

typedef struct {
    KeeperPipes pipes;
    int prints[2], report[2]; /* pipes from the program; a reading end is -1 once it is closed */
    ChildRecord *record;
    char tail[PRINTS_KEPT + 1]; /* of the prints */
    size_t tail_size, report_size;
    char scratch[PATH_MAX];
} Keeper;

/* ---- Starting ---- */

static void wake_up(int number)
{
    (void)number;
}

/* Undoes carom's handlers, which would write to the terminal. What is sent to end all processes
 * named carom gets `on_stop`. */
static void reset_signals(void (*on_stop)(int))
{
    for (int number = 1; number < NSIG; number++) {
        const bool stops = number == SIGHUP || number == SIGINT || number == SIGTERM;
        signal(number, stops ? on_stop : SIG_DFL);
    }
}

/* Closes the terminal, carom's files and the pipes of any earlier run. */
static void close_the_rest(KeeperPipes pipes, bool keeps_input)
{
    for (int descriptor = STDERR_FILENO + 1; descriptor < FD_SETSIZE; descriptor++)
        if (descriptor != pipes.trace && descriptor != pipes.control &&
            descriptor != pipes.lifeline)
            close(descriptor);
    const int nothing = open("/dev/null", O_RDWR);
    for (int descriptor = keeps_input; descriptor <= STDERR_FILENO; descriptor++)
        dup2(nothing, descriptor);
    close(nothing);
}

static _Noreturn void become_the_program(const Keeper *keeper, ChildPlan plan)
{
    setpgid(0, 0);
    reset_signals(SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);

    /* Each goes to a high number first, since the low ones may be taken by the others. */
    int from[] = {STDIN_FILENO,          plan.is_probed ? keeper->prints[1] : keeper->pipes.trace,
                  keeper->prints[1],     keeper->pipes.trace,
                  keeper->pipes.control, keeper->report[1]};
    for (size_t i = 0; i < COUNT_OF(from); i++)
        from[i] = fcntl(from[i], F_DUPFD, CHILD_REPORT + 1);
    for (int to = 0; to < FD_SETSIZE; to++)
        if (to > CHILD_REPORT)
            close(to);
        else
            dup2(from[to], to);
    for (int own = CHILD_TRACE; own <= CHILD_REPORT && !plan.is_probed; own++)
        fcntl(own, F_SETFD, FD_CLOEXEC);
    _exit(plan.start(plan.context, keeper->scratch));
}

/* Gives the program's id, which is also its group's; or -1. */
static pid_t start(Keeper *keeper, ChildPlan plan)
{
    if (pipe(keeper->prints) != 0 || pipe(keeper->report) != 0 ||
        (plan.is_probed && !spool_create_folder(keeper->scratch)))
        return -1;
    const pid_t program = fork();
    if (program == 0)
        become_the_program(keeper, plan);
    if (program > 0)
        setpgid(program, program); /* here too, since either may run first */
    close(keeper->prints[1]);
    close(keeper->report[1]);
    close(keeper->pipes.control);
    fcntl(keeper->prints[0], F_SETFL, O_NONBLOCK);
    fcntl(keeper->report[0], F_SETFL, O_NONBLOCK);
    return program;
}

/* ---- Listening ---- */

/* Gives the count of bytes, which is 0 if there are none just now. */
static size_t read_some(int *descriptor, char bytes[static PRINTS_KEPT])
{
    const ssize_t count = *descriptor < 0 ? -1 : read(*descriptor, bytes, PRINTS_KEPT);
    if (count == 0) {
        close(*descriptor);
        *descriptor = -1;
    }
    return count > 0 ? (size_t)count : 0;
}

/* Keeps the end of the prints and the start of the report. False if neither had more. */
static bool listen_once(Keeper *keeper)
{
    char bytes[PRINTS_KEPT];
    const size_t printed = read_some(&keeper->prints[0], bytes);
    const size_t kept =
        keeper->tail_size + printed > PRINTS_KEPT ? PRINTS_KEPT - printed : keeper->tail_size;
    memmove(keeper->tail, keeper->tail + keeper->tail_size - kept, kept);
    memcpy(keeper->tail + kept, bytes, printed);
    keeper->tail_size = kept + printed;

    const size_t reported = read_some(&keeper->report[0], bytes);
    if (keeper->report_size + reported <= REPORT_KEPT) {
        memcpy(keeper->record->report + keeper->report_size, bytes, reported);
        keeper->report_size += reported;
    }
    return printed + reported > 0;
}

/* Returns true when the program has ended, and false when carom has let go of the lifeline. */
static bool listen_to_the_end(Keeper *keeper, pid_t program)
{
    sigset_t none;
    sigemptyset(&none);
    while (waitpid(program, &keeper->record->status, WNOHANG) == 0) {
        const int watched[] = {keeper->pipes.lifeline, keeper->prints[0], keeper->report[0]};
        fd_set ready;
        FD_ZERO(&ready);
        for (size_t i = 0; i < COUNT_OF(watched); i++)
            if (watched[i] >= 0)
                FD_SET(watched[i], &ready);
        if (pselect(FD_SETSIZE, &ready, NULL, NULL, NULL, &none) > 0 &&
            FD_ISSET(keeper->pipes.lifeline, &ready))
            return false;
        listen_once(keeper);
    }
    return true;
}

/* Makes each line of the tail safe to show, and leaves out empty lines at its end. */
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

/* ---- Clearing up ---- */

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

static void remove_folder(const char *path)
{
    for (int i = 0; i < MOST_REMOVALS && access(path, F_OK) == 0; i++) {
        poll(NULL, 0, i > 0 ? MILLISECONDS_BETWEEN_REMOVALS : 0);
        nftw(path, remove_entry, FOLDERS_OPEN_AT_ONCE, FTW_DEPTH | FTW_PHYS);
    }
}

/* It leaves by _exit(), since exit() would flush carom's buffers and restore its terminal. */
_Noreturn void keeper_run(ChildPlan plan, KeeperPipes pipes, ChildRecord *record)
{
    Keeper keeper = {pipes, .record = record};
    setsid();
    reset_signals(SIG_IGN);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = wake_up}, NULL);
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL); /* but during pselect(), so that no ending is missed */
    close_the_rest(pipes, !plan.is_probed && !isatty(STDIN_FILENO));

    const pid_t program = start(&keeper, plan);
    if (program < 0) {
        snprintf(record->report, REPORT_KEPT, "error cannot run it: %s\n", strerror(errno));
    } else {
        const bool has_ended = listen_to_the_end(&keeper, program);
        kill(-program, SIGKILL); /* since SDL turns SIGTERM into an event */
        if (!has_ended)
            waitpid(program, NULL, 0);
        for (int i = 0; i < REPORT_KEPT / PRINTS_KEPT + 1 && listen_once(&keeper);)
            i++; /* no more than a pipe holds, in case a writer has left the group */
        publish_prints(&keeper);
    }
    if (*keeper.scratch)
        remove_folder(keeper.scratch);
    _exit(0);
}
