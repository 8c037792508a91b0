/* A worker is a process that does one job for carom, and leaves its result in shared memory. The
 * job goes on while carom does other things, and no failure of the job can harm carom. */
#ifndef CAROM_APP_RERUN_WORKER_H
#define CAROM_APP_RERUN_WORKER_H

#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    pid_t process; /* -1 if it could not be started, or has been waited for */
    int lifeline;  /* a socket that carries no data. It becomes readable when the job has ended */
    void *result;  /* starts as zeros */
    size_t size;
} Worker;

/* A job should end early when its `lifeline` becomes readable. */
typedef void Job(const void *context, int lifeline, void *result);

/* Starts a job, whose result has `size` bytes. */
Worker worker_start(Job *job, const void *context, size_t size);

/* Whether worker_await() would return at once. */
bool worker_has_ended(const Worker *worker);

/* Waits until the job has ended. Returns whether it ended normally. Call this at most once. */
bool worker_await(Worker *worker);

/* Ends the job at once, without letting it clean up. */
void worker_kill(const Worker *worker);

/* Asks the job to end, waits for that, and frees the result. */
void worker_end(Worker *worker);

#endif
