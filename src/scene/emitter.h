#ifndef BRZ_SCENE_EMITTER_H
#define BRZ_SCENE_EMITTER_H
#include "scene/lights.h"
typedef struct brz_placed {
    float position[3], velocity[3], size, color[4];
} brz_placed;
typedef struct brz_spot_keys {
    brz_value inner_angle, outer_angle, direction;
    bool align_to_velocity;
} brz_spot_keys;
typedef struct brz_light_emission {
    brz_light_keys light;
    const brz_spot_keys *spot;
    int max_lights, pick;
    float ratio;
    bool use_particle_color, alpha_affects_intensity, size_affects_range;
} brz_light_emission;
typedef struct brz_emitter_keys {
    brz_reference material;
    float rate, lifetime;
    BRZ_ITEMS(brz_placed) particles;
    const brz_light_emission *light_emission;
} brz_emitter_keys;
extern const brz_table brz_emitter_table;
#endif
