#include "app/rerun/worker.h"

#include "base/memory.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* A worker must not run carom's signal handlers, which restore the terminal. So Ctrl-C ends the
 * worker, and carom reports the rest. */
static void leave_carom(int lifeline)
{
    for (int number = 1; number < NSIG; number++)
        if (signal(number, SIG_DFL) == SIG_IGN)
            signal(number, SIG_IGN);
    for (int descriptor = STDERR_FILENO + 1; descriptor < FD_SETSIZE; descriptor++)
        if (descriptor != lifeline)
            close(descriptor);
}

Worker worker_start(Job *job, const void *context, size_t size)
{
    void *result = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON, -1, 0);
    memory_require(result == MAP_FAILED ? NULL : result);
    int ends[2] = {-1, -1};
    const pid_t process = socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 ? fork() : -1;
    if (process == 0) {
        leave_carom(ends[0]);
        job(context, ends[0], result);
        _exit(0); /* exit() would flush carom's buffers */
    }
    close(ends[0]);
    return (Worker){process, ends[1], result, size};
}

bool worker_has_ended(const Worker *worker)
{
    return worker->process < 0 || poll(&(struct pollfd){worker->lifeline, POLLIN, 0}, 1, 0) > 0;
}

bool worker_await(Worker *worker)
{
    int status = -1;
    while (worker->process > 0 && waitpid(worker->process, &status, 0) < 0 && errno == EINTR)
        continue;
    worker->process = -1;
    return status == 0;
}

void worker_kill(const Worker *worker)
{
    if (worker->process > 0)
        kill(worker->process, SIGKILL);
}

void worker_end(Worker *worker)
{
    close(worker->lifeline);
    worker_await(worker);
    munmap(worker->result, worker->size);
}
