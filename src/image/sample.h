/* Texture sampling for kernels. u runs to the right and v down, from 0 to 1. */
#ifndef BRZ_IMAGE_SAMPLE_H
#define BRZ_IMAGE_SAMPLE_H

#include "base/wide_maths.h"
#include "image/texture.h"

typedef struct wcolor {
    wfloat r, g, b, a;
} wcolor;

/* How to sample, settled once for a block of pixels or a whole sprite. */
typedef struct brz_sampler {
    const brz_level *level;
    float next_share; /* of the next smaller level */
    float sharpness;  /* pixels to a texel, for BRZ_FILTER_PIXEL; otherwise 0 */
    bool nearest, repeat;
} brz_sampler;

/* `footprint` is the width of a pixel, in texels of the full-size texture. */
BRZ_INLINE brz_sampler brz_sampler_make(const brz_texture *texture, brz_filter filter,
                                        float footprint, bool repeat)
{
    brz_sampler sampler = {texture->levels, 0, 0, filter == BRZ_FILTER_NEAREST, repeat};
    if (filter == BRZ_FILTER_PIXEL && footprint < 1)
        sampler.sharpness = 1 / BRZ_MAX(footprint, 1e-4f);
    /* Texels half a pixel wide, once interpolated, blur as much as the mean over the pixel does. */
    footprint *= 0.5f;
    if (filter >= BRZ_FILTER_MIPMAP && footprint > 1) {
        /* A float's bits are its logarithm, with straight lines between powers of two. */
        int32_t bits, last = (texture->level_count - 1) << 23;
        memcpy(&bits, &footprint, sizeof bits);
        bits = BRZ_MIN(bits - (127 << 23), last);
        sampler.level += bits >> 23;
        sampler.next_share = (float)(bits & 0x7fffff) * 0x1p-23f;
    }
    return sampler;
}

BRZ_INLINE wcolor w_unpack_texel(wuint red_green, wuint blue_alpha)
{
    const float scale = 1 / 65535.0f;
    return (wcolor){w_from_int((wint)(red_green & 0xffff)) * scale,
                    w_from_int((wint)(red_green >> 16)) * scale,
                    w_from_int((wint)(blue_alpha & 0xffff)) * scale,
                    w_from_int((wint)(blue_alpha >> 16)) * scale};
}

/* Byte offsets, left in memory because the loads take them one lane at a time. */
BRZ_INLINE void w_texel_offsets(const brz_level *level, wint x, wint y, uint32_t *offsets)
{
    wi_store(offsets, (y * level->stride + x) << 3);
    __asm__("" : "+m"(*(uint32_t(*)[BRZ_LANES])offsets));
}

BRZ_INLINE wcolor w_sample_nearest(const brz_level *level, wfloat u, wfloat v)
{
    uint32_t offsets[BRZ_LANES];
    w_texel_offsets(level, w_to_int(w_clamp(u * (float)level->width, 0, level->width - 1)),
                    w_to_int(w_clamp(v * (float)level->height, 0, level->height - 1)), offsets);
    wint words[4];
    wi_gather4(brz_texel(level, 0, 0), offsets, words);
    return w_unpack_texel((wuint)words[0], (wuint)words[1]);
}

/* Two channels at once, in 16 bits. Exact where both ends are equal. */
BRZ_INLINE wint w_lerp_packed(wint from, wint to, wshort share)
{
    return (wint)((wshort)from - ws_scale((wshort)from, share) + ws_scale((wshort)to, share));
}

/* The texel before `coordinate`, counting the frame, and the share of the one after. */
BRZ_INLINE wint w_texel_pair(wfloat coordinate, int size, brz_sampler sampler, wshort *share)
{
    float inset = sampler.repeat ? 0.5f : 1.0f;
    wfloat position = w_clamp(coordinate * (float)size + 0.5f, inset, (float)size + 1 - inset);
    if (sampler.sharpness > 0) {
        wfloat whole = w_floor(position);
        position = whole + w_clamp((position - whole - 0.5f) * sampler.sharpness + 0.5f, 0, 0.999f);
    }
    wuint fixed = (wuint)w_to_int(position * 65536.0f);
    *share = (wshort)((fixed & 0xffff) | fixed << 16);
    return (wint)(fixed >> 16);
}

BRZ_INLINE wcolor w_sample_bilinear(const brz_level *level, brz_sampler sampler, wfloat u, wfloat v)
{
    wshort across, down;
    wint x = w_texel_pair(u, level->width, sampler, &across);
    wint y = w_texel_pair(v, level->height, sampler, &down);
    uint32_t offsets[BRZ_LANES];
    w_texel_offsets(level, x, y, offsets);
    wint top[4], bottom[4];
    wi_gather4(level->texels, offsets, top);
    wi_gather4(level->texels + level->stride, offsets, bottom);
    BRZ_UNROLL
    for (int n = 0; n < 4; n++)
        top[n] = w_lerp_packed(top[n], bottom[n], down);
    return w_unpack_texel((wuint)w_lerp_packed(top[0], top[2], across),
                          (wuint)w_lerp_packed(top[1], top[3], across));
}

BRZ_INLINE wcolor w_color_lerp(wcolor from, wcolor to, wfloat share)
{
    return (wcolor){w_lerp(from.r, to.r, share), w_lerp(from.g, to.g, share),
                    w_lerp(from.b, to.b, share), w_lerp(from.a, to.a, share)};
}

/* Any u and v are safe, NaN included. */
BRZ_INLINE wcolor w_sample(brz_sampler sampler, wfloat u, wfloat v)
{
    if (sampler.repeat)
        u = w_fract(u), v = w_fract(v);
    if (sampler.nearest)
        return w_sample_nearest(sampler.level, u, v);
    wcolor color = w_sample_bilinear(sampler.level, sampler, u, v);
    if (sampler.next_share > 0)
        color = w_color_lerp(color, w_sample_bilinear(sampler.level + 1, sampler, u, v),
                             w_splat(sampler.next_share));
    return color;
}

#endif
