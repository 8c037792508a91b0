#include "scene/scatter.h"

#include "text/number.h"

#include <string.h>

static bool read_range(const Fields *fields, Field field, Place place, Range *range, Error *error)
{
    const char *text = fields->values[field], *name = FIELD_NAMES[field];
    if (!text)
        return true;
    const char *dots = strstr(text, "..");
    const Phrase low = phrase("%.*s", (int)(dots ? (size_t)(dots - text) : strlen(text)), text);
    if (!number_read(low.text, name, place, &range->low, error) ||
        !number_read(dots ? dots + 2 : text, name, place, &range->high, error))
        return false;
    if (range->low > range->high)
        return error_at(error, place, "the range of %s runs backwards; put the lower end first",
                        name);
    if (field == FIELD_SPEED)
        return range->low >= 0 || error_at(error, place, "speed must not be negative");
    return number_check_size(range->low, name, place, error);
}

/* Any two opposite corners will do. */
static bool read_rectangle(const char *text, Place place, Box *box, Error *error)
{
    NumberList numbers;
    if (!number_read_list(text, "in", place, &numbers, error))
        return false;
    if (numbers.count != 4)
        return error_at(error, place, "in needs two corners, as in in=0,20,10,30; not %s",
                        quoted(text).text);
    const Vec2 a = {numbers.values[0], numbers.values[1]},
               b = {numbers.values[2], numbers.values[3]};
    *box = box_including((Box){a, a}, b, 0);
    return true;
}

bool scatter_read(const Fields *fields, Scene *scene, Place place, Scatter *scatter, Error *error)
{
    *scatter = (Scatter){.after = scene->count,
                         .in = BOX_OF_EVERYTHING,
                         .r = {1, 1},
                         .label.line = (uint32_t)place.line};
    const char *const *values = fields->values;
    uint64_t count = 0;
    if (!values[FIELD_COUNT])
        return error_at(error, place, "scatter needs a count, as in: scatter count=20 speed=5");
    if (!number_read_whole(values[FIELD_COUNT], "count", 0, SCENE_MOST_BALLS, place, &count, error))
        return false;
    scatter->count = (size_t)count;
    return read_range(fields, FIELD_R, place, &scatter->r, error) &&
           read_range(fields, FIELD_M, place, &scatter->m, error) &&
           read_range(fields, FIELD_SPEED, place, &scatter->speed, error) &&
           (!values[FIELD_IN] || read_rectangle(values[FIELD_IN], place, &scatter->in, error)) &&
           (!values[FIELD_NAME] ||
            scene_add_text(scene, values[FIELD_NAME], place, &scatter->label.name, error)) &&
           (!values[FIELD_COLOUR] ||
            colour_read(values[FIELD_COLOUR], place, &scatter->label.colour, error));
}

double scatter_area(const Scatter *scatter)
{
    const double a = scatter->r.low, b = scatter->r.high;
    return (double)scatter->count * PI * (a * a + a * b + b * b) / 3; /* the mean of r^2 */
}

Ball scatter_ball(const Scatter *scatter, Random *random)
{
    Ball ball = {.r = random_between(random, scatter->r.low, scatter->r.high)};
    ball.m = random_between(random, scatter->m.low, scatter->m.high);
    if (ball.m == 0)
        ball.m = smaller(larger(ball.r * ball.r, NUMBER_SMALLEST), NUMBER_LARGEST);
    const double speed = random_between(random, scatter->speed.low, scatter->speed.high);
    ball.vel = vec2_scale(random_direction(random), speed);
    return ball;
}
