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

/* Sampling has two steps, aiming and fetching. Each is a long chain of dependent instructions, so
   a loop that does one step for many runs, and then another loop, is twice as fast as w_sample. */
typedef struct brz_taps {
    BRZ_ALIGNED uint32_t offsets[BRZ_MAX_LANES];         /* in bytes, of the top left texel */
    uint32_t across[BRZ_MAX_LANES], down[BRZ_MAX_LANES]; /* the next one's share, in both halves */
} brz_taps;

/* BRZ_MAX_LANES samples. */
typedef struct brz_run {
    brz_taps taps[2]; /* for the sampler's level, and for the next */
    brz_sampler sampler;
} brz_run;

/* Four 16-bit channels. */
typedef struct wpacked {
    wint red_green, blue_alpha;
} wpacked;

BRZ_INLINE wcolor w_unpack(wpacked texel)
{
    const float scale = 1 / 65535.0f;
    return (wcolor){w_from_int(texel.red_green & 0xffff) * scale,
                    w_from_int((wint)((wuint)texel.red_green >> 16)) * scale,
                    w_from_int(texel.blue_alpha & 0xffff) * scale,
                    w_from_int((wint)((wuint)texel.blue_alpha >> 16)) * scale};
}

BRZ_INLINE wint w_low_half_twice(wint x)
{
    return (wint)(((wuint)x & 0xffff) | (wuint)x << 16);
}

/* The texel before `coordinate`, counting the frame, and the share of the one after. */
BRZ_INLINE wint w_texel_pair(wfloat coordinate, float fixed_size, brz_sampler sampler,
                             uint32_t *share)
{
    const float one = 65536;
    wfloat position =
        w_clamp(coordinate * fixed_size + 0.5f * one, sampler.repeat ? 0.5f * one : one,
                sampler.repeat ? fixed_size + 0.5f * one : fixed_size);
    if (sampler.sharpness > 0) {
        wfloat whole = w_floor(position * (1 / one)) * one;
        position = whole + w_clamp((position - whole - 0.5f * one) * sampler.sharpness + 0.5f * one,
                                   0, 0.999f * one);
    }
    wint fixed = w_to_int(position);
    wi_store(share, w_low_half_twice(fixed));
    return fixed >> 16;
}

BRZ_INLINE void w_aim_level(const brz_level *level, brz_sampler sampler, wfloat u, wfloat v,
                            brz_taps *taps, int lane)
{
    const int width = level->width, height = level->height, stride = level->stride;
    wint x, y;
    if (sampler.nearest) {
        x = w_to_int(w_clamp(u * (float)width, 0, width - 1));
        y = w_to_int(w_clamp(v * (float)height, 0, height - 1));
    } else {
        x = w_texel_pair(u, level->fixed_size[0], sampler, taps->across + lane);
        y = w_texel_pair(v, level->fixed_size[1], sampler, taps->down + lane);
    }
    wi_store(taps->offsets + lane, (y * stride + x) << 3);
}

/* Aims the run's samples from `lane` on. Any u and v are safe, NaN included. */
BRZ_INLINE void w_aim(brz_run *run, int lane, brz_sampler sampler, wfloat u, wfloat v)
{
    run->sampler = sampler;
    if (sampler.repeat)
        u = w_fract(u), v = w_fract(v);
    w_aim_level(sampler.level, sampler, u, v, &run->taps[0], lane);
    if (sampler.next_share > 0)
        w_aim_level(sampler.level + 1, sampler, u, v, &run->taps[1], lane);
}

/* Two channels at once. Exact where both ends are equal. */
BRZ_INLINE wint w_lerp_packed(wint from, wint to, wint share)
{
    return (wint)((wshort)from - ws_scale((wshort)from, (wshort)share) +
                  ws_scale((wshort)to, (wshort)share));
}

BRZ_INLINE wpacked w_fetch_bilinear(const brz_level *level, const brz_taps *taps, int lane)
{
    wint across = wi_load(taps->across + lane), down = wi_load(taps->down + lane), top[4],
         bottom[4];
    if (level->grey_pairs) {
        __asm__("" ::: "memory"); /* or the offsets are loaded before the branch, and spilled */
        wi_gather4(level->grey_pairs, taps->offsets + lane, top);
        wint grey_alpha = w_lerp_packed(w_lerp_packed(top[0], top[1], down),
                                        w_lerp_packed(top[2], top[3], down), across);
        return (wpacked){w_low_half_twice(grey_alpha), grey_alpha};
    }
    wi_gather4(level->texels, taps->offsets + lane, top);
    __asm__("" ::: "memory"); /* rereading the offsets is cheaper than keeping them all */
    wi_gather4(level->texels + level->stride, taps->offsets + lane, bottom);
    BRZ_UNROLL
    for (int n = 0; n < 4; n++)
        top[n] = w_lerp_packed(top[n], bottom[n], down);
    return (wpacked){w_lerp_packed(top[0], top[2], across), w_lerp_packed(top[1], top[3], across)};
}

BRZ_INLINE wpacked w_fetch(const brz_run *run, int lane)
{
    const brz_level *level = run->sampler.level;
    if (run->sampler.nearest) {
        wint words[4];
        wi_gather4(brz_texel(level, 0, 0), run->taps[0].offsets + lane, words);
        return (wpacked){words[0], words[1]};
    }
    wpacked texel = w_fetch_bilinear(level, &run->taps[0], lane);
    if (run->sampler.next_share > 0) {
        wpacked next = w_fetch_bilinear(level + 1, &run->taps[1], lane);
        wint share = w_low_half_twice(wi_splat((int)(run->sampler.next_share * 65535)));
        texel = (wpacked){w_lerp_packed(texel.red_green, next.red_green, share),
                          w_lerp_packed(texel.blue_alpha, next.blue_alpha, share)};
    }
    return texel;
}

BRZ_INLINE wcolor w_sample(brz_sampler sampler, wfloat u, wfloat v)
{
    brz_run run;
    w_aim(&run, 0, sampler, u, v);
    __asm__("" : "+m"(run.taps)); /* the loads take the offsets from memory, a lane at a time */
    return w_unpack(w_fetch(&run, 0));
}

BRZ_INLINE wcolor w_color_lerp(wcolor from, wcolor to, wfloat share)
{
    return (wcolor){w_lerp(from.r, to.r, share), w_lerp(from.g, to.g, share),
                    w_lerp(from.b, to.b, share), w_lerp(from.a, to.a, share)};
}

#endif
