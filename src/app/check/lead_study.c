#include "app/check/lead_study.h"

#include "app/output/interrupt.h"
#include "report/untested.h"

enum { MOST_TRIED_HITS = 2 };

typedef struct {
    HitFacts items[MOST_TRIED_HITS];
    size_t count;
} ChosenHits;

static void choose(ChosenHits *hits, HitFacts facts)
{
    if (hits->count < MOST_TRIED_HITS)
        hits->items[hits->count++] = facts;
}

static HitFacts facts_of_pair(const TraceCheck *check, JudgedHit judged, const BallId ids[2],
                              const Ball balls[2])
{
    judged.hit.partner = BALL_PARTNER(ids[1]);
    HitFacts facts = study_facts_of(check->feed, &judged);
    for (int i = 0; i < 2; i++) {
        facts.ids[i] = ids[i];
        facts.balls[i] = balls[i];
    }
    return facts;
}

/* ---- Staged hits ---- */

static HitFacts facts_of_shot(const TraceCheck *check, JudgedHit judged, const PlayedShot *played)
{
    const bool swaps = played->shot.ids[0] > played->shot.ids[1];
    HitFacts facts =
        facts_of_pair(check, judged, (BallId[]){played->shot.ids[swaps], played->shot.ids[!swaps]},
                      (Ball[]){played->balls[0][swaps], played->balls[0][!swaps]});
    facts.is_staged = true;
    facts.has_masses = check->diagnosis.staged->run->contents.has_masses;
    facts.likely_e = isnan(facts.likely_e) ? check->diagnosis.staged->e : facts.likely_e;
    return facts;
}

/* Chooses the staged hit that has this verdict, or else any fault of the bounce. A hit is best if
 * both balls move and differ in size. */
static void choose_staged(ChosenHits *hits, const TraceCheck *check, Verdict verdict)
{
    const StagedResult *staged = check->diagnosis.staged;
    size_t best = NO_INDEX;
    int most = -1;
    for (size_t i = 0; staged && i < staged->count; i++) {
        const JudgedHit *row = &staged->rows[i];
        const Ball *balls = staged->run->shots[staged->shot_of_row[i]].balls[0];
        const bool is_same = cause_verdict(row->judgement.cause) == verdict;
        const int merit = 4 * is_same +
                          2 * (vec2_length(balls[1].vel) > 0.1 * vec2_length(balls[0].vel)) +
                          (balls[0].r != balls[1].r);
        if ((verdict == VERDICT_OK || verdict == VERDICT_UNJUDGED ? is_same : row->counts) &&
            merit > most) {
            best = i;
            most = merit;
        }
    }
    if (best != NO_INDEX)
        choose(hits, facts_of_shot(check, staged->rows[best],
                                   &staged->run->shots[staged->shot_of_row[best]]));
}

/* ---- Errors ---- */

static void choose_failed_shot(ChosenHits *hits, const TraceCheck *check)
{
    const StagedRun *run = check->diagnosis.staged->run;
    const PlayedShot *played = &run->shots[run->failed_shot - 1];
    HitFacts facts = facts_of_shot(check, (JudgedHit){.frame = run->failed_frame}, played);
    facts.suspicion = SUSPECT_ERROR;
    choose(hits, facts);
}

/* Chooses the first frame in which the two balls of a shot overlap. The judge may have seen no hit
 * there, because the program does not respond, or throws an error. */
static void choose_overlap(ChosenHits *hits, const TraceCheck *check, Suspicion suspicion)
{
    const StagedResult *staged = check->diagnosis.staged;
    for (size_t i = 0; staged && i < staged->run->count; i++) {
        const PlayedShot *played = &staged->run->shots[i];
        for (int frame = 0; frame < played->count; frame++) {
            if (ball_gap(&played->balls[frame][0], &played->balls[frame][1]) >= 0)
                continue;
            HitFacts facts =
                facts_of_shot(check, (JudgedHit){.frame = played->first_frame + frame}, played);
            facts.suspicion = suspicion;
            choose(hits, facts);
            return;
        }
    }
}

/* The nearest two balls of the last frame are the likeliest to have met in the next. */
static void choose_crash(ChosenHits *hits, const TraceCheck *check)
{
    const Frame *frame = &check->feed->frames[check->feed->count];
    const FrameBall *pair[2] = {frame->balls, frame->balls};
    double least = INFINITY;
    for (size_t a = 0; a < frame->count; a++) {
        for (size_t b = a + 1; b < frame->count; b++) {
            if (ball_gap(&frame->balls[a].ball, &frame->balls[b].ball) < least) {
                least = ball_gap(&frame->balls[a].ball, &frame->balls[b].ball);
                pair[0] = &frame->balls[a];
                pair[1] = &frame->balls[b];
            }
        }
    }
    if (frame->count == 0)
        return;
    HitFacts facts =
        facts_of_pair(check, (JudgedHit){.frame = frame->number + 1},
                      (BallId[]){pair[0]->id, pair[1]->id}, (Ball[]){pair[0]->ball, pair[1]->ball});
    facts.partner = frame->count > 1 ? facts.partner : NO_PARTNER;
    facts.suspicion = SUSPECT_ERROR;
    choose(hits, facts);
}

/* ---- The choice ---- */

static void choose_right_hits(ChosenHits *hits, const TraceCheck *check)
{
    const bool is_tested = staged_has_tested_pairs(check->diagnosis.staged);
    choose_staged(hits, check, is_tested ? VERDICT_OK : VERDICT_UNJUDGED);
    if (hits->count == 0 && check->right_hits[PARTNER_BALL].row == 0)
        choose_overlap(hits, check, SUSPECT_SLIP);
    for (PartnerKind kind = 0; kind < PARTNER_NONE; kind++)
        if (check->right_hits[kind].row > 0)
            choose(hits, study_facts_of(check->feed, &check->right_hits[kind]));
}

static void choose_fault(ChosenHits *hits, const TraceCheck *check, size_t fault)
{
    const JudgedHit *lead = &check->diagnosis.summary->groups[fault].first;
    const PartnerKind kind = lead->hit.partner.kind;
    if (fault == 0 && (kind == PARTNER_BALL || kind == PARTNER_NONE))
        choose_staged(hits, check, cause_verdict(lead->judgement.cause));
    for (const JudgedHit *row = check->faults; row < check->faults + MOST_CAUSES; row++)
        if (row->row > 0 && row->judgement.cause == lead->judgement.cause && *row->hit.ids[0].text)
            choose(hits, study_facts_of(check->feed, row));
    if (hits->count == 0) /* a gain of energy belongs to no hit */
        choose_right_hits(hits, check);
}

bool lead_study_has_fault(const TraceCheck *check)
{
    const Diagnosis *diagnosis = &check->diagnosis;
    const bool is_unclear =
        diagnosis->staged && diagnosis->staged->met > 0 && untested_line(diagnosis);
    return diagnosis->is_probed &&
           (trace_check_fails(check) || trace_check_has_crashed(check) || is_unclear);
}

Study *lead_study(const TraceCheck *check, size_t fault)
{
    ChosenHits hits = {.count = 0};
    if (!check->diagnosis.is_probed || interrupt_has_ended_input())
        return NULL;
    if (diagnosis_has_staged_error(&check->diagnosis))
        choose_failed_shot(&hits, check);
    else if (trace_check_has_crashed(check))
        choose_crash(&hits, check);
    else if (check->diagnosis.has_uncaught_error)
        choose_overlap(&hits, check, SUSPECT_ERROR);
    if (check->diagnosis.summary->wrong > 0)
        choose_fault(&hits, check, fault);
    else if (hits.count == 0)
        choose_right_hits(&hits, check);
    const Rerun rerun = rerun_of(check->stream, check->config);
    Study *study = NULL;
    for (size_t i = 0; i < hits.count && !interrupt_has_ended_input(); i++) {
        study_end(study);
        study = study_start(&rerun, &hits.items[i]);
        const Listing *listing = study_finish(study);
        if (listing_blamed(listing) || (listing->step_count > 0 && !trace_check_fails(check)))
            break;
    }
    return study;
}
