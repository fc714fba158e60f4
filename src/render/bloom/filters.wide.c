#include "render/bloom/pyramid.h"

#include "base/wide_maths.h"

/* Where lanes go when two vectors are dealt into even and odd items, or zipped together. */
#if BRZ_LANES == 16
#define EACH_PAIR(f) f(0), f(1), f(2), f(3), f(4), f(5), f(6), f(7)
#elif BRZ_LANES == 8
#define EACH_PAIR(f) f(0), f(1), f(2), f(3)
#else
#define EACH_PAIR(f) f(0), f(1)
#endif
#define EVEN(n) 4 * n, 4 * n + 2
#define ODD(n) 4 * n + 1, 4 * n + 3
#define ZIP_LOW(n) n, BRZ_LANES + n
#define ZIP_HIGH(n) BRZ_LANES / 2 + n, BRZ_LANES * 3 / 2 + n
#ifdef __clang__
#define SHUFFLE(a, b, order) __builtin_shufflevector(a, b, EACH_PAIR(order))
#else
#define SHUFFLE(a, b, order) __builtin_shuffle(a, b, (wint){EACH_PAIR(order)})
#endif

/* Brighter pixels count as this, so that no sum overflows. */
#define BRIGHTEST 65504.0f

/* The part of a colour over the threshold, with a soft knee. */
BRZ_INLINE wvec3 bright_part(wvec3 color, float threshold)
{
    float knee = BRZ_MAX(0.1f * threshold, 1e-6f);
    wfloat brightest = w_max(w_max(color.x, color.y), color.z);
    if (w_all(w_less(brightest, w_splat(0.999f * (threshold - knee)))))
        return (wvec3){0};
    color = (wvec3){w_clamp(color.x, 0, BRIGHTEST), w_clamp(color.y, 0, BRIGHTEST),
                    w_clamp(color.z, 0, BRIGHTEST)};
    wfloat luma = w_luma(color);
    wfloat into_knee = w_saturate((luma - (threshold - knee)) * (0.5f / knee));
    wfloat over = w_at_least(luma - threshold, 0) + 2 * knee * into_knee * into_knee;
    return w3_scale(color, w_min(over / w_at_least(luma, 1e-6f), w_splat(1)));
}

BRZ_INLINE wfloat pair_sums(wfloat first, wfloat second)
{
    return SHUFFLE(first, second, EVEN) + SHUFFLE(first, second, ODD);
}

/* The canvas is larger than the caches, and rows are too short for the processor to guess. */
BRZ_INLINE void prefetch(const brz_bloom_level *level, size_t at)
{
    BRZ_UNROLL
    for (int c = 0; c < 3; c++)
        __builtin_prefetch(level->color[c] + at);
}

/* The mean of each 2×2 pixels' bright parts. */
static void extract_row(const brz_bloom_level *from, int y, float threshold)
{
    const brz_bloom_level *to = from + 1;
    BRZ_EACH_WIDE (x, to->width) {
        wvec3 sums[2] = {0};
        BRZ_UNROLL
        for (int i = 0; i < 4; i++) {
            int column = 2 * x + i % 2 * BRZ_LANES, row = 2 * y + i / 2;
            if (column >= from->width || row >= from->height)
                continue;
            prefetch(from, (size_t)(row + 2) * from->stride + column);
            wvec3 color = w3_load(from->color, (size_t)row * from->stride + column);
            color = w3_select(w_first(from->width - column), color, (wvec3){0});
            sums[i % 2] = w3_add(sums[i % 2], bright_part(color, threshold));
        }
        wvec3 sum = {pair_sums(sums[0].x, sums[1].x), pair_sums(sums[0].y, sums[1].y),
                     pair_sums(sums[0].z, sums[1].z)};
        w3_store(to->color, (size_t)y * to->stride + x, w3_scale(sum, w_splat(0.25f)));
    }
}

/* The weights 1 3 4 4 3 1 are Photon's 13 taps, seen along one axis. */
BRZ_INLINE wfloat halve(const float *first, ptrdiff_t step)
{
    return (w_load(first - 2 * step) + w_load(first + 3 * step)) * (1 / 16.0f) +
           (w_load(first - step) + w_load(first + 2 * step)) * (3 / 16.0f) +
           (w_load(first) + w_load(first + step)) * (4 / 16.0f);
}

static void shrink_row(const brz_bloom_level *from, int y, int channel, float *row)
{
    const brz_bloom_level *to = from + 1;
    const float *above = from->color[channel] + (size_t)2 * y * from->stride;
    for (int x = -BRZ_LANES; x < from->width + 2 * BRZ_LANES + 3; x += BRZ_LANES)
        w_store(row + x, halve(above + x, from->stride));
    BRZ_EACH_WIDE (x, to->width) {
        wfloat halved = SHUFFLE(halve(row + 2 * x, 1), halve(row + 2 * x + BRZ_LANES, 1), EVEN);
        w_store(to->color[channel] + (size_t)y * to->stride + x, halved);
    }
}

void BRZ_KERNEL(brz_bloom_shrink)(void *context, int band, int worker)
{
    const brz_bloom_pyramid *pyramid = context;
    const brz_bloom_level *to = &pyramid->levels[pyramid->current];
    float *row = pyramid->rows + (size_t)worker * pyramid->row_size + BRZ_BLOOM_MARGIN;
    for (int y = band * BRZ_BLOOM_BAND; y < BRZ_MIN((band + 1) * BRZ_BLOOM_BAND, to->height); y++) {
        if (pyramid->current == 1)
            extract_row(to - 1, y, pyramid->bloom->threshold);
        for (int c = 0; c < 3; c++) {
            if (pyramid->current > 1)
                shrink_row(to - 1, y, c, row);
            memset(to->color[c] + (size_t)y * to->stride + to->width, 0,
                   (to->stride - to->width) * sizeof(float));
        }
    }
}

/* A quarter of a texel from `centre` towards `centre + step`, on a smooth spline. */
BRZ_INLINE wfloat spread(const float *centre, ptrdiff_t step)
{
    return w_load(centre + step) * (5 / 16.0f) + w_load(centre) * (10 / 16.0f) +
           w_load(centre - step) * (1 / 16.0f);
}

/* Two vectors of a row at twice its width. */
BRZ_INLINE void widen(const float *row, wfloat doubled[2])
{
    wfloat left = spread(row, -1), right = spread(row, 1);
    doubled[0] = SHUFFLE(left, right, ZIP_LOW);
    doubled[1] = SHUFFLE(left, right, ZIP_HIGH);
}

/* Adds `rows`, which hold the next level's glow at this height, to one row of a level. */
BRZ_INLINE void grow_row(const brz_bloom_pyramid *pyramid, bool canvas, int y, float *const rows[3])
{
    const brz_bloom_level to = pyramid->levels[pyramid->current];
    /* The canvas gives up the light that it spreads, as far as it has any. */
    float weight = to.weight - (canvas ? BRZ_MIN(pyramid->bloom->intensity, 1) : 0);
    float threshold = pyramid->bloom->threshold;
    for (int x = 0; x < to.width; x += 2 * BRZ_LANES) {
        wfloat glow[3][2];
        BRZ_UNROLL
        for (int c = 0; c < 3; c++)
            widen(rows[c] + x / 2, glow[c]);
        BRZ_UNROLL
        for (int half = 0; half < 2; half++) {
            int column = x + half * BRZ_LANES;
            size_t at = (size_t)y * to.stride + column;
            prefetch(&to, at + to.stride);
            wvec3 own = w3_load(to.color, at);
            wvec3 sum =
                w3_add(w3_scale(canvas ? bright_part(own, threshold) : own, w_splat(weight)),
                       (wvec3){glow[0][half], glow[1][half], glow[2][half]});
            sum = w3_select(w_first(to.width - column), canvas ? w3_add(own, sum) : sum, own);
            w3_store(to.color, at, sum);
        }
    }
}

void BRZ_KERNEL(brz_bloom_grow)(void *context, int band, int worker)
{
    const brz_bloom_pyramid *pyramid = context;
    const brz_bloom_level *to = &pyramid->levels[pyramid->current], from = to[1];
    float *rows[3];
    for (int c = 0; c < 3; c++)
        rows[c] =
            pyramid->rows + (3 * (size_t)worker + c) * (pyramid->row_size / 3) + BRZ_BLOOM_MARGIN;
    for (int y = band * BRZ_BLOOM_BAND; y < BRZ_MIN((band + 1) * BRZ_BLOOM_BAND, to->height); y++) {
        for (int c = 0; c < 3; c++) {
            const float *nearest = from.color[c] + (size_t)(y / 2) * from.stride;
            for (int x = -BRZ_LANES; x < from.width + BRZ_LANES; x += BRZ_LANES)
                w_store(rows[c] + x,
                        spread(nearest + x, y % 2 ? from.stride : -from.stride) * from.weight);
        }
        if (pyramid->current == 0)
            grow_row(pyramid, true, y, rows);
        else
            grow_row(pyramid, false, y, rows);
    }
}
