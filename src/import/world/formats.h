/* The reader of each format. It fills in the file's size, its states and how to place them. */
#ifndef BRZ_IMPORT_WORLD_FORMATS_H
#define BRZ_IMPORT_WORLD_FORMATS_H

#include "import/world_file.h"

bool brz_vox_open(brz_world_file *file, const uint8_t *data, size_t size, brz_error *error);
bool brz_sponge_open(brz_world_file *file, const brz_nbt *schematic, brz_error *error);
bool brz_litematic_open(brz_world_file *file, const brz_nbt *regions, brz_error *error);
bool brz_structure_open(brz_world_file *file, const brz_nbt *structure, brz_error *error);

#define brz_damaged(error, ...)                                                                    \
    (brz_error_set(error, BRZ_BAD_INPUT, __VA_ARGS__), brz_fail_within(error, "damaged"))

/* Checks the size against the limit for worlds, and stores it. */
bool brz_world_file_size(brz_world_file *file, const int64_t size[3], brz_error *error);

/* The state's number, or -1 with the error set. */
int brz_world_file_state(brz_world_file *file, const char *text, brz_error *error);

/* The states of a list of {Name, Properties} compounds, or NULL with the error set. */
const int *brz_world_file_palette(brz_world_file *file, const brz_nbt *list, brz_error *error);

static inline void brz_place(brz_placing *placing, int x, int y, int z, int state)
{
    int pattern = placing->patterns[state];
    if (!pattern)
        return;
    brz_voxels_set(placing->voxels, placing->corner[0] + x, placing->corner[1] + y,
                   placing->corner[2] + z, pattern);
    placing->count++;
}

#endif
