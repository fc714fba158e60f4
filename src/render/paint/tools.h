/* What the texture and modular painters share. For kernels. */
#ifndef BRZ_RENDER_PAINT_TOOLS_H
#define BRZ_RENDER_PAINT_TOOLS_H

#include "render/paint.h"

#include "image/sample.h"
#include "light/receive.h"

/* Runs for each vector of fragments that has some coverage. */
#define BRZ_EACH_COVERED(item, fragments)                                                          \
    BRZ_EACH_WIDE (item, (fragments)->count)                                                       \
        if (w_any(w_positive(w_load((fragments)->coverage + item))))

/* Part of a texture, in its own coordinates. */
typedef struct brz_region {
    float origin[2], size[2];
} brz_region;

#define BRZ_WHOLE_TEXTURE ((brz_region){{0, 0}, {1, 1}})

/* How one batch reads one region of a texture. */
typedef struct brz_texture_lookup {
    brz_sampler sampler;
    brz_region region;
    float inset[2]; /* keeps samples off the texels beside the region */
    bool repeats[2], whole;
    bool stretched; /* the pixel is a long shape in the texture, and takes two samples */
    float reach[2]; /* from its middle to one end */
} brz_texture_lookup;

/* The lengths of the long and short axes of a pixel, whose sides in texels are given. */
BRZ_INLINE void brz_pixel_axes(const float across[2], const float down[2], float axes[2])
{
    float sum =
        across[0] * across[0] + across[1] * across[1] + down[0] * down[0] + down[1] * down[1];
    float area = fabsf(across[0] * down[1] - across[1] * down[0]);
    float wide = sqrtf(sum + 2 * area), narrow = sqrtf(BRZ_MAX(sum - 2 * area, 0));
    axes[0] = 0.5f * (wide + narrow);
    axes[1] = 0.5f * (wide - narrow);
}

/* `tiling` scales the batch's own coordinates to those that will be looked up. */
BRZ_INLINE brz_texture_lookup brz_lookup_make(const brz_texture *texture, brz_filter filter,
                                              brz_region region, const brz_fragments *fragments,
                                              const float tiling[2], const bool repeats[2])
{
    brz_texture_lookup lookup = {.region = region,
                                 .repeats = {repeats[0], repeats[1]},
                                 .whole = region.size[0] == 1 && region.size[1] == 1};
    float texels[2] = {region.size[0] * texture->levels[0].width,
                       region.size[1] * texture->levels[0].height};
    float across[2], down[2], axes[2];
    BRZ_UNROLL
    for (int i = 0; i < 2; i++) {
        across[i] = fragments->slope[i][0] * tiling[i] * texels[i];
        down[i] = fragments->slope[i][1] * tiling[i] * texels[i];
    }
    brz_pixel_axes(across, down, axes);
    float footprint = axes[0], smaller = BRZ_MIN(texels[0], texels[1]);
    lookup.stretched = filter >= BRZ_FILTER_MIPMAP && axes[0] > 2 * BRZ_MAX(axes[1], 1);
    if (lookup.stretched) {
        float wide = across[0] * across[0] + across[1] * across[1];
        float tall = down[0] * down[0] + down[1] * down[1];
        float scale = 0.5f * axes[0] / sqrtf(BRZ_MAX(wide, tall));
        BRZ_UNROLL
        for (int i = 0; i < 2; i++)
            lookup.reach[i] = (wide > tall ? across[i] : down[i]) * scale / texels[i];
        bool tiles = fabsf(lookup.reach[1]) > fabsf(lookup.reach[0]) ? repeats[1] : repeats[0];
        footprint = BRZ_MAX(axes[1], (tiles ? axes[0] : BRZ_MIN(axes[0], smaller)) * 0.5f);
    }
    lookup.sampler =
        brz_sampler_make(texture, filter, lookup.whole ? footprint : BRZ_MIN(footprint, smaller),
                         lookup.whole && (repeats[0] || repeats[1]));
    /* A streak a few pixels wide is too thin to show a second level. */
    if (lookup.stretched && 8 * axes[0] > smaller) {
        lookup.sampler.level += lookup.sampler.next_share > 0.5f;
        lookup.sampler.next_share = 0;
    }
    if (!lookup.whole || lookup.sampler.repeat) {
        const brz_level *coarser = lookup.sampler.level + (lookup.sampler.next_share > 0);
        lookup.inset[0] = BRZ_MIN(0.5f / coarser->width, 0.5f * region.size[0]);
        lookup.inset[1] = BRZ_MIN(0.5f / coarser->height, 0.5f * region.size[1]);
    }
    return lookup;
}

BRZ_INLINE wfloat w_into_region(const brz_texture_lookup *lookup, int axis, wfloat coordinate)
{
    if (lookup->whole && lookup->repeats[axis] == lookup->sampler.repeat)
        return coordinate;
    float size = lookup->region.size[axis], inset = lookup->inset[axis];
    coordinate = lookup->repeats[axis] ? w_fract(coordinate) : coordinate;
    return w_clamp(coordinate * size, inset, size - inset) + lookup->region.origin[axis];
}

/* A batch's texture coordinates, and how much they have been scaled. */
typedef struct brz_coordinates {
    const float *u, *v;
    float tiling[2];
    bool repeats[2];
} brz_coordinates;

/* Reads a whole texture. */
#define brz_read_texture BRZ_KERNEL(brz_read_texture)
void brz_read_texture(const brz_texture *texture, brz_filter filter, const brz_fragments *fragments,
                      const brz_coordinates *at, brz_painted *texels);

/* Reads the material's sprite and the particle's flipbook frame from a texture. */
#define brz_read_frame BRZ_KERNEL(brz_read_frame)
void brz_read_frame(const brz_material_paint *paint, const brz_texture *texture,
                    const brz_fragments *fragments, const brz_coordinates *at, brz_painted *texels);

/* Moves each fragment's uv to the middle of its cell. */
#define brz_pixelate BRZ_KERNEL(brz_pixelate)
void brz_pixelate(brz_fragments *fragments, int cells);

BRZ_INLINE brz_moment brz_fragments_moment(const brz_material_paint *paint,
                                           const brz_fragments *fragments)
{
    brz_moment moment = paint->now;
    moment.life = fragments->life;
    moment.cycle = fragments->style->emitter_life;
    moment.key = (uint32_t)(fragments->random * 0x1p24f);
    moment.age = fragments->age;
    moment.speed = glms_vec3_norm(fragments->velocity);
    return moment;
}

BRZ_INLINE brz_receivers brz_fragment_receivers(const brz_fragments *fragments)
{
    return (brz_receivers){
        .count = fragments->count,
        .position = {fragments->position[0], fragments->position[1], fragments->position[2]},
        .mask = fragments->coverage};
}

BRZ_INLINE wcolor w_load_color(const brz_painted *from, int item)
{
    return (wcolor){w_load(from->rgba[0] + item), w_load(from->rgba[1] + item),
                    w_load(from->rgba[2] + item), w_load(from->rgba[3] + item)};
}

BRZ_INLINE void w_store_color(brz_painted *to, int item, wcolor color)
{
    w3_store(to->rgba, item, ((wvec3){color.r, color.g, color.b}));
    w_store(to->rgba[3] + item, color.a);
}

BRZ_INLINE wvec3 w3_multiply(wvec3 a, wvec3 b)
{
    return (wvec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

/* The particle's colour times the material's, and its face's shade. */
BRZ_INLINE wvec3 w_tint(const brz_material_paint *paint, const brz_fragments *fragments, int item)
{
    wvec3 tint = w3_multiply(w3_load(fragments->color, item), w3_splat(paint->color));
    if (!paint->material->face_shade || !fragments->solid)
        return tint;
    wvec3 n = w3_load(fragments->normal, item);
    wfloat upright = w_select(w_positive(n.y), w_splat(1), w_splat(0.5f));
    return w3_scale(tint, 0.6f * n.x * n.x + upright * n.y * n.y + 0.8f * n.z * n.z);
}

/* Stores the final alpha, and discards what is under the clip or would change nothing. */
BRZ_INLINE void w_finish_alpha(const brz_material_paint *paint, brz_fragments *fragments,
                               brz_painted *painted, int item, wfloat alpha)
{
    const brz_material *material = paint->material;
    wmask kept = w_at_most(w_splat(paint->alpha_clip), alpha);
    if (material->blend <= BRZ_BLEND_ADDITIVE && !material->depth_write)
        kept &= w_positive(alpha);
    w_store(painted->rgba[3] + item, alpha);
    w_store(fragments->coverage + item, w_keep(kept, w_load(fragments->coverage + item)));
}

#endif
