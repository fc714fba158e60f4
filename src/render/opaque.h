/* From a tile's coverage to its colours, depths and air. For kernels. */
#ifndef BRZ_RENDER_OPAQUE_H
#define BRZ_RENDER_OPAQUE_H

#include "render/opaque/coverage.h"

/* Fills the tile, whose rectangle and lights are set, and `has_edges` if they are wanted. Returns
 * whether it has any glow. */
#define brz_draw_opaque BRZ_KERNEL(brz_draw_opaque)
bool brz_draw_opaque(const brz_frame *frame, brz_coverage *coverage, brz_tile *tile);

#endif
