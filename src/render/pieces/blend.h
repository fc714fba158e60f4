/* The last step for a painted batch. For kernels. */
#ifndef BRZ_RENDER_PIECES_BLEND_H
#define BRZ_RENDER_PIECES_BLEND_H

#include "render/paint.h"

#include "render/blend.h"

/* The tile's pixels under item `item` of a batch. */
BRZ_INLINE wpixels w_batch_pixels(const brz_material_paint *paint, const brz_fragments *fragments,
                                  brz_tile *tile, int item)
{
    int start = fragments->runs[(unsigned)item / BRZ_RUN_PIXELS];
    return (wpixels){tile, brz_run_pixel(start, BRZ_TILE, (unsigned)item % BRZ_RUN_PIXELS),
                     tile->has_edges, tile->has_edges, paint->frame->transparent};
}

/* Applies the soft and fog fades, blends, and writes depth if the material does. */
#define brz_blend_batch BRZ_KERNEL(brz_blend_batch)
void brz_blend_batch(const brz_material_paint *paint, const brz_fragments *fragments,
                     const brz_painted *painted, brz_tile *tile);

#endif
