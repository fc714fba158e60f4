#ifndef BRZ_SIM_SHAPES_H
#define BRZ_SIM_SHAPES_H

#include "sim/emitter.h"

/* Where each new particle starts and the way that it leaves, in the emitter's axes. */
#define brz_sample_shape BRZ_KERNEL(brz_sample_shape)
void brz_sample_shape(const brz_emitter *emitter, const brz_moments *moments,
                      const float *arc_shares, brz_lanes position[3], brz_lanes direction[3]);

#endif
