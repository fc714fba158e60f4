/* What materials and post passes alike hand to their programs. */
#ifndef BRZ_RENDER_PROGRAM_BATCH_H
#define BRZ_RENDER_PROGRAM_BATCH_H

#include "render/frame.h"
#include "shader/machine.h"

/* Sets all that a batch has for the whole frame. `pitch` is 8 or 16. */
void brz_program_batch_begin(brz_program_batch *batch, const brz_frame *frame, int pitch);

/* (x, y) is its first pixel. */
static inline void brz_program_batch_place(brz_program_batch *batch, int x, int y, int count)
{
    batch->count = count;
    batch->values[BRZ_IN_CORNER] = (float)x;
    batch->values[BRZ_IN_CORNER + 1] = (float)y;
}

/* For the place that brz_machine_run gave. Returns false. */
bool brz_report_endless_loop(const char *place, brz_error *error);

#endif
