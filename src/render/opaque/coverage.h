/* Which opaque surface each sample of a tile sees. Most blocks see just one, and store no samples.
 */
#ifndef BRZ_RENDER_OPAQUE_COVERAGE_H
#define BRZ_RENDER_OPAQUE_COVERAGE_H

#include "render/opaque/surface.h"
#include "render/tile.h"

enum {

    BRZ_SKY = 0, /* the first surface */
    BRZ_FEW_SURFACES = 5,
    BRZ_PLANE_CACHE = 256,
};

typedef struct brz_block_coverage {
    bool sampled; /* otherwise surfaces[0] fills it */
    int count;    /* of the surfaces drawn in it, or past BRZ_FEW_SURFACES if too many to list */
    int surfaces[BRZ_FEW_SURFACES];
} brz_block_coverage;

typedef struct brz_coverage {
    brz_rect rect;
    int samples;
    const int8_t (*pattern)[2]; /* the samples, in sixteenths of a pixel from its centre */
    unsigned blocks_shown;      /* bits: those in the picture */
    BRZ_ARRAY(brz_surface) surfaces;
    brz_block_coverage blocks[BRZ_BLOCKS];
    BRZ_ALIGNED float centres[2][BRZ_BLOCKS];     /* of the blocks, from the picture's centre */
    BRZ_ALIGNED float least_nearness[BRZ_BLOCKS]; /* a lower bound for each block */
    int planes[BRZ_PLANE_CACHE]; /* surfaces of the world, by a hash of the plane */
    /* [block·samples + sample][pixel], for sampled blocks. */
    BRZ_ALIGNED float nearness[BRZ_BLOCKS * BRZ_MAX_SAMPLES][BRZ_BLOCK_PIXELS];
    BRZ_ALIGNED int32_t seen[BRZ_BLOCKS * BRZ_MAX_SAMPLES][BRZ_BLOCK_PIXELS];
} brz_coverage;

static inline brz_rect brz_block_rect(brz_rect tile, unsigned block)
{
    int left = tile.left + (int)(block % BRZ_TILE_BLOCKS) * BRZ_BLOCK;
    int top = tile.top + (int)(block / BRZ_TILE_BLOCKS) * BRZ_BLOCK;
    return (brz_rect){left, top, left + BRZ_BLOCK, top + BRZ_BLOCK};
}

/* The top left and bottom right blocks of the rectangle around some blocks, given as bits. */
static inline void brz_block_bounds(unsigned blocks, unsigned *first, unsigned *last)
{
    _Static_assert(BRZ_TILE_BLOCKS == 4, "a row of blocks is four bits");
    unsigned columns = (blocks | blocks >> 4 | blocks >> 8 | blocks >> 12) & 15;
    *first = __builtin_ctz(columns) + __builtin_ctz(blocks) / 4 * 4;
    *last = 31 - __builtin_clz(columns) + (31 - __builtin_clz(blocks)) / 4 * 4;
}

#define brz_rasterise BRZ_KERNEL(brz_rasterise)
void brz_rasterise(const brz_frame *frame, brz_rect tile, int samples, brz_coverage *coverage);

/* Makes the block a sampled one, if it is not yet. */
#define brz_split_into_samples BRZ_KERNEL(brz_split_into_samples)
void brz_split_into_samples(brz_coverage *coverage, unsigned block);

#endif
