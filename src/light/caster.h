/* Where a polygon lies on a lamp's disc, as seen from a point. For kernels. */
#ifndef BRZ_LIGHT_CASTER_H
#define BRZ_LIGHT_CASTER_H

#include "base/wide_maths.h"
#include "geometry/shell.h"
#include "light/lamp.h"

/* A polygon that faces away from a lamp, with a plane through each edge and the lamp. Polygons
   that share an edge get the very same numbers for it, so no light passes between them. */
typedef struct brz_caster {
    float corner[3][4]; /* [axis][edge]: a point on the edge */
    float across[3][4]; /* the plane's unit normal */
    float beyond[3][4]; /* at right angles to that and to the edge */
    float distance[4];  /* from the lamp to the edge's line */
    float side[4];      /* ±1: the polygon is where side·across·(corner − point) ≥ 0 */
    vec3s normal;       /* away from the lamp */
    float lamp_height;  /* above the polygon, along the normal */
    const brz_polygon *polygon;
} brz_caster;

/* Along the polygon's normal. */
static inline float brz_height_above(const brz_polygon *polygon, vec3s point)
{
    return glms_vec3_dot(polygon->normal, glms_vec3_sub(point, polygon->corners[0]));
}

/* The same for a lamp. For a sun it is the cosine. */
static inline float brz_lamp_height(const brz_lamp *lamp, const brz_polygon *polygon)
{
    return glms_vec3_dot(polygon->normal, brz_towards(lamp, polygon->corners[0]));
}

BRZ_INLINE wvec3 w_edge_vector(const float vectors[3][4], int edge)
{
    return (wvec3){w_splat(vectors[0][edge]), w_splat(vectors[1][edge]), w_splat(vectors[2][edge])};
}

/* How far a point is above the caster's polygon. */
BRZ_INLINE wfloat w_height(const brz_caster *caster, wvec3 point)
{
    return w3_dot(w3_splat(caster->normal.raw),
                  w3_sub(point, w3_splat(caster->polygon->corners[0].raw)));
}

/* Positive for points further from the lamp than the edge is. */
BRZ_INLINE wfloat w_edge_beyond(const brz_caster *caster, int edge, wvec3 point)
{
    return w3_dot(w3_sub(w_edge_vector(caster->corner, edge), point),
                  w_edge_vector(caster->beyond, edge));
}

/* Where an edge's line crosses the light's disc, as seen from a point: from −1, at the rim on one
   side, to 1 at the other. With no disc, only the sign means anything. Both are before `side`. */
BRZ_INLINE wfloat w_edge_place(const brz_caster *caster, int edge, wvec3 point, float radius,
                               wfloat inverse_distance_squared)
{
    wvec3 offset = w3_sub(w_edge_vector(caster->corner, edge), point);
    wfloat x = w3_dot(offset, w_edge_vector(caster->across, edge));
    if (radius == 0)
        return x;
    wfloat y = w_edge_beyond(caster, edge, point);
    float distance = caster->distance[edge];
    wfloat squared = y * y + x * x * (1.0f - distance * distance * inverse_distance_squared);
    return x * (distance / radius) / w_sqrt(w_at_least(squared, 1e-20f));
}

/* The same for the polygon's plane: positive where the ray has crossed the polygon's plane before
   it stops short of the light. */
BRZ_INLINE wfloat w_reach_place(const brz_caster *caster, const brz_lamp *lamp, wfloat height,
                                float radius, wfloat distance)
{
    float near = lamp->shadow_near;
    wfloat depth = -caster->lamp_height - height * near / w_at_least(distance - near, 1e-9f);
    if (radius == 0)
        return depth;
    wfloat cosine =
        lamp->sun ? w_splat(caster->lamp_height) : (caster->lamp_height - height) / distance;
    return depth / (radius * w_sqrt(w_at_least(1.0f - cosine * cosine, 1e-12f)));
}

#endif
