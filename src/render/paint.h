/* A material at one moment, and the painters of those that run no program. */
#ifndef BRZ_RENDER_PAINT_H
#define BRZ_RENDER_PAINT_H

#include "render/fragments.h"

typedef struct brz_material_paint {
    const brz_frame *frame;
    const brz_material *material;
    brz_moment now;
    unsigned reads; /* BRZ_FRAGMENT_* */
    float color[4], emission[3], lit, alpha_clip, soft;
    const brz_distance_fog *fog; /* or NULL */
} brz_material_paint;

brz_material_paint brz_paint_make(const brz_frame *frame, const brz_material *material);

/* Neither gives a meaningful colour to a fragment that has no coverage. */
#define brz_paint_texture BRZ_KERNEL(brz_paint_texture)
void brz_paint_texture(const brz_material_paint *paint, brz_fragments *fragments,
                       struct brz_tile_lights *lights, brz_painted *painted);
#define brz_paint_modular BRZ_KERNEL(brz_paint_modular)
void brz_paint_modular(const brz_material_paint *paint, brz_fragments *fragments,
                       struct brz_tile_lights *lights, brz_painted *painted);

#endif
