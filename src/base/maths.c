#include "base/wide_maths.h"

float brz_sin_turns(double turns)
{
    return w_sin_turns(w_splat((float)(turns - floor(turns + 0.5))))[0];
}

float brz_cos_turns(double turns)
{
    return brz_sin_turns(turns + 0.25);
}

float brz_sin(float radians)
{
    return brz_sin_turns(radians / (2 * M_PI));
}

float brz_cos(float radians)
{
    return brz_cos_turns(radians / (2 * M_PI));
}

float brz_tan(float radians)
{
    return brz_sin(radians) / brz_cos(radians);
}

float brz_atan2(float y, float x)
{
    return w_atan2(w_splat(y), w_splat(x))[0];
}

float brz_asin(float x)
{
    return brz_atan2(x, sqrtf(brz_clamp((1 - x) * (1 + x), 0, 1)));
}

float brz_acos(float x)
{
    return BRZ_PI / 2 - brz_asin(x);
}

float brz_exp(float x)
{
    return w_exp(w_splat(x))[0];
}

float brz_log2(float x)
{
    return w_log2(w_splat(x))[0];
}

float brz_pow(float x, float exponent)
{
    return w_pow(w_splat(x), w_splat(exponent))[0];
}

float brz_srgb_to_linear(float value)
{
    return value <= 0.04045f ? value / 12.92f : brz_pow((value + 0.055f) / 1.055f, 2.4f);
}
