#include "base/isa.h"
#include "base/random.h"
#include "image/decode.h"
#include "image/png_chunks.h"

#include <png.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* Noise of `spread` levels on a slope, so that every filter and every kind of block gets a turn. */
static brz_image random_image(uint32_t seed, int width, int height, brz_pixel_format format,
                              bool opaque)
{
    brz_image image = brz_image_alloc(width, height, format);
    const size_t size = brz_pixel_size(format), spread = 1u << brz_hash(seed, 0) % 9;
    uint8_t *bytes = image.pixels;
    for (size_t i = 0; i < brz_image_size(&image); i++) {
        bool alpha = i % size >= size / 4 * 3;
        size_t slope = i / size % width * (seed % 3) + i / size / width * (seed % 5);
        bytes[i] = opaque && alpha ? 255 : (uint8_t)(slope + brz_hash(seed, (uint32_t)i) % spread);
    }
    return image;
}

/* brz_image_decode leaves 16 bits to libpng, but for 8 it shares the encoder's arithmetic. */
static void assert_libpng_reads(const brz_buffer *file, const brz_image *image)
{
    png_image png = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_memory(&png, file->items, file->count));
    png.format = PNG_FORMAT_RGBA;
    void *pixels = brz_alloc(brz_image_size(image), 1);
    assert_true(png_image_finish_read(&png, NULL, pixels, 0, NULL));
    assert_memory_equal(pixels, image->pixels, brz_image_size(image));
    free(pixels);
}

static void assert_round_trip(brz_encoder *encoder, uint32_t seed, int width, int height)
{
    const brz_encode_desc desc = {.opaque = seed & 1, .smallest = seed % 12 < 4, .note = "note"};
    brz_image image =
        random_image(seed, width, height, seed & 2 ? BRZ_RGBA16 : BRZ_RGBA8, desc.opaque);
    brz_image decoded;
    brz_error error;
    assert_true(brz_encode_png(encoder, &image, &desc, &error));
    assert_true(brz_image_decode(encoder->file.items, encoder->file.count, &decoded, &error));
    assert_true(decoded.width == width && decoded.height == height &&
                decoded.format == image.format);
    assert_memory_equal(decoded.pixels, image.pixels, brz_image_size(&image));
    if (image.format == BRZ_RGBA8)
        assert_libpng_reads(&encoder->file, &image);
    free(decoded.pixels);
    free(image.pixels);
}

static void libpng_reads_back_every_pixel(void **state)
{
    (void)state;
    brz_encoder encoder = {0};
    const brz_isa best = brz_active_isa;
    for (brz_isa isa = BRZ_ISA_BASELINE; isa <= best; isa++) {
        brz_active_isa = isa;
        for (uint32_t seed = 0; seed < 96; seed++)
            assert_round_trip(&encoder, seed, 1 + brz_hash(seed, 1) % 70,
                              1 + brz_hash(seed, 2) % 9);
    }
    for (uint32_t seed = 3; seed < 12; seed++) /* many strips */
        assert_round_trip(&encoder, seed, seed & 4 ? 16384 : 301, seed & 4 ? 13 : 400);
    brz_encoder_free(&encoder);
}

static void any_cut_or_flipped_bit_is_noticed(void **state)
{
    (void)state;
    brz_encoder encoder = {0};
    brz_image image = random_image(5, 9, 9, BRZ_RGBA8, false);
    brz_error error;
    assert_true(brz_encode_png(&encoder, &image, &(brz_encode_desc){.note = "note"}, &error));
    uint8_t *file = encoder.file.items;
    assert_true(brz_png_is_whole(file, encoder.file.count));
    for (size_t at = 0; at < encoder.file.count; at++) {
        assert_false(brz_png_is_whole(file, at));
        file[at] ^= 4;
        assert_false(brz_png_is_whole(file, encoder.file.count));
        file[at] ^= 4;
    }
    free(image.pixels);
    brz_encoder_free(&encoder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(libpng_reads_back_every_pixel),
        cmocka_unit_test(any_cut_or_flipped_bit_is_noticed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
