#include "judge/mend/approach.h"

#include "judge/mend/names.h"

/* ---- The line of centres ---- */

static Vec2 velocity_signs(const Site *site)
{
    const VelocityFormula *formula = &site->excerpt->facts->formula;
    return formula->kind == VELOCITY_SIGNED ? formula->signs : (Vec2){1, 1};
}

/* Takes two variables of the program as the line, if they hold the parts of this vector, with any
 * signs. */
static bool take_variables(Approach *approach, const Site *site, const Clause *before, Vec2 vector)
{
    const Replay *replay = site->goal->replay;
    const Vec2 signs = velocity_signs(site);
    const char *x =
        names_of_number(replay, site->step, before, vector.x * signs.x, &approach->signs[0]);
    const char *y =
        names_of_number(replay, site->step, before, vector.y * signs.y, &approach->signs[1]);
    approach->is_named = x && y && x != y;
    if (approach->is_named) {
        approach->line[0] = phrase("%s", x);
        approach->line[1] = phrase("%s", y);
    }
    return approach->is_named;
}

/* If the fields are corners, their difference is the line only for balls of one size. */
static bool take_positions(Approach *approach, const Site *site)
{
    const Excerpt *excerpt = site->excerpt;
    const WatchedField *fields = excerpt->frame->watched;
    approach->signs[0] = approach->signs[1] = 1;
    for (Role axis = ROLE_X; axis <= ROLE_Y && excerpt_balls(excerpt) == 2; axis++) {
        const bool is_flipped = vec2_part(velocity_signs(site), (int)axis) < 0;
        if (fabs(fields[excerpt->roles[0][axis]].offset - fields[excerpt->roles[1][axis]].offset) >
            1)
            return false;
        approach->line[axis] = phrase("%.120s - %.120s", site->names[!is_flipped][axis].text,
                                      site->names[is_flipped][axis].text);
    }
    return excerpt_balls(excerpt) == 2;
}

/* ---- A speed and an angle ---- */

/* The program's angle is 0 in the direction (cos, sin), which lies along an axis. */
typedef struct {
    int cos, sin;
    int turn; /* 1 if a larger angle turns from x to y, and otherwise -1 */
    bool has_degrees;
} Compass;

static Compass compass_of(const Site *site)
{
    const VelocityFormula *formula = &site->excerpt->facts->formula;
    return (Compass){(int)lround(cos(formula->zero)), (int)lround(sin(formula->zero)),
                     formula->unit > 0 ? 1 : -1, fabs(formula->unit) < 0.5};
}

static Phrase polar_part(const Site *site, int ball, int axis)
{
    const Compass compass = compass_of(site);
    const int with_cos = axis == 0 ? compass.cos : compass.sin;
    const int with_sin = compass.turn * (axis == 0 ? -compass.sin : compass.cos);
    return phrase("%s%.100s * @%s(%.100s%s)", with_cos + with_sin < 0 ? "-" : "",
                  site->names[ball][ROLE_VX].text, with_cos != 0 ? "cos" : "sin",
                  site->names[ball][ROLE_VY].text, compass.has_degrees ? " * @pi / 180" : "");
}

void approach_write_polar_store(FILE *out, const Approach *approach, const Site *site, int ball)
{
    const Compass compass = compass_of(site);
    const Phrase *parts = approach->velocities[ball];
    const bool starts_on_x = compass.cos != 0;
    const int ahead = compass.cos + compass.sin, aside = compass.turn * (compass.cos - compass.sin);
    fprintf(out, " %s = @hypot(%s, %s)\n", site->names[ball][ROLE_VX].text, parts[0].text,
            parts[1].text);
    fprintf(out, " %s = @atan2(%s%s, %s%s)%s\n", site->names[ball][ROLE_VY].text,
            aside < 0 ? "-" : "", parts[starts_on_x].text, ahead < 0 ? "-" : "",
            parts[!starts_on_x].text, compass.has_degrees ? " * 180 / @pi" : "");
}

/* ---- The approach ---- */

bool approach_find(Approach *approach, const Site *site, const Clause *before)
{
    const Response *hit = &site->goal->rights[0].response;
    const VelocityFormula *formula = &site->excerpt->facts->formula;
    *approach = (Approach){.is_named = false};
    for (int i = 0; i < 2 * excerpt_balls(site->excerpt); i++) {
        const Phrase name = site->names[i / 2][ROLE_VX + i % 2];
        if (!*name.text || formula->kind == VELOCITY_SCALED || formula->kind == VELOCITY_VERLET)
            return false;
        approach->velocities[i / 2][i % 2] =
            formula->kind == VELOCITY_POLAR ? polar_part(site, i / 2, i % 2) : name;
    }
    approach->is_unit = take_variables(approach, site, before, hit->normal);
    return approach->is_unit || take_variables(approach, site, before, hit->gap) ||
           take_positions(approach, site);
}

void approach_write(FILE *out, const Approach *approach)
{
    for (int axis = 0; axis < 2; axis++) {
        const int first = approach->signs[axis] < 0;
        if (*approach->velocities[1][axis].text)
            fprintf(out, "%s(%s - %s)", axis == 0 ? "" : " + ",
                    approach->velocities[first][axis].text,
                    approach->velocities[!first][axis].text);
        else
            fprintf(out, "%s%s",
                    axis == 0 ? (first ? "-" : "")
                    : first   ? " - "
                              : " + ",
                    approach->velocities[0][axis].text);
        fprintf(out, approach->is_named ? " * %s" : " * (%s)", approach->line[axis].text);
    }
}

void approach_name_line(FILE *out, Approach *approach, const Site *site, const Clauses *removed)
{
    for (int axis = 0; axis < 2 && !approach->is_named; axis++) {
        const Phrase name = approach_new_name(site, removed, axis == 0 ? "dx" : "dy");
        fprintf(out, "let %s = %s\n", name.text, approach->line[axis].text);
        approach->line[axis] = name;
    }
    approach->is_named = true;
}

Phrase approach_new_name(const Site *site, const Clauses *removed, const char *name)
{
    Phrase candidate = phrase("%s", name);
    for (int number = 2; clauses_leave_name(removed, site->function, candidate.text); number++)
        candidate = phrase("%s_%d", name, number);
    return candidate;
}
