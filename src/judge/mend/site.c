#include "judge/mend/site.h"

#include "base/memory.h"
#include "judge/mend/names.h"
#include "read/code/tokens.h"

/* ---- Effects ---- */

static bool has_key(const Node *node, const char *word)
{
    for (; node->kind == NODE_MEMBER || node->kind == NODE_INDEX; node = node->parts[0]) {
        const Node *key = node->kind == NODE_MEMBER ? node : node->parts[1];
        if (strcmp(key->kind == NODE_NUMBER ? node_text(key).text : key->word, word) == 0)
            return true;
    }
    return false;
}

/* A velocity is known by the first key in which its path differs from that of the position, such as
 * "vel" in vel.x. So a branch that did not run needs no recorded values. */
bool site_is_velocity(const Site *site, const Node *node)
{
    const Excerpt *excerpt = site->excerpt;
    const WatchedField *fields = excerpt->frame->watched;
    const Phrase text = node_text(node);
    const size_t position = excerpt->roles[0][ROLE_X];
    for (Role role = ROLE_VX; role <= ROLE_SPEED; role++) {
        const size_t index = excerpt->roles[0][role];
        if (strcmp(text.text, site->names[0][role].text) == 0 ||
            strcmp(text.text, site->names[1][role].text) == 0)
            return true;
        if (index == NO_INDEX || position == NO_INDEX)
            continue;
        size_t depth = 0;
        while (depth + 1 < fields[index].length &&
               fields[index].path[depth] == fields[position].path[depth])
            depth++;
        const char *word = fields[index].path[depth];
        const bool is_variable = depth == 0 && !site->goal->replay->is_reached[index];
        if (is_variable ? names_root_of(node) && names_root_of(node)->word == word
                        : has_key(node, word))
            return true;
    }
    return false;
}

const Node *site_velocity_in(const Site *site, const Node *node)
{
    const Node *found = node_is_path(node) && site_is_velocity(site, node) ? node : NULL;
    for (size_t i = 0; i < node->count && !found; i++)
        found = site_velocity_in(site, node->parts[i]);
    return found;
}

bool site_is_position(const Site *site, const Node *node)
{
    const Phrase text = node_text(node);
    for (int i = 0; i < 4; i++) {
        const char *name = site->names[i / 2][ROLE_X + i % 2].text;
        if (strncmp(name, text.text, strlen(text.text)) == 0 &&
            (!name[strlen(text.text)] ||
             (node->kind != NODE_NAME && strchr(".[", name[strlen(text.text)]))))
            return true;
    }
    return false;
}

/* Whether a variable is set in the response itself, and so holds no lasting object. */
static bool is_temporary(const Site *site, const Node *name)
{
    for (const CodeToken *token = site->limit->first; name && token <= site->limit->last; token++)
        if (token->statement && names_is_assigned(token->statement, name->word))
            return !node_is_path(token->statement->root->parts[1]);
    return false;
}

/* Returns the effects of a change of `target`, which may be a pattern. */
static unsigned effects_on(const Site *site, const Node *target)
{
    unsigned effects = 0;
    if (!node_is_place(target)) {
        for (size_t i = 0; i < target->count; i++)
            effects |= effects_on(site, target->parts[i]);
        return effects;
    }
    return site_is_velocity(site, target)                                           ? EFFECT_KICK
           : site_is_position(site, target)                                         ? EFFECT_MOVE
           : target->kind == NODE_NAME || is_temporary(site, names_root_of(target)) ? 0
                                                                                    : EFFECT_OTHER;
}

static unsigned effects_of(const Site *site, const Statement *statement)
{
    const Excerpt *excerpt = site->excerpt;
    const Node *root = statement->root;
    unsigned effects = 0;
    for (size_t i = 0; i < excerpt->count; i++)
        for (size_t k = i;
             excerpt->steps[i].step->statement == statement && k < excerpt->steps[i].end; k++)
            effects |= (excerpt->steps[k].kicks ? EFFECT_KICK : 0U) |
                       (excerpt->steps[k].moves ? EFFECT_MOVE : 0U);
    if (statement->kind != STATEMENT_PLAIN)
        return effects;
    if (root->kind == NODE_ASSIGN)
        return effects | effects_on(site, root->parts[0]);
    const bool is_method = root->kind == NODE_CALL && root->parts[0]->kind == NODE_MEMBER;
    return effects ? effects : is_method ? effects_on(site, root->parts[0]) : EFFECT_OTHER;
}

unsigned site_effects(const Site *site, const Clause *clause)
{
    unsigned effects = 0;
    bool is_understood =
        clause->kind != CLAUSE_SIMPLE || token_is_among(clause->first, " var let pass ; ");
    for (const CodeToken *token = clause->first; token <= clause->last; token++) {
        const bool exits = token_is_among(token, " return continue break ");
        is_understood |= token->statement || exits;
        effects |= (exits ? EFFECT_EXIT : 0U) |
                   (token->statement ? effects_of(site, token->statement) : 0);
    }
    return is_understood ? effects : EFFECT_OTHER;
}

const Clause *site_first_with(const Site *site, const Clause *block, unsigned effects)
{
    const Clause *clause = block->first_child;
    while (clause && !(site_effects(site, clause) & effects))
        clause = clause->next;
    while (clause && clause->previous && token_is_among(clause->first, " else elif "))
        clause = clause->previous;
    return clause;
}

/* ---- Facts from the recording ---- */

bool site_tests_touch(const Site *site, const Statement *test)
{
    const Excerpt *excerpt = site->excerpt;
    const Collision *hit = &site->goal->rights[0];
    const double dist = hit->response.dist, reach = hit->before[0].r + hit->before[1].r;
    const double signs[] = {dist, dist * dist, reach, reach * reach, fabs(reach - dist)};
    for (size_t i = 0; i < excerpt->count; i++) {
        const Step *step = excerpt->steps[i].step;
        for (size_t k = 0; k < step->count && step->statement == test; k++) {
            const Reading *reading = &step->readings[k];
            for (size_t sign = 0; sign < COUNT_OF(signs); sign++)
                if (is_near_number(fabs(reading->value.number), signs[sign]) ||
                    (reading->node->kind == NODE_CALL && reading->value.kind == DATUM_TRUTH))
                    return true;
        }
    }
    return false;
}

bool site_moves_follow_velocities(const Site *site)
{
    const Excerpt *excerpt = site->excerpt;
    Replay *replay = site->goal->replay;
    const BallsState start = goal_other_start(site->goal, 0);
    replay_start_from(replay, &start);
    replay_run(replay, (Edits){.count = 0});
    const BallsState after = replay_state(replay);
    replay_start_from(replay, excerpt->before);
    replay_run(replay, (Edits){.count = 0});
    for (int ball = 0; ball < excerpt_balls(excerpt); ball++) {
        const Vec2 move = bounce_move(excerpt, &after, ball),
                   recorded = bounce_move(excerpt, excerpt->after, ball);
        if (vec2_taxicab(vec2_sub(move, recorded)) > 1e-9 || isnan(recorded.x))
            return true;
    }
    return false;
}

/* ---- Finding the site ---- */

static size_t first_response(const Excerpt *excerpt)
{
    for (size_t i = 0; i < excerpt->count && excerpt->first_kick == NO_INDEX; i++)
        if (excerpt->steps[i].responds || excerpt->steps[i].step->has_error)
            return i;
    return excerpt->first_kick;
}

/* Finds the names at the site's step. Returns whether that step can name what a mend needs. */
static bool find_names(Site *site)
{
    const bool is_pair = excerpt_balls(site->excerpt) == 2;
    bool has_all = true;
    for (int ball = 0; ball < excerpt_balls(site->excerpt); ball++) {
        for (Role role = 0; role < ROLE_COUNT; role++) {
            site->names[ball][role] = names_of_field(site->goal->replay, site->step, ball, role);
            has_all &= *site->names[ball][role].text || role > ROLE_VY || !is_pair;
        }
    }
    /* A loop may give one name to both balls in turn. */
    const bool has_one_name =
        is_pair && strcmp(site->names[0][ROLE_X].text, site->names[1][ROLE_X].text) == 0;
    return has_all && !has_one_name &&
           (*site->names[0][ROLE_X].text || *site->names[0][ROLE_Y].text);
}

static bool holds_all_kicks(const Site *site, const Clause *block)
{
    for (const CodeToken *token = site->limit->first; token <= site->limit->last; token++)
        if (token->statement && (token < block->first || token > block->last) &&
            effects_of(site, token->statement) & EFFECT_KICK)
            return false;
    return true;
}

bool site_find(Site *site, Goal *goal)
{
    const Excerpt *excerpt = goal->replay->excerpt;
    *site = (Site){goal, excerpt, .step = first_response(excerpt), .e = excerpt->facts->stated_e};
    BounceRule rule;
    if (isnan(site->e) && excerpt->first_kick != NO_INDEX &&
        bounce_is_right(excerpt, &goal->rules, &rule))
        site->e = rule.e;
    while (site->step != NO_INDEX && !find_names(site))
        site->step = excerpt->steps[site->step].outer;
    replay_run(goal->replay, (Edits){.count = 0});
    if (site->step == NO_INDEX)
        return false;
    const Statement *statement = excerpt->steps[site->step].step->statement;
    site->file = statement->file;
    site->clause = statement->clause;
    if (site->clause->kind == CLAUSE_FUNCTION) /* an arrow function without braces */
        return false;
    site->function = site->limit = site->block = site->clause->parent;
    while (site->function->kind != CLAUSE_FUNCTION)
        site->function = site->function->parent;
    while (site->limit->kind != CLAUSE_FUNCTION && site->limit->kind != CLAUSE_LOOP &&
           !site_tests_touch(site, site->limit->test))
        site->limit = site->limit->parent;
    while (!holds_all_kicks(site, site->block))
        site->block = site->block->parent;
    return site->limit->parent != NULL;
}
