/* Compiles the scene's shaders and graphs. */
#ifndef BRZ_LOAD_PROGRAMS_H
#define BRZ_LOAD_PROGRAMS_H

#include "load/assets.h"

/* Comes after the textures are loaded. Programs live in the scene's arena. */
bool brz_load_programs(brz_assets *assets, brz_error *error);

#endif
