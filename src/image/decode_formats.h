/* The decoders behind brz_image_decode. */
#ifndef BRZ_IMAGE_DECODE_FORMATS_H
#define BRZ_IMAGE_DECODE_FORMATS_H

#include "base/isa.h"
#include "image/decode.h"

/* Sets the image's sides and checks them before it makes any pixels. The caller frees those, also
   on failure. */
typedef bool brz_decoder(const void *bytes, size_t size, int most_side, brz_image *image,
                         brz_error *error);

brz_decoder brz_decode_png, brz_decode_jpeg;
brz_decoder brz_decode_stb; /* TGA and BMP */

/* Fills an image from an undamaged, 8-bit, non-interlaced PNG of 3 or 4 channels. If it cannot,
   libpng will say why. */
BRZ_KERNEL_DECLARE(bool, brz_decode_plain_png,
                   (const void *bytes, size_t size, int channels, const brz_image *image));

/* Refuses a size past the limit, or more pixels than the file has the bytes to hold. */
bool brz_decode_check_size(const brz_image *image, int most_side, size_t most_pixels,
                           brz_error *error);

#endif
