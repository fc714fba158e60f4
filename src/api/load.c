#include "api/load.h"

#include "api/stage.h"
#include "import/compose.h"
#include "import/world_file.h"
#include "load/input.h"
#include "load/load.h"

#include <string.h>

/* Sets `size` too, unless it is NULL. */
static cJSON *world_input(brz_sources *sources, const char *path, const char *scene,
                          const char *folder, int *size, brz_error *error)
{
    brz_bytes bytes;
    if (!brz_sources_read(sources, path, &bytes, error))
        return NULL;
    const char *name =
        brz_arena_printf(&sources->arena, "%s%s%s", folder, folder[0] ? "/" : "", basename(path));
    brz_sources_provide(sources, brz_path_beside(&sources->arena, scene, name), bytes.data,
                        bytes.size);
    brz_world_file world = {0};
    bool opened = !size || brz_world_file_open(&world, bytes.data, bytes.size, error);
    if (size)
        memcpy(size, world.size, sizeof world.size);
    brz_world_file_close(&world);
    free(bytes.data);
    if (opened)
        return brz_wrap("world", brz_wrap("file", cJSON_CreateString(name)));
    brz_error_prefix(error, "%s", path);
    return NULL;
}

static cJSON *stored_staging(const char *path, const char *text, brz_error *error)
{
    cJSON *staging = brz_json_parse("its staging", text, strlen(text), error);
    if (cJSON_IsObject(staging))
        return staging;
    if (staging)
        brz_error_set(error, BRZ_BAD_INPUT, "its staging is not a JSON object");
    brz_error_prefix(error, "%s", path);
    cJSON_Delete(staging);
    return NULL;
}

brz_scene *brz_load_staged(brz_sources *sources, const char *path, const char *scene,
                           const char *folder, cJSON **json, brz_error *error)
{
    const char *stored = sources->desc->staging;
    bool effect = brz_is_effect_file(path);
    brz_effect_traits traits = {0};
    int size[3];
    cJSON *input = effect ? brz_photon_import(sources, path, scene, folder, &traits, error)
                          : world_input(sources, path, scene, folder, stored ? NULL : size, error);
    cJSON *staging = !input   ? NULL
                     : stored ? stored_staging(path, stored, error)
                     : effect ? brz_staging_for_effect(sources, scene, input, &traits, error)
                              : brz_staging_for_world(sources, scene, size, error);
    brz_scene *loaded = NULL;
    *json = NULL;
    if (staging) {
        char *text = brz_compose_text(staging);
        brz_sources_note(sources, NULL, text, strlen(text));
        *json = brz_staging_apply(staging, input);
        if ((loaded = brz_load_json(sources, scene, *json, error)))
            loaded->staging = brz_arena_printf(&loaded->arena, "%s", text);
        free(text);
    }
    cJSON_Delete(staging);
    cJSON_Delete(input);
    return loaded;
}

brz_scene *brz_scene_load(const brz_load_desc *desc, brz_error *error)
{
    if (!desc->path && !desc->text) {
        brz_error_set(error, BRZ_BAD_INPUT, "no scene to load; give a `path` or a `text`");
        return NULL;
    }
    const char *file = desc->path ? desc->path : "scene";
    brz_sources sources = {.desc = desc};
    if (desc->text)
        brz_sources_provide(&sources, file, desc->text, strlen(desc->text));
    cJSON *json = NULL;
    brz_scene *scene = NULL;
    if (brz_is_effect_file(file))
        scene = brz_load_staged(&sources, file, file, basename(file), &json, error);
    else if (brz_is_world_file(file))
        scene = brz_load_staged(&sources, file, file, "", &json, error);
    else if ((json = brz_load_input(&sources, file, error)))
        scene = brz_load_json(&sources, file, json, error);
    cJSON_Delete(json);
    brz_sources_free(&sources);
    return scene;
}

const char *brz_scene_staging(const brz_scene *scene)
{
    return scene->staging;
}
