#include "load/programs.h"

#include "shader/compile.h"

bool brz_load_programs(brz_scene *scene, brz_sources *sources, brz_error *error)
{
    for (int i = 0; i < scene->materials.count; i++) {
        brz_material *material = &scene->materials.items[i];
        if (brz_runs_program(material) &&
            !brz_compile_programs(scene, material, &material->shader, sources, error))
            return false;
    }
    for (int i = 0; i < scene->render.post.passes.count; i++)
        if (!brz_compile_programs(scene, NULL, &scene->render.post.passes.items[i].shader, sources,
                                  error))
            return false;
    return true;
}
