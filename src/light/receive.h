/* Dynamic light for materials. For kernels only. */
#ifndef BRZ_LIGHT_RECEIVE_H
#define BRZ_LIGHT_RECEIVE_H

#include "base/isa.h"

#include <stdbool.h>

/* One tile's lights, with a worker's scratch memory. */
typedef struct brz_tile_lights brz_tile_lights;

/* Points that take light. Every array is aligned and has `count` items, a multiple of
   BRZ_MAX_LANES and at most BRZ_MAX_RECEIVERS. Directions are in the world's axes. */
enum { BRZ_MAX_RECEIVERS = 256 };
typedef struct brz_receivers {
    int count;
    const float *position[3]; /* render space */
    const float *mask;        /* points where it is 0 are skipped, and get 0; NULL for all */

    /* With a normal, each light is weighted by max((n·l + wrap)/(1 + wrap), 0). A zero normal
       takes light from all sides. */
    const float *normal[3]; /* unit; NULL for none */
    const float *wrap;      /* NULL for 0 */

    /* Six-way: each light is weighted by Σ towards[k]·max(e, 0) + away[k]·max(−e, 0), with
       e = l·axes[k]. */
    const float *towards[3], *away[3]; /* NULL for none */
    float axes[3][3];
} brz_receivers;

/* The saturated sum, which keeps its hue: what the Dynamic Light node returns. `lights` may be
   NULL, which gives 0. */
#define brz_receive_light BRZ_KERNEL(brz_receive_light)
void brz_receive_light(brz_tile_lights *lights, const brz_receivers *points, float *const dyn[3]);

#endif
