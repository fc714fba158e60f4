#include "light/clusters.h"

static void gather_spheres(brz_tile_lights *lights)
{
    int count = (int)lights->lamps.count;
    BRZ_RESERVE(&lights->spheres, 4 * BRZ_PADDED(count));
    for (int first = 0; first < count; first += BRZ_MAX_LANES) {
        float *group =
            memset(lights->spheres.items + 4 * first, 0, sizeof(float[4][BRZ_MAX_LANES]));
        for (int lane = 0; lane < BRZ_MIN(count - first, BRZ_MAX_LANES); lane++) {
            BRZ_UNROLL
            for (int k = 0; k < 4; k++)
                group[k * BRZ_MAX_LANES + lane] = lights->lamps.items[first + lane]->sphere[k];
        }
    }
}

void brz_tile_lights_build(brz_tile_lights *lights, const brz_lighting *lighting, int column,
                           int row)
{
    lights->lighting = lighting;
    brz_arena_reset(&lights->air);
    BRZ_RESERVE(&lights->lamps, lighting->row_starts[row + 1] - lighting->row_starts[row] + 1);
    const brz_listed_lamp **lamps = lights->lamps.items;
    int count = 0;
    for (int i = lighting->row_starts[row]; i < lighting->row_starts[row + 1]; i++) {
        lamps[count] = &lighting->row_lamps[i];
        count += (unsigned)(column - lighting->row_lamps[i].left) < lighting->row_lamps[i].columns;
    }
    lights->lamps.count = count;
    gather_spheres(lights);

    /* A slice's run starts at the first lamp to end in or after it, and likewise for its end. */
    for (int slice = 0; slice < BRZ_SLICES; slice++)
        lights->clusters[slice].first = count, lights->clusters[slice].last = 0;
    for (int i = 0, slice = 0; i < count; i++)
        while (slice <= lamps[i]->last_slice)
            lights->clusters[slice++].first = i;
    for (int i = count - 1, slice = BRZ_SLICES - 1; i >= 0; i--)
        while (slice >= lamps[i]->first_slice)
            lights->clusters[slice--].last = i + 1;
}

int brz_cluster_size(const brz_tile_lights *lights, float depth)
{
    int slice = brz_slice(depth), size = 0;
    for (int i = lights->clusters[slice].first; i < lights->clusters[slice].last; i++)
        size += lights->lamps.items[i]->first_slice <= slice &&
                slice <= lights->lamps.items[i]->last_slice;
    return size;
}

void brz_tile_lights_free(brz_tile_lights *lights)
{
    free(lights->lamps.items);
    free(lights->spheres.items);
    free(lights->reaches.items);
    brz_casters_free(&lights->casters);
    brz_arena_free(&lights->air);
}
