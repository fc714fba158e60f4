#include "scene/material.h"
#include "scene/world.h"

#define BRZ_STRUCT brz_material
static const brz_field fields[] = {
    {BRZ_KEY(type), BRZ_CHOICE, "\"texture\"", "The kind of material.",
     BRZ_CHOICES("texture", "shader")},
    {BRZ_KEY(texture), BRZ_ASSET, "\"builtin:glow\"", "An image file or a built-in texture."},
    {BRZ_KEY(filter), BRZ_CHOICE, "\"mipmap\"", "How the texture is sampled.", BRZ_FILTER_CHOICES},
    {BRZ_KEY(blend), BRZ_CHOICE, "\"alpha\"", "How it combines with what is behind.",
     BRZ_CHOICES("alpha", "additive")},
    {BRZ_KEY(color), BRZ_RGBA, "[1, 1, 1]", "Multiplies the texture; over 1 is HDR.",
     BRZ_AT_LEAST(0), .forms = BRZ_KEYS},
    {BRZ_KEY(lit), BRZ_STRENGTH, "0", "How strongly dynamic lights show on it.", BRZ_RANGE(0, 16),
     .forms = BRZ_KEYS, .kinds = BRZ_KIND(BRZ_MATERIAL_TEXTURE)},
    {BRZ_KEY(alpha_clip), BRZ_NUMBER, "0", "Pixels with less alpha are not drawn.", BRZ_RANGE(0, 1),
     .forms = BRZ_KEYS},
    {BRZ_KEY_AS(NULL, shader), BRZ_INLINE, .table = &brz_shader_material_table,
     .kinds = BRZ_KIND(BRZ_MATERIAL_SHADER)},
    {0},
};

const brz_table brz_material_table = {"material", "How particles, trails and beams are painted.",
                                      sizeof(brz_material), fields, .typed = true};
