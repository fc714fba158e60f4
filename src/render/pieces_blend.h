/* The last step for a painted batch. For kernels. */
#ifndef BRZ_RENDER_PIECES_BLEND_H
#define BRZ_RENDER_PIECES_BLEND_H

#include "render/paint.h"

#include "render/blend.h"

/* Batches are narrow and tall, so that little is wasted beside a thin piece. */
enum { BRZ_PIECE_PITCH = 8, BRZ_PIECE_ROWS = BRZ_BATCH / BRZ_PIECE_PITCH };

/* The tile's pixels under item `item` of a batch. */
BRZ_INLINE wpixels w_batch_pixels(const brz_paint *paint, const brz_fragments *fragments,
                                  brz_tile *tile, int item)
{
    int corner = (fragments->y - tile->rect.top) * BRZ_TILE + fragments->x - tile->rect.left;
    return (wpixels){tile, brz_batch_pixel(corner, BRZ_PIECE_PITCH, item), BRZ_PIECE_PITCH,
                     tile->has_edges && paint->material->depth_test, paint->frame->transparent};
}

/* Applies the soft and fog fades, blends, and writes depth if the material does. */
#define brz_blend_batch BRZ_KERNEL(brz_blend_batch)
void brz_blend_batch(const brz_paint *paint, const brz_fragments *fragments,
                     const brz_painted *painted, brz_tile *tile);

#endif
