/* What a batch did, on standard error. */
#ifndef BRZ_CLI_SUMMARY_H
#define BRZ_CLI_SUMMARY_H

#include "output/batch.h"

void cli_print_summary(const brz_batch *batch, double seconds, bool stopped);
void cli_send_summary(const brz_batch *batch, double seconds, bool stopped); /* as JSON */

#endif
