/* Plays staged hits (judge/staged/shot.h) in a probed program. It lets the program run by itself
 * for a moment, and learns which fields hold a ball's velocity. Then it turns each shot into
 * commands for the probe, and reads the frames that follow. */
#ifndef CAROM_APP_RERUN_STAGED_PROGRAM_H
#define CAROM_APP_RERUN_STAGED_PROGRAM_H

#include "app/rerun/probed_run.h"
#include "judge/staged/shot.h"

/* Plays all shots in a program that has just been started. `run` must start as zeros. */
void staged_program_run(ProbedRun *program, StagedRun *run);

#endif
