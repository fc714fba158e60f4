#include "image/decode_formats.h"

#include "image/png_chunks.h"
#include "image/png_walk.h"

/* Deflate shrinks by at most 1032 to 1, and a pixel takes at least a bit. */
enum { MOST_PIXELS_PER_BYTE = 1032 * 8 };

typedef struct png_source {
    const unsigned char *next;
    size_t left;
} png_source;

static void read_bytes(png_structp png, png_bytep to, size_t count)
{
    png_source *source = png_get_io_ptr(png);
    if (count > source->left)
        png_error(png, "the file is cut short");
    memcpy(to, source->next, count);
    source->next += count;
    source->left -= count;
}

static void on_error(png_structp png, png_const_charp message)
{
    brz_error_set(png_get_error_ptr(png), BRZ_BAD_INPUT, "not a readable PNG: %s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message)
{
    (void)png, (void)message;
}

static bool read_pixels(png_structp png, png_infop info, const void *bytes, size_t size,
                        int most_side, brz_image *image)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    /* Colour profiles and text do not change the stored values, and can unpack to any size. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    image->width = (int)png_get_image_width(png, info);
    image->height = (int)png_get_image_height(png, info);
    if (!brz_decode_check_size(image, most_side, size * MOST_PIXELS_PER_BYTE,
                               png_get_error_ptr(png)))
        return false;
    bool deep = png_get_bit_depth(png, info) == 16;
    *image = brz_image_alloc(image->width, image->height, deep ? BRZ_RGBA16 : BRZ_RGBA8);
    int channels = png_get_channels(png, info);
    bool plain = !deep && channels >= 3 && !png_get_valid(png, info, PNG_INFO_tRNS) &&
                 png_get_interlace_type(png, info) == PNG_INTERLACE_NONE;
    if (plain && brz_png_is_whole(bytes, size) &&
        BRZ_DISPATCH(brz_decode_plain_png)(bytes, size, channels, image))
        return true;
    png_set_expand(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    png_set_swap(png);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < image->height; y++)
            png_read_row(png, (png_bytep)image->pixels + y * png_get_rowbytes(png, info), NULL);
    png_read_end(png, NULL);
    return true;
}

bool brz_image_is_animated(const void *bytes, size_t size)
{
    for (brz_png_chunk chunk = brz_png_chunks(bytes, size); brz_png_next_chunk(&chunk);) {
        if (brz_png_chunk_is(&chunk, "acTL"))
            return true;
        if (brz_png_chunk_is(&chunk, "IEND")) {
            brz_png_chunk following = brz_png_chunks(chunk.next, chunk.end - chunk.next);
            return brz_png_next_chunk(&following);
        }
    }
    return false;
}

bool brz_decode_png(const void *bytes, size_t size, int most_side, brz_image *image,
                    brz_error *error)
{
    png_source source = {bytes, size};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, error, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    if (!info)
        brz_out_of_memory();
    png_set_read_fn(png, &source, read_bytes);
    bool read = read_pixels(png, info, bytes, size, most_side, image);
    png_destroy_read_struct(&png, &info, NULL);
    return read;
}
