/* Sponge schematics (.schem), versions 1 to 3, as WorldEdit writes them. */
#include "import/world/formats.h"

enum { MOST_NUMBERS = 1 << 20 }; /* in a palette, with its gaps */

typedef struct sponge {
    const brz_nbt *data; /* a variable-length number for each block: X fastest, then Z, then Y */
    int *states;         /* for each such number; -1 where the palette has a gap */
    uint32_t count;
} sponge;

static bool place_sponge(const brz_world_file *file, brz_placing *placing, brz_error *error)
{
    const sponge *layout = file->layout;
    const uint8_t *at = layout->data->bytes, *end = at + layout->data->count;
    for (int y = 0; y < file->size[1]; y++) {
        for (int z = 0; z < file->size[2]; z++) {
            for (int x = 0; x < file->size[0]; x++) {
                uint32_t number = 0, shift = 0;
                do {
                    if (at == end)
                        return brz_damaged(error, "it has too few blocks for its size");
                    number |= (uint32_t)(*at & 0x7f) << shift;
                    shift += 7;
                } while (*at++ & 0x80 && shift < 32);
                if (number >= layout->count || layout->states[number] < 0)
                    return brz_damaged(error, "block number %u is not in its palette", number);
                brz_place(placing, x, y, z, layout->states[number]);
            }
        }
    }
    return at == end || brz_damaged(error, "it has too many blocks for its size");
}

static bool read_palette(brz_world_file *file, const brz_nbt *palette, sponge *layout,
                         brz_error *error)
{
    for (int i = 0; i < brz_nbt_child_count(palette); i++) {
        int64_t number = brz_nbt_integer_at(brz_nbt_child(palette, i), 0, -1);
        if (number < 0 || number >= MOST_NUMBERS)
            return brz_damaged(error, "its palette has the number %lld", (long long)number);
        layout->count = BRZ_MAX(layout->count, number + 1);
    }
    layout->states = brz_arena_alloc(&file->arena, layout->count, sizeof(int));
    memset(layout->states, -1, layout->count * sizeof(int));
    for (int i = 0; i < brz_nbt_child_count(palette); i++) {
        const brz_nbt *entry = brz_nbt_child(palette, i);
        int state = brz_world_file_state(file, entry->name, error);
        if (state < 0)
            return false;
        layout->states[brz_nbt_integer_at(entry, 0, 0)] = state;
    }
    return true;
}

bool brz_sponge_open(brz_world_file *file, const brz_nbt *schematic, brz_error *error)
{
    static const char *const sides[] = {"Width", "Height", "Length"};
    double version = brz_nbt_number(schematic, "Version", 0);
    if (version < 1 || version > 3)
        return brz_fail(error, BRZ_BAD_INPUT, "a schematic of version %g; 1 to 3 can be read",
                        version);
    int64_t size[3];
    for (int axis = 0; axis < 3; axis++) {
        size[axis] = brz_nbt_integer_at(brz_nbt_get(schematic, sides[axis]), 0, 0);
        size[axis] &= size[axis] < 0 ? 0xffff : -1; /* unsigned, in a signed short */
    }
    sponge *layout = brz_arena_alloc(&file->arena, 1, sizeof *layout);
    layout->data = brz_nbt_get(schematic, version == 3 ? "Blocks.Data" : "BlockData");
    file->layout = layout;
    file->place = place_sponge;
    if (!brz_world_file_size(file, size, error))
        return false;
    if (!layout->data || layout->data->number_type != BRZ_NBT_BYTE)
        return brz_damaged(error, "it holds no blocks");
    return read_palette(file, brz_nbt_get(schematic, version == 3 ? "Blocks.Palette" : "Palette"),
                        layout, error);
}
