#include "load/input.h"

#include "import/photon.h"
#include "import/world_file.h"

#include <string.h>

cJSON *brz_load_json_file(brz_sources *sources, const char *path, brz_error *error)
{
    brz_bytes bytes;
    if (!brz_sources_read_text(sources, path, &bytes, error))
        return NULL;
    cJSON *json = brz_json_parse(path, bytes.data, bytes.size, error);
    free(bytes.data);
    return json;
}

cJSON *brz_load_input(brz_sources *sources, const char *path, brz_error *error)
{
    /* The assets are held in memory under the effect's own name, which no folder can have. */
    if (brz_is_effect_file(path))
        return brz_photon_import(sources, path, path, basename(path), &(brz_effect_traits){0},
                                 error);
    if (brz_is_world_file(path)) {
        brz_error_set(error, BRZ_BAD_INPUT, "%s: a world is not an object; give it as world.file",
                      path);
        return NULL;
    }
    cJSON *json = brz_load_json_file(sources, path, error);
    if (!json && strchr(basename(path), '.') && !brz_path_has_extension(path, ".json")) {
        brz_error cause = *error;
        brz_error_set(
            error, cause.status,
            "%s (read as a scene, since it is not an effect, .fx, .fxproj or .fxpack, or a "
            "world, .vox, .schem, .litematic or .nbt)",
            cause.message);
    }
    return json;
}

bool brz_is_overridden(const brz_sources *sources, const char *path)
{
    for (int i = 0; i < sources->desc->override_count; i++) {
        const char *assignment = sources->desc->overrides[i];
        if (strncmp(assignment, path, strlen(path)) == 0 && strchr(".=", assignment[strlen(path)]))
            return true;
    }
    return false;
}
