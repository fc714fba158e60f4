/* How particles, trails and beams are painted. */
#ifndef BRZ_SCENE_MATERIAL_H
#define BRZ_SCENE_MATERIAL_H

#include "image/texture.h"
#include "scene/fields.h"
#include "scene/shader_material.h"

typedef enum brz_material_type {
    BRZ_MATERIAL_TEXTURE,
    BRZ_MATERIAL_SHADER,
} brz_material_type;

typedef enum brz_blend { BRZ_BLEND_ALPHA, BRZ_BLEND_ADDITIVE } brz_blend;

typedef struct brz_material {
    const char *name;
    brz_material_type type;
    brz_asset texture;
    brz_filter filter;
    brz_blend blend;
    brz_value color, lit, alpha_clip;
    brz_shader_material shader;
} brz_material;

extern const brz_table brz_material_table;

#endif
