#include "physics/exact/ball_search.h"

#include "physics/exact/contact.h"
#include "physics/hints.h"

/* Considers ids[i] for each bit i that is set in `candidates`. */
static inline void consider_candidates(const World *world, const Body *bodies, const Body *body,
                                       const BallId *ids, uint64_t candidates, Plan *plan)
{
    for (; candidates != 0; candidates &= candidates - 1) {
        const BallId id = ids[__builtin_ctzll(candidates)];
        plan_consider(plan, (Plan){contact_time_between(world, body, &bodies[id]), id,
                                   (uint32_t)bodies[id].contacts});
    }
}

/* ---- One neighbour at a time ---- */

/* Returns false only if two balls cannot touch on their present paths. Pass the states of both
 * balls at the same time. That time must be the later of their two Body.t values. */
static inline bool may_touch(Ball ball0, Ball ball1)
{
    const Vec2 d = vec2_sub(ball1.pos, ball0.pos), v = vec2_sub(ball1.vel, ball0.vel);
    const double reach = ball0.r + ball1.r, approach = vec2_dot(d, v);
    const double miss = vec2_cross(d, v); /* the distance of closest approach, times |v| */
    return (approach < 0) & (miss * miss < reach * reach * vec2_dot(v, v));
}

/* A faster form of may_touch() for a world with no gravity and no drag. `ball` is the
 * state at time `now`. This test rounds differently from contact_time_between(), so it has a safety
 * margin of a thousandth. */
static inline bool may_touch_from(const Ball *ball, double now, const Body *other)
{
    const Vec2 d = vec2_sub(vec2_step(other->ball.pos, other->ball.vel, now - other->t), ball->pos);
    const Vec2 v = vec2_sub(other->ball.vel, ball->vel);
    const double reach = ball->r + other->ball.r, bound = reach * reach * vec2_dot(v, v);
    const double miss = vec2_cross(d, v), approach = vec2_dot(d, v);
    return (approach * fabs(approach) < 1e-6 * bound) & (miss * miss < 1.002 * bound);
}

/* Returns a word in which bit i is set if body a may hit near.ids[i]. There may be up to 64
 * neighbours. Most neighbours will not be hit, and the processor cannot predict which, so this
 * filter has no branch for each ball. */
static inline uint64_t filter_neighbours(const World *world, const Body *bodies, const Body *a,
                                         Near near, double now)
{
    uint64_t candidates = 0;
    if (world_is_straight(world)) {
        const Ball ball = ball_after_coasting(a->ball, now - a->t);
        for (size_t i = 0; i < near.count; i++)
            candidates |= (uint64_t)may_touch_from(&ball, now, &bodies[near.ids[i]]) << i;
    } else if (world->drag == 0) { /* the general case, without the branches of body_at() */
        for (size_t i = 0; i < near.count; i++) {
            const Body *b = &bodies[near.ids[i]];
            const double t = larger(a->t, b->t);
            candidates |= (uint64_t)may_touch(ball_after_falling(a->ball, world->gravity, t - a->t),
                                              ball_after_falling(b->ball, world->gravity, t - b->t))
                          << i;
        }
    } else {
        for (size_t i = 0; i < near.count; i++) {
            const Body *b = &bodies[near.ids[i]];
            const double t = larger(a->t, b->t);
            candidates |= (uint64_t)may_touch(body_at(world, a, t), body_at(world, b, t)) << i;
        }
    }
    return candidates;
}

void ball_search_plain(const World *world, const Body *bodies, const Body *body, Near near,
                       Plan *plan, double now)
{
    while (near.count > 0) {
        const Near some = {near.ids, near.count < 64 ? near.count : 64};
        consider_candidates(world, bodies, body, some.ids,
                            filter_neighbours(world, bodies, body, some, now), plan);
        near = (Near){near.ids + some.count, near.count - some.count};
    }
}

/* ---- Four neighbours at a time ---- */

#ifdef __x86_64__

#include <assert.h>
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))
#define AVX2_INLINE AVX2 ALWAYS_INLINE

/* One value for each of four neighbours. */
typedef __m256d Lanes;
/* Four integers. A comparison gives -1 in each lane where it is true, and 0 in the others. */
typedef int64_t Bits __attribute__((vector_size(sizeof(Lanes))));
#define LANES 4

typedef struct {
    Lanes x, y;
} VecLanes;

/* The fields of four bodies. */
typedef struct {
    VecLanes pos, vel;
    Lanes r, t;
    Bits contacts;
} BodyLanes;

AVX2_INLINE Lanes all(double value)
{
    return _mm256_set1_pd(value);
}

AVX2_INLINE Lanes dot(VecLanes a, VecLanes b)
{
    return a.x * b.x + a.y * b.y;
}

AVX2_INLINE Lanes taxicab(VecLanes a)
{
    return _mm256_andnot_pd(all(-0.0), a.x) + _mm256_andnot_pd(all(-0.0), a.y);
}

AVX2_INLINE VecLanes step(VecLanes a, VecLanes b, Lanes factor)
{
    return (VecLanes){a.x + b.x * factor, a.y + b.y * factor};
}

AVX2_INLINE Lanes choose(Bits condition, Lanes if_true, Lanes if_false)
{
    return _mm256_blendv_pd(if_false, if_true, (Lanes)condition);
}

/* Returns a bit for each lane where a and b are equal. */
AVX2_INLINE unsigned equal_lanes(Lanes a, Lanes b)
{
    return (unsigned)_mm256_movemask_pd(_mm256_cmp_pd(a, b, _CMP_EQ_OQ));
}

/* Returns the least lane, in every lane. */
AVX2_INLINE Lanes least(Lanes lanes)
{
    lanes = _mm256_min_pd(lanes, _mm256_permute_pd(lanes, 5));
    return _mm256_min_pd(lanes, _mm256_permute2f128_pd(lanes, lanes, 1));
}

/* Loads the two fields that start at `offset` in body a, and then those of body b. */
AVX2_INLINE Lanes load_halves(const Body *a, const Body *b, size_t offset)
{
    const __m128d low = _mm_loadu_pd((const double *)((const char *)a + offset));
    const __m128d high = _mm_loadu_pd((const double *)((const char *)b + offset));
    return _mm256_insertf128_pd(_mm256_castpd128_pd256(low), high, 1);
}

/* Loads the two fields that start at `offset` in each of four bodies. */
AVX2_INLINE VecLanes load_two(const Body *bodies, const BallId *ids, size_t offset)
{
    const Lanes even = load_halves(&bodies[ids[0]], &bodies[ids[2]], offset);
    const Lanes odd = load_halves(&bodies[ids[1]], &bodies[ids[3]], offset);
    return (VecLanes){_mm256_unpacklo_pd(even, odd), _mm256_unpackhi_pd(even, odd)};
}

AVX2_INLINE BodyLanes load_four(const Body *bodies, const BallId *ids)
{
    static_assert(offsetof(Body, contacts) == offsetof(Body, t) + sizeof(double), "loaded as two");
    const VecLanes clock = load_two(bodies, ids, offsetof(Body, t));
    return (BodyLanes){load_two(bodies, ids, offsetof(Body, ball.pos)),
                       load_two(bodies, ids, offsetof(Body, ball.vel)),
                       load_two(bodies, ids, offsetof(Body, ball.r)).x, clock.x, (Bits)clock.y};
}

AVX2_INLINE BodyLanes load_one(const Body *body)
{
    const Ball *ball = &body->ball;
    return (BodyLanes){{all(ball->pos.x), all(ball->pos.y)},
                       {all(ball->vel.x), all(ball->vel.y)},
                       all(ball->r),
                       all(body->t),
                       (Bits)_mm256_set1_epi64x((int64_t)body->contacts)};
}

/* Moves the bodies to time t, as ball_after() does without drag. */
AVX2_INLINE BodyLanes move_to(const World *world, bool falls, BodyLanes body, Lanes t)
{
    const Lanes elapsed = t - body.t;
    if (falls) {
        const VecLanes g = {all(world->gravity.x), all(world->gravity.y)};
        body.pos = step(body.pos, step(body.vel, g, 0.5 * elapsed), elapsed);
        body.vel = step(body.vel, g, elapsed);
    } else {
        body.pos = step(body.pos, body.vel, elapsed);
    }
    return body;
}

/* Computes reach_with_slop() of contact.c for the pairs that can rest. */
AVX2_INLINE Lanes reaches_with_slop(const World *world, BodyLanes a, BodyLanes b, Lanes dist,
                                    Lanes closing)
{
    const Lanes reach = a.r + b.r, r = _mm256_min_pd(a.r, b.r), deepest = reach - DEEPEST_SLOP * r;
    const Lanes nearest = choose(dist > deepest - SLOP * r, deepest, all(0));
    const Bits is_slow = closing <= SPEED_MARGIN * world->rest_speed;
    return choose(is_slow & (a.contacts != 0) & (b.contacts != 0),
                  _mm256_min_pd(reach, _mm256_max_pd(dist - SLOP * r, nearest)), reach);
}

/* Computes contact_time_between() for four pairs, with the same operations in the same order. */
AVX2_INLINE Lanes contact_times(const World *world, bool falls, bool lossy, BodyLanes a,
                                BodyLanes b)
{
    const Lanes t = _mm256_max_pd(a.t, b.t);
    a = move_to(world, falls, a, t);
    b = move_to(world, falls, b, t);
    const VecLanes d = {b.pos.x - a.pos.x, b.pos.y - a.pos.y},
                   v = {b.vel.x - a.vel.x, b.vel.y - a.vel.y};
    const Lanes approach = dot(d, v), miss = d.x * v.y - d.y * v.x;
    Lanes reach = a.r + b.r;
    if (lossy) {
        const Lanes dist = _mm256_sqrt_pd(dot(d, d));
        reach = reaches_with_slop(world, a, b, dist, -approach / dist);
    }
    const Lanes discriminant = reach * reach * dot(v, v) - miss * miss;
    const Lanes span = (dot(d, d) - reach * reach) / (_mm256_sqrt_pd(discriminant) - approach);
    const Lanes noise = -CONTACT_NOISE * (taxicab(a.vel) + taxicab(b.vel)) * taxicab(d);
    return choose((approach < noise) & (discriminant > 0), t + _mm256_max_pd(all(0), span),
                  all(INFINITY));
}

/* Does plan_consider() for the contacts with four neighbours. The processor cannot predict which
 * contact comes first, so there is no branch for that. Contacts at equal times are left to the
 * plain code. */
AVX2_INLINE void consider_four(const World *world, bool falls, bool lossy, const Body *bodies,
                               const Body *body, const BallId *ids, Plan *plan)
{
    const Lanes times = contact_times(world, falls, lossy, load_one(body), load_four(bodies, ids));
    const Lanes first = least(times), planned = all(smaller(plan->time, DBL_MAX));
    const unsigned winners = equal_lanes(times, _mm256_min_pd(first, planned));
    if (RARELY(((winners & (winners - 1)) | equal_lanes(times, planned)) != 0)) {
        consider_candidates(world, bodies, body, ids, winners, plan);
        return;
    }
    const BallId id = ids[__builtin_ctz(winners | 1U << (LANES - 1))];
    const uint32_t replaces = -(uint32_t)(winners != 0);
    plan->time = smaller(first[0], plan->time);
    plan->partner ^= (plan->partner ^ id) & replaces;
    plan->partner_contacts ^= (plan->partner_contacts ^ (uint32_t)bodies[id].contacts) & replaces;
}

/* The last four ids may include spare ids. Those name the ball itself, which it never hits. */
AVX2 static void search_by_fours(const World *world, const Body *bodies, const Body *body,
                                 Near near, Plan *plan, double now)
{
    (void)now;
    static_assert(LANES <= NEAR_SPARE, "the spare ids must fill the lanes");
    for (size_t i = 0; i < near.count; i += LANES)
        consider_four(world, world_has_gravity(world), world_is_lossy(world), bodies, body,
                      near.ids + i, plan);
}

/* A shortcut for a world with no gravity and no loss. Most searches need only one round, which is
 * faster outside a loop. */
AVX2 static void search_in_gas(const World *world, const Body *bodies, const Body *body, Near near,
                               Plan *plan, double now)
{
    consider_four(world, false, false, bodies, body, near.ids, plan);
    if (near.count > LANES)
        search_by_fours(world, bodies, body, (Near){near.ids + LANES, near.count - LANES}, plan,
                        now);
}

BallSearch *ball_search_choose(const World *world)
{
    if (world->drag > 0 || !__builtin_cpu_supports("avx2"))
        return ball_search_plain;
    return world_has_gravity(world) || world_is_lossy(world) ? search_by_fours : search_in_gas;
}

#else

BallSearch *ball_search_choose(const World *world)
{
    (void)world;
    return ball_search_plain;
}

#endif
