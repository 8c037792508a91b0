/* A *recording* holds every value that a program calculated in a few frames, and every change of
 * one or two of its balls. This file builds it from the probe's lines (docs/probes.md).
 *
 * A *step* is one run of a statement. A *reading* is the value that one expression had in a step.
 * A *round* is one run of the body of a loop or a function. */
#ifndef CAROM_JUDGE_CODE_RECORDING_H
#define CAROM_JUDGE_CODE_RECORDING_H

#include "read/code/code.h"

/* The index of no step or round. */
#define NO_INDEX SIZE_MAX

enum { RECORDED_FRAMES = 3, MOST_WATCHED = 56, LONGEST_FIELD_PATH = 6 };

typedef enum {
    DATUM_UNKNOWN, /* a text, a function, or a value that carom cannot work out */
    DATUM_NONE,    /* undefined, null or None */
    DATUM_NUMBER,
    DATUM_TRUTH, /* true or false, as the number 1 or 0 */
    DATUM_OBJECT
} DatumKind;

/* One value of the program. */
typedef struct {
    DatumKind kind;
    double number;
    int64_t id; /* of an object; above 0 */
} Datum;

/* A field of an object, or a variable of a call. A call's `owner` is below 0. */
typedef struct {
    int64_t owner;
    CodeKey key;
    Datum value;
    bool is_item; /* in a recorded object: the key was an index, and not a name such as x */
} Slot;

typedef struct {
    Slot *items;
    size_t count, capacity;
} Slots;

typedef struct {
    const Node *node;
    Datum value;
    /* The fields that a small object had at that moment, as a range of RecordedFrame.fields. */
    size_t first_field, field_count;
} Reading;

/* The steps are in the order in which they began. So the steps of the functions that a step calls,
 * which are its *inner* steps, follow it directly. */
typedef struct {
    const Statement *statement;
    Reading *readings; /* in the order of the calculation; the root's is last, if the step ended */
    size_t count, capacity;
    size_t outer;       /* the step that called this step's function; or NO_INDEX */
    const Node *caller; /* the expression of `outer` that made the call; or NULL */
    size_t end;         /* the index after the last inner step */
    size_t round;
    size_t state;     /* the index of the balls' state when the step began */
    size_t new_state; /* the state that the step itself made; or 0 */
    bool has_error;   /* the error of the frame was thrown here */
} Step;

typedef struct {
    const CodeBody *body;
    size_t outer;            /* the round that this round is a part of; or NO_INDEX */
    size_t call;             /* the round of the function that holds the variables */
    size_t first, end;       /* the range of its steps, with all inner ones */
    bool repeats;            /* it is a round of a loop, or of forEach() */
    const CodeToken *latest; /* the start of the latest statement that is directly in the body */
} Round;

/* A field of a recorded ball. */
typedef struct {
    int ball;                             /* 0 or 1 */
    Phrase name;                          /* its name in the trace */
    double offset;                        /* for x and y: the centre minus the field */
    int64_t start;                        /* the object from which the path leads to the field */
    const char *path[LONGEST_FIELD_PATH]; /* words */
    size_t length;
} WatchedField;

typedef struct {
    double numbers[MOST_WATCHED]; /* for each watched field */
} BallsState;

typedef struct {
    int64_t number;
    Step *steps;
    size_t step_count, step_capacity;
    Round *rounds;
    size_t round_count, round_capacity;
    BallsState *states; /* the first is from the start of the frame */
    size_t state_count, state_capacity;
    Slots fields;
    WatchedField watched[MOST_WATCHED];
    size_t watched_count;
    Phrase error; /* the text of an error that the program did not catch; or empty */
} RecordedFrame;

/* A step that has begun and not ended. */
typedef struct {
    size_t step;    /* NO_INDEX for the frame itself */
    size_t round;   /* the latest round of the call that the step is making; or NO_INDEX */
    size_t waiting; /* from this step on, the inner steps have no `caller` yet */
} OpenStep;

/* A recording that is filled with zeros is empty. */
typedef struct {
    RecordedFrame frames[RECORDED_FRAMES];
    size_t count;
    OpenStep *open;
    size_t open_count, open_capacity;
    size_t ended; /* the step that has just ended; or NO_INDEX */
} Recording;

void recording_free(Recording *recording);

/* Takes one line of the probe, without the word that marks it. The line is changed. A line that
 * makes no sense is ignored. */
void recording_add(Recording *recording, CodeStore *store, char *line);

void slots_add(Slots *slots, Slot slot);

/* Returns a step's reading of the expression with this site, or NULL. */
const Reading *step_reading(const Step *step, size_t site);

static inline bool datum_is_number(Datum datum)
{
    return datum.kind == DATUM_NUMBER || datum.kind == DATUM_TRUTH;
}

static inline Datum datum_of(double number)
{
    return (Datum){DATUM_NUMBER, .number = number};
}

#endif
