#include "image/decode_formats.h"

#include <assert.h>
#include <brazier/compare.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    brz_image image;
    brz_error error;
    brz_image_is_animated(data, size);
    if (brz_image_decode(data, size, &image, &error)) {
        assert(brz_image_pixel_count(data, size) == (size_t)image.width * image.height);
        assert(brz_compare(&image, &image, &(brz_tolerance){0}).passed); /* it reads every row */
        free(image.pixels);
    }
    /* Checksums keep nearly every mutation from the fast decoder, so it is also fed directly. */
    uint32_t pixels[9][10];
    BRZ_DISPATCH(brz_decode_plain_png)(data, size, 3, &(brz_image){10, 9, BRZ_RGBA8, pixels});
    return 0;
}
