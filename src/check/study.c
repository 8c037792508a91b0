#include "check/study.h"

#include "base/memory.h"
#include "check/models.h"

#include <assert.h>
#include <limits.h>
#include <stdlib.h>

enum {
    MOST_SLIPS = STUDY_MOST_CAUSES - 1, /* which leaves room for a description */
    MOST_VALUES = 3,                    /* of a free number in one program */
    FEWEST_FOR_LOOSE = 4,
    HOPELESS_AFTER = 20, /* hits, of which none fits */
};

/* Of a free number. A larger one is no restitution, and with more doubt it would fit anything. */
static const double LARGEST_NUMBER = 5, MOST_DOUBT = 0.02;

/* A set of the sample's wrong hits, a bit each. */
typedef uint64_t HitSet;
static_assert(SAMPLE_SIZE <= CHAR_BIT * sizeof(HitSet), "a set has a bit for each hit");

typedef struct {
    Cause cause;
    HitSet explained;
    double weight; /* 1, or less for what is easier to fit or is belied by a right hit */
} Candidate;

typedef struct {
    const Sample *sample;
    Candidate *candidates;
    size_t count, capacity;
} Study;

static bool has(HitSet set, size_t hit)
{
    return set >> hit & 1U;
}

static size_t size_of(HitSet set)
{
    return (size_t)__builtin_popcountll(set);
}

static size_t gather(const Sample *sample, HitSet set, const Observation *hits[SAMPLE_SIZE])
{
    size_t count = 0;
    for (size_t i = 0; i < sample->wrong_count; i++)
        if (has(set, i))
            hits[count++] = &sample->wrong[i];
    return count;
}

static HitSet explained_by(const Sample *sample, const Cause *cause)
{
    HitSet set = 0;
    for (size_t i = 0; i < sample->wrong_count && (set != 0 || i < HOPELESS_AFTER); i++)
        set |= (HitSet)cause_explains(cause, &sample->wrong[i]) << i;
    return set;
}

/* ---- Candidates ---- */

static void add_candidate(Study *study, Cause cause)
{
    const Fault *fault = &FAULTS[cause.fault];
    const bool loose = fault->loose || cause.free != fault->free;
    Candidate candidate = {cause, explained_by(study->sample, &cause), loose ? 0.8 : 1};
    const size_t explained = size_of(candidate.explained);
    if (explained == 0 ||
        (loose && (explained < FEWEST_FOR_LOOSE || 4 * explained < 3 * study->sample->wrong_count)))
        return;
    size_t spoiled = 0;
    for (size_t i = 0; i < study->sample->right_count; i++)
        spoiled += !cause_explains(&cause, &study->sample->right[i]);
    candidate.weight *= spoiled > study->sample->right_count / 10 ? 0.7 : 1;
    study->candidates =
        memory_reserve(study->candidates, &study->capacity, study->count + 1, sizeof candidate);
    study->candidates[study->count++] = candidate;
}

/* A number chosen anew for each hit would explain too much, so a candidate has one steady value. */
static void add_steady_candidates(Study *study, Cause cause)
{
    const Sample *sample = study->sample;
    Estimate values[SAMPLE_SIZE];
    HitSet fitted = 0;
    for (size_t i = 0; i < sample->wrong_count && (fitted != 0 || i < HOPELESS_AFTER); i++)
        if (fit_free(&sample->wrong[i], FAULTS[cause.fault].respond, cause.variant, cause.free,
                     &values[i]) &&
            values[i].doubt > 0 && values[i].doubt < 0.5)
            fitted |= (HitSet)1 << i;
    for (int k = 0; k < MOST_VALUES && fitted != 0; k++) {
        cause.number = estimate_take_commonest(values, sample->wrong_count, &fitted);
        cause.number.doubt = smaller(cause.number.doubt, MOST_DOUBT);
        if (cause.number.value <= LARGEST_NUMBER)
            add_candidate(study, cause);
    }
}

static void list_candidates(Study *study, bool at_wall)
{
    for (size_t index = FIRST_SLIP; index < FAULT_COUNT; index++) {
        const Fault *fault = &FAULTS[index];
        if (fault->where == (at_wall ? AT_PAIRS : AT_WALLS))
            continue;
        for (int variant = 0; variant < fault->variants; variant++) {
            Cause cause = {.fault = index, .variant = variant, .at_wall = at_wall};
            if (fault->free == FREE_NOTHING)
                add_candidate(study, cause);
            cause.free = fault->free == FREE_NOTHING ? FREE_E : fault->free;
            if (!fault->admits || fault->free != FREE_NOTHING)
                add_steady_candidates(study, cause);
        }
    }
}

/* ---- Choosing among them ---- */

static double standing(const Candidate *candidate, HitSet open)
{
    return candidate->weight * (double)size_of(candidate->explained & open);
}

/* Within one verdict, the simplest slip is listed first. To cut to whole numbers fits too easily to
 * be worth naming in a tie, and `missed` is what happened whatever the cause. */
static void note_ties(const Study *study, Candidate *best, HitSet open)
{
    Cause *cause = &best->cause;
    const Fault *fault = &FAULTS[cause->fault];
    unsigned verdicts = 1U << fault->verdict | 1U << VERDICT_TRUNCATED;
    cause->detail = fault->detail ? fault->detail(cause->variant) : NULL;
    for (const Candidate *rival = study->candidates; rival < study->candidates + study->count;
         rival++) {
        const Verdict verdict = cause_verdict(&rival->cause);
        if (rival->weight != best->weight || (rival->explained & open) != best->explained)
            continue;
        if (!(verdicts >> verdict & 1U) && cause->fault != FAULT_MISSED)
            cause->tied |= faults_of(rival->cause.fault);
        verdicts |= 1U << verdict;
        if (rival->cause.fault == cause->fault && fault->detail &&
            fault->detail(rival->cause.variant) != cause->detail)
            cause->detail = NULL;
    }
}

/* Takes the slip that explains most of the open hits, again and again. */
static size_t choose_slips(const Study *study, HitSet *open, Candidate chosen[MOST_SLIPS])
{
    size_t count = 0;
    for (; count < MOST_SLIPS && study->count > 0; count++) {
        const Candidate *best = study->candidates;
        for (size_t i = 1; i < study->count; i++)
            best = standing(&study->candidates[i], *open) > standing(best, *open)
                       ? &study->candidates[i]
                       : best;
        if (standing(best, *open) == 0)
            break;
        chosen[count] = *best;
        chosen[count].explained &= *open;
        note_ties(study, &chosen[count], *open);
        *open &= ~best->explained;
    }
    return count;
}

/* Drops those that may fit by chance: they explain few hits, or fewer than stay unexplained. */
static size_t drop_chance_slips(const Sample *sample, HitSet *open, Candidate *chosen, size_t count)
{
    while (count > 0) {
        const size_t explained = size_of(chosen[count - 1].explained);
        if (explained >= size_of(*open) && 20 * explained >= sample->wrong_count)
            break;
        *open |= chosen[--count].explained;
    }
    return count;
}

/* Hits with e = 0 are no fault if every faster one bounces. */
static void excuse_slow_hits(const Sample *sample, Candidate *slip)
{
    if (slip->cause.fault != FAULT_RESTITUTION || slip->cause.number.value != 0)
        return;
    double fastest_stopped = 0, slowest_bounced = INFINITY;
    for (size_t i = 0; i < sample->wrong_count + sample->right_count; i++) {
        const bool wrong = i < sample->wrong_count;
        const Observation *hit =
            wrong ? &sample->wrong[i] : &sample->right[i - sample->wrong_count];
        const Estimate before = observation_closing(hit, false),
                       after = observation_closing(hit, true);
        if (wrong && has(slip->explained, i))
            fastest_stopped = larger(fastest_stopped, before.value - before.doubt);
        else if (after.value < -after.doubt)
            slowest_bounced = smaller(slowest_bounced, before.value + before.doubt);
    }
    if (isfinite(slowest_bounced) && slowest_bounced >= 0.8 * fastest_stopped)
        slip->cause = (Cause){.fault = FAULT_SLOW_HITS,
                              .at_wall = slip->cause.at_wall,
                              .free = FREE_E,
                              .number = slip->cause.number,
                              .fastest = 1.25 * slowest_bounced};
}

/* ---- What no slip explains ---- */

static bool find_model(const Sample *sample, HitSet among, Cause *cause)
{
    const Observation *hits[SAMPLE_SIZE];
    return model_find(hits, gather(sample, among, hits), cause);
}

static bool describes(const Sample *sample, const Cause *cause, HitSet open, size_t tenths)
{
    return open != 0 && 10 * size_of(explained_by(sample, cause) & open) >= tenths * size_of(open);
}

static Cause describe_formula(const Sample *sample, Cause cause, HitSet open)
{
    const Observation *hits[SAMPLE_SIZE];
    const size_t count = gather(sample, open & explained_by(sample, &cause), hits);
    for (int i = 0; i < sample->wrong[0].balls; i++)
        cause.formulas[i] = formula_find(hits, count, i);
    const Cause unsteady = {.fault = FAULT_UNSTEADY, .at_wall = cause.at_wall};
    return !*cause.formulas[0].text && describes(sample, &unsteady, open, 10) ? unsteady : cause;
}

static bool describe(const Sample *sample, HitSet open, Cause *found)
{
    const Cause formula = {.fault = FAULT_FORMULA, .at_wall = sample->wrong[0].balls == 1};
    const Cause angle = {.fault = FAULT_SOME_ANGLE, .at_wall = formula.at_wall};
    if (find_model(sample, open, found))
        return true;
    if (describes(sample, &formula, open, 5))
        *found = describe_formula(sample, formula, open);
    else if (describes(sample, &angle, open, 5))
        *found = angle;
    else
        return false;
    return true;
}

size_t study(const Sample *sample, Cause found[STUDY_MOST_CAUSES])
{
    assert(sample->wrong_count > 0);
    const HitSet all = ~(HitSet)0 >> (CHAR_BIT * sizeof(HitSet) - sample->wrong_count);
    Study state = {.sample = sample};
    list_candidates(&state, sample->wrong[0].balls == 1);
    HitSet open = all;
    Candidate slips[MOST_SLIPS];
    size_t count = choose_slips(&state, &open, slips);
    free(state.candidates);

    const bool one_slip = count > 0 && 10 * size_of(slips[0].explained) >= 9 * sample->wrong_count;
    /* One account of the whole sample beats several of its parts. */
    if (!one_slip && describe(sample, all, found) &&
        (!cause_is_fault(found) || *found->formulas[1].text))
        return 1;
    count = drop_chance_slips(sample, &open, slips, count);
    for (size_t i = 0; i < count; i++) {
        excuse_slow_hits(sample, &slips[i]);
        found[i] = slips[i].cause;
    }
    return count + describe(sample, open, found + count);
}
