#include "app/output/progress.h"

#include "app/output/output.h"
#include "base/clock.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { LINE_WIDTH = 72 };

static const double DELAY = 2, INTERVAL = 0.25;

Progress progress_start(void)
{
    return (Progress){isatty(STDERR_FILENO), isatty(STDOUT_FILENO), false, clock_now() + DELAY};
}

bool progress_is_due(const Progress *progress)
{
    return progress->enabled && clock_now() >= progress->due;
}

void progress_show(Progress *progress, Phrase text)
{
    if (!progress->enabled)
        return;
    fprintf(output_stderr(), "\rcarom: %-*s", LINE_WIDTH - (int)strlen("carom: "), text.text);
    progress->showing = true;
    progress->due = clock_now() + INTERVAL;
}

void progress_before_output(Progress *progress)
{
    if (!progress->enabled || !progress->shares_screen)
        return;
    progress_erase(progress);
    progress->due = clock_now() + DELAY;
}

void progress_erase(Progress *progress)
{
    if (progress->showing)
        fprintf(output_stderr(), "\r%*s\r", LINE_WIDTH, "");
    progress->showing = false;
}
