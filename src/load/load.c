#include "load/load.h"

#include "base/file.h"
#include "load/input.h"

#include <string.h>

static bool load(brz_scene *scene, brz_sources *sources, brz_error *error)
{
    const brz_load_desc *desc = sources->desc;
    const char *file = desc->path ? desc->path : "scene";
    if (desc->text)
        brz_sources_provide(sources, file, desc->text, strlen(desc->text));
    cJSON *json = brz_load_input(sources, file, error);
    bool read = json && brz_scene_read(scene, file, json, error);
    cJSON_Delete(json);
    return read && brz_load_assets(scene, sources, error) && brz_load_world(scene, sources, error);
}

brz_scene *brz_scene_load(const brz_load_desc *desc, brz_error *error)
{
    brz_scene *scene = brz_alloc(1, sizeof *scene);
    brz_sources sources = {.desc = desc};
    bool loaded = load(scene, &sources, error);
    scene->hash = sources.hash;
    brz_sources_free(&sources);
    if (loaded)
        return scene;
    brz_scene_free(scene);
    return NULL;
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
