/* How block games darken a face by the way it turns. For kernels. */
#ifndef BRZ_RENDER_FACE_SHADE_H
#define BRZ_RENDER_FACE_SHADE_H

#include "base/wide_maths.h"

/* Top 1, bottom 0.5, ±Z 0.8 and ±X 0.6. */
BRZ_INLINE wfloat w_face_shade(wvec3 n)
{
    return n.x * n.x * 0.6f + n.z * n.z * 0.8f +
           n.y * n.y * w_select(w_positive(n.y), w_splat(1), w_splat(0.5f));
}

#endif
