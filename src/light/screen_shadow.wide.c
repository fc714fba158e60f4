/* Shadows from the depth buffer alone, as a game does them: only what is in the picture casts. */
#include "light/rays.h"
#include "light/shadow.h"
#include "light/shine.h"

enum { STEPS = 24 };

/* Blocks: how far the march goes, and how deep a surface is taken to be. */
static const float longest = 8, thickness = 1;

/* The depth that the picture shows around `point`: the farthest of four pixels, so that a sloping
   surface never shadows itself. */
BRZ_INLINE wfloat depth_seen(const brz_lighting *lighting, wvec3 point, wmask *on_screen)
{
    const brz_viewport *view = &lighting->view;
    wfloat scale = view->camera.parallel ? w_splat(view->focal) : view->focal / point.z;
    wfloat x = view->centre[0] - 0.5f + point.x * scale,
           y = view->centre[1] - 0.5f - point.y * scale;
    wfloat inside_x = w_clamp(x, 0, view->width - 1), inside_y = w_clamp(y, 0, view->height - 1);
    *on_screen =
        w_equal(x, inside_x) & w_equal(y, inside_y) & w_less(w_splat(view->camera.near), point.z);
    wint column = w_to_int(w_clamp(x, 0, BRZ_MAX(view->width - 2, 0))), above[4], below[4];
    wint row = w_to_int(w_clamp(y, 0, BRZ_MAX(view->height - 2, 0)));
    uint32_t offsets[BRZ_LANES];
    wi_store(offsets, (row * lighting->screen_stride + column) << 2);
    wi_gather4(lighting->screen_depth, offsets, above);
    wi_gather4(lighting->screen_depth + lighting->screen_stride, offsets, below);
    return w_max(w_max((wfloat)above[0], (wfloat)above[1]),
                 w_max((wfloat)below[0], (wfloat)below[1]));
}

void brz_screen_visibility(const brz_lighting *lighting, const brz_lamp *lamp,
                           const float *const position[3], int count, float *visibility)
{
    const brz_camera *camera = &lighting->view.camera;
    BRZ_EACH_WIDE (i, count) {
        wvec3 point = w3_load(position, i), towards = w_towards(lamp, point);
        wfloat length =
            lamp->sun ? w_splat(longest)
                      : w_clamp(w_sqrt(w3_dot(towards, towards)) - lamp->shadow_near, 0, longest);
        wvec3 start = w_view_direction(camera, w3_sub(point, w3_splat(camera->eye.raw)));
        wvec3 path = w_view_direction(camera, w3_scale(w3_unit(towards), length));
        wmask hidden = w_first(0);
        for (int step = 1; step <= STEPS && !w_all(hidden); step++) {
            /* Closer together near the surface, where a missed contact would show most. */
            float share = (float)(step * (step + STEPS)) / (2 * STEPS * STEPS);
            wvec3 at = w3_add(start, w3_scale(path, w_splat(share)));
            wmask on_screen;
            wfloat behind = at.z - depth_seen(lighting, at, &on_screen);
            hidden |=
                on_screen & w_less(w_splat(0.01f), behind) & w_less(behind, w_splat(thickness));
        }
        w_store(visibility + i, w_select(hidden, w_splat(0), w_splat(1)));
    }
}
