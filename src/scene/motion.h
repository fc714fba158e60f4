/* What moves particles after birth: an emitter's modules, force fields and colliders. */
#ifndef BRZ_SCENE_MOTION_H
#define BRZ_SCENE_MOTION_H

#include "scene/paint.h"

enum { BRZ_MAX_OCTAVES = 4 };

typedef enum brz_orbit_unit { BRZ_ORBIT_DEGREES, BRZ_ORBIT_BLOCKS } brz_orbit_unit;

typedef struct brz_velocity_keys {
    brz_value linear, orbital, center, radial, follow_emitter, multiplier;
    brz_orbit_unit orbital_unit;
    brz_space space;
} brz_velocity_keys;

typedef struct brz_force_keys {
    brz_value acceleration;
    brz_space space;
} brz_force_keys;

typedef struct brz_speed_limit {
    brz_value speed;
    float drag;
} brz_speed_limit;

typedef enum brz_noise_mode { BRZ_NOISE_CARRIES, BRZ_NOISE_PUSHES } brz_noise_mode;

typedef struct brz_noise_keys {
    brz_value strength;
    float size, speed, roughness, drift[3];
    int octaves;
    brz_noise_mode mode;
} brz_noise_keys;

typedef struct brz_field_use {
    brz_value strength;
    brz_references only;
} brz_field_use;

typedef enum brz_impact { BRZ_BOUNCE, BRZ_STICK, BRZ_DIE } brz_impact;

typedef struct brz_collision_keys {
    bool world, colliders;
    brz_references only;
    brz_impact response;
    brz_value bounce, bounce_chance, friction, sliding_drag, scatter;
    float radius, size_share, life_loss, min_speed, max_speed;
    int max_bounces;
} brz_collision_keys;

typedef struct brz_motion_keys {
    brz_space space;
    brz_value gravity, drag, inherit_velocity, offset;
    const brz_velocity_keys *velocity;
    const brz_force_keys *force;
    const brz_speed_limit *speed_limit;
    const brz_noise_keys *noise;
    const brz_field_use *force_fields;
    const brz_collision_keys *collision;
} brz_motion_keys;

typedef enum brz_field_shape {
    BRZ_FIELD_SPHERE,
    BRZ_FIELD_HEMISPHERE,
    BRZ_FIELD_CYLINDER,
    BRZ_FIELD_BOX
} brz_field_shape;

typedef struct brz_force_field_keys {
    brz_field_shape shape;
    brz_value inner_range, range, acceleration, attraction, vortex, orbit_speed, drag,
        quadratic_drag;
    float focus, orbit_grip, axis_scatter[2];
    bool size_affects_drag;
} brz_force_field_keys;

typedef enum brz_collider_shape {
    BRZ_COLLIDER_PLANE,
    BRZ_COLLIDER_BOX,
    BRZ_COLLIDER_SPHERE
} brz_collider_shape;

typedef struct brz_collider_keys {
    brz_collider_shape shape;
} brz_collider_keys;

extern const brz_table brz_motion_table, brz_force_field_table, brz_collider_table;

#endif
