/* Minecraft's own structure files (.nbt): a list of blocks, each with its position. */
#include "import/world/formats.h"

typedef struct structure {
    const brz_nbt *blocks;
    const int *states;
    int state_count;
} structure;

static bool place_structure(const brz_world_file *file, brz_placing *placing, brz_error *error)
{
    const structure *layout = file->layout;
    for (int i = 0; i < brz_nbt_child_count(layout->blocks); i++) {
        const brz_nbt *block = brz_nbt_child(layout->blocks, i);
        const brz_nbt *position = brz_nbt_get(block, "pos");
        int64_t at[3], number = brz_nbt_integer_at(brz_nbt_get(block, "state"), 0, -1);
        for (int axis = 0; axis < 3; axis++) {
            at[axis] = brz_nbt_integer_at(position, axis, -1);
            if (at[axis] < 0 || at[axis] >= file->size[axis])
                return brz_damaged(error, "block %d lies outside the structure's size", i);
        }
        if (number < 0 || number >= layout->state_count)
            return brz_damaged(error, "block %d is not in the palette", i);
        brz_place(placing, (int)at[0], (int)at[1], (int)at[2], layout->states[number]);
    }
    return true;
}

bool brz_structure_open(brz_world_file *file, const brz_nbt *root, brz_error *error)
{
    int64_t size[3];
    for (int axis = 0; axis < 3; axis++)
        size[axis] = brz_nbt_integer_at(brz_nbt_get(root, "size"), axis, 0);
    if (!brz_world_file_size(file, size, error))
        return false;
    /* Shipwrecks and the like have a palette for each kind of wood; the game picks any. */
    const brz_nbt *palette = brz_nbt_get(root, "palette");
    palette = palette ? palette : brz_nbt_child(brz_nbt_get(root, "palettes"), 0);
    structure *layout = brz_arena_alloc(&file->arena, 1, sizeof *layout);
    *layout = (structure){brz_nbt_get(root, "blocks"), brz_world_file_palette(file, palette, error),
                          brz_nbt_child_count(palette)};
    file->layout = layout;
    file->place = place_structure;
    return layout->states;
}
