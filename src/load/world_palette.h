/* Adds a world file's kinds of block to the scene's palette. */
#ifndef BRZ_LOAD_WORLD_PALETTE_H
#define BRZ_LOAD_WORLD_PALETTE_H

#include "import/world_file.h"
#include "load/assets.h"

/* Gives the pattern in the scene's voxels of each of the file's states, in the sources' arena.
   `overrides` is the JSON of the scene's own palette, or NULL. */
const uint16_t *brz_load_palette(brz_assets *assets, const brz_world_file *file, const char *path,
                                 const cJSON *overrides, brz_error *error);

#endif
