#include "light/clusters.h"

static void add_sphere(brz_tile_lights *lights, int index, const brz_lamp *lamp)
{
    float *group = lights->spheres.items + index / BRZ_MAX_LANES * 4 * BRZ_MAX_LANES;
    for (int axis = 0; axis < 3; axis++)
        group[axis * BRZ_MAX_LANES + index % BRZ_MAX_LANES] = lamp ? lamp->position.raw[axis] : 0;
    group[3 * BRZ_MAX_LANES + index % BRZ_MAX_LANES] = lamp ? lamp->range * lamp->range : 0;
}

void brz_tile_lights_build(brz_tile_lights *lights, const brz_lighting *lighting, int column,
                           int row)
{
    lights->lighting = lighting;
    lights->lamps.count = 0;
    brz_arena_reset(&lights->air);
    for (int i = lighting->row_starts[row]; i < lighting->row_starts[row + 1]; i++) {
        const brz_lamp *lamp = &lighting->lamps.items[lighting->row_lamps[i]];
        if (lamp->tiles.left <= column && column < lamp->tiles.right)
            *BRZ_PUSH(&lights->lamps) = lamp;
    }
    int count = (int)lights->lamps.count;
    BRZ_RESERVE(&lights->spheres, 4 * BRZ_PADDED(count));
    for (int i = 0; i < BRZ_PADDED(count); i++)
        add_sphere(lights, i, i < count ? lights->lamps.items[i] : NULL);

    /* A slice's run starts at the first lamp to end in or after it, and likewise for its end. */
    for (int slice = 0; slice < BRZ_SLICES; slice++)
        lights->clusters[slice].first = count, lights->clusters[slice].last = 0;
    for (int i = 0, slice = 0; i < count; i++)
        for (const brz_lamp *lamp = lights->lamps.items[i];
             slice <= brz_slice(lamp->depth + lamp->range);)
            lights->clusters[slice++].first = i;
    for (int i = count - 1, slice = BRZ_SLICES - 1; i >= 0; i--)
        for (const brz_lamp *lamp = lights->lamps.items[i];
             slice >= brz_slice(lamp->depth - lamp->range);)
            lights->clusters[slice--].last = i + 1;
}

int brz_cluster_size(const brz_tile_lights *lights, float depth)
{
    int slice = brz_slice(depth), size = 0;
    for (int i = lights->clusters[slice].first; i < lights->clusters[slice].last; i++) {
        const brz_lamp *lamp = lights->lamps.items[i];
        size += brz_slice(lamp->depth - lamp->range) <= slice &&
                slice <= brz_slice(lamp->depth + lamp->range);
    }
    return size;
}

void brz_tile_lights_free(brz_tile_lights *lights)
{
    free(lights->lamps.items);
    free(lights->spheres.items);
    free(lights->reaches.items);
    free(lights->casters.casters.items);
    free(lights->casters.cuts.items);
    brz_arena_free(&lights->air);
}
