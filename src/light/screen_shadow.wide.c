/* Shadows from the depth buffer alone, as a game does them: only what is in the picture casts. */
#include "light/rays.h"
#include "light/shadow.h"
#include "light/shine.h"

enum { STEPS = 24 };

/* Blocks: how far the march goes, and how deep a surface is taken to be. */
static const float longest = 8, thickness = 1;

/* One vector's steps. Each stage runs over them all, which keeps chains of instructions short. */
typedef struct march {
    wfloat depths[STEPS]; /* 0 where the step is out of the picture */
    uint32_t offsets[STEPS][BRZ_LANES];
} march;

/* `start` and `path` are in the view's axes. */
BRZ_INLINE void aim(const brz_lighting *lighting, wvec3 start, wvec3 path, march *steps)
{
    const brz_viewport view = lighting->view;
    const int stride = lighting->screen_stride;
    for (int step = 0; step < STEPS; step++) {
        /* Closer together near the surface, where a missed contact would show most. */
        float share = (float)((step + 1) * (step + 1 + STEPS)) / (2 * STEPS * STEPS);
        wvec3 at = w3_along(start, path, w_splat(share));
        wfloat scale = view.camera.parallel ? w_splat(view.focal) : view.focal / at.z;
        wfloat x = view.centre[0] - 0.5f + at.x * scale, y = view.centre[1] - 0.5f - at.y * scale;
        wfloat column = w_clamp(x, 0, BRZ_MAX(view.width - 1.01f, 0)),
               row = w_clamp(y, 0, BRZ_MAX(view.height - 1.01f, 0));
        steps->depths[step] = w_keep(w_equal(x, column) & w_equal(y, row), at.z);
        wi_store(steps->offsets[step], (w_to_int(row) * stride + w_to_int(column)) << 2);
    }
}

BRZ_INLINE wmask meets_surface(const brz_lighting *lighting, const march *steps)
{
    wmask hidden = w_first(0);
    for (int step = 0; step < STEPS; step++) {
        wint above[4], below[4];
        wi_gather4(lighting->screen_depth, steps->offsets[step], above);
        __asm__("" ::: "memory"); /* rereading the offsets is cheaper than keeping them all */
        wi_gather4(lighting->screen_depth + lighting->screen_stride, steps->offsets[step], below);
        /* The farthest of four pixels, so that a sloping surface never shadows itself. */
        wfloat behind = steps->depths[step] - w_max(w_max((wfloat)above[0], (wfloat)above[1]),
                                                    w_max((wfloat)below[0], (wfloat)below[1]));
        hidden |= w_less(w_splat(0.01f), behind) & w_less(behind, w_splat(thickness));
    }
    return hidden;
}

void brz_screen_visibility(const brz_lighting *lighting, const brz_lamp *lamp,
                           const float *const position[3], const float *mask, int count,
                           float *visibility)
{
    const brz_camera *camera = &lighting->view.camera;
    BRZ_EACH_WIDE (i, count) {
        wmask lit = w_positive(w_load(mask + i));
        if (w_any(lit)) {
            wvec3 point = w3_load(position, i), towards = w_towards(lamp, point);
            wfloat length = lamp->sun ? w_splat(longest)
                                      : w_clamp(w3_length(towards) - lamp->shadow_near, 0, longest);
            march steps;
            aim(lighting, w_view_direction(camera, w3_sub(point, w3_splat(camera->eye.raw))),
                w_view_direction(camera, w3_scale(w3_unit(towards), length)), &steps);
            lit &= ~meets_surface(lighting, &steps);
        }
        w_store(visibility + i, w_keep(lit, w_splat(1)));
    }
}
