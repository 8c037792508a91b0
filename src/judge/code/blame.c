#include "judge/code/blame.h"

#include "base/memory.h"
#include "base/utf8.h"

/* Added to the cost of edits that are right only in the recorded hit. */
enum { UNCONFIRMED_COST = 100 };

static const Statement *statement_at(const Excerpt *excerpt, size_t step)
{
    return excerpt->steps[step].step->statement;
}

/* ---- Errors and NaN ---- */

/* Returns the first name or field in a node that was undefined, or that was never read. */
static const Node *missing_path_in(const Step *step, const Node *node, bool takes_unread)
{
    const size_t first = node->kind == NODE_CALL || (node->kind == NODE_ASSIGN && !node->word[1]);
    for (size_t i = first; i < node->count; i++) {
        const Node *found = missing_path_in(step, node->parts[i], takes_unread);
        if (found)
            return found;
    }
    const Reading *reading = step_reading(step, node->site);
    const bool is_missing = reading ? reading->value.kind == DATUM_NONE : takes_unread;
    return is_missing && node_is_path(node) && node->kind >= NODE_NAME ? node : NULL;
}

/* The recording ends at an error, so no edit can be replayed. A name that differs in one letter is
 * the best guess. */
static void blame_error(const Excerpt *excerpt, Blame *blame)
{
    size_t at = 0;
    while (at < excerpt->count && !excerpt->steps[at].step->has_error)
        at++;
    if (at == excerpt->count)
        return;
    Phrase error;
    utf8_make_safe(excerpt->frame->error.text, error.text, sizeof error.text);
    blame->step = at;
    blame->is_sure = true;
    blame->reason = phrase("This line fails with %.200s.", error.text);
    const Node *missing =
        missing_path_in(excerpt->steps[at].step, statement_at(excerpt, at)->root, true);
    for (size_t i = 0; missing && i < blame->list.count && blame->edits.count == 0; i++) {
        const Edit *edit = &blame->list.items[i];
        if (edit->cost == USUAL_SLIP &&
            (edit->node == missing ||
             (missing->kind == NODE_INDEX && edit->node == missing->parts[1])))
            blame->edits = (Edits){{edit}, 1};
    }
    blame->has_guessed_edits = true;
}

static bool is_finite_state(const Excerpt *excerpt, const BallsState *state)
{
    double sum = 0;
    for (int i = 0; i < excerpt_balls(excerpt); i++) {
        const Ball ball = excerpt_ball(excerpt, state, i);
        sum += vec2_taxicab(ball.pos) + vec2_taxicab(ball.vel);
    }
    return isfinite(sum);
}

static void blame_nan(const Replay *replay, Blame *blame)
{
    const Excerpt *excerpt = replay->excerpt;
    if (!is_finite_state(excerpt, excerpt->before) || is_finite_state(excerpt, excerpt->after))
        return;
    for (const Shown *each = replay->shown; each < replay->shown + replay->shown_count; each++) {
        const bool is_undefined = each->value.kind == DATUM_NONE;
        if (!is_undefined && (each->value.kind != DATUM_NUMBER || isfinite(each->value.number)))
            continue;
        /* An undefined argument comes from the line that made the call. */
        const Node *missing = NULL;
        blame->step = each->step;
        for (size_t at = each->step; at != NO_INDEX; at = excerpt->steps[at].outer) {
            const Node *found =
                missing_path_in(excerpt->steps[at].step, statement_at(excerpt, at)->root, false);
            blame->step = found ? at : blame->step;
            missing = found ? found : missing;
        }
        blame->is_sure = true;
        blame->reason =
            missing ? phrase("%.100s is undefined, so the result is NaN.", node_text(missing).text)
                    : phrase("This line makes the first NaN or infinity.");
        return;
    }
}

/* ---- Edits ---- */

/* Returns the step of the edit that is calculated first. A call's inner steps come before the
 * call's result. */
static size_t first_step_of(const Replay *replay, Edits edits, size_t from)
{
    const ExcerptStep *steps = replay->excerpt->steps;
    size_t first = edits.items[from]->step;
    for (size_t i = from + 1; i < edits.count; i++)
        if (steps[edits.items[i]->step].end < steps[first].end)
            first = edits.items[i]->step;
    return first;
}

static size_t first_strange_step(const Goal *goal)
{
    const Replay *replay = goal->replay;
    for (const Shown *each = replay->shown; each < replay->shown + replay->shown_count; each++)
        if (statement_at(replay->excerpt, each->step)->kind != STATEMENT_LOOP &&
            goal_finds_strange(goal, each->value))
            return each->step;
    return NO_INDEX;
}

/* Searches for edits on top of the blame's own, and takes the likeliest. The blamed step stays if
 * there already is one. Returns false if no edits were found. */
static bool blame_edits(Goal *goal, GoalKind kind, Blame *blame)
{
    Replay *replay = goal->replay;
    const size_t from = blame->edits.count;
    replay_run(replay, blame->edits);
    const size_t strange = first_strange_step(goal);
    goal->kind = kind;
    Solutions solutions = search_run(goal, &blame->list, blame->edits);
    const Attempt *best = NULL;
    bool has_rival = false;
    for (Attempt *each = solutions.items; each < solutions.items + solutions.count; each++) {
        const size_t step = first_step_of(replay, each->edits, from);
        each->cost += each->is_confirmed ? 0 : UNCONFIRMED_COST;
        /* An edit at the first strange value is likelier than any other edit of its cost. */
        each->cost = 2 * each->cost - 3 * (step == strange);
        if (!best || each->cost < best->cost) {
            best = each;
            has_rival = false;
        } else if (each->cost == best->cost) {
            has_rival |= statement_at(replay->excerpt, step) !=
                         statement_at(replay->excerpt, first_step_of(replay, best->edits, from));
        }
    }
    if (!best)
        return false;
    blame->edits = best->edits;
    blame->has_guessed_edits |= has_rival || best->cost >= UNCONFIRMED_COST;
    blame->has_rule = kind != GOAL_TESTS;
    blame->rule = best->score.rule;
    if (blame->step == NO_INDEX) {
        blame->step = first_step_of(replay, best->edits, from);
        blame->is_sure = !blame->has_guessed_edits;
    }
    return true;
}

/* ---- The whole hit ---- */

/* Whether the fault is about when the balls bounce, and not about how. */
static bool is_fault_of_test(const Excerpt *excerpt)
{
    const Verdict verdict = FAULTS[excerpt->facts->fault].verdict;
    return verdict == VERDICT_PARTING || verdict == VERDICT_RADIUS ||
           excerpt_stops_at_test(excerpt);
}

static void find_edits(Goal *goal, Blame *blame)
{
    Replay *replay = goal->replay;
    const Excerpt *excerpt = replay->excerpt;
    const HitFacts *facts = excerpt->facts;
    const bool is_pair = facts->partner.kind == PARTNER_BALL;
    if (facts->partner.kind == PARTNER_NONE)
        return;
    if (facts->suspicion == SUSPECT_SLIP) { /* the balls may really miss each other */
        if (!blame->has_rule && excerpt->first_kick != NO_INDEX)
            blame_edits(goal, GOAL_VELOCITIES, blame);
        return;
    }
    goal->kind = GOAL_TESTS;
    const bool has_wrong_tests = is_pair && facts->formula.kind == VELOCITY_PLAIN &&
                                 excerpt->last_test != NO_INDEX && is_fault_of_test(excerpt) &&
                                 goal_score(goal, blame->edits).wrong > 0;
    if (has_wrong_tests && blame_edits(goal, GOAL_TESTS, blame))
        return;
    if (!blame->has_rule && !blame_edits(goal, GOAL_VELOCITIES, blame))
        return;
    replay_run(replay, blame->edits);
    const BallsState after = replay_state(replay);
    if (is_pair &&
        (bounce_has_jump(excerpt, &after) || (FAULTS[facts->fault].verdict == VERDICT_POSITION &&
                                              bounce_wrong_moves(excerpt, &after) > 0)))
        blame_edits(goal, GOAL_POSITIONS, blame);
}

/* Returns the first step that leaves a ball's velocity wrong, or its position if `of_moves`. */
static size_t first_wrong_response(const Goal *goal, bool of_moves)
{
    const Excerpt *excerpt = goal->replay->excerpt;
    for (size_t i = 0; i < excerpt->count; i++) {
        const size_t made = excerpt->steps[i].step->new_state;
        for (int ball = 0; ball < excerpt_balls(excerpt) && excerpt->steps[i].responds; ball++) {
            const Ball before = excerpt_ball(excerpt, &excerpt->frame->states[made - 1], ball),
                       after = excerpt_ball(excerpt, &excerpt->frame->states[made], ball);
            for (int axis = 0; axis < 2; axis++) {
                const double old = vec2_part(of_moves ? before.pos : before.vel, axis),
                             new = vec2_part(of_moves ? after.pos : after.vel, axis);
                bool is_right = is_same_number(old, new);
                for (size_t k = 0; k < 2 * goal->rules.count && !of_moves; k++)
                    is_right |=
                        is_near_number(new, vec2_part(goal->rights[k].after[ball].vel, axis));
                if (!is_right)
                    return i;
            }
        }
    }
    return NO_INDEX;
}

/* Names a step without a search. A symptom such as tunnelling has no wrong step. */
static void name_first_wrong(const Goal *goal, Blame *blame)
{
    const Excerpt *excerpt = goal->replay->excerpt;
    const Verdict verdict = FAULTS[excerpt->facts->fault].verdict;
    if (verdict == VERDICT_POSITION || verdict == VERDICT_TRUNCATED)
        blame->step = first_wrong_response(goal, true);
    if (blame->step == NO_INDEX && !blame->has_rule && verdict != VERDICT_PARTING &&
        verdict != VERDICT_RADIUS)
        blame->step = first_wrong_response(goal, false);
    if (blame->step != NO_INDEX || verdict == VERDICT_TUNNEL || verdict == VERDICT_ENERGY)
        return;
    blame->step = excerpt->last_test;
    blame->is_wrong_test = verdict == VERDICT_PARTING && excerpt->first_kick != NO_INDEX;
    blame->reason =
        phrase("%s", excerpt->first_kick == NO_INDEX ? "No bounce follows this test."
                     : verdict == VERDICT_PARTING
                         ? "This test allows a bounce while the ball is already leaving."
                         : "This test decides when the ball bounces.");
}

Blame blame_find(Goal *goal)
{
    Replay *replay = goal->replay;
    const Excerpt *excerpt = replay->excerpt;
    Blame blame = {.step = NO_INDEX};
    blame.has_rule = bounce_is_right(excerpt, &goal->rules, &blame.rule);
    /* The judge may have found that the restitution is not the stated one. */
    blame.has_rule &=
        isnan(excerpt->facts->stated_e) || is_near_number(blame.rule.e, excerpt->facts->stated_e);
    blame.has_rule &= excerpt->first_kick != NO_INDEX;
    const bool is_right = blame.has_rule;
    const double numbers[] = {0, 0.5, 1, 2, goal->rules.items[0].e};
    blame.list = edits_list(excerpt, replay->store, numbers, COUNT_OF(numbers) - (numbers[4] == 1));
    while (excerpt->facts->suspicion != SUSPECT_FAULT && blame.list.count > 0 &&
           blame.list.items[blame.list.count - 1].cost > USUAL_SLIP)
        blame.list.count--;
    blame_error(excerpt, &blame);
    if (excerpt->facts->suspicion == SUSPECT_ERROR)
        return blame;
    if (blame.step == NO_INDEX) {
        blame_nan(replay, &blame);
        find_edits(goal, &blame);
    }
    if (excerpt->facts->suspicion == SUSPECT_SLIP && !blame.is_sure)
        blame =
            (Blame){.step = NO_INDEX, .list = blame.list, .has_rule = is_right, .rule = blame.rule};
    if (excerpt->facts->suspicion == SUSPECT_FAULT && blame.step == NO_INDEX)
        name_first_wrong(goal, &blame);
    replay_run(replay, (Edits){.count = 0});
    return blame;
}
