#ifndef BRZ_IMAGE_DECODE_H
#define BRZ_IMAGE_DECODE_H

#include "image/image.h"

/* Decodes a PNG, JPEG, TGA or BMP file's bytes to RGBA8, or a 16-bit PNG's to RGBA16. Values are
   as stored: no gamma is applied. The message does not name the file. */
bool brz_image_decode(const void *bytes, size_t size, brz_image *image, brz_error *error);

/* The same, with a lower limit on width and height, which is checked before any pixel is read. */
bool brz_image_decode_within(const void *bytes, size_t size, int most_side, brz_image *image,
                             brz_error *error);

/* Width times height, from the header alone; 0 if that cannot be read. */
size_t brz_image_pixel_count(const void *bytes, size_t size);

/* Whether the bytes are an APNG, or PNGs back to back: decoding gives only the first picture. */
bool brz_image_is_animated(const void *bytes, size_t size);

/* As brz_image_read, for a file that has been read already. */
bool brz_still_decode(const char *path, const void *bytes, size_t size, brz_image *image,
                      brz_error *error);

#endif
