/* Hiding fragments behind a tile's opaque surfaces, and blending the rest into it. For kernels. */
#ifndef BRZ_RENDER_BLEND_H
#define BRZ_RENDER_BLEND_H

#include "base/wide_maths.h"
#include "render/tile.h"

/* A vector's worth of a run's pixels. */
typedef struct wpixels {
    brz_tile *tile;
    int at;            /* the first one's index in a plane */
    bool edges;        /* tile->has_edges, or false if the fragments are in front of everything */
    bool covers_edges; /* what is drawn later may lie behind these fragments */
    bool transparent;
} wpixels;

/* The index of a run's pixel, in rows `stride` long in which the run starts at `start`. */
BRZ_INLINE int brz_run_pixel(int start, int stride, unsigned pixel)
{
    return start + (int)(pixel / BRZ_RUN_WIDTH * stride + pixel % BRZ_RUN_WIDTH);
}

/* The columns and rows, within their run, of its pixels from `first` on. */
BRZ_INLINE void w_run_offsets(int first, wfloat *column, wfloat *row)
{
    wuint pixel = (wuint)(wi_lanes() + first);
    *column = w_from_int((wint)(pixel % BRZ_RUN_WIDTH));
    *row = w_from_int((wint)(pixel / BRZ_RUN_WIDTH));
}

BRZ_INLINE wfloat w_read(wpixels pixels, const float *plane)
{
    return w_load_rows(plane + pixels.at, BRZ_RUN_WIDTH, BRZ_TILE);
}

BRZ_INLINE void w_write(wpixels pixels, float *plane, wfloat value)
{
    w_store_rows(plane + pixels.at, BRZ_RUN_WIDTH, BRZ_TILE, value);
}

/* A plane of the edge surface, where that surface is in front of `depth`, and 0 elsewhere. */
BRZ_INLINE wfloat w_read_edge(wpixels pixels, const float *plane, wfloat depth)
{
    return w_keep(w_at_most(w_read(pixels, pixels.tile->edge_depth), depth), w_read(pixels, plane));
}

/* Where some of the pixel shows a fragment at `depth`. */
BRZ_INLINE wmask w_in_front(wpixels pixels, wfloat depth)
{
    return w_less(depth, w_read(pixels, pixels.tile->depth));
}

/* What the edge surface put in the plane stays whole, if it is in front. */
BRZ_INLINE void w_blend_plane(wpixels pixels, float *plane, const float *edge_plane, wfloat depth,
                              wfloat source, wfloat keep)
{
    wfloat value = w_read(pixels, plane) * keep + source;
    if (pixels.edges)
        value += w_read_edge(pixels, edge_plane, depth) * (1.0f - keep);
    w_write(pixels, plane, value);
}

/* Keeps the edge surface's planes in step with the pixel's, where fragments are in front of it. */
BRZ_INLINE void w_cover_edge(wpixels pixels, wfloat depth, wvec3 source, wvec3 keep,
                             wfloat keep_transmittance)
{
    brz_tile *tile = pixels.tile;
    wfloat edge_depth = w_read(pixels, tile->edge_depth);
    wmask over = w_less(depth, edge_depth) & w_in_front(pixels, edge_depth);
    if (!w_any(over))
        return;
    float *const planes[] = {tile->edge_color[0], tile->edge_color[1], tile->edge_color[2],
                             tile->edge_transmittance};
    const wfloat added[] = {source.x, source.y, source.z, w_splat(0)};
    const wfloat kept[] = {keep.x, keep.y, keep.z, keep_transmittance};
    BRZ_UNROLL
    for (int c = 0; c < 4; c++) {
        wfloat old = w_read(pixels, planes[c]);
        w_write(pixels, planes[c],
                w_select(over, old * kept[c] + added[c] * w_read(pixels, tile->edge_share), old));
    }
}

/* image = image·keep + source, in the share of each pixel that is behind `depth`. Lanes that are
   not w_in_front, or not covered, must have source 0 and keep 1, which changes nothing. */
BRZ_INLINE void w_blend(wpixels pixels, wfloat depth, wvec3 source, wvec3 keep,
                        wfloat keep_transmittance)
{
    brz_tile *tile = pixels.tile;
    if (pixels.covers_edges)
        w_cover_edge(pixels, depth, source, keep, keep_transmittance);
    if (pixels.edges)
        source = w3_scale(source, 1.0f - w_read_edge(pixels, tile->edge_share, depth));
    w_blend_plane(pixels, tile->color[0], tile->edge_color[0], depth, source.x, keep.x);
    w_blend_plane(pixels, tile->color[1], tile->edge_color[1], depth, source.y, keep.y);
    w_blend_plane(pixels, tile->color[2], tile->edge_color[2], depth, source.z, keep.z);
    if (pixels.transparent)
        w_blend_plane(pixels, tile->transmittance, tile->edge_transmittance, depth, w_splat(0),
                      keep_transmittance);
}

/* What distance fog leaves of a fragment this far from the eye. */
BRZ_INLINE wfloat w_fog_fade(const brz_distance_fog *fog, wfloat distance)
{
    return w_saturate((fog->end - distance) * (1 / (fog->end - fog->start)));
}

/* One channel of what is behind `depth`, for blends that are not linear in it. */
BRZ_INLINE wfloat w_backdrop(wpixels pixels, int channel, wfloat depth)
{
    wfloat color = w_read(pixels, pixels.tile->color[channel]);
    if (!pixels.edges)
        return color;
    return (color - w_read_edge(pixels, pixels.tile->edge_color[channel], depth)) /
           w_at_least(1.0f - w_read_edge(pixels, pixels.tile->edge_share, depth), 1e-3f);
}

#endif
