/* Builds the voxel world from its file and its fills, and finds its faces. */
#ifndef BRZ_LOAD_WORLD_H
#define BRZ_LOAD_WORLD_H

#include "load/assets.h"

bool brz_load_world(brz_assets *assets, brz_error *error);

#endif
