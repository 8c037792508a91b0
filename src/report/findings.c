#include "report/findings.h"

#include "base/memory.h"
#include "physics/obstacle_map.h"
#include "report/causes.h"
#include "report/describe.h"
#include "report/prose.h"

#include <inttypes.h>

static Digits rounded(double value)
{
    return number_rounded(value, 3);
}

static Phrase what_happened(const Judged *judged, const char *wall)
{
    const Cause *cause = judged->judgement.cause;
    const double amount = judged->amount;
    switch (cause->fault) {
    case FAULT_NAN:
        return phrase("becomes NaN or infinite");
    case FAULT_PARTING:
        return *wall ? phrase("is leaving the %s, and is sent back into it", wall)
                     : phrase("are leaving each other, and are sent back");
    case FAULT_MISSED:
        return *wall ? phrase("goes on into the %s", wall)
                     : phrase("overlap and close, but do not bounce");
    case FAULT_TUNNEL:
        return phrase("pass through each other between two frames");
    case FAULT_ESCAPED:
        return phrase("leaves the box through the %s", wall);
    case FAULT_TELEPORT:
        return phrase("jumps by %s", rounded(amount).text);
    case FAULT_CUT_POSITIONS:
        return phrase("has drifted %s off the course that its velocity sets", rounded(amount).text);
    case FAULT_RADIUS:
        return phrase(amount > 0 ? "%s%s with a gap of %s" : "%s%s only when %s deep",
                      *wall ? "bounces off the " : "bounce", wall, rounded(fabs(amount)).text);
    case FAULT_TOO_FAR:
    case FAULT_DEEPER:
    case FAULT_SIDEWAYS:
        return phrase("are moved wrongly as they bounce");
    default:
        return phrase("%s%s %s", *wall ? "bounces off the " : "bounce", wall,
                      cause_is_fault(cause) ? "wrongly" : "by another model");
    }
}

Phrase findings_sentence(const Judged *judged, bool y_down)
{
    const Hit *hit = &judged->hit;
    const Cause *cause = judged->judgement.cause;
    if (cause->fault == FAULT_ENERGY)
        return phrase("The total energy has grown by %.0f%%.", 100 * judged->amount);
    if (cause->fault == FAULT_UNJUDGED)
        return phrase("The frames do not tell what happened to ball %s.", hit->ids[0].text);
    const Phrase what = what_happened(
        judged, hit->partner.kind == PARTNER_WALL ? describe_wall(hit->partner.wall, y_down) : "");
    if (hit->partner.kind == PARTNER_BALL)
        return phrase("Ball %s and ball %s %s.", hit->ids[0].text, hit->ids[1].text, what.text);
    return phrase("Ball %s %s.", hit->ids[0].text, what.text);
}

Walk findings_walk(const Source *source, const Event *event, bool y_down)
{
    Walk walk = {.collision = event->collision, .y_down = y_down};
    if (source_is_trace(source)) {
        const Judged judged = source->ops->judged(source, event);
        walk = causes_walk(&judged, y_down);
        walk.collision.t = event->collision.t;
        walk.collision.ball = event->collision.ball;
        walk.collision.partner = event->collision.partner;
    }
    if (event->collision.partner.kind == PARTNER_OBSTACLE)
        walk.obstacle =
            *obstacle_map_get(source->world.obstacles, event->collision.partner.obstacle);
    walk.heading = describe_event(event, y_down);
    return walk;
}

/* ---- What was inferred ---- */

static void write_value(FILE *out, const char *name, Phrase value, bool stated)
{
    fprintf(out, "  %-13s%s%s\n", name, value.text, stated ? ", as stated" : "");
}

static Phrase restitution_of(const TraceJudge *judge, bool at_wall)
{
    const Bounces *bounces = &judge->bounces[at_wall];
    const char *where = at_wall ? "at walls" : "between balls";
    const double e = trace_judge_restitution(judge, at_wall, NAN);
    const Digits least = rounded(round(100 * larger(bounces->least, 0)) / 100),
                 most = rounded(round(100 * smaller(bounces->most, 1)) / 100);
    const bool spread = bounces->most - bounces->least > 0.05 && isnan(judge->stated.e[at_wall]);
    if (isnan(e))
        return spread ? phrase("e from %s to %s %s", least.text, most.text, where)
                      : phrase("not known %s", where);
    return phrase("e = %s %s%s", number_rounded(e, 4).text, where,
                  spread ? phrase(" (%s to %s in some hits)", least.text, most.text).text : "");
}

static void write_inferred(FILE *out, const Feed *feed, const World *world)
{
    const TraceJudge *judge = feed->judge;
    const Flight *flight = &judge->flight;
    const bool *given = judge->stated.settings.given;
    const double damping = trace_judge_damping(judge);
    Phrase step = phrase("%s", number_rounded(world->dt, 5).text);
    if (flight_step_varies(flight) && flight->longest > 1.05 * flight->shortest &&
        !given[SETTING_DT])
        step = phrase("varies, from %s to %s", rounded(flight->shortest).text,
                      rounded(flight->longest).text);
    const Vec2 g = world->gravity;
    const Phrase gravity = g.x != 0   ? describe_vector(g)
                           : g.y != 0 ? phrase("%s, toward %s y", number_rounded(fabs(g.y), 5).text,
                                               g.y > 0 ? "higher" : "lower")
                                      : phrase("none");
    fputs("\nWhat the frames show:\n", out);
    write_value(out, "step", step, given[SETTING_DT]);
    write_value(out, "gravity", gravity, given[SETTING_GRAVITY]);
    write_value(out, "drag",
                damping == 1
                    ? phrase("none")
                    : phrase("velocities times %s in each step", number_rounded(damping, 7).text),
                false);
    write_value(out, "restitution", restitution_of(judge, false), !isnan(judge->stated.e[0]));
    write_value(out, "", restitution_of(judge, true), !isnan(judge->stated.e[1]));
    if (*frames_columns(feed->reader).text)
        write_value(out, "columns", frames_columns(feed->reader), false);
}

/* ---- The faults ---- */

static void write_group(FILE *out, const Group *group, const char *rank, bool y_down)
{
    const bool fault = cause_is_fault(group->first.judgement.cause);
    const char *noun = fault ? "finding" : "hit";
    fprintf(out, "\n%s\n",
            causes_heading(group, noun, group->count > 1 ? "frames " : "frame ").text);
    if (fault)
        prose_write(out, 2, "%sAt frame %" PRId64 ": %s", rank, group->first.frame,
                    findings_sentence(&group->first, y_down).text);
    causes_write_group(out, group, noun);
}

static bool is_nan(const Group *group)
{
    return group->first.judgement.cause->fault == FAULT_NAN;
}

/* The likely cause, the first, the commonest and any NaN get their remedies; the rest a line each.
 */
static void write_groups(FILE *out, const Summary *summary, bool y_down)
{
    const Group *groups = summary->groups, *end = groups + summary->group_count, *first = groups,
                *commonest = groups;
    for (const Group *group = groups; group < end && cause_is_fault(group->first.judgement.cause);
         group++) {
        first = group->first.row < first->first.row ? group : first;
        commonest = group->count > commonest->count ? group : commonest;
    }
    const char *heading = "\nAlso:\n";
    for (const Group *group = groups; group < end; group++) {
        const bool alone = group->count == summary->wrong;
        if (group == groups || group == first || group == commonest || is_nan(group))
            write_group(out, group,
                        alone || (group != first && group != commonest) ? ""
                        : group != commonest                            ? "This fault comes first. "
                        : group != first                                ? "This is the commonest. "
                                         : "This is the first and the commonest. ",
                        y_down);
    }
    for (const Group *group = groups + 1; group < end; group++) {
        if (group == first || group == commonest || is_nan(group))
            continue;
        fprintf(out, "%s  %s\n", heading,
                causes_heading(group,
                               cause_is_fault(group->first.judgement.cause) ? "finding" : "hit",
                               "frame ")
                    .text);
        heading = "";
    }
}

static void write_unjudged(FILE *out, const Feed *feed)
{
    const TraceJudge *judge = feed->judge;
    const FrameContents *form = frames_contents(feed->reader);
    const Unjudged *left = &judge->unjudged;
    const Point gaps[] = {
        {!form->has_velocities,
         {"The bounces, since the trace has no velocities. Differences of positions stand in for "
          "them."}},
        {!form->has_radii,
         {"What touches what, since the trace has no radii. Print them, or give --radius."}},
        {!form->has_masses && form->has_velocities && judge->collisions[0] > 0,
         {"Momentum, since the trace has no masses."}},
        {!judge->walls.stated,
         {"Escapes, and where balls meet the walls. State the box with --canvas or --box."}},
        {judge->collisions[0] == 0, {"The response of two balls, since no two met by themselves."}},
        {left->crowded > 0 && form->has_velocities,
         phrase("%s in which a ball touched several things in one frame (unjudged).",
                counted(left->crowded, "case").text)},
        {left->strays > 0 && form->has_velocities,
         phrase("%s in which a ball's velocity changed with nothing near it (unjudged).",
                counted(left->strays, "case").text)},
        {left->grazes > 0, phrase("%s between two frames, as every stepped loop misses some.",
                                  counted(left->grazes, "shallow graze").text)},
    };
    prose_write_points(out, "What could not be judged:", gaps, COUNT_OF(gaps));
}

void findings_write(FILE *out, const Feed *feed, const char *command)
{
    const TraceJudge *judge = feed->judge;
    const Summary *summary = judge->summary;
    const Settings *settings = &judge->stated.settings;
    const FrameContents *form = frames_contents(feed->reader);
    const World world = trace_judge_world(judge);
    const uint64_t collisions = judge->collisions[0] + judge->collisions[1];
    fprintf(out, "%s in %s of %s, with %s%s.\n",
            summary->wrong > 0 ? counted(summary->wrong, "finding").text : "No fault",
            counted(judge->frames, "frame").text, counted(feed->most_balls, "ball").text,
            counted(collisions, "collision").text,
            !form->has_velocities ? "; velocities were not printed"
            : !form->has_radii    ? "; radii were not printed"
                                  : "");
    write_inferred(out, feed, &world);
    write_groups(out, summary, settings_y_down_under(settings, world.gravity));
    if (summary->wrong > 0)
        fprintf(out, "\nTo see it: %s --row %" PRIu64 "\n", command, summary->groups[0].first.row);
    write_unjudged(out, feed);
}
