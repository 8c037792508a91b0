/* --check against collision functions that are written here, apart from carom's own. */
#include "check/judge.h"
#include "scene/random.h"
#include "support/expect.h"

#include <stdio.h>

enum { ROWS = 250 };

typedef struct {
    double x, y, vx, vy, m, r;
} Disc;

typedef enum {
    RIGHT,
    RIGHT_IN_FLOATS,
    NUDGED,
    NO_MASS,
    UNGUARDED,
    NOT_STORED,
    Y_SIN,
    SAME_WAY,
    ONE_SIGN,
    ALONG_X,
    SWAP_ALL,
    MASSES_MIXED,
    MASSES_EQUAL,
    MIRRORED,
    OVERWRITTEN,
    HALF_ELASTIC,
    DAMPED,
    RAW_NORMAL,
    WRONG_PIVOT,
    SCRAMBLED,
} Slip;

static void by_impulse(Disc *a, Disc *b, Slip slip)
{
    const double length = slip == RAW_NORMAL ? 1 : hypot(b->x - a->x, b->y - a->y);
    const double nx = slip == ALONG_X ? 1 : (b->x - a->x) / length,
                 ny = slip == ALONG_X ? 0 : (b->y - a->y) / length;
    const double ma = slip == MASSES_MIXED || slip == MASSES_EQUAL ? b->m : a->m;
    const double mb = slip == NO_MASS ? NAN : slip == MASSES_MIXED ? a->m : b->m;
    const double ua = a->vx * nx + a->vy * ny, ub = b->vx * nx + b->vy * ny;
    const double j = (slip == HALF_ELASTIC ? 1.5 : 2) * (ua - ub) / (1 / ma + 1 / mb);
    const double da = slip == MIRRORED ? 2 * ua : j / ma, db = slip == MIRRORED ? -2 * ub : j / mb;
    const double damping = slip == DAMPED ? 0.8 : 1;
    *a = (Disc){a->x, a->y, damping * (a->vx - da * nx), damping * (a->vy - da * ny), a->m, a->r};
    *b = (Disc){b->x, b->y, damping * (b->vx + db * nx), damping * (b->vy + db * ny), b->m, b->r};
}

static void in_floats(Disc *a, Disc *b)
{
    const float angle = atan2f((float)b->y - (float)a->y, (float)b->x - (float)a->x);
    const float c = cosf(angle), s = sinf(angle), ma = (float)a->m, mb = (float)b->m;
    const float ua = (float)a->vx * c + (float)a->vy * s, wa = (float)a->vy * c - (float)a->vx * s;
    const float ub = (float)b->vx * c + (float)b->vy * s, wb = (float)b->vy * c - (float)b->vx * s;
    const float va = ((ma - mb) * ua + 2 * mb * ub) / (ma + mb), vb = va + ua - ub;
    *a = (Disc){a->x, a->y, va * c - wa * s, wa * c + va * s, a->m, a->r};
    *b = (Disc){b->x, b->y, vb * c - wb * s, wb * c + vb * s, b->m, b->r};
}

static void by_rotation(Disc *a, Disc *b, Slip slip)
{
    const double angle = atan2(b->y - a->y, b->x - a->x), c = cos(angle), s = sin(angle);
    Disc *const discs[] = {a, b};
    double u[2], w[2];
    for (int i = 0; i < 2; i++) {
        u[i] = discs[i]->vx * c + discs[i]->vy * s;
        w[i] = discs[i]->vy * c - (slip == Y_SIN ? discs[i]->vy : discs[i]->vx) * s;
    }
    const double total = u[0] - u[1];
    u[0] = ((a->m - b->m) * u[0] + 2 * b->m * u[1]) / (a->m + b->m);
    u[1] = slip == OVERWRITTEN ? ((b->m - a->m) * u[1] + 2 * a->m * u[0]) / (a->m + b->m)
                               : total + u[0];
    const double back = slip == SAME_WAY ? -s : s;
    for (int i = 0; i < 2; i++) {
        discs[i]->vx = u[i] * c - w[i] * (slip == ONE_SIGN ? -back : back);
        discs[i]->vy = w[i] * c + (slip == Y_SIN ? w[i] : u[i]) * back;
    }
    if (slip == NUDGED || slip == WRONG_PIVOT) {
        b->x += u[1] * c;
        b->y += u[1] * s;
        a->x = (slip == WRONG_PIVOT ? b->x : a->x) + u[0] * c;
        a->y = (slip == WRONG_PIVOT ? b->y : a->y) + u[0] * s;
    }
}

static void collide(Disc *a, Disc *b, Slip slip)
{
    const Disc was = *a;
    if (slip == RIGHT_IN_FLOATS) {
        in_floats(a, b);
    } else if (slip == SWAP_ALL || slip == SCRAMBLED) {
        *a = (Disc){a->x, a->y, b->vx + (slip == SCRAMBLED) * 3.3, b->vy, a->m, a->r};
        *b = (Disc){b->x, b->y, was.vx, was.vy - (slip == SCRAMBLED) * 21.7, b->m, b->r};
    } else if (slip == Y_SIN || slip == SAME_WAY || slip == ONE_SIGN || slip == OVERWRITTEN ||
               slip == NUDGED || slip == WRONG_PIVOT) {
        by_rotation(a, b, slip);
    } else if (slip != NOT_STORED) {
        by_impulse(a, b, slip);
    }
}

static void print_row(FILE *out, const char *format, const Disc before[2], const Disc after[2])
{
    for (int i = 0; i < 2; i++) {
        const double cells[] = {before[i].x, before[i].y, before[i].vx, before[i].vy, before[i].m,
                                after[i].vx, after[i].vy, after[i].x,   after[i].y};
        for (size_t k = 0; k < COUNT_OF(cells); k++) {
            fprintf(out, format, cells[k]);
            fputc(i == 1 && k + 1 == COUNT_OF(cells) ? '\n' : ',', out);
        }
    }
}

/* `size` scales all lengths. Closing speeds are at least 1, so that no hit is lost in rounding. */
static char *log_of(Slip slip, const char *format, double size)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    Random random = {slip};
    fputs("x0,y0,vx0,vy0,m0,vx0_after,vy0_after,x0_after,y0_after,"
          "x1,y1,vx1,vy1,m1,vx1_after,vy1_after,x1_after,y1_after\n",
          out);
    for (int rows = 0; rows < ROWS;) {
        const Vec2 normal = random_direction(&random),
                   at = random_point(&random, (Vec2){0, 0}, (Vec2){800, 600});
        Disc before[2];
        for (int i = 0; i < 2; i++) {
            const Vec2 v = random_point(&random, (Vec2){-5, -5}, (Vec2){5, 5});
            const Vec2 pos = vec2_scale(vec2_step(at, normal, 58 * i), size);
            before[i] = (Disc){
                pos.x, pos.y, v.x, v.y, random_between(&random, 1, 2) + 3 * ((rows + i) % 2), 30};
        }
        const double closing =
            (before[0].vx - before[1].vx) * normal.x + (before[0].vy - before[1].vy) * normal.y;
        const bool left_alone = slip == RIGHT && closing < 0;
        if ((slip == UNGUARDED ? -closing : closing) < 1 && !left_alone)
            continue;
        Disc after[2] = {before[0], before[1]};
        if (!left_alone)
            collide(&after[0], &after[1], slip);
        print_row(out, format, before, after);
        rows++;
    }
    fclose(out);
    return text;
}

/* The verdicts, each followed by a space. */
static const char *verdicts_of(const char *log)
{
    static char verdicts[ROWS * 64];
    Error error;
    FILE *file = fmemopen((void *)log, strlen(log), "r");
    Hits *hits = hits_read(file, "log", 1, 0, &error);
    fclose(file);
    EXPECT(hits, "%s", error.message);
    Judgement judgement = judge(hits);
    char *end = verdicts;
    for (size_t row = 0; row < hits->count; row++)
        end += snprintf(end, 64, "%s ", ruling_verdict(judgement.rulings[row]).text);
    judgement_free(&judgement);
    hits_destroy(hits);
    return verdicts;
}

static const struct {
    Slip slip;
    const char *verdict;
} SLIPS[] = {
    {NO_MASS, "nan "},
    {UNGUARDED, "parting "},
    {NOT_STORED, "missed "},
    {Y_SIN, "rotation "},
    {SAME_WAY, "rotation "},
    {ONE_SIGN, "rotation "},
    {ALONG_X, "axis "},
    {SWAP_ALL, "axis "},
    {MASSES_MIXED, "masses-swapped "},
    {MASSES_EQUAL, "masses-ignored "},
    {MIRRORED, "as-wall "},
    {OVERWRITTEN, "stale "},
    {HALF_ELASTIC, "restitution "},
    {DAMPED, "restitution "},
    {RAW_NORMAL, "not-normalised "},
    {WRONG_PIVOT, "position "},
    {SCRAMBLED, "unknown "},
};

/* Rounding may hide a slip in a few rows, but must never make it look like another. */
static void expect_every_slip_named(const char *format, size_t most_hidden)
{
    for (size_t i = 0; i < COUNT_OF(SLIPS); i++) {
        char *log = log_of(SLIPS[i].slip, format, 1);
        const char *verdicts = verdicts_of(log);
        const size_t named = count_of_text(verdicts, SLIPS[i].verdict),
                     ok = count_of_text(verdicts, "ok ");
        EXPECT(named + ok == ROWS && ok <= most_hidden && !strchr(verdicts, '|'), "%sin %s: %s",
               SLIPS[i].verdict, format, verdicts);
        free(log);
    }
}

TEST(each_slip_is_named_in_full_precision)
{
    expect_every_slip_named("%.17g", 0);
}

TEST(each_slip_is_named_from_two_decimals)
{
    expect_every_slip_named("%.2f", ROWS / 10);
}

TEST(right_code_raises_no_alarm)
{
    const Slip rights[] = {RIGHT, RIGHT_IN_FLOATS, NUDGED};
    const char *const formats[] = {"%.17g", "%g", "%f", "%.2f", "%.1f", "%.3g", "%.3e"};
    const double sizes[] = {1, 0.01, 0.0003};
    for (size_t i = 0; i < COUNT_OF(rights) * COUNT_OF(formats) * COUNT_OF(sizes); i++) {
        const char *format = formats[i % COUNT_OF(formats)];
        const size_t rest = i / COUNT_OF(formats);
        char *log = log_of(rights[rest % COUNT_OF(rights)], format, sizes[rest / COUNT_OF(rights)]);
        EXPECT(count_of_text(verdicts_of(log), "ok ") == ROWS, "case %zu in %s: %s", i, format,
               verdicts_of(log));
        free(log);
    }
}

#define HEADER "x0,y0,vx0,vy0,m0,x1,y1,vx1,vy1,m1,vx0_after,vy0_after,vx1_after,vy1_after\n"
#define HEAD_ON_SWAP "0,0,4,0,3,2,0,-2,0,1,-2,0,4,0\n"

TEST(other_rows_decide_between_slips_that_fit_one)
{
    assert_string_equal(verdicts_of(HEADER HEAD_ON_SWAP), "axis|masses-ignored ");
    assert_string_equal(verdicts_of(HEADER HEAD_ON_SWAP "0,0,5,0,3,3,4,0,0,1,0,0,5,0\n"),
                        "axis axis ");
    /* Swapping whole velocities would have spoiled this right row, with its equal masses. */
    assert_string_equal(verdicts_of(HEADER HEAD_ON_SWAP "0,0,25,0,1,3,4,0,0,1,16,-12,9,12\n"),
                        "masses-ignored ok ");
}

TEST(walls_are_judged_too)
{
    assert_string_equal(verdicts_of("wall,x0,y0,vx0,vy0,vx0_after,vy0_after\n"
                                    "xmax,9,5,4,2,-4,2\nleft,1,5,4,2,-4,2\nymin,5,1,4,-2,4,-2\n"
                                    "ymax,5,9,4,2,4,-1\nxmin,1,5,-4,2,4,2\n"),
                        "ok parting missed restitution ok ");
}

TEST(the_suggested_hit_tells_all_verdicts_apart)
{
    Trial trial = TELLING_TRIAL;
    trial.factor = 0.5;
    for (const Fault *a = FAULTS + FAULT_PARTING; a < FAULTS + FAULT_COUNT; a++) {
        for (const Fault *b = a + 1; b < FAULTS + FAULT_COUNT; b++) {
            for (int k = 0; a->verdict != b->verdict && k < a->variants * b->variants; k++) {
                const Outcome x = a->commit(&trial, k / b->variants),
                              y = b->commit(&trial, k % b->variants);
                EXPECT(vec2_length(vec2_sub(x.vel[0], y.vel[0])) +
                               vec2_length(vec2_sub(x.vel[1], y.vel[1])) >
                           0.2,
                       "%s against %s", a->symptom, b->symptom);
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_slip_is_named_in_full_precision),
        cmocka_unit_test(each_slip_is_named_from_two_decimals),
        cmocka_unit_test(right_code_raises_no_alarm),
        cmocka_unit_test(other_rows_decide_between_slips_that_fit_one),
        cmocka_unit_test(walls_are_judged_too),
        cmocka_unit_test(the_suggested_hit_tells_all_verdicts_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
