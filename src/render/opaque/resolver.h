/* Adds shaded spots to a tile, each by its share of its pixel. For kernels. */
#ifndef BRZ_RENDER_OPAQUE_RESOLVER_H
#define BRZ_RENDER_OPAQUE_RESOLVER_H

#include "render/opaque/spots.h"

typedef struct brz_resolver {
    brz_tile_surroundings around;
    const brz_frame *frame;
    brz_coverage *coverage;
    brz_tile *tile;
    brz_air *air;
    int surface; /* the one being lit */
    brz_spots spots;
    BRZ_ALIGNED float share[BRZ_BLOCK_PIXELS];
    BRZ_ALIGNED brz_air_pixels glow;
} brz_resolver;

static inline int brz_tile_pixel(const brz_tile *tile, brz_rect block, int pixel)
{
    return (block.top - tile->rect.top + pixel / BRZ_BLOCK) * BRZ_TILE + block.left -
           tile->rect.left + pixel % BRZ_BLOCK;
}

BRZ_INLINE void w_dim_by_fog(brz_resolver *job)
{
    brz_spots *spots = &job->spots;
    BRZ_EACH_WIDE (i, job->frame->snapshot->fogs.count ? spots->count : 0) {
        wfloat kept = w_at_least(1.0f - w_load(job->glow[BRZ_AIR_LOSS] + i), 0);
        w3_store(spots->color, i, w3_scale(w3_load(spots->color, i), kept));
        if (job->frame->transparent)
            w_store(spots->transmittance + i, w_load(spots->transmittance + i) * kept);
    }
}

/* Adds spots `i` on, by their shares, to as many pixels of the tile from `at` on. */
BRZ_INLINE void w_merge(brz_resolver *job, int i, int at, wfloat share)
{
    brz_tile *tile = job->tile;
    const brz_spots *spots = &job->spots;
    wfloat depth = w_load(spots->depth + i);
    wmask shows = w_positive(share); /* the other lanes are left over from some other block */
    wvec3 color = w3_select(shows, w3_scale(w3_load(spots->color, i), share), (wvec3){0});
    w3_store(tile->color, at, w3_add(w3_load(tile->color, at), color));
    w_store(tile->depth + at, w_max(w_keep(shows, depth), w_load(tile->depth + at)));
    if (job->air)
        w3_store(tile->glow, at,
                 w3_add(w3_load(tile->glow, at),
                        w3_select(shows, w3_scale(w3_load(job->glow, i), share), (wvec3){0})));
    wfloat transmittance = w_load(spots->transmittance + i) * share;
    if (job->frame->transparent)
        w_store(tile->transmittance + at, w_load(tile->transmittance + at) + transmittance);
    if (tile->has_edges) {
        wmask nearest = shows & w_less(depth, w_load(tile->edge_depth + at));
        w_store(tile->edge_depth + at, w_select(nearest, depth, w_load(tile->edge_depth + at)));
        w_store(tile->edge_share + at, w_select(nearest, share, w_load(tile->edge_share + at)));
        w3_store(tile->edge_color, at, w3_select(nearest, color, w3_load(tile->edge_color, at)));
        if (job->frame->transparent)
            w_store(tile->edge_transmittance + at,
                    w_select(nearest, transmittance, w_load(tile->edge_transmittance + at)));
    }
}

/* A surface's samples in some pixels. It is lit at their mean, because a pixel's centre can lie
   inside the block next to it. */
typedef struct wsamples {
    wfloat count, x, y; /* the last two are sums */
} wsamples;

BRZ_INLINE void w_add_sample(wsamples *sum, const brz_coverage *coverage, int sample, wmask seen)
{
    sum->count += w_keep(seen, w_splat(1));
    sum->x += w_keep(seen, w_splat(coverage->pattern[sample][0] / 16.0f));
    sum->y += w_keep(seen, w_splat(coverage->pattern[sample][1] / 16.0f));
}

/* Shades and adds all of a sampled block but the sky, pixel by pixel. Its samples are used up. */
#define brz_resolve_scattered BRZ_KERNEL(brz_resolve_scattered)
void brz_resolve_scattered(brz_resolver *job, unsigned block);

#endif
