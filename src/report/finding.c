#include "report/finding.h"

#include "base/memory.h"
#include "base/text/number.h"
#include "base/utf8.h"
#include "physics/obstacle_map.h"
#include "report/describe.h"
#include "report/prose.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    INDENT = 2,
    MOST_GAIN_SHOWN = 100 /* times the energy at the start */
};

/* ---- What happened ---- */

static Phrase what_happened(const JudgedHit *judged, const char *wall)
{
    const Cause *cause = judged->judgement.cause;
    const Digits amount = number_rounded(fabs(judged->amount), 3);
    switch (cause->fault) {
    case FAULT_NAN:
        return phrase("becomes NaN or infinite");
    case FAULT_PARTING:
        if (judged->hit.partner.kind != PARTNER_BALL && !*wall)
            return phrase("turns around in every frame, stuck in something such as a paddle");
        return *wall ? phrase("is leaving the %s, and is sent back into it", wall)
                     : phrase("are moving apart, and are sent back into each other");
    case FAULT_MISSED:
        return *wall ? phrase("goes on into the %s", wall)
                     : phrase("overlap and approach each other, but do not bounce");
    case FAULT_TUNNEL:
        return phrase("pass through each other between two frames");
    case FAULT_ESCAPED:
        return phrase("leaves the box through the %s", wall);
    case FAULT_SINKS:
        return phrase("sinks through the %s", wall);
    case FAULT_DEEP_HIT:
        return phrase("are apart in one frame, and overlap by %s in the next", amount.text);
    case FAULT_TOUCH_JUMP:
        return phrase("jump by %s when they touch, and do not bounce", amount.text);
    case FAULT_TELEPORT:
        return phrase("jumps by %s", amount.text);
    case FAULT_CUT_POSITIONS:
        return phrase("is %s away from the path that its velocity gives", amount.text);
    case FAULT_RADIUS:
        return phrase(judged->amount > 0 ? "%s%s with a gap of %s" : "%s%s only when %s deep",
                      *wall ? "bounces off the " : "bounce", wall, amount.text);
    case FAULT_TOO_FAR:
    case FAULT_DEEPER:
    case FAULT_SIDEWAYS:
        return phrase("are moved wrongly as they bounce");
    default:
        return phrase("%s%s %s", *wall ? "bounces off the " : "bounce", wall,
                      cause_is_fault(cause) ? "wrongly" : "by another model");
    }
}

Phrase finding_sentence(const JudgedHit *judged, bool y_down)
{
    const Hit *hit = &judged->hit;
    const Cause *cause = judged->judgement.cause;
    /* A percentage of the starting energy means nothing if that energy was almost 0. */
    if (cause->fault == FAULT_ENERGY && !(judged->amount > 0 && judged->amount < MOST_GAIN_SHOWN))
        return phrase("The total energy has grown from almost nothing.");
    if (cause->fault == FAULT_ENERGY)
        return phrase("The total energy has grown by %.0f%%.", 100 * judged->amount);
    if (cause->fault == FAULT_UNJUDGED)
        return phrase("The frames do not show what happened to ball %s.", hit->ids[0].text);
    const char *obstacle = obstacle_is_peg(&judged->obstacle) ? "peg" : "segment";
    const Phrase what = what_happened(judged, hit->partner.kind == PARTNER_WALL
                                                  ? describe_wall(hit->partner.wall, y_down)
                                              : hit->partner.kind == PARTNER_OBSTACLE ? obstacle
                                                                                      : "");
    if (hit->partner.kind == PARTNER_BALL)
        return phrase("Ball %s and ball %s %s.", hit->ids[0].text, hit->ids[1].text, what.text);
    return phrase("Ball %s %s.", hit->ids[0].text, what.text);
}

/* ---- The cause and the remedy ---- */

static Phrase name_of(size_t fault, const Cause *cause)
{
    const char *name = FAULTS[fault].cause ? FAULTS[fault].cause : "";
    if (cause->free == FITTED_NOTHING || !cause_is_fault(cause))
        return phrase("%s", name);
    return phrase("%s (%s = %s)", name, cause->free == FITTED_E ? "e" : "factor",
                  number_exact(cause->number.value).text);
}

Phrase finding_cause(const Cause *cause)
{
    return name_of(cause->fault, cause);
}

void finding_write_laws(FILE *out, const CauseGroup *group, const char *noun)
{
    /* For sticking in a trace, finding_sentence() has already said which law is broken. */
    if (group->first.hit.inferred && group->first.judgement.cause->fault == FAULT_PARTING)
        return;
    static const char *const ORDINALS[2] = {"first", "second"};
    Phrase clauses[1 + LAW_COUNT] = {{""}}, *broken = clauses + 1;
    const int right = group->always_right[1];
    if (group->always_right[0] != group->always_right[1])
        clauses[0] =
            group->first.hit.inferred
                ? phrase("the %s ball of the pair is right in every %s; the %s is not",
                         ORDINALS[right], noun, ORDINALS[1 - right])
                : phrase("ball %d is right in every %s; ball %d is not", right, noun, 1 - right);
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

/* Returns the sentence about the cause's variant. The sentence may name ball 0 or ball 1 of the
 * hit. The balls of a trace have their own ids, so the id replaces that number. */
static Phrase detail_of(const JudgedHit *judged)
{
    const char *detail = judged->judgement.cause->detail, *number = strpbrk(detail, "01");
    if (!number || !judged->hit.inferred)
        return phrase("%s", detail);
    return phrase("%.*s%s%s", (int)(number - detail), detail, judged->hit.ids[*number - '0'].text,
                  number + 1);
}

static void write_formulas(FILE *out, const CauseGroup *group)
{
    const char *opening = "With u for a speed along the line of centres, your numbers follow:\n";
    for (int i = 0; i < 2; i++) {
        const char *formula = group->first.judgement.cause->formulas[i].text;
        if (!*formula || group->always_right[i])
            continue;
        prose_write(out, INDENT, "%s  %s", opening, formula);
        opening = "";
    }
}

void finding_write_cause(FILE *out, const CauseGroup *group, const char *noun)
{
    const Cause *cause = group->first.judgement.cause;
    const Fault *fault = &FAULTS[cause->fault];
    finding_write_laws(out, group, noun);
    if (cause->tied) {
        prose_write(out, INDENT, "Several mistakes give these numbers:\n  - %s",
                    finding_cause(cause).text);
        for (size_t other = 0; other < FAULT_COUNT; other++)
            if (cause->tied & faults_of(other))
                prose_write(out, INDENT, "  - %s", name_of(other, cause).text);
        return;
    }
    if (fault->cause)
        prose_write(out, INDENT, "%s %s.",
                    cause_is_fault(cause) ? "Likely cause:" : "It looks like",
                    finding_cause(cause).text);
    if (cause->detail)
        prose_write(out, INDENT, "%s", detail_of(&group->first).text);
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

/* There are many correct ways to move the balls apart, so the column "right" stays empty. */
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

void finding_write_table(FILE *out, const JudgedHit *judged, int digits)
{
    const Hit *hit = &judged->hit;
    const Explanation explanation = {.collision = solve_hit(hit, judged->judgement.rewound)};
    const Collision right = explanation.collision;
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
        prose_write(out, INDENT, "%s",
                    describe_move(&explanation, i, hit->logged.after[i].pos).text);
}

/* ---- Step-by-step explanations ---- */

static bool differ(Vec2 a, Vec2 b)
{
    return vec2_taxicab(vec2_sub(a, b)) > 1e-6 * (vec2_taxicab(a) + vec2_taxicab(b));
}

static ResponseStep first_wrong_step(const Cause *cause, const Intermediates *intermediates,
                                     const Response *right)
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
        return differ(intermediates->normal, right->normal) ? STEP_ANGLE : STEP_ROTATE;
    case VERDICT_NOT_NORMALISED:
        return STEP_ANGLE;
    case VERDICT_ROTATION:
        for (int i = 0; i < 2; i++)
            if (differ(intermediates->turned[i], (Vec2){right->u[i], right->w[i]}))
                return STEP_ROTATE;
        if (intermediates->exchanged[0].y != intermediates->turned[0].y)
            return STEP_EXCHANGE;
        return STEP_ROTATE_BACK;
    case VERDICT_POSITION:
    case VERDICT_TRUNCATED:
        return STEP_ROTATE_BACK;
    default:
        return STEP_EXCHANGE;
    }
}

Explanation finding_explain(const JudgedHit *judged, bool y_down)
{
    const Hit *hit = &judged->hit;
    const Judgement *judgement = &judged->judgement;
    Explanation explanation = {.collision = solve_hit(hit, judgement->rewound), .y_down = y_down};
    Observation observation = observation_of(hit);
    observation.input.normal = explanation.collision.response.normal;
    explanation.observed = (ProgramResult){
        .known = true,
        .has_radii =
            hit->logged.before[0].r > 0 && (hit_balls(hit) == 1 || hit->logged.before[1].r > 0),
        .rewound = judgement->rewound,
        .inferred = hit->inferred,
        .right = !judgement->cause,
        .after = {hit->logged.after[0], hit->logged.after[1]},
        .intermediates = cause_intermediates(judgement->cause, &observation),
        .broken = judgement->broken,
        .verdict = cause_verdicts(judgement->cause),
        .cause = judgement->cause && !judgement->cause->tied ? finding_cause(judgement->cause)
                                                             : (Phrase){""}};
    if (judged->counts)
        explanation.observed.wrong_step = first_wrong_step(
            judgement->cause, &explanation.observed.intermediates, &explanation.collision.response);
    return explanation;
}

/* Stores the name that a trace gives to a ball of a hit, or "" if the ball has no name. */
static void find_name(const Source *source, BallId id, const Tag *tag,
                      char name[static BALL_NAME_ROOM])
{
    const size_t index = source_find(source, id);
    const bool tag_is_name = strcmp(tag->text, phrase("%u", id).text) != 0;
    utf8_make_safe(tag_is_name            ? tag->text
                   : index != NOT_PRESENT ? source_label(source, index).name
                                          : "",
                   name, BALL_NAME_ROOM);
}

Explanation finding_explain_event(const Source *source, const Event *event, bool y_down)
{
    Explanation explanation = {.collision = event->collision, .y_down = y_down};
    if (source_has_flag(source, SOURCE_HAS_FINDINGS)) {
        const JudgedHit judged = source->ops->judged(source, event);
        explanation = finding_explain(&judged, y_down);
        explanation.obstacle = judged.obstacle;
        explanation.collision.t = event->collision.t;
        explanation.collision.ball = event->collision.ball;
        explanation.collision.partner = event->collision.partner;
        for (int i = 0; i < collision_balls(&explanation.collision); i++)
            find_name(source, collision_id(&explanation.collision, i), &judged.hit.ids[i],
                      explanation.names[i]);
    } else if (event->collision.partner.kind == PARTNER_OBSTACLE) {
        explanation.obstacle =
            *obstacle_map_get(source->world.obstacles, event->collision.partner.obstacle);
    }
    explanation.heading = phrase("collision %llu: %s", (unsigned long long)event->n,
                                 describe_named_participants(&explanation).text);
    return explanation;
}
