/* What the texture and modular painters share. For kernels. */
#ifndef BRZ_RENDER_PAINT_TOOLS_H
#define BRZ_RENDER_PAINT_TOOLS_H

#include "render/face_shade.h"
#include "render/paint.h"

#include "image/sample.h"
#include "light/receive.h"

/* Runs for each vector of fragments that has some coverage. */
#define BRZ_EACH_COVERED(item, fragments)                                                          \
    BRZ_EACH_WIDE (item, (fragments)->count)                                                       \
        if (w_any(w_positive(w_load((fragments)->coverage + item))))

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

/* The particle's colour times the material's, and its face's shade. */
BRZ_INLINE wvec3 w_tint(const brz_material_paint *paint, const brz_fragments *fragments, int item)
{
    wvec3 tint = w3_mul(w3_load(fragments->color, item), w3_splat(paint->color));
    if (!paint->material->face_shade || !fragments->solid)
        return tint;
    return w3_scale(tint, w_face_shade(w3_load(fragments->normal, item)));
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
