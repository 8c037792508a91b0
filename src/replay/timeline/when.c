#include "replay/timeline/when.h"

#include "base/text/number.h"
#include "base/text/words.h"
#include "base/utf8.h"
#include "replay/source/overlaps.h"

#include <stdlib.h>
#include <string.h>

static const char *const QUANTITIES[] = {"x", "y", "vx", "vy", "speed", "overlap", "energy"};

/* ---- Parsing and printing ---- */

static bool read_id(const char *text, size_t length, BallId *id, Place place, Error *error)
{
    uint64_t wide = 0;
    const bool read = number_read_whole(phrase("%.*s", (int)length, text).text, "the ball", 0,
                                        INT32_MAX, place, &wide, error);
    *id = (BallId)wide;
    return read;
}

static bool read_ticks(const char *text, When *when, Place place, Error *error)
{
    uint64_t ticks = 0;
    const bool read = number_read_whole(text, "the tick", 0, LAST_TICK - 1, place, &ticks, error);
    when->value = (double)ticks;
    return read;
}

/* Reads "FIELD>LIMIT" or "ID.FIELD>LIMIT", or the same with '<'. The text must contain '<' or
 * '>'. */
static bool read_condition(const char *text, When *when, Place place, Error *error)
{
    const char *sign = strpbrk(text, "<>"), *dot = memchr(text, '.', (size_t)(sign - text));
    const char *name = dot ? dot + 1 : text;
    Phrase field = phrase("%.*s", (int)(sign - name), name);
    const int quantity =
        words_choose(WORDS(QUANTITIES), utf8_trim(field.text), "field", place, error);
    when->kind = WHEN_CONDITION;
    when->quantity = (Quantity)quantity;
    when->above = *sign == '>';
    return quantity >= 0 &&
           (!dot || read_id(text, (size_t)(dot - text), &when->ids[0], place, error)) &&
           number_read(sign + 1, "the limit", place, &when->value, error);
}

/* Reads one ball as "3", or two different balls as "3:7". */
static bool read_balls(const char *text, When *when, Place place, Error *error)
{
    const size_t length = strcspn(text, ":");
    when->kind = WHEN_HIT;
    return read_id(text, length, &when->ids[0], place, error) &&
           (!text[length] ||
            read_id(text + length + 1, strlen(text + length + 1), &when->ids[1], place, error)) &&
           when->ids[0] != when->ids[1];
}

/* Reads NAME=VALUE, or a single word such as "end". Returns false for an unknown name or a bad
 * value. */
static bool read_named(const char *text, When *when, Place place, Error *error)
{
    static const struct {
        const char *name;
        WhenKind kind;
    } NAMES[] = {{"any", WHEN_HIT},   {"fault", WHEN_FAULT}, {"t", WHEN_TIME},
                 {"tick", WHEN_TICK}, {"frame", WHEN_TICK},  {"start", WHEN_START},
                 {"end", WHEN_END},   {"diff", WHEN_DIFF}};
    const int index = words_find(WORDS(NAMES), words_take(&text, "=").text);
    if (index < 0)
        return false;
    when->kind = NAMES[index].kind;
    text = utf8_skip_spaces(text);
    if (when->kind == WHEN_TIME)
        return *text == '=' && number_read(text + 1, "it", place, &when->value, error) &&
               when->value >= 0;
    if (when->kind == WHEN_TICK)
        return *text == '=' && read_ticks(text + 1, when, place, error);
    return !*text;
}

bool when_read_break(const char *text, When *when, Place place, Error *error)
{
    *when = (When){.ids = {NO_BALL, NO_BALL}};
    if (strpbrk(text, "<>"))
        return read_condition(text, when, place, error);
    const bool read = read_named(text, when, place, error) || read_balls(text, when, place, error);
    return (read && when->kind <= WHEN_CONDITION) ||
           error_at(error, place,
                    "%s is not a breakpoint; write any, fault, a ball as 3, two balls as 3:7, "
                    "t=2.5, tick=90, or a condition in quotes, as '3.speed>5'",
                    quoted(text).text);
}

bool when_read_place(const char *text, When *when, Place place, Error *error)
{
    *when = (When){WHEN_TICK, .ids = {NO_BALL, NO_BALL}};
    text = utf8_skip_spaces(text);
    if (strpbrk(text, "<>"))
        return read_condition(text, when, place, error);
    const bool is_signed = *text == '+' || *text == '-';
    if (read_ticks(text + is_signed, when, place, error)) {
        when->kind = is_signed ? WHEN_RELATIVE : WHEN_TICK;
        when->value *= *text == '-' ? -1 : 1;
        return true;
    }
    return read_named(text, when, place, error) ||
           (strchr(text, ':') && read_balls(text, when, place, error)) ||
           error_at(
               error, place,
               "%s is not a place to go to; write a tick, t=3.5, +100, -100, start, end, diff, or "
               "a condition such as speed>5",
               quoted(text).text);
}

bool when_check_ids(const When *when, const Scene *scene, Place place, Error *error)
{
    return scene_check_id(scene, when->ids[0], place, error) &&
           scene_check_id(scene, when->ids[1], place, error);
}

Phrase when_write(const When *when)
{
    const Digits value = number_exact(when->value);
    const Phrase ball = when->ids[0] == NO_BALL ? (Phrase){""} : phrase("%u", when->ids[0]);
    switch (when->kind) {
    case WHEN_FAULT:
        return phrase("fault");
    case WHEN_TIME:
        return phrase("t=%s", value.text);
    case WHEN_TICK:
        return phrase("tick=%.0f", when->value);
    case WHEN_CONDITION:
        return phrase("%s%s%s%c%s", ball.text, *ball.text ? "." : "", QUANTITIES[when->quantity],
                      when->above ? '>' : '<', value.text);
    default:
        return when->ids[1] != NO_BALL ? phrase("%s:%u", ball.text, when->ids[1])
                                       : phrase("%s", *ball.text ? ball.text : "any");
    }
}

/* ---- Detecting the moment ---- */

bool when_matches_event(const When *when, const EventFilter *stops, const Event *event)
{
    if (when->kind == WHEN_FAULT)
        return event->starts_finding;
    for (int i = 0; i < 2; i++)
        if (when->ids[i] != NO_BALL && !collision_involves(&event->collision, when->ids[i]))
            return false;
    return when->kind == WHEN_HIT && filter_passes(stops, event);
}

Trigger trigger_create(When when)
{
    return (Trigger){when, .tick = INT64_MIN};
}

void trigger_free(Trigger *trigger)
{
    free(trigger->matching_ids);
    *trigger = trigger_create(trigger->when);
}

static double measure(Quantity quantity, const Source *source, size_t index, const double *overlaps)
{
    const Ball ball = source_ball(source, index);
    switch (quantity) {
    case OF_X:
    case OF_Y:
        return vec2_part(ball.pos, quantity == OF_Y);
    case OF_VX:
    case OF_VY:
        return vec2_part(ball.vel, quantity == OF_VY);
    case OF_SPEED:
        return vec2_length(ball.vel);
    case OF_OVERLAP:
        return overlaps[index];
    default:
        return world_ball_energy(&source->world, &ball);
    }
}

/* Updates the list of balls that meet the condition. Returns true if a ball is new in the list. */
static bool test_balls(Trigger *trigger, const Source *source, Budget *budget)
{
    const When *when = &trigger->when;
    const bool names_a_ball = when->ids[0] != NO_BALL;
    const size_t first = names_a_ball ? source_find(source, when->ids[0]) : 0;
    const size_t end = names_a_ball && first != NOT_PRESENT ? first + 1 : source->count;
    double *overlaps = when->quantity == OF_OVERLAP ? source_overlaps(source) : NULL;
    BallId *matching_ids = memory_new(names_a_ball ? 1 : source->count, sizeof *matching_ids);
    size_t count = 0, earlier = 0;
    bool is_new = false;
    for (size_t i = first; i < end; i++) {
        const double value = measure(when->quantity, source, i, overlaps);
        if (!(when->above ? value > when->value : value < when->value))
            continue;
        const BallId id = matching_ids[count++] = source_label(source, i).id;
        while (earlier < trigger->count && trigger->matching_ids[earlier] < id)
            earlier++;
        if (is_new || (earlier < trigger->count && trigger->matching_ids[earlier] == id))
            continue;
        is_new = true;
        trigger->ball = id;
        trigger->value = value;
    }
    *budget -= overlaps ? 2 * (Budget)source->count : names_a_ball ? 0 : (Budget)source->count / 8;
    free(overlaps);
    free(trigger->matching_ids);
    trigger->matching_ids = matching_ids;
    trigger->count = count;
    return is_new;
}

/* Returns true if a tick, a time or the end has just been reached. These apply to the whole run
 * and not to a ball, so `count` is 1 once reached, and 0 before. */
static bool test_run(Trigger *trigger, const Source *source)
{
    const When *when = &trigger->when;
    const bool was_true = trigger->count > 0;
    trigger->count =
        (when->kind == WHEN_TICK && (double)(trigger->tick + source->tick_offset) >= when->value) ||
        (when->kind == WHEN_TIME &&
         source_moment_at(source, when->value).tick <= source->now.tick) ||
        (when->kind == WHEN_END && source->stats.at_rest);
    return trigger->count > 0 && !was_true;
}

bool trigger_fires(Trigger *trigger, const Source *source, Budget *budget)
{
    const int64_t before = trigger->tick;
    trigger->tick = moment_next_tick(source->now) - 1;
    if (trigger->tick == before)
        return false;
    const bool is_new = trigger->when.kind == WHEN_CONDITION ? test_balls(trigger, source, budget)
                                                             : test_run(trigger, source);
    return is_new && before == trigger->tick - 1;
}

Phrase trigger_describe(const Trigger *trigger)
{
    return phrase("ball %u has %s %s", trigger->ball, QUANTITIES[trigger->when.quantity],
                  number_rounded(trigger->value, 5).text);
}
