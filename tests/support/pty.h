/* A program on a pseudo-terminal whose other end the test plays itself. */
#ifndef CAROM_TESTS_PTY_H
#define CAROM_TESTS_PTY_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

enum { PTY_MOST_OWED = 256 };

typedef struct {
    int fd;
    pid_t pid;
    double answer_delay; /* of the answers to probes; INFINITY for none */
    char seen[1 << 16];  /* the end of what came in the latest pty_listen() */
    size_t kept;
    size_t bytes, probes; /* in the latest pty_listen() */
    size_t matched;       /* of a probe, so far */
    double owed[PTY_MOST_OWED];
    size_t asked, answered;
} Pty;

/* Runs a shell command at 80x24 with TERM=xterm-256color. */
void pty_start(Pty *pty, const char *command, double answer_delay);
void pty_send(const Pty *pty, const char *bytes);

/* Reads, and answers probes, for so long or until `text` is seen, if that is not NULL. */
bool pty_listen(Pty *pty, double seconds, const char *text);

/* Closes the terminal and returns the wait status; or kills the program and returns -1 if it does
 * not end by itself. */
int pty_hang_up(Pty *pty);

/* Of the program so far, from Linux's /proc; -1 elsewhere. */
double pty_cpu_seconds(const Pty *pty);
long pty_wake_ups(const Pty *pty);

#endif
