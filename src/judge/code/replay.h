/* A *replay* calculates the steps of an excerpt again, without the program. It follows the recorded
 * path through the tests, loops and calls. With edits of the code, it shows what the program would
 * have calculated.
 *
 * The first replay has no edits, and compares each expression with its reading. An expression that
 * carom cannot calculate is *opaque*. Later replays use its recorded value while its parts keep
 * theirs, and otherwise give up on it. So a replay may fail to find a value, but does not invent
 * one. */
#ifndef CAROM_JUDGE_CODE_REPLAY_H
#define CAROM_JUDGE_CODE_REPLAY_H

#include "judge/code/excerpt.h"
#include "judge/code/heap.h"

/* A small change of the code. */
typedef struct {
    const Node *node, *replacement;
    TextChange change;    /* the same change, as text */
    size_t step;          /* the first step of the excerpt that has the node */
    int cost;             /* higher for a slip that people make less often */
    bool is_of_undefined; /* it changes a name or a field that was undefined */
    bool drops_damping;   /* it removes a variable that the author has set to take some speed */
} Edit;

enum { MOST_EDITS = 8 };

typedef struct {
    const Edit *items[MOST_EDITS];
    size_t count;
} Edits;

enum { NO_PART = -1 };

/* A value that a step shows: one that it assigns or returns, its test, or a side of that test. */
typedef struct {
    size_t step;
    const Node *node; /* the target of an assignment, or else the expression */
    int parts[2];     /* the index in a tuple or a vector, and in a vector there; or NO_PART */
    Datum value;
    bool has_indices; /* the program writes v[0] for the first part, and not v.x */
} Shown;

/* How a replay gets the value of one reading. */
typedef enum { GET_CALCULATED, GET_FROM_OUTER_CALL, GET_OPAQUE } Getting;

typedef struct {
    const Excerpt *excerpt;
    CodeStore *store;
    Heap heap;
    Getting *gettings[MOST_EXCERPT_STEPS]; /* for each reading of each step */
    bool is_first;
    CodeKey this; /* the key of JavaScript's variable of that name */
    /* For each watched field: its path as keys, and whether the excerpt uses the path's start. */
    CodeKey paths[MOST_WATCHED][LONGEST_FIELD_PATH];
    bool is_reached[MOST_WATCHED];
    BallsState start;
    uint64_t work; /* the expressions calculated so far */

    /* The remaining fields are the result of the latest replay. */
    Edits edits;
    Shown *shown; /* in the order in which the values were made */
    size_t shown_count, shown_capacity;
    size_t differences; /* how often a value was not the recorded one */
    size_t undefined;   /* how often arithmetic used an undefined value */
    size_t unknown;     /* how often a value to show could not be calculated */
    size_t twins;       /* how often a variable was combined with itself, as in a.y - a.y */
    size_t turned_step; /* the first step whose test has another outcome; or NO_INDEX */
} Replay;

/* Makes the first replay. Both arguments must outlive the result. */
Replay *replay_create(const Excerpt *excerpt, CodeStore *store);
void replay_destroy(Replay *replay);

void replay_run(Replay *replay, Edits edits);

/* Returns the state of the balls after the latest replay. A number that it lost is NaN. */
BallsState replay_state(const Replay *replay);

/* Returns the slot of one key on a watched field's path, without its value. Its owner is 0 if the
 * excerpt does not reach it. The path starts at an object, or else at a variable of ANY_CALL. */
Slot replay_slot_on_path(const Replay *replay, size_t index, size_t depth);

/* Makes all later replays start with other positions and velocities. Returns false if the excerpt
 * does not reach a field that differs. */
bool replay_start_from(Replay *replay, const BallsState *start);

/* Returns the owner of the variables that a step uses. */
static inline int64_t replay_call_of(const Excerpt *excerpt, size_t step)
{
    return -1 - (int64_t)excerpt->frame->rounds[excerpt->steps[step].step->round].call;
}

#endif
