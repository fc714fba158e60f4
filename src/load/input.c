#include "load/input.h"

cJSON *brz_load_input(brz_sources *sources, const char *path, brz_error *error)
{
    brz_bytes bytes;
    if (!brz_sources_read(sources, path, &bytes, error))
        return NULL;
    cJSON *json = brz_json_parse(path, bytes.data, bytes.size, error);
    free(bytes.data);
    return json;
}
