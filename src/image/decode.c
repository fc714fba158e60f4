#include "image/decode_formats.h"

#include <string.h>

/* Files that are mistaken for readable images, by how they start. */
static const struct {
    const char *start, *what;
} strangers[] = {
    {"version https://git-lfs", "a Git LFS pointer, not an image; run `git lfs pull`"},
    {"\x89PNG\n", "a PNG whose line endings were converted; treat it as binary"},
    {"\x89PNG\r\r", "a PNG whose line endings were converted; treat it as binary"},
    {"GIF8", "a GIF; convert it to PNG"},
    {"RIFF", "a WebP image or another RIFF file; convert it to PNG"},
    {"v/1\x01", "an OpenEXR image; convert it to a 16-bit PNG"},
    {"#?RADIANCE", "a Radiance HDR image; convert it to a 16-bit PNG"},
    {"DDS ", "a DDS texture; convert it to PNG"},
    {"8BPS", "a Photoshop document; export it as PNG"},
    {"II*", "a TIFF; convert it to PNG"},
};

static bool starts_with(const void *bytes, size_t size, const char *start)
{
    return size >= strlen(start) && memcmp(bytes, start, strlen(start)) == 0;
}

bool brz_decode_check_size(const brz_image *image, int most_side, size_t most_pixels,
                           brz_error *error)
{
    const int width = image->width, height = image->height;
    if (width > most_side || height > most_side)
        return brz_fail(error, BRZ_BAD_INPUT, "%dx%d is past the limit of %d pixels a side", width,
                        height, most_side);
    if (width < 1 || height < 1)
        return brz_fail(error, BRZ_BAD_INPUT, "the image has no pixels");
    if ((size_t)width * height > most_pixels)
        return brz_fail(error, BRZ_BAD_INPUT, "the file is cut short: too small for %dx%d pixels",
                        width, height);
    return true;
}

static bool decode(const void *bytes, size_t size, int most_side, brz_image *image,
                   brz_error *error)
{
    if (size == 0)
        return brz_fail(error, BRZ_BAD_INPUT, "the file is empty");
    for (int i = 0; i < BRZ_COUNT(strangers); i++)
        if (starts_with(bytes, size, strangers[i].start))
            return brz_fail(error, BRZ_BAD_INPUT, "this is %s", strangers[i].what);
    brz_decoder *decoder = starts_with(bytes, size, "\x89PNG")    ? brz_decode_png
                           : starts_with(bytes, size, "\xff\xd8") ? brz_decode_jpeg
                                                                  : brz_decode_stb;
    return decoder(bytes, size, most_side, image, error);
}

bool brz_image_decode(const void *bytes, size_t size, brz_image *image, brz_error *error)
{
    return brz_image_decode_within(bytes, size, BRZ_MAX_IMAGE_SIDE, image, error);
}

bool brz_image_decode_within(const void *bytes, size_t size, int most_side, brz_image *image,
                             brz_error *error)
{
    *image = (brz_image){0};
    if (decode(bytes, size, most_side, image, error))
        return true;
    free(image->pixels);
    *image = (brz_image){0};
    return false;
}

size_t brz_image_pixel_count(const void *bytes, size_t size)
{
    /* With room for no pixel, a decoder stops as soon as it knows the sides. */
    brz_image image = {0};
    decode(bytes, size, 0, &image, &(brz_error){0});
    return (size_t)BRZ_MAX(image.width, 0) * image.height;
}
