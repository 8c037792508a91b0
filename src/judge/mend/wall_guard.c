/* Guards for walls and paddles. responses.h declares the functions.
 *
 * A wall's code is a branch that turns a velocity around. Its test has a *bound* for each wall: a
 * comparison of the ball's position with a limit. */
#include "judge/mend/block.h"
#include "judge/mend/responses.h"
#include "read/code/tokens.h"

typedef struct {
    const Node *comparison, *ball, *limit; /* the last two are the sides of the first */
    bool is_lower;                         /* the comparison is true below the limit */
} Bound;

typedef struct {
    const Node *velocity; /* the target that the branch turns around; or NULL */
    Bound bounds[2];
    size_t count;
    bool is_guarded; /* the test looks at the velocity, or the branch sets its sign with abs() */
} WallCode;

/* ---- Reading a wall's code ---- */

static bool has_position(const Site *site, const Node *node)
{
    const Excerpt *excerpt = site->excerpt;
    for (const CodeToken *token = node->first; token <= node->last; token++)
        for (Role axis = ROLE_X; axis <= ROLE_Y; axis++)
            if (excerpt->roles[0][axis] != NO_INDEX &&
                token->word == excerpt->frame->watched[excerpt->roles[0][axis]].path[0])
                return true;
    return false;
}

static void find_bounds(const Site *site, const Node *node, WallCode *wall)
{
    node = node_without_brackets(node);
    if (node->kind == NODE_BINARY && token_is_among(node->word_token, " or || and && ")) {
        find_bounds(site, node->parts[0], wall);
        find_bounds(site, node->parts[1], wall);
    } else if (site_velocity_in(site, node)) {
        wall->is_guarded = true;
    } else if (node_is_inequality(node) && !node_is_inequality(node->parts[0]) && wall->count < 2) {
        const bool is_turned =
            has_position(site, node->parts[1]) && !has_position(site, node->parts[0]);
        wall->bounds[wall->count++] = (Bound){node, node->parts[is_turned], node->parts[!is_turned],
                                              (*node->word == '<') != is_turned};
    }
}

/* A branch that sets both vx and vy, as friction does, turns the one that gets a minus sign. */
static WallCode wall_code_of(const Site *site, const Clause *branch)
{
    WallCode wall = {.velocity = NULL};
    for (const Clause *clause = branch->first_child; clause && branch->test;
         clause = clause->next) {
        const Statement *statement = clause->first->statement;
        const Node *root = statement && clause->kind == CLAUSE_SIMPLE ? statement->root : NULL;
        const Node *velocity =
            root && root->kind == NODE_ASSIGN ? site_velocity_in(site, root->parts[0]) : NULL;
        for (const CodeToken *token = clause->first; velocity && token <= clause->last; token++) {
            wall.is_guarded |= token_is_among(token, " abs fabs ");
            wall.velocity = !wall.velocity || token_is(token, "-") ? velocity : wall.velocity;
        }
    }
    if (wall.velocity && branch->kind == CLAUSE_BRANCH)
        find_bounds(site, branch->test->root, &wall);
    return wall;
}

/* ---- Guards ---- */

static const char *and_of(const Site *site)
{
    return site->file->language == LANGUAGE_PYTHON ? "and" : "&&";
}

/* Whether a positive value of the velocity makes the position smaller, as in `y -= vy`. */
static bool is_flipped(const Site *site, const Node *velocity)
{
    const VelocityFormula *formula = &site->excerpt->facts->formula;
    const bool is_y = strcmp(node_text(velocity).text, site->names[0][ROLE_VY].text) == 0;
    return formula->kind == VELOCITY_SIGNED && vec2_part(formula->signs, is_y) < 0;
}

static void guard_wall(Mend *mend, const Site *site, const WallCode *wall)
{
    for (const Bound *bound = wall->bounds; bound < wall->bounds + wall->count; bound++) {
        const Node *node = bound->comparison;
        const bool adds_brackets = wall->count > 1 && !(token_is(node->first - 1, "(") &&
                                                        node->first[-1].partner == node->last + 1);
        if (adds_brackets)
            mend_splice(mend, site->file, node->first->start, node->first->start, "(");
        mend_splice(mend, site->file, node->last->end, node->last->end,
                    phrase(" %s %.200s %c 0%s", and_of(site), node_text(wall->velocity).text,
                           bound->is_lower != is_flipped(site, wall->velocity) ? '<' : '>',
                           adds_brackets ? ")" : "")
                        .text);
    }
}

/* The ball moves into the paddle if it moves towards the paddle's centre. Either rectangle of
 * a.colliderect(b) may be the ball's. */
static void guard_paddle(Mend *mend, const Site *site, const Node *test, const Node *velocity)
{
    if (test->kind != NODE_CALL || strcmp(test->word, "colliderect") != 0 || test->count != 2 ||
        test->parts[0]->kind != NODE_MEMBER || is_flipped(site, velocity))
        return;
    const bool is_y = strcmp(node_text(velocity).text, site->names[0][ROLE_VY].text) == 0;
    const char *centre = is_y ? "centery" : "centerx",
               *position = site->names[0][is_y ? ROLE_Y : ROLE_X].text;
    const Node *sides[2] = {test->parts[0]->parts[0], test->parts[1]};
    const Phrase first = node_text(sides[0]);
    const bool is_ball_first = strncmp(position, first.text, strlen(first.text)) == 0 &&
                               strchr(".[", position[strlen(first.text)]);
    const Node *ball = sides[!is_ball_first], *paddle = sides[is_ball_first];
    const Phrase middle = node_is_path(ball) ? phrase("%.80s.%s", node_text(ball).text, centre)
                                             : phrase("%s", position);
    if (node_is_path(paddle) && *middle.text)
        mend_splice(mend, site->file, test->last->end, test->last->end,
                    phrase(" and (%.60s.%s - %.90s) * %.60s > 0", node_text(paddle).text, centre,
                           middle.text, node_text(velocity).text)
                        .text);
}

static void guard_branches(Mend *mend, const Site *site, const Clause *block)
{
    for (const Clause *clause = block->first_child; clause; clause = clause->next) {
        const WallCode wall = wall_code_of(site, clause);
        if (wall.velocity && !wall.is_guarded && wall.count > 0)
            guard_wall(mend, site, &wall);
        else if (wall.velocity && !wall.is_guarded && clause->kind == CLAUSE_BRANCH)
            guard_paddle(mend, site, clause->test->root, wall.velocity);
        else if (clause->kind == CLAUSE_BRANCH && !clause->test)
            guard_branches(mend, site, clause);
    }
}

void wall_guard_add(Mend *mend, const Site *site)
{
    const Clause *block = site->clause->parent->parent;
    while (block && block->kind == CLAUSE_BRANCH && !block->test) /* an else */
        block = block->parent;
    if (block && site->excerpt->facts->formula.kind != VELOCITY_POLAR)
        guard_branches(mend, site, block);
}

/* ---- Clamps ---- */

/* Returns the position at which a bound turns true, and sets *position to the field. The ball's
 * side must be the field, or the field plus or minus something. Otherwise *position is NULL. */
static Phrase limit_of(const Bound *bound, const Node **position)
{
    const Node *side = node_without_brackets(bound->ball);
    const bool has_offset = side->kind == NODE_BINARY && token_is_among(side->word_token, " + - ");
    const Phrase limit = node_text(bound->limit);
    *position = has_offset ? side->parts[0] : side;
    *position = node_is_path(*position) ? *position : NULL;
    if (!has_offset)
        return limit;
    const Phrase offset = node_text(side->parts[1]);
    if (*side->word == '-' && strcmp(limit.text, "0") == 0)
        return offset;
    return phrase("%.120s %c %.120s", limit.text, *side->word == '+' ? '-' : '+', offset.text);
}

void wall_guard_add_clamp(Mend *mend, const Site *site)
{
    const Clause *branch = site->clause->parent;
    const WallCode wall = wall_code_of(site, branch);
    const Node *positions[2] = {NULL, NULL};
    Phrase limits[2];
    for (size_t i = 0; i < wall.count; i++)
        limits[i] = limit_of(&wall.bounds[i], &positions[i]);
    if (!positions[0] || site_effects(site, branch) & EFFECT_MOVE)
        return;
    const Phrase position = node_text(positions[0]);
    char pattern[5 * sizeof(Phrase)];
    const char *math = site->file->language == LANGUAGE_PYTHON ? "" : "@";
    if (wall.count == 1)
        snprintf(pattern, sizeof pattern, "%s = %s", position.text, limits[0].text);
    else if (positions[1] && strcmp(node_text(positions[1]).text, position.text) == 0)
        snprintf(pattern, sizeof pattern, "%s = %smin(%smax(%s, %s), %s)", position.text, math,
                 math, position.text, limits[!wall.bounds[0].is_lower].text,
                 limits[wall.bounds[0].is_lower].text);
    else
        return;
    block_change(mend, site->file, branch->first_child, pattern, &(Clauses){.count = 0});
}
