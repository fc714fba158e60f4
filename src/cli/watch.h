#ifndef BRZ_CLI_WATCH_H
#define BRZ_CLI_WATCH_H

#include "output/batch.h"

/* Whether a file that the batch read, or found missing, is no longer as it was. Polling sees what
   notifications miss: editors that save by renaming, and network folders. */
bool cli_inputs_changed(const brz_batch *batch);

/* As above, but it looks at most ten times a second, and says false in between. */
bool cli_inputs_changed_lately(const brz_batch *batch);

/* Sleeps until the next look is due, or a signal comes. */
void cli_watch_pause(void);

#endif
