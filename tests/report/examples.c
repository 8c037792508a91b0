/* Every example of a remedy runs in every language, and gives the numbers of theory. */
#include "report/examples.h"
#include "support/expect.h"
#include "support/python.h"
#include "support/shell.h"

/* Ball a has mass 3 and radius 3, and is at (0, 0) with the velocity (5, -1). Ball b has mass 1 and
 * radius 2.5, and rests at (3, 4). So the normal is (0.6, 0.8), and the closing speed is 2.2. */
typedef struct {
    FaultId fault;
    Partner partner;
    const char *call;
    double after[8]; /* x, y, vx and vy of a, and then of b */
} Case;

/* With e = 0.5, the impulse is 1.5 * 2.2 / (1/3 + 1/1) = 2.475. */
#define AFTER_BOUNCE                                                                               \
    {                                                                                              \
        0, 0, 5 - 0.825 * 0.6, -1 - 0.825 * 0.8, 3, 4, 2.475 * 0.6, 2.475 * 0.8                    \
    }
#define AT_WALL(which)                                                                             \
    {                                                                                              \
        PARTNER_WALL, .wall = (which)                                                              \
    }

static const Case CASES[] = {
    {FAULT_FORMULA, {.kind = PARTNER_BALL}, "bounce(a, b, 0.5)", AFTER_BOUNCE},
    {FAULT_PARTING, {.kind = PARTNER_BALL}, "bounce(b, a, 0.5); bounce(a, b, 0.5)", AFTER_BOUNCE},
    {FAULT_Y_FOR_X, {.kind = PARTNER_BALL}, "bounce(a, b, 0.5); bounce(a, b, 0.5)", AFTER_BOUNCE},
    {FAULT_DEEPER, {.kind = PARTNER_BALL}, "separate(a, b)", {-0.15, -0.2, 5, -1, 3.15, 4.2, 0, 0}},
    {FAULT_STRAIGHT_AWAY,
     {.kind = PARTNER_OBSTACLE},
     "bounce(a, 3, 4, 2.5, 0.5); bounce(a, 3, 4, 2.5, 0.5)",
     {0, 0, 5 - 3.3 * 0.6, -1 - 3.3 * 0.8, 3, 4, 0, 0}},
    {FAULT_PARTING, AT_WALL(WALL_XMAX), "bounce(a, 2, 0.5)", {-1, 0, -2.5, -1, 3, 4, 0, 0}},
    {FAULT_PARTING, AT_WALL(WALL_XMIN), "bounce(a, -2, 0.5)", {1, 0, 5, -1, 3, 4, 0, 0}},
    {FAULT_SINKS, AT_WALL(WALL_YMAX), "bounce(a, 2, 0.5)", {0, -1, 5, -1, 3, 4, 0, 0}},
    {FAULT_ESCAPED, AT_WALL(WALL_YMIN), "bounce(a, -2, 0.5)", {0, 1, 5, 0.5, 3, 4, 0, 0}},
    {FAULT_ENERGY, {.kind = PARTNER_NONE}, "move(a, 10, 2)", {10, 18, 5, 19, 3, 4, 0, 0}},
    /* In 2 s, ball a goes 10.2, which is 3.4 radii. */
    {FAULT_TUNNEL, {.kind = PARTNER_BALL}, "n = substeps(a, 2)", {4, 0, 5, -1, 3, 4, 0, 0}},
};

/* `program` has a %s for the call. It prints the eight numbers, and adds n to the first. */
static void expect_examples_run(Language language, const char *name, const char *program,
                                const char *command)
{
    for (const Case *each = CASES; each < CASES + COUNT_OF(CASES); each++) {
        const Cause cause = {.fault = each->fault};
        FILE *out = fopen("paragraph", "w");
        example_write(out, &(JudgedHit){.hit.partner = each->partner, .judgement.cause = &cause},
                      language, true);
        fclose(out);
        expect_contains(read_file("paragraph"), "An example");
        assert_string_equal(printed("awk 'length > 78' paragraph"), "");
        shell("sed -n 's/^    //p' paragraph >%s", name);
        out = fopen(name, "a");
        fprintf(out, program, each->call);
        fclose(out);
        char *numbers = (char *)printed(command);
        for (size_t i = 0; i < COUNT_OF(each->after); i++)
            expect_near(strtod(numbers, &numbers), each->after[i], 1e-12);
    }
}

TEST(the_examples_run_in_c)
{
    expect_examples_run(LANGUAGE_C, "example.c",
                        "#include <stdio.h>\n"
                        "int main(void) {\n"
                        "Ball *a = &(Ball){0, 0, 5, -1, 3, 3}, *b = &(Ball){3, 4, 0, 0, 2.5, 1};\n"
                        "double n = 0; %s; a->x += n;\n"
                        "for (Ball *p = a; p; p = p == a ? b : 0)\n"
                        "  printf(\"%%.17g %%.17g %%.17g %%.17g \", p->x, p->y, p->vx, p->vy); }\n",
                        "cc -Wall -Werror example.c -lm -o example && ./example");
}

TEST(the_examples_run_in_python)
{
    need_python("sys");
    expect_examples_run(
        LANGUAGE_PYTHON, "example.py",
        "from types import SimpleNamespace as Ball\n"
        "a, b = Ball(x=0, y=0, vx=5, vy=-1, r=3, m=3), Ball(x=3, y=4, vx=0, vy=0, r=2.5, m=1)\n"
        "n = 0; %s; a.x += n\n"
        "for p in a, b: print(p.x, p.y, p.vx, p.vy)\n",
        "\"$CAROM_PYTHON\" example.py");
}

TEST(the_examples_run_in_javascript)
{
    if (shell("node --version").status != 0)
        skip();
    expect_examples_run(LANGUAGE_JAVASCRIPT, "example.js",
                        "const a = {x: 0, y: 0, vx: 5, vy: -1, r: 3, m: 3};\n"
                        "const b = {x: 3, y: 4, vx: 0, vy: 0, r: 2.5, m: 1};\n"
                        "let n = 0; %s; a.x += n;\n"
                        "for (const p of [a, b]) console.log([p.x, p.y, p.vx, p.vy].join(' '));\n",
                        "node --use-strict example.js");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_examples_run_in_c),
        cmocka_unit_test(the_examples_run_in_python),
        cmocka_unit_test(the_examples_run_in_javascript),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
