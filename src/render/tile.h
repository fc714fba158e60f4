/* A tile's pixels while it is being drawn: planar floats that stay in the core's cache. */
#ifndef BRZ_RENDER_TILE_H
#define BRZ_RENDER_TILE_H

#include "base/isa.h"
#include "light/viewport.h"

enum {
    BRZ_TILE_BLOCKS = BRZ_TILE / BRZ_BLOCK,
    BRZ_BLOCKS = BRZ_TILE_BLOCKS * BRZ_TILE_BLOCKS, /* block x + 4y is x across and y down */
    /* Whatever blends is cut into runs of 8×2 pixels, so little is wasted beside a thin shape. */
    BRZ_RUN_WIDTH = 8,
    BRZ_RUN_HEIGHT = 2,
    BRZ_RUN_PIXELS = BRZ_RUN_WIDTH * BRZ_RUN_HEIGHT,
    /* A run may start at any pixel, and then reaches past the tile. */
    BRZ_PLANE = BRZ_TILE * (BRZ_TILE + 2) + BRZ_MAX_LANES,
};

/* Pixel (x, y) of the tile is item y·BRZ_TILE + x of each plane. */
typedef struct brz_tile {
    brz_rect rect;                              /* in the picture, and cut to it */
    BRZ_ALIGNED float color[3][BRZ_PLANE];      /* premultiplied */
    BRZ_ALIGNED float transmittance[BRZ_PLANE]; /* kept only if the background is transparent */
    BRZ_ALIGNED float depth[BRZ_PLANE];         /* of the farthest opaque surface in the pixel */

    /* Where an antialiased edge crosses a pixel, its nearest surface is also kept on its own, so
       that a particle between the two is hidden by just that share. Valid if `has_edges`. */
    bool has_edges;
    bool out_of_order; /* it has edges, and brz_bins_list is not strictly far to near */
    BRZ_ALIGNED float edge_depth[BRZ_PLANE], edge_share[BRZ_PLANE];
    /* Times the share, as they are in the pixel's own. */
    BRZ_ALIGNED float edge_color[3][BRZ_PLANE], edge_transmittance[BRZ_PLANE];

    float nearest[BRZ_BLOCKS], farthest[BRZ_BLOCKS]; /* the range of opaque depths in each block */

    BRZ_ALIGNED float glow[3][BRZ_PLANE]; /* haze and fog; valid if the frame has any */
    struct brz_tile_lights *lights;
} brz_tile;

#endif
