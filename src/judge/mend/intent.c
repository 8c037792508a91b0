#include "judge/mend/intent.h"

#include "base/memory.h"
#include "base/text/number.h"

static bool has_any(const char *text, const char *const *parts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (strcasestr(text, parts[i]))
            return true;
    return false;
}

static bool is_named_as_damping(const Node *node)
{
    static const char *const PARTS[] = {"restit", "elast", "bounc", "damp"};
    return has_any(node_text(node).text, PARTS, COUNT_OF(PARTS));
}

/* ---- The restitution ---- */

/* Takes a constant as the restitution if its name or its value suggests that. */
static void find_restitution(Intent *intent, const Site *site, const Step *step, const Node *node)
{
    const Reading *reading = node_is_path(node) ? step_reading(step, node->site) : NULL;
    const double number = node->kind == NODE_NUMBER ? node->number
                          : reading                 ? reading->value.number
                                                    : 0;
    const bool is_meant = bounce_looks_like_damping(number) ||
                          (reading && number > 0 && number <= 1 && is_named_as_damping(node));
    if (is_meant && !*intent->e.text && !site_is_velocity(site, node)) {
        intent->e = node_text(node);
        intent->e_value = number;
    }
    for (size_t i = 0; i < node->count; i++)
        find_restitution(intent, site, step, node->parts[i]);
}

/* ---- The masses ---- */

enum { MOST_FIELDS = 32 };

/* Fields of each ball that may serve as its mass. */
typedef struct {
    const Reading *items[2][MOST_FIELDS];
    size_t counts[2];
} MassFields;

/* Whether a statement calculates with a velocity, or sets a variable such as m1. */
static bool may_use_mass(const Site *site, const Statement *statement)
{
    const Node *root = statement->root;
    const char *name = root->first->word;
    return root->kind == NODE_ASSIGN && !(site_effects(site, statement->clause) & EFFECT_MOVE) &&
           (strcasestr(name, "mass") || (*name == 'm' && strlen(name) <= 2) ||
            site_velocity_in(site, root->parts[1]));
}

static void add_fields(MassFields *fields, const Site *site, const Step *step)
{
    static const char *const MOTIONS[] = {"speed", "vel", "angle", "theta", "dir"};
    const Excerpt *excerpt = site->excerpt;
    for (const Reading *each = step->readings; each < step->readings + step->count; each++) {
        const Node *node = each->node;
        const Reading *owner = node_is_place(node) && node->count > 0
                                   ? step_reading(step, node->parts[0]->site)
                                   : NULL;
        if (!owner || each->value.kind != DATUM_NUMBER || !(each->value.number > 0) ||
            site_is_velocity(site, node) || site_is_position(site, node) ||
            is_named_as_damping(node) || has_any(node_text(node).text, MOTIONS, COUNT_OF(MOTIONS)))
            continue;
        for (int ball = 0; ball < 2; ball++)
            if (owner->value.id == excerpt->frame->watched[excerpt->roles[ball][ROLE_X]].start &&
                fields->counts[ball] < MOST_FIELDS)
                fields->items[ball][fields->counts[ball]++] = each;
    }
}

/* Returns the last name in a field, such as `size` in a.size and in a[size]. */
static Phrase key_of(const Reading *field)
{
    return field->node->kind == NODE_MEMBER ? phrase("%s", field->node->word)
                                            : node_text(field->node->parts[1]);
}

/* The trace has no masses, but the old code may use another field of both balls in their place,
 * such as the radius. Its values may show a power of that field. */
static void take_field_as_mass(Intent *intent, const Site *site, const MassFields *fields)
{
    const BounceRule rule = goal_likeliest_rule(site->goal);
    for (size_t pair = 0; pair < fields->counts[0] * fields->counts[1]; pair++) {
        const Reading *both[2] = {fields->items[0][pair / fields->counts[1]],
                                  fields->items[1][pair % fields->counts[1]]};
        if (strcmp(key_of(both[0]).text, key_of(both[1]).text) != 0)
            continue;
        const double ratio = both[0]->value.number / both[1]->value.number;
        const double power = rule.m[0] != rule.m[1] && ratio != 1
                                 ? round(log(rule.m[0] / rule.m[1]) / log(ratio))
                             : strcasestr(key_of(both[0]).text, "inv") ? -1
                                                                       : 1;
        for (int i = 0; i < 2; i++)
            intent->masses[i] = power == 1 || power == 0
                                    ? node_text(both[i]->node)
                                    : phrase("%.200s ** %g", node_text(both[i]->node).text, power);
        return;
    }
}

bool intent_find(Intent *intent, const Site *site, const Clauses *response)
{
    const Excerpt *excerpt = site->excerpt;
    const bool is_pair = excerpt_balls(excerpt) == 2;
    MassFields fields = {.counts = {0, 0}};
    *intent = (Intent){.e_value = 1};
    for (size_t i = 0; i < excerpt->count; i++) {
        const Step *step = excerpt->steps[i].step;
        const Clause *clause = step->statement->clause;
        while (clause && !clauses_have(response, clause))
            clause = clause->parent;
        if (!clause || step->statement->kind != STATEMENT_PLAIN ||
            replay_call_of(excerpt, i) != replay_call_of(excerpt, site->step))
            continue;
        find_restitution(intent, site, step, step->statement->root);
        if (is_pair && may_use_mass(site, step->statement))
            add_fields(&fields, site, step);
    }
    if (!isnan(site->e) && !is_near_number(intent->e_value, site->e)) {
        intent->e = phrase("%s", site->e == 1 ? "" : number_rounded(site->e, 9).text);
        intent->e_value = site->e;
    }
    if (!is_pair || !excerpt->facts->has_masses) {
        take_field_as_mass(intent, site, &fields);
        return true;
    }
    for (int i = 0; i < 2; i++)
        intent->masses[i] = site->names[i][ROLE_MASS];
    return *intent->masses[0].text && *intent->masses[1].text;
}
