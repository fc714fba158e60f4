/* Bloom's picture of what is bright, at half size and at each half of that. */
#ifndef BRZ_RENDER_BLOOM_PYRAMID_H
#define BRZ_RENDER_BLOOM_PYRAMID_H

#include "render/bloom.h"

enum {
    BRZ_BLOOM_LEVELS = 20,
    BRZ_BLOOM_BAND = 16, /* rows to a job */
    /* Filters read past a level's edges, into a margin of zeros. */
    BRZ_BLOOM_MARGIN_ROWS = 4,
    BRZ_BLOOM_MARGIN = 3 * BRZ_MAX_LANES,
};

typedef struct brz_bloom_level {
    int width, height, stride;
    float *color[3];
    float weight; /* in the glow */
} brz_bloom_level;

typedef struct brz_bloom_pyramid {
    const brz_bloom *bloom;
    brz_bloom_level levels[BRZ_BLOOM_LEVELS]; /* the first is the canvas, and has no margin */
    int current;                              /* the level that the jobs write */
    float *rows;                              /* `row_size` floats for each worker */
    int row_size;
} brz_bloom_pyramid;

/* Jobs for brz_parallel_for, over a pyramid and the bands of its current level. */
BRZ_KERNEL_DECLARE(void, brz_bloom_shrink, (void *pyramid, int band, int worker));
BRZ_KERNEL_DECLARE(void, brz_bloom_grow, (void *pyramid, int band, int worker));

#endif
