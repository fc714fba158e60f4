#include "api/stage.h"
#include "import/compose.h"
#include "scene/scene.h"

enum { PITCH = 28 };

static const char daylight[] =
    "{\"render\": {\"frames\": 1}, \"camera\": {},"
    " \"world\": {\"ambient\": [0.6, 0.63, 0.7], \"ambient_occlusion\": 0.8,"
    "  \"sky\": {\"zenith\": \"#4a7bd0\", \"horizon\": \"#cfe0f7\", \"ground\": \"#6f86a8\"}},"
    " \"objects\": [{\"type\": \"directional_light\", \"name\": \"sun\","
    "  \"direction\": [0.45, -0.8, -0.55], \"color\": [1, 0.93, 0.8], \"intensity\": 1.5}],"
    " \"golden\": {\"size\": [320, 180]}}";

cJSON *brz_staging_for_world(const brz_sources *sources, const char *file, const int size[3],
                             brz_error *error)
{
    cJSON *staging = cJSON_Parse(daylight);
    brz_scene *rehearsal = brz_staging_rehearse(sources, file, staging, NULL, error);
    if (!rehearsal) {
        cJSON_Delete(staging);
        return NULL;
    }
    brz_ball corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = (brz_ball){
            brz_vec3((i & 1) * size[0], (i >> 1 & 1) * size[1], (i >> 2) * size[2]), 0, 1};
    brz_staging_camera(staging, &(brz_balls){corners, 8, 8}, 0, PITCH, rehearsal->render.size);
    brz_scene_free(rehearsal);
    return staging;
}
