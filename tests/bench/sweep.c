/* make sweep: many awkward scenes, each run to its end. Usage: sweep COUNT [FIRST_SEED [BUDGET]] */
#include "support/awkward.h"
#include "term/clock.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char *argv[])
{
    const uint64_t count = argc > 1 ? strtoull(argv[1], NULL, 10) : 1000;
    const uint64_t first = argc > 2 ? strtoull(argv[2], NULL, 10) : 0;
    const Budget budget = argc > 3 ? strtoll(argv[3], NULL, 10) : 4000000000;
    setvbuf(stdout, NULL, _IOLBF, 0);
    size_t ended[ENDED_BROKEN + 1] = {0};
    double slowest = 0;
    for (uint64_t seed = first; seed < first + count; seed++) {
        const double start = clock_now();
        const Ended end = awkward_run(seed, budget);
        ended[end]++;
        slowest = larger(slowest, clock_now() - start);
        if (end == ENDED_AT_LIMIT || end == ENDED_OUT_OF_BUDGET)
            printf("seed %llu: %s\n", (unsigned long long)seed,
                   end == ENDED_AT_LIMIT ? "the limit on contacts at one instant" : "still going");
    }
    printf("%zu valid, %zu jams, %zu at the limit, %zu still going, %zu broken; slowest %.1f s\n",
           ended[ENDED_VALID], ended[ENDED_IN_JAM], ended[ENDED_AT_LIMIT],
           ended[ENDED_OUT_OF_BUDGET], ended[ENDED_BROKEN], slowest);
    return ended[ENDED_BROKEN] + ended[ENDED_OUT_OF_BUDGET] > 0;
}
