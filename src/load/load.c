#include "load/load.h"

#include "base/text.h"
#include "load/include.h"
#include "load/materials.h"
#include "load/programs.h"
#include "load/world.h"

#include <string.h>

static bool load(brz_scene *scene, brz_sources *sources, const char *file, cJSON *json,
                 brz_error *error)
{
    const brz_load_desc *desc = sources->desc;
    for (int i = 0; i < desc->override_count; i++)
        brz_sources_note(sources, NULL, desc->overrides[i], strlen(desc->overrides[i]));
    brz_assets assets = {.scene = scene, .sources = sources};
    bool loaded = brz_expand_includes(sources, file, json, error) &&
                  brz_scene_read(scene, file, json, desc->overrides, desc->override_count, error) &&
                  brz_load_assets(&assets, error) && brz_load_materials(&assets, error) &&
                  brz_load_programs(&assets, error) &&
                  brz_load_world(&assets, brz_json_get(json, "world"), error);
    brz_assets_free(&assets);
    return loaded;
}

brz_scene *brz_load_json(brz_sources *sources, const char *file, cJSON *json, brz_error *error)
{
    brz_scene *scene = brz_alloc(1, sizeof *scene);
    locale_t before = brz_use_plain_locale();
    bool loaded = load(scene, sources, file, json, error);
    brz_restore_locale(before);
    if (!loaded) {
        brz_scene_free(scene);
        return NULL;
    }
    scene->hash = sources->hash;
    return scene;
}

uint64_t brz_scene_hash(const brz_scene *scene)
{
    return scene->hash;
}

void brz_scene_free(brz_scene *scene)
{
    if (!scene)
        return;
    brz_voxels_free(&scene->world.voxels);
    brz_shell_free(&scene->world.faces);
    brz_shell_free(&scene->world.occluders);
    brz_arena_free(&scene->arena);
    free(scene);
}
