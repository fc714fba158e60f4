/* Worlds made in other programs: MagicaVoxel models, and Minecraft schematics and structures.
   Opening one reads its size and its kinds of block; the blocks go straight into the voxels. */
#ifndef BRZ_IMPORT_WORLD_FILE_H
#define BRZ_IMPORT_WORLD_FILE_H

#include "base/index.h"
#include "geometry/voxels.h"
#include "import/nbt.h"

enum { BRZ_MAX_BLOCK_STATES = 60000 };

/* What a MagicaVoxel colour is made of. */
typedef struct brz_vox_color {
    uint8_t rgb[3];
    bool used, glass;
    float emission, metal, roughness;
} brz_vox_color;

/* Where the blocks go, and how many have gone there. */
typedef struct brz_placing {
    brz_voxels *voxels;
    int corner[3];
    const uint16_t *patterns; /* for each state; 0 for air, which overwrites nothing */
    int64_t count;            /* with those that are hidden, or that others overlap */
} brz_placing;

typedef struct brz_world_file brz_world_file;

struct brz_world_file {
    int size[3]; /* in blocks, with Y up */
    /* A block's state is its number here, among texts like "oak_stairs[facing=east]"... */
    brz_index states;
    /* ...or, if this is not NULL, its index among these 256. */
    brz_vox_color *colors;
    int frames_left_out; /* of an animation, after the first */

    bool (*place)(const brz_world_file *file, brz_placing *placing, brz_error *error);
    const void *layout; /* the format's own notes, for `place` */
    brz_nbt_file nbt;
    brz_arena arena;
};

/* A block's name or state without the game's own namespace. */
const char *brz_vanilla_name(const char *name);

/* By its extension. */
bool brz_is_world_file(const char *path);

/* `data` must outlast the file. Close it even after a failure. Messages do not name the file. */
bool brz_world_file_open(brz_world_file *file, const void *data, size_t size, brz_error *error);
void brz_world_file_close(brz_world_file *file);

#endif
