/* Repeatable maths on vectors: only +, −, ×, ÷ and square roots, which round alike everywhere.
   Errors are a few units in the last place unless stated. */
#ifndef BRZ_BASE_WIDE_MATHS_H
#define BRZ_BASE_WIDE_MATHS_H

#include "base/maths.h"
#include "base/random.h"
#include "base/wide.h"

/* NaN gives `low`. */
BRZ_INLINE wfloat w_clamp(wfloat x, float low, float high)
{
    return w_min(w_max(x, w_splat(low)), w_splat(high));
}

BRZ_INLINE wfloat w_at_least(wfloat x, float low)
{
    return w_max(x, w_splat(low));
}

BRZ_INLINE wfloat w_saturate(wfloat x)
{
    return w_clamp(x, 0, 1);
}

BRZ_INLINE wfloat w_lerp(wfloat from, wfloat to, wfloat share)
{
    return from + (to - from) * share;
}

/* smoothstep(0, 1, x) */
BRZ_INLINE wfloat w_smooth(wfloat x)
{
    x = w_saturate(x);
    return x * x * (3.0f - 2.0f * x);
}

BRZ_INLINE wfloat w_fract(wfloat x)
{
    return x - w_floor(x);
}

/* `x`, negated where `sign` is negative. */
BRZ_INLINE wfloat w_flip_sign(wfloat x, wfloat sign)
{
    return (wfloat)((wint)x ^ ((wint)sign & INT32_MIN));
}

/* Adding this rounds a small float to a whole number, which is then in the low bits. */
#define BRZ_ROUNDER 0x1.8p23f

BRZ_INLINE wfloat w_times_power_of_two(wfloat x, wfloat rounded_exponent)
{
    return (wfloat)((wuint)x + ((wuint)rounded_exponent << 23));
}

/* Arguments are held to ±125, so the result is never infinite, zero or denormal. */
BRZ_INLINE wfloat w_exp2(wfloat x)
{
    x = w_clamp(x, -125, 125);
    wfloat rounded = x + BRZ_ROUNDER, f = x - (rounded - BRZ_ROUNDER);
    wfloat tail = 9.6181291e-3f + f * (1.3398874e-3f + f * 1.5403530e-4f);
    wfloat power = 1.0f + f * (0.69314718f + f * (0.24022651f + f * (5.5503325e-2f + f * tail)));
    return w_times_power_of_two(power, rounded);
}

BRZ_INLINE wfloat w_exp(wfloat x)
{
    return w_exp2(x * 1.44269504f);
}

/* exp(−x) for x ≥ 0, to 1 part in 100,000: enough for a colour, at two thirds of the cost. */
BRZ_INLINE wfloat w_decay(wfloat x)
{
    x = w_max(x * -1.44269504f, w_splat(-60));
    wfloat rounded = x + BRZ_ROUNDER, f = x - (rounded - BRZ_ROUNDER);
    wfloat power =
        1.0f + f * (0.69312420f + f * (0.24024099f + f * (0.05590643f + f * 0.00958285f)));
    return w_times_power_of_two(power, rounded);
}

/* Arguments below the least normal float count as that. */
BRZ_INLINE wfloat w_log2(wfloat x)
{
    wint bits = (wint)w_at_least(x, 0x1p-126f);
    wint exponent = (bits - 0x3f3504f3) >> 23; /* leaves the mantissa between √½ and √2 */
    wfloat mantissa = (wfloat)((wuint)bits - ((wuint)exponent << 23));
    wfloat s = (mantissa - 1.0f) / (mantissa + 1.0f), s2 = s * s;
    wfloat tail = 0.57707802f + s2 * (0.41219858f + s2 * 0.32059890f);
    return w_from_int(exponent) + s * (2.88539008f + s2 * (0.96179669f + s2 * tail));
}

/* 0 where x ≤ 0. */
BRZ_INLINE wfloat w_pow(wfloat x, wfloat exponent)
{
    return w_keep(w_positive(x), w_exp2(exponent * w_log2(x)));
}

/* sin(2π·turns) */
BRZ_INLINE wfloat w_sin_turns(wfloat turns)
{
    wfloat offset = turns - w_floor(turns + 0.5f), size = w_abs(offset);
    wfloat x = w_flip_sign(w_min(size, 0.5f - size), offset) * (2 * BRZ_PI), x2 = x * x;
    wfloat tail = -1.9840874e-4f + x2 * (2.7525562e-6f + x2 * -2.35e-8f);
    return w_clamp(x + x * x2 * (-0.16666667f + x2 * (8.3333310e-3f + x2 * tail)), -1, 1);
}

BRZ_INLINE wfloat w_cos_turns(wfloat turns)
{
    return w_sin_turns(0.25f - w_abs(turns - w_floor(turns + 0.5f)));
}

BRZ_INLINE wfloat w_sin(wfloat radians)
{
    return w_sin_turns(radians * (0.5f / BRZ_PI));
}

BRZ_INLINE wfloat w_cos(wfloat radians)
{
    return w_cos_turns(radians * (0.5f / BRZ_PI));
}

/* The series is Abramowitz and Stegun's 4.4.49. */
BRZ_INLINE wfloat w_atan2(wfloat y, wfloat x)
{
    wfloat across = w_abs(x), up = w_abs(y);
    wfloat t = w_min(across, up) / w_at_least(w_max(across, up), 1e-37f), t2 = t * t;
    wfloat tail =
        -0.0752896400f + t2 * (0.0429096138f + t2 * (-0.0161657367f + t2 * 0.0028662257f));
    tail = 0.1999355085f + t2 * (-0.1420889944f + t2 * (0.1065626393f + t2 * tail));
    wfloat angle = t + t * t2 * (-0.3333314528f + t2 * tail);
    angle = w_select(w_less(across, up), BRZ_PI / 2 - angle, angle);
    angle = w_select(w_less(x, w_splat(0)), BRZ_PI - angle, angle);
    return w_select(w_less(y, w_splat(0)), -angle, angle);
}

/* brz_hash and brz_random, for a key in each lane. */
BRZ_INLINE wuint w_hash(wuint key, wuint number)
{
    wuint mixed = key + number * 0x9e3779b9u;
    return BRZ_SCRAMBLE(mixed);
}

BRZ_INLINE wfloat w_random(wuint key, uint32_t channel)
{
    return w_from_int((wint)(w_hash(key, channel + (wuint){0}) >> 8)) * 0x1p-24f;
}

/* ---- A point or direction in each lane ---- */

typedef struct wvec3 {
    wfloat x, y, z;
} wvec3;

BRZ_INLINE wvec3 w3_splat(const float v[3])
{
    return (wvec3){w_splat(v[0]), w_splat(v[1]), w_splat(v[2])};
}

/* From three arrays, such as `float position[3][N]` or `float *position[3]`. */
#define w3_load(planes, at)                                                                        \
    ((wvec3){w_load((planes)[0] + (at)), w_load((planes)[1] + (at)), w_load((planes)[2] + (at))})
#define w3_store(planes, at, v)                                                                    \
    w3_store_at((planes)[0] + (at), (planes)[1] + (at), (planes)[2] + (at), v)

BRZ_INLINE void w3_store_at(float *x, float *y, float *z, wvec3 v)
{
    w_store(x, v.x);
    w_store(y, v.y);
    w_store(z, v.z);
}

BRZ_INLINE wvec3 w3_add(wvec3 a, wvec3 b)
{
    return (wvec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

BRZ_INLINE wvec3 w3_sub(wvec3 a, wvec3 b)
{
    return (wvec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

BRZ_INLINE wvec3 w3_scale(wvec3 v, wfloat factor)
{
    return (wvec3){v.x * factor, v.y * factor, v.z * factor};
}

BRZ_INLINE wvec3 w3_mul(wvec3 a, wvec3 b)
{
    return (wvec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

BRZ_INLINE wfloat w3_dot(wvec3 a, wvec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

BRZ_INLINE wvec3 w3_cross(wvec3 a, wvec3 b)
{
    return (wvec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

BRZ_INLINE wfloat w_luma(wvec3 color)
{
    return BRZ_LUMA(color.x, color.y, color.z);
}

/* Zero stays zero. */
BRZ_INLINE wvec3 w3_unit(wvec3 v)
{
    return w3_scale(v, 1.0f / w_sqrt(w_at_least(w3_dot(v, v), 1e-30f)));
}

BRZ_INLINE wvec3 w3_select(wmask mask, wvec3 yes, wvec3 no)
{
    return (wvec3){w_select(mask, yes.x, no.x), w_select(mask, yes.y, no.y),
                   w_select(mask, yes.z, no.z)};
}

BRZ_INLINE wvec3 w3_of(float x, float y, float z)
{
    return (wvec3){w_splat(x), w_splat(y), w_splat(z)};
}

/* a + b·factor */
BRZ_INLINE wvec3 w3_along(wvec3 a, wvec3 b, wfloat factor)
{
    return w3_add(a, w3_scale(b, factor));
}

BRZ_INLINE wfloat w3_length(wvec3 v)
{
    return w_sqrt(w3_dot(v, v));
}

BRZ_INLINE wvec3 w3_unit_or(wvec3 v, wvec3 otherwise)
{
    return w3_select(w_less(w_splat(1e-12f), w3_dot(v, v)), w3_unit(v), otherwise);
}

/* Also removes infinities and NaNs. */
BRZ_INLINE wvec3 w3_held(wvec3 v, float most)
{
    return (wvec3){w_clamp(v.x, -most, most), w_clamp(v.y, -most, most), w_clamp(v.z, -most, most)};
}

#endif
