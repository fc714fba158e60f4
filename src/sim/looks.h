/* How a batch of particles looks at some moment. Working it out changes nothing. */
#ifndef BRZ_SIM_LOOKS_H
#define BRZ_SIM_LOOKS_H

#include "sim/emitter.h"

/* What to work out besides age, life and position. */
typedef enum brz_wants {
    BRZ_WANT_SIZE = 1,
    BRZ_WANT_COLOR = 2,
    BRZ_WANT_ANGLE = 4,
    BRZ_WANT_ALL = 7,
} brz_wants;

/* In render space. */
typedef struct brz_looks {
    brz_moments moments;
    brz_lanes age, life, speed, position[3], velocity[3];
    brz_lanes size[3], color[4], angle[3]; /* degrees */
} brz_looks;

/* What a material is told, besides colour. */
typedef struct brz_paint_lanes {
    brz_lanes random, frame, fixed_light[3], custom[BRZ_CUSTOM_DATA];
} brz_paint_lanes;

/* `ages` are within the instant, or NULL for its end. */
BRZ_KERNEL_DECLARE(void, brz_look,
                   (const brz_emitter *emitter, const brz_instant *instant,
                    const brz_particle_batch *batch, const float *ages, brz_wants wants,
                    brz_looks *looks));

/* Moves each position to the middle of its quad or mesh. Without `axes` they are billboards, and
   the last of their angles becomes turns. */
BRZ_KERNEL_DECLARE(void, brz_orient,
                   (const brz_emitter *emitter, const brz_particle_batch *batch,
                    const brz_camera *camera, brz_looks *looks, brz_lanes axes[9]));

/* Each particle's draw, from 0 to 1, if its light could shine now, or else −1. */
BRZ_KERNEL_DECLARE(void, brz_draw_for_lights,
                   (const brz_carrier_keys *keys, const brz_value *intensity,
                    const brz_value *range, const brz_looks *looks, float *draws));

/* Only what the keys have is filled in. The fixed light may be left out. */
BRZ_KERNEL_DECLARE(void, brz_paint_at,
                   (const brz_scene *scene, const brz_paint_keys *keys, const brz_moments *moments,
                    double time, bool with_fixed_light, brz_paint_lanes *paint));

static inline float brz_largest_size(const brz_looks *looks, int index)
{
    return glms_vec3_max(glms_vec3_abs(brz_vec3_in(looks->size, index)));
}

/* Some of an emitter's particles, each at an age of its own or all at the instant's end. */
typedef struct brz_selection {
    BRZ_ARRAY(int) places;
    BRZ_ARRAY(float) ages; /* empty for the end */
} brz_selection;

void brz_selection_free(brz_selection *selection);

/* `first` is the batch's place in the selection. */
typedef void brz_visitor(void *context, const brz_particle_batch *batch, const brz_looks *looks,
                         int first);

/* Looks at the selection a batch at a time, in order. */
void brz_visit(const brz_emitter *emitter, const brz_instant *instant,
               const brz_selection *selection, brz_wants wants, brz_visitor *visitor,
               void *context);

/* What "local" means to one particle, in render space. */
mat3s brz_home_axes(const brz_instant *instant, const brz_particle_batch *batch, int index);

#endif
