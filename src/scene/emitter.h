/* The keys of a particle emitter. */
#ifndef BRZ_SCENE_EMITTER_H
#define BRZ_SCENE_EMITTER_H

#include "scene/light_emission.h"
#include "scene/motion.h"
#include "scene/ribbon.h"
#include "scene/shape.h"

enum { BRZ_MAX_PARTICLES = 20000000, BRZ_MAX_BURSTS = 4096 };

typedef struct brz_placed {
    double position[3];
    float velocity[3], size, color[4];
    bool size_given, color_given;
} brz_placed;

typedef struct brz_burst {
    double time, interval;
    brz_value count;
    int cycles;
    float probability;
} brz_burst;

typedef enum brz_event {
    BRZ_ON_BIRTH,
    BRZ_ON_DEATH,
    BRZ_ON_COLLISION,
    BRZ_ON_FIRST_COLLISION,
    BRZ_ON_INTERVAL,
    BRZ_ON_LIFE,
} brz_event;

typedef struct brz_sub_emitter {
    brz_event on;
    brz_reference emitter;
    brz_value probability;
    double interval;
    float inherit_velocity;
    bool inherit_color, inherit_size, inherit_rotation, inherit_lifetime, align;
} brz_sub_emitter;

typedef enum brz_facing {
    BRZ_FACE_SCREEN,
    BRZ_FACE_EYE,
    BRZ_FACE_HORIZONTAL,
    BRZ_FACE_VERTICAL,
    BRZ_FACE_UPRIGHT_EYE,
    BRZ_FACE_STRETCHED,
    BRZ_FACE_VELOCITY,
    BRZ_FACE_LOCAL,
    BRZ_FACE_WORLD,
    BRZ_FACE_NONE,
} brz_facing;

typedef struct brz_stretch {
    float length, per_speed, trailing;
} brz_stretch;

typedef struct brz_emitter_keys {
    brz_value rate, rate_over_distance;
    BRZ_ITEMS(brz_burst) bursts;
    BRZ_ITEMS(brz_placed) particles;
    double prewarm, start_delay;
    int max_particles;
    brz_shape shape;
    brz_value lifetime, speed, delay;

    brz_value size, size_over_life, color, color_over_life, angle, spin;
    brz_facing facing;
    brz_stretch stretch;
    float pivot[3];
    brz_asset mesh;
    brz_paint_keys paint;

    brz_motion_keys motion;
    const brz_light_emission *light_emission;
    const brz_tint_emission *geometry_light;
    const brz_trail_keys *trails;
    BRZ_ITEMS(brz_sub_emitter) sub_emitters;
} brz_emitter_keys;

extern const brz_table brz_emitter_table;

#endif
