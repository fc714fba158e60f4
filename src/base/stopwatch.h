/* Adds up the time that the process's threads spend in each stage. It is off until started, and
   then a call costs one test of a flag. */
#ifndef BRZ_BASE_STOPWATCH_H
#define BRZ_BASE_STOPWATCH_H

#include <stdbool.h>

typedef enum brz_timed_stage {
    BRZ_UNTIMED,
    BRZ_TIME_LOAD,
    BRZ_TIME_SIMULATE,
    BRZ_TIME_LIGHTS,
    BRZ_TIME_BIN,
    BRZ_TIME_TILES,
    BRZ_TIME_POST,
    BRZ_TIME_ENCODE,
    BRZ_TIME_WRITE,
    BRZ_TIMED_STAGES
} brz_timed_stage;

typedef struct brz_account {
    brz_timed_stage stage;
    bool spread; /* in a loop that other threads may join */
} brz_account;

/* Starts from zero. No other thread may be at work. */
void brz_stopwatch_start(void);
double brz_stopwatch_seconds(brz_account account);

/* From now on, this thread's time goes to `account`. Returns where it went before. */
brz_account brz_charge(brz_account account);

static inline brz_account brz_time_stage(brz_timed_stage stage)
{
    return brz_charge((brz_account){.stage = stage});
}

#endif
