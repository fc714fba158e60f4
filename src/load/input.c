#include "load/input.h"

#include "import/photon.h"
#include "import/world_file.h"

#include <string.h>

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
    brz_bytes bytes;
    if (!brz_sources_read_text(sources, path, &bytes, error))
        return NULL;
    cJSON *json = brz_json_parse(path, bytes.data, bytes.size, error);
    free(bytes.data);
    return json;
}
