/* The camera, fitted to the picture. Pixel (x, y) has its centre at (x + 0.5, y + 0.5). */
#ifndef BRZ_LIGHT_VIEWPORT_H
#define BRZ_LIGHT_VIEWPORT_H

#include "sim/snapshot.h"

/* One worker draws a tile from first to last, a block at a time. */
enum { BRZ_TILE = 64, BRZ_BLOCK = 16, BRZ_BLOCK_PIXELS = BRZ_BLOCK * BRZ_BLOCK };

typedef struct brz_viewport {
    brz_camera camera;
    int width, height;
    int tiles_across, tiles_down;
    float centre[2];
    float focal; /* pixels to a block: at depth 1, or everywhere if the view is parallel */
} brz_viewport;

/* Pixels from (left, top) up to but not including (right, bottom). */
typedef struct brz_rect {
    int left, top, right, bottom;
} brz_rect;

static inline brz_viewport brz_viewport_make(const brz_camera *camera, int width, int height)
{
    return (brz_viewport){*camera,
                          width,
                          height,
                          (width + BRZ_TILE - 1) / BRZ_TILE,
                          (height + BRZ_TILE - 1) / BRZ_TILE,
                          {0.5f * width, 0.5f * height},
                          0.5f * height / camera->half_height};
}

/* A direction as (right, up, forward). */
static inline vec3s brz_view_direction(const brz_camera *camera, vec3s direction)
{
    return brz_vec3(glms_vec3_dot(direction, camera->right), glms_vec3_dot(direction, camera->up),
                    glms_vec3_dot(direction, camera->forward));
}

/* A point as (right, up, depth) from the eye. */
static inline vec3s brz_view_point(const brz_camera *camera, vec3s point)
{
    return brz_view_direction(camera, glms_vec3_sub(point, camera->eye));
}

static inline float brz_pixels_per_block(const brz_viewport *view, float depth)
{
    return view->camera.parallel ? view->focal : view->focal / depth;
}

/* Whether a sphere may show in a rectangle of the picture: it is tested against the six planes. */
static inline bool brz_rect_sees(const brz_viewport *view, brz_rect rect, vec3s centre,
                                 float radius)
{
    const brz_camera *camera = &view->camera;
    vec3s at = brz_view_point(camera, centre);
    float borders[4] = {view->centre[0] - rect.left, rect.right - view->centre[0],
                        view->centre[1] - rect.top, rect.bottom - view->centre[1]};
    float aside[4] = {-at.x, at.x, at.y, -at.y};
    for (int i = 0; i < 4; i++) {
        float border = borders[i] / view->focal;
        if (camera->parallel ? aside[i] - border > radius
                             : aside[i] - border * at.z > radius * sqrtf(1 + border * border))
            return false;
    }
    return at.z + radius > 0 && at.z - radius < camera->far;
}

#endif
