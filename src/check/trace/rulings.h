/* Gives the incidents of a block their verdicts. Only examiner.c includes this. */
#ifndef CAROM_CHECK_TRACE_RULINGS_H
#define CAROM_CHECK_TRACE_RULINGS_H

#include "check/trace/trace_judge.h"

/* `first_frame` counts the frames before the block. */
void rulings_give(TraceJudge *examiner, const FrameContents *form, uint64_t first_frame);

#endif
