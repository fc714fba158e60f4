/* The keys of the modular material. A module that is off is NULL. */
#ifndef BRZ_SCENE_MATERIAL_MODULES_H
#define BRZ_SCENE_MATERIAL_MODULES_H

#include "scene/fields.h"

enum { BRZ_MAX_LAYERS = 8, BRZ_MAX_DRIVERS = 32, BRZ_RAMP_STEPS = 256 };

/* A texture is read at uv·tiling + offset + scroll·time. */
typedef struct brz_placement {
    brz_value tiling, offset;
    float scroll[2];
} brz_placement;

typedef enum brz_channel {
    BRZ_CHANNEL_RED,
    BRZ_CHANNEL_GREEN,
    BRZ_CHANNEL_BLUE,
    BRZ_CHANNEL_ALPHA,
    BRZ_CHANNEL_LUMA,
    BRZ_CHANNEL_U, /* these two are for ramps only */
    BRZ_CHANNEL_V,
} brz_channel;

/* One channel of a placed texture. */
typedef struct brz_stencil {
    brz_asset texture;
    brz_channel channel;
    bool invert, repeat;
    brz_placement placement;
} brz_stencil;

typedef enum brz_shading_normals {
    BRZ_SHADE_AS_FITS,
    BRZ_SHADE_AS_SPHERE,
    BRZ_SHADE_AS_MESH
} brz_shading_normals;

typedef struct brz_shading {
    brz_shading_normals normals;
    brz_value bulge, bump, wrap, key_direction, key_color, ambient;
    brz_asset normal_map, height_map, six_way;
    bool flip_green;
} brz_shading;

typedef enum brz_layer_mode {
    BRZ_LAYER_MULTIPLY,
    BRZ_LAYER_ADD,
    BRZ_LAYER_MIX,
    BRZ_LAYER_SCREEN
} brz_layer_mode;

typedef struct brz_layer {
    brz_asset texture;
    brz_layer_mode mode;
    bool repeat;
    brz_value color, strength;
    brz_placement placement;
} brz_layer;

typedef struct brz_distortion {
    brz_asset texture;
    brz_value strength;
    brz_placement placement;
} brz_distortion;

typedef struct brz_mask {
    brz_stencil pattern;
    brz_value strength;
} brz_mask;

typedef struct brz_dissolve {
    brz_stencil pattern;
    brz_value amount, softness, edge_width, edge_color;
} brz_dissolve;

typedef struct brz_ramp {
    brz_channel by;
    brz_value colors, shift;
    float table[BRZ_RAMP_STEPS + 2][4]; /* `colors` at each step, with the last one repeated */
} brz_ramp;

typedef struct brz_contact {
    brz_value distance, color;
} brz_contact;

typedef struct brz_camera_fade {
    brz_value start, length;
} brz_camera_fade;

typedef struct brz_fresnel {
    brz_value power, color, fade;
} brz_fresnel;

typedef enum brz_driver_source {
    BRZ_BY_RED,
    BRZ_BY_GREEN,
    BRZ_BY_BLUE,
    BRZ_BY_ALPHA,
    BRZ_BY_TRAIL_LIFE,
    BRZ_BY_TRAIL_POSITION,
    BRZ_BY_LIFE,
    BRZ_BY_AGE,
    BRZ_BY_SPEED,
    BRZ_BY_RANDOM,
    BRZ_BY_CUSTOM,
} brz_driver_source;

typedef struct brz_driver {
    const char *key;
    brz_driver_source by;
    int index;
    float scale;
    /* What `key` names, and its range. */
    const brz_value *target;
    float min, max;
} brz_driver;

typedef struct brz_modules {
    brz_placement placement;
    bool repeat;
    brz_value twirl, intensity, opacity, alpha_power;
    const brz_shading *shading;
    BRZ_ITEMS(brz_layer) layers;
    const brz_distortion *distortion;
    BRZ_ITEMS(brz_mask) masks;
    const brz_dissolve *dissolve;
    const brz_ramp *ramp;
    const brz_contact *contact;
    const brz_camera_fade *camera_fade;
    const brz_fresnel *fresnel;
    BRZ_ITEMS(brz_driver) drivers;
} brz_modules;

extern const brz_table brz_modules_table;

/* Finds the number that each driver names. `path` is the material's. */
bool brz_resolve_drivers(brz_reader *reader, const brz_path *path, brz_modules *modules);

#endif
