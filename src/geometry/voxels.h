/* The voxel world. Each block is eight half-block cells, and each cell holds a palette number:
   0 for air, or a palette index + 1. Blocks are stored as patterns, the distinct arrangements of
   their cells, and chunks of one pattern throughout take no memory. */
#ifndef BRZ_GEOMETRY_VOXELS_H
#define BRZ_GEOMETRY_VOXELS_H

#include "base/index.h"

#include <stdint.h>

enum {
    BRZ_CHUNK = 32, /* blocks along a chunk's side */
    BRZ_MAX_CHUNKS = 1 << 15,
    BRZ_MAX_PATTERNS = 65535,
    BRZ_MAX_DETAIL_BOXES = 9,
};

/* The cell at (x, y, z), each 0 or 1, is cells[x + 2y + 4z]. Pattern 0 is all air. */
typedef struct brz_pattern {
    uint16_t cells[8];
    /* For a block too fine for cells, such as a torch: a number in the voxels' `details`, + 1. */
    uint16_t detail;
} brz_pattern;

/* A box inside a block, in sixteenths. One with no thickness is a sheet, seen from both sides. */
typedef struct brz_detail_box {
    uint8_t low[3], high[3];
} brz_detail_box;

/* Drawn and casting shadows like any block, but not solid. With no boxes it is invisible. */
typedef struct brz_detail {
    uint16_t palette_index, count;
    brz_detail_box boxes[BRZ_MAX_DETAIL_BOXES];
} brz_detail;

typedef struct brz_chunk {
    uint16_t *blocks; /* patterns, x fastest, then y, then z; NULL if all are `uniform` */
    uint16_t uniform;
    bool borrowed; /* `blocks` are those of another chunk */
} brz_chunk;

typedef struct brz_voxels {
    int low[3], size[3]; /* the bounds, in blocks */
    int chunk_count[3];
    brz_chunk *chunks;
    BRZ_ARRAY(brz_pattern) patterns;
    brz_index pattern_index; /* numbers `patterns` */
    BRZ_ARRAY(brz_detail) details;
} brz_voxels;

/* Fails if a world of this size is past the limit. */
bool brz_voxels_fit(const int size[3], brz_error *error);

/* All air. Fails unless the size fits. */
bool brz_voxels_init(brz_voxels *voxels, const int low[3], const int size[3], brz_error *error);
void brz_voxels_free(brz_voxels *voxels);

/* The pattern's number, or -1 if it would be one more than BRZ_MAX_PATTERNS. */
int brz_voxels_pattern(brz_voxels *voxels, const brz_pattern *pattern);

/* Gives a chunk of one pattern its array of blocks. */
void brz_chunk_expand(brz_chunk *chunk);

/* The mask of a block's cells that lie between `low` and `high`, in half blocks, along one axis. */
unsigned brz_covered_cells(int block, int axis, const int low[3], const int high[3]);

/* Given a key of `size` bytes for each chunk, lists for each the first chunk with the same key.
   Release the list with free(). */
int *brz_original_chunks(const brz_voxels *voxels, const void *keys, size_t size);

/* Blocks that are not air. */
int64_t brz_voxels_count(const brz_voxels *voxels);

static inline int brz_chunk_total(const brz_voxels *voxels)
{
    return voxels->chunk_count[0] * voxels->chunk_count[1] * voxels->chunk_count[2];
}

/* These two take a block's place counted from the low corner. */
static inline brz_chunk *brz_voxels_chunk(const brz_voxels *voxels, unsigned x, unsigned y,
                                          unsigned z)
{
    const int *count = voxels->chunk_count;
    return &voxels->chunks[(z / BRZ_CHUNK * count[1] + y / BRZ_CHUNK) * count[0] + x / BRZ_CHUNK];
}

/* The chunk on a side, 0 to 5, of the one whose lowest block is `first`. Outside, it is air. */
brz_chunk brz_chunk_beside(const brz_voxels *voxels, const int first[3], int side);

static inline unsigned brz_chunk_offset(unsigned x, unsigned y, unsigned z)
{
    return (z % BRZ_CHUNK * BRZ_CHUNK + y % BRZ_CHUNK) * BRZ_CHUNK + x % BRZ_CHUNK;
}

/* The block must be inside the bounds. */
static inline void brz_voxels_set(brz_voxels *voxels, int x, int y, int z, int pattern)
{
    x -= voxels->low[0], y -= voxels->low[1], z -= voxels->low[2];
    brz_chunk *chunk = brz_voxels_chunk(voxels, x, y, z);
    if (!chunk->blocks && pattern != chunk->uniform)
        brz_chunk_expand(chunk);
    if (chunk->blocks)
        chunk->blocks[brz_chunk_offset(x, y, z)] = (uint16_t)pattern;
}

/* A block's pattern. Everything outside the bounds is air. */
static inline int brz_voxels_block(const brz_voxels *voxels, int x, int y, int z)
{
    unsigned i = (unsigned)x - voxels->low[0], j = (unsigned)y - voxels->low[1],
             k = (unsigned)z - voxels->low[2];
    if (i >= (unsigned)voxels->size[0] || j >= (unsigned)voxels->size[1] ||
        k >= (unsigned)voxels->size[2])
        return 0;
    const brz_chunk *chunk = brz_voxels_chunk(voxels, i, j, k);
    return chunk->blocks ? chunk->blocks[brz_chunk_offset(i, j, k)] : chunk->uniform;
}

/* A cell's palette number. Coordinates are in half blocks. */
static inline int brz_voxels_cell(const brz_voxels *voxels, int x, int y, int z)
{
    int pattern = brz_voxels_block(voxels, x >> 1, y >> 1, z >> 1);
    return pattern ? voxels->patterns.items[pattern].cells[(x & 1) + 2 * (y & 1) + 4 * (z & 1)] : 0;
}

#endif
