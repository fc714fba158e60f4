/* What a batch shows on standard error while it runs, and when it ends. */
#ifndef BRZ_CLI_PROGRESS_H
#define BRZ_CLI_PROGRESS_H

#include "output/batch.h"

/* The names, in the order of the enum. */
#define CLI_PROGRESS_NAMES "bar", "lines", "json", "none"
typedef enum cli_progress_style { CLI_BAR, CLI_LINES, CLI_JSON, CLI_SILENT } cli_progress_style;

/* Starts the clock. */
void cli_progress_reset(cli_progress_style style);

/* When the batch has been planned. */
void cli_progress_begin(const brz_batch *batch);

/* For a brz_batch_listener. */
void cli_progress_failed(const brz_render_job *job);
void cli_progress_simulating(const brz_render_job *job, double time, double goal);
void cli_progress_rendered(const brz_render_job *job, int frame);

void cli_progress_end(const brz_batch *batch, bool stopped);

#endif
