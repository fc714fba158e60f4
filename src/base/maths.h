/* Repeatable stand-ins for libm's transcendental functions, whose results vary by version and
   processor. They are one lane of wide_maths.h. libm's sqrt, floor, fabs and fmod are exact. */
#ifndef BRZ_BASE_MATHS_H
#define BRZ_BASE_MATHS_H

#include <math.h>

#define BRZ_PI 3.14159265358979f
/* 1 − 1/φ: points that each turn this much further never line up, so any number are spread well. */
#define BRZ_GOLDEN_TURN 0.3819660112501051

/* Whole turns are removed in double precision, so these stay accurate late in a long scene. */
float brz_sin_turns(double turns);
float brz_cos_turns(double turns);

float brz_sin(float radians);
float brz_cos(float radians);
float brz_tan(float radians);
float brz_atan2(float y, float x);
float brz_asin(float x);
float brz_acos(float x);
float brz_exp(float x);
float brz_log2(float x);
float brz_pow(float x, float exponent); /* 0 where x ≤ 0 */

float brz_srgb_to_linear(float value);

/* Rec. 709's, of floats or of vectors. */
#define BRZ_LUMA(r, g, b) (0.2126f * (r) + 0.7152f * (g) + 0.0722f * (b))

static inline float brz_luma(const float rgb[3])
{
    return BRZ_LUMA(rgb[0], rgb[1], rgb[2]);
}

/* NaN gives `low`. */
static inline float brz_clamp(float x, float low, float high)
{
    return x > low ? (x < high ? x : high) : low;
}

#endif
