/* Vectors of the target's native width, and the only place that uses intrinsics.

   Lanes hold separate items, and every function here gives each lane the same bits on every
   target. C's operators work on the types, with a scalar on either side. Masks combine with & | ~.
   Use w_any and w_all only to skip work that would change nothing. */
#ifndef BRZ_BASE_WIDE_H
#define BRZ_BASE_WIDE_H

#include "base/isa.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if defined(__AVX512F__)
#include <immintrin.h>
#define BRZ_LANES 16
#define BRZ_X86(name) _mm512_##name
#elif defined(__AVX2__)
#include <immintrin.h>
#define BRZ_LANES 8
#define BRZ_X86(name) _mm256_##name
#elif defined(__x86_64__)
#include <emmintrin.h>
#define BRZ_LANES 4
#define BRZ_X86(name) _mm_##name
#else
#include <arm_neon.h>
#define BRZ_LANES 4
#endif

#define BRZ_INLINE static inline __attribute__((always_inline, unused))
#define BRZ_UNROLL _Pragma("GCC unroll 16")
#define BRZ_EACH_WIDE(index, count) for (int index = 0; index < (count); index += BRZ_LANES)

typedef float wfloat __attribute__((vector_size(4 * BRZ_LANES)));
typedef int32_t wint __attribute__((vector_size(4 * BRZ_LANES)));
typedef uint32_t wuint __attribute__((vector_size(4 * BRZ_LANES)));
typedef uint16_t wshort __attribute__((vector_size(4 * BRZ_LANES))); /* two to a lane */
typedef long long wraw __attribute__((vector_size(4 * BRZ_LANES)));  /* what intrinsics take */
#if BRZ_LANES == 16
typedef __mmask16 wmask;
#else
typedef wint wmask;
#endif

/* ---- Making, loading and storing. Addresses need no alignment. ---- */

BRZ_INLINE wfloat w_splat(float x)
{
    return x - (wfloat){0};
}

BRZ_INLINE wint wi_splat(int32_t x)
{
    return x + (wint){0};
}

BRZ_INLINE wfloat w_load(const float *from)
{
    wfloat x;
    memcpy(&x, from, sizeof x);
    return x;
}

BRZ_INLINE wint wi_load(const void *from)
{
    wint x;
    memcpy(&x, from, sizeof x);
    return x;
}

/* Stored as floats and not as bytes, so the compiler knows that no pointer or count changed. */
BRZ_INLINE void w_store(float *to, wfloat x)
{
    typedef wfloat unaligned __attribute__((aligned(4)));
    *(unaligned *)to = x;
}

BRZ_INLINE void wi_store(void *to, wint x)
{
    memcpy(to, &x, sizeof x);
}

/* 0, 1, 2, ... */
BRZ_INLINE wint wi_lanes(void)
{
    static const int32_t lanes[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return wi_load(lanes);
}

BRZ_INLINE wfloat w_from_int(wint x)
{
    return __builtin_convertvector(x, wfloat);
}

/* Towards zero. Clamp first: targets disagree about NaN and overflow. */
BRZ_INLINE wint w_to_int(wfloat x)
{
    return __builtin_convertvector(x, wint);
}

/* ---- Masks ---- */

#if BRZ_LANES == 16
#define BRZ_COMPARE(a, operator, b, code) _mm512_cmp_ps_mask(a, b, _CMP_##code##_OQ)
#define BRZ_COMPARE_INT(a, operator, b, code)                                                      \
    _mm512_cmp_epi32_mask((wraw)(a), (wraw)(b), _MM_CMPINT_##code)
#else
#define BRZ_COMPARE(a, operator, b, code) ((a) operator(b))
#define BRZ_COMPARE_INT BRZ_COMPARE
#endif

BRZ_INLINE wmask w_less(wfloat a, wfloat b)
{
    return BRZ_COMPARE(a, <, b, LT);
}

BRZ_INLINE wmask w_at_most(wfloat a, wfloat b)
{
    return BRZ_COMPARE(a, <=, b, LE);
}

BRZ_INLINE wmask w_equal(wfloat a, wfloat b)
{
    return BRZ_COMPARE(a, ==, b, EQ);
}

BRZ_INLINE wmask w_positive(wfloat x)
{
    return w_less(w_splat(0), x);
}

BRZ_INLINE wmask wi_less(wint a, wint b)
{
    return BRZ_COMPARE_INT(a, <, b, LT);
}

BRZ_INLINE wmask wi_equal(wint a, wint b)
{
    return BRZ_COMPARE_INT(a, ==, b, EQ);
}

/* The first `count` lanes, which may be none or all. */
BRZ_INLINE wmask w_first(int count)
{
    return wi_less(wi_lanes(), wi_splat(count));
}

BRZ_INLINE wint wi_select(wmask mask, wint yes, wint no)
{
#if BRZ_LANES == 16
    return (wint)_mm512_mask_blend_epi32(mask, (wraw)no, (wraw)yes);
#else
    return (mask & yes) | (~mask & no);
#endif
}

BRZ_INLINE wfloat w_select(wmask mask, wfloat yes, wfloat no)
{
    return (wfloat)wi_select(mask, (wint)yes, (wint)no);
}

/* `x` in the mask's lanes and 0 elsewhere. */
BRZ_INLINE wfloat w_keep(wmask mask, wfloat x)
{
    return w_select(mask, x, w_splat(0));
}

/* Bit n is lane n. */
BRZ_INLINE unsigned w_bits(wmask mask)
{
#if BRZ_LANES == 16
    return mask;
#elif defined(BRZ_X86)
    return (unsigned)BRZ_X86(movemask_ps)((wfloat)mask);
#else
    return vaddvq_u32((uint32x4_t)(mask & (wint){1, 2, 4, 8}));
#endif
}

BRZ_INLINE bool w_any(wmask mask)
{
    return w_bits(mask) != 0;
}

BRZ_INLINE bool w_all(wmask mask)
{
    return w_bits(mask) == (1u << BRZ_LANES) - 1;
}

/* Runs with `index` at each set bit, lowest first. */
#define BRZ_EACH_BIT(index, bits)                                                                  \
    for (unsigned index##_left = (bits), index;                                                    \
         index##_left && (index = (unsigned)__builtin_ctz(index##_left), 1);                       \
         index##_left &= index##_left - 1)

/* ---- Arithmetic ---- */

/* Both give `b` if either is NaN, so w_max(x, limit) also removes a NaN. */
BRZ_INLINE wfloat w_min(wfloat a, wfloat b)
{
#ifdef BRZ_X86
    return BRZ_X86(min_ps)(a, b);
#else
    return w_select(w_less(a, b), a, b);
#endif
}

BRZ_INLINE wfloat w_max(wfloat a, wfloat b)
{
#ifdef BRZ_X86
    return BRZ_X86(max_ps)(a, b);
#else
    return w_select(w_less(b, a), a, b);
#endif
}

BRZ_INLINE wfloat w_sqrt(wfloat x)
{
#ifdef BRZ_X86
    return BRZ_X86(sqrt_ps)(x);
#else
    return (wfloat)vsqrtq_f32((float32x4_t)x);
#endif
}

BRZ_INLINE wfloat w_abs(wfloat x)
{
    return (wfloat)((wint)x & INT32_MAX);
}

BRZ_INLINE wfloat w_floor(wfloat x)
{
#if BRZ_LANES > 4
    return BRZ_X86(floor_ps)(x);
#elif defined(BRZ_X86)
    wfloat whole = (wfloat)((wint)w_from_int(w_to_int(x)) | ((wint)x & INT32_MIN));
    whole = w_select(w_less(x, whole), whole - 1.0f, whole);
    return w_select(w_less(w_abs(x), w_splat(0x1p23f)), whole, x);
#else
    return (wfloat)vrndmq_f32((float32x4_t)x);
#endif
}

/* a·b / 65536, rounded down. */
BRZ_INLINE wshort ws_scale(wshort a, wshort b)
{
#ifdef BRZ_X86
    return (wshort)BRZ_X86(mulhi_epu16)((wraw)a, (wraw)b);
#else
    uint32x4_t low = vmull_u16(vget_low_u16((uint16x8_t)a), vget_low_u16((uint16x8_t)b));
    uint32x4_t high = vmull_high_u16((uint16x8_t)a, (uint16x8_t)b);
    return (wshort)vuzp2q_u16((uint16x8_t)low, (uint16x8_t)high);
#endif
}

/* ---- Across lanes. Without NaNs, the least and greatest do not depend on the width. ---- */

BRZ_INLINE float w_least(wfloat x)
{
#if BRZ_LANES == 16
    return _mm512_reduce_min_ps(x);
#else
    float least = x[0];
    BRZ_UNROLL
    for (int lane = 1; lane < BRZ_LANES; lane++)
        least = x[lane] < least ? x[lane] : least;
    return least;
#endif
}

BRZ_INLINE float w_greatest(wfloat x)
{
    return -w_least(-x);
}

/* ---- Scattered memory ---- */

BRZ_INLINE wint wi_gather(const int32_t *table, wint index)
{
    wint x;
    BRZ_UNROLL
    for (int lane = 0; lane < BRZ_LANES; lane++)
        x[lane] = table[index[lane]];
    return x;
}

BRZ_INLINE wfloat w_gather(const float *table, wint index)
{
    wfloat x;
    BRZ_UNROLL
    for (int lane = 0; lane < BRZ_LANES; lane++)
        x[lane] = table[index[lane]];
    return x;
}

/* Stores the lanes whose bits are set side by side, and may write a whole vector. */
BRZ_INLINE void wi_store_chosen(void *to, unsigned lanes, wint x)
{
#if BRZ_LANES == 16
    wi_store(to, (wint)_mm512_maskz_compress_epi32(lanes, (wraw)x));
#else
    BRZ_UNROLL
    for (int lane = 0; lane < BRZ_LANES; lane++) {
        int32_t word = x[lane];
        to = (int32_t *)memcpy(to, &word, sizeof word) + (lanes >> lane & 1);
    }
#endif
}

/* As wi_gather, but much faster where 32 entries fit in registers. */
BRZ_INLINE wint wi_lookup(const int32_t table[32], wint index)
{
#if BRZ_LANES == 16
    return (wint)_mm512_permutex2var_epi32((wraw)wi_load(table), (wraw)index,
                                           (wraw)wi_load(table + 16));
#elif BRZ_LANES == 8
    return (wint)_mm256_i32gather_epi32(table, (wraw)index, 4);
#else
    return wi_gather(table, index);
#endif
}

/* A vector from 16 bytes at `base + offset[0]`, 16 at `base + offset[4]`, and so on. */
BRZ_INLINE wint wi_load_quarters(const char *base, const uint32_t *offset)
{
#if BRZ_LANES == 16
    wraw x = _mm512_castsi128_si512(_mm_loadu_si128((const void *)(base + offset[0])));
    x = _mm512_inserti32x4(x, _mm_loadu_si128((const void *)(base + offset[4])), 1);
    x = _mm512_inserti32x4(x, _mm_loadu_si128((const void *)(base + offset[8])), 2);
    return (wint)_mm512_inserti32x4(x, _mm_loadu_si128((const void *)(base + offset[12])), 3);
#elif BRZ_LANES == 8
    return (wint)_mm256_loadu2_m128i((const void *)(base + offset[4]),
                                     (const void *)(base + offset[0]));
#else
    return wi_load(base + offset[0]);
#endif
}

/* Swaps rows and columns within each group of four lanes. */
BRZ_INLINE void wi_transpose(wint x[4])
{
#ifdef BRZ_X86
    wraw a = BRZ_X86(unpacklo_epi32)((wraw)x[0], (wraw)x[1]);
    wraw b = BRZ_X86(unpackhi_epi32)((wraw)x[0], (wraw)x[1]);
    wraw c = BRZ_X86(unpacklo_epi32)((wraw)x[2], (wraw)x[3]);
    wraw d = BRZ_X86(unpackhi_epi32)((wraw)x[2], (wraw)x[3]);
    x[0] = (wint)BRZ_X86(unpacklo_epi64)(a, c);
    x[1] = (wint)BRZ_X86(unpackhi_epi64)(a, c);
    x[2] = (wint)BRZ_X86(unpacklo_epi64)(b, d);
    x[3] = (wint)BRZ_X86(unpackhi_epi64)(b, d);
#else
    int32x4x4_t columns = vld4q_s32((const int32_t *)x);
    memcpy(x, &columns, sizeof columns);
#endif
}

/* words[n] gets, in each lane, the nth 32-bit word at `base + offset[lane]`. Whole loads and a
   transposition beat four gathers several times over. */
BRZ_INLINE void wi_gather4(const void *base, const uint32_t offset[BRZ_LANES], wint words[4])
{
    BRZ_UNROLL
    for (int n = 0; n < 4; n++)
        words[n] = wi_load_quarters(base, offset + n);
    wi_transpose(words);
}

/* The reverse, to places `stride` bytes apart. Changes `words`. */
BRZ_INLINE void wi_scatter4(void *base, size_t stride, wint words[4])
{
    wi_transpose(words);
    BRZ_UNROLL
    for (int lane = 0; lane < BRZ_LANES; lane++)
        memcpy((char *)base + lane * stride, (char *)&words[lane % 4] + lane / 4 * 16, 16);
}

/* Rows of `pitch` floats (8 or 16), `stride` floats apart, as far as they fill a vector. */
BRZ_INLINE wfloat w_load_rows(const float *from, int pitch, int stride)
{
#if BRZ_LANES == 16
    if (pitch == 8)
        return _mm512_insertf32x8(_mm512_castps256_ps512(_mm256_loadu_ps(from)),
                                  _mm256_loadu_ps(from + stride), 1);
#endif
    (void)pitch, (void)stride;
    return w_load(from);
}

BRZ_INLINE void w_store_rows(float *to, int pitch, int stride, wfloat x)
{
#if BRZ_LANES == 16
    if (pitch == 8) {
        _mm256_storeu_ps(to, _mm512_castps512_ps256(x));
        _mm256_storeu_ps(to + stride, _mm512_extractf32x8_ps(x, 1));
        return;
    }
#endif
    (void)pitch, (void)stride;
    w_store(to, x);
}

#endif
