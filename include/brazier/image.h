/* Pixels in memory. */
#ifndef BRAZIER_IMAGE_H
#define BRAZIER_IMAGE_H

typedef enum brz_pixel_format {
    BRZ_RGBA8,   /* uint8_t */
    BRZ_RGBA16,  /* uint16_t, in the machine's byte order */
    BRZ_RGBA32F, /* float, not clamped */
} brz_pixel_format;

/* Interleaved RGBA, top row first, with no padding between rows. */
typedef struct brz_image {
    int width, height;
    brz_pixel_format format;
    void *pixels;
} brz_image;

#endif
