/* How particles, trails and beams are painted. */
#ifndef BRZ_SCENE_MATERIAL_H
#define BRZ_SCENE_MATERIAL_H

#include "image/texture.h"
#include "scene/material_blend.h"
#include "scene/material_modules.h"
#include "scene/shader_material.h"

enum { BRZ_MAX_MATERIALS = 4096 };

typedef enum brz_material_type {
    BRZ_MATERIAL_TEXTURE,
    BRZ_MATERIAL_SPRITE,
    BRZ_MATERIAL_BLOCK_ATLAS,
    BRZ_MATERIAL_MODULAR,
    BRZ_MATERIAL_SHADER,
    BRZ_MATERIAL_GRAPH,
} brz_material_type;

typedef enum brz_cull { BRZ_CULL_NONE, BRZ_CULL_BACK, BRZ_CULL_FRONT } brz_cull;

/* The part of its texture that a sprite material shows. */
typedef struct brz_sprite_keys {
    brz_asset atlas;
    const char *name;
    float region[4]; /* x, y, width and height in texels; after loading, never empty */
    int grid[2];
    brz_value frame;
} brz_sprite_keys;

typedef struct brz_material {
    const char *name;
    brz_material_type type;
    brz_asset texture;
    brz_filter filter;
    int pixelate;
    brz_value color, emission, lit, alpha_clip;

    brz_blend blend;
    brz_blend_rule blend_rule; /* for BRZ_BLEND_RULE */
    brz_value soft;
    float soft_power;
    brz_cull cull;
    bool depth_test, depth_write, fog, face_shade;

    brz_sprite_keys sprite;
    brz_modules modules;
    brz_shader_material shader;
} brz_material;

extern const brz_table brz_material_table;

static inline bool brz_runs_program(const brz_material *material)
{
    return material->type >= BRZ_MATERIAL_SHADER;
}

#endif
