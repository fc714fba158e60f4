#ifndef BRZ_IMAGE_IMAGE_H
#define BRZ_IMAGE_IMAGE_H

#include "base/memory.h"

#include <brazier/image.h>

enum { BRZ_MAX_IMAGE_SIDE = 16384 };

static inline size_t brz_pixel_size(brz_pixel_format format)
{
    return format == BRZ_RGBA8 ? 4 : format == BRZ_RGBA16 ? 8 : 16;
}

static inline size_t brz_image_size(const brz_image *image)
{
    return (size_t)image->width * (size_t)image->height * brz_pixel_size(image->format);
}

/* The pixels are not cleared. Release them with free(). */
static inline brz_image brz_image_alloc(int width, int height, brz_pixel_format format)
{
    size_t count = (size_t)width * (size_t)height;
    return (brz_image){width, height, format, brz_alloc_aligned(count, brz_pixel_size(format))};
}

#endif
