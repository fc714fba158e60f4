#include "geometry/voxels.h"

enum { CHUNK_BLOCKS = BRZ_CHUNK * BRZ_CHUNK * BRZ_CHUNK };

static int chunks_along(int blocks)
{
    return blocks / BRZ_CHUNK + (blocks % BRZ_CHUNK > 0);
}

bool brz_voxels_fit(const int size[3], brz_error *error)
{
    double chunks = (double)chunks_along(size[0]) * chunks_along(size[1]) * chunks_along(size[2]);
    return chunks <= BRZ_MAX_CHUNKS ||
           brz_fail(error, BRZ_BAD_INPUT,
                    "the world spans %dx%dx%d blocks, past the limit of %d chunks of 32x32x32 "
                    "(such as 2048x256x2048)",
                    size[0], size[1], size[2], BRZ_MAX_CHUNKS);
}

bool brz_voxels_init(brz_voxels *voxels, const int low[3], const int size[3], brz_error *error)
{
    if (!brz_voxels_fit(size, error))
        return false;
    *voxels = (brz_voxels){0};
    for (int axis = 0; axis < 3; axis++) {
        voxels->low[axis] = low[axis];
        voxels->size[axis] = size[axis];
        voxels->chunk_count[axis] = chunks_along(size[axis]);
    }
    voxels->chunks = brz_alloc(brz_chunk_total(voxels), sizeof(brz_chunk));
    brz_voxels_pattern(voxels, &(brz_pattern){0});
    return true;
}

void brz_voxels_free(brz_voxels *voxels)
{
    for (int i = 0; i < brz_chunk_total(voxels); i++)
        free(voxels->chunks[i].blocks);
    free(voxels->chunks);
    free(voxels->patterns.items);
    brz_index_free(&voxels->pattern_index);
    free(voxels->details.items);
    *voxels = (brz_voxels){0};
}

int brz_voxels_pattern(brz_voxels *voxels, const brz_pattern *pattern)
{
    size_t number = brz_index_add(&voxels->pattern_index, pattern, sizeof *pattern);
    if (number > BRZ_MAX_PATTERNS)
        return -1;
    if (number == voxels->patterns.count)
        *BRZ_PUSH(&voxels->patterns) = *pattern;
    return (int)number;
}

void brz_chunk_expand(brz_chunk *chunk)
{
    chunk->blocks = brz_alloc(CHUNK_BLOCKS, sizeof(uint16_t));
    for (int i = 0; chunk->uniform && i < CHUNK_BLOCKS; i++)
        chunk->blocks[i] = chunk->uniform;
}

/* The pattern `old` with the cells in the mask `covered` replaced. */
static int painted(brz_voxels *voxels, int old, unsigned covered, int cell)
{
    brz_pattern pattern = voxels->patterns.items[old];
    pattern.detail = 0;
    for (int i = 0; i < 8; i++)
        if (covered >> i & 1)
            pattern.cells[i] = (uint16_t)cell;
    return brz_voxels_pattern(voxels, &pattern);
}

unsigned brz_covered_cells(int block, int axis, const int low[3], const int high[3])
{
    static const unsigned lower_half[3] = {0x55, 0x33, 0x0f};
    return (2 * block >= low[axis] ? lower_half[axis] : 0) |
           (2 * block + 1 < high[axis] ? 0xff ^ lower_half[axis] : 0);
}

/* Fills the part of the box that lies in the chunk whose first block is `corner`. */
static bool fill_chunk(brz_voxels *voxels, const int corner[3], const int low[3], const int high[3],
                       int cell, int solid)
{
    int from[3], to[3];
    bool whole = true;
    for (int axis = 0; axis < 3; axis++) {
        from[axis] = BRZ_MAX(low[axis] >> 1, corner[axis]);
        to[axis] = BRZ_MIN((high[axis] + 1) >> 1, corner[axis] + BRZ_CHUNK);
        whole &= low[axis] <= 2 * corner[axis] && high[axis] >= 2 * (corner[axis] + BRZ_CHUNK);
    }
    if (whole) {
        brz_chunk *chunk = brz_voxels_chunk(voxels, corner[0] - voxels->low[0],
                                            corner[1] - voxels->low[1], corner[2] - voxels->low[2]);
        free(chunk->blocks);
        *chunk = (brz_chunk){NULL, (uint16_t)solid};
        return true;
    }
    /* Runs of blocks are alike, and looking a pattern up is slow. */
    int last_old = 0, last_painted = solid;
    unsigned last_covered = 0xff;
    for (int z = from[2]; z < to[2]; z++) {
        for (int y = from[1]; y < to[1]; y++) {
            unsigned row = brz_covered_cells(z, 2, low, high) & brz_covered_cells(y, 1, low, high);
            for (int x = from[0]; x < to[0]; x++) {
                unsigned covered = row & brz_covered_cells(x, 0, low, high);
                int old = covered == 0xff ? 0 : brz_voxels_block(voxels, x, y, z);
                if (old != last_old || covered != last_covered)
                    last_painted = painted(voxels, old, covered, cell);
                last_old = old, last_covered = covered;
                if (last_painted < 0)
                    return false;
                brz_voxels_set(voxels, x, y, z, last_painted);
            }
        }
    }
    return true;
}

bool brz_voxels_fill(brz_voxels *voxels, const int low[3], const int high[3], int cell,
                     brz_error *error)
{
    int solid = painted(voxels, 0, 0xff, cell), first[3], at[3];
    for (int axis = 0; axis < 3; axis++)
        first[axis] = (low[axis] >> 1) - ((low[axis] >> 1) - voxels->low[axis]) % BRZ_CHUNK;
    for (at[2] = first[2]; 2 * at[2] < high[2]; at[2] += BRZ_CHUNK)
        for (at[1] = first[1]; 2 * at[1] < high[1]; at[1] += BRZ_CHUNK)
            for (at[0] = first[0]; 2 * at[0] < high[0]; at[0] += BRZ_CHUNK)
                if (solid < 0 || !fill_chunk(voxels, at, low, high, cell, solid))
                    return brz_fail(error, BRZ_BAD_INPUT,
                                    "the world has more than the limit of %d different blocks",
                                    BRZ_MAX_PATTERNS);
    return true;
}

int64_t brz_voxels_count(const brz_voxels *voxels)
{
    int64_t count = 0;
    for (int i = 0; i < brz_chunk_total(voxels); i++) {
        const brz_chunk *chunk = &voxels->chunks[i];
        if (!chunk->blocks && chunk->uniform)
            count += CHUNK_BLOCKS;
        for (int block = 0; chunk->blocks && block < CHUNK_BLOCKS; block++)
            count += chunk->blocks[block] != 0;
    }
    return count;
}
