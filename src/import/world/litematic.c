/* Litematica's schematics (.litematic): boxes of blocks, each with a palette of its own. */
#include "import/world/formats.h"

#include <endian.h>

typedef struct region {
    int64_t low[3], size[3];
    const int *states;
    int state_count, bits;
    const uint8_t *longs; /* `bits` for each block, running on from one long into the next */
} region;

typedef struct litematic {
    region *regions;
    int count;
    int64_t low[3];
} litematic;

static uint64_t long_at(const region *part, uint64_t index)
{
    uint64_t value;
    memcpy(&value, part->longs + index * sizeof value, sizeof value);
    return be64toh(value);
}

static bool place_region(const region *part, const int64_t low[3], brz_placing *placing,
                         brz_error *error)
{
    int x0 = (int)(part->low[0] - low[0]), y0 = (int)(part->low[1] - low[1]),
        z0 = (int)(part->low[2] - low[2]);
    uint64_t bit = 0;
    for (int y = 0; y < part->size[1]; y++) {
        for (int z = 0; z < part->size[2]; z++) {
            for (int x = 0; x < part->size[0]; x++, bit += part->bits) {
                uint64_t number = long_at(part, bit / 64) >> bit % 64;
                if (bit % 64 + part->bits > 64)
                    number |= long_at(part, bit / 64 + 1) << (64 - bit % 64);
                number &= ((uint64_t)1 << part->bits) - 1;
                if (number >= (uint64_t)part->state_count)
                    return brz_damaged(error, "block number %d is not in its palette", (int)number);
                brz_place(placing, x0 + x, y0 + y, z0 + z, part->states[number]);
            }
        }
    }
    return true;
}

static bool place_litematic(const brz_world_file *file, brz_placing *placing, brz_error *error)
{
    const litematic *layout = file->layout;
    for (int i = 0; i < layout->count; i++)
        if (!place_region(&layout->regions[i], layout->low, placing, error))
            return false;
    return true;
}

static int64_t component(const brz_nbt *tag, const char *vector, int axis)
{
    const char name[] = {"xyz"[axis], '\0'};
    return (int32_t)brz_nbt_integer_at(brz_nbt_get(brz_nbt_get(tag, vector), name), 0, 0);
}

static bool read_blocks(brz_world_file *file, const brz_nbt *tag, region *part, brz_error *error)
{
    const brz_nbt *palette = brz_nbt_get(tag, "BlockStatePalette");
    const brz_nbt *longs = brz_nbt_get(tag, "BlockStates");
    part->state_count = brz_nbt_child_count(palette);
    for (part->bits = 2; 1 << part->bits < part->state_count;)
        part->bits++;
    int64_t bits = part->size[0] * part->size[1] * part->size[2] * part->bits;
    if (!longs || longs->number_type != BRZ_NBT_LONG || 64 * (int64_t)longs->count < bits)
        return brz_damaged(error, "region \"%.60s\" has too few blocks for its size", tag->name);
    part->longs = longs->bytes;
    part->states = brz_world_file_palette(file, palette, error);
    return part->states;
}

bool brz_litematic_open(brz_world_file *file, const brz_nbt *regions, brz_error *error)
{
    litematic *layout = brz_arena_alloc(&file->arena, 1, sizeof *layout);
    layout->count = brz_nbt_child_count(regions);
    layout->regions = brz_arena_alloc(&file->arena, layout->count, sizeof(region));
    file->layout = layout;
    file->place = place_litematic;
    int64_t size[3];
    for (int axis = 0; axis < 3; axis++) {
        int64_t low = 0, high = 0;
        for (int i = 0; i < layout->count; i++) {
            /* A negative size runs back from the position; blocks are still stored lowest first. */
            region *part = &layout->regions[i];
            int64_t signed_size = component(brz_nbt_child(regions, i), "Size", axis);
            part->size[axis] = llabs(signed_size);
            part->low[axis] = component(brz_nbt_child(regions, i), "Position", axis) +
                              BRZ_MIN(signed_size + 1, 0);
            if (!signed_size)
                return brz_damaged(error, "a region gives no size along %c", "XYZ"[axis]);
            low = i ? BRZ_MIN(low, part->low[axis]) : part->low[axis];
            high = BRZ_MAX(i ? high : low, part->low[axis] + part->size[axis]);
        }
        layout->low[axis] = low;
        size[axis] = high - low;
    }
    if (!brz_world_file_size(file, size, error))
        return false;
    for (int i = 0; i < layout->count; i++)
        if (!read_blocks(file, brz_nbt_child(regions, i), &layout->regions[i], error))
            return false;
    return true;
}
