/* The fragment batch. Billboards, ribbons and meshes all yield it, and a material maps it to RGBA.
   For kernels only. */
#ifndef BRZ_RENDER_FRAGMENTS_H
#define BRZ_RENDER_FRAGMENTS_H

#include "render/frame.h"
#include "render/tile.h"

enum { BRZ_BATCH = BRZ_BLOCK_PIXELS, BRZ_BATCH_RUNS = BRZ_BATCH / BRZ_RUN_PIXELS };

/* Runs of pixels from one flat piece of one particle or ribbon. Each starts on an even pixel, so
   item i's neighbours for derivatives are i ^ 1 and i ^ BRZ_RUN_WIDTH. For a material that runs a
   program, they make a rectangle. Values are perspective-correct, and run on past the piece's
   edges. */
typedef struct brz_fragments {
    int x, y;                                 /* of the first pixel, in the picture */
    int count;                                /* of pixels */
    const int32_t *runs;                      /* where each starts in the tile's planes */
    BRZ_ALIGNED float coverage[BRZ_BATCH];    /* 0 outside the piece, or where it is hidden */
    BRZ_ALIGNED float uv[2][BRZ_BATCH];       /* 0 to 1 across the piece, before any flipbook */
    BRZ_ALIGNED float position[3][BRZ_BATCH]; /* render space */
    BRZ_ALIGNED float normal[3][BRZ_BATCH];   /* unit */
    BRZ_ALIGNED float color[4][BRZ_BATCH];    /* without Fixed Light */
    BRZ_ALIGNED float depth[BRZ_BATCH], scene_depth[BRZ_BATCH];
    BRZ_ALIGNED float weights[2][BRZ_BATCH]; /* of the second and third of `vertices` */
    BRZ_ALIGNED float trail[2][BRZ_BATCH];   /* a ribbon's `life` and `along`; else 0 */
    float slope[2][2];                       /* of uv, for each pixel [across, down] */
    bool repeats[2];                         /* the texture tiles along u, v */
    uint32_t vertices[3];
    vec3s right, up;    /* unit, along +u and against v */
    float uv_length[2]; /* blocks to one unit of u, and of v */
    bool front_facing;
    bool solid; /* part of a mesh or tube */

    const brz_style *style;
    vec3s fixed_light, centre, velocity;
    float frame, age, life, lifetime, random, custom[BRZ_CUSTOM_DATA];
} brz_fragments;

/* The members of brz_fragments that a material reads. The others may be left unset, but for
   `coverage`, `fixed_light` and `frame`. */
enum {
    BRZ_FRAGMENT_UV = 1,
    BRZ_FRAGMENT_POSITION = 2,
    BRZ_FRAGMENT_NORMAL = 4,
    BRZ_FRAGMENT_COLOR = 8,
    BRZ_FRAGMENT_DEPTH = 16,
    BRZ_FRAGMENT_SCENE_DEPTH = 32,
    BRZ_FRAGMENT_WEIGHTS = 64,
    BRZ_FRAGMENT_TRAIL = 128,
    BRZ_FRAGMENT_AXES = 256,    /* `right`, `up` and `uv_length` */
    BRZ_FRAGMENT_DETAILS = 512, /* `centre`, `velocity`, and from `age` to `custom` */
};

/* A material's answer: straight alpha. It sets a fragment's coverage to 0 to discard it. */
typedef struct brz_painted {
    BRZ_ALIGNED float rgba[4][BRZ_BATCH];
} brz_painted;

#endif
