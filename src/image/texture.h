/* Images prepared for sampling: 16-bit straight RGBA, with mipmaps. */
#ifndef BRZ_IMAGE_TEXTURE_H
#define BRZ_IMAGE_TEXTURE_H

#include "image/image.h"

#include <stdint.h>

enum { BRZ_MAX_TEXTURE_SIDE = 8192, BRZ_MAX_LEVELS = 14 };

typedef enum brz_filter {
    BRZ_FILTER_NEAREST,
    BRZ_FILTER_LINEAR,
    BRZ_FILTER_MIPMAP,
    BRZ_FILTER_PIXEL, /* square texels with antialiased borders; mipmaps when shrunk */
} brz_filter;

/* The texels are framed by a copy of the opposite edge, so that a repeating bilinear sample never
   has to wrap an index. */
typedef struct brz_level {
    int width, height;
    int stride;                  /* texels from one row to the next */
    const uint16_t (*texels)[4]; /* the frame's top left corner */
    /* Most particle textures are grey, and sample twice as fast from here: in place of each texel,
       its grey and alpha and those of the texel below. NULL for other textures. */
    const uint16_t (*grey_pairs)[4];
    float fixed_size[2]; /* width and height in 65536ths of a texel */
} brz_level;

typedef struct brz_texture {
    int level_count;
    brz_level levels[BRZ_MAX_LEVELS]; /* each half the size of the one before, down to 1×1 */
    bool has_holes;                   /* some alpha is below a half */
    bool clear_border;                /* the outermost texels have no alpha */
    float reach_squared; /* no full-size sample further than this from (0.5, 0.5) has any alpha */
} brz_texture;

static inline const uint16_t *brz_texel(const brz_level *level, int x, int y)
{
    return level->texels[(y + 1) * level->stride + x + 1];
}

/* From an RGBA8 or RGBA16 image, no side of which is over BRZ_MAX_TEXTURE_SIDE. */
const brz_texture *brz_texture_create(brz_arena *arena, const brz_image *image, bool decode_srgb);

#endif
