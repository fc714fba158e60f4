/* The colours in which debug views show counts. For kernels. */
#ifndef BRZ_RENDER_HEAT_H
#define BRZ_RENDER_HEAT_H

#include "base/wide_maths.h"

/* Black for none, then blue through green and yellow to red at 256. */
BRZ_INLINE wvec3 w_heat_color(wfloat count)
{
    wfloat heat = w_clamp(w_log2(count) * 0.5f, 0, 4);
    wvec3 hue = {w_saturate(heat - 2.0f), w_saturate(w_min(heat, 4.0f - heat)),
                 w_saturate(2.0f - heat)};
    return w3_select(w_positive(count), hue, (wvec3){0});
}

#endif
