/* From the OUTPUT on the command line to each job's files. */
#ifndef BRZ_OUTPUT_TARGET_H
#define BRZ_OUTPUT_TARGET_H

#include "output/batch.h"

#define BRZ_DEFAULT_FOLDER "out"

/* Sets the batch's target and the jobs' paths. Fails if two jobs would write the same file. */
bool brz_target_resolve(brz_batch *batch, brz_error *error);

/* The job's output as a user would write it: "out/fire/fire_####.png", or its only file. */
char *brz_target_describe(brz_arena *arena, const brz_render_job *job);

#endif
