/* From a material's or post pass's keys to its programs. */
#ifndef BRZ_SHADER_COMPILE_H
#define BRZ_SHADER_COMPILE_H

#include "base/sources.h"
#include "scene/scene.h"

typedef struct brz_compiler {
    brz_scene *scene; /* its textures are loaded */
    brz_sources *sources;
    /* For those that only a shader JSON names. */
    const brz_texture *(*load_texture)(void *context, const char *path, brz_error *error);
    void *context;
} brz_compiler;

/* `material` is NULL for a post pass. The programs live in the scene's arena, and are stored in
   `keys`. */
bool brz_compile_programs(const brz_compiler *compiler, const brz_material *material,
                          brz_shader_material *keys, brz_error *error);

#endif
