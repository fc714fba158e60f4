#include "load/programs.h"

#include "shader/compile.h"

/* It joins the scene's assets, of which the others are loaded already. */
static const brz_texture *load_texture(void *context, const char *path, brz_error *error)
{
    brz_assets *assets = context;
    brz_scene *scene = assets->scene;
    brz_asset *asset = brz_arena_alloc(&scene->arena, 1, sizeof *asset);
    *asset = (brz_asset){.name = brz_arena_printf(&scene->arena, "%s", path),
                         .file = "",
                         .where = "samplers",
                         .kind = BRZ_COLOR_TEXTURE,
                         .next = scene->assets};
    scene->assets = asset;
    return brz_load_assets(assets, error) ? asset->data : NULL;
}

bool brz_load_programs(brz_assets *assets, brz_error *error)
{
    brz_scene *scene = assets->scene;
    brz_compiler compiler = {scene, assets->sources, load_texture, assets};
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
