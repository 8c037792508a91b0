#include "app/outlet.h"

#include "app/input.h"
#include "app/output.h"
#include "base/memory.h"
#include "term/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_INHERITED = 1024 };

static const double RETRY_SECONDS = 0.1, CLOSING_SECONDS = 1;

/* ---- Files ---- */

/* The names in a header, or the keys of a JSON object, each followed by a comma. */
static Phrase names_in(const char *line)
{
    static const char LETTERS[] = "abcdefghijklmnopqrstuvwxyz0123456789_";
    Phrase names = {""};
    for (const char *at = line; *(at += strcspn(at, LETTERS));) {
        const int length = (int)strspn(at, LETTERS);
        if (*line != '{' || strncmp(at + length, "\":", 2) == 0)
            names = phrase("%s%.*s,", names.text, length, at);
        at += length;
    }
    return names;
}

static bool starts_as_a_log(const char *path)
{
    static const char *const STARTS[] = {"tick,t,id,x,y,vx,vy,speed,",
                                         "n,tick,t,kind,id0,id1,wall,nx,ny,",
                                         "n,tick,t,id0,id1,wall,vx0_after,"};
    char line[400] = "";
    FILE *file = fopen(path, "r");
    const bool read = file && fgets(line, sizeof line, file);
    if (file)
        fclose(file);
    for (size_t i = 0; read && i < COUNT_OF(STARTS); i++)
        if (strncmp(names_in(line).text, STARTS[i], strlen(STARTS[i])) == 0)
            return true;
    return false;
}

/* Behind a symbolic link, it is the file that moves, so that the link still leads to the log. */
static bool move_aside(Outlet *outlet, Error *error)
{
    struct stat status;
    char real[PATH_MAX], backup[PATH_MAX + 16];
    const bool linked = lstat(outlet->path, &status) == 0 && S_ISLNK(status.st_mode) &&
                        realpath(outlet->path, real);
    const char *path = linked ? real : outlet->path;
    snprintf(backup, sizeof backup, "%s.bak", path);
    for (unsigned n = 2; lstat(backup, &status) == 0; n++)
        snprintf(backup, sizeof backup, "%s.bak%u", path, n);
    if (rename(path, backup) != 0)
        return error_at(
            error, (Place){outlet->path, 0},
            "this is no log of carom's, and cannot be moved aside (%s); give the log another name",
            strerror(errno));
    error_at(&outlet->note, NOWHERE, "%s was no log of carom's, so it was moved to %s",
             outlet->path, backup);
    return true;
}

/* One that carom was started with, which is open for writing to that file; or -1. */
static int inherited_descriptor(const struct stat *file)
{
    for (int descriptor = STDOUT_FILENO; descriptor < MOST_INHERITED; descriptor++) {
        struct stat status;
        if (fstat(descriptor, &status) == 0 && status.st_dev == file->st_dev &&
            status.st_ino == file->st_ino && (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY)
            return descriptor;
    }
    return -1;
}

bool outlet_open(Outlet *outlet, const char *path, bool in_view, Error *error)
{
    *outlet = (Outlet){.path = path, .pipe = -1};
    if (!path)
        return true;
    const bool dash = !in_view && strcmp(path, "-") == 0;
    struct stat status;
    const bool exists = !dash && stat(path, &status) == 0;
    const int inherited = dash ? STDOUT_FILENO : exists ? inherited_descriptor(&status) : -1;
    outlet->queued = in_view && exists && S_ISFIFO(status.st_mode);
    outlet->own =
        inherited < 0 && !input_names_a_descriptor(path) && (!exists || S_ISREG(status.st_mode));
    if (outlet->own && exists && status.st_size > 0 && access(path, W_OK) == 0 &&
        !starts_as_a_log(path) && !move_aside(outlet, error))
        return false;
    if (outlet->queued)
        outlet->file = memory_require(open_memstream(&outlet->text, &outlet->size));
    else if (inherited >= 0 && !in_view) /* which shares its place in the file with other output */
        outlet->file = inherited == STDOUT_FILENO ? output_stdout() : output_open(dup(inherited));
    else
        outlet->file = fopen(path, "a");
    return outlet->file || output_failed(path, error);
}

void outlet_restart(Outlet *outlet)
{
    if (!outlet->own)
        return;
    fflush(outlet->file);
    (void)!ftruncate(fileno(outlet->file), 0);
}

/* ---- Pipes ---- */

/* A pipe takes up to PIPE_BUF bytes whole or not at all, so its reader gets whole lines. */
static bool send_queued(Outlet *outlet)
{
    if (outlet->pipe < 0)
        outlet->pipe = open(outlet->path, O_WRONLY | O_NONBLOCK);
    if (outlet->pipe < 0)
        return errno == ENXIO; /* no reader yet */
    while (outlet->sent < outlet->size) {
        const char *start = outlet->text + outlet->sent;
        const size_t left = outlet->size - outlet->sent, most = left < PIPE_BUF ? left : PIPE_BUF;
        size_t length = most;
        while (length > 0 && start[length - 1] != '\n')
            length--;
        const ssize_t written = write(outlet->pipe, start, length > 0 ? length : most);
        if (written < 0)
            return errno == EAGAIN;
        outlet->sent += (size_t)written;
    }
    rewind(outlet->file);
    outlet->sent = outlet->size = 0;
    return true;
}

bool outlet_flush(Outlet *outlet, Error *error)
{
    /* The errors of standard output are reported with those of its own rows. */
    if (!outlet->file || outlet->file == output_stdout())
        return true;
    return output_flush(outlet->file, outlet->path, error) &&
           (!outlet->queued || send_queued(outlet) || output_failed(outlet->path, error));
}

size_t outlet_backlog(const Outlet *outlet)
{
    return outlet->size - outlet->sent;
}

/* Nothing tells when a FIFO gets a reader, so that is tried again and again. */
Wait outlet_wait(const Outlet *outlet)
{
    return (Wait){{outlet->pipe, POLLOUT, 0},
                  outlet->pipe < 0 ? clock_now() + RETRY_SECONDS : INFINITY};
}

bool outlet_close(Outlet *outlet, Error *error)
{
    bool written = outlet_flush(outlet, error);
    for (size_t before = SIZE_MAX; written && outlet->pipe >= 0 && outlet_backlog(outlet) > 0 &&
                                   outlet_backlog(outlet) < before;) {
        before = outlet_backlog(outlet);
        loop_await((Wait){{outlet->pipe, POLLOUT, 0}, clock_now() + CLOSING_SECONDS});
        written = outlet_flush(outlet, error);
    }
    if (written && outlet_backlog(outlet) > 0)
        written = error_at(error, (Place){outlet->path, 0},
                           "nothing is reading it, so the last %s of the log went unwritten",
                           counted(outlet_backlog(outlet), "byte").text);
    if (outlet->file && outlet->file != output_stdout() && fclose(outlet->file) != 0 && written)
        written = output_failed(outlet->path, error);
    if (outlet->pipe >= 0)
        close(outlet->pipe);
    free(outlet->text);
    return written;
}
