#include "report/check_report.h"

#include "base/memory.h"
#include "base/text/number.h"
#include "report/code_report.h"
#include "report/describe.h"
#include "report/examples.h"
#include "report/finding.h"
#include "report/finding_name.h"
#include "report/inferred_physics.h"
#include "report/prose.h"
#include "report/staged_report.h"
#include "report/untested.h"

#include <inttypes.h>
#include <string.h>

const char *const EXPECTATION_NAMES[EXPECT_COUNT] = {"collisions", "walls", "elastic"};
const char *const NOTE_NAMES[NOTE_COUNT] = {"no-collisions", "open-side", "unseen", "soft",
                                            "random"};

#define DEEP_COPY                                                                                  \
    "If you copy a ball to keep its old values, make a deep copy. {...a} and copy.copy(a) share "  \
    "a nested velocity with the ball, so the copy changes too. Use structuredClone(a) or "         \
    "copy.deepcopy(a) before the bounce."

static const Cause *cause_of(const CauseGroup *group)
{
    return group->first.judgement.cause;
}

/* ---- The first lines ---- */

/* Whether two balls were judged only in staged hits. Those do not show whether balls stick. */
static bool has_only_staged_pairs(const Diagnosis *diagnosis)
{
    return staged_has_tested_pairs(diagnosis->staged) && diagnosis->summary->judged_pairs == 0;
}

static bool has_staged_pairs_but_no_walls(const Diagnosis *diagnosis)
{
    return staged_has_tested_pairs(diagnosis->staged) && diagnosis->summary->judged_at_walls == 0;
}

/* Returns a sentence with a leading space, such as " Not tested: unequal masses."; or "". */
static Phrase untested_cases(const Diagnosis *diagnosis)
{
    const Coverage *seen = &diagnosis->summary->coverage;
    if (!seen->pairs)
        return phrase(" Not tested: hits between two balls.");
    const Phrase gaps[] = {
        phrase("%s", has_only_staged_pairs(diagnosis) ? "sticking" : ""),
        phrase("%s", has_staged_pairs_but_no_walls(diagnosis) ? "the walls" : ""),
        phrase("%s", !seen->oblique ? "hits at an angle" : ""),
        phrase("%s", !seen->unequal_masses ? "unequal masses" : ""),
        phrase("%s", !seen->parting && !diagnosis->feed ? "balls that move apart" : "")};
    const Phrase untested = prose_list(gaps, COUNT_OF(gaps), " and");
    return *untested.text ? phrase(" Not tested: %s.", untested.text) : untested;
}

static void write_log_headline(FILE *out, const Diagnosis *diagnosis)
{
    const Summary *summary = diagnosis->summary;
    const Coverage *seen = &summary->coverage;
    const Phrase all = counted(summary->count, "collision");
    if (summary->wrong > 0)
        fprintf(out, "%" PRIu64 " of %s %s wrong.\n", summary->wrong, all.text,
                summary->wrong == 1 ? "is" : "are");
    else if (diagnosis->ignored_rows > 0)
        fprintf(out, "No fault in %s, apart from %" PRIu64 " that --ignore leaves out.\n", all.text,
                diagnosis->ignored_rows);
    else if (summary->group_count > 0)
        fprintf(out, "No fault in %s, but they do not act like hard, smooth balls.\n", all.text);
    else if (untested_line(diagnosis))
        prose_write(
            out, 0,
            "%s\n\nThat is right only because the balls are already moving apart. " DEEP_COPY,
            untested_line(diagnosis));
    else if (!seen->positions)
        fprintf(out, "The velocities are right in %s; positions afterwards were not logged.\n",
                all.text);
    else if (summary->count == 1)
        prose_write(out, 0, "The one collision is right.%s", untested_cases(diagnosis).text);
    else
        prose_write(out, 0, "All %s are right.%s", all.text, untested_cases(diagnosis).text);

    if (diagnosis->rounded)
        prose_write(out, 0,
                    "Positions are logged as whole numbers, so carom allows for their rounding.");
    if (summary_blames_masses(summary))
        prose_write(
            out, 0,
            "\nThe log has no masses, so carom assumed equal masses. These hits would be right for "
            "unequal masses. If your balls have different masses, log m0 and m1.");
}

/* Returns the start of the sentence that gives the length of the run, such as "No fault in". */
static Phrase outcome_of_trace(const Diagnosis *diagnosis)
{
    const uint64_t watched = diagnosis->feed->result.summary->wrong;
    if (watched > 0)
        return phrase("%s in", counted(watched, "finding").text);
    if (frames_writer_failed(diagnosis->feed->reader))
        return phrase("The program failed after");
    if (diagnosis->has_uncaught_error)
        return phrase("The page has an uncaught error. It ran for");
    if (diagnosis->refused)
        return phrase("A bad line ended the check after");
    const bool is_staged_fault =
        diagnosis->summary->wrong > 0 || diagnosis_has_staged_error(diagnosis);
    return phrase(untested_line(diagnosis) || is_staged_fault ? "carom watched" : "No fault in");
}

static void write_trace_headline(FILE *out, const Diagnosis *diagnosis)
{
    const Summary *summary = diagnosis->summary;
    const Feed *feed = diagnosis->feed;
    const char *untested = untested_line(diagnosis);
    if (untested && !diagnosis->refused && !diagnosis->has_uncaught_error)
        fprintf(out, "%s\n", untested);
    const bool staged_comes_first =
        feed->result.summary->wrong == 0 && !diagnosis->has_uncaught_error;
    if (staged_comes_first)
        staged_report_write_outcome(out, diagnosis->staged);
    fprintf(out, "%s %s of %s, with %s.\n", outcome_of_trace(diagnosis).text,
            counted(feed->result.frames, "frame").text, counted(feed->most_balls, "ball").text,
            counted(summary->hits, "collision").text);
    if (!staged_comes_first)
        staged_report_write_outcome(out, diagnosis->staged);
    const bool has_staged =
        staged_has_tested_pairs(diagnosis->staged) && diagnosis->staged->wrong == 0;
    const char *noun = summary->judged_at_walls == summary->judged ? "wall hit" : "hit";
    const Phrase checked[] = {summary->judged > 0 ? counted(summary->judged, noun) : (Phrase){""},
                              has_staged ? counted(diagnosis->staged->judged, "staged hit")
                                         : (Phrase){""}};
    if (summary->wrong > 0 && has_staged)
        fprintf(out, "carom also checked %s, and found no fault there.\n", checked[1].text);
    else if (summary->wrong == 0 && (summary->judged > 0 || has_staged))
        prose_write(out, 0, "Checked %s.%s", prose_list(checked, COUNT_OF(checked), " and").text,
                    feed->most_balls > 1 ? untested_cases(diagnosis).text : "");
}

/* ---- The faults ---- */

static bool is_staged(const Diagnosis *diagnosis, const CauseGroup *group)
{
    return staged_has_row(diagnosis->staged, group->first.row);
}

static const char *noun_of(const Diagnosis *diagnosis, const CauseGroup *group)
{
    if (is_staged(diagnosis, group))
        return "staged hit";
    return !group->first.hit.inferred ? "row" : group->first.counts ? "finding" : "hit";
}

/* Returns a group's heading, such as "rotation, in 2 rows: 1, 2". */
static Phrase heading_of(const Diagnosis *diagnosis, const CauseGroup *group)
{
    enum { ROOM_FOR_A_PLACE = 16 }; /* includes the indent, and the dots at the end */
    const Phrase name = finding_name(cause_of(group), group->first.hit.partner.kind);
    if (is_staged(diagnosis, group))
        return phrase("%s, in %s", name.text,
                      counted(group->count, noun_of(diagnosis, group)).text);
    Phrase heading =
        phrase("%s, in %s: %s", name.text, counted(group->count, noun_of(diagnosis, group)).text,
               !group->first.hit.inferred ? ""
               : group->count > 1         ? "frames "
                                          : "frame ");
    size_t named = 0;
    for (; named < group->count && named < GROUP_MOST_NAMED &&
           strlen(heading.text) < PROSE_WIDTH - ROOM_FOR_A_PLACE;
         named++)
        heading = phrase("%s%s%lld", heading.text, named > 0 ? ", " : "",
                         (long long)group->places[named]);
    return phrase("%s%s", heading.text, named < group->count ? ", ..." : "");
}

static void write_main_fault(FILE *out, const Diagnosis *diagnosis, const CauseGroup *lead,
                             bool y_down)
{
    const Feed *feed = diagnosis->feed;
    fprintf(out, "\n%s\n", heading_of(diagnosis, lead).text);
    if (is_staged(diagnosis, lead))
        prose_write(out, 2, "In the first: %s", finding_sentence(&lead->first, y_down).text);
    else if (feed && lead->first.counts)
        prose_write(out, 2, "At frame %" PRId64 ": %s", lead->first.frame,
                    finding_sentence(&lead->first, y_down).text);
    /* A line that is sure to be wrong is better than the judge's guess at the mistake. But a
     * measured restitution is no guess. */
    if (listing_blamed(diagnosis->listing) && diagnosis->listing->is_sure &&
        diagnosis->listing->facts.suspicion == SUSPECT_FAULT &&
        cause_of(lead)->fault != FAULT_RESTITUTION)
        finding_write_laws(out, lead, noun_of(diagnosis, lead));
    else
        finding_write_cause(out, lead, noun_of(diagnosis, lead));
    if (!feed && cause_of(lead)->fault == FAULT_MISSED && !diagnosis->summary->coverage.changed)
        prose_write(out, 2, "No row shows any change of velocity. " DEEP_COPY);
}

static Verdicts unlisted_verdicts(const Diagnosis *diagnosis)
{
    return diagnosis->ignored | verdicts_of(VERDICT_UNJUDGED);
}

/* Returns the group that the report explains, or NULL. */
static const CauseGroup *lead_of(const Diagnosis *diagnosis)
{
    const Summary *summary = diagnosis->summary;
    return summary->group_count > 0 && !(unlisted_verdicts(diagnosis) &
                                         verdicts_of(cause_verdict(cause_of(summary->groups))))
               ? summary->groups
               : NULL;
}

static void write_remedy(FILE *out, const Diagnosis *diagnosis, bool y_down)
{
    const PatchResult *result = diagnosis->patch;
    if (result && result->patch.count > 0) {
        patch_report_write(out, result, diagnosis->command);
        return;
    }
    const Listing *listing = diagnosis->listing;
    if (result && diagnosis->summary->wrong > 0 && !(listing && *listing->hindrance.text))
        prose_write(out, 0, "\ncarom has no patch, since %s.", result->hindrance.text);
    if (lead_of(diagnosis))
        example_write(out, &lead_of(diagnosis)->first, diagnosis->language, y_down);
}

/* Writes one line for each group after the first. The judge of a trace has already left out side
 * effects. In a log they are still among the groups, so they are counted here. */
static void write_other_groups(FILE *out, const Diagnosis *diagnosis)
{
    const Summary *summary = diagnosis->summary;
    const Verdicts unlisted = unlisted_verdicts(diagnosis);
    if (!lead_of(diagnosis))
        return;
    const Verdicts side_effects =
        diagnosis->feed ? 0 : verdict_side_effects(cause_verdict(cause_of(summary->groups)));
    uint64_t side_effect_rows = 0;
    const char *heading = "\nAlso:\n";
    for (const CauseGroup *group = summary->groups + 1;
         group < summary->groups + summary->group_count; group++) {
        const Verdicts verdict = verdicts_of(cause_verdict(cause_of(group)));
        if (verdict & side_effects) {
            side_effect_rows += group->count;
        } else if (!(verdict & unlisted)) {
            fprintf(out, "%s  %s\n", heading, heading_of(diagnosis, group).text);
            heading = "";
        }
    }
    if (side_effect_rows > 0)
        fprintf(out, "\nThe first fault may also explain %s that %s wrong.\n",
                counted(side_effect_rows, "more row").text, side_effect_rows == 1 ? "is" : "are");
}

/* If hits between balls and hits at walls each have one steady e, writes the values, and the
 * options with which the log would pass. */
static void write_restitutions(FILE *out, const Summary *summary)
{
    double e[2] = {summary->stated_e[0], summary->stated_e[1]};
    int found[2] = {0, 0};
    for (const CauseGroup *group = summary->groups; group < summary->groups + summary->group_count;
         group++) {
        if (cause_of(group)->fault != FAULT_RESTITUTION)
            continue;
        e[cause_of(group)->at_wall] = cause_of(group)->number.value;
        found[cause_of(group)->at_wall]++;
    }
    const Digits pairs = number_exact(e[0]), walls = number_exact(e[1]);
    if (found[0] + found[1] == 0 || found[0] > 1 || found[1] > 1)
        return;
    if (isnan(e[0]) || isnan(e[1]) || e[0] == e[1])
        fprintf(out, "\nThe bounces have e = %s. If you intend that, add --restitution %s\n",
                (isnan(e[0]) ? walls : pairs).text, (isnan(e[0]) ? walls : pairs).text);
    else
        fprintf(out,
                "\nThe bounces have e = %s between balls and e = %s at walls.\nIf you intend that, "
                "add --restitution %s --wall-restitution %s\n",
                pairs.text, walls.text, pairs.text, walls.text);
}

static void write_worked_row(FILE *out, const JudgedHit *judged, int digits)
{
    const HitInput *input = &DISTINGUISHING_INPUT;
    if (judged->judgement.cause->tied)
        prose_write(out, 0,
                    "\nAll these causes fit every row. To find the real cause, log this hit: ball "
                    "0 at (0, 0) with velocity "
                    "%s and mass %g, ball 1 at %s with velocity %s and mass %g.",
                    describe_vector(input->vel[0]).text, input->m[0],
                    describe_vector(vec2_scale(input->normal, input->dist)).text,
                    describe_vector(input->vel[1]).text, input->m[1]);
    const Hit *hit = &judged->hit;
    fprintf(out, "\nRow %" PRIu64 ", on line %zu: %s, with e = %s\n", judged->row, hit->line,
            hit->partner.kind == PARTNER_BALL
                ? "two balls"
                : phrase("the wall %s", WALL_NAMES[hit->partner.wall]).text,
            number_rounded(hit->logged.e, digits).text);
    finding_write_table(out, judged, digits);
}

/* ---- Notes, and cases that were not tested ---- */

static Phrase open_sides_of(const Summary *summary, bool y_down)
{
    Phrase sides[WALL_COUNT] = {{""}};
    for (Wall wall = 0; wall < WALL_COUNT; wall++)
        if (summary->open_sides & 1U << wall)
            sides[wall] = phrase("the %s", describe_wall(wall, y_down));
    return phrase("Balls leave through %s%s.",
                  summary->open_sides ? prose_list(sides, WALL_COUNT, " and").text : "a side",
                  summary->wraps ? ", and come back at the opposite side"
                                 : ", and are not seen to bounce there");
}

static void write_notes(FILE *out, const Summary *summary, bool y_down)
{
    const struct {
        Phrase seen;
        const char *causes, *expectation;
    } notes[NOTE_COUNT] = {
        [NOTE_NO_COLLISIONS] =
            {{"Balls pass through each other, and are never seen to bounce off each other."},
             "look for a collision function that is never called, a result that is not stored, or "
             "a pair that is handled twice in a frame",
             EXPECTATION_NAMES[EXPECT_COLLISIONS]},
        [NOTE_OPEN_SIDE] =
            {open_sides_of(summary, y_down),
             "look for a wall test that is missing, or for width and height mixed up",
             EXPECTATION_NAMES[EXPECT_WALLS]},
        [NOTE_UNSEEN] =
            {{"Balls change velocity with nothing near them. Pegs, paddles, a cue or the mouse can "
              "cause this."},
             "look for balls that are not printed, a test for contact that reaches too far, or a "
             "velocity that is stored in the wrong ball",
             NULL},
        [NOTE_SOFT] =
            {{"Contacts last for many frames, as with springs or in a pile."},
             "look for a bounce that is too weak, or for balls that are never pushed apart",
             NULL},
        [NOTE_RANDOM] = {
            {"In a hit, each ball keeps its speed but gets a direction that seems random."},
            "look for a random angle, or for degrees and radians mixed up",
            NULL}};
    for (Note note = 0; note < NOTE_COUNT; note++) {
        if (summary->notes[note].count == 0)
            continue;
        fprintf(out, "\nNote: %s, from frame %" PRId64 "\n", NOTE_NAMES[note],
                summary->notes[note].frame);
        prose_write(out, 2, "%s If you do not intend that, %s.", notes[note].seen.text,
                    notes[note].causes);
        if (notes[note].expectation)
            prose_write(out, 2, "To make it a fault, add --expect %s", notes[note].expectation);
    }
}

static void write_untested_in_log(FILE *out, const Summary *summary)
{
    const Coverage *seen = &summary->coverage;
    const Bullet gaps[] = {
        {!seen->pairs,
         {"No row has two balls that approach each other, so their bounce is untested."}},
        {seen->pairs && !seen->oblique,
         {"All hits were horizontal or vertical, so the rotations are untested."}},
        {seen->pairs && summary->masses == MASSES_ABSENT,
         {"No masses were given (m0, m1), so carom assumed equal masses. Your use of the masses is "
          "untested."}},
        {seen->pairs && summary->masses == MASSES_EMPTY,
         {"m0 and m1 are empty, so carom assumed equal masses."}},
        {seen->pairs && summary->masses == MASSES_GIVEN && !seen->unequal_masses,
         {"The masses were equal in every hit, so their use is untested."}},
        {seen->pairs && !seen->parting,
         {"No two balls were moving apart, so the check against sticking is untested."}},
        {!seen->positions,
         {"No positions were given afterwards (x0_after and so on), so moving the balls apart is "
          "untested."}},
    };
    prose_write_bullets(out, "What this log does not test:", gaps, COUNT_OF(gaps));
}

static void write_untested_in_trace(FILE *out, const Diagnosis *diagnosis,
                                    const InferredPhysics *inferred)
{
    const Feed *feed = diagnosis->feed;
    const Coverage *seen = &diagnosis->summary->coverage;
    const Phrase not_staged = staged_report_gap(diagnosis->staged);
    const FrameContents *has = frames_contents(feed->reader);
    const Bullet gaps[] = {
        {!seen->pairs,
         {"The bounce of two balls, since no hit between two balls could be judged."}},
        {*not_staged.text != '\0', not_staged},
        {has_only_staged_pairs(diagnosis),
         {"Sticking and tunnelling, since no hit of two balls was judged in the program's own run. "
          "If the game waits for a shot, give one with --do."}},
        {has_staged_pairs_but_no_walls(diagnosis),
         {"The walls, since no hit at a wall could be judged, and carom stages only pairs."}},
        {seen->pairs && !seen->oblique,
         {"The rotations, since all hits were horizontal or vertical."}},
        {seen->pairs && has->has_masses && !seen->unequal_masses,
         {"The use of the masses, since they were equal in every hit."}},
        {seen->pairs && !has->has_masses, {"The use of the masses, since the trace has none."}},
        {!has->has_velocities,
         {"The exact bounces, since the trace has no velocities. carom estimated the velocities "
          "from the positions."}},
        {!has->has_radii,
         {"Where balls touch, since the trace has no radii. Print them, or give --radius."}},
        {!feed->result.stated.settings.given[SETTING_BOX],
         {"Escapes, and where balls meet the walls. State the box with --canvas or --box."}},
        {inferred->crowded > 0,
         phrase("%s in which a ball touched several things in one frame (unjudged).",
                counted(inferred->crowded, "case").text)},
        {inferred->grazes > 0,
         phrase("%s between two frames. Every program that moves in steps misses some.",
                counted(inferred->grazes, "slight overlap").text)},
    };
    prose_write_bullets(out, "What could not be judged:", gaps, COUNT_OF(gaps));
}

/* ---- The whole report ---- */

static void write_command(FILE *out, const char *purpose, const Diagnosis *diagnosis)
{
    if (diagnosis->command && diagnosis->summary->wrong > 0)
        fprintf(out, "\n%s: %s --row %" PRIu64 "\n", purpose, diagnosis->command,
                diagnosis->summary->groups[0].first.row);
}

static bool has_y_down(const Diagnosis *diagnosis)
{
    const TraceResult *result = diagnosis->feed ? &diagnosis->feed->result : NULL;
    return result &&
           settings_y_down_under(&result->stated.settings, result->inferred.world.gravity);
}

void check_report_write_findings(FILE *out, const Diagnosis *diagnosis)
{
    if (diagnosis->feed) {
        write_trace_headline(out, diagnosis);
        inferred_physics_write(out, diagnosis->feed,
                               staged_has_tested_pairs(diagnosis->staged) ? diagnosis->staged->e
                                                                          : NAN);
    } else {
        write_log_headline(out, diagnosis);
    }
    if (lead_of(diagnosis))
        write_main_fault(out, diagnosis, lead_of(diagnosis), has_y_down(diagnosis));
    staged_report_write_error(out, diagnosis->staged);
    if (diagnosis->listing)
        code_report_write(out, diagnosis->listing, has_y_down(diagnosis));
}

void check_report_write_rest(FILE *out, const Diagnosis *diagnosis)
{
    enum { DEFAULT_DIGITS = 5 };
    const Summary *summary = diagnosis->summary;
    write_remedy(out, diagnosis, has_y_down(diagnosis));
    write_other_groups(out, diagnosis);
    if (diagnosis->feed) {
        write_command(out, "To see it", diagnosis);
        write_notes(out, summary, has_y_down(diagnosis));
        write_untested_in_trace(out, diagnosis, &diagnosis->feed->result.inferred);
        return;
    }
    write_restitutions(out, summary);
    if (summary->wrong > 0)
        write_worked_row(out, &summary->groups[0].first,
                         diagnosis->digits > 0 ? diagnosis->digits : DEFAULT_DIGITS);
    write_command(out, "To walk through it", diagnosis);
    if (summary->coverage.closing || summary->coverage.changed)
        write_untested_in_log(out, summary);
}
