#include "app/check/trial.h"

#include "app/output/interrupt.h"
#include "app/rerun/probed_run.h"
#include "base/memory.h"

#include <inttypes.h>
#include <stdlib.h>

/* If no hit can be staged, so many hits of two balls must be right in the program's own run. */
enum { FEWEST_WATCHED_PAIRS = 8 };

static const double RESTITUTION_TOLERANCE = 0.03;

Trial *trial_run(const TraceCheck *original, Patch patch, TrialClaims claims, bool has_other_seed)
{
    Trial *trial = memory_new(1, sizeof *trial);
    *trial = (Trial){patch, claims, .config = *original->config};
    Config *config = &trial->config;
    config->input.launch.sources = (SourceGiver){patch_write_source, &trial->patch};
    config->check = (CheckOptions){.no_staging = has_other_seed};
    if (has_other_seed) {
        trial->seed = phrase("%" PRIu64, original->feed->result.stated.settings.seed + 1);
        config->changes.settings[SETTING_SEED] = trial->seed.text;
    } else {
        config->input.launch.script = rerun_of(original->stream, original->config).launch.script;
    }
    trial->stream = stream_open(&config->input, config, false, &(Error){""});
    if (!trial->stream)
        return trial;
    trial->stream->warned_of_silence = true;
    trial->check = trace_check_start(trial->stream, config);
    while (trial->check->stop == STOP_GOAL && !interrupt_has_ended_input())
        trace_check_block(trial->check);
    trace_check_finish(trial->check);
    return trial;
}

void trial_end(Trial *trial)
{
    if (!trial)
        return;
    if (trial->check)
        trace_check_end(trial->check);
    stream_close(trial->stream);
    patch_free(&trial->patch);
    free(trial);
}

/* ---- The verdict ---- */

PartnerKind trial_subject(PartnerKind partner, Verdict verdict)
{
    return verdict == VERDICT_NAN    ? PARTNER_BALL
           : partner == PARTNER_NONE ? PARTNER_OBSTACLE
                                     : partner;
}

static Verdicts verdicts_in(const TraceCheck *check, PartnerKind subject)
{
    const Summary *summary = check->diagnosis.summary;
    Verdicts verdicts = 0;
    for (size_t i = 0; i < summary->group_count; i++) {
        const JudgedHit *first = &summary->groups[i].first;
        const Verdict verdict = cause_verdict(first->judgement.cause);
        if (first->counts && trial_subject(first->hit.partner.kind, verdict) == subject)
            verdicts |= verdicts_of(verdict);
    }
    return verdicts;
}

/* A cure may bring another fault to light. But a new fault in the hits that the patch changes may
 * be the patch's own, unless it is one that a right bounce cannot cause. */
static bool has_only_old_faults(const Trial *trial, const TraceCheck *original)
{
    const Verdicts hidden =
        verdicts_of(VERDICT_PARTING) | verdicts_of(VERDICT_TUNNEL) | verdicts_of(VERDICT_ENERGY);
    for (PartnerKind subject = 0; subject < PARTNER_NONE; subject++) {
        const Verdicts found = verdicts_in(trial->check, subject);
        if (found & trial->claims.cured[subject] ||
            (trial->claims.changes[subject] && found & ~hidden & ~verdicts_in(original, subject)))
            return false;
    }
    return true;
}

static bool has_right_pairs(const Trial *trial)
{
    const Diagnosis *diagnosis = &trial->check->diagnosis;
    const StagedResult *staged = diagnosis->staged;
    const bool is_staged = staged_has_tested_pairs(staged);
    const double e = is_staged ? staged->e : trial->check->feed->result.inferred.e[PARTNER_BALL];
    if (fabs(e - trial->claims.e) > RESTITUTION_TOLERANCE || (staged && staged->wrong > 0))
        return false;
    if (is_staged) /* a hit that is not judged may be a wrong one */
        return 5 * staged->judged >= 4 * staged->count;
    return (!staged || *staged->run->hindrance.text) &&
           diagnosis->summary->judged_pairs >= FEWEST_WATCHED_PAIRS &&
           !(verdicts_in(trial->check, PARTNER_BALL) & ~verdicts_of(VERDICT_PARTING) &
             ~verdicts_of(VERDICT_TUNNEL));
}

/* A program that no longer bounces has no wrong bounces either. */
static bool still_collides(const Trial *trial, const TraceCheck *original)
{
    const Summary *before = original->diagnosis.summary, *after = trial->check->diagnosis.summary;
    const bool *changes = trial->claims.changes;
    if (changes[PARTNER_BALL] && after->notes[NOTE_NO_COLLISIONS].count > 0)
        return false;
    if (changes[PARTNER_WALL] && after->open_sides & ~before->open_sides)
        return false;
    /* With another seed, a ball may miss an obstacle by chance. */
    for (PartnerKind kind = PARTNER_WALL; kind < PARTNER_NONE && !trial->config.check.no_staging;
         kind++) {
        const JudgedHit *right = &trial->check->right_hits[kind];
        if ((changes[kind] && original->hits[kind] > 0 && trial->check->hits[kind] == 0) ||
            (trial->claims.has_new_bounce[kind] && (right->row == 0 || right->judgement.cause)))
            return false;
    }
    return true;
}

bool trial_passes(const Trial *trial, const TraceCheck *original)
{
    const TraceCheck *check = trial->check;
    if (!check || check->stop != STOP_ENDED || interrupt_has_ended_input() ||
        check->feed->result.frames == 0 || diagnosis_has_staged_error(&check->diagnosis))
        return false;
    const bool must_stage = trial->claims.changes[PARTNER_BALL] && !trial->config.check.no_staging;
    const bool may_have_error =
        original->diagnosis.has_uncaught_error && original->diagnosis.summary->wrong > 0;
    return (!check->diagnosis.has_uncaught_error || may_have_error) &&
           has_only_old_faults(trial, original) && still_collides(trial, original) &&
           (!must_stage || has_right_pairs(trial));
}
