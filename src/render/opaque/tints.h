/* Geometry lights. */
#ifndef BRZ_RENDER_OPAQUE_TINTS_H
#define BRZ_RENDER_OPAQUE_TINTS_H

#include "sim/snapshot.h"

/* The radius of a sphere that holds the light. Its facets lie at `radius`, their corners beyond. */
static inline float brz_tint_reach(const brz_tint *tint)
{
    return tint->radius * (tint->facets ? 1 + 9.0f / tint->facets : 1);
}

#endif
