/* Which frames have something in them. */
#ifndef BRZ_GOLDEN_SHOWING_H
#define BRZ_GOLDEN_SHOWING_H

#include "output/frames.h"

#include <brazier/brazier.h>

/* Whether an RGBA8 image is one flat colour. */
bool brz_is_blank(const brz_image *image);

/* Up to five frames, spread over the time when something shows. */
bool brz_showing_frames(const brz_scene *scene, brz_frames *frames, brz_error *error);

#endif
