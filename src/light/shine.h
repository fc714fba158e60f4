/* The light that arrives at a point: the one copy of the falloffs and cones. For kernels. */
#ifndef BRZ_LIGHT_SHINE_H
#define BRZ_LIGHT_SHINE_H

#include "image/sample.h"
#include "light/lighting.h"

/* Kept apart, so that the caller can fold the division into one of its own. */
typedef struct wfraction {
    wfloat over, under;
} wfraction;

BRZ_INLINE wfraction w_photon_falloff(const brz_lamp *lamp, wfloat squared)
{
    wfloat q = squared * lamp->inverse_range_squared, window = w_at_least(1.0f - q * q, 0);
    return (wfraction){window * window, 1.0f + squared};
}

BRZ_INLINE wfloat w_curve_falloff(const float *curve, wfloat share)
{
    wfloat position = w_saturate(share) * (float)BRZ_CURVE_STEPS;
    wint step = w_to_int(position);
    wfloat value =
        w_lerp(w_gather(curve, step), w_gather(curve + 1, step), position - w_from_int(step));
    return w_keep(w_at_most(share, w_splat(1)), value);
}

/* `squared` is the squared distance. */
BRZ_INLINE wfraction w_falloff(const brz_lamp *lamp, wfloat squared)
{
    wfloat q = squared * lamp->inverse_range_squared, inside = w_at_least(1.0f - q, 0);
    if (lamp->sun)
        return (wfraction){w_splat(1), w_splat(1)};
    switch (lamp->falloff) {
    case BRZ_FALLOFF_PHOTON:
        return w_photon_falloff(lamp, squared);
    case BRZ_FALLOFF_URP:
        return (wfraction){w_photon_falloff(lamp, squared).over, w_at_least(squared, 1e-4f)};
    case BRZ_FALLOFF_UNITY_BUILTIN:
        return (wfraction){w_min(inside * (1 / 0.36f), w_splat(1)), 1.0f + 25.0f * q};
    case BRZ_FALLOFF_SMOOTH:
        return (wfraction){inside * inside, 1.0f + squared};
    case BRZ_FALLOFF_LINEAR:
        return (wfraction){w_at_least(1.0f - w_sqrt(q), 0), w_splat(1)};
    default:
        return (wfraction){w_curve_falloff(lamp->curve, w_sqrt(q)), w_splat(1)};
    }
}

/* As brz_towards. */
BRZ_INLINE wvec3 w_towards(const brz_lamp *lamp, wvec3 point)
{
    wvec3 position = w3_splat(lamp->position.raw);
    return lamp->sun ? position : w3_sub(position, point);
}

BRZ_INLINE wfloat w_inverse_distance_squared(const brz_lamp *lamp, wvec3 point)
{
    wvec3 towards = w_towards(lamp, point);
    return 1.0f / w_at_least(w3_dot(towards, towards), 1e-12f);
}

/* The cookie's square just holds the outer cone. */
BRZ_INLINE wcolor w_cookie(const brz_lamp *lamp, wvec3 unit, wfloat cosine)
{
    const brz_light *light = lamp->light;
    vec3s down = glms_vec3_cross(light->direction, light->right);
    float spread = BRZ_MAX(lamp->sin_outer, 1e-4f) / BRZ_MAX(lamp->cos_outer, 0.02f);
    wfloat scale = (-0.5f / spread) / w_at_least(cosine, 1e-6f);
    wfloat u = w3_dot(unit, w3_splat(light->right.raw)) * scale;
    wfloat v = w3_dot(unit, w3_splat(down.raw)) * scale;
    wcolor texel =
        w_sample(brz_sampler_make(light->cookie, BRZ_FILTER_LINEAR, 1, false), u + 0.5f, v + 0.5f);
    texel.a =
        w_keep(w_at_most(w_max(w_abs(u), w_abs(v)), w_splat(0.5f)) & w_positive(cosine), texel.a);
    return texel;
}

/* `unit` points to the light. A cookie's colour multiplies `power`. */
BRZ_INLINE wfloat w_cone(const brz_lamp *lamp, wvec3 unit, wvec3 *power)
{
    if (lamp->cone == BRZ_CONE_NONE)
        return w_splat(1);
    wfloat cosine = -w3_dot(unit, w3_splat(lamp->direction.raw));
    wfloat inside = w_saturate((cosine - lamp->cos_outer) * lamp->cone_scale);
    wfloat cone = lamp->cone == BRZ_CONE_SMOOTHSTEP ? w_smooth(inside)
                  : lamp->cone == BRZ_CONE_SQUARED  ? inside * inside
                                                    : inside;
    if (!lamp->light->cookie)
        return cone;
    wcolor texel = w_cookie(lamp, unit, cosine);
    *power = w3_mul(*power, (wvec3){texel.r, texel.g, texel.b});
    return lamp->falloff == BRZ_FALLOFF_UNITY_BUILTIN ? texel.a : cone * texel.a;
}

/* Saturates at 1 and keeps the hue. */
BRZ_INLINE wvec3 w_saturate_light(wvec3 sum)
{
    wfloat peak = w_max(w_max(sum.x, sum.y), sum.z);
    /* Near 0 the difference has lost its digits, and the series has all that matter. */
    wfloat series = 1.0f - peak * (0.5f - peak * (1 / 6.0f));
    wfloat scale = (1.0f - w_decay(peak)) / w_at_least(peak, 0.1f);
    return w3_scale(sum, w_select(w_less(peak, w_splat(0.1f)), series, scale));
}

/* base + max(1 − base, 0)·(1 − exp(−added)) */
BRZ_INLINE wfloat w_soft_add(wfloat base, wfloat added)
{
    return base + w_at_least(1.0f - base, 0) * (1.0f - w_decay(added));
}

#endif
