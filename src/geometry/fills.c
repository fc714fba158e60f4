#include "geometry/fills.h"

#include <xxhash.h>

typedef struct fill_job {
    brz_voxels *voxels;
    uint64_t *histories; /* for each chunk, a hash of all that is done to it */
} fill_job;

/* `corner` is the chunk's first block. */
typedef bool chunk_step(const fill_job *job, brz_chunk *chunk, const int corner[3],
                        const brz_cell_box *box);

static bool for_each_chunk(const fill_job *job, const brz_cell_box *box, chunk_step *step)
{
    const int *low = job->voxels->low;
    int first[3], at[3];
    for (int axis = 0; axis < 3; axis++)
        first[axis] = (box->low[axis] >> 1) - ((box->low[axis] >> 1) - low[axis]) % BRZ_CHUNK;
    for (at[2] = first[2]; 2 * at[2] < box->high[2]; at[2] += BRZ_CHUNK)
        for (at[1] = first[1]; 2 * at[1] < box->high[1]; at[1] += BRZ_CHUNK)
            for (at[0] = first[0]; 2 * at[0] < box->high[0]; at[0] += BRZ_CHUNK)
                if (!step(job,
                          brz_voxels_chunk(job->voxels, at[0] - low[0], at[1] - low[1],
                                           at[2] - low[2]),
                          at, box))
                    return false;
    return true;
}

static bool add_to_history(const fill_job *job, brz_chunk *chunk, const int corner[3],
                           const brz_cell_box *box)
{
    brz_cell_box within = {.cell = box->cell};
    for (int axis = 0; axis < 3; axis++) {
        within.low[axis] = BRZ_MAX(box->low[axis] - 2 * corner[axis], 0);
        within.high[axis] = BRZ_MIN(box->high[axis] - 2 * corner[axis], 2 * BRZ_CHUNK);
    }
    uint64_t *history = &job->histories[chunk - job->voxels->chunks];
    *history = XXH3_64bits_withSeed(&within, sizeof within, *history);
    return true;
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

static bool fill_chunk(const fill_job *job, brz_chunk *chunk, const int corner[3],
                       const brz_cell_box *box)
{
    if (chunk->borrowed)
        return true;
    brz_voxels *voxels = job->voxels;
    const int *low = box->low, *high = box->high;
    int from[3], to[3], solid = painted(voxels, 0, 0xff, box->cell);
    if (solid < 0)
        return false;
    bool whole = true;
    for (int axis = 0; axis < 3; axis++) {
        from[axis] = BRZ_MAX(low[axis] >> 1, corner[axis]);
        to[axis] = BRZ_MIN((high[axis] + 1) >> 1, corner[axis] + BRZ_CHUNK);
        whole &= low[axis] <= 2 * corner[axis] && high[axis] >= 2 * (corner[axis] + BRZ_CHUNK);
    }
    if (whole) {
        free(chunk->blocks);
        *chunk = (brz_chunk){.uniform = (uint16_t)solid};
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
                    last_painted = painted(voxels, old, covered, box->cell);
                last_old = old, last_covered = covered;
                if (last_painted < 0)
                    return false;
                brz_voxels_set(voxels, x, y, z, last_painted);
            }
        }
    }
    return true;
}

bool brz_voxels_fill(brz_voxels *voxels, const brz_cell_box *boxes, int count, brz_error *error)
{
    int total = brz_chunk_total(voxels);
    brz_chunk *chunks = voxels->chunks;
    fill_job job = {voxels, brz_alloc(total, sizeof(uint64_t))};
    for (int i = 0; i < total; i++) /* what a file has placed is like nothing else */
        job.histories[i] = chunks[i].blocks || chunks[i].uniform ? i + 1 : 0;
    for (int i = 0; i < count; i++)
        for_each_chunk(&job, &boxes[i], add_to_history);
    int *originals = brz_original_chunks(voxels, job.histories, sizeof(uint64_t));
    for (int i = 0; i < total; i++)
        chunks[i].borrowed = originals[i] != i;
    bool filled = true;
    for (int i = 0; i < count && filled; i++)
        filled = for_each_chunk(&job, &boxes[i], fill_chunk);
    for (int i = 0; i < total; i++) {
        chunks[i].blocks = chunks[originals[i]].blocks;
        chunks[i].uniform = chunks[originals[i]].uniform;
    }
    free(originals);
    free(job.histories);
    return filled ||
           brz_fail(error, BRZ_BAD_INPUT,
                    "the world has more than the limit of %d different blocks", BRZ_MAX_PATTERNS);
}
