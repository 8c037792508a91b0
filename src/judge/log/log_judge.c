#include "judge/log/log_judge.h"

#include "base/memory.h"
#include "judge/log/cause_search.h"

#include <stdlib.h>

/* Whether the table can take another cause from a search. Room is kept for every symptom and for
 * `missed`, both between balls and at walls. */
static bool has_room_for_cause(const LogJudge *judge)
{
    return judge->causes.count < MOST_CAUSES - 2 * (faults_count_kind(KIND_SYMPTOM) + 1);
}

/* ---- One hit ---- */

static const Cause *find_cause(const LogJudge *judge, const Observation *observation)
{
    for (const Cause *cause = judge->causes.items;
         cause < judge->causes.items + judge->causes.count; cause++)
        if (cause->fault != FAULT_MISSED && cause_explains(cause, observation))
            return cause;
    return NULL;
}

static bool has_fault(Judgement judgement, FaultId fault)
{
    return judgement.cause && judgement.cause->fault == fault;
}

/* Whether the only mistake is that a separating ball was bounced. */
static bool is_only_parting(Laws broken)
{
    return (broken & ~(laws_of(LAW_ENERGY) | laws_of(LAW_PUSH))) == laws_of(LAW_PARTING);
}

/* Chooses the cause of wrong velocities. `missed` and `parting` can be seen in the hit itself, so a
 * cause from a search replaces them only if that cause also explains why they happened. */
static const Cause *cause_of_wrong(LogJudge *judge, const Observation *observation, Laws broken)
{
    const bool at_wall = observation->balls == 1;
    const Cause *cause = find_cause(judge, observation);
    if (cause && !cause_is_fault(cause) && !is_only_parting(broken))
        return cause;
    if (observation_is_unchanged(observation) && !(cause && FAULTS[cause->fault].respond))
        return cause_table_plain(&judge->causes, FAULT_MISSED, at_wall);
    const bool bounce =
        cause ? cause_verdict(cause) == VERDICT_RESTITUTION : !(broken & laws_of(LAW_MOMENTUM));
    if (is_only_parting(broken) || (bounce && broken & laws_of(LAW_PARTING)))
        return cause_table_plain(&judge->causes, FAULT_PARTING, at_wall);
    return cause ? cause : cause_table_plain(&judge->causes, FAULT_UNKNOWN, at_wall);
}

/* Whether the program seems to be a full physics engine, with friction or with its own normals. */
static bool has_found_engine(const LogJudge *judge)
{
    for (const Cause *cause = judge->causes.items;
         cause < judge->causes.items + judge->causes.count; cause++)
        if (!cause->at_wall && FAULTS[cause->fault].is_full_engine)
            return true;
    return false;
}

/* Whether the push is wrong only because the new positions were truncated. If all positions of the
 * log are whole, they may only be printed that way, so `judge->cuts` must also be set. */
static bool is_cut(const LogJudge *judge, const Hit *hit, const Observation *observation)
{
    if (observation->balls == 1 || (hit->whole_positions && !judge->cuts) ||
        !vec2_is_whole(hit->logged.after[0].pos) || !vec2_is_whole(hit->logged.after[1].pos))
        return false;
    Hit uncut = *hit;
    uncut.max_error.after[0].pos = uncut.max_error.after[1].pos = (Vec2){PIXEL_CUT, PIXEL_CUT};
    return laws_push(&uncut, observation, judge->top_speed) == PUSH_FINE;
}

/* Whether a wrong position should be reported in place of this cause, when a hit has both. */
static bool yields_to_positions(const Cause *cause)
{
    return !cause_is_fault(cause) || cause->fault == FAULT_RESTITUTION;
}

static Judgement judge_hit(LogJudge *judge, const Hit *hit)
{
    const bool at_wall = hit->partner.kind == PARTNER_WALL;
    if (hit->not_finite)
        return (Judgement){.cause = cause_table_plain(&judge->causes, FAULT_NAN, false)};
    const Observation observation = observation_of(hit);
    Judgement judgement = {.cause = NULL};
    if (!fit_right(&observation, &judgement.rewound)) {
        judgement.broken = laws_broken(&observation);
        judgement.cause = cause_of_wrong(judge, &observation, judgement.broken);
    }
    /* A full engine may push along its own normal, so only the length of its push is judged. */
    const Push push = laws_push(hit, &observation, judge->top_speed);
    if (push == PUSH_FINE || (push != PUSH_TOO_FAR && has_found_engine(judge))) {
        if (judge->cuts && hit->whole_positions && !at_wall && yields_to_positions(judgement.cause))
            judgement.cause = cause_table_plain(&judge->causes, FAULT_CUT_POSITIONS, false);
        return judgement;
    }
    judgement.broken |= laws_of(LAW_PUSH);
    const FaultId fault =
        is_cut(judge, hit, &observation) ? FAULT_CUT_POSITIONS : fault_of_push(push);
    /* A ball that is moved onto the other ball sticks there, so the move is the cause to report. */
    const bool thrown =
        fault == FAULT_TOO_FAR && !hit->inferred && has_fault(judgement, FAULT_PARTING);
    if (thrown || yields_to_positions(judgement.cause))
        judgement.cause = cause_table_plain(&judge->causes, fault, at_wall);
    return judgement;
}

/* ---- A batch ---- */

typedef struct {
    const Hit *hits;
    Judgement *judgements;
    size_t count;
} HitBatch;

static bool needs_search(Judgement judgement)
{
    return has_fault(judgement, FAULT_UNKNOWN) || has_fault(judgement, FAULT_MISSED) ||
           (has_fault(judgement, FAULT_PARTING) && !is_only_parting(judgement.broken));
}

/* Whether hit i belongs in a sample. The wrong hits of a sample have no explanation yet, and the
 * right hits are real bounces. */
static bool suits_sample(const HitBatch *batch, size_t i, bool at_wall, bool wrong)
{
    const Hit *hit = &batch->hits[i];
    if ((hit->partner.kind == PARTNER_WALL) != at_wall || hit->not_finite)
        return false;
    if (wrong)
        return needs_search(batch->judgements[i]);
    const Observation observation = observation_of(hit);
    return !batch->judgements[i].cause && !observation_is_unchanged(&observation) &&
           observation_closing(&observation, false).value > 0;
}

/* Takes evenly spaced hits, so that the sample represents the whole batch. Returns their number. */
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

/* Whether a cause from a search is missing from the table. `missed` is never added this way, since
 * cause_of_wrong() adds it. */
static bool is_new(const LogJudge *judge, const Cause *found)
{
    for (const Cause *cause = judge->causes.items;
         cause < judge->causes.items + judge->causes.count; cause++)
        if (cause->fault == found->fault && cause->at_wall == found->at_wall &&
            cause->variant == found->variant && cause->number.value == found->number.value &&
            cause->fastest >= found->fastest)
            return false;
    return found->fault != FAULT_MISSED;
}

/* Runs a cause search on a sample of the unexplained hits. If the search finds a new cause, judges
 * the wrong hits again. */
static void find_new_causes(LogJudge *judge, const HitBatch *batch, bool at_wall)
{
    if (judge->searches >= FIRST_SEARCHES + judge->judged / HITS_PER_SEARCH)
        return;
    HitSample *sample = memory_new(1, sizeof *sample);
    sample->wrong_count = take_sample(batch, at_wall, true, sample->wrong);
    if (sample->wrong_count > 0) {
        sample->right_count = take_sample(batch, at_wall, false, sample->right);
        Cause found[MOST_CAUSES_FOUND];
        const size_t count = search_for_causes(sample, found), known = judge->causes.count;
        for (size_t i = 0; i < count && has_room_for_cause(judge); i++)
            if (is_new(judge, &found[i]))
                judge->causes.items[judge->causes.count++] = found[i];
        for (size_t i = 0; i < batch->count && judge->causes.count > known; i++)
            if (batch->judgements[i].cause)
                batch->judgements[i] = judge_hit(judge, &batch->hits[i]);
        judge->searches++;
    }
    free(sample);
}

/* Returns how badly a hit is explained, from 0 (fully) to 2 (not at all). A slip with a fitted
 * factor gives 1, because the factor can hide a rounded normal. */
static size_t vagueness_of(Judgement judgement)
{
    if (!judgement.cause || has_fault(judgement, FAULT_PARTING))
        return 0;
    if (cause_kind(judgement.cause) == KIND_SYMPTOM)
        return 2;
    return cause_kind(judgement.cause) != KIND_SLIP ||
           (judgement.cause->free == FITTED_FACTOR && !judgement.cause->at_wall);
}

/* Judges a batch, and returns the sum of vagueness_of() over its hits. */
static size_t judge_batch(LogJudge *judge, const HitBatch *batch)
{
    for (size_t i = 0; i < batch->count; i++)
        batch->judgements[i] = judge_hit(judge, &batch->hits[i]);
    find_new_causes(judge, batch, false);
    find_new_causes(judge, batch, true);
    size_t vagueness = 0;
    for (size_t i = 0; i < batch->count; i++)
        vagueness += vagueness_of(batch->judgements[i]);
    return vagueness;
}

/* ---- Logs whose positions are all whole numbers ---- */

static void allow_for_pixels(Hit *hits, size_t count)
{
    for (Hit *hit = hits; hit < hits + count; hit++) {
        const Ball *before = hit->logged.before;
        if (!hit->whole_positions ||
            vec2_length(vec2_sub(before[1].pos, before[0].pos)) < SMALLEST_PIXEL_DIST)
            continue;
        for (int i = 0; i < 2; i++)
            hit->max_error.before[i].pos = hit->max_error.after[i].pos =
                (Vec2){PIXEL_ROUNDING, PIXEL_ROUNDING};
    }
}

/* Whether the whole positions seem to be rounded. They are taken as exact, unless rounding explains
 * the hits much better. */
static bool seems_rounded(const LogJudge *judge, const Hit *hits, size_t count, Judgement *scratch)
{
    Hit *copy = memory_copy(hits, count, sizeof *hits);
    LogJudge *tried = memory_copy(judge, 1, sizeof *judge);
    const size_t if_exact = judge_batch(tried, &(HitBatch){copy, scratch, count});
    *tried = *judge;
    allow_for_pixels(copy, count);
    const bool better =
        if_exact > 0 && !exceeds_share(judge_batch(tried, &(HitBatch){copy, scratch, count}),
                                       LEFT_AFTER_ROUNDING, if_exact);
    free(copy);
    free(tried);
    return better;
}

/* Whether a kick is precise enough to tell the logged line of centres from a line that differs by
 * rounding. Lines along an axis or a diagonal are left out, since rounding often preserves them. */
static bool has_sharp_kick(const Hit *hit, const Observation *observation)
{
    const Vec2 gap = vec2_sub(hit->logged.before[1].pos, hit->logged.before[0].pos);
    return gap.x != 0 && gap.y != 0 && fabs(gap.x) != fabs(gap.y) &&
           observation_relative_kick_uncertainty(observation) * observation->input.dist <
               SHARP_KICK * vec2_length(observation_relative_kick(observation));
}

/* Whether a ball left the earlier hit and reached the later hit, at another place, with the same
 * velocity. A whole velocity does not count, since it may repeat by chance. */
static bool flew_between(const Hit *earlier, const Hit *later)
{
    for (int i = 0; i < hit_balls(earlier); i++) {
        for (int k = 0; k < hit_balls(later); k++) {
            const Ball *from = &earlier->logged.before[i], *to = &later->logged.before[k];
            const Vec2 vel = earlier->logged.after[i].vel;
            if (vel.x == to->vel.x && vel.y == to->vel.y && !vec2_is_whole(vel) &&
                from->pos.x != to->pos.x)
                return true;
        }
    }
    return false;
}

/* Whether the program stores its positions as whole numbers. If positions are rounded only for
 * printing, the kicks lie slightly off the logged line of centres. If the kicks lie exactly on that
 * line, the code used the whole numbers. That is a fault in a running game but not in hand-made
 * test cases, so the log must also show balls that fly or are pushed. */
static bool seems_cut(const Hit *hits, size_t count)
{
    size_t sharp = 0, on_line = 0, running = 0;
    for (const Hit *hit = hits; hit < hits + count && sharp < MOST_SHARP_KICKS; hit++) {
        if (hit->not_finite || hit->inferred || hit_balls(hit) == 1)
            continue;
        const Observation observation = observation_of(hit);
        if (!has_sharp_kick(hit, &observation))
            continue;
        sharp++;
        on_line += !(laws_broken(&observation) & laws_of(LAW_DIRECTION));
        const Vec2 after = hit->logged.after[0].pos;
        bool runs =
            vec2_is_whole(after) && vec2_taxicab(vec2_sub(after, hit->logged.before[0].pos)) > 0;
        for (const Hit *earlier = hits; earlier < hit && !runs; earlier++)
            runs = flew_between(earlier, hit);
        running += runs;
    }
    return sharp >= FEWEST_SHARP_KICKS && reaches_share(on_line, NEARLY_ALL, sharp) &&
           reaches_share(running, RUNNING_SHARE, sharp);
}

void log_judge_hits(LogJudge *judge, Hit *hits, size_t count, Judgement *judgements)
{
    for (const Hit *hit = hits; hit < hits + count; hit++)
        for (int i = 0; i < hit_balls(hit) && !hit->not_finite; i++)
            judge->top_speed = larger(judge->top_speed, vec2_length(hit->logged.before[i].vel));
    if (judge->judged == 0 && count > 0 && hits[count - 1].whole_positions) {
        judge->cuts = seems_cut(hits, count);
        judge->rounded = !judge->cuts && seems_rounded(judge, hits, count, judgements);
    }
    if (judge->rounded)
        allow_for_pixels(hits, count);
    judge_batch(judge, &(HitBatch){hits, judgements, count});
    judge->judged += count;
}
