/* What materials need once their assets are loaded: sprites' regions, and the block atlas. */
#ifndef BRZ_LOAD_MATERIALS_H
#define BRZ_LOAD_MATERIALS_H

#include "load/assets.h"

bool brz_load_materials(brz_assets *assets, brz_error *error);

#endif
