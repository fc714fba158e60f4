/* Opaque fragments on their way to a colour. For kernels. */
#ifndef BRZ_RENDER_OPAQUE_SPOTS_H
#define BRZ_RENDER_OPAQUE_SPOTS_H

#include "render/opaque/coverage.h"

#include "light/air.h"
#include "light/plane.h"
#include "light/points.h"

/* Either a whole block of one surface, or fragments of any surfaces scattered over a block. */
typedef struct brz_spots {
    brz_rect block;
    int count;
    const brz_surface *shared;   /* NULL if scattered */
    const brz_surface *surfaces; /* if scattered, with these: */
    BRZ_ALIGNED int32_t surface[BRZ_BLOCK_PIXELS], pixel[BRZ_BLOCK_PIXELS];
    BRZ_ALIGNED float x[BRZ_BLOCK_PIXELS], y[BRZ_BLOCK_PIXELS]; /* from the picture's centre */
    BRZ_ALIGNED float normal[3][BRZ_BLOCK_PIXELS];

    BRZ_ALIGNED float depth[BRZ_BLOCK_PIXELS], position[3][BRZ_BLOCK_PIXELS];
    BRZ_ALIGNED float color[3][BRZ_BLOCK_PIXELS];
    BRZ_ALIGNED float transmittance[BRZ_BLOCK_PIXELS]; /* if the frame is transparent */
} brz_spots;

/* What shading a tile needs. */
typedef struct brz_tile_surroundings {
    const brz_frame *frame;
    brz_tile_lights *lights;
    const brz_tint **tints; /* those in view of the tile */
    int tint_count;
} brz_tile_surroundings;

#define brz_find_tints BRZ_KERNEL(brz_find_tints)
void brz_find_tints(brz_tile_surroundings *around, brz_rect rect);

/* Fills in the depths of a block of one surface or of the sky, and its colours. */
#define brz_shade_block BRZ_KERNEL(brz_shade_block)
void brz_shade_block(const brz_tile_surroundings *around, brz_spots *spots,
                     const brz_block_light *light);

/* Lights and colours scattered spots, whose depths are given. */
#define brz_shade_scattered BRZ_KERNEL(brz_shade_scattered)
void brz_shade_scattered(const brz_tile_surroundings *around, brz_spots *spots);

/* The steps of those two that have files of their own. */
#define brz_corner_shade BRZ_KERNEL(brz_corner_shade)
void brz_corner_shade(const brz_scene *scene, const brz_spots *spots, float *shade);
#define brz_apply_tints BRZ_KERNEL(brz_apply_tints)
void brz_apply_tints(const brz_tile_surroundings *around, brz_spots *spots);
#define brz_debug_colors BRZ_KERNEL(brz_debug_colors)
void brz_debug_colors(const brz_tile_surroundings *around, brz_spots *spots,
                      const brz_points *points);

BRZ_INLINE const brz_surface *brz_spot_surface(const brz_spots *spots, int index)
{
    return spots->shared ? spots->shared : &spots->surfaces[spots->surface[index]];
}

#endif
