/* The fast PNG decoder, on files that libpng writes with every filter and in small chunks. */
#include "base/random.h"
#include "image/decode_formats.h"
#include "image/encode.h"

#include <png.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void append(png_structp png, png_bytep bytes, size_t size)
{
    brz_buffer_append(png_get_io_ptr(png), bytes, size);
}

static brz_buffer written_by_libpng(const brz_image *image, int channels, uint32_t seed)
{
    brz_buffer file = {0};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &file, append, NULL);
    png_set_compression_buffer_size(png, 6 + seed % 300);
    png_set_compression_level(png, (int)(seed % 10));
    png_set_IHDR(png, info, image->width, image->height, 8,
                 channels == 3 ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA, 0, 0, 0);
    png_set_filter(png, 0, PNG_ALL_FILTERS);
    png_write_info(png, info);
    if (channels == 3)
        png_set_filler(png, 0, PNG_FILLER_AFTER);
    for (int y = 0; y < image->height; y++) {
        if (y > 0 && image->width > 1)
            png_set_filter(png, 0, PNG_FILTER_NONE << brz_hash(seed, y) % 5);
        png_write_row(png, (png_bytep)image->pixels + (size_t)y * image->width * 4);
    }
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    return file;
}

static void random_images_come_back_and_cut_files_do_not(void **state)
{
    (void)state;
    for (uint32_t round = 1; round <= 400; round++) {
        uint32_t seed = brz_hash(1, round);
        int channels = 3 + (int)(round % 2), width = round % 51 ? 1 + (int)(seed % 41) : 3000;
        brz_image image = brz_image_alloc(width, 1 + (int)(round % 23), BRZ_RGBA8);
        brz_image decoded = brz_image_alloc(image.width, image.height, BRZ_RGBA8);
        uint8_t *bytes = image.pixels;
        /* Few values make ties for Paeth to break; all of them make sums that wrap. */
        for (size_t i = 0; i < brz_image_size(&image); i++)
            bytes[i] =
                channels == 3 && i % 4 == 3 ? 255 : brz_hash(seed, i) % (round % 3 ? 256 : 7);
        brz_buffer file = written_by_libpng(&image, channels, seed);
        assert_true(BRZ_DISPATCH(brz_decode_plain_png)(file.items, file.count, channels, &decoded));
        assert_memory_equal(decoded.pixels, image.pixels, brz_image_size(&image));
        free(decoded.pixels);

        assert_int_equal(brz_image_pixel_count(file.items, file.count), image.width * image.height);
        brz_error error;
        assert_false(brz_image_decode(file.items, seed % file.count, &decoded, &error));
        free(file.items);
        free(image.pixels);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_images_come_back_and_cut_files_do_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
