/* From a tile's coverage to its colours, depths and air. For kernels. */
#ifndef BRZ_RENDER_OPAQUE_H
#define BRZ_RENDER_OPAQUE_H

#include "render/opaque/resolver.h"

/* Fills the tile, whose rectangle and lights are set, and `has_edges` if they are wanted. Returns
   whether it has any glow. `job` is scratch memory, which starts from zeros. */
#define brz_draw_opaque BRZ_KERNEL(brz_draw_opaque)
bool brz_draw_opaque(brz_resolver *job, const brz_frame *frame, brz_coverage *coverage,
                     brz_tile *tile);

#endif
