#include "app/rerun/staged_program.h"

#include "base/memory.h"
#include "judge/estimate.h"
#include "judge/staged/shooting.h"
#include "physics/obstacle_map.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_OWN_ROUNDS = 6, /* how often carom waits OWN_FRAMES for a second ball */
    /* The commands that park all balls must fit into the pipe, since the probe may be busy. */
    MOST_STAGED_BALLS = 300
};

/* A shot ends when the gap to a third ball is less than this share of a ball's radius. */
static const double LEAST_GAP = 0.1;
/* The usual speed is this quantile of the speeds of the moving balls. */
static const double USUAL_SPEED_QUANTILE = 0.9;

typedef struct {
    ProbedRun *program;
    FrameContents *contents;
} StagedProgram;

/* ---- Shots ---- */

static void send_ball(const ProbedRun *program, const char *verb, BallId id, Vec2 pos, Vec2 vel)
{
    child_send(program->child, phrase("%" PRId64 " %s %" PRIu32 " %s %s %.180s", program->made,
                                      verb, id, number_rounded(pos.x, FIELD_DIGITS).text,
                                      number_rounded(pos.y, FIELD_DIGITS).text,
                                      velocity_fields_text(&program->fields, pos, vel).text));
}

static void park(void *context, BallId id, Vec2 pos, Vec2 vel)
{
    send_ball(((StagedProgram *)context)->program, "park", id, pos, vel);
}

/* Copies the shot's two balls from a frame. Returns false if one of them is missing, or if a third
 * ball is near. */
static bool take_pair(const Frame *frame, const Shot *shot, Ball pair[2])
{
    const FrameBall *end = frame->balls + frame->count;
    int found = 0;
    for (const FrameBall *each = frame->balls; each < end; each++) {
        if (each->id == shot->ids[0] || each->id == shot->ids[1]) {
            pair[each->id == shot->ids[1]] = each->ball;
            found++;
        }
    }
    for (const FrameBall *each = frame->balls; each < end && found == 2; each++)
        for (int i = 0; i < 2 && each->id != shot->ids[0] && each->id != shot->ids[1]; i++)
            if (ball_gap(&each->ball, &pair[i]) < LEAST_GAP * smaller(pair[i].r, each->ball.r))
                return false;
    return found == 2;
}

static bool play(void *context, PlayedShot *played)
{
    const StagedProgram *staged = context;
    ProbedRun *program = staged->program;
    const Shot *shot = &played->shot;
    for (int i = 0; i < 2; i++)
        send_ball(program, "put", shot->ids[i], shot->pos[i], shot->vel[i]);
    played->first_frame = program->made;
    char *text = probed_run_frames(program, shot->frames, shot->frames);
    FrameList frames = velocity_fields_read(&program->fields, text, staged->contents);
    while ((size_t)played->count < frames.count && played->count < shot->frames &&
           take_pair(&frames.items[played->count], shot, played->balls[played->count]))
        played->count++;
    frame_list_free(&frames);
    free(text);
    return !program->has_ended;
}

/* ---- The program's own motion ---- */

/* Fills in the speed, the step and the flags of `own`. */
static void measure_motion(const FrameList *frames, OwnMotion *own)
{
    double *speeds = memory_new(frames->count * own->count, sizeof *speeds);
    double *steps = memory_new(frames->count * own->count, sizeof *steps);
    size_t count = 0;
    own->whole_positions = own->whole_velocities = true;
    for (const Frame *frame = frames->items + 1; frame < frames->items + frames->count; frame++) {
        for (size_t i = 0; i < frame->count && i < frame[-1].count && i < own->count; i++) {
            const Ball *ball = &frame->balls[i].ball, *before = &frame[-1].balls[i].ball;
            if (frame->balls[i].id != frame[-1].balls[i].id || !ball_is_in_range(ball))
                continue;
            const double speed = vec2_length(ball->vel);
            const Vec2 move = vec2_sub(ball->pos, before->pos);
            own->has_rested |= speed == 0;
            own->whole_positions &= vec2_is_whole(move);
            own->whole_velocities &= vec2_is_whole(ball->vel);
            if (speed > 0 && vec2_length(move) > 0) {
                speeds[count] = speed;
                steps[count++] = vec2_length(move) / speed;
            }
        }
    }
    own->whole_positions &= count > 0;
    own->whole_velocities &= count > 0;
    own->speed = count > 0 ? estimate_quantile(speeds, count, USUAL_SPEED_QUANTILE) : 0;
    own->step = count > 0 ? estimate_quantile(steps, count, 0.5) : 0;
    free(steps);
    free(speeds);
}

/* Runs the program past its last input, and on until it has two balls. Returns the last frames. */
static FrameList run_by_itself(ProbedRun *program, FrameContents *contents)
{
    FrameList frames = {.count = 0};
    for (int round = 0; round < MOST_OWN_ROUNDS && !program->has_ended; round++) {
        char *text = probed_run_frames(program, OWN_FRAMES + (round == 0 ? program->last_input : 0),
                                       OWN_FRAMES);
        program->fields = velocity_fields_find(text, program->rerun->columns);
        frame_list_free(&frames);
        frames = velocity_fields_read(&program->fields, text, contents);
        free(text);
        if (frames.count > 0 && frames.items[frames.count - 1].count >= 2)
            break;
    }
    return frames;
}

/* Returns why no hit can be staged with the balls of this frame, or NULL. */
static const char *hindrance_in(const ProbedRun *program, const Frame *frame)
{
    if (frame->count < 2)
        return "the program did not start with two balls";
    if (frame->count > MOST_STAGED_BALLS)
        return "the program has too many balls to park";
    if (!program->fields.is_found)
        return "carom found no variables that hold a ball's velocity";
    for (const FrameBall *each = frame->balls; each < frame->balls + frame->count; each++)
        if (!(each->ball.r >= NUMBER_SMALLEST && each->ball.r <= NUMBER_LARGEST))
            return "a ball has no size";
    return program->directives.world.has_box ? NULL : "the program has no window";
}

/* ---- The whole run ---- */

/* Lets the program end. An error in its own code counts only if it came in a shot, while the two
 * balls were alone, and after they had flown freely. Any other error may be caused by staging. */
static void find_error(ProbedRun *program, StagedRun *run)
{
    const bool ended_early = program->has_ended;
    const bool has_crashed =
        probed_run_finish(program) && ended_early && child_has_crashed(program->child);
    for (size_t i = 0; i < run->count && run->failed_shot == 0; i++) {
        const PlayedShot *played = &run->shots[i];
        const int64_t from = played->first_frame + SHOT_FREE_FRAMES,
                      to = played->first_frame + played->count;
        const bool is_uncaught = child_has_uncaught_error(program->child, (uint64_t)to + 1) &&
                                 !child_has_uncaught_error(program->child, (uint64_t)from);
        if (is_uncaught || (has_crashed && program->read == to))
            run->failed_shot = i + 1;
        for (run->failed_frame = from; run->failed_frame < to; run->failed_frame++)
            if (child_has_uncaught_error(program->child, (uint64_t)run->failed_frame + 1))
                break;
    }
    if (run->failed_shot > 0) {
        Error note = {""};
        for (size_t seen = 0; child_next_note(program->child, &seen, &note);)
            if (strstr(note.message, "Uncaught "))
                break;
        snprintf(run->error, sizeof run->error, "%s",
                 has_crashed ? child_prints(program->child) : note.message);
        run->hindrance = (Phrase){""};
    } else if (ended_early) {
        run->hindrance = phrase("the second run of the program ended early");
    }
}

void staged_program_run(ProbedRun *program, StagedRun *run)
{
    FrameList frames = run_by_itself(program, &run->contents);
    const Frame *last = frames.count > 0 ? &frames.items[frames.count - 1] : &(Frame){.count = 0};
    const char *hindrance = hindrance_in(program, last);
    if (hindrance) {
        run->hindrance = phrase("%s", hindrance);
    } else {
        OwnMotion own = {directives_world(&program->directives), last->balls, last->count,
                         .has_fixed_speed = program->fields.has_fixed_speed};
        measure_motion(&frames, &own);
        obstacle_map_retain(own.world.obstacles);
        shooting_run(&own, (ShotPlayer){&(StagedProgram){program, &run->contents}, park, play},
                     run);
        obstacle_map_release(own.world.obstacles);
        find_error(program, run);
    }
    frame_list_free(&frames);
}
