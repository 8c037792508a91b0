#include "report/causes.h"

#include "base/memory.h"
#include "report/describe.h"
#include "report/prose.h"
#include "text/number.h"

#include <string.h>

enum { INDENT = 2 };

static Phrase name_of(size_t fault, const Cause *cause)
{
    const char *name = FAULTS[fault].cause ? FAULTS[fault].cause : "";
    if (cause->free == FREE_NOTHING || !cause_is_fault(cause))
        return phrase("%s", name);
    return phrase("%s (%s = %s)", name, cause->free == FREE_E ? "e" : "factor",
                  number_exact(cause->number.value).text);
}

Phrase causes_name(const Cause *cause)
{
    return name_of(cause->fault, cause);
}

Phrase causes_heading(const Group *group, const char *noun, const char *places)
{
    const Cause *cause = group->first.judgement.cause;
    Phrase heading =
        phrase("%s%s, in %s: %s", cause_verdicts(cause).text, cause->at_wall ? " at a wall" : "",
               counted(group->count, noun).text, places);
    size_t named = 0;
    for (; named < group->count && named < GROUP_MOST_NAMED &&
           strlen(heading.text) < PROSE_WIDTH - 14;
         named++)
        heading = phrase("%s%s%lld", heading.text, named > 0 ? ", " : "",
                         (long long)group->places[named]);
    return phrase("%s%s", heading.text, named < group->count ? ", ..." : "");
}

static void write_laws(FILE *out, const Group *group, const char *noun)
{
    Phrase clauses[1 + LAW_COUNT] = {{""}}, *broken = clauses + 1;
    const int right = group->always_right[1];
    if (group->always_right[0] != group->always_right[1])
        clauses[0] = phrase("ball %d is right in every %s; ball %d is not", right, noun, 1 - right);
    for (Law law = 0; law < LAW_COUNT; law++) {
        const char *text = describe_law(law, group->first.judgement.cause->at_wall);
        if (group->breaking[law] == group->count)
            broken[law] = phrase("%s", text);
        else if (group->breaking[law] > 0)
            broken[law] = phrase("%s (%s)", text, counted(group->breaking[law], noun).text);
    }
    const Phrase sentence = prose_capital(prose_list(clauses, COUNT_OF(clauses), ", and"));
    if (*sentence.text)
        prose_write(out, INDENT, "%s.", sentence.text);
}

static void write_formulas(FILE *out, const Group *group)
{
    const char *opening = "Your numbers follow:\n";
    for (int i = 0; i < 2; i++) {
        const char *formula = group->first.judgement.cause->formulas[i].text;
        if (!*formula || group->always_right[i])
            continue;
        prose_write(out, INDENT, "%s  %s", opening, formula);
        opening = "";
    }
}

void causes_write_group(FILE *out, const Group *group, const char *noun)
{
    const Cause *cause = group->first.judgement.cause;
    const Fault *fault = &FAULTS[cause->fault];
    if (!group->first.hit.inferred ||
        cause->fault != FAULT_PARTING) /* which its sentence has said */
        write_laws(out, group, noun);
    if (cause->tied) {
        prose_write(out, INDENT, "Several slips fit:\n  - %s", causes_name(cause).text);
        for (size_t other = 0; other < FAULT_COUNT; other++)
            if (cause->tied & faults_of(other))
                prose_write(out, INDENT, "  - %s", name_of(other, cause).text);
        return;
    }
    if (fault->cause)
        prose_write(out, INDENT, "%s %s.",
                    cause_is_fault(cause) ? "Likely cause:" : "It looks like",
                    causes_name(cause).text);
    if (cause->detail)
        prose_write(out, INDENT, "%s", cause->detail);
    write_formulas(out, group);
    prose_write(out, INDENT, "%s",
                cause->at_wall && fault->wall_remedy ? fault->wall_remedy : fault->remedy);
}

/* ---- One hit ---- */

static void write_comparison(FILE *out, const char *label, const Phrase cells[3])
{
    fprintf(out, "  %-10s %-21s ", label, cells[0].text);
    fprintf(out, *cells[2].text ? "%-21s %s\n" : "%s%s\n", cells[1].text, cells[2].text);
}

/* Many ways of moving the balls apart are right, so no position is given as the right one. */
static void write_positions(FILE *out, const Hit *hit, int digits)
{
    for (int i = 0; i < hit_balls(hit); i++) {
        const Vec2 after = hit->logged.after[i].pos;
        write_comparison(out, phrase("position %d", i).text,
                         (Phrase[]){describe_scaled_vector(hit->logged.before[i].pos, 0, digits),
                                    isnan(after.x) && !hit->not_finite
                                        ? phrase("-")
                                        : describe_scaled_vector(after, 0, digits),
                                    {""}});
    }
}

void causes_write_hit(FILE *out, const Judged *judged, int digits)
{
    const Hit *hit = &judged->hit;
    const Collision right = solve_hit(hit, judged->judgement.rewound);
    const Ball *const columns[3] = {hit->logged.before, hit->logged.after, right.after};
    const double speed = vec2_taxicab(right.before[0].vel) + vec2_taxicab(right.after[0].vel);
    Phrase velocity[2][3], momentum[3], energy[3];
    for (int k = 0; k < 3; k++) {
        const Sums sums = balls_sums(columns[k], hit_balls(hit));
        for (int i = 0; i < hit_balls(hit); i++)
            velocity[i][k] = describe_scaled_vector(columns[k][i].vel, speed, digits);
        momentum[k] = describe_scaled_vector(sums.momentum, speed * right.before[0].m, digits);
        energy[k] = phrase("%s", number_rounded(sums.energy, digits).text);
    }
    write_comparison(out, "", (Phrase[]){{"before"}, {"yours"}, {"right"}});
    write_positions(out, hit, digits);
    for (int i = 0; i < hit_balls(hit); i++)
        write_comparison(out, phrase("velocity %d", i).text, velocity[i]);
    write_comparison(out, "momentum", momentum);
    write_comparison(out, "energy", energy);
    for (int i = 0; i < hit_balls(hit) && judged->judgement.broken & laws_of(LAW_PUSH); i++)
        prose_write(out, INDENT, "%s", describe_move(&right, i, hit->logged.after[i].pos).text);
}

/* ---- Walks ---- */

static bool differ(Vec2 a, Vec2 b)
{
    return vec2_taxicab(vec2_sub(a, b)) > 1e-6 * (vec2_taxicab(a) + vec2_taxicab(b));
}

static Step first_wrong_step(const Cause *cause, const Working *working, const Response *right)
{
    switch (cause_verdict(cause)) {
    case VERDICT_OK:
    case VERDICT_OTHER_MODEL:
    case VERDICT_UNJUDGED:
        return STEP_NONE;
    case VERDICT_PARTING:
    case VERDICT_RADIUS:
        return STEP_DETECT;
    case VERDICT_ANGLE:
        return differ(working->normal, right->normal) ? STEP_ANGLE : STEP_ROTATE;
    case VERDICT_NOT_NORMALISED:
        return STEP_ANGLE;
    case VERDICT_ROTATION:
        for (int i = 0; i < 2; i++)
            if (differ(working->turned[i], (Vec2){right->u[i], right->w[i]}))
                return STEP_ROTATE;
        if (working->exchanged[0].y != working->turned[0].y)
            return STEP_EXCHANGE;
        return STEP_ROTATE_BACK;
    case VERDICT_POSITION:
    case VERDICT_TRUNCATED:
        return STEP_ROTATE_BACK;
    default:
        return STEP_EXCHANGE;
    }
}

Walk causes_walk(const Judged *judged, bool y_down)
{
    const Hit *hit = &judged->hit;
    const Judgement *judgement = &judged->judgement;
    Walk walk = {.collision = solve_hit(hit, judgement->rewound), .y_down = y_down};
    Observation observation = observation_of(hit);
    observation.input.normal = walk.collision.response.normal;
    walk.observed = (Observed){.known = true,
                               .has_radii = hit->logged.before[0].r > 0 &&
                                            (hit_balls(hit) == 1 || hit->logged.before[1].r > 0),
                               .rewound = judgement->rewound,
                               .inferred = hit->inferred,
                               .right = !judgement->cause,
                               .after = {hit->logged.after[0], hit->logged.after[1]},
                               .working = cause_working(judgement->cause, &observation),
                               .broken = judgement->broken,
                               .verdict = cause_verdicts(judgement->cause),
                               .cause = judgement->cause && !judgement->cause->tied
                                            ? causes_name(judgement->cause)
                                            : (Phrase){""}};
    walk.observed.wrong_step =
        first_wrong_step(judgement->cause, &walk.observed.working, &walk.collision.response);
    return walk;
}
