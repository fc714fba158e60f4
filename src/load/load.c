#include "load/load.h"

#include "base/file.h"

#include <string.h>

static cJSON *parse_input(const brz_load_desc *desc, const char *file, brz_error *error)
{
    if (desc->text)
        return brz_json_parse(file, desc->text, strlen(desc->text), error);
    brz_bytes bytes;
    if (!brz_file_read(file, &bytes, error))
        return NULL;
    cJSON *json = brz_json_parse(file, bytes.data, bytes.size, error);
    free(bytes.data);
    return json;
}

brz_scene *brz_scene_load(const brz_load_desc *desc, brz_error *error)
{
    const char *file = desc->path ? desc->path : "scene";
    brz_scene *scene = brz_alloc(1, sizeof *scene);
    cJSON *json = parse_input(desc, file, error);
    bool read = json && brz_scene_read(scene, file, json, error);
    cJSON_Delete(json);
    if (read && brz_load_assets(scene, error) && brz_load_world(scene, error))
        return scene;
    brz_scene_free(scene);
    return NULL;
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
