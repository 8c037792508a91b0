/* Another program's values, beside the right ones, from the stage at which they part. */
#include "report/prose.h"
#include "report/stages.h"

/* One line for a pair of values of one ball, such as u0 and w0. */
static void compare(const Page *page, const char *names, Vec2 yours, Vec2 right)
{
    page_add(page, LINE_NOTE, "%s: yours %s, right %s", names, describe_vector(yours).text,
             page_velocity(page, right).text);
}

static void write_results(const Page *page)
{
    for (int i = 0; i < collision_balls(page->hit); i++)
        compare(page, phrase("%s after", prose_capital(describe_ball(page->walk, i)).text).text,
                page->walk->observed.after[i].vel, page->hit->after[i].vel);
}

static void write_moves(const Page *page)
{
    page->stage->pose = (Pose){.moved = true};
    for (int i = 0; i < collision_balls(page->hit); i++)
        page_add(page, LINE_NOTE, "%s",
                 describe_move(page->walk, i, page->walk->observed.after[i].pos).text);
}

/* What the program had at one step. False if that is nothing but its results. */
static bool write_working(const Page *page, Step step)
{
    const Working *working = &page->walk->observed.working;
    const Response *r = page->response;
    const bool same_normal = working->normal.x == r->normal.x && working->normal.y == r->normal.y;
    if (step == STEP_ANGLE && !same_normal) {
        page_add(page, LINE_NOTE, "(cos, sin): yours %s, right %s",
                 describe_vector(working->normal).text, describe_vector(r->normal).text);
        return true;
    }
    for (int i = 0; i < 2 && step == STEP_ROTATE; i++)
        compare(page, phrase("(u%d, w%d)", i, i).text, working->turned[i],
                (Vec2){r->u[i], r->w[i]});
    for (int i = 0; i < 2 && step == STEP_EXCHANGE; i++)
        compare(page, phrase("(u%d', w%d)", i, i).text, working->exchanged[i],
                (Vec2){r->u_after[i], r->w[i]});
    return step == STEP_ROTATE || step == STEP_EXCHANGE;
}

void page_write_observed(const Page *page, int index)
{
    const Observed *observed = &page->walk->observed;
    const int wrong = walk_wrong_stage(page->walk), last = walk_stage_count(page->walk) - 1;
    const char *colon = *observed->cause.text ? ": " : "";
    if (index == wrong)
        page_add(page, LINE_FINDING, "Yours goes wrong here%s%s.", colon, observed->cause.text);
    else if (index == 0 && wrong > 0)
        page_add(page, LINE_FINDING, "Yours goes wrong at stage %d (verdict: %s).", wrong + 1,
                 observed->verdict.text);
    else if (index == 0)
        page_add(page, LINE_NOTE, "Verdict: %s%s%s.", observed->verdict.text,
                 *colon ? "; it looks like " : "", observed->cause.text);

    const bool pair = collision_is_pair(page->hit);
    if (index == last - 1 && observed->broken & laws_of(LAW_PUSH))
        write_moves(page);
    else if (!pair || wrong < 0 || index < wrong ||
             !write_working(page, (Step)(STEP_DETECT + index)))
        write_results(page);
}
