/* Haze and fog, integrated along the rays of pixels. For kernels. */
#ifndef BRZ_LIGHT_AIR_H
#define BRZ_LIGHT_AIR_H

#include "light/clusters.h"
#include "light/rays.h"

/* The planes of a result: red, green and blue glow, then the share of light that fog stops. */
enum { BRZ_AIR_LOSS = 3, BRZ_AIR_CHANNELS = 4 };
typedef float brz_air_pixels[BRZ_AIR_CHANNELS][BRZ_BLOCK_PIXELS];

typedef struct brz_air brz_air;

/* Finds what glows in a tile, out to `depth`. NULL if nothing does. It lasts for the tile. */
#define brz_air_begin BRZ_KERNEL(brz_air_begin)
brz_air *brz_air_begin(brz_tile_lights *lights, brz_rect tile, float depth);

/* For a block whose rays all end on a plane that fits it. */
#define brz_air_to_plane BRZ_KERNEL(brz_air_to_plane)
void brz_air_to_plane(brz_air *air, brz_rect block, brz_slope nearness, brz_air_pixels result);

/* For rays of a block that end anywhere: `x` and `y` are from the picture's centre, and lie in the
   block's pixels `pixels`. */
#define brz_air_to_depths BRZ_KERNEL(brz_air_to_depths)
void brz_air_to_depths(brz_air *air, brz_rect block, int count, const int32_t *pixels,
                       const float *x, const float *y, const float *depths, brz_air_pixels result);

#endif
