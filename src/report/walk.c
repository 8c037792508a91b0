#include "report/walk.h"

#include "base/wrap.h"
#include "report/prose.h"
#include "report/stages.h"

#include <assert.h>

static const StageText *stages_of(const Walk *walk)
{
    const PartnerKind kind = walk->collision.partner.kind;
    return kind == PARTNER_BALL       ? PAIR_STAGES
           : kind == PARTNER_OBSTACLE ? OBSTACLE_STAGES
                                      : WALL_STAGES;
}

int walk_stage_count(const Walk *walk)
{
    return stages_of(walk) == WALL_STAGES ? WALL_STAGE_COUNT : TURNED_STAGE_COUNT;
}

const char *walk_stage_title(const Walk *walk, int index)
{
    return stages_of(walk)[index].title;
}

int walk_wrong_stage(const Walk *walk)
{
    const int stage = (int)walk->observed.wrong_step - STEP_DETECT;
    return collision_is_pair(&walk->collision) || stage < 1 ? stage : 1;
}

Stage walk_stage(const Walk *walk, int index)
{
    assert(index >= 0 && index < walk_stage_count(walk));
    const StageText *text = &stages_of(walk)[index];
    const Collision *hit = &walk->collision;
    Stage stage = {.pose = text->pose};
    /* The slower of two moving balls sets the scale, so that its digits are not taken for noise. */
    const double speed0 = vec2_taxicab(hit->before[0].vel),
                 speed1 = vec2_taxicab(hit->before[1].vel);
    const double speed = speed0 > 0 && speed1 > 0 ? smaller(speed0, speed1) : speed0 + speed1;
    const Page page = {&stage, walk, hit, &hit->response, speed};
    if (collision_is_pair(hit) && (hit->ball != 0 || hit->partner.ball != 1))
        page_add(&page, LINE_NOTE, "In the formulas, 0 stands for %s and 1 for %s.",
                 describe_ball(walk, 0).text, describe_ball(walk, 1).text);
    text->write(&page);
    while (stage.lines[stage.count - 1].kind == LINE_SPACE)
        stage.count--;
    if (walk->observed.known)
        page_write_observed(&page, index);
    return stage;
}

static void write_lines(FILE *out, const Stage *stage, bool notes)
{
    bool first = true;
    for (const StageLine *line = stage->lines; line < stage->lines + stage->count; line++) {
        if (line_is_note(line) != notes)
            continue;
        if (first && notes)
            fputc('\n', out);
        first = false;
        wrap_print(out, line->phrase.text, 3, PROSE_WIDTH);
    }
}

void walk_write(FILE *out, const Walk *walk)
{
    fprintf(out, "%s\n", walk->heading.text);
    for (int index = 0; index < walk_stage_count(walk); index++) {
        const Stage stage = walk_stage(walk, index);
        fprintf(out, "\n%d  %s\n", index + 1, walk_stage_title(walk, index));
        write_lines(out, &stage, false);
        write_lines(out, &stage, true);
    }
}
