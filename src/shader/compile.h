/* From a material's or post pass's keys to its programs. */
#ifndef BRZ_SHADER_COMPILE_H
#define BRZ_SHADER_COMPILE_H

#include "base/sources.h"
#include "scene/scene.h"

/* `material` is NULL for a post pass. Textures must be loaded. The programs live in the scene's
   arena, and are stored in `keys`. */
bool brz_compile_programs(brz_scene *scene, const brz_material *material, brz_shader_material *keys,
                          brz_sources *sources, brz_error *error);

#endif
