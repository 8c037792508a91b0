/* The file or pipe that a trace or a log of hits comes from. */
#ifndef CAROM_APP_STREAM_H
#define CAROM_APP_STREAM_H

#include "app/app.h"
#include "source/trace.h"

typedef struct {
    const char *name;
    int descriptor;
    bool live; /* it is no file, so it may have to be waited for, and comes only once */
    Lines *lines;
    Reader *reader; /* if --check has begun one, until that is taken; or NULL */
    Trace *trace;   /* NULL until stream_start_trace() */
} Stream;

/* A path as messages give it: "stdin" for "-". */
const char *stream_name(const char *path);

/* NULL on failure. Unless it `blocks`, reading gives STOP_WAITING rather than wait. */
Stream *stream_open(const char *path, bool blocks, Error *error);
void stream_close(Stream *stream);

/* What the options state about the program that is judged. */
Stated stream_stated(const Config *config);

/* A judge for its frames, with what the options state. */
Feed *stream_create_feed(Stream *stream, const Config *config);
void stream_start_trace(Stream *stream, const Config *config, bool keeps);

/* Prints what the reader has warned of so far. */
void stream_warn(const Feed *feed);

#endif
