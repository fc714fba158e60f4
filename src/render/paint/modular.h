/* The state of one batch while the modular material paints it. For kernels. */
#ifndef BRZ_RENDER_PAINT_MODULAR_H
#define BRZ_RENDER_PAINT_MODULAR_H

#include "render/paint/tools.h"

typedef struct brz_modular {
    const brz_material_paint *paint;
    const brz_modules *keys;
    brz_fragments *fragments;
    brz_painted *painted;
    brz_moment moment;
    brz_coordinates main;                    /* where the main texture is read */
    BRZ_ALIGNED float main_uv[2][BRZ_BATCH]; /* what `main` points to */
    BRZ_ALIGNED float bent_uv[2][BRZ_BATCH]; /* after twirl and distortion */
    BRZ_ALIGNED float glow[3][BRZ_BATCH];    /* added after lighting */
    BRZ_ALIGNED float burnt[BRZ_BATCH];      /* the share of the lit colour that a glow replaces */
    BRZ_ALIGNED float unfaded[BRZ_BATCH];    /* alpha before the fresnel fade */
    brz_painted towards;                     /* the first six-way map */
} brz_modular;

/* One of the material's numbers. A driver can make it differ from one fragment to the next. */
typedef struct brz_driven_number {
    float base;
    const brz_driver *driver; /* NULL if it is the same for all */
    const float *plane;
} brz_driven_number;

#define brz_modular_number BRZ_KERNEL(brz_modular_number)
brz_driven_number brz_modular_number(const brz_modular *batch, const brz_value *value);

BRZ_INLINE wfloat w_number(brz_driven_number number, int item)
{
    const brz_driver *driver = number.driver;
    return driver ? w_clamp(number.base + w_load(number.plane + item) * driver->scale, driver->min,
                            driver->max)
                  : w_splat(number.base);
}

BRZ_INLINE bool brz_driven_number_is(brz_driven_number number, float value)
{
    return !number.driver && number.base == value;
}

/* A vector or colour. */
BRZ_INLINE vec4s brz_modular_vector(const brz_modular *batch, const brz_value *value)
{
    vec4s vector;
    brz_floats_at(value, &batch->moment, vector.raw, 4);
    return vector;
}

BRZ_INLINE void w_add_glow(brz_modular *batch, int item, vec4s color, wfloat strength)
{
    w3_store(batch->glow, item,
             w3_along(w3_load(batch->glow, item), w3_splat(color.raw), strength));
}

/* Replaces the fragments' normals with those that light and the fresnel rim see. */
#define brz_modular_normals BRZ_KERNEL(brz_modular_normals)
void brz_modular_normals(brz_modular *batch);

/* Fixed Light · shade + lit · dynamic light. */
#define brz_modular_light BRZ_KERNEL(brz_modular_light)
void brz_modular_light(const brz_modular *batch, struct brz_tile_lights *lights,
                       float light[3][BRZ_BATCH]);

#endif
