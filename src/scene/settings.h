/* The scene's "render" section. */
#ifndef BRZ_SCENE_SETTINGS_H
#define BRZ_SCENE_SETTINGS_H

#include "scene/fields.h"
#include "scene/lights.h"
#include "scene/output.h"
#include "scene/post.h"
#include "scene/reader.h"

enum { BRZ_MAX_FRAMES = 1000000, BRZ_MAX_SAMPLES = 16 };

typedef enum brz_preset {
    BRZ_PRESET_NONE,
    BRZ_PRESET_PHOTON,
    BRZ_PRESET_URP,
    BRZ_PRESET_UNITY_BUILTIN
} brz_preset;
typedef enum brz_shadows { BRZ_SHADOWS_VOXEL, BRZ_SHADOWS_SCREEN, BRZ_SHADOWS_OFF } brz_shadows;
typedef enum brz_response { BRZ_RESPONSE_SOFT, BRZ_RESPONSE_ADDITIVE } brz_response;
typedef enum brz_color_space { BRZ_DISPLAY, BRZ_LINEAR } brz_color_space;
typedef enum brz_view {
    BRZ_VIEW_PICTURE,
    BRZ_VIEW_CLUSTERS,
    BRZ_VIEW_LIGHT,
    BRZ_VIEW_SHADOWS,
    BRZ_VIEW_NORMALS,
    BRZ_VIEW_DEPTH,
    BRZ_VIEW_OVERDRAW,
} brz_view;

typedef struct brz_background {
    float color[3];
    bool transparent;
} brz_background;

typedef struct brz_settings {
    int size[2];
    double fps, duration; /* after reading, `duration` is frames/fps if "frames" was given */
    int frames;           /* after reading, at least 1 */
    bool loop;
    int seed;
    double steps_per_second;
    brz_preset preset;
    brz_color_space color_space;
    brz_background background;
    int antialias;
    bool dynamic_lights;
    brz_falloff falloff;
    brz_shadows shadows;
    int max_lights, shadowed_lights; /* BRZ_MAX_LIGHTS for no budget */
    brz_response response;
    float forward_scattering;
    brz_view view;
    brz_output_settings output;
    brz_post_settings post;
} brz_settings;

extern const brz_table brz_settings_table;

/* Reads ahead in the "render" section for the preset and the colour space, which decide how
   everything else is read. */
bool brz_settings_prepare(brz_reader *reader, const cJSON *render);

#endif
