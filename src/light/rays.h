/* From pixels to points in the world. For kernels. */
#ifndef BRZ_LIGHT_RAYS_H
#define BRZ_LIGHT_RAYS_H

#include "base/wide_maths.h"
#include "light/viewport.h"

/* Nearness is a measure of depth that is linear across the screen on any plane, and greater for
   what is nearer: 1/depth, or −depth in a parallel view. */
static inline float brz_nearness(const brz_camera *camera, float depth)
{
    return camera->parallel ? -depth : 1 / depth;
}

/* Its own inverse. */
BRZ_INLINE wfloat w_nearness(const brz_camera *camera, wfloat depth)
{
    return camera->parallel ? -depth : 1.0f / depth;
}

/* at + per_x·x + per_y·y, with x and y in pixels from the picture's centre. */
typedef struct brz_slope {
    float at, per_x, per_y;
} brz_slope;

BRZ_INLINE wfloat w_slope(brz_slope slope, wfloat x, wfloat y)
{
    return slope.at + slope.per_x * x + slope.per_y * y;
}

/* A direction as (right, up, forward). */
BRZ_INLINE wvec3 w_view_direction(const brz_camera *camera, wvec3 v)
{
    return (wvec3){w3_dot(v, w3_splat(camera->right.raw)), w3_dot(v, w3_splat(camera->up.raw)),
                   w3_dot(v, w3_splat(camera->forward.raw))};
}

/* The point at depth d is origin + step·d. */
typedef struct wray {
    wvec3 origin, step;
} wray;

/* `x` and `y` are in pixels from the picture's centre. */
BRZ_INLINE wray w_ray(const brz_viewport *view, wfloat x, wfloat y)
{
    const brz_camera *camera = &view->camera;
    float scale = 1 / view->focal;
    wvec3 aside = w3_sub(w3_scale(w3_splat(camera->right.raw), x * scale),
                         w3_scale(w3_splat(camera->up.raw), y * scale));
    wvec3 eye = w3_splat(camera->eye.raw), forward = w3_splat(camera->forward.raw);
    return camera->parallel ? (wray){w3_add(eye, aside), forward}
                            : (wray){eye, w3_add(forward, aside)};
}

BRZ_INLINE wvec3 w_ray_point(wray ray, wfloat depth)
{
    return w3_along(ray.origin, ray.step, depth);
}

/* The centres of items `item` on, in rows of BRZ_BLOCK that start at the rectangle's corner. */
BRZ_INLINE void w_block_pixels(const brz_viewport *view, brz_rect block, int item, wfloat *x,
                               wfloat *y)
{
    int column = block.left + (BRZ_LANES < BRZ_BLOCK ? item & (BRZ_BLOCK - 1) : 0);
    int row = block.top + (int)((unsigned)item / BRZ_BLOCK);
    *x = w_from_int(wi_lanes() + column) + (0.5f - view->centre[0]);
    *y = w_splat((float)row + (0.5f - view->centre[1]));
}

#endif
