/* Fog along rays. For kernels. */
#ifndef BRZ_LIGHT_FOG_H
#define BRZ_LIGHT_FOG_H

#include "light/lighting.h"
#include "light/rays.h"

enum { BRZ_FOG_STEPS = 32, BRZ_FOG_TABLE = BRZ_FOG_STEPS + 4 };

/* Rays with unit directions, measured by arc length. */
typedef struct wsight {
    wvec3 origin, direction;
    wfloat start, end;
} wsight;

/* One fog, and how one vector of rays passes through it. */
typedef struct brz_passage {
    const brz_fog *fog;
    mat3s to_own; /* from the world's axes */
    vec3s drift[2];
    float second_share; /* a looping scene fades from one drift to the other */

    bool crossed;
    wfloat enter, leave, steps_per_block;
    /* From `enter` to each step: ∫ σ·absorption, and ∫ T·σ with T for all the fogs together. */
    wfloat extinction[BRZ_FOG_TABLE], scattering[BRZ_FOG_TABLE];
    /* The same, ray by ray, so that one load gets neighbouring steps. */
    float extinction_by_ray[BRZ_MAX_LANES][BRZ_FOG_TABLE],
        scattering_by_ray[BRZ_MAX_LANES][BRZ_FOG_TABLE];
} brz_passage;

/* False for a fog that has no effect. */
#define brz_passage_init BRZ_KERNEL(brz_passage_init)
bool brz_passage_init(brz_passage *passage, const brz_fog *fog);

/* Follows the rays through all the fogs, and gives the transmittance at their ends. */
#define brz_fog_trace BRZ_KERNEL(brz_fog_trace)
void brz_fog_trace(brz_passage *passages, int count, const wsight *sight, wfloat *transmittance);

/* One of a passage's two integrals, up to `distance` along the rays. */
BRZ_INLINE wfloat w_passage_at(const brz_passage *passage, const float (*table)[BRZ_FOG_TABLE],
                               wfloat distance)
{
    wfloat position =
        w_clamp((distance - passage->enter) * passage->steps_per_block, 0, BRZ_FOG_STEPS);
    wint step = w_to_int(position), pair[4];
    uint32_t offsets[BRZ_LANES];
    wi_store(offsets, (wi_lanes() * BRZ_FOG_TABLE + step) << 2);
    wi_gather4(table, offsets, pair);
    return w_lerp((wfloat)pair[0], (wfloat)pair[1], position - w_from_int(step));
}

#endif
