#include "app/check/patch_search.h"

#include "app/check/lead_study.h"
#include "app/check/trial.h"
#include "app/output/interrupt.h"
#include "report/finding_name.h"
#include "report/prose.h"

enum {
    MOST_TRIES = 8,
    MOST_FAULTS = 3, /* the search looks at so many faults of one run */
    MOST_NAMES = 8
};

/* The names of some faults, each only once. */
typedef struct {
    Phrase items[MOST_NAMES];
    size_t count;
} FaultNames;

typedef struct {
    const TraceCheck *original;
    Progress *progress;
    int tries;
    Trial *latest; /* the latest trial that has passed; or NULL */
    FaultNames cured;
    size_t staged_hits;
    PatchResult result; /* of the latest patch that was proved */
} PatchSearch;

static void add_name(FaultNames *names, Phrase name)
{
    for (size_t i = 0; i < names->count; i++)
        if (strcmp(names->items[i].text, name.text) == 0)
            return;
    if (names->count < MOST_NAMES)
        names->items[names->count++] = name;
}

static Phrase name_of(const CauseGroup *group)
{
    return finding_name(group->first.judgement.cause, group->first.hit.partner.kind);
}

static void add_faults(FaultNames *names, const TraceCheck *check)
{
    const Summary *summary = check->diagnosis.summary;
    for (size_t i = 0; i < summary->group_count; i++)
        if (summary->groups[i].first.counts)
            add_name(names, name_of(&summary->groups[i]));
    if (check->diagnosis.has_uncaught_error)
        add_name(names, phrase("an uncaught error"));
}

static const TraceCheck *latest_check(const PatchSearch *search)
{
    return search->latest ? search->latest->check : search->original;
}

/* Runs a trial, and returns it if it passes. Otherwise returns NULL. */
static Trial *try_patch(PatchSearch *search, Patch patch, TrialClaims claims, bool has_other_seed)
{
    progress_show(search->progress,
                  phrase("%s a patch in memory, try %d of at most %d",
                         has_other_seed ? "Confirming" : "Testing", search->tries, MOST_TRIES));
    Trial *trial = trial_run(search->original, patch, claims, has_other_seed);
    if (trial_passes(trial, search->original))
        return trial;
    trial_end(trial);
    return NULL;
}

/* Returns the trial of the latest patch with one more mend, if it passes. `group` is the fault that
 * the mend should cure, or NULL for an error or for unclear hits. */
static Trial *try_mend(PatchSearch *search, const Mend *mend, const CauseGroup *group)
{
    Patch patch = search->latest ? patch_copy(&search->latest->patch) : (Patch){.count = 0};
    TrialClaims claims = search->latest ? search->latest->claims : (TrialClaims){.e = NAN};
    const Verdict verdict = cause_verdict(group ? group->first.judgement.cause : NULL);
    const PartnerKind subject = trial_subject(mend->partner, verdict);
    claims.changes[subject] = true;
    claims.has_new_bounce[subject] |= mend->kind != MEND_GUARD;
    claims.e = subject == PARTNER_BALL && !isnan(mend->e) ? mend->e : claims.e;
    if (group)
        claims.cured[trial_subject(group->first.hit.partner.kind, verdict)] |= verdicts_of(verdict);
    search->tries++;
    if (patch_apply(&patch, mend))
        return try_patch(search, patch, claims, false);
    patch_free(&patch);
    return NULL;
}

/* Tries the mends of a study, and makes the first trial that passes the latest. */
static bool try_mends(PatchSearch *search, const Study *study, size_t fault)
{
    const TraceCheck *check = latest_check(search);
    const Summary *summary = check->diagnosis.summary;
    const CauseGroup *group = summary->wrong > 0 ? &summary->groups[fault] : NULL;
    const Mends *mends = study ? study_mends(study) : NULL;
    Trial *trial = NULL;
    for (size_t i = 0; mends && i < mends->count && !trial && search->tries < MOST_TRIES &&
                       !interrupt_has_ended_input();
         i++)
        trial = try_mend(search, &mends->items[i], group);
    if (!trial)
        return false;
    add_name(&search->cured,
             group ? name_of(group)
                   : phrase(trace_check_has_error(check) ? "the error" : "the wrong bounce"));
    const StagedResult *staged = trial->check->diagnosis.staged;
    search->staged_hits =
        trial->claims.changes[PARTNER_BALL] && staged_has_tested_pairs(staged) ? staged->judged : 0;
    trial_end(search->latest);
    search->latest = trial;
    return true;
}

/* Cures one fault of the latest run. `lead` is the study of its first fault, if that exists. */
static bool cure_a_fault(PatchSearch *search, const Study *lead)
{
    const TraceCheck *check = latest_check(search);
    const Summary *summary = check->diagnosis.summary;
    if (!lead_study_has_fault(check))
        return false;
    for (size_t fault = 0; fault < MOST_FAULTS && search->tries < MOST_TRIES; fault++) {
        if (fault > 0 && (fault >= summary->group_count || !summary->groups[fault].first.counts))
            break;
        Study *study = fault == 0 && lead ? NULL : lead_study(check, fault);
        const bool is_cured = try_mends(search, study ? study : fault == 0 ? lead : NULL, fault);
        study_end(study);
        if (is_cured)
            return true;
    }
    return false;
}

/* Runs the latest patch with another seed. If that passes, the patch is the result, and this run
 * becomes the latest, since it may show another fault. */
static bool prove(PatchSearch *search)
{
    Trial *other =
        try_patch(search, patch_copy(&search->latest->patch), search->latest->claims, true);
    if (!other)
        return false;
    FaultNames remaining = {.count = 0};
    add_faults(&remaining, search->latest->check);
    const bool is_new = remaining.count == 0;
    add_faults(&remaining, other->check);
    patch_free(&search->result.patch);
    search->result =
        (PatchResult){patch_copy(&other->patch),
                      .cured = prose_list(search->cured.items, search->cured.count, " and"),
                      .remaining = prose_list(remaining.items, remaining.count, " and"),
                      .staged_hits = search->staged_hits};
    trial_end(search->latest);
    search->latest = other;
    return is_new;
}

static Phrase hindrance_of(const PatchSearch *search, const Study *study)
{
    const Listing *listing = study ? study_listing(study) : NULL;
    if (interrupt_has_ended_input())
        return phrase("the search was interrupted");
    if (search->tries > 0)
        return phrase("%s did not pass its tests", search->tries == 1
                                                       ? "the one change that it tried"
                                                       : "the changes that it tried");
    if (!trace_check_fails(search->original) && !trace_check_has_error(search->original))
        return phrase("it found no fault");
    if (listing && *listing->hindrance.text)
        return listing->hindrance;
    return phrase("it knows no change of this code that could cure the fault");
}

PatchResult patch_search(const TraceCheck *check, const Study *study, Progress *progress)
{
    PatchSearch search = {check, .progress = progress};
    while (cure_a_fault(&search, search.latest ? NULL : study)) {
        while (cure_a_fault(&search, NULL))
            continue;
        if (!prove(&search))
            break;
    }
    progress_erase(progress);
    trial_end(search.latest);
    if (search.result.patch.count == 0)
        search.result.hindrance = hindrance_of(&search, study);
    return search.result;
}
