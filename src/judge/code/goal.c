#include "judge/code/goal.h"

#include "base/memory.h"

#include <stdlib.h>

enum {
    OTHER_HITS = 2,
    TRIED_PAIRS = 16, /* a multiple of 4: near or far, and approaching or parting */
    /* The weights of a wrong result and of an undefined value, where a term counts 1. */
    WRONG_WEIGHT = 2,
    UNDEFINED_WEIGHT = 2
};

/* In one of the other hits, the two balls are so many times as heavy. */
static const double OTHER_MASSES[2] = {1.37, 1.13};

/* A tried pair is this share of the sum of the radii nearer or further than a pair that touches. */
static const double TRIED_MARGIN = 0.01;

Goal *goal_create(Replay *replay)
{
    const Excerpt *excerpt = replay->excerpt;
    Goal *goal = memory_new(1, sizeof *goal);
    goal->replay = replay;
    goal->twins = replay->twins;
    goal->rules = bounce_rules(excerpt);
    for (size_t i = 0; i < goal->rules.count; i++) {
        const BounceRule rule = goal->rules.items[i];
        goal->rights[2 * i] = bounce_solve(excerpt, excerpt->before, rule);
        goal->rights[2 * i + 1] = bounce_solve(excerpt, excerpt->at_bounce, rule);
        terms_add(&goal->terms, excerpt, rule);
    }
    terms_sort(&goal->terms);
    return goal;
}

void goal_destroy(Goal *goal)
{
    free(goal->terms.items);
    free(goal);
}

bool goal_finds_strange(const Goal *goal, Datum value)
{
    return value.kind == DATUM_NUMBER && !is_near_number(value.number, 0) &&
           !terms_search(&goal->terms, value.number);
}

BounceRule goal_likeliest_rule(const Goal *goal)
{
    const Replay *replay = goal->replay;
    BounceRule best = goal->rules.items[0];
    size_t most = 0;
    for (const BounceRule *rule = goal->rules.items; rule < goal->rules.items + goal->rules.count;
         rule++) {
        Terms terms = {.count = 0};
        terms_add(&terms, replay->excerpt, *rule);
        size_t count = 0;
        for (size_t i = 0; i < replay->shown_count; i++)
            count += terms_find(&terms, replay->shown[i].value.number, 0) != NULL;
        best = count > most ? *rule : best;
        most = count > most ? count : most;
        free(terms.items);
    }
    return best;
}

/* ---- Velocities and positions ---- */

static int count_terms(const Goal *goal)
{
    const Replay *replay = goal->replay;
    bool *is_met = memory_new(goal->terms.count + 1, sizeof *is_met);
    int count = 0;
    for (const Shown *each = replay->shown; each < replay->shown + replay->shown_count; each++) {
        const Term *term = terms_search(&goal->terms, each->value.number);
        if (term && each->value.kind == DATUM_NUMBER && !is_met[term - goal->terms.items]) {
            is_met[term - goal->terms.items] = true;
            count++;
        }
    }
    free(is_met);
    return count;
}

/* Returns how many of the balls' moves in x and y equal a term. */
static int count_plain_moves(const Goal *goal, const BallsState *after)
{
    int count = 0;
    for (int ball = 0; ball < 2; ball++) {
        const Vec2 move = bounce_move(goal->replay->excerpt, after, ball);
        count += (terms_search(&goal->terms, move.x) != NULL) +
                 (terms_search(&goal->terms, move.y) != NULL);
    }
    return count;
}

static Score score_bounce(const Goal *goal, Edits edits)
{
    Replay *replay = goal->replay;
    replay_run(replay, edits);
    const BallsState after = replay_state(replay);
    Score score = {replay->turned_step == NO_INDEX && replay->twins <= goal->twins,
                   .wrong = INT16_MAX, .unknown = replay->unknown};
    for (size_t i = 0; i < 2 * goal->rules.count; i++) {
        const int wrong = bounce_wrong_velocities(replay->excerpt, &goal->rights[i], &after);
        if (wrong < score.wrong) {
            score.wrong = wrong;
            score.rule = goal->rules.items[i / 2];
        }
    }
    score.promise = count_terms(goal) - UNDEFINED_WEIGHT * (int)replay->undefined;
    if (goal->kind == GOAL_POSITIONS) {
        score.is_viable &= score.wrong == 0;
        score.wrong += bounce_wrong_moves(replay->excerpt, &after);
        score.promise = count_plain_moves(goal, &after);
    }
    score.promise -= WRONG_WEIGHT * score.wrong;
    return score;
}

static void set_role(const Excerpt *excerpt, BallsState *state, int ball, Role role, double number)
{
    const size_t index = excerpt->roles[ball][role];
    if (index != NO_INDEX)
        state->numbers[index] = number - excerpt->frame->watched[index].offset;
}

/* Returns how many velocities are wrong if the balls start from another state. Returns -1 if the
 * replay cannot start there. */
static int wrong_from(Goal *goal, const BallsState *start, Edits edits, BounceRule rule)
{
    const Excerpt *excerpt = goal->replay->excerpt;
    const bool is_reached = replay_start_from(goal->replay, start);
    replay_run(goal->replay, edits);
    const BallsState after = replay_state(goal->replay);
    const Collision right = bounce_solve(excerpt, start, rule);
    replay_start_from(goal->replay, excerpt->before);
    return is_reached ? bounce_wrong_velocities(excerpt, &right, &after) : -1;
}

/* The velocities change only a little, so that the program's tests keep their outcomes. */
BallsState goal_other_start(const Goal *goal, int index)
{
    const Excerpt *excerpt = goal->replay->excerpt;
    const double step = smaller(fabs(goal->rights[0].response.closing) / 100, 0.01);
    BallsState start = *excerpt->before;
    for (int ball = 0; ball < 2; ball++)
        for (Role role = ROLE_VX; role <= ROLE_VY; role++)
            if (excerpt->roles[ball][role] != NO_INDEX)
                start.numbers[excerpt->roles[ball][role]] +=
                    step * sin(1 + 7 * index + 3 * ball + (int)role);
    return start;
}

/* The code may ignore the field of the mass, and use its inverse from another field. */
static bool holds_for_other_mass(Goal *goal, Edits edits, BounceRule rule)
{
    const Excerpt *excerpt = goal->replay->excerpt;
    if (excerpt->roles[0][ROLE_MASS] == NO_INDEX || excerpt->roles[1][ROLE_MASS] == NO_INDEX)
        return true;
    BallsState start = *excerpt->before;
    BounceRule heavier = rule;
    for (int ball = 0; ball < 2; ball++) {
        start.numbers[excerpt->roles[ball][ROLE_MASS]] *= OTHER_MASSES[ball];
        heavier.m[ball] *= OTHER_MASSES[ball];
    }
    return wrong_from(goal, &start, edits, heavier) <= 0 ||
           wrong_from(goal, &start, edits, rule) == 0;
}

bool goal_holds_in_other_hits(Goal *goal, Edits edits, BounceRule rule)
{
    for (int hit = 0; hit < OTHER_HITS; hit++) {
        const BallsState start = goal_other_start(goal, hit);
        if (wrong_from(goal, &start, edits, rule) != 0)
            return false;
    }
    return holds_for_other_mass(goal, edits, rule);
}

/* ---- Tests ---- */

/* Returns a pair that comes from one of many directions. Its velocities are mostly sideways, so a
 * wrong test for the approach gives a wrong answer. */
static BallsState tried_pair(const Excerpt *excerpt, int index, bool touches, bool approaches)
{
    const Ball first = excerpt_ball(excerpt, excerpt->before, 0);
    const double reach = first.r + excerpt->facts->balls[1].r;
    const Vec2 normal = {cos(0.4 + 2.4 * index), sin(0.4 + 2.4 * index)};
    const Vec2 pos =
        vec2_step(first.pos, normal, reach * (touches ? 1 - TRIED_MARGIN : 1 + TRIED_MARGIN));
    const Vec2 shared = {3 * cos(index), 3 * sin(2 * index + 1)};
    const Vec2 relative =
        vec2_rotate_back((Vec2){approaches ? 0.3 : -0.3, index % 3 - 0.8}, normal);
    BallsState state = *excerpt->before;
    for (Role axis = 0; axis < 2; axis++) {
        set_role(excerpt, &state, 1, ROLE_X + axis, vec2_part(pos, (int)axis));
        set_role(excerpt, &state, 0, ROLE_VX + axis,
                 vec2_part(vec2_add(shared, relative), (int)axis));
        set_role(excerpt, &state, 1, ROLE_VX + axis, vec2_part(shared, (int)axis));
    }
    return state;
}

/* Whether the latest replay would go on to the bounce. If the recorded hit had no bounce, the last
 * test must turn. */
static bool lets_through(const Replay *replay)
{
    const Excerpt *excerpt = replay->excerpt;
    return replay->turned_step == (excerpt_stops_at_test(excerpt) ? excerpt->last_test : NO_INDEX);
}

/* The recording may end before the program tests the approach. So a test of the touch alone is
 * enough, unless the fault is that parting balls bounce. */
static Score score_tests(const Goal *goal, Edits edits)
{
    Replay *replay = goal->replay;
    const Excerpt *excerpt = replay->excerpt;
    bool tests_touch = excerpt->facts->fault != FAULT_PARTING, tests_both = true;
    for (int i = 0; i < TRIED_PAIRS && (tests_touch || tests_both); i++) {
        const bool touches = i % 2 == 0, approaches = i / 2 % 2 == 0;
        const BallsState start = tried_pair(excerpt, i, touches, approaches);
        const bool is_reached = replay_start_from(replay, &start);
        replay_run(replay, edits);
        tests_touch &= is_reached && lets_through(replay) == touches;
        tests_both &= is_reached && lets_through(replay) == (touches && approaches);
    }
    replay_start_from(replay, excerpt->before);
    return (Score){replay->twins <= goal->twins, !tests_touch && !tests_both,
                   .rule = goal->rules.items[0]};
}

Score goal_score(Goal *goal, Edits edits)
{
    return goal->kind == GOAL_TESTS ? score_tests(goal, edits) : score_bounce(goal, edits);
}
