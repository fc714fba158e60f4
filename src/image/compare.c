#include "base/maths.h"
#include "image/image.h"

#include <assert.h>
#include <brazier/compare.h>
#include <stdint.h>
#include <string.h>

/* Everything is measured in 16-bit steps, of which an 8-bit level is exactly 257. */
enum { STEPS_PER_LEVEL = 257, FULL = 65535, ALPHA = 3, HOTTEST_LEVELS = 64 };

static inline int channel(const brz_image *image, size_t pixel, int c)
{
    return image->format == BRZ_RGBA16
               ? ((const uint16_t *)image->pixels)[4 * pixel + c]
               : ((const uint8_t *)image->pixels)[4 * pixel + c] * STEPS_PER_LEVEL;
}

/* Each channel's distance, and the largest. */
static inline int gaps_at(const brz_image *a, const brz_image *b, size_t pixel, int gaps[4])
{
    int largest = 0;
#pragma GCC unroll 4
    for (int c = 0; c < 4; c++) {
        gaps[c] = abs(channel(a, pixel, c) - channel(b, pixel, c));
        largest = BRZ_MAX(largest, gaps[c]);
    }
    return largest;
}

static bool same_row(const brz_image *a, const brz_image *b, int y)
{
    size_t stride = a->width * brz_pixel_size(a->format);
    return a->format == b->format && memcmp((const char *)a->pixels + y * stride,
                                            (const char *)b->pixels + y * stride, stride) == 0;
}

static bool opaque(const brz_image *image)
{
    for (size_t pixel = 0; pixel < (size_t)image->width * image->height; pixel++)
        if (channel(image, pixel, ALPHA) != FULL)
            return false;
    return true;
}

typedef struct tally {
    brz_difference found;
    int allowed, worst;
    uint64_t color_squares, alpha_squares; /* at most 2^62, for the largest image */
} tally;

static void tally_row(tally *total, brz_image expected, brz_image actual, int y)
{
    tally sum = *total;
    for (int x = 0, gaps[4]; x < expected.width; x++) {
        int gap = gaps_at(&expected, &actual, (size_t)y * expected.width + x, gaps);
        if (gap == 0)
            continue;
        if (sum.found.differing++ == 0) {
            sum.found.left = x;
            sum.found.top = y;
        }
        sum.found.left = BRZ_MIN(sum.found.left, x);
        sum.found.right = BRZ_MAX(sum.found.right, x);
        sum.found.bottom = y;
        sum.found.beyond += gap > sum.allowed;
        if (gap > sum.worst) {
            sum.worst = gap;
            sum.found.worst_x = x;
            sum.found.worst_y = y;
        }
        for (int c = 0; c < ALPHA; c++)
            sum.color_squares += (uint64_t)gaps[c] * gaps[c];
        sum.alpha_squares += (uint64_t)gaps[ALPHA] * gaps[ALPHA];
    }
    *total = sum;
}

static double psnr(const tally *sum, int channels)
{
    const double decibels_per_doubling = 3.010299956639812;
    double mean =
        (double)(sum->color_squares + sum->alpha_squares) / ((double)sum->found.pixels * channels);
    return decibels_per_doubling * brz_log2((float)((double)FULL * FULL / mean));
}

static bool tolerated(const brz_difference *found, const brz_tolerance *tolerance)
{
    bool psnr_alone = tolerance->psnr > 0 && tolerance->levels == 0 && tolerance->share == 0;
    return found->psnr >= tolerance->psnr &&
           (psnr_alone || (double)found->beyond / (double)found->pixels <= tolerance->share);
}

brz_difference brz_compare(const brz_image *expected, const brz_image *actual,
                           const brz_tolerance *tolerance)
{
    assert(expected->format != BRZ_RGBA32F && actual->format != BRZ_RGBA32F);
    if (expected->width != actual->width || expected->height != actual->height)
        return (brz_difference){.sizes_differ = true};
    tally sum = {.found = {.pixels = (size_t)expected->width * expected->height, .psnr = INFINITY},
                 .allowed = (int)(BRZ_CLAMP(tolerance->levels, 0, 255) * STEPS_PER_LEVEL)};
    for (int y = 0; y < expected->height; y++)
        if (!same_row(expected, actual, y))
            tally_row(&sum, *expected, *actual, y);
    if (sum.found.differing) {
        sum.found.worst = (double)sum.worst / STEPS_PER_LEVEL;
        sum.found.alpha_only = sum.color_squares == 0;
        sum.found.psnr = psnr(&sum, !sum.alpha_squares && opaque(expected) ? 3 : 4);
    }
    sum.found.passed = tolerated(&sum.found, tolerance);
    return sum.found;
}

/* Evenly spaced in the square root of the gap, so that small ones can be told apart. */
static void heat_color(int gap, uint8_t *rgb)
{
    static const float stops[][3] = {{40, 110, 255}, {200, 60, 220}, {255, 50, 40}, {255, 240, 60}};
    float share = brz_clamp((float)gap / (HOTTEST_LEVELS * STEPS_PER_LEVEL), 0, 1);
    float along = sqrtf(share) * (BRZ_COUNT(stops) - 1);
    int from = BRZ_MIN((int)along, BRZ_COUNT(stops) - 2);
    for (int c = 0; c < 3; c++)
        rgb[c] = (uint8_t)(stops[from][c] + (stops[from + 1][c] - stops[from][c]) * (along - from));
}

brz_image brz_heat_map(const brz_image *expected, const brz_image *actual)
{
    assert(expected->width == actual->width && expected->height == actual->height);
    brz_image map = brz_image_alloc(expected->width, expected->height, BRZ_RGBA8);
    uint8_t *out = map.pixels;
    for (size_t pixel = 0; pixel < (size_t)map.width * map.height; pixel++, out += 4) {
        int gaps[4], gap = gaps_at(expected, actual, pixel, gaps);
        int brightness = channel(expected, pixel, 0) + 2 * channel(expected, pixel, 1) +
                         channel(expected, pixel, 2);
        memset(out, brightness / (4 * STEPS_PER_LEVEL) / 3, 3);
        if (gap)
            heat_color(gap, out);
        out[ALPHA] = 255;
    }
    return map;
}
