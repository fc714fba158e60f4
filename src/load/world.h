/* Builds the voxel world from its file and its fills, and finds its faces. */
#ifndef BRZ_LOAD_WORLD_H
#define BRZ_LOAD_WORLD_H

#include "load/assets.h"

/* `json` is the scene's "world", or NULL. */
bool brz_load_world(brz_assets *assets, const cJSON *json, brz_error *error);

#endif
