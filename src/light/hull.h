/* The bounds of some points that take light: lights and shadows are culled against it. */
#ifndef BRZ_LIGHT_HULL_H
#define BRZ_LIGHT_HULL_H

#include "base/wide_maths.h"
#include "light/lighting.h"

enum { BRZ_HULL_POINTS = 16 };

typedef struct brz_hull {
    BRZ_ALIGNED float points[3][BRZ_HULL_POINTS]; /* everything lies in their convex hull */
    brz_box box;
    vec3s centre;
    float radius;
} brz_hull;

/* Of the points where `mask`, if any, is above 0. The box is empty if there are none. */
BRZ_INLINE brz_box w_bounds(const float *const position[3], const float *mask, int count)
{
    brz_box box;
    BRZ_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        wfloat low = w_splat(INFINITY), high = -low;
        BRZ_EACH_WIDE (i, count) {
            wfloat x = w_load(position[axis] + i);
            wmask counts = mask ? w_positive(w_load(mask + i)) : w_first(BRZ_LANES);
            low = w_select(counts, w_min(x, low), low);
            high = w_select(counts, w_max(x, high), high);
        }
        box.low.raw[axis] = w_least(low);
        box.high.raw[axis] = w_greatest(high);
    }
    return box;
}

BRZ_INLINE void w_hull_measure(brz_hull *hull, brz_box box)
{
    hull->box = box;
    hull->centre = glms_vec3_center(box.low, box.high);
    hull->radius = glms_vec3_distance(box.low, box.high) / 2;
}

BRZ_INLINE void w_hull_of_box(brz_hull *hull, brz_box box)
{
    w_hull_measure(hull, box);
    for (int axis = 0; axis < 3; axis++) {
        BRZ_EACH_WIDE (i, BRZ_HULL_POINTS) {
            wmask lower = wi_equal((wi_lanes() + i) & (1 << axis), wi_splat(0));
            w_store(hull->points[axis] + i,
                    w_select(lower, w_splat(box.low.raw[axis]), w_splat(box.high.raw[axis])));
        }
    }
}

BRZ_INLINE wfloat w_box_distance_squared(const brz_box *box, wvec3 point)
{
    wvec3 below = w3_sub(w3_splat(box->low.raw), point),
          above = w3_sub(point, w3_splat(box->high.raw));
    wvec3 gap = {w_at_least(w_max(below.x, above.x), 0), w_at_least(w_max(below.y, above.y), 0),
                 w_at_least(w_max(below.z, above.z), 0)};
    return w3_dot(gap, gap);
}

/* How far the hull's centre is outside a lamp's outer cone; negative inside. */
static inline float brz_outside_cone(const brz_lamp *lamp, const brz_hull *hull, float cosine,
                                     float sine)
{
    vec3s away = glms_vec3_sub(hull->centre, lamp->position);
    float along = glms_vec3_dot(away, lamp->direction);
    return cosine * sqrtf(BRZ_MAX(glms_vec3_norm2(away) - along * along, 0)) - sine * along;
}

/* A square cookie that stands in for the cone also lights the corners outside it. */
static inline bool brz_lights_corners(const brz_lamp *lamp)
{
    return lamp->falloff == BRZ_FALLOFF_UNITY_BUILTIN && lamp->light->cookie;
}

static inline bool brz_cone_misses(const brz_lamp *lamp, const brz_hull *hull)
{
    return lamp->cone != BRZ_CONE_NONE && !brz_lights_corners(lamp) &&
           brz_outside_cone(lamp, hull, lamp->cos_outer, lamp->sin_outer) > hull->radius;
}

#endif
