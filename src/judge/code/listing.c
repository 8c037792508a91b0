#include "judge/code/listing.h"

#include "base/memory.h"
#include "base/utf8.h"
#include "judge/code/meanings.h"

#include <inttypes.h>
#include <stdlib.h>

/* A value of the code as it is, and the same value with the blame's edits. */
typedef struct {
    Shown shown;
    Datum mended;
    const Term *term;
} ComparedValue;

typedef struct {
    Listing *listing;
    const Excerpt *excerpt;
    const Blame *blame;
    Meanings meanings;
    ComparedValue *rows;
    size_t row_count;
} Lister;

/* ---- Values ---- */

static bool is_same_place(const Shown *a, const Shown *b)
{
    return a->step == b->step && a->node == b->node && a->parts[0] == b->parts[0] &&
           a->parts[1] == b->parts[1];
}

/* Leaves the replay with the results of the edited code. */
static void find_rows(Lister *lister, Replay *replay)
{
    lister->row_count = replay->shown_count;
    lister->rows = memory_new(replay->shown_count + 1, sizeof(ComparedValue));
    for (size_t i = 0; i < lister->row_count; i++)
        lister->rows[i] = (ComparedValue){replay->shown[i], .mended = replay->shown[i].value};
    replay_run(replay, lister->blame->edits);
    for (ComparedValue *row = lister->rows; row < lister->rows + lister->row_count; row++)
        for (size_t i = 0; i < replay->shown_count; i++)
            if (is_same_place(&row->shown, &replay->shown[i]) &&
                datum_is_number(replay->shown[i].value))
                row->mended = replay->shown[i].value;
    for (ComparedValue *row = lister->rows; row < lister->rows + lister->row_count; row++)
        if (lister->blame->is_wrong_test && row->shown.step == lister->blame->step &&
            row->mended.kind == DATUM_TRUTH)
            row->mended.number = row->mended.number == 0;
}

static Phrase name_of(const Lister *lister, const Shown *shown)
{
    const Statement *statement = lister->excerpt->steps[shown->step].step->statement;
    Phrase name = node_text(shown->node);
    if (shown->node == statement->root)
        name = phrase("%s", statement->kind == STATEMENT_RETURN ? "result" : "");
    for (int i = 0; i < 2 && shown->parts[i] != NO_PART; i++) {
        const bool is_axis = shown->parts[i] < 2 && (i == 1 || shown->parts[1] == NO_PART);
        name = is_axis && !shown->has_indices ? phrase("%.60s.%c", name.text, 'x' + shown->parts[i])
                                              : phrase("%.60s[%d]", name.text, shown->parts[i]);
    }
    return name;
}

/* Returns a new value of the latest listed step, or NULL if there is no room, or if the step
 * already has that value. */
static ListedValue *add_value(Listing *listing, Phrase name, Datum datum, Phrase meaning)
{
    ListedStep *step = &listing->steps[listing->step_count - 1];
    if (listing->value_count == MOST_LISTED_VALUES || step->value_count == MOST_VALUES_IN_A_STEP)
        return NULL;
    for (size_t i = step->first_value; i < listing->value_count; i++)
        if (strcmp(listing->values[i].name, name.text) == 0 &&
            is_same_number(listing->values[i].value.number, datum.number))
            return NULL;
    ListedValue *value = &listing->values[listing->value_count++];
    step->value_count++;
    *value = (ListedValue){.value = datum, .right = NAN};
    utf8_make_safe(name.text, value->name, sizeof value->name);
    utf8_make_safe(meaning.text, value->meaning, sizeof value->meaning);
    return value;
}

/* Returns what a test asks. The terms may be in the step itself, or in a function that it calls. */
static Question question_of(const Lister *lister, size_t step)
{
    Question question = ASKS_NOTHING;
    for (const ComparedValue *row = lister->rows; row < lister->rows + lister->row_count; row++)
        if (row->shown.step >= step && row->shown.step < lister->excerpt->steps[step].end &&
            row->term && row->term->question != ASKS_NOTHING)
            question = row->term->question;
    return question;
}

static void add_row(const Lister *lister, const ComparedValue *row)
{
    Listing *listing = lister->listing;
    const Datum datum = row->shown.value;
    const Phrase meaning =
        datum.kind == DATUM_TRUTH
            ? phrase("%s", meanings_of_test(question_of(lister, row->shown.step)))
        : row->term ? meanings_of_term(&lister->meanings, row->term)
                    : phrase("%s", "");
    ListedValue *value = add_value(listing, name_of(lister, &row->shown), datum, meaning);
    if (!value)
        return;
    value->is_wrong =
        datum.kind != row->mended.kind || !is_near_number(datum.number, row->mended.number);
    value->right = value->is_wrong ? row->mended.number : NAN;
    ListedStep *step = &listing->steps[listing->step_count - 1];
    if (row->term && step->value_count == 1)
        step->phase = row->term->phase;
}

/* ---- Changes of the balls ---- */

/* Returns the right value of a field that has its last value in the hit; or else NaN. */
static double right_value(const Lister *lister, int ball, Role role, double number)
{
    const Excerpt *excerpt = lister->excerpt;
    const Listing *listing = lister->listing;
    const bool is_last =
        is_same_number(number, excerpt->after->numbers[excerpt->roles[ball][role]]);
    if (!is_last || role < ROLE_VX || excerpt->facts->formula.kind != VELOCITY_PLAIN ||
        !listing->has_collision || excerpt->facts->suspicion != SUSPECT_FAULT)
        return NAN;
    const Collision *hit = &listing->collision;
    return vec2_part((hit->response.closing > 0 ? hit->after : hit->before)[ball].vel,
                     role == ROLE_VY);
}

/* Makes sure that the latest listed step shows a ball's new value, and names it as such. */
static void show_change(const Lister *lister, int ball, Role role, double number)
{
    static const char *const WORDS[ROLE_MASS] = {"x", "y", "vx", "vy", "speed"};
    Listing *listing = lister->listing;
    const HitFacts *facts = lister->excerpt->facts;
    const ListedStep *step = &listing->steps[listing->step_count - 1];
    ListedValue *value = &listing->values[step->first_value];
    while (value < listing->values + listing->value_count &&
           !is_near_number(value->value.number, number))
        value++;
    if (value == listing->values + listing->value_count)
        value = add_value(listing, facts->names[role], datum_of(number), (Phrase){""});
    if (!value)
        return;
    const bool has_own_name = role >= ROLE_VX && facts->formula.kind != VELOCITY_PLAIN;
    utf8_make_safe(phrase("ball %" PRIu32 "'s new %.60s", facts->ids[ball],
                          has_own_name ? facts->names[role].text : WORDS[role])
                       .text,
                   value->meaning, sizeof value->meaning);
    const double right = right_value(lister, ball, role, number);
    if (!value->is_wrong && !isnan(right) &&
        fabs(number - right) >
            1e-5 * vec2_taxicab(listing->collision.before[ball].vel) + 1e-5 * fabs(right)) {
        value->is_wrong = true;
        value->right = right;
    }
}

static void show_changes(const Lister *lister, const ExcerptStep *step)
{
    const Excerpt *excerpt = lister->excerpt;
    if (!step->responds)
        return;
    const BallsState *after = &excerpt->frame->states[step->step->new_state], *before = after - 1;
    for (int ball = 0; ball < excerpt_balls(excerpt); ball++) {
        for (Role role = 0; role < ROLE_MASS; role++) {
            const size_t i = excerpt->roles[ball][role];
            if (i != NO_INDEX && !is_same_number(before->numbers[i], after->numbers[i]))
                show_change(lister, ball, role, after->numbers[i]);
        }
    }
}

/* ---- Steps ---- */

static bool is_blamed(const Lister *lister, size_t step)
{
    const ExcerptStep *steps = lister->excerpt->steps;
    bool is_edited = false;
    for (size_t i = 0; i < lister->blame->edits.count; i++)
        is_edited |= steps[lister->blame->edits.items[i]->step].step->statement ==
                     steps[step].step->statement;
    return is_edited || step == lister->blame->step;
}

/* Returns the index after the last step of the call that starts at step `first`. */
static size_t end_of_call(const Excerpt *excerpt, size_t first)
{
    const ExcerptStep *steps = excerpt->steps;
    size_t end = first;
    while (end < steps[steps[first].outer].end &&
           steps[end].step->caller == steps[first].step->caller)
        end = steps[end].end;
    return end;
}

/* Whether a call is an operator, a constructor or a method of a vector, or has only one statement
 * of arithmetic. */
static bool is_helper(const Lister *lister, const Replay *replay, size_t first, size_t end)
{
    const ExcerptStep *steps = lister->excerpt->steps;
    const Node *call = steps[first].step->caller;
    if (!call || call->kind != NODE_CALL)
        return call != NULL;
    const Step *outer = steps[steps[first].outer].step;
    const Node *function = call->parts[0];
    const Reading *self =
        function->kind == NODE_MEMBER ? step_reading(outer, function->parts[0]->site) : NULL;
    const Datum result = step_reading(outer, call->site)->value;
    bool returns = false;
    for (size_t i = first; i < end; i = steps[i].end)
        returns |= steps[i].step->statement->kind == STATEMENT_RETURN;
    return (self && heap_is_vector(&replay->heap, self->value)) ||
           (returns ? steps[first].end == end && result.kind != DATUM_TRUTH
                    : result.kind == DATUM_OBJECT);
}

/* Whether the steps of a call are left out. A step that is to blame is always listed. */
static bool is_folded(const Lister *lister, const Replay *replay, size_t first, size_t end)
{
    bool matters = false;
    for (size_t i = first; i < end; i++) {
        if (is_blamed(lister, i))
            return false;
        matters |= lister->excerpt->steps[i].responds;
    }
    for (const ComparedValue *row = lister->rows; row < lister->rows + lister->row_count; row++)
        matters |= row->term && row->shown.step >= first && row->shown.step < end;
    return !matters || is_helper(lister, replay, first, end);
}

static size_t file_index(Listing *listing, const CodeFile *file)
{
    char path[LISTED_PATH_ROOM];
    utf8_make_safe(file->path, path, sizeof path);
    size_t index = 0;
    while (index < listing->file_count && strcmp(listing->files[index], path) != 0)
        index++;
    if (index == listing->file_count && index < MOST_LISTED_FILES)
        memcpy(listing->files[listing->file_count++], path, sizeof path);
    return index;
}

static void write_texts(const Lister *lister, const Statement *statement, ListedStep *listed)
{
    TextChange changes[MOST_EDITS];
    size_t count = 0;
    for (size_t i = 0; i < lister->blame->edits.count; i++) {
        const Edit *edit = lister->blame->edits.items[i];
        if (lister->excerpt->steps[edit->step].step->statement == statement)
            changes[count++] = edit->change;
    }
    code_text(statement->first, statement->last, NULL, 0, listed->text, sizeof listed->text);
    if (count == 0)
        return;
    code_text(statement->first, statement->last, changes, count, listed->mended,
              sizeof listed->mended);
    listed->line = changes[0].first->line; /* a statement may have several lines */
}

static void add_step(const Lister *lister, const Replay *replay, size_t index)
{
    Listing *listing = lister->listing;
    const ExcerptStep *steps = lister->excerpt->steps, *step = &steps[index];
    const Statement *statement = step->step->statement;
    const size_t file = file_index(listing, statement->file);
    if (file == MOST_LISTED_FILES)
        return;
    listing->blamed = index == lister->blame->step ? listing->step_count : listing->blamed;
    ListedStep *listed = &listing->steps[listing->step_count++];
    *listed = (ListedStep){file, statement->first->line, step->depth,
                           .phase = listed > listing->steps ? listed[-1].phase : PHASE_DETECT,
                           .first_value = listing->value_count};
    write_texts(lister, statement, listed);
    for (const ComparedValue *row = lister->rows; row < lister->rows + lister->row_count; row++)
        if (row->shown.step == index && row->shown.value.kind != DATUM_UNKNOWN &&
            statement->kind != STATEMENT_LOOP)
            add_row(lister, row);
    for (size_t first = index + 1, end = 0; first < step->end; first = end) {
        end = end_of_call(lister->excerpt, first);
        for (size_t i = first; i < end && is_folded(lister, replay, first, end); i++)
            show_changes(lister, &steps[i]);
    }
    show_changes(lister, step);
    for (size_t first = index + 1, end = 0; first < step->end; first = end) {
        end = end_of_call(lister->excerpt, first);
        for (size_t i = first; i < end && !is_folded(lister, replay, first, end); i = steps[i].end)
            add_step(lister, replay, i);
    }
}

/* An edited statement may run several times. Returns the first run that has a wrong value with a
 * meaning, or else the first run. */
static size_t clearest_run(const Listing *listing, size_t first)
{
    for (size_t i = first; i < listing->step_count && *listing->steps[first].mended; i++) {
        const ListedStep *step = &listing->steps[i];
        if (step->line != listing->steps[first].line ||
            strcmp(step->text, listing->steps[first].text) != 0)
            continue;
        for (size_t k = step->first_value; k < step->first_value + step->value_count; k++)
            if (listing->values[k].is_wrong && *listing->values[k].meaning)
                return i;
    }
    return first;
}

void listing_make(Listing *listing, Goal *goal, const Blame *blame)
{
    const Excerpt *excerpt = goal->replay->excerpt;
    Lister lister = {listing, excerpt, .blame = blame};
    find_rows(&lister, goal->replay);
    lister.meanings = meanings_create(goal, blame);
    for (ComparedValue *row = lister.rows; row < lister.rows + lister.row_count; row++)
        if (row->mended.kind == DATUM_NUMBER)
            row->term = meanings_take(&lister.meanings, row->mended.number, row->shown.node->word);
    listing->facts = *excerpt->facts;
    listing->language = excerpt->steps[0].step->statement->file->language;
    listing->collision = bounce_solve(excerpt, excerpt->before, lister.meanings.rule);
    listing->collision.ball = excerpt->facts->ids[0];
    listing->has_collision = excerpt->facts->partner.kind != PARTNER_NONE &&
                             isfinite(listing->collision.response.closing);
    listing->blamed = NO_INDEX;
    listing->is_sure = blame->is_sure;
    listing->has_guessed_edits = blame->has_guessed_edits;
    listing->reason = blame->reason;
    for (size_t i = 0; i < excerpt->count; i = excerpt->steps[i].end)
        add_step(&lister, goal->replay, i);
    listing->blamed = clearest_run(listing, listing->blamed);
    meanings_free(&lister.meanings);
    free(lister.rows);
}
