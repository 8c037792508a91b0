#include "app/rerun/study.h"

#include "app/rerun/staged_program.h"
#include "base/file_name.h"
#include "base/memory.h"
#include "judge/mend/proposals.h"
#include "read/code/instrument.h"
#include "run/probes/descriptors.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    const Rerun *rerun;
    HitFacts facts;
} Task;

typedef struct {
    volatile int64_t frames; /* carom reads this while the worker runs */
    Listing listing;
    Mends mends;
} StudyResult;

typedef struct {
    Task task;
    StudyResult *result;
    ProbedRun run;
    Code code;
    Recording recording;
} Recorder;

HitFacts study_facts_of(const Feed *feed, const JudgedHit *judged)
{
    const Hit *hit = &judged->hit;
    const TraceResult *result = &feed->result;
    const PartnerKind kind = hit->partner.kind;
    HitFacts facts = {
        .frame = judged->frame,
        .partner = hit->partner,
        .obstacle = judged->obstacle,
        .box = result->has_box ? result->stated.settings.world.box : result->guessed_box,
        .has_masses = frames_contents(feed->reader)->has_masses,
        .suspicion = judged->counts ? SUSPECT_FAULT : SUSPECT_SLIP,
        .fault = judged->counts ? (FaultId)judged->judgement.cause->fault : FAULT_UNJUDGED,
        .stated_e = result->stated.e[kind != PARTNER_BALL],
        .likely_e = kind == PARTNER_NONE ? NAN : result->inferred.e[kind]};
    for (int i = 0; i < hit_balls(hit); i++) {
        facts.ids[i] = (BallId)strtoul(hit->ids[i].text, NULL, 10);
        facts.balls[i] = hit->logged.before[i];
    }
    if (kind == PARTNER_BALL)
        facts.partner = BALL_PARTNER(facts.ids[1]);
    return facts;
}

/* ---- In the worker ---- */

/* Returns the text that the program would run without the study. The caller frees it. */
static char *read_source(SourceGiver giver, const char *path, size_t *size)
{
    char *text = NULL;
    FILE *out = memory_require(open_memstream(&text, size));
    if (giver.write)
        giver.write(giver.context, path, out);
    fclose(out);
    if (*size > 0)
        return text;
    free(text);
    return code_read_bytes(path, LARGEST_PAGE, size);
}

static void write_instrumented(void *context, const char *path, FILE *out)
{
    Recorder *recorder = context;
    const CodeFile *file = code_find(&recorder->code, path);
    if (!file) {
        size_t size = 0;
        char *text = read_source(recorder->task.rerun->launch.sources, path, &size);
        file = code_add(&recorder->code, path, text, size);
    }
    if (file->tokens)
        instrument_write(out, file);
}

static bool take_line(void *context, const char *line)
{
    Recorder *recorder = context;
    if (strncmp(line, CODE_LINE, strlen(CODE_LINE)) == 0) {
        char *copy = memory_require(strdup(line + strlen(CODE_LINE)));
        recording_add(&recorder->recording, &recorder->code.store, copy);
        free(copy);
    }
    recorder->result->frames = recorder->run.read;
    return recorder->run.read < OWN_FRAMES || recorder->run.read <= recorder->task.facts.frame + 1;
}

/* The frames before and after the hit show which statements run in every frame. */
static void record(Recorder *recorder)
{
    ProbedRun *run = &recorder->run;
    const HitFacts *facts = &recorder->task.facts;
    const BallId second = facts->ids[facts->partner.kind == PARTNER_BALL];
    for (int64_t frame = facts->frame - 1; frame <= facts->frame + 1; frame++)
        child_send(run->child,
                   phrase("%" PRId64 " record %" PRIu32 " %" PRIu32, frame, facts->ids[0], second));
    if (facts->is_staged) {
        StagedRun *shots = memory_new(1, sizeof *shots);
        staged_program_run(run, shots);
        free(shots);
        return;
    }
    char *text =
        probed_run_frames(run, facts->frame > OWN_FRAMES ? facts->frame : OWN_FRAMES, OWN_FRAMES);
    run->fields = velocity_fields_find(text, run->rerun->columns);
    free(text);
    free(probed_run_frames(run, 1, 0));
}

static void take_fields(HitFacts *facts, const VelocityFields *fields)
{
    facts->formula = fields->layout.formula;
    facts->names[ROLE_X] = phrase("x");
    facts->names[ROLE_Y] = phrase("y");
    facts->names[ROLE_VX] = fields->names[0];
    facts->names[ROLE_VY] = fields->names[1];
    facts->names[ROLE_MASS] = fields->mass;
    if (facts->formula.kind == VELOCITY_SCALED)
        facts->names[ROLE_SPEED] = fields->layout.speed_source;
}

static Phrase hindrance_of(const Recorder *recorder)
{
    const Recording *recording = &recorder->recording;
    if (*recorder->code.passed_over.text)
        return phrase("the hit may be handled in %s, which is a library, a bundle or minified",
                      quoted(recorder->code.passed_over.text).text);
    if (recording->count == 0 || recording->frames[0].watched_count == 0)
        return phrase("a second run of the program did not have these balls in that frame");
    return phrase("no statement in your own files handles this hit. A library may do that");
}

static void make_listing(Recorder *recorder, Listing *listing)
{
    take_fields(&recorder->task.facts, &recorder->run.fields);
    Excerpt *excerpt = excerpt_cut(&recorder->recording, &recorder->task.facts);
    if (!excerpt) {
        listing->hindrance = hindrance_of(recorder);
        return;
    }
    Replay *replay = replay_create(excerpt, &recorder->code.store);
    Goal *goal = goal_create(replay);
    Blame blame = blame_find(goal);
    listing_make(listing, goal, &blame);
    proposals_make(&recorder->result->mends, goal, &blame);
    free(blame.list.items);
    goal_destroy(goal);
    replay_destroy(replay);
    free(excerpt);
}

static void study_hit(const void *task, int lifeline, void *result)
{
    Recorder recorder = {*(const Task *)task, .result = result};
    Rerun rerun = *recorder.task.rerun;
    recorder.result->listing.facts = recorder.task.facts;
    rerun.launch.sources = (SourceGiver){write_instrumented, &recorder};
    if (!probed_run_start(&recorder.run, &rerun, recorder.task.facts.is_staged, lifeline)) {
        recorder.result->listing.hindrance = phrase("the program could not be started again");
        return;
    }
    recorder.run.on_line = take_line;
    recorder.run.context = &recorder;
    record(&recorder);
    child_end_control(recorder.run.child); /* the program ends while carom thinks */
    make_listing(&recorder, &recorder.result->listing);
    probed_run_end(&recorder.run);
    recording_free(&recorder.recording);
    code_free(&recorder.code);
}

/* ---- In carom ---- */

Study *study_start(const Rerun *rerun, const HitFacts *facts)
{
    Study *study = memory_new(1, sizeof *study);
    study->worker = worker_start(study_hit, &(Task){rerun, *facts}, sizeof(StudyResult));
    return study;
}

int64_t study_progress(const Study *study)
{
    return ((const StudyResult *)study->worker.result)->frames;
}

const Listing *study_finish(Study *study)
{
    Listing *listing = &((StudyResult *)study->worker.result)->listing;
    if (study->has_ended)
        return listing;
    study->has_ended = true;
    if (!worker_await(&study->worker)) {
        listing->step_count = listing->file_count = 0;
        ((StudyResult *)study->worker.result)->mends.count = 0;
        listing->hindrance = phrase("the recording was interrupted");
    }
    for (size_t i = 0; i < listing->file_count; i++) {
        const char *shorter = file_name_from_here(listing->files[i]);
        memmove(listing->files[i], shorter, strlen(shorter) + 1);
    }
    return listing;
}

const Listing *study_listing(const Study *study)
{
    return &((const StudyResult *)study->worker.result)->listing;
}

const Mends *study_mends(const Study *study)
{
    return &((const StudyResult *)study->worker.result)->mends;
}

void study_end(Study *study)
{
    if (!study)
        return;
    worker_kill(&study->worker);
    worker_end(&study->worker);
    free(study);
}
