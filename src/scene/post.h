/* The keys of "render" that need the whole frame. */
#ifndef BRZ_SCENE_POST_H
#define BRZ_SCENE_POST_H

#include "scene/shader_material.h"

enum { BRZ_MAX_PASSES = 32 };

typedef struct brz_bloom {
    float threshold, intensity;
    int levels;
} brz_bloom;

typedef struct brz_pass {
    brz_shader_material shader; /* first, so that a pass can be found from its keys */
    brz_value weight;
} brz_pass;

typedef struct brz_post_settings {
    const brz_bloom *bloom;
    BRZ_ITEMS(brz_pass) passes;
} brz_post_settings;

extern const brz_table brz_post_table;

#endif
