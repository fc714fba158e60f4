/* Each surface is shaded once for each pixel in which it shows, and weighted by its share of the
   samples. A block of few flat surfaces is shaded whole for each, so that light can use the
   lattice; the pixels of other blocks are gathered into lists and lit one by one. */
#include "render/opaque.h"

static void fill_block(const brz_tile *tile, brz_rect block, float *plane, float value)
{
    BRZ_EACH_WIDE (i, BRZ_BLOCK_PIXELS)
        w_store(plane + brz_tile_pixel(tile, block, i), w_splat(value));
}

static void copy_block(const brz_tile *tile, brz_rect block, float *plane, const float *values)
{
    plane += brz_tile_pixel(tile, block, 0);
    BRZ_UNROLL
    for (int row = 0; row < BRZ_BLOCK; row++)
        BRZ_EACH_WIDE (column, BRZ_BLOCK)
            w_store(plane + row * BRZ_TILE + column, w_load(values + row * BRZ_BLOCK + column));
}

static void store_block(brz_resolver *job)
{
    brz_tile *tile = job->tile;
    const brz_spots *spots = &job->spots;
    for (int c = 0; c < 3; c++) {
        copy_block(tile, spots->block, tile->color[c], spots->color[c]);
        if (job->air)
            copy_block(tile, spots->block, tile->glow[c], job->glow[c]);
    }
    copy_block(tile, spots->block, tile->depth, spots->depth);
    if (job->frame->transparent)
        copy_block(tile, spots->block, tile->transmittance, spots->transmittance);
    if (tile->has_edges)
        fill_block(tile, spots->block, tile->edge_depth, INFINITY);
}

static void clear_block(brz_resolver *job, brz_rect block)
{
    brz_tile *tile = job->tile;
    for (int c = 0; c < 3; c++) {
        fill_block(tile, block, tile->color[c], 0);
        if (job->air)
            fill_block(tile, block, tile->glow[c], 0);
    }
    fill_block(tile, block, tile->depth, 0);
    if (job->frame->transparent)
        fill_block(tile, block, tile->transmittance, 0);
    if (tile->has_edges)
        fill_block(tile, block, tile->edge_depth, INFINITY);
}

BRZ_INLINE wsamples samples_of(const brz_coverage *coverage, unsigned block, int i, int surface)
{
    wsamples sum = {0};
    for (int sample = 0; sample < coverage->samples; sample++)
        w_add_sample(&sum, coverage, sample,
                     wi_equal(wi_load(coverage->seen[block * coverage->samples + sample] + i),
                              wi_splat(surface)));
    return sum;
}

static unsigned block_at(const brz_coverage *coverage, brz_rect rect)
{
    return (rect.left - coverage->rect.left) / BRZ_BLOCK +
           (rect.top - coverage->rect.top) / BRZ_BLOCK * BRZ_TILE_BLOCKS;
}

static bool shift_to_samples(void *context, brz_rect rect, float shifts[2][BRZ_BLOCK_PIXELS])
{
    const brz_resolver *job = context;
    unsigned block = block_at(job->coverage, rect);
    if (!job->coverage->blocks[block].sampled || job->coverage->samples == 1)
        return false;
    BRZ_EACH_WIDE (i, BRZ_BLOCK_PIXELS) {
        wsamples sum = samples_of(job->coverage, block, i, job->surface);
        wfloat inverse = 1.0f / w_at_least(sum.count, 1);
        w_store(shifts[0] + i, sum.x * inverse);
        w_store(shifts[1] + i, sum.y * inverse);
    }
    return true;
}

static void shade_block(void *context, brz_rect rect, const brz_block_light *light)
{
    brz_resolver *job = context;
    const brz_coverage *coverage = job->coverage;
    brz_spots *spots = &job->spots;
    unsigned block = block_at(coverage, rect);
    spots->block = rect;
    spots->count = BRZ_BLOCK_PIXELS;
    spots->shared = &coverage->surfaces.items[job->surface];
    brz_shade_block(&job->around, spots, light);
    if (job->air) {
        brz_air_to_plane(job->air, rect, spots->shared->nearness, job->glow);
        w_dim_by_fog(job);
    }
    if (!coverage->blocks[block].sampled) {
        store_block(job);
        return;
    }
    BRZ_EACH_WIDE (i, BRZ_BLOCK_PIXELS)
        w_merge(job, i, brz_tile_pixel(job->tile, rect, i),
                samples_of(coverage, block, i, job->surface).count * (1.0f / coverage->samples));
}

static void shade_plane(brz_resolver *job, int index, unsigned blocks)
{
    const brz_surface *surface = &job->coverage->surfaces.items[index];
    brz_rect rect = job->coverage->rect;
    job->surface = index;
    if (index == BRZ_SKY) {
        BRZ_EACH_BIT (block, blocks)
            shade_block(job, brz_block_rect(rect, block), NULL);
        return;
    }
    /* The patch is the rectangle around the blocks. */
    unsigned first, last;
    brz_block_bounds(blocks, &first, &last);
    brz_rect from = brz_block_rect(rect, first), to = brz_block_rect(rect, last);
    const float *color = surface->color;
    brz_plane plane = {.nearness = surface->nearness,
                       .opaque = true,
                       .normal = surface->normal,
                       .offset = surface->offset,
                       .shininess = surface->shininess,
                       .gain = BRZ_MAX(BRZ_MAX(color[0], color[1]), color[2]),
                       .lit = shade_block,
                       .shift = shift_to_samples,
                       .context = job};
    brz_light_plane(job->tile->lights, &plane, (brz_rect){from.left, from.top, to.right, to.bottom},
                    blocks >> first);
}

static bool shows(const brz_coverage *coverage, unsigned block, int surface)
{
    wmask any = w_first(0);
    for (int sample = 0; sample < coverage->samples && !w_any(any); sample++)
        BRZ_EACH_WIDE (i, BRZ_BLOCK_PIXELS)
            any |= wi_equal(wi_load(coverage->seen[block * coverage->samples + sample] + i),
                            wi_splat(surface));
    return w_any(any);
}

static void shade_scattered(brz_resolver *job, unsigned block)
{
    brz_coverage *coverage = job->coverage;
    brz_split_into_samples(coverage, block);
    if (shows(coverage, block, BRZ_SKY))
        shade_plane(job, BRZ_SKY, 1u << block);
    brz_resolve_scattered(job, block);
}

/* Drops the block's surfaces that later ones covered. False if the rest cannot be shaded whole. */
static bool settle_block(brz_resolver *job, unsigned block)
{
    brz_coverage *coverage = job->coverage;
    brz_block_coverage *state = &coverage->blocks[block];
    if (state->count > BRZ_FEW_SURFACES)
        return false;
    if (state->sampled) {
        int drawn = state->count;
        state->count = 0;
        for (int i = 0; i < drawn; i++)
            if (shows(coverage, block, state->surfaces[i]))
                state->surfaces[state->count++] = state->surfaces[i];
        state->sampled = state->count > 1;
    }
    for (int i = 0; i < state->count; i++) {
        brz_surface *surface = &coverage->surfaces.items[state->surfaces[i]];
        brz_surface_describe(job->frame, surface);
        if (surface->polygon &&
            (surface->smooth || job->frame->scene->render.view != BRZ_VIEW_PICTURE ||
             !brz_plane_fits(&job->frame->view, surface->nearness,
                             brz_block_rect(coverage->rect, block), BRZ_STEEPEST_BLOCK)))
            return false;
    }
    return true;
}

/* Finds its range of depths. That of a single plane lies between the corners'. */
static void measure_block(brz_resolver *job, unsigned block)
{
    brz_tile *tile = job->tile;
    brz_rect rect = brz_block_rect(tile->rect, block);
    const float *far = tile->depth + brz_tile_pixel(tile, rect, 0);
    float *nearest = &tile->nearest[block], *farthest = &tile->farthest[block];
    if (!job->coverage->blocks[block].sampled) {
        const int right = BRZ_BLOCK - 1, bottom = right * BRZ_TILE;
        *nearest = BRZ_MIN(BRZ_MIN(far[0], far[right]), BRZ_MIN(far[bottom], far[bottom + right]));
        *farthest = BRZ_MAX(BRZ_MAX(far[0], far[right]), BRZ_MAX(far[bottom], far[bottom + right]));
        return;
    }
    wfloat least = w_splat(INFINITY), most = w_splat(0);
    BRZ_EACH_WIDE (i, BRZ_BLOCK_PIXELS) {
        int at = brz_tile_pixel(tile, rect, i);
        least = w_min(w_load((tile->has_edges ? tile->edge_depth : tile->depth) + at), least);
        most = w_max(w_load(tile->depth + at), most);
    }
    *nearest = w_least(least), *farthest = w_greatest(most);
}

/* NULL if the tile has no air to integrate. */
static brz_air *begin_air(const brz_resolver *job, brz_rect rect)
{
    const brz_frame *frame = job->frame;
    if (!frame->lighting->has_air || frame->scene->render.view != BRZ_VIEW_PICTURE)
        return NULL;
    float least = INFINITY;
    BRZ_EACH_BIT (block, job->coverage->blocks_shown)
        least = BRZ_MIN(least, job->coverage->least_nearness[block]);
    return brz_air_begin(job->tile->lights, rect, brz_nearness(&frame->view.camera, least));
}

/* The surfaces that are shaded a whole block at a time, each with those blocks as bits. */
typedef struct plane_list {
    int count, surfaces[BRZ_BLOCKS * BRZ_FEW_SURFACES];
    unsigned blocks[BRZ_BLOCKS * BRZ_FEW_SURFACES];
} plane_list;

static void list_plane(plane_list *planes, int surface, unsigned block)
{
    int at = 0;
    while (at < planes->count && planes->surfaces[at] != surface)
        at++;
    if (at == planes->count)
        planes->surfaces[at] = surface, planes->blocks[at] = 0, planes->count++;
    planes->blocks[at] |= 1u << block;
}

bool brz_draw_opaque(brz_resolver *job, const brz_frame *frame, brz_coverage *coverage,
                     brz_tile *tile)
{
    const brz_rect uncut = {tile->rect.left, tile->rect.top, tile->rect.left + BRZ_TILE,
                            tile->rect.top + BRZ_TILE};
    job->frame = frame, job->coverage = coverage, job->tile = tile;
    job->around = (brz_tile_surroundings){.frame = frame, .lights = tile->lights};
    brz_find_tints(&job->around, uncut);
    job->air = begin_air(job, uncut);

    plane_list planes;
    planes.count = 0;
    unsigned scattered = 0, mixed = 0;
    BRZ_EACH_BIT (block, coverage->blocks_shown) {
        const brz_block_coverage *state = &coverage->blocks[block];
        bool whole = settle_block(job, block);
        scattered |= (unsigned)!whole << block;
        mixed |= (unsigned)(state->sampled || !whole) << block;
        for (int i = 0; whole && i < state->count; i++)
            list_plane(&planes, state->surfaces[i], block);
    }
    tile->has_edges &= mixed != 0;
    BRZ_EACH_BIT (block, mixed)
        clear_block(job, brz_block_rect(tile->rect, block));
    for (int i = 0; i < planes.count; i++)
        shade_plane(job, planes.surfaces[i], planes.blocks[i]);
    BRZ_EACH_BIT (block, scattered)
        shade_scattered(job, block);
    BRZ_EACH_BIT (block, coverage->blocks_shown)
        measure_block(job, block);
    return job->air;
}
