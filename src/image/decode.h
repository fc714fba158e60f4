#ifndef BRZ_IMAGE_DECODE_H
#define BRZ_IMAGE_DECODE_H

#include "image/image.h"

/* Decodes an image file's bytes to RGBA8, or to RGBA16 if it holds more than 8 bits a channel.
   Values are as stored: no gamma is applied. The message does not name the file. */
bool brz_image_decode(const void *bytes, size_t size, brz_image *image, brz_error *error);

#endif
