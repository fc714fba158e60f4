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
        if (!voxels->chunks[i].borrowed)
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

brz_chunk brz_chunk_beside(const brz_voxels *voxels, const int first[3], int side)
{
    int at[] = {first[0], first[1], first[2]}, axis = side / 2;
    at[axis] += side % 2 ? BRZ_CHUNK : -1;
    return at[axis] < 0 || at[axis] >= voxels->size[axis]
               ? (brz_chunk){0}
               : *brz_voxels_chunk(voxels, at[0], at[1], at[2]);
}

unsigned brz_covered_cells(int block, int axis, const int low[3], const int high[3])
{
    static const unsigned lower_half[3] = {0x55, 0x33, 0x0f};
    return (2 * block >= low[axis] ? lower_half[axis] : 0) |
           (2 * block + 1 < high[axis] ? 0xff ^ lower_half[axis] : 0);
}

int *brz_original_chunks(const brz_voxels *voxels, const void *keys, size_t size)
{
    int total = brz_chunk_total(voxels);
    int *originals = brz_alloc(total, sizeof(int)), *by_key = brz_alloc(total, sizeof(int));
    brz_index index = {0};
    for (int i = 0, known = 0; i < total; i++) {
        int number = brz_index_add(&index, (const char *)keys + i * size, size);
        if (number == known)
            by_key[known++] = i;
        originals[i] = by_key[number];
    }
    brz_index_free(&index);
    free(by_key);
    return originals;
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
