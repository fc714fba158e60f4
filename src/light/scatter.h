/* The light of one lamp that the air scatters along rays. For kernels. */
#ifndef BRZ_LIGHT_SCATTER_H
#define BRZ_LIGHT_SCATTER_H

#include "light/clusters.h"
#include "light/fog.h"

typedef struct winterval {
    wfloat first, last;
} winterval;

/* A lamp, with all that may shadow it on some rays. */
typedef struct brz_glow_source {
    const brz_lamp *lamp;
    const brz_caster **casters;
    int caster_count;
    winterval *intervals; /* scratch: two for each caster, and one more */
} brz_glow_source;

/* For the rays of `rect`, between two depths. It lasts for the tile. */
#define brz_glow_source_find BRZ_KERNEL(brz_glow_source_find)
brz_glow_source brz_glow_source_find(brz_tile_lights *lights, const brz_lamp *lamp, brz_rect rect,
                                     float from, float to);

/* Drops the casters that cannot shadow some of those rays. */
#define brz_glow_source_narrow BRZ_KERNEL(brz_glow_source_narrow)
void brz_glow_source_narrow(brz_glow_source *source, brz_arena *arena, const brz_viewport *view,
                            brz_rect rect, float from, float to);

/* Adds to `glow` the lamp's haze or, given a passage, the light of it that this fog scatters. */
#define brz_scatter BRZ_KERNEL(brz_scatter)
void brz_scatter(const brz_glow_source *source, const wsight *sight, const brz_passage *passage,
                 float forward_scattering, wvec3 *glow);

#endif
