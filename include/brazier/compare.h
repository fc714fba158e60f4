/* Comparing pictures. */
#ifndef BRAZIER_COMPARE_H
#define BRAZIER_COMPARE_H

#include <brazier/image.h>
#include <brazier/scene.h>
#include <stddef.h>

/* How far apart two pictures may be. {0} is exact. A level is 1/255 of a channel's range at any
   depth, so one step of a 16-bit image is 1/257 of a level. */
typedef struct brz_tolerance {
    double levels; /* a pixel may be this far off in each channel */
    double share;  /* this share of the pixels, 0 to 1, may be further off */
    double psnr;   /* the least PSNR in dB, or 0. If it is the only limit, it alone decides */
} brz_tolerance;

/* All four channels count, also where a pixel is transparent. */
typedef struct brz_difference {
    bool passed;
    bool sizes_differ; /* then nothing below is measured */
    size_t pixels;
    size_t differing;             /* by any amount */
    size_t beyond;                /* by more than the tolerance's levels */
    bool alpha_only;              /* pixels differ, but not in colour */
    double worst;                 /* in levels */
    int worst_x, worst_y;         /* the first such pixel, from the top left */
    int left, top, right, bottom; /* the box around the differing pixels, inclusive */
    double psnr;                  /* in dB, with alpha unless both are opaque; infinite if equal */
} brz_difference;

/* Reads a PNG, JPEG, TGA or BMP file as RGBA8, or as RGBA16 if it is a 16-bit PNG. Values are as
   stored: no gamma is applied. Release `pixels` with free(). */
BRZ_API bool brz_image_read(const char *path, brz_image *image, brz_error *error);

/* Each image is RGBA8 or RGBA16. */
BRZ_API brz_difference brz_compare(const brz_image *expected, const brz_image *actual,
                                   const brz_tolerance *tolerance);

/* For two images of one size: `expected` in dim grey, with differing pixels from blue (the least)
   through red to yellow (64 levels or more). RGBA8; release `pixels` with free(). */
BRZ_API brz_image brz_heat_map(const brz_image *expected, const brz_image *actual);

#endif
