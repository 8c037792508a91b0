#include "judge/mend/proposals.h"

#include "judge/mend/block.h"
#include "judge/mend/responses.h"
#include "read/code/tokens.h"

/* Returns the next mend, which counts only after keep(). */
static Mend *start(Mends *mends, const Excerpt *excerpt, MendKind kind, double e)
{
    Mend *mend = &mends->items[mends->count];
    mend->kind = kind;
    mend->partner = excerpt->facts->partner.kind;
    mend->e = e;
    mend->count = 0;
    mend->is_refused = false;
    return mend;
}

static bool is_same(const Mend *a, const Mend *b)
{
    return a->count == 1 && b->count == 1 && a->splices[0].start == b->splices[0].start &&
           strcmp(a->splices[0].text, b->splices[0].text) == 0;
}

static void keep(Mends *mends)
{
    const Mend *mend = &mends->items[mends->count];
    mends->count +=
        mend->count > 0 && !mend->is_refused && !(mends->count > 0 && is_same(mend, mend - 1));
}

static void propose_edits(Mends *mends, const Excerpt *excerpt, const Blame *blame)
{
    Mend *mend = start(mends, excerpt, MEND_EDIT, blame->has_rule ? blame->rule.e : NAN);
    for (size_t i = 0; i < blame->edits.count; i++) {
        const Edit *edit = blame->edits.items[i];
        mend->is_refused |= edit->drops_damping;
        mend_splice(mend, excerpt->steps[edit->step].step->statement->file,
                    edit->change.first->start, edit->change.last->end, edit->change.text.text);
    }
    keep(mends);
}

/* A test that only leaves early, and throws an error, may simply go. */
static void propose_removal(Mends *mends, const Site *site)
{
    const Clause *clause = site->clause;
    if (!site->excerpt->steps[site->step].step->has_error ||
        site_effects(site, clause) != EFFECT_EXIT || !clause->next ||
        token_is_among(clause->next->first, " else elif "))
        return;
    block_change(start(mends, site->excerpt, MEND_EDIT, NAN), site->file, clause, "",
                 &(Clauses){{clause}, 1});
    keep(mends);
}

static void propose_for_wall(Mends *mends, const Site *site, Verdict verdict)
{
    if (verdict == VERDICT_PARTING) {
        wall_guard_add(start(mends, site->excerpt, MEND_GUARD, NAN), site);
        keep(mends);
    }
    if (verdict == VERDICT_PARTING || verdict == VERDICT_ESCAPED) {
        Mend *mend = start(mends, site->excerpt, MEND_GUARD, NAN);
        wall_guard_add_clamp(mend, site);
        if (mend->count > 0)
            wall_guard_add(mend, site);
        keep(mends);
    }
}

static void propose_for_round_partner(Mends *mends, const Site *site, Verdict verdict)
{
    if (verdict == VERDICT_PARTING || verdict == VERDICT_MISSED) {
        guard_add(start(mends, site->excerpt, MEND_GUARD, site->e), site);
        keep(mends);
    }
    rewrite_add(start(mends, site->excerpt, MEND_REWRITE, NAN), site, site->block, false);
    keep(mends);
    rewrite_add(start(mends, site->excerpt, MEND_REWRITE, NAN), site, site->limit, true);
    keep(mends);
}

void proposals_make(Mends *mends, Goal *goal, const Blame *blame)
{
    const Excerpt *excerpt = goal->replay->excerpt;
    const HitFacts *facts = excerpt->facts;
    const Verdict verdict = FAULTS[facts->fault].verdict;
    /* The response is not the cause of these faults. */
    const Verdicts of_other_code = verdicts_of(VERDICT_TUNNEL) | verdicts_of(VERDICT_ENERGY) |
                                   verdicts_of(VERDICT_RADIUS) | verdicts_of(VERDICT_TRUNCATED);
    /* An edit would cure a scaled velocity by dropping the damping that its author means. */
    if (facts->fault != FAULT_SCALED)
        propose_edits(mends, excerpt, blame);
    Site site;
    if (blame->step == NO_INDEX || verdicts_of(verdict) & of_other_code || !site_find(&site, goal))
        return;
    propose_removal(mends, &site);
    if (facts->partner.kind != PARTNER_BALL)
        propose_for_wall(mends, &site, verdict);
    if (facts->partner.kind == PARTNER_BALL ||
        (facts->partner.kind == PARTNER_OBSTACLE && mends->count < 2))
        propose_for_round_partner(mends, &site, verdict);
}
