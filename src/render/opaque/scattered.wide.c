/* Blocks with many surfaces, or curved ones. They are peeled in layers of at most one surface to a
   pixel, and each layer is shaded as one list. */
#include "render/opaque/resolver.h"

/* Moves each spot's results to its pixel's place, so that they can be merged as a block. Spots are
   in order of pixel, so none is overwritten before it has moved. */
static void spread_out(float *values, const int32_t *pixels, int count)
{
    for (int i = count - 1; i >= 0 && pixels[i] != i; i--)
        values[pixels[i]] = values[i];
}

/* Shades the spots listed so far, at most one for each pixel. */
static void shade_listed(brz_resolver *job, int count)
{
    brz_spots *spots = &job->spots;
    spots->count = BRZ_PADDED(count);
    for (int i = count, last = count - 1; i < spots->count; i++) {
        spots->surface[i] = spots->surface[last], spots->pixel[i] = spots->pixel[last];
        spots->x[i] = spots->x[last], spots->y[i] = spots->y[last],
        spots->depth[i] = spots->depth[last];
    }
    for (int i = 0; i < count; i++) {
        brz_surface *surface = &job->coverage->surfaces.items[spots->surface[i]];
        if (!surface->described) /* most are, and this spares the call */
            brz_surface_describe(job->frame, surface);
    }
    brz_shade_scattered(&job->around, spots);
    if (job->air) {
        brz_air_to_depths(job->air, spots->block, spots->count, spots->pixel, spots->x, spots->y,
                          spots->depth, job->glow);
        w_dim_by_fog(job);
    }
    for (int c = 0; c < 3; c++) {
        spread_out(spots->color[c], spots->pixel, count);
        spread_out(job->glow[c], spots->pixel, job->air ? count : 0);
    }
    spread_out(spots->depth, spots->pixel, count);
    spread_out(spots->transmittance, spots->pixel, job->frame->transparent ? count : 0);
    BRZ_EACH_WIDE (i, BRZ_BLOCK_PIXELS)
        if (w_any(w_positive(w_load(job->share + i))))
            w_merge(job, i, brz_tile_pixel(job->tile, spots->block, i), w_load(job->share + i));
}

/* Takes, for each pixel, the first surface among its samples that has not been taken, and marks
   that surface's samples as sky. Returns how many pixels had one. */
static int list_layer(brz_resolver *job, unsigned block)
{
    brz_coverage *coverage = job->coverage;
    const brz_camera *camera = &job->frame->view.camera;
    brz_spots *spots = &job->spots;
    int samples = coverage->samples, count = 0;
    BRZ_EACH_WIDE (i, BRZ_BLOCK_PIXELS) {
        wint surface = wi_splat(BRZ_SKY);
        for (int sample = samples - 1; sample >= 0; sample--) {
            wint seen = wi_load(coverage->seen[block * samples + sample] + i);
            surface = wi_select(wi_equal(seen, wi_splat(BRZ_SKY)), surface, seen);
        }
        wmask found = ~wi_equal(surface, wi_splat(BRZ_SKY));
        wsamples taken = {0};
        wfloat nearness = {0};
        for (int sample = 0; sample < samples && w_any(found); sample++) {
            int32_t *seen = coverage->seen[block * samples + sample] + i;
            wmask same = found & wi_equal(wi_load(seen), surface);
            w_add_sample(&taken, coverage, sample, same);
            nearness += w_keep(same, w_load(coverage->nearness[block * samples + sample] + i));
            wi_store(seen, wi_select(same, wi_splat(BRZ_SKY), wi_load(seen)));
        }
        w_store(job->share + i, taken.count * (1.0f / samples));
        wfloat inverse = 1.0f / w_at_least(taken.count, 1), x, y;
        w_block_pixels(&job->frame->view, spots->block, i, &x, &y);
        x += taken.x * inverse, y += taken.y * inverse;
        wfloat depth = w_nearness(camera, nearness * inverse);
        unsigned lanes = w_bits(found);
        wi_store_chosen(spots->pixel + count, lanes, wi_lanes() + i);
        wi_store_chosen(spots->surface + count, lanes, surface);
        wi_store_chosen(spots->x + count, lanes, (wint)x);
        wi_store_chosen(spots->y + count, lanes, (wint)y);
        wi_store_chosen(spots->depth + count, lanes, (wint)depth);
        count += __builtin_popcount(lanes);
    }
    return count;
}

void brz_resolve_scattered(brz_resolver *job, unsigned block)
{
    brz_coverage *coverage = job->coverage;
    brz_spots *spots = &job->spots;
    spots->block = brz_block_rect(coverage->rect, block);
    spots->shared = NULL;
    spots->surfaces = coverage->surfaces.items;
    for (int count; (count = list_layer(job, block)) > 0;)
        shade_listed(job, count);
}
