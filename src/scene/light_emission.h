/* The keys of lights that particles carry. */
#ifndef BRZ_SCENE_LIGHT_EMISSION_H
#define BRZ_SCENE_LIGHT_EMISSION_H

#include "scene/lights.h"
#include "scene/paint.h"

typedef enum brz_pick { BRZ_PICK_SPREAD, BRZ_PICK_OLDEST } brz_pick;

/* Which particles shine, and what their lights take from them. */
typedef struct brz_carrier_keys {
    brz_value enabled;
    float ratio;
    int max_lights;
    brz_pick pick;
    bool use_particle_color, alpha_affects_intensity, size_affects_range;
} brz_carrier_keys;

typedef struct brz_spot_keys {
    brz_value inner_angle, outer_angle, direction;
    bool align_to_velocity;
    brz_space space;
    brz_asset cookie;
} brz_spot_keys;

typedef struct brz_light_emission {
    brz_carrier_keys carrier;
    brz_light_keys light;
    const brz_spot_keys *spot;
} brz_light_emission;

typedef struct brz_tint_emission {
    brz_carrier_keys carrier;
    brz_tint_keys tint;
} brz_tint_emission;

extern const brz_table brz_light_emission_table, brz_tint_emission_table;

#endif
