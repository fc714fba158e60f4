/* Light on a plane that fills a patch of a tile. For kernels.

   Most lights vary slowly over most patches. Each is evaluated on the lattice of the largest patch
   over which an estimate says it does, and pixel by pixel only in the blocks where it does not:
   near the light, at the edge of its cone and at the edges of its shadows. */
#ifndef BRZ_LIGHT_PLANE_H
#define BRZ_LIGHT_PLANE_H

#include "light/clusters.h"
#include "light/rays.h"

/* A surface's points are tested for shadow from this far above it. */
#define BRZ_SURFACE_LIFT 0.001f

typedef struct brz_block_light {
    BRZ_ALIGNED float sum[3][BRZ_BLOCK_PIXELS]; /* BRZ_BLOCK to a row; an even number of rows */
    BRZ_ALIGNED float highlights[3][BRZ_BLOCK_PIXELS]; /* if the plane has a shininess */
} brz_block_light;

typedef struct brz_plane {
    brz_slope nearness;
    bool opaque;       /* a surface. Otherwise it takes light from all sides, and saturates it. */
    vec3s normal;      /* for a surface */
    float offset;      /* normal·point */
    float shininess;   /* 0 for no highlights */
    float gain;        /* the most by which the light will be multiplied */
    vec3s scale, bias; /* if not opaque, the result is bias + scale·light */
    /* Gets each wanted block, with NULL if no light reaches it. */
    void (*lit)(void *context, brz_rect block, const brz_block_light *light);
    /* Or NULL. Returns true if it has given, for each of the block's pixels, how far from its
       centre to take the light. */
    bool (*shift)(void *context, brz_rect block, float shifts[2][BRZ_BLOCK_PIXELS]);
    void *context;
} brz_plane;

/* The plane is in front of the camera all over these pixels, and not nearly edge-on. */
BRZ_INLINE bool brz_plane_fits(const brz_viewport *view, brz_slope nearness, brz_rect patch,
                               float ratio)
{
    float half_width = 0.5f * (patch.right - patch.left),
          half_height = 0.5f * (patch.bottom - patch.top);
    float middle = nearness.at + nearness.per_x * (patch.left + half_width - view->centre[0]) +
                   nearness.per_y * (patch.top + half_height - view->centre[1]);
    float spread = fabsf(nearness.per_x) * half_width + fabsf(nearness.per_y) * half_height;
    return view->camera.parallel ? spread * view->focal < 64 * BRZ_TILE
                                 : middle + spread < ratio * (middle - spread);
}

/* The most that depth may vary over a block of a plane, as a ratio. */
#define BRZ_STEEPEST_BLOCK 2.0f

/* `patch` is at most a tile. Bit x + 4y of `wanted` is the block x across and y down from its
   corner, and the plane must fit each such block. */
#define brz_light_plane BRZ_KERNEL(brz_light_plane)
void brz_light_plane(brz_tile_lights *lights, const brz_plane *plane, brz_rect patch,
                     unsigned wanted);

#endif
