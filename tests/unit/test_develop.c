#include "base/random.h"
#include "render/develop.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* An odd width, so that every kernel has a last, partial vector. */
enum { WIDTH = 61, HEIGHT = 40, STRIDE = 64, COUNT = WIDTH * HEIGHT };

static float planes[4][STRIDE * HEIGHT];

static brz_canvas random_canvas(float brightest, bool transparent)
{
    for (uint32_t c = 0; c < 4; c++) {
        for (uint32_t i = 0; i < STRIDE * HEIGHT; i++) {
            float x = brz_random(i, c), faintness = brz_random(i, 9);
            planes[c][i] = c < 3 ? x * faintness * faintness * brightest : 1 - x * faintness;
        }
    }
    return (brz_canvas){.width = WIDTH,
                        .height = HEIGHT,
                        .stride = STRIDE,
                        .color = {planes[0], planes[1], planes[2]},
                        .transmittance = transparent ? planes[3] : NULL};
}

static double light_at(int pixel, int channel)
{
    return planes[channel][pixel / WIDTH * STRIDE + pixel % WIDTH];
}

/* Also holds every instruction set to the same bytes. */
static void *develop(brz_developer developer, const brz_canvas *canvas, brz_pixel_format format)
{
    const brz_isa best = brz_active_isa;
    brz_image first = brz_image_alloc(WIDTH, HEIGHT, format);
    brz_image other = brz_image_alloc(WIDTH, HEIGHT, format);
    for (brz_isa isa = BRZ_ISA_BASELINE; isa <= best; isa++) {
        brz_active_isa = isa;
        developer.image = isa ? &other : &first;
        BRZ_DISPATCH(brz_develop)(&developer, canvas, 0, 0);
        assert_memory_equal(first.pixels, developer.image->pixels, brz_image_size(&first));
    }
    free(other.pixels);
    return first.pixels;
}

static double expected_value(const brz_developer *developer, double light)
{
    double x = light * developer->gain;
    if (developer->tone_map == BRZ_TONE_REINHARD)
        x = x / (1 + x);
    if (developer->tone_map == BRZ_TONE_ACES)
        x = x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14);
    x = fmin(x, 1);
    if (developer->srgb)
        x = x <= 0.0031308 ? 12.92 * x : 1.055 * pow(x, 1 / 2.4) - 0.055;
    return x;
}

static void levels_follow_the_formulas(void **state)
{
    (void)state;
    brz_canvas canvas = random_canvas(3, false);
    for (int choice = 0; choice < 12; choice++) {
        brz_developer developer = {
            .gain = choice & 1 ? 0.7f : 1, .srgb = choice & 2, .tone_map = choice / 4};
        uint8_t *bytes = develop(developer, &canvas, BRZ_RGBA8);
        uint16_t *words = develop(developer, &canvas, BRZ_RGBA16);
        for (int i = 0; i < 4 * COUNT; i++) {
            double value = i % 4 == 3 ? 1 : expected_value(&developer, light_at(i / 4, i % 4));
            assert_true(fabs(bytes[i] - 255 * value) < 0.5002);
            assert_true(fabs(words[i] - 65535 * value) < 0.55);
        }
        free(bytes);
        free(words);
    }
}

static void wild_values_are_held(void **state)
{
    (void)state;
    brz_canvas canvas = random_canvas(1, false);
    memcpy(planes[0], (float[]){0.5f, NAN, -INFINITY, INFINITY, -3}, 5 * sizeof(float));
    uint8_t *bytes = develop((brz_developer){.gain = 1, .srgb = true}, &canvas, BRZ_RGBA8);
    float *floats = develop((brz_developer){.gain = 2, .srgb = true}, &canvas, BRZ_RGBA32F);
    const uint8_t red[] = {bytes[0], bytes[4], bytes[8], bytes[12], bytes[16]};
    assert_memory_equal(red, ((uint8_t[]){188, 0, 0, 255, 0}), sizeof red);
    assert_true(floats[0] == 1 && floats[3] == 1 && floats[4] == 0 && floats[16] == -6);
    free(bytes);
    free(floats);
}

static void straight_alpha_is_exact_over_black_and_keeps_its_hue(void **state)
{
    (void)state;
    brz_canvas canvas = random_canvas(1.2f, true);
    uint8_t *straight = develop((brz_developer){.gain = 1, .straight = true}, &canvas, BRZ_RGBA8);
    uint8_t *black = develop((brz_developer){.gain = 1, .over_black = true}, &canvas, BRZ_RGBA8);
    for (int pixel = 0; pixel < COUNT; pixel++) {
        const uint8_t *stored = straight + 4 * pixel;
        double cover = 1 - light_at(pixel, 3);
        for (int c = 0; c < 3; c++)
            cover = fmax(cover, fmin(light_at(pixel, c), 1));
        assert_true(fabs(stored[3] - 255 * cover) < 0.5002);
        for (int c = 0; c < 3; c++) {
            assert_int_equal(lround(stored[c] * stored[3] / 255.0), black[4 * pixel + c]);
            double hue = 255 * fmin(light_at(pixel, c), 1) / cover;
            assert_true(fabs(stored[c] - hue) <= 1.5 + (stored[3] ? 0.51 * hue / stored[3] : 0));
        }
    }
    free(straight);
    free(black);
}

static void dithering_keeps_the_mean_and_the_ends(void **state)
{
    (void)state;
    brz_canvas canvas = random_canvas(1, false);
    for (int i = 0; i < STRIDE * HEIGHT; i++) {
        planes[0][i] = 100.3f / 255;
        planes[1][i] = 0;
        planes[2][i] = 1;
    }
    uint8_t *bytes = develop((brz_developer){.gain = 1, .dither = true}, &canvas, BRZ_RGBA8);
    double sum = 0;
    for (const uint8_t *pixel = bytes; pixel < bytes + 4 * COUNT; pixel += 4) {
        assert_in_range(pixel[0], 100, 101);
        assert_memory_equal(pixel + 1, ((uint8_t[]){0, 255, 255}), 3);
        sum += pixel[0];
    }
    assert_true(fabs(sum / COUNT - 100.3) < 0.02);
    free(bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(levels_follow_the_formulas),
        cmocka_unit_test(wild_values_are_held),
        cmocka_unit_test(straight_alpha_is_exact_over_black_and_keeps_its_hue),
        cmocka_unit_test(dithering_keeps_the_mean_and_the_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
