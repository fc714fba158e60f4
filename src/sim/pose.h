/* Small sums on poses and values. */
#ifndef BRZ_SIM_POSE_H
#define BRZ_SIM_POSE_H

#include "base/linear.h"
#include "scene/value.h"

/* Nothing in a snapshot is further out or larger, so its square is a finite float. */
#define BRZ_FARTHEST 1e12f

static inline vec3s brz_vec3_at(const brz_value *value, const brz_moment *moment)
{
    vec3s vector;
    brz_floats_at(value, moment, vector.raw, 3);
    return vector;
}

/* The lower bound of the first component. */
static inline double brz_value_least(const brz_value *value)
{
    double bounds[2];
    brz_value_bounds(value, 0, bounds);
    return bounds[0];
}

static inline vec3s brz_vec3_of(const float numbers[3])
{
    return brz_vec3(numbers[0], numbers[1], numbers[2]);
}

static inline brz_pose brz_pose_identity(void)
{
    return (brz_pose){.axes = glms_mat3_identity()};
}

/* `inner`, which is given in `outer`'s axes. */
brz_pose brz_pose_within(const brz_pose *outer, const brz_pose *inner);

/* Its axes are zero if the pose is flat. */
brz_pose brz_pose_inverse(const brz_pose *pose);

/* A BRZ_ROTATION value. */
mat3s brz_rotation_at(const brz_value *value, const brz_moment *moment);

mat3s brz_turn_about(vec3s unit_axis, double degrees);

/* The least turn that takes one unit vector to another. */
mat3s brz_turn_between(vec3s from, vec3s to);

/* Axes whose −Z is the unit vector `forward`, with +Y as near to `up` as can be. */
mat3s brz_axes_facing(vec3s forward, vec3s up);

/* Without scale, shear or mirroring. */
mat3s brz_axes_upright(mat3s axes);

/* The mean length of the axes. */
float brz_axes_scale(mat3s axes);

#endif
