/* cglm's struct API (vec3s, mat3s, versors, glms_*), made repeatable: its SSE and NEON paths are
   switched off, and its trigonometry is ours. Include cglm only through this header, and avoid
   glms_mat4_inv, whose result has changed between versions. */
#ifndef BRZ_BASE_LINEAR_H
#define BRZ_BASE_LINEAR_H

#include "base/maths.h"

#include <stdlib.h>

#pragma push_macro("__SSE__")
#pragma push_macro("__SSE2__")
#pragma push_macro("__AVX__")
#undef __SSE__
#undef __SSE2__
#undef __AVX__
#define cglm_intrin_h
#define sinf brz_sin
#define cosf brz_cos
#define tanf brz_tan
#define asinf brz_asin
#define acosf brz_acos
#define atan2f brz_atan2
#define powf brz_pow

#include <cglm/struct.h>

#undef sinf
#undef cosf
#undef tanf
#undef asinf
#undef acosf
#undef atan2f
#undef powf
#pragma pop_macro("__AVX__")
#pragma pop_macro("__SSE2__")
#pragma pop_macro("__SSE__")

static inline vec3s brz_vec3(float x, float y, float z)
{
    return (vec3s){{x, y, z}};
}

/* a + b·factor */
static inline vec3s brz_along(vec3s a, vec3s b, float factor)
{
    return brz_vec3(a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor);
}

/* `otherwise` for a vector too short to have a direction. cglm's threshold varies by version. */
static inline vec3s brz_unit(vec3s v, vec3s otherwise)
{
    float squared = glms_vec3_dot(v, v);
    return squared > 1e-30f && squared < INFINITY ? glms_vec3_scale(v, 1 / sqrtf(squared))
                                                  : otherwise;
}

/* Some unit vector at right angles to the unit vector `v`. */
static inline vec3s brz_perpendicular(vec3s v)
{
    vec3s other = fabsf(v.y) < 0.99f ? brz_vec3(0, 1, 0) : brz_vec3(0, 0, -1);
    return brz_unit(glms_vec3_cross(v, other), brz_vec3(1, 0, 0));
}

/* The inverse's transpose times the determinant: it carries normals, and exists for any matrix. */
static inline mat3s brz_cofactors(const mat3s *m)
{
    return (mat3s){.col = {glms_vec3_cross(m->col[1], m->col[2]),
                           glms_vec3_cross(m->col[2], m->col[0]),
                           glms_vec3_cross(m->col[0], m->col[1])}};
}

/* Where something stands: its axes, scale included, and its origin. */
typedef struct brz_pose {
    mat3s axes; /* col[0] is its own X */
    vec3s position;
} brz_pose;

static inline vec3s brz_pose_point(const brz_pose *pose, vec3s point)
{
    return glms_vec3_add(glms_mat3_mulv(pose->axes, point), pose->position);
}

typedef struct brz_box {
    vec3s low, high;
} brz_box;

static inline brz_box brz_box_empty(void)
{
    return (brz_box){{{INFINITY, INFINITY, INFINITY}}, {{-INFINITY, -INFINITY, -INFINITY}}};
}

static inline brz_box brz_box_with(brz_box box, vec3s point)
{
    return (brz_box){glms_vec3_minv(box.low, point), glms_vec3_maxv(box.high, point)};
}

/* The least distance between a point of one and a point of the other. */
static inline float brz_box_gap(brz_box a, brz_box b)
{
    vec3s gaps = glms_vec3_maxv(glms_vec3_sub(a.low, b.high), glms_vec3_sub(b.low, a.high));
    return glms_vec3_norm(glms_vec3_maxv(gaps, brz_vec3(0, 0, 0)));
}

#endif
