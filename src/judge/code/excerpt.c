#include "judge/code/excerpt.h"

#include "base/memory.h"
#include "judge/trace/interval.h"

#include <stdlib.h>

/* Friction takes at most this share of the speed in one step. */
static const double MOST_FRICTION = 0.1;

typedef enum { MARK_NONE, MARK_MOTION, MARK_RESPONSE, MARK_FOCUS } Mark;

typedef struct {
    const Recording *recording;
    Excerpt *excerpt;
    const RecordedFrame *frame;
    Mark *marks; /* for each step of the frame. MARK_FOCUS is a test or an error to show */
} Cutter;

/* ---- The balls ---- */

static void find_roles(Excerpt *excerpt, const RecordedFrame *frame)
{
    excerpt->frame = frame;
    for (int ball = 0; ball < 2; ball++) {
        for (Role role = 0; role < ROLE_COUNT; role++) {
            excerpt->roles[ball][role] = NO_INDEX;
            for (size_t i = 0; i < frame->watched_count; i++)
                if (frame->watched[i].ball == ball &&
                    strcmp(frame->watched[i].name.text, excerpt->facts->names[role].text) == 0)
                    excerpt->roles[ball][role] = i;
        }
    }
}

Ball excerpt_ball(const Excerpt *excerpt, const BallsState *state, int ball)
{
    const VelocityFormula *formula = &excerpt->facts->formula;
    /* A ball that has an angle and no speed counts as having the speed 1. */
    double numbers[ROLE_COUNT] = {[ROLE_VX] = formula->kind == VELOCITY_POLAR, [ROLE_SPEED] = 1};
    for (Role role = 0; role < ROLE_COUNT; role++) {
        const size_t index = excerpt->roles[ball][role];
        if (index != NO_INDEX)
            numbers[role] = state->numbers[index] + excerpt->frame->watched[index].offset;
    }
    Ball result = excerpt->facts->balls[ball];
    result.pos = (Vec2){numbers[ROLE_X], numbers[ROLE_Y]};
    result.vel = velocity_from_formula(
        formula, result.pos, (Vec2){numbers[ROLE_VX], numbers[ROLE_VY]}, numbers[ROLE_SPEED]);
    return result;
}

/* What one step does to one ball. */
typedef struct {
    Vec2 vel; /* before the step */
    Vec2 move, kick;
} Change;

static Vec2 difference(Vec2 after, Vec2 before)
{
    return (Vec2){is_same_number(after.x, before.x) ? 0 : after.x - before.x,
                  is_same_number(after.y, before.y) ? 0 : after.y - before.y};
}

static Change change_by(const Excerpt *excerpt, const RecordedFrame *frame, const Step *step,
                        int ball)
{
    if (step->new_state == 0)
        return (Change){.vel = {0, 0}};
    const Ball before = excerpt_ball(excerpt, &frame->states[step->new_state - 1], ball),
               after = excerpt_ball(excerpt, &frame->states[step->new_state], ball);
    return (Change){before.vel, difference(after.pos, before.pos),
                    difference(after.vel, before.vel)};
}

static bool is_change(Change change)
{
    return vec2_taxicab(change.move) + vec2_taxicab(change.kick) != 0;
}

static bool changes_a_ball(const Excerpt *excerpt, const RecordedFrame *frame, const Step *step)
{
    return is_change(change_by(excerpt, frame, step, 0)) ||
           is_change(change_by(excerpt, frame, step, 1));
}

/* ---- Motion and response ---- */

/* Whether two steps are the same statement, reached through the same calls. The outermost calls
 * may be missing from a recording. */
static bool is_same_place(const RecordedFrame *frame, const Step *step, const RecordedFrame *other,
                          const Step *twin)
{
    if (step->statement != twin->statement)
        return false;
    return step->outer == NO_INDEX || twin->outer == NO_INDEX ||
           is_same_place(frame, &frame->steps[step->outer], other, &other->steps[twin->outer]);
}

/* Whether a change is a part of a free flight: a move forward, and gravity or friction. `twin` is
 * the same step's change in another frame. */
static bool is_flight(Change change, Change twin)
{
    const double kick = vec2_length(change.kick);
    const bool is_friction = fabs(change.kick.x) <= MOST_FRICTION * fabs(change.vel.x) &&
                             fabs(change.kick.y) <= MOST_FRICTION * fabs(change.vel.y);
    return vec2_dot(change.move, change.vel) >= 0 && vec2_dot(twin.move, twin.vel) >= 0 &&
           (is_friction || vec2_length(vec2_sub(change.kick, twin.kick)) <= kick / 2);
}

/* Whether another frame does the same as the step. A frame in which no ball changes tells
 * nothing. */
static bool is_repeated_in(const Cutter *cutter, const Step *step, const RecordedFrame *other)
{
    const Excerpt *excerpt = cutter->excerpt;
    const bool is_of_second = !is_change(change_by(excerpt, cutter->frame, step, 0));
    const Change change = change_by(excerpt, cutter->frame, step, is_of_second);
    bool has_changes = false;
    for (const Step *twin = other->steps; twin < other->steps + other->step_count; twin++) {
        for (int ball = 0; ball < 2 && twin->new_state > 0; ball++) {
            const Change repeat = change_by(excerpt, other, twin, ball);
            has_changes |= is_change(repeat);
            if (is_change(repeat) && is_same_place(cutter->frame, step, other, twin) &&
                is_flight(change, repeat))
                return true;
        }
    }
    return !has_changes && is_flight(change, (Change){.vel = {0, 0}});
}

static bool is_motion(const Cutter *cutter, const Step *step)
{
    const Recording *recording = cutter->recording;
    const RecordedFrame *frame = cutter->frame;
    /* A frame after a NaN or an error shows no free flight. */
    const bool is_last =
        *frame->error.text ||
        isnan(vec2_taxicab(vec2_add(
            excerpt_ball(cutter->excerpt, &frame->states[frame->state_count - 1], 0).vel,
            excerpt_ball(cutter->excerpt, &frame->states[frame->state_count - 1], 1).vel)));
    const RecordedFrame *end = is_last ? frame : recording->frames + recording->count;
    for (const RecordedFrame *other = recording->frames; other < end; other++)
        if (other != frame && other->watched_count == frame->watched_count &&
            !is_repeated_in(cutter, step, other))
            return false;
    return true;
}

/* Whether a step has the distance of the two balls, or else the ball's position at its wall. */
static bool is_about_hit(const Excerpt *excerpt, const Step *step)
{
    const HitFacts *facts = excerpt->facts;
    const BallsState *state = &excerpt->frame->states[step->state];
    const Vec2 pos = excerpt_ball(excerpt, state, 0).pos;
    const Vec2 gap =
        vec2_sub(pos, facts->partner.kind == PARTNER_BALL ? excerpt_ball(excerpt, state, 1).pos
                                                          : facts->obstacle.from);
    double signs[2] = {fabs(gap.x), vec2_length(gap)};
    if (facts->partner.kind == PARTNER_WALL) {
        const size_t index = excerpt->roles[0][facts->partner.wall >= WALL_YMIN ? ROLE_Y : ROLE_X];
        signs[0] = signs[1] = index == NO_INDEX ? NAN : fabs(state->numbers[index]);
    }
    for (const Reading *each = step->readings; each < step->readings + step->count; each++)
        if (each->value.kind == DATUM_NUMBER && isfinite(each->value.number) &&
            (is_near_number(fabs(each->value.number), signs[0]) ||
             is_near_number(fabs(each->value.number), signs[1])))
            return facts->partner.kind != PARTNER_WALL || step->statement->kind == STATEMENT_TEST;
    return false;
}

static size_t innermost_repeat(const RecordedFrame *frame, size_t round)
{
    while (round != NO_INDEX && !frame->rounds[round].repeats)
        round = frame->rounds[round].outer;
    return round;
}

/* Whether a step changes a velocity soon after a test of the pair's distance, or in the branch of a
 * wall's test. The kicks of a long contact may be so steady that they look like friction or
 * gravity.
 */
static bool kicks_after_test(const Cutter *cutter, size_t index)
{
    const RecordedFrame *frame = cutter->frame;
    const Excerpt *excerpt = cutter->excerpt;
    const Step *step = &frame->steps[index];
    const size_t round = innermost_repeat(frame, step->round);
    const double kick = vec2_taxicab(change_by(excerpt, frame, step, 0).kick) +
                        vec2_taxicab(change_by(excerpt, frame, step, 1).kick);
    const bool is_pair = excerpt->facts->partner.kind == PARTNER_BALL && round != NO_INDEX;
    const size_t first = round == NO_INDEX ? 0 : frame->rounds[round].first;
    for (size_t i = index; kick != 0 && i-- > first;) {
        const Step *test = &frame->steps[i];
        const bool is_its_branch = test->statement->clause == step->statement->clause->parent;
        if (test->statement->kind == STATEMENT_TEST && (is_pair || is_its_branch) &&
            innermost_repeat(frame, test->round) == round && is_about_hit(excerpt, test))
            return true;
        if (cutter->marks[i] == MARK_MOTION)
            break;
    }
    return false;
}

static void mark_steps(const Cutter *cutter)
{
    const RecordedFrame *frame = cutter->frame;
    for (size_t i = 0; i < frame->step_count; i++) {
        const Step *step = &frame->steps[i];
        if (changes_a_ball(cutter->excerpt, frame, step))
            cutter->marks[i] = is_motion(cutter, step) && !kicks_after_test(cutter, i)
                                   ? MARK_MOTION
                                   : MARK_RESPONSE;
        if (step->has_error)
            cutter->marks[i] = MARK_FOCUS;
    }
}

/* ---- A hit without a response ---- */

/* Marks the last test of the round in which the program looks at the hit. */
static void mark_test(const Cutter *cutter)
{
    const RecordedFrame *frame = cutter->frame;
    size_t about = frame->step_count;
    while (about > 0 && !is_about_hit(cutter->excerpt, &frame->steps[about - 1]))
        about--;
    if (about-- == 0)
        return;
    const size_t round = innermost_repeat(frame, frame->steps[about].round);
    const bool goes_on = round != NO_INDEX && cutter->excerpt->facts->partner.kind != PARTNER_WALL;
    size_t test = about;
    for (size_t i = about; goes_on && i < frame->rounds[round].end; i++)
        if (frame->steps[i].statement->kind == STATEMENT_TEST &&
            innermost_repeat(frame, frame->steps[i].round) == round)
            test = i;
    cutter->marks[test] = MARK_FOCUS;
}

/* ---- Cutting ---- */

/* A range of the frame's steps, and the round that it is. */
typedef struct {
    size_t first, end, round;
} Unit;

/* Returns the innermost round of a loop that holds a step, and a test up to that step. Returns the
 * whole frame if there is no such round. */
static Unit unit_of(const RecordedFrame *frame, size_t step)
{
    size_t test = step + 1;
    while (test > 0 && frame->steps[test - 1].statement->kind != STATEMENT_TEST)
        test--;
    for (size_t at = frame->steps[step].round; at != NO_INDEX; at = frame->rounds[at].outer)
        if (frame->rounds[at].repeats && frame->rounds[at].first < test)
            return (Unit){frame->rounds[at].first, frame->rounds[at].end, at};
    return (Unit){0, frame->step_count, NO_INDEX};
}

static bool has_mark(const Cutter *cutter, size_t first, size_t end, Mark least, Mark most)
{
    for (size_t i = first; i < end; i++)
        if (cutter->marks[i] >= least && cutter->marks[i] <= most)
            return true;
    return false;
}

/* Whether the responses of a unit change the velocities of both balls. */
static bool kicks_both(const Cutter *cutter, Unit unit)
{
    bool kicks[2] = {false, false};
    for (size_t i = unit.first; i < unit.end; i++)
        for (int ball = 0; ball < 2 && cutter->marks[i] == MARK_RESPONSE; ball++)
            kicks[ball] |= vec2_taxicab(change_by(cutter->excerpt, cutter->frame,
                                                  &cutter->frame->steps[i], ball)
                                            .kick) != 0;
    return kicks[0] && kicks[1];
}

/* Whether a step is in a round of an inner loop that has nothing to do with the hit. */
static bool is_in_idle_round(const Cutter *cutter, Unit unit, size_t step)
{
    const size_t at = innermost_repeat(cutter->frame, cutter->frame->steps[step].round);
    if (at == NO_INDEX || at == unit.round)
        return false;
    const Round *round = &cutter->frame->rounds[at];
    return !has_mark(cutter, round->first, round->end, MARK_RESPONSE, MARK_FOCUS);
}

static void add_step(const Cutter *cutter, size_t index)
{
    Excerpt *excerpt = cutter->excerpt;
    const Step *step = &cutter->frame->steps[index];
    if (excerpt->count == MOST_EXCERPT_STEPS)
        return;
    ExcerptStep added = {step, NO_INDEX, .responds = cutter->marks[index] == MARK_RESPONSE};
    for (int ball = 0; ball < 2 && added.responds; ball++) {
        const Change change = change_by(excerpt, cutter->frame, step, ball);
        added.kicks |= vec2_taxicab(change.kick) != 0;
        added.moves |= vec2_taxicab(change.move) != 0;
    }
    for (size_t i = 0; i < excerpt->count && step->outer != NO_INDEX; i++)
        if (excerpt->steps[i].step == &cutter->frame->steps[step->outer])
            added.outer = i;
    added.depth = added.outer == NO_INDEX ? 0 : excerpt->steps[added.outer].depth + 1;
    excerpt->steps[excerpt->count++] = added;
    for (size_t at = excerpt->count - 1; at != NO_INDEX; at = excerpt->steps[at].outer)
        excerpt->steps[at].end = excerpt->count;
}

/* Adds the steps from the last motion to the last response or test, and the assignments that follow
 * it. One of those may be a store that misses the ball. */
static void add_unit(const Cutter *cutter, Unit unit)
{
    const Step *steps = cutter->frame->steps;
    size_t first = unit.first, last = unit.end - 1;
    for (size_t i = unit.first; cutter->marks[i] < MARK_RESPONSE; i++)
        if (cutter->marks[i] == MARK_MOTION &&
            !has_mark(cutter, i, steps[i].end, MARK_RESPONSE, MARK_FOCUS))
            first = steps[i].end;
    while (cutter->marks[last] < MARK_RESPONSE)
        last--;
    size_t end = steps[last].end;
    while (end < unit.end && steps[end].outer == steps[last].outer && !steps[last].has_error &&
           steps[end].statement->root->kind == NODE_ASSIGN &&
           steps[end].statement->kind == STATEMENT_PLAIN &&
           !has_mark(cutter, end, steps[end].end, MARK_MOTION, MARK_MOTION))
        end = steps[end].end;
    size_t count = 0;
    for (size_t i = first; i < end; i++)
        count += !is_in_idle_round(cutter, unit, i);
    for (size_t i = first; i < end; i++) /* if there are too many steps, the first are left out */
        if (!is_in_idle_round(cutter, unit, i) && count-- <= MOST_EXCERPT_STEPS)
            add_step(cutter, i);
}

/* Whether a unit of a pair's frame is only the bounce of one ball at a wall. */
static bool is_at_wall(const Cutter *cutter, Unit unit, const Step *response)
{
    const Excerpt *excerpt = cutter->excerpt;
    if (excerpt->facts->partner.kind != PARTNER_BALL || response->new_state == 0)
        return false;
    for (size_t i = unit.first; i < unit.end; i++)
        if (is_about_hit(excerpt, &cutter->frame->steps[i]))
            return false;
    const Ball ball = excerpt_ball(excerpt, &cutter->frame->states[response->new_state - 1],
                                   !is_change(change_by(excerpt, cutter->frame, response, 0)));
    const Box clear = box_grown(excerpt->facts->box, -ball.r);
    return ball.pos.x <= clear.min.x || ball.pos.x >= clear.max.x || ball.pos.y <= clear.min.y ||
           ball.pos.y >= clear.max.y;
}

/* A ball may also hit something else in the frame. So if a unit kicks both balls, the units that
 * kick only one are left out. */
static void add_units(const Cutter *cutter)
{
    const RecordedFrame *frame = cutter->frame;
    for (int is_strict = 1; is_strict >= 0 && cutter->excerpt->count == 0; is_strict--) {
        for (size_t i = 0, done = 0; i < frame->step_count; i++) {
            if (cutter->marks[i] < MARK_RESPONSE || i < done)
                continue;
            Unit unit = unit_of(frame, i);
            unit.first = unit.first > done ? unit.first : done;
            if (is_strict ? !kicks_both(cutter, unit) && !frame->steps[i].has_error
                          : is_at_wall(cutter, unit, &frame->steps[i]))
                continue;
            add_unit(cutter, unit);
            done = unit.end;
        }
    }
}

static Vec2 gap_in(const Excerpt *excerpt, const BallsState *state)
{
    return vec2_sub(excerpt_ball(excerpt, state, 1).pos, excerpt_ball(excerpt, state, 0).pos);
}

static void find_states(Excerpt *excerpt)
{
    const RecordedFrame *frame = excerpt->frame;
    size_t first = NO_INDEX, at_kick = NO_INDEX, last = 0;
    excerpt->first_kick = NO_INDEX;
    for (size_t i = 0; i < excerpt->count; i++) {
        const Step *step = excerpt->steps[i].step;
        if (!excerpt->steps[i].responds)
            continue;
        first = step->new_state < first ? step->new_state : first;
        last = step->new_state > last ? step->new_state : last;
        if (excerpt->steps[i].kicks && step->new_state < at_kick) {
            at_kick = step->new_state;
            excerpt->first_kick = i;
        }
    }
    if (first == NO_INDEX) {
        last = excerpt->steps[excerpt->count - 1].step->state;
        first = last + 1;
    }
    excerpt->before = &frame->states[first - 1];
    excerpt->at_bounce = at_kick == NO_INDEX ? excerpt->before : &frame->states[at_kick - 1];
    excerpt->after = &frame->states[last];
    const Vec2 first_gap = gap_in(excerpt, excerpt->before),
               gap = gap_in(excerpt, excerpt->at_bounce);
    if (excerpt_balls(excerpt) == 2 && !vec2_is_aligned(first_gap, gap))
        excerpt->at_bounce = excerpt->before; /* a wrong move gives no line of centres */
}

/* Whether a step compares two numbers, or calls a function that does. */
static bool compares(const Excerpt *excerpt, size_t index)
{
    for (size_t i = index; i < excerpt->steps[index].end; i++) {
        const Step *step = excerpt->steps[i].step;
        for (size_t k = 0; k < step->count; k++)
            if (node_is_inequality(step->readings[k].node) ||
                step->readings[k].node->kind == NODE_CALL)
                return true;
    }
    return false;
}

/* A test inside a call that has ended, such as a helper's test for a length of 0, does not count.
 */
static void find_last_test(Excerpt *excerpt)
{
    const size_t end = excerpt->first_kick == NO_INDEX ? excerpt->count - 1 : excerpt->first_kick;
    excerpt->last_test = NO_INDEX;
    for (size_t i = 0; i <= end; i = excerpt->steps[i].end > end ? i + 1 : excerpt->steps[i].end)
        if (excerpt->steps[i].step->statement->kind == STATEMENT_TEST && compares(excerpt, i))
            excerpt->last_test = i;
}

/* The judge may have placed the hit one frame early or late. */
Excerpt *excerpt_cut(const Recording *recording, const HitFacts *facts)
{
    static const struct {
        int offset;
        bool takes_test;
    } TRIES[] = {{0, false}, {-1, false}, {1, false}, {0, true}};
    Excerpt *excerpt = memory_new(1, sizeof *excerpt);
    excerpt->facts = facts;
    for (size_t try = 0; try < COUNT_OF(TRIES); try++) {
        for (size_t i = 0; i < recording->count && excerpt->count == 0; i++) {
            const RecordedFrame *frame = &recording->frames[i];
            if (frame->number != facts->frame + TRIES[try].offset || frame->step_count == 0)
                continue;
            find_roles(excerpt, frame);
            Mark *marks = memory_new(frame->step_count, sizeof *marks);
            const Cutter cutter = {recording, excerpt, frame, marks};
            mark_steps(&cutter);
            if (TRIES[try].takes_test)
                mark_test(&cutter);
            add_units(&cutter);
            free(marks);
        }
    }
    if (excerpt->count == 0) {
        free(excerpt);
        return NULL;
    }
    find_states(excerpt);
    find_last_test(excerpt);
    return excerpt;
}
