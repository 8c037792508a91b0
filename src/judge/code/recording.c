#include "judge/code/recording.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_STEPS = 100000, /* in one frame */
    MOST_STATES = 2000,
    DEEPEST_OBJECT = 4
};

void recording_free(Recording *recording)
{
    for (RecordedFrame *frame = recording->frames; frame < recording->frames + recording->count;
         frame++) {
        for (size_t i = 0; i < frame->step_count; i++)
            free(frame->steps[i].readings);
        free(frame->steps);
        free(frame->rounds);
        free(frame->states);
        free(frame->fields.items);
    }
    free(recording->open);
    memset(recording, 0, sizeof *recording);
}

void slots_add(Slots *slots, Slot slot)
{
    slots->items = memory_reserve(slots->items, &slots->capacity, slots->count + 1, sizeof slot);
    slots->items[slots->count++] = slot;
}

const Reading *step_reading(const Step *step, size_t site)
{
    for (size_t i = 0; i < step->count; i++)
        if (step->readings[i].node->site == site)
            return &step->readings[i];
    return NULL;
}

/* ---- Values ---- */

/* Returns the next word of the line, or "" at its end. */
static const char *next_word(char **line)
{
    const char *word = strsep(line, " ");
    return word ? word : "";
}

/* Reads a value, such as 1.5 or "@7 { x 1 y 2 }". The fields of objects are added to `fields`. */
static Datum read_datum(char **line, CodeStore *store, Slots *fields, int depth)
{
    const char *word = next_word(line);
    if (strcmp(word, "none") == 0)
        return (Datum){.kind = DATUM_NONE};
    if (strcmp(word, "true") == 0 || strcmp(word, "false") == 0)
        return (Datum){DATUM_TRUTH, .number = *word == 't'};
    char *end = NULL;
    const double number = strtod(word, &end);
    if (*word != '@')
        return end > word ? datum_of(number) : (Datum){.kind = DATUM_UNKNOWN};
    const Datum object = {DATUM_OBJECT, .id = strtoll(word + 1, NULL, 10)};
    next_word(line);
    while (*(word = next_word(line)) && *word != '}' && depth < DEEPEST_OBJECT) {
        const CodeKey key = store_key(store, word);
        const bool is_item = *word >= '0' && *word <= '9';
        slots_add(fields,
                  (Slot){object.id, key, read_datum(line, store, fields, depth + 1), is_item});
    }
    return object;
}

/* ---- Rounds ---- */

static bool body_holds(const CodeBody *outer, const CodeBody *inner)
{
    while (inner != outer && inner->outer)
        inner = inner->outer;
    return inner == outer;
}

static bool calls_for_each(const Step *step)
{
    const Node *root = step->statement->root;
    return root->kind == NODE_CALL && strcmp(root->word, "forEach") == 0;
}

/* Starts rounds for the bodies from inside `round` down to `body`, and returns the last of them. If
 * `round` is NO_INDEX, a call starts, which `caller` has made. */
static size_t start_rounds(RecordedFrame *frame, const CodeBody *body, size_t round,
                           const Step *caller)
{
    if (round != NO_INDEX && frame->rounds[round].body == body)
        return round;
    Round new = {body, caller ? caller->round : NO_INDEX, .first = frame->step_count,
                 .repeats = body->outer || (caller && calls_for_each(caller))};
    if (body->outer)
        new.outer = start_rounds(frame, body->outer, round, caller);
    new.call = body->outer ? frame->rounds[new.outer].call : frame->round_count;
    frame->rounds =
        memory_reserve(frame->rounds, &frame->round_capacity, frame->round_count + 1, sizeof new);
    frame->rounds[frame->round_count] = new;
    return frame->round_count++;
}

/* Returns the round of a statement that begins now. A round ends when a statement is outside its
 * body, or is not later in the body than the statement before. */
static size_t round_for(RecordedFrame *frame, const OpenStep *open, const Statement *statement)
{
    size_t at = open->round;
    while (at != NO_INDEX) {
        const Round *round = &frame->rounds[at];
        const bool is_again = round->body == statement->body && round->latest &&
                              statement->root->first <= round->latest;
        if (body_holds(round->body, statement->body) && !is_again)
            break;
        at = round->body->outer ? round->outer : NO_INDEX;
    }
    at = start_rounds(frame, statement->body, at,
                      open->step == NO_INDEX ? NULL : &frame->steps[open->step]);
    frame->rounds[at].latest = statement->root->first;
    return at;
}

/* ---- Events ---- */

static void open_step(Recording *recording, size_t step)
{
    recording->open = memory_reserve(recording->open, &recording->open_capacity,
                                     recording->open_count + 1, sizeof *recording->open);
    recording->open[recording->open_count++] = (OpenStep){step, NO_INDEX, step + 1};
}

/* Forgets all open steps, because the next events do not follow the earlier ones. */
static void restart(Recording *recording)
{
    recording->open_count = 0;
    recording->ended = NO_INDEX;
    open_step(recording, NO_INDEX);
}

static void begin_step(Recording *recording, RecordedFrame *frame, const Statement *statement)
{
    OpenStep *open = &recording->open[recording->open_count - 1];
    const size_t index = frame->step_count;
    open->round = round_for(frame, open, statement);
    const Step step = {statement, .outer = open->step, .round = open->round,
                       .state = frame->state_count - 1};
    frame->steps = memory_reserve(frame->steps, &frame->step_capacity, index + 1, sizeof step);
    frame->steps[frame->step_count++] = step;
    for (size_t at = index; at != NO_INDEX; at = frame->steps[at].outer)
        frame->steps[at].end = index + 1;
    for (size_t at = step.round; at != NO_INDEX; at = frame->rounds[at].outer)
        frame->rounds[at].end = index + 1;
    open_step(recording, index);
}

/* The addresses are compared as numbers, because the tokens may be of different files. */
static bool step_has_node(const Step *step, const Node *node)
{
    const Node *root = step->statement->root;
    return (uintptr_t)node->first >= (uintptr_t)root->first &&
           (uintptr_t)node->last <= (uintptr_t)root->last;
}

/* Gives a reading to the innermost open step that has its expression. Any open steps inside that
 * step were ended by an exception. */
static void add_reading(Recording *recording, RecordedFrame *frame, Reading reading, bool ends)
{
    size_t level = recording->open_count - 1;
    while (level > 0 && !step_has_node(&frame->steps[recording->open[level].step], reading.node))
        level--;
    recording->ended = NO_INDEX;
    if (level == 0)
        return;
    OpenStep *open = &recording->open[level];
    Step *step = &frame->steps[open->step];
    step->readings =
        memory_reserve(step->readings, &step->capacity, step->count + 1, sizeof reading);
    step->readings[step->count++] = reading;
    for (size_t inner = open->waiting; inner < frame->step_count; inner = frame->steps[inner].end)
        frame->steps[inner].caller = reading.node;
    *open = (OpenStep){open->step, NO_INDEX, frame->step_count};
    recording->open_count = level + !ends;
    recording->ended = ends ? open->step : NO_INDEX;
}

static void add_event(Recording *recording, CodeStore *store, const char *kind, char *line)
{
    RecordedFrame *frame = &recording->frames[recording->count - 1];
    const Node *node = store_site(store, strtoul(next_word(&line), NULL, 10));
    if (!node || frame->state_count == 0 || frame->step_count == MOST_STEPS)
        return;
    if (strcmp(kind, "begin") != 0) {
        Reading reading = {node, .first_field = frame->fields.count};
        reading.value = read_datum(&line, store, &frame->fields, 0);
        reading.field_count = frame->fields.count - reading.first_field;
        add_reading(recording, frame, reading, strcmp(kind, "end") == 0);
    } else if (node->first->statement) {
        begin_step(recording, frame, node->first->statement);
    }
}

static void add_state(Recording *recording, RecordedFrame *frame, CodeStore *store, char *line)
{
    if (frame->state_count == MOST_STATES)
        return;
    BallsState state = {{0}};
    for (size_t i = 0; i < frame->watched_count; i++) {
        const Datum datum = read_datum(&line, store, &frame->fields, 0);
        state.numbers[i] = datum_is_number(datum) ? datum.number : NAN;
    }
    if (recording->ended != NO_INDEX)
        frame->steps[recording->ended].new_state = frame->state_count;
    frame->states =
        memory_reserve(frame->states, &frame->state_capacity, frame->state_count + 1, sizeof state);
    frame->states[frame->state_count++] = state;
}

static void add_watched(RecordedFrame *frame, CodeStore *store, char *line)
{
    WatchedField field = {.ball = *next_word(&line) == '1'};
    field.name = phrase("%s", next_word(&line));
    field.offset = strtod(next_word(&line), NULL);
    field.start = strtoll(next_word(&line), NULL, 10);
    for (const char *key; field.length < LONGEST_FIELD_PATH && *(key = next_word(&line));)
        field.path[field.length++] = store_word(store, key, strlen(key));
    if (frame->watched_count < MOST_WATCHED && field.length > 0)
        frame->watched[frame->watched_count++] = field;
}

static void add_error(Recording *recording, RecordedFrame *frame, const char *text)
{
    const size_t step = recording->open[recording->open_count - 1].step;
    if (step != NO_INDEX && !*frame->error.text) {
        frame->steps[step].has_error = true;
        frame->error = phrase("%s", text ? text : "");
    }
    restart(recording);
}

void recording_add(Recording *recording, CodeStore *store, char *line)
{
    const char *kind = next_word(&line);
    if (strcmp(kind, "frame") == 0 && recording->count < RECORDED_FRAMES) {
        recording->frames[recording->count++].number = strtoll(next_word(&line), NULL, 10);
        restart(recording);
    }
    if (recording->count == 0)
        return;
    RecordedFrame *frame = &recording->frames[recording->count - 1];
    if (strcmp(kind, "field") == 0)
        add_watched(frame, store, line);
    else if (strcmp(kind, "fields") == 0)
        add_state(recording, frame, store, line);
    else if (strcmp(kind, "gap") == 0)
        restart(recording);
    else if (strcmp(kind, "error") == 0)
        add_error(recording, frame, line);
    else if (strcmp(kind, "frame") != 0)
        add_event(recording, store, kind, line);
}
