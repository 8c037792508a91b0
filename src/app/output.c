#include "app/output.h"

#include <errno.h>
#include <string.h>

Status output_complain(const Error *error, Status status)
{
    fprintf(stderr, "carom: %s\n", error->message);
    return status;
}

bool output_failed(const char *name, Error *error)
{
    const int cause = errno;
    error_at(error, (Place){name, 0}, "cannot write: %s", strerror(cause));
    errno = cause;
    return false;
}

bool output_flush(FILE *file, const char *name, Error *error)
{
    return (fflush(file) == 0 && !ferror(file)) || output_failed(name, error);
}

Status output_finish(Status status)
{
    Error error;
    if (output_flush(stdout, "standard output", &error) || errno == EPIPE)
        return status;
    return output_complain(&error, STATUS_FAILED);
}
