/* An .fx or an .fxpack. Whatever an .fx imports to must be a valid scene. The seeds are not packed,
   so that changes reach the importer. */
#include "load/input.h"
#include "load/load.h"

#include <stdio.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    bool pack = size > 0 && data[0] == 'P';
    const char *path = pack ? "nowhere/effect.fxpack" : "nowhere/effect.fx";
    brz_load_desc desc = {.files = &(brz_memory_file){path, data, size}, .file_count = 1};
    brz_sources sources = {.desc = &desc};
    brz_error error;
    cJSON *json = brz_load_input(&sources, path, &error);
    brz_scene *scene = json ? brz_load_json(&sources, path, json, &error) : NULL;
    /* A pack may hold a broken image or shader. */
    if (json && !scene && !pack) {
        fprintf(stderr, "%s\n", error.message);
        abort();
    }
    brz_scene_free(scene);
    cJSON_Delete(json);
    brz_sources_free(&sources);
    return 0;
}
