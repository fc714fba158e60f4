#include "image/encode.h"

#include <string.h>

/* stb's code is built in, but is not ours to analyse. */
#ifndef __clang_analyzer__
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#pragma GCC diagnostic ignored "-Wunused-function"
#endif
#ifdef __clang__ /* its JPEG writer shifts bits out of an int, and never reads them */
#pragma clang attribute push(__attribute__((no_sanitize("shift-base"))), apply_to = function)
#endif
#include <stb/stb_image_write.h>
#ifdef __clang__
#pragma clang attribute pop
#endif

enum { JFIF_HEADER_SIZE = 20, TGA_HEADER_SIZE = 18, BMP_SIZE_AT = 2 };

static void collect(void *file, void *bytes, int size)
{
    brz_buffer_append(file, bytes, (size_t)size);
}

static void insert(brz_buffer *file, size_t at, const void *bytes, size_t size)
{
    BRZ_RESERVE(file, file->count + size);
    memmove(file->items + at + size, file->items + at, file->count - at);
    memcpy(file->items + at, bytes, size);
    file->count += size;
}

static bool succeeded(int result, brz_error *error)
{
    return result || brz_fail(error, BRZ_CANNOT_WRITE, "the image could not be encoded");
}

/* RGB if the image is opaque, and otherwise RGBA. */
static const void *channels_kept(brz_encoder *encoder, const brz_image *image, bool opaque)
{
    if (!opaque)
        return image->pixels;
    const size_t count = (size_t)image->width * image->height;
    brz_arena_reset(&encoder->scratch);
    uint8_t *rgb = brz_arena_aligned(&encoder->scratch, count + 1, 3);
    for (size_t i = 0; i < count; i++)
        memcpy(rgb + 3 * i, (const uint8_t *)image->pixels + 4 * i, 4);
    return rgb;
}

bool brz_encode_jpeg(brz_encoder *encoder, const brz_image *image, const brz_encode_desc *desc,
                     brz_error *error)
{
    brz_buffer *file = &encoder->file;
    file->count = 0;
    int result = stbi_write_jpg_to_func(collect, file, image->width, image->height, 4,
                                        image->pixels, desc->quality);
    if (result && desc->note) {
        const uint8_t comment[] = {0xff, 0xfe, 0, (uint8_t)(2 + strlen(desc->note))};
        insert(file, JFIF_HEADER_SIZE, desc->note, strlen(desc->note));
        insert(file, JFIF_HEADER_SIZE, comment, sizeof comment);
    }
    return succeeded(result, error);
}

bool brz_encode_tga(brz_encoder *encoder, const brz_image *image, const brz_encode_desc *desc,
                    brz_error *error)
{
    brz_buffer *file = &encoder->file;
    file->count = 0;
    int result =
        stbi_write_tga_to_func(collect, file, image->width, image->height, desc->opaque ? 3 : 4,
                               channels_kept(encoder, image, desc->opaque));
    if (result && desc->note) {
        file->items[0] = (uint8_t)strlen(desc->note); /* the length of the image's ID */
        insert(file, TGA_HEADER_SIZE, desc->note, strlen(desc->note));
    }
    return succeeded(result, error);
}

bool brz_encode_bmp(brz_encoder *encoder, const brz_image *image, const brz_encode_desc *desc,
                    brz_error *error)
{
    brz_buffer *file = &encoder->file;
    file->count = 0;
    int result =
        stbi_write_bmp_to_func(collect, file, image->width, image->height, desc->opaque ? 3 : 4,
                               channels_kept(encoder, image, desc->opaque));
    /* Some readers refuse a gap before the pixels. The line feed keeps ImageMagick from taking the
       note's first letters for the mark of a further image. */
    if (result && desc->note) {
        *BRZ_PUSH(file) = '\n';
        brz_buffer_append(file, desc->note, strlen(desc->note));
        memcpy(file->items + BMP_SIZE_AT, &(uint32_t){(uint32_t)file->count}, sizeof(uint32_t));
    }
    return succeeded(result, error);
}

bool brz_encode_hdr(brz_encoder *encoder, const brz_image *image, const brz_encode_desc *desc,
                    brz_error *error)
{
    /* The format has no sign and no infinity. */
    const size_t count = (size_t)image->width * image->height * 4;
    const float *light = image->pixels;
    brz_arena_reset(&encoder->scratch);
    float *held = brz_arena_aligned(&encoder->scratch, count, sizeof *held);
    for (size_t i = 0; i < count; i++)
        held[i] = BRZ_CLAMP(light[i], 0, 1e38f);

    brz_buffer *file = &encoder->file;
    file->count = 0;
    int result = stbi_write_hdr_to_func(collect, file, image->width, image->height, 4, held);
    if (result && desc->note) {
        const char *comment = brz_arena_printf(&encoder->scratch, "# %s\n", desc->note);
        insert(file, strlen("#?RADIANCE\n"), comment, strlen(comment));
    }
    return succeeded(result, error);
}
