/* Axes and poses with one in each lane, and the columns that hold them. */
#ifndef BRZ_SIM_WIDE_POSE_H
#define BRZ_SIM_WIDE_POSE_H

#include "base/wide_maths.h"
#include "sim/emitter.h"
#include "sim/pose.h"

typedef struct waxes {
    wvec3 x, y, z;
} waxes;

BRZ_INLINE waxes w_axes(const mat3s *axes)
{
    return (waxes){w3_splat(axes->col[0].raw), w3_splat(axes->col[1].raw),
                   w3_splat(axes->col[2].raw)};
}

BRZ_INLINE wvec3 w_in_axes(waxes axes, wvec3 v)
{
    return w3_along(w3_along(w3_scale(axes.x, v.x), axes.y, v.y), axes.z, v.z);
}

BRZ_INLINE waxes w_axes_within(waxes outer, waxes inner)
{
    return (waxes){w_in_axes(outer, inner.x), w_in_axes(outer, inner.y), w_in_axes(outer, inner.z)};
}

BRZ_INLINE wvec3 w_in_pose(const brz_pose *pose, wvec3 point)
{
    return w3_add(w_in_axes(w_axes(&pose->axes), point), w3_splat(pose->position.raw));
}

BRZ_INLINE wfloat w_axes_scale(waxes axes)
{
    return (w3_length(axes.x) + w3_length(axes.y) + w3_length(axes.z)) / 3.0f;
}

/* Degrees about Z, then X, then Y. */
BRZ_INLINE waxes w_turned_axes(wvec3 degrees)
{
    wvec3 turns = w3_scale(degrees, w_splat(1 / 360.0f));
    wfloat sx = w_sin_turns(turns.x), cx = w_cos_turns(turns.x), sy = w_sin_turns(turns.y);
    wfloat cy = w_cos_turns(turns.y), sz = w_sin_turns(turns.z), cz = w_cos_turns(turns.z);
    wvec3 x = {cy, w_splat(0), -sy}, y = {sy * sx, cx, cy * sx}, z = {sy * cx, -sx, cy * cx};
    return (waxes){w3_along(w3_scale(x, cz), y, sz), w3_along(w3_scale(y, cz), x, -sz), z};
}

BRZ_INLINE waxes w_load_axes(float *const *columns, int at)
{
    return (waxes){w3_load(columns, at), w3_load(columns + 3, at), w3_load(columns + 6, at)};
}

/* What "local" means to each particle, in render space. */
BRZ_INLINE waxes w_home_axes(const brz_instant *instant, const brz_particle_batch *batch, int at)
{
    waxes home = batch->columns[BRZ_HOME_AXES] ? w_load_axes(batch->columns + BRZ_HOME_AXES, at)
                                               : w_axes(&instant->home.axes);
    return instant->framed ? w_axes_within(w_axes(&instant->frame.axes), home) : home;
}

BRZ_INLINE wuint w_keys(const brz_particle_batch *batch, int at)
{
    return (wuint)wi_load(batch->columns[BRZ_DRAWS] + at);
}

#endif
