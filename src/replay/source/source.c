#include "replay/source/source.h"

#include "base/memory.h"
#include "base/text/number.h"
#include "physics/packed.h"

#include <stdlib.h>

Source source_copy(const Source *source)
{
    Source copy = *source;
    copy.state = source->ops->clone(source->state);
    return copy;
}

void source_end(Source *source)
{
    if (source->state)
        source->ops->destroy(source->state);
    source->state = NULL;
}

Moment source_matching_moment(const Source *source, const Source *other)
{
    if (source_has_flag(source, SOURCE_HAS_OWN_CLOCK))
        return moment_at_tick(other->now.tick);
    return source_moment_at(source, larger(other->now.t - other->time_offset, 0));
}

bool source_ball_is_resting(const Source *source, size_t index)
{
    if (source->ops->is_resting)
        return source->ops->is_resting(source, index);
    return !world_has_gravity(&source->world) && vec2_taxicab(source_ball(source, index).vel) == 0;
}

size_t source_find(const Source *source, BallId id)
{
    if (id < source->count && source_label(source, id).id == id)
        return id;
    size_t low = 0, high = id < source->count ? id : source->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (source_label(source, middle).id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low < source->count && source_label(source, low).id == id ? low : NOT_PRESENT;
}

/* Two compensated sums: `lost` collects the rounding error of `sum`. The totals of a million balls
 * then show the engine's drift, and not the error of adding them up. */
typedef struct {
    Packed sum, lost;
} SumPair;

/* Knuth's TwoSum gives the exact rounding error of an addition, with no branch. */
static inline void sums_add(SumPair *total, Packed term)
{
    const Packed sum = total->sum + term, added = sum - total->sum;
    total->lost += (total->sum - (sum - added)) + (term - added);
    total->sum = sum;
}

Totals source_totals(const Source *source)
{
    const World world = source->world; /* a copy, so the compiler knows that no call changes it */
    SumPair energy = {.sum = {0, 0}}, momentum = energy;
    for (size_t first = 0; first < source->count; first += BALLS_IN_A_BATCH) {
        Ball balls[BALLS_IN_A_BATCH];
        const size_t count = source_balls(source, first, BALLS_IN_A_BATCH, balls);
        for (const Ball *ball = balls; ball < balls + count; ball++) {
            if (isinf(ball->m))
                continue;
            sums_add(&energy, (Packed){world_ball_energy(&world, ball), 0});
            sums_add(&momentum, packed_load(&ball->vel) * ball->m);
        }
    }
    return (Totals){energy.sum[0] + energy.lost[0], unpack(momentum.sum + momentum.lost)};
}

Ball source_centre_of_mass(const Source *source)
{
    Ball sum = {.m = 0};
    for (size_t i = 0; i < source->count; i++) {
        const Ball ball = source_ball(source, i);
        if (!isfinite(ball.m) || !ball_is_in_range(&ball))
            continue;
        sum.m += ball.m;
        sum.pos = vec2_add(sum.pos, vec2_scale(ball.pos, ball.m));
        sum.vel = vec2_add(sum.vel, ball_momentum(&ball));
    }
    const double share = sum.m > 0 ? 1 / sum.m : (double)NAN;
    return (Ball){.pos = vec2_scale(sum.pos, share), .vel = vec2_scale(sum.vel, share), .m = sum.m};
}

/* A trace's ball may lack a radius or have an infinite mass. Returns the ball with a radius and
 * a mass that a scene accepts. */
static Ball with_usable_size(Ball ball, Box box)
{
    ball.r = ball.r >= NUMBER_SMALLEST ? ball.r : smaller(box_size(box).x, box_size(box).y) / 100;
    ball.m = ball.m >= NUMBER_SMALLEST ? smaller(ball.m, NUMBER_LARGEST) : NUMBER_LARGEST;
    return ball;
}

Scene *source_scene(const Source *source)
{
    Error ignored; /* a source's values are always within the limits of a scene */
    Scene *scene = scene_create(source->scene->origin);
    scene_copy_settings(scene, source->scene);
    scene_set_obstacles(scene, source->world.obstacles);
    scene->settings.world = source->world;
    scene->settings.given[SETTING_WALL_RESTITUTION] |= /* a trace may have its own value */
        source->world.wall_restitution != source->world.restitution;
    scene_add_text(scene, scene_title(source->scene), NOWHERE, &scene->title, &ignored);
    if (source_has_flag(source, SOURCE_BALLS_CHANGE))
        scene->ids = memory_new(source->count, sizeof *scene->ids);
    for (size_t i = 0; i < source->count; i++) {
        const Ball ball = source_ball(source, i);
        const BallLabel label = source_label(source, i);
        const size_t at = scene->count;
        if ((scene->ids && !ball_is_in_range(&ball)) || !scene_add_ball(scene, NOWHERE, &ignored))
            continue;
        scene->balls[at] = with_usable_size(ball, source->world.box);
        scene->labels[at].colour = label.colour;
        scene_add_text(scene, label.name, NOWHERE, &scene->labels[at].name, &ignored);
        if (scene->ids)
            scene->ids[at] = label.id;
    }
    if (scene->ids && scene->count > 0 && !scene->settings.given[SETTING_REST_SPEED])
        scene->settings.world.rest_speed =
            world_default_rest_speed(&source->world, balls_extremes(scene->balls, scene->count));
    return scene;
}

static bool save_moment(FILE *out, const Source *source, Error *error)
{
    Scene *scene = source_scene(source);
    if (source->ops->save_state)
        scene->state = source->ops->save_state(source, scene->balls);
    const bool saved =
        scene->count == source->count && scene->count > 0
            ? scene_save(out, scene, error)
            : error_at(error, NOWHERE, "cannot save: %s",
                       source->count == 0 ? "this frame has no balls"
                                          : "a ball has a value that is NaN or too large");
    scene_destroy(scene);
    return saved;
}

bool source_save(FILE *out, const Source *source, Error *error)
{
    if (source->now.kind != PARTWAY || source->world.engine == ENGINE_EXACT)
        return save_moment(out, source, error);
    Source later = source_copy(source);
    source_advance(&later, moment_at_tick(source->now.tick), &(Budget){INT64_MAX});
    const bool saved = save_moment(out, &later, error);
    source_end(&later);
    return saved;
}

Budget source_work_limit(const Source *source)
{
    return 20000000 + 100 * (Budget)source->count;
}

Budget source_search_limit(const Source *source)
{
    return source_has_flag(source, SOURCE_HAS_END) ? INT64_MAX : source_work_limit(source);
}

static bool have_same_balls(const Collision *a, const Collision *b)
{
    return a->partner.kind == b->partner.kind && collision_involves(b, a->ball) &&
           (!collision_is_pair(a) || collision_involves(b, a->partner.ball));
}

bool source_find_revised_event(const Source *source, Event *event)
{
    Source copy = source->ops->restart(source);
    bool found = false;
    Budget budget = INT64_MAX;
    while (!found && source_advance(&copy, moment_at_tick(event->tick), &budget) == STOP_EVENT)
        found = copy.latest.tick == event->tick &&
                have_same_balls(&event->collision, &copy.latest.collision);
    if (found)
        *event = copy.latest;
    source_end(&copy);
    return found;
}
