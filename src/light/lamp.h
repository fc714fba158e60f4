/* A snapshot's lights in the form that the kernels read. */
#ifndef BRZ_LIGHT_LAMP_H
#define BRZ_LIGHT_LAMP_H

#include "light/viewport.h"

enum { BRZ_CURVE_STEPS = 256 };

typedef enum brz_cone {
    BRZ_CONE_NONE,
    BRZ_CONE_SMOOTHSTEP,
    BRZ_CONE_SQUARED,
    BRZ_CONE_COSINE
} brz_cone;

/* A light, or one cell of an area light. */
typedef struct brz_lamp {
    vec3s position; /* for a sun, the unit vector towards it */
    float inverse_range_squared;
    vec3s power; /* colour · intensity */
    bool plain;  /* a point light with Photon's falloff: the commonest, and the cheapest */
    bool sun, shadowed;
    bool in_open; /* no block is within shadow_near of it; only worked out if there is air */
    brz_falloff_kind falloff;
    brz_cone cone;
    vec3s direction;
    float cos_outer, sin_outer, cone_scale; /* 1/(cos inner − cos outer) */
    float range, source_radius, shadow_near;
    float peak;         /* the greatest channel of `power` */
    const float *curve; /* BRZ_CURVE_STEPS + 2 samples over distance/range, for such a falloff */
    const brz_light *light;
    float depth; /* of its centre; 0 for a sun */
} brz_lamp;

typedef BRZ_ARRAY(brz_lamp) brz_lamps;

/* Adds the light's lamps, which point to it and may point into `arena`. */
void brz_lamps_add(brz_lamps *lamps, const brz_light *light, bool shadowed,
                   const brz_camera *camera, brz_arena *arena);

/* From the point to the lamp. For a sun it has length 1. */
static inline vec3s brz_towards(const brz_lamp *lamp, vec3s point)
{
    return lamp->sun ? lamp->position : glms_vec3_sub(lamp->position, point);
}

#endif
