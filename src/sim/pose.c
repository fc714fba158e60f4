#include "sim/pose.h"

brz_pose brz_pose_within(const brz_pose *outer, const brz_pose *inner)
{
    return (brz_pose){glms_mat3_mul(outer->axes, inner->axes),
                      brz_pose_point(outer, inner->position)};
}

brz_pose brz_pose_inverse(const brz_pose *pose)
{
    mat3s inverse = brz_cofactors(&pose->axes);
    float volume = glms_vec3_dot(pose->axes.col[0], inverse.col[0]);
    inverse =
        glms_mat3_transpose(glms_mat3_scale(inverse, fabsf(volume) > 1e-25f ? 1 / volume : 0));
    return (brz_pose){inverse, glms_vec3_negate(glms_mat3_mulv(inverse, pose->position))};
}

static mat3s turn(vec3s axis, float cosine, float sine)
{
    mat3s axes = glms_mat3_identity();
    for (int i = 0; i < 3; i++) {
        vec3s along = glms_vec3_scale(axis, axis.raw[i]);
        vec3s turned = brz_along(along, glms_vec3_sub(axes.col[i], along), cosine);
        axes.col[i] = brz_along(turned, glms_vec3_cross(axis, axes.col[i]), sine);
    }
    return axes;
}

mat3s brz_turn_about(vec3s unit_axis, double degrees)
{
    if (degrees == 0)
        return glms_mat3_identity();
    return turn(unit_axis, brz_cos_turns(degrees / 360), brz_sin_turns(degrees / 360));
}

mat3s brz_turn_between(vec3s from, vec3s to)
{
    vec3s across = glms_vec3_cross(from, to);
    return turn(brz_unit(across, brz_perpendicular(from)), glms_vec3_dot(from, to),
                glms_vec3_norm(across));
}

mat3s brz_rotation_at(const brz_value *value, const brz_moment *moment)
{
    double numbers[4];
    brz_value_at(value, moment, numbers);
    mat3s axes = glms_mat3_identity();
    if (value->width < 4) {
        mat3s tilted = glms_mat3_mul(brz_turn_about(axes.col[0], numbers[0]),
                                     brz_turn_about(axes.col[2], numbers[2]));
        return glms_mat3_mul(brz_turn_about(axes.col[1], numbers[1]), tilted);
    }
    vec3s axis = brz_vec3((float)numbers[0], (float)numbers[1], (float)numbers[2]);
    float half_sine = glms_vec3_norm(axis), half_cosine = (float)numbers[3];
    float squared = half_sine * half_sine + half_cosine * half_cosine;
    if (squared < 1e-30f)
        return axes;
    return turn(brz_unit(axis, axes.col[1]), 1 - 2 * half_sine * half_sine / squared,
                2 * half_sine * half_cosine / squared);
}

mat3s brz_axes_facing(vec3s forward, vec3s up)
{
    vec3s across = glms_vec3_cross(forward, brz_unit(up, brz_vec3(0, 1, 0)));
    vec3s right =
        glms_vec3_norm2(across) > 1e-12f ? brz_unit(across, across) : brz_perpendicular(forward);
    return (mat3s){.col = {right, glms_vec3_cross(right, forward), glms_vec3_negate(forward)}};
}

mat3s brz_axes_upright(mat3s axes)
{
    return brz_axes_facing(brz_unit(glms_vec3_negate(axes.col[2]), brz_vec3(0, 0, -1)),
                           axes.col[1]);
}

float brz_axes_scale(mat3s axes)
{
    return (glms_vec3_norm(axes.col[0]) + glms_vec3_norm(axes.col[1]) +
            glms_vec3_norm(axes.col[2])) /
           3;
}
