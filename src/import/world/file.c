#include "base/file.h"
#include "import/world/formats.h"

enum { LONGEST_STATE = 1000 };

const char *brz_vanilla_name(const char *name)
{
    static const char vanilla[] = "minecraft:";
    return strncmp(name, vanilla, strlen(vanilla)) == 0 ? name + strlen(vanilla) : name;
}

bool brz_is_world_file(const char *path)
{
    static const char *const extensions[] = {".vox", ".schem", ".schematic", ".litematic", ".nbt"};
    for (int i = 0; i < BRZ_COUNT(extensions); i++)
        if (brz_path_has_extension(path, extensions[i]))
            return true;
    return false;
}

bool brz_world_file_open(brz_world_file *file, const void *data, size_t size, brz_error *error)
{
    *file = (brz_world_file){0};
    if (size >= 4 && memcmp(data, "VOX ", 4) == 0)
        return brz_vox_open(file, data, size, error);
    brz_nbt_file nbt;
    if (!brz_nbt_parse(data, size, &nbt, error))
        return false;
    file->nbt = nbt;
    const brz_nbt *root = &file->nbt.root;
    if (brz_nbt_get(root, "Regions"))
        return brz_litematic_open(file, brz_nbt_get(root, "Regions"), error);
    if (brz_nbt_get(root, "Schematic"))
        return brz_sponge_open(file, brz_nbt_get(root, "Schematic"), error);
    if (brz_nbt_get(root, "Materials"))
        return brz_fail(error, BRZ_BAD_INPUT,
                        "an MCEdit schematic, with the block numbers used before Minecraft 1.13; "
                        "save it again as .schem or .litematic");
    if (brz_nbt_get(root, "Width"))
        return brz_sponge_open(file, root, error);
    if (brz_nbt_get(root, "blocks"))
        return brz_structure_open(file, root, error);
    return brz_fail(error, BRZ_BAD_INPUT, "NBT data, but not a schematic or a structure");
}

void brz_world_file_close(brz_world_file *file)
{
    brz_index_free(&file->states);
    brz_nbt_free(&file->nbt);
    brz_arena_free(&file->arena);
}

bool brz_world_file_size(brz_world_file *file, const int64_t size[3], brz_error *error)
{
    for (int axis = 0; axis < 3; axis++) {
        if (size[axis] < 1)
            return brz_damaged(error, "it gives no size along %c", "XYZ"[axis]);
        file->size[axis] = (int)BRZ_MIN(size[axis], INT32_MAX);
    }
    return brz_voxels_fit(file->size, error);
}

int brz_world_file_state(brz_world_file *file, const char *text, brz_error *error)
{
    text = brz_vanilla_name(text);
    if (!*text || strlen(text) > LONGEST_STATE) {
        (void)brz_damaged(error, "a block's name is empty or over %d letters", LONGEST_STATE);
        return -1;
    }
    int state = brz_index_add_text(&file->states, text);
    if (state < BRZ_MAX_BLOCK_STATES)
        return state;
    brz_error_set(error, BRZ_BAD_INPUT, "more than the limit of %d different block states",
                  BRZ_MAX_BLOCK_STATES);
    return -1;
}

const int *brz_world_file_palette(brz_world_file *file, const brz_nbt *list, brz_error *error)
{
    int *states = brz_arena_alloc(&file->arena, brz_nbt_child_count(list), sizeof *states);
    brz_arena scratch = {0};
    for (int i = 0; states && i < brz_nbt_child_count(list); i++) {
        const brz_nbt *entry = brz_nbt_child(list, i), *property;
        const brz_nbt *properties = brz_nbt_get(entry, "Properties");
        const char *text = brz_nbt_text(entry, "Name", "");
        for (int p = 0; strlen(text) <= LONGEST_STATE && (property = brz_nbt_child(properties, p));
             p++)
            text = brz_arena_printf(&scratch, "%s%c%s=%s", text, p ? ',' : '[', property->name,
                                    property->type == BRZ_NBT_STRING ? property->text : "");
        states[i] = brz_world_file_state(file, text, error);
        states = states[i] < 0 ? NULL : states;
        brz_arena_reset(&scratch);
    }
    brz_arena_free(&scratch);
    return states;
}
