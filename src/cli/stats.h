/* A batch's time by stage, on standard error. */
#ifndef BRZ_CLI_STATS_H
#define BRZ_CLI_STATS_H

#include "output/batch.h"

void cli_print_stats(const brz_batch *batch);
void cli_send_stats(const brz_batch *batch); /* as JSON */

#endif
