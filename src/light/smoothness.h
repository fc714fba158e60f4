/* Whether a lamp's light may be interpolated over a lattice. For kernels.

   The error is estimated for each kind of feature in the light: a smooth peak costs the fourth
   power of the lattice's size over the feature's, and a crease the second or first. */
#ifndef BRZ_LIGHT_SMOOTHNESS_H
#define BRZ_LIGHT_SMOOTHNESS_H

#include "light/clusters.h"

typedef struct brz_lattice_extent {
    const brz_hull *hull;
    float size; /* the longer side, in blocks */
    float tolerance;
    bool opaque;
} brz_lattice_extent;

/* Whether the falloff is 1/(1 + d²) near the lamp, and so has no spike there. */
static inline bool brz_has_round_peak(const brz_lamp *lamp)
{
    return lamp->falloff == BRZ_FALLOFF_PHOTON || lamp->falloff == BRZ_FALLOFF_SMOOTH;
}

static inline bool brz_is_inverse_square(const brz_lamp *lamp)
{
    return brz_has_round_peak(lamp) || lamp->falloff == BRZ_FALLOFF_URP;
}

/* The crease where the light ends, at its range. */
static inline float brz_rim_error(const brz_lamp *lamp, const brz_lattice_extent *extent,
                                  float nearest_squared)
{
    float first_crease = lamp->falloff == BRZ_FALLOFF_UNITY_BUILTIN ? 0.8f : 1;
    if (sqrtf(nearest_squared) + 2 * extent->hull->radius <= first_crease * lamp->range)
        return 0;
    float span = extent->size * extent->size * lamp->inverse_range_squared;
    return 0.08f * lamp->peak *
           (brz_is_inverse_square(lamp) ? span * lamp->inverse_range_squared : sqrtf(span));
}

/* As a share of the light. `angle` is the lattice's size as seen from the lamp. */
static inline float brz_cone_error(const brz_lamp *lamp, const brz_hull *hull, float angle)
{
    if (lamp->cone == BRZ_CONE_NONE)
        return 0;
    float cos_inner = BRZ_MIN(lamp->cos_outer + 1 / lamp->cone_scale, 1);
    if (brz_outside_cone(lamp, hull, cos_inner, sqrtf(1 - cos_inner * cos_inner)) <= -hull->radius)
        return 0;
    float steep = angle * (lamp->cos_outer > 0 ? lamp->sin_outer : 1) * lamp->cone_scale;
    return lamp->cone == BRZ_CONE_SMOOTHSTEP ? 0.02f * steep * steep : 0.08f * steep;
}

/* `nearest_squared` is from the lamp to the hull. */
static inline bool brz_varies_slowly(const brz_reach *reach, const brz_lattice_extent *extent,
                                     float nearest_squared)
{
    const brz_lamp *lamp = reach->lamp;
    float tolerance = extent->tolerance, brightest = lamp->peak;
    float sweep = reach->shadow.state == BRZ_SHADOW_CLEAR ? 0 : reach->shadow.sweep;
    if (!(sweep < 1.5f))
        return false;
    if (!lamp->sun) {
        if (lamp->curve || (lamp->cone && lamp->light->cookie))
            return false;
        /* A normal or a cone makes even a round peak depend on the direction to the lamp. */
        float core = brz_has_round_peak(lamp) && !extent->opaque && !lamp->cone ? 1 : 0;
        float ratio = extent->size * extent->size / (nearest_squared + core);
        if (brz_is_inverse_square(lamp))
            brightest /= nearest_squared + (brz_has_round_peak(lamp) ? 1 : 1e-4f);
        if (!(ratio < 1) || 0.02f * ratio * ratio * BRZ_MIN(brightest, 1) > tolerance ||
            brz_rim_error(lamp, extent, nearest_squared) > tolerance ||
            brz_cone_error(lamp, extent->hull, sqrtf(ratio)) * brightest > tolerance)
            return false;
    }
    return 0.004f * sweep * sweep * brightest <= tolerance;
}

#endif
