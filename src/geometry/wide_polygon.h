/* For kernels that work on a polygon's four edges at once. */
#ifndef BRZ_GEOMETRY_WIDE_POLYGON_H
#define BRZ_GEOMETRY_WIDE_POLYGON_H

#include "base/wide_maths.h"
#include "geometry/shell.h"

/* The corners in the first four lanes, from corner `first` round. */
BRZ_INLINE wvec3 w_corners(const brz_polygon *polygon, int first)
{
    vec3s a = polygon->corners[first], b = polygon->corners[(first + 1) % 4];
    vec3s c = polygon->corners[(first + 2) % 4], d = polygon->corners[(first + 3) % 4];
    return (wvec3){{a.x, b.x, c.x, d.x}, {a.y, b.y, c.y, d.y}, {a.z, b.z, c.z, d.z}};
}

#endif
