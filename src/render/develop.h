/* Turns finished light into stored pixels. */
#ifndef BRZ_RENDER_DEVELOP_H
#define BRZ_RENDER_DEVELOP_H

#include "base/isa.h"
#include "image/image.h"
#include "render/canvas.h"
#include "scene/settings.h"

typedef struct brz_developer {
    const brz_image *image;
    float gain;
    brz_tone_map tone_map;
    bool srgb, dither;
    bool straight;   /* colour is divided by alpha */
    bool over_black; /* alpha is 1 throughout */
} brz_developer;

/* A brz_sink whose context is a brz_developer. */
BRZ_KERNEL_DECLARE(void, brz_develop, (void *developer, const brz_canvas *part, int x, int y));

/* A weighted sum of pictures, for motion blur. */
typedef struct brz_film {
    brz_canvas sum;
    float weight;
    bool started; /* the sum holds at least one picture */
} brz_film;

/* A brz_sink whose context is a brz_film. */
BRZ_KERNEL_DECLARE(void, brz_accumulate, (void *film, const brz_canvas *part, int x, int y));

#endif
