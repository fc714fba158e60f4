#include "base/stopwatch.h"

#include <omp.h>
#include <string.h>

static bool running;
static double seconds[BRZ_TIMED_STAGES][2];

static _Thread_local brz_account current;
static _Thread_local double since;

void brz_stopwatch_start(void)
{
    memset(seconds, 0, sizeof seconds);
    running = true;
}

double brz_stopwatch_seconds(brz_account account)
{
    return seconds[account.stage][account.spread];
}

brz_account brz_charge(brz_account account)
{
    if (!running)
        return (brz_account){0};
    const brz_account before = current;
    const double now = omp_get_wtime();
    if (before.stage != BRZ_UNTIMED) {
#pragma omp atomic
        seconds[before.stage][before.spread] += now - since;
    }
    current = account;
    since = now;
    return before;
}
