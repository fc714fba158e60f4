#ifndef BRZ_CLI_SWEEP_H
#define BRZ_CLI_SWEEP_H

#include "cli/command.h"
#include "output/batch.h"

/* Adds a job for each input and each combination of the sweeps' values. A sweep is
   "PATH=VALUE,VALUE,...", where a value may be a range: 1..8, 1-8 or 0..1:0.25. */
bool cli_add_jobs(brz_batch *batch, int count, char **inputs, const cli_texts *sweeps,
                  brz_error *error);

#endif
