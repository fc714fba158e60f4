/* What the kernels that make built-in textures share. */
#ifndef BRZ_IMAGE_BUILTIN_TOOLS_H
#define BRZ_IMAGE_BUILTIN_TOOLS_H

#include "image/builtin/families.h"
#include "image/sample.h"

/* 0 at `from` and 1 at `to`, smoothly. They may be in either order. */
BRZ_INLINE wfloat w_rise(wfloat x, float from, float to)
{
    return w_smooth((x - from) * (1 / (to - from)));
}

BRZ_INLINE wfloat w_fade(wfloat t)
{
    return t * t * t * (10.0f + t * (6.0f * t - 15.0f));
}

/* From −1 to 1: byte `which` of a hash. */
BRZ_INLINE wfloat w_signed_byte(wuint hash, int which)
{
    return w_from_int((wint)(hash << 8 * which) >> 24) * (1 / 128.0f);
}

/* Texels `at` and on of an RGBA16 image. */
BRZ_INLINE void w_store_texels(brz_image *image, int at, wcolor color)
{
    const wfloat channels[4] = {color.r, color.g, color.b, color.a};
    wuint levels[4];
    for (int c = 0; c < 4; c++)
        levels[c] = (wuint)w_to_int(w_saturate(channels[c]) * 65535.0f + 0.5f);
    wuint red_green = levels[0] | levels[1] << 16, blue_alpha = levels[2] | levels[3] << 16;
    uint32_t *words = (uint32_t *)image->pixels + 2 * at;
    for (int lane = 0; lane < BRZ_LANES; lane++) {
        words[2 * lane] = red_green[lane];
        words[2 * lane + 1] = blue_alpha[lane];
    }
}

/* From 0 to 1 across `side` texels: the centres of `first` and those after it. */
BRZ_INLINE wfloat w_texel_centres(int first, int side)
{
    return (w_from_int(wi_lanes() + first) + 0.5f) / (float)side;
}

#endif
