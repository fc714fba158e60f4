/* The keys of materials that run a program. */
#ifndef BRZ_SCENE_SHADER_MATERIAL_H
#define BRZ_SCENE_SHADER_MATERIAL_H

#include "scene/fields.h"

typedef struct brz_shader_material {
    brz_asset fragment;
} brz_shader_material;

extern const brz_table brz_shader_material_table;

#endif
