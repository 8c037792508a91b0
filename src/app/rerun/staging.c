#include "app/rerun/staging.h"

#include "app/rerun/staged_program.h"
#include "app/rerun/worker.h"
#include "base/memory.h"

#include <stdlib.h>

struct Staging {
    Worker worker; /* its result is a StagedRun */
    StagedResult *result;
};

static void stage(const void *rerun, int lifeline, void *result)
{
    StagedRun *run = result;
    ProbedRun program;
    if (!probed_run_start(&program, rerun, true, lifeline)) {
        run->hindrance = phrase("the program could not be started again");
        return;
    }
    staged_program_run(&program, run);
    probed_run_end(&program);
}

Staging *staging_start(const Stream *stream, const Config *config)
{
    if (!stream_is_probed(stream) || config->check.no_staging)
        return NULL;
    const Rerun rerun = rerun_of(stream, config);
    Staging *staging = memory_new(1, sizeof *staging);
    staging->worker = worker_start(stage, &rerun, sizeof(StagedRun));
    return staging;
}

const StagedResult *staging_finish(Staging *staging, const Feed *watched)
{
    if (!staging || watched->most_balls < 2)
        return NULL;
    StagedRun *run = staging->worker.result;
    if (!worker_await(&staging->worker)) {
        run->count = run->failed_shot = 0;
        run->hindrance = phrase("the second run of the program was interrupted");
    }
    staging->result = staged_judge(run, &watched->result);
    return staging->result;
}

void staging_end(Staging *staging)
{
    if (!staging)
        return;
    staged_result_destroy(staging->result);
    worker_end(&staging->worker);
    free(staging);
}
