/* The keys of lights and fog. */
#ifndef BRZ_SCENE_LIGHTS_H
#define BRZ_SCENE_LIGHTS_H

#include "scene/fields.h"

enum { BRZ_MAX_LIGHTS = 1000000, BRZ_MAX_BANDS = 64, BRZ_MAX_FACETS = 80 };

typedef enum brz_falloff_kind {
    BRZ_FALLOFF_PHOTON,
    BRZ_FALLOFF_URP,
    BRZ_FALLOFF_UNITY_BUILTIN,
    BRZ_FALLOFF_SMOOTH,
    BRZ_FALLOFF_LINEAR,
    BRZ_FALLOFF_CURVE,
} brz_falloff_kind;

typedef struct brz_falloff {
    brz_falloff_kind kind;
    bool named;             /* false: the scene's falloff applies */
    const brz_value *curve; /* over distance/range */
} brz_falloff;

brz_field_reader brz_read_falloff;
#define BRZ_FALLOFF_READER                                                                         \
    .read = brz_read_falloff, .called = "name or curve",                                           \
    .schema = "{\"anyOf\": [{\"enum\": [\"photon\", \"urp\", \"unity_builtin\", \"smooth\", "      \
              "\"linear\"]}, {\"type\": \"object\", \"required\": [\"curve\"]}]}"

/* What a light object and a particle's light have in common. Keys that a kind lacks are zero. */
typedef struct brz_light_keys {
    brz_value color, intensity, range;
    brz_value source_radius, volumetric;
    brz_value direction, inner_angle, outer_angle;
    brz_value size; /* of an area light */
    brz_falloff falloff;
    bool cast_shadows;
    float shadow_near;
    brz_asset cookie;
    brz_value flicker;
    float flicker_speed;
} brz_light_keys;

/* A geometry light. */
typedef struct brz_tint_keys {
    brz_value radius, color;
    int bands, facets;
} brz_tint_keys;

typedef struct brz_fog_noise {
    float amount, size, drift[3];
    int octaves;
} brz_fog_noise;

typedef enum brz_fog_shape { BRZ_FOG_BOX, BRZ_FOG_SPHERE } brz_fog_shape;

typedef struct brz_fog_keys {
    brz_fog_shape shape;
    brz_value density, edge_falloff, absorption, color, emission;
    const brz_fog_noise *noise;
} brz_fog_keys;

/* Rows for brz_object: each applies to the types that have the key. */
extern const brz_table brz_light_table, brz_tint_table, brz_fog_table;

#endif
