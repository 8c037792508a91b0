#include "report/diagnosis.h"

#include "base/memory.h"
#include "report/causes.h"
#include "report/describe.h"
#include "report/prose.h"
#include "text/number.h"

#include <inttypes.h>

#define DEEP_COPY                                                                                  \
    "If the numbers from before come from a copy, make it a deep one: {...a} and copy.copy(a) "    \
    "share a nested velocity with the ball, and so change with it. Use structuredClone(a) or "     \
    "copy.deepcopy(a), before the response."

static const Cause *cause_of(const Group *group)
{
    return group->first.judgement.cause;
}

/* ---- The first line ---- */

static void write_all_clear(FILE *out, const Summary *summary)
{
    const Coverage *seen = &summary->coverage;
    const Phrase all = summary->count == 1
                           ? phrase("The one collision is right")
                           : phrase("All %" PRIu64 " collisions are right", summary->count);
    const Phrase gaps[] = {
        phrase("%s", !seen->pairs     ? "two balls"
                     : !seen->oblique ? "a slanted hit"
                                      : ""),
        phrase("%s", seen->pairs && !seen->unequal_masses ? "unequal masses" : ""),
        phrase("%s", seen->pairs && !seen->parting ? "the guard" : "")};
    const Phrase untested = prose_list(gaps, COUNT_OF(gaps), " or");
    if (!seen->closing && !seen->changed)
        prose_write(
            out, 0,
            "Nothing was tested: in every row, the velocities before and after are the same.\n\n"
            "That is right only because the balls are already leaving. " DEEP_COPY);
    else if (!seen->positions)
        prose_write(out, 0, "The velocities are right; positions were not logged.");
    else if (*untested.text)
        fprintf(out, "%s, but nothing tests %s.\n", all.text, untested.text);
    else
        fprintf(out, "%s.\n", all.text);
}

static void write_headline(FILE *out, const Summary *summary)
{
    const char *positions = summary->coverage.positions ? "" : "; positions were not logged";
    if (summary->wrong > 0)
        fprintf(out, "%" PRIu64 " of %s %s wrong%s.\n", summary->wrong,
                counted(summary->count, "collision").text, summary->wrong == 1 ? "is" : "are",
                positions);
    else if (summary->group_count > 0)
        fprintf(out, "No fault, but another model than hard, smooth balls%s.\n", positions);
    else
        write_all_clear(out, summary);
}

/* If pairs and walls each keep to one e, says which, and with what options that passes. */
static void write_restitutions(FILE *out, const Summary *summary)
{
    double e[2] = {summary->stated_e[0], summary->stated_e[1]};
    int found[2] = {0, 0};
    for (const Group *group = summary->groups; group < summary->groups + summary->group_count;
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
        fprintf(out, "\nThe bounces have e = %s; if you mean that, add --restitution %s\n",
                (isnan(e[0]) ? walls : pairs).text, (isnan(e[0]) ? walls : pairs).text);
    else
        fprintf(
            out,
            "\nPairs have e = %s and walls %s; if meant: --restitution %s --wall-restitution %s\n",
            pairs.text, walls.text, pairs.text, walls.text);
}

/* ---- The causes ---- */

static void write_group(FILE *out, const Summary *summary, const Group *group)
{
    const Cause *cause = cause_of(group);
    fprintf(out, "\n%s\n", causes_heading(group, "row", "").text);
    causes_write_group(out, group, "row");
    if (cause->fault == FAULT_MISSED && !summary->coverage.changed)
        prose_write(out, 2, "No row shows any change. " DEEP_COPY);
}

static void suggest_a_hit(FILE *out)
{
    const HitInput *input = &TELLING_INPUT;
    prose_write(
        out, 0,
        "\nNo row tells those apart. Log this hit, which does: ball 0 at (0, 0) with velocity "
        "%s and mass %g, ball 1 at %s with velocity %s and mass %g.",
        describe_vector(input->vel[0]).text, input->m[0],
        describe_vector(vec2_scale(input->normal, input->dist)).text,
        describe_vector(input->vel[1]).text, input->m[1]);
}

static void write_worked_row(FILE *out, int digits, const char *command, const Judged *judged)
{
    const Hit *hit = &judged->hit;
    fprintf(out, "\nRow %" PRIu64 ", on line %zu: %s, with e = %s\n", judged->row, hit->line,
            hit->partner.kind == PARTNER_BALL
                ? "two balls"
                : phrase("the wall %s", WALL_NAMES[hit->partner.wall]).text,
            number_rounded(hit->logged.e, digits).text);
    causes_write_hit(out, judged, digits);
    if (command)
        fprintf(out, "\nTo walk through it: %s --row %" PRIu64 "\n", command, judged->row);
}

static void write_untested(FILE *out, const Summary *summary)
{
    const Coverage *seen = &summary->coverage;
    const Point gaps[] = {
        {!seen->pairs, {"No row has two balls that close, so their response is untested."}},
        {seen->pairs && !seen->oblique,
         {"All hits were horizontal or vertical, so the rotations are untested."}},
        {seen->pairs && summary->masses == MASSES_ABSENT,
         {"No masses were given (m0, m1), so they were taken as equal, and their use is "
          "untested."}},
        {seen->pairs && summary->masses == MASSES_EMPTY,
         {"m0 and m1 are empty, so the masses were taken as equal."}},
        {seen->pairs && summary->masses == MASSES_GIVEN && !seen->unequal_masses,
         {"The masses were equal in every hit, so their use is untested."}},
        {seen->pairs && !seen->parting,
         {"No pair was already parting, so the guard against sticking is untested."}},
        {!seen->positions,
         {"No positions were given afterwards (x0_after and so on), so moving the balls apart is "
          "untested."}},
    };
    prose_write_points(out, "What these rows cannot show:", gaps, COUNT_OF(gaps));
}

void diagnosis_write(FILE *out, int digits, const char *command, const Summary *summary,
                     bool rounded)
{
    write_headline(out, summary);
    if (rounded)
        prose_write(out, 0,
                    "Positions are logged as whole numbers, so carom allows for their rounding.");
    if (summary_blames_masses(summary))
        prose_write(
            out, 0,
            "\nThe log has no masses, so they were taken as equal. The kicks would be right "
            "for unequal ones: if your balls have such, log m0 and m1.");
    bool tied = false;
    for (const Group *group = summary->groups; group < summary->groups + summary->group_count;
         group++) {
        write_group(out, summary, group);
        tied |= cause_of(group)->tied != 0;
    }
    write_restitutions(out, summary);
    if (tied)
        suggest_a_hit(out);
    if (summary->wrong > 0)
        write_worked_row(out, digits > 0 ? digits : 5, command, &summary->groups[0].first);
    if (summary->coverage.closing || summary->coverage.changed)
        write_untested(out, summary);
}

/* ---- Rows ---- */

RowWriter diagnosis_start_rows(FILE *out, RowStyle style)
{
    static const OutputColumn COLUMNS[] = {{"row", 0},       {"verdict", 0},   {"vx0_right", 0},
                                           {"vy0_right", 0}, {"vx1_right", 0}, {"vy1_right", 0},
                                           {"broken", 0},    {"tick", 0},      {"id0", 0},
                                           {"id1", 0},       {"wall", 0}};
    return writer_start(out, style, COLUMNS, COUNT_OF(COLUMNS));
}

void diagnosis_add_row(RowWriter *rows, const Judged *judged)
{
    const Hit *hit = &judged->hit;
    const bool solvable = hit_is_solvable(hit) && !judged->no_collision &&
                          cause_verdict(judged->judgement.cause) != VERDICT_UNJUDGED;
    const Collision right =
        solvable ? solve_hit(hit, judged->judgement.rewound) : (Collision){.t = 0};
    const int known = solvable ? hit_balls(hit) : 0;
    writer_whole(rows, (int64_t)judged->row);
    writer_text(rows, cause_verdicts(judged->judgement.cause).text);
    for (int i = 0; i < known; i++) {
        writer_number(rows, right.after[i].vel.x, 0);
        writer_number(rows, right.after[i].vel.y, 0);
    }
    writer_absent(rows, 4 - 2 * (size_t)known);
    Phrase broken = {""};
    for (Law law = 0; law < LAW_COUNT; law++)
        if (judged->judgement.broken & laws_of(law))
            broken = phrase("%s%s%s", broken.text, *broken.text ? "|" : "", LAW_NAMES[law]);
    const bool at_wall = hit->partner.kind == PARTNER_WALL;
    writer_words(rows, broken.text);
    writer_label(rows, hit->tick.text);
    writer_label(rows, hit->ids[0].text);
    writer_label(rows, at_wall ? "" : hit->ids[1].text);
    writer_text(rows, at_wall ? WALL_NAMES[hit->partner.wall] : "");
}
