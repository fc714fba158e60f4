/* The light of one lamp that the air scatters along rays. For kernels. */
#ifndef BRZ_LIGHT_SCATTER_H
#define BRZ_LIGHT_SCATTER_H

#include "light/fog.h"
#include "light/shadow.h"

typedef struct winterval {
    wfloat first, last;
} winterval;

/* A lamp, with all that may shadow it on a tile's rays. */
typedef struct brz_glow_source {
    const brz_lamp *lamp;
    const brz_caster *casters;
    int caster_count;
    winterval *intervals; /* scratch: two for each caster, and one more */
} brz_glow_source;

/* Adds to `glow` the lamp's haze or, given a passage, the light of it that this fog scatters. */
#define brz_scatter BRZ_KERNEL(brz_scatter)
void brz_scatter(const brz_glow_source *source, const wsight *sight, const brz_passage *passage,
                 float forward_scattering, wvec3 *glow);

#endif
