#include "load/load.h"

#include "base/text.h"
#include "load/include.h"
#include "load/input.h"
#include "load/materials.h"
#include "load/programs.h"
#include "load/world.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

/* To overrule a key is what --set is for, so that gets no warning. */
static bool warn_overruled(const brz_scene *scene, brz_sources *sources, const char *idle,
                           const char *ruling, brz_error *error)
{
    return brz_is_overridden(sources, ruling) ||
           brz_sources_warn(sources, error, "%s: %s does nothing beside %s; remove one of the two",
                            scene->file, idle, ruling);
}

static bool warn_of_idle_keys(const brz_scene *scene, brz_sources *sources, const cJSON *json,
                              brz_error *error)
{
    if (scene->camera.ortho_height.width && brz_json_get(brz_json_get(json, "camera"), "fov") &&
        !warn_overruled(scene, sources, "camera.fov", "camera.ortho_height", error))
        return false;
    return !scene->world.sky || scene->render.background.transparent ||
           !brz_json_get(brz_json_get(json, "render"), "background") ||
           warn_overruled(scene, sources, "render.background", "world.sky", error);
}

/* They are opened only if an asset is needed, so a misspelt one could go unseen. */
static bool check_roots_exist(const brz_load_desc *desc, brz_error *error)
{
    for (int i = 0; i < desc->asset_root_count; i++)
        if (access(desc->asset_roots[i], F_OK) != 0)
            return brz_fail(error, BRZ_BAD_INPUT, "--assets: %s: cannot read: %s",
                            desc->asset_roots[i], strerror(errno));
    return true;
}

static bool load(brz_scene *scene, brz_sources *sources, const char *file, cJSON *json,
                 brz_error *error)
{
    const brz_load_desc *desc = sources->desc;
    for (int i = 0; i < desc->override_count; i++)
        brz_sources_note(sources, NULL, desc->overrides[i], strlen(desc->overrides[i]));
    brz_assets assets = {.scene = scene, .sources = sources};
    bool loaded =
        check_roots_exist(desc, error) && brz_expand_includes(sources, file, json, error) &&
        brz_scene_read(scene, file, json, desc->overrides, desc->override_count, error) &&
        warn_of_idle_keys(scene, sources, json, error) && brz_load_assets(&assets, error) &&
        brz_load_materials(&assets, error) && brz_load_programs(&assets, error) &&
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
