/* What all of an emitter's particles have in common during a step, or a part of one. */
#ifndef BRZ_SIM_INSTANT_H
#define BRZ_SIM_INSTANT_H

#include "sim/influences.h"

typedef struct brz_force_field {
    const brz_force_field_keys *keys;
    brz_pose pose, inverse;
    vec3s acceleration; /* in render space */
    float range, inner_range, attraction, vortex, orbit_speed, drag, quadratic_drag;
} brz_force_field;

typedef struct brz_collider {
    brz_collider_shape shape;
    brz_pose inverse;
    vec3s position, velocity;
    float reach; /* no part of a box or sphere is further from its position */
} brz_collider;

/* Start from {0}. Poses are those at the end. */
typedef struct brz_instant {
    float begin, end; /* on the emitter's `now` */
    float whole_step; /* the length of the step that this is part of */
    double key_times[2];
    bool framed;                                /* the simulation's space is not render space */
    brz_pose frame, inverse;                    /* from the one to the other, and back */
    brz_pose home;                              /* the emitter, in the simulation's space */
    mat3s velocity_axes, force_axes, spot_axes; /* unless their space is "local" */
    vec3s emitter_position, emitter_velocity;
    BRZ_ARRAY(brz_force_field) fields;
    BRZ_ARRAY(brz_collider) colliders;
    float wave_phases[BRZ_MAX_OCTAVES * BRZ_OCTAVE_WAVES];
} brz_instant;

struct brz_emitter;

/* From the start of its step to the scene time `time`, which is `length` later on its clock. */
void brz_instant_update(brz_instant *instant, const struct brz_emitter *emitter, double time,
                        double length);
void brz_instant_free(brz_instant *instant);

/* The emitter in its simulation's space. */
brz_pose brz_emitter_home(const struct brz_emitter *emitter, double time);

#endif
