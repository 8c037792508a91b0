#include "check/judge.h"

#include "base/memory.h"
#include "check/study.h"

#include <assert.h>
#include <stdlib.h>

/* The rest of the room is kept for plain causes, at pairs and at walls. */
enum { MOST_LEARNT = JUDGE_MOST_CAUSES - 2 * (FAULT_UNKNOWN + 2) };

const Cause *judge_plain_cause(Judge *judge, FaultId fault, bool at_wall)
{
    Cause *cause = judge->causes;
    while (cause < judge->causes + judge->cause_count &&
           (cause->fault != fault || cause->at_wall != at_wall))
        cause++;
    assert(cause < judge->causes + JUDGE_MOST_CAUSES);
    if (cause == judge->causes + judge->cause_count)
        judge->causes[judge->cause_count++] = (Cause){.fault = fault, .at_wall = at_wall};
    return cause;
}

/* ---- One hit ---- */

static const Cause *find_cause(const Judge *judge, const Observation *observation)
{
    for (const Cause *cause = judge->causes; cause < judge->causes + judge->cause_count; cause++)
        if (cause->fault != FAULT_MISSED && cause_explains(cause, observation))
            return cause;
    return NULL;
}

/* Whether all that is wrong is that a leaving ball was bounced. */
static bool is_only_parting(Laws broken)
{
    return (broken & ~(laws_of(LAW_ENERGY) | laws_of(LAW_PUSH))) == laws_of(LAW_PARTING);
}

/* Chooses the cause for wrong velocities. `missed` and `parting` can be read from the hit itself,
 * so a learnt cause replaces them only if it also explains why they happened. */
static const Cause *cause_of_wrong(Judge *judge, const Observation *observation, Laws broken)
{
    const bool at_wall = observation->balls == 1;
    const Cause *cause = find_cause(judge, observation);
    if (cause && !cause_is_fault(cause) && !is_only_parting(broken))
        return cause;
    if (observation_is_unchanged(observation) && !(cause && FAULTS[cause->fault].respond))
        return judge_plain_cause(judge, FAULT_MISSED, at_wall);
    const bool bounce =
        cause ? cause_verdict(cause) == VERDICT_RESTITUTION : !(broken & laws_of(LAW_MOMENTUM));
    if (is_only_parting(broken) || (bounce && broken & laws_of(LAW_PARTING)))
        return judge_plain_cause(judge, FAULT_PARTING, at_wall);
    return cause ? cause : judge_plain_cause(judge, FAULT_UNKNOWN, at_wall);
}

bool judge_knows_an_engine(const Judge *judge)
{
    for (const Cause *cause = judge->causes; cause < judge->causes + judge->cause_count; cause++)
        if (!cause->at_wall && cause->fault >= FAULT_FRICTION && cause->fault <= FAULT_OTHER_MOMENT)
            return true;
    return false;
}

static bool is_whole(Vec2 pos)
{
    return pos.x == round(pos.x) && pos.y == round(pos.y);
}

FaultId judge_fault_of_push(Push push)
{
    return push == PUSH_TOO_FAR  ? FAULT_TOO_FAR
           : push == PUSH_DEEPER ? FAULT_DEEPER
                                 : FAULT_SIDEWAYS;
}

static FaultId fault_of_move(const Hit *hit, Push push)
{
    const HitNumbers *logged = &hit->logged;
    bool cut = !hit->whole_positions && push != PUSH_TOO_FAR && hit_balls(hit) == 2;
    for (int i = 0; i < hit_balls(hit); i++)
        cut = cut && is_whole(logged->after[i].pos) && !is_whole(logged->before[i].pos);
    return cut ? FAULT_CUT_POSITIONS : judge_fault_of_push(push);
}

static Judgement judge_hit(Judge *judge, const Hit *hit)
{
    const bool at_wall = hit->partner.kind == PARTNER_WALL;
    if (hit->not_finite)
        return (Judgement){.cause = judge_plain_cause(judge, FAULT_NAN, false)};
    const Observation observation = observation_of(hit);
    Judgement judgement = {.cause = NULL};
    if (!fit_right(&observation, &judgement.rewound)) {
        judgement.broken = laws_broken(&observation);
        judgement.cause = cause_of_wrong(judge, &observation, judgement.broken);
    }
    /* A whole engine may step and push along its own normal, so only its distance is judged. */
    const Push push = laws_push(hit, &observation, judge->top_speed);
    if (push == PUSH_FINE || (push != PUSH_TOO_FAR && judge_knows_an_engine(judge)))
        return judgement;
    judgement.broken |= laws_of(LAW_PUSH);
    if (!cause_is_fault(judgement.cause) || judgement.cause->fault == FAULT_RESTITUTION)
        judgement.cause = judge_plain_cause(judge, fault_of_move(hit, push), at_wall);
    return judgement;
}

/* ---- A batch ---- */

typedef struct {
    const Hit *hits;
    Judgement *judgements;
    size_t count;
} HitBatch;

static bool has_fault(Judgement judgement, FaultId fault)
{
    return judgement.cause && judgement.cause->fault == fault;
}

static bool wants_study(Judgement judgement)
{
    return has_fault(judgement, FAULT_UNKNOWN) || has_fault(judgement, FAULT_MISSED) ||
           (has_fault(judgement, FAULT_PARTING) && !is_only_parting(judgement.broken));
}

/* A sample has hits that lack an explanation, and bounces that were right. */
static bool suits_sample(const HitBatch *batch, size_t i, bool at_wall, bool wrong)
{
    const Hit *hit = &batch->hits[i];
    if ((hit->partner.kind == PARTNER_WALL) != at_wall || hit->not_finite)
        return false;
    if (wrong)
        return wants_study(batch->judgements[i]);
    const Observation observation = observation_of(hit);
    return !batch->judgements[i].cause && !observation_is_unchanged(&observation) &&
           observation_closing(&observation, false).value > 0;
}

/* Takes hits at even distances, so that a sample shows the whole batch. */
static size_t take_sample(const HitBatch *batch, bool at_wall, bool wrong,
                          Observation taken[SAMPLE_HITS])
{
    size_t total = 0, passed = 0, count = 0;
    for (size_t i = 0; i < batch->count; i++)
        total += suits_sample(batch, i, at_wall, wrong);
    for (size_t i = 0; i < batch->count && total > 0; i++)
        if (suits_sample(batch, i, at_wall, wrong) && passed++ * SAMPLE_HITS >= count * total)
            taken[count++] = observation_of(&batch->hits[i]);
    return count;
}

/* Whether a study found something that the judge lacks. `missed` is a plain cause, never learnt. */
static bool is_new(const Judge *judge, const Cause *found)
{
    for (const Cause *cause = judge->causes; cause < judge->causes + judge->cause_count; cause++)
        if (cause->fault == found->fault && cause->at_wall == found->at_wall &&
            cause->variant == found->variant && cause->number.value == found->number.value &&
            cause->fastest >= found->fastest)
            return false;
    return found->fault != FAULT_MISSED;
}

/* Studies a sample of the unexplained hits. If that finds a new cause, judges them again. */
static void learn(Judge *judge, const HitBatch *batch, bool at_wall)
{
    if (judge->studied >= FREE_STUDIES + judge->judged / HITS_FOR_A_STUDY)
        return;
    HitSample *sample = memory_new(1, sizeof *sample);
    sample->wrong_count = take_sample(batch, at_wall, true, sample->wrong);
    if (sample->wrong_count > 0) {
        sample->right_count = take_sample(batch, at_wall, false, sample->right);
        Cause found[STUDY_MOST_CAUSES];
        const size_t count = study_sample(sample, found), known = judge->cause_count;
        for (size_t i = 0; i < count && judge->cause_count < MOST_LEARNT; i++)
            if (is_new(judge, &found[i]))
                judge->causes[judge->cause_count++] = found[i];
        for (size_t i = 0; i < batch->count && judge->cause_count > known; i++)
            if (batch->judgements[i].cause)
                batch->judgements[i] = judge_hit(judge, &batch->hits[i]);
        judge->studied++;
    }
    free(sample);
}

/* Returns how much is left unexplained. A hit counts 0 if it is right or has a slip or `parting`,
 * 1 if it has only a model or a description, and 2 otherwise. */
static size_t judge_batch(Judge *judge, const HitBatch *batch)
{
    for (size_t i = 0; i < batch->count; i++)
        batch->judgements[i] = judge_hit(judge, &batch->hits[i]);
    learn(judge, batch, false);
    learn(judge, batch, true);
    size_t vagueness = 0;
    for (const Judgement *judgement = batch->judgements;
         judgement < batch->judgements + batch->count; judgement++)
        if (judgement->cause && judgement->cause->fault < FIRST_SLIP &&
            !has_fault(*judgement, FAULT_PARTING))
            vagueness += judgement->cause->fault <= FAULT_UNKNOWN ? 2 : 1;
    return vagueness;
}

static void allow_for_pixels(Hit *hits, size_t count)
{
    for (Hit *hit = hits; hit < hits + count; hit++) {
        const Ball *before = hit->logged.before;
        if (!hit->whole_positions ||
            vec2_length(vec2_sub(before[1].pos, before[0].pos)) < SMALLEST_PIXEL_DIST)
            continue;
        for (int i = 0; i < 2; i++)
            hit->blur.before[i].pos = hit->blur.after[i].pos =
                (Vec2){PIXEL_ROUNDING, PIXEL_ROUNDING};
    }
}

/* Whole numbers are taken at their word, unless rounding explains the hits much better. */
static bool seems_rounded(const Judge *judge, const Hit *hits, size_t count, Judgement *scratch)
{
    Hit *copy = memory_copy(hits, count, sizeof *hits);
    Judge *tried = memory_copy(judge, 1, sizeof *judge);
    const size_t at_their_word = judge_batch(tried, &(HitBatch){copy, scratch, count});
    *tried = *judge;
    allow_for_pixels(copy, count);
    const bool better =
        at_their_word > 0 && !exceeds_share(judge_batch(tried, &(HitBatch){copy, scratch, count}),
                                            LEFT_AFTER_ROUNDING, at_their_word);
    free(copy);
    free(tried);
    return better;
}

void judge_hits(Judge *judge, Hit *hits, size_t count, Judgement *judgements)
{
    for (const Hit *hit = hits; hit < hits + count; hit++)
        for (int i = 0; i < hit_balls(hit) && !hit->not_finite; i++)
            judge->top_speed = larger(judge->top_speed, vec2_length(hit->logged.before[i].vel));
    if (judge->judged == 0 && count > 0 && hits[count - 1].whole_positions)
        judge->rounded = seems_rounded(judge, hits, count, judgements);
    if (judge->rounded)
        allow_for_pixels(hits, count);
    judge_batch(judge, &(HitBatch){hits, judgements, count});
    judge->judged += count;
}
