#include "load/programs.h"

#include "shader/compile.h"

bool brz_load_programs(brz_assets *assets, brz_error *error)
{
    brz_scene *scene = assets->scene;
    brz_compiler compiler = {scene, assets->sources, brz_load_texture, assets};
    for (int i = 0; i < scene->materials.count; i++) {
        brz_material *material = &scene->materials.items[i];
        if (brz_runs_program(material) &&
            !brz_compile_programs(&compiler, material, &material->shader, error))
            return false;
    }
    for (int i = 0; i < scene->render.post.passes.count; i++)
        if (!brz_compile_programs(&compiler, NULL, &scene->render.post.passes.items[i].shader,
                                  error))
            return false;
    return true;
}
