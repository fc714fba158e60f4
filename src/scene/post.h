/* The keys of "render" that need the whole frame. */
#ifndef BRZ_SCENE_POST_H
#define BRZ_SCENE_POST_H

#include "scene/fields.h"

typedef struct brz_bloom {
    float threshold, intensity;
    int levels;
} brz_bloom;

typedef struct brz_post_settings {
    const brz_bloom *bloom;
} brz_post_settings;

extern const brz_table brz_post_table;

#endif
