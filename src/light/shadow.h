/* Shadows, without shadow maps or per-pixel rays.

   For a group of points and one light, the few polygons that lie in the shaft between them are
   found once. Most groups have none, or one that hides the light from them all. For the rest, each
   edge that matters cuts the light's disc with a straight line, which is looked up as a bit mask
   of samples: a polygon hides what all its edges hide, and the light what no polygon does. */
#ifndef BRZ_LIGHT_SHADOW_H
#define BRZ_LIGHT_SHADOW_H

#include "base/memory.h"
#include "light/hull.h"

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

/* Besides a bit for each edge, the tests that a caster may need. */
enum {
    BRZ_TEST_REACH = 1 << 4, /* the polygon is further than shadow_near from the light */
    BRZ_TEST_SIDE = 1 << 5,  /* the point is on the side that the normal points to */
};

typedef struct brz_cut {
    int caster;
    unsigned tests; /* those that do not come out the same for the whole group */
} brz_cut;

static inline bool brz_is_one_edge(unsigned tests)
{
    return tests <= 8 && (tests & (tests - 1)) == 0;
}

/* A worker's casters, as two stacks. */
typedef struct brz_casters {
    BRZ_ARRAY(brz_caster) casters;
    BRZ_ARRAY(brz_cut) cuts;
} brz_casters;

typedef enum brz_shadow_state {
    BRZ_SHADOW_CLEAR,
    BRZ_SHADOW_FULL,
    BRZ_SHADOW_PARTIAL,
    BRZ_SHADOW_UNKNOWN, /* not looked for yet, or too many polygons: try smaller groups */
} brz_shadow_state;

typedef struct brz_shadow {
    brz_shadow_state state;
    int first, count; /* in `cuts` */
    float radius;     /* of the light's disc; 0 for hard shadows */
    float sweep;      /* how far any edge moves over the disc within the group, in radii */
} brz_shadow;

/* Limits a search to the polygons between a lamp and a bundle of rays: those that are not on one
   side of all four planes, each of which holds the lamp and one corner ray. */
typedef struct brz_fan {
    vec3s origins[4], normals[4];
} brz_fan;

/* The shadow on a hull, given that on one that holds it. Gives up past `most` polygons. */
#define brz_shadow_narrow BRZ_KERNEL(brz_shadow_narrow)
brz_shadow brz_shadow_narrow(brz_casters *store, const brz_lighting *lighting, const brz_lamp *lamp,
                             brz_shadow wider, const brz_hull *hull, int most);

/* Pushes the casters that may shadow rays of the fan inside the box. */
#define brz_casters_in_fan BRZ_KERNEL(brz_casters_in_fan)
void brz_casters_in_fan(brz_casters *store, const brz_lighting *lighting, const brz_lamp *lamp,
                        const brz_box *box, const brz_fan *fan);

/* For a partial shadow, the share of the light that each of the hull's `count` points sees. */
#define brz_shadow_visibility BRZ_KERNEL(brz_shadow_visibility)
void brz_shadow_visibility(const brz_casters *store, const brz_lamp *lamp, brz_shadow shadow,
                           const brz_hull *hull, const float *const position[3], int count,
                           float *visibility);

/* The same with no casters, by following each point's own rays: for points among more polygons
   than are worth listing. Those where `mask` is not above 0 get 0. */
#define brz_traced_visibility BRZ_KERNEL(brz_traced_visibility)
void brz_traced_visibility(const brz_lighting *lighting, const brz_lamp *lamp, float radius,
                           const float *const position[3], const float *mask, int count,
                           float *visibility);

/* The same by a march through lighting->screen_depth. */
#define brz_screen_visibility BRZ_KERNEL(brz_screen_visibility)
void brz_screen_visibility(const brz_lighting *lighting, const brz_lamp *lamp,
                           const float *const position[3], const float *mask, int count,
                           float *visibility);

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

/* The same for BRZ_TEST_REACH: positive where the ray has crossed the polygon's plane before it
   stops short of the light. */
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
