#include "check/trace/rulings.h"

#include "base/memory.h"

#include <stdlib.h>

enum {
    FEWEST_OFF_CONTACT = 3,
    FEWEST_IN_A_CROWD = 4,
    EPISODE_GAP = 10, /* frames without a fault, after which the next is a new finding */
};

static bool is_at_wall(const TraceRow *incident)
{
    return incident->judged.hit.partner.kind == PARTNER_WALL;
}

static bool is_lone_hit(const TraceRow *incident)
{
    return !incident->judged.no_collision && incident->trust == TRUST_LONE;
}

/* ---- Restitution ---- */

static void note_bounce(Bounces *bounces, const TraceRow *incident, const Estimate *e)
{
    const Observation observation = observation_of(&incident->judged.hit);
    const Estimate closing = observation_closing(&observation, false);
    if (closing.value < 10 * closing.doubt && !(e && e->doubt < 0.2))
        return;
    bounces->lone++;
    if (e)
        bounces->first[bounces->count++] = *e;
}

static void settle_restitution(Bounces *bounces)
{
    if (bounces->count == 0)
        return;
    uint64_t others = ~UINT64_C(0) >> (COUNT_OF(bounces->first) - bounces->count);
    const double e = estimate_take_commonest(bounces->first, bounces->count, &others).value;
    const size_t agreeing = bounces->count - (size_t)__builtin_popcountll(others);
    bounces->steady = 3 * agreeing >= bounces->lone ? smaller(larger(e, 0), 1) : NAN;
}

/* The steady e is found without the slack, which would blur it. */
static void give_restitution(TraceJudge *examiner, TraceRow *incident, Estimate shown)
{
    Hit *hit = &incident->judged.hit;
    Bounces *bounces = &examiner->bounces[is_at_wall(incident)];
    const double stated = examiner->stated.e[is_at_wall(incident)];
    hit->logged.e = trace_judge_restitution(examiner, is_at_wall(incident), 1);
    infer_add_slack(incident);
    if (incident->slack > 0 && isnan(stated) && !(fabs(shown.value - hit->logged.e) <= shown.doubt))
        infer_restitution(hit, &shown);
    if (isnan(stated) && fabs(shown.value - hit->logged.e) > shown.doubt &&
        (incident->trust != TRUST_IF_RIGHT || isnan(bounces->steady)))
        hit->logged.e = smaller(larger(shown.value, 0), 1);
    if (incident->trust != TRUST_IF_RIGHT && shown.doubt < 0.1 && !isnan(shown.value)) {
        bounces->least = smaller(bounces->least, hit->logged.e);
        bounces->most = larger(bounces->most, hit->logged.e);
    }
    infer_share_of_gravity(incident);
}

/* Unless one is stated, any e up to 1 is right, and the others are held against the steady one. */
static void give_restitutions(TraceJudge *examiner)
{
    const TraceRows *incidents = &examiner->rows;
    Estimate *shown = memory_new(incidents->count, sizeof *shown);
    const size_t known[2] = {examiner->bounces[0].lone, examiner->bounces[1].lone};
    for (size_t i = 0; i < incidents->count; i++) {
        const TraceRow *incident = &incidents->items[i];
        Bounces *bounces = &examiner->bounces[is_at_wall(incident)];
        if (incident->judged.no_collision)
            continue;
        const bool shows = infer_restitution(&incident->judged.hit, &shown[i]);
        bounces->off_contact += incident->off_contact;
        bounces->clean += !incident->off_contact && incident->trust != TRUST_IF_RIGHT;
        if (incident->trust != TRUST_IF_RIGHT && bounces->count < COUNT_OF(bounces->first))
            note_bounce(bounces, incident, shows ? &shown[i] : NULL);
    }
    for (int at_wall = 0; at_wall < 2; at_wall++)
        if (examiner->bounces[at_wall].lone > known[at_wall])
            settle_restitution(&examiner->bounces[at_wall]);
    for (size_t i = 0; i < incidents->count; i++)
        if (!incidents->items[i].judged.no_collision)
            give_restitution(examiner, &incidents->items[i], shown[i]);
    free(shown);
}

/* ---- Hits ---- */

/* A block may have few hits, so the latest before it are judged along with them. */
static void judge_lone_hits(TraceJudge *examiner)
{
    const TraceRows *incidents = &examiner->rows;
    size_t fresh = 0;
    for (size_t i = 0; i < incidents->count; i++)
        fresh += is_lone_hit(&incidents->items[i]);
    if (fresh == 0)
        return;
    const size_t kept =
        examiner->context_added < EXAMINER_CONTEXT ? examiner->context_added : EXAMINER_CONTEXT;
    const size_t old = fresh < EXAMINER_CONTEXT ? kept : 0;
    Hit *hits = memory_reserve(NULL, &(size_t){0}, old + fresh, sizeof *hits);
    Judgement *judgements = memory_new(old + fresh, sizeof *judgements);
    size_t count = 0;
    for (; count < old; count++)
        hits[count] = examiner->context[count];
    for (size_t i = 0; i < incidents->count; i++)
        if (is_lone_hit(&incidents->items[i]))
            hits[count++] = incidents->items[i].judged.hit;
    judge_hits(&examiner->judge, hits, count, judgements);
    for (size_t i = 0, at = old; i < incidents->count; i++) {
        if (!is_lone_hit(&incidents->items[i]))
            continue;
        if (count - at <= EXAMINER_CONTEXT)
            examiner->context[examiner->context_added++ % EXAMINER_CONTEXT] = hits[at];
        incidents->items[i].judged.judgement = judgements[at++];
    }
    free(hits);
    free(judgements);
}

/* One bounce at an odd distance may be off something that the trace does not show. */
static bool keeps_missing_contact(const Bounces *bounces)
{
    return bounces->off_contact >= FEWEST_OFF_CONTACT && 8 * bounces->off_contact >= bounces->clean;
}

/* Where contacts are many, a few hits that seem lone have had a push from elsewhere. And engines
 * leave a shallow contact alone for some frames. */
static bool is_excused(const TraceJudge *examiner, const TraceRow *incident)
{
    const Judgement *judgement = &incident->judged.judgement;
    const Ball *from = incident->from;
    if (judgement->cause->fault == FAULT_MISSED)
        return !incident->judged.no_collision || /* its kick is lost in its slack */
               (judge_knows_an_engine(&examiner->judge) &&
                -ball_gap(&from[0], &from[1]) < (from[0].r + from[1].r) / 4);
    const bool explodes = balls_sums(incident->to, 2).energy > 2 * balls_sums(from, 2).energy;
    const uint64_t lone = examiner->bounces[0].clean + examiner->bounces[1].clean;
    return !incident->judged.no_collision && !explodes && examiner->unjudged.crowded > 3 * lone &&
           !(judgement->broken & laws_of(LAW_PARTING)) &&
           examiner->sightings[judgement->cause - examiner->judge.causes] < FEWEST_IN_A_CROWD;
}

static void finish_hit(TraceJudge *examiner, TraceRow *incident)
{
    Judge *judge = &examiner->judge;
    Judgement *judgement = &incident->judged.judgement;
    const bool at_wall = is_at_wall(incident);
    if (incident->trust != TRUST_LONE) {
        const Observation observation = observation_of(&incident->judged.hit);
        const bool right =
            incident->trust == TRUST_IF_RIGHT && fit_right(&observation, &judgement->rewound);
        judgement->cause = right ? NULL : judge_plain_cause(judge, FAULT_UNJUDGED, false);
        incident->judged.no_collision = !right && incident->trust == TRUST_IF_RIGHT;
        examiner->unjudged.crowded +=
            incident->judged.no_collision ? (uint64_t)hit_balls(&incident->judged.hit) : 0;
    }
    if (incident->off_contact && keeps_missing_contact(&examiner->bounces[at_wall]) &&
        (!cause_is_fault(judgement->cause) || incident->judged.amount > 0)) {
        judgement->cause = judge_plain_cause(judge, FAULT_RADIUS, at_wall);
        incident->judged.no_collision = false;
    }
    if (incident->push == PUSH_FINE || incident->trust != TRUST_LONE ||
        (incident->push != PUSH_TOO_FAR && (judgement->cause || judge_knows_an_engine(judge))))
        return;
    judgement->broken |= laws_of(LAW_PUSH);
    if (!cause_is_fault(judgement->cause))
        judgement->cause = judge_plain_cause(judge, judge_fault_of_push(incident->push), false);
    for (int i = 0; i < 2; i++)
        incident->judged.hit.logged.after[i].pos = incident->to[i].pos;
}

/* ---- Findings ---- */

/* A table of fixed size remembers when each fault was last seen in which balls. */
static bool starts_finding(TraceJudge *examiner, const TraceRow *incident, uint64_t frame)
{
    const Cause *cause = incident->judged.judgement.cause;
    const Partner partner = incident->judged.hit.partner;
    const uint64_t other = partner.kind == PARTNER_BALL   ? incident->ids[1]
                           : partner.kind == PARTNER_WALL ? NO_BALL - partner.wall
                                                          : 0;
    const uint64_t key = (uint64_t)incident->ids[0] << 32 | other;
    const uint64_t hash =
        (key * UINT64_C(0x9E3779B97F4A7C15) >> 40) + (uint64_t)(cause - examiner->judge.causes);
    struct Episode *episode = &examiner->episodes[hash % EXAMINER_EPISODES];
    const bool goes_on =
        episode->cause == cause && episode->key == key && frame - episode->frame <= EPISODE_GAP;
    *episode = (struct Episode){cause, key, frame};
    return !goes_on;
}

void rulings_give(TraceJudge *examiner, const FrameContents *form, uint64_t first_frame)
{
    if (examiner->rows.count == 0)
        return;
    TraceRow *first = examiner->rows.items, *end = first + examiner->rows.count;
    for (TraceRow *incident = first; incident < end && !(form->has_velocities && form->has_radii);
         incident++)
        incident->trust = form->has_velocities ? TRUST_IF_RIGHT : TRUST_NONE;
    give_restitutions(examiner);
    judge_lone_hits(examiner);
    for (TraceRow *incident = first; incident < end; incident++) {
        if (!incident->judged.no_collision)
            finish_hit(examiner, incident);
        if (incident->judged.judgement.cause)
            examiner->sightings[incident->judged.judgement.cause - examiner->judge.causes]++;
    }
    for (TraceRow *incident = first; incident < end; incident++) {
        Judged *judged = &incident->judged;
        if (cause_is_fault(judged->judgement.cause) && is_excused(examiner, incident))
            judged->judgement =
                (Judgement){.cause = judge_plain_cause(&examiner->judge, FAULT_UNJUDGED, false)};
        judged->row = ++examiner->row_count;
        examiner->collisions[is_at_wall(incident)] += !judged->no_collision;
        const bool fault = cause_is_fault(judged->judgement.cause);
        judged->counts = fault;
        examiner->summary->hits += !judged->no_collision;
        examiner->summary->judged += !judged->no_collision;
        incident->starts_finding =
            fault && starts_finding(examiner, incident, first_frame + incident->interval);
        if (incident->starts_finding ||
            cause_verdict(judged->judgement.cause) == VERDICT_OTHER_MODEL)
            summary_add(examiner->summary, judged);
    }
}
