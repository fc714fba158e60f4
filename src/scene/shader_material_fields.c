#include "scene/shader_material.h"

#define BRZ_STRUCT brz_shader_material
static const brz_field fields[] = {
    {BRZ_KEY(fragment), BRZ_ASSET, NULL, "A GLSL fragment shader.", .refers_to = BRZ_TEXT_FILE},
    {0},
};

const brz_table brz_shader_material_table = {"shader", NULL, sizeof(brz_shader_material), fields};
