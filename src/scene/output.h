/* The keys of "render" that turn light into stored pixels. */
#ifndef BRZ_SCENE_OUTPUT_H
#define BRZ_SCENE_OUTPUT_H

#include "scene/fields.h"

typedef enum brz_tone_map { BRZ_TONE_NONE, BRZ_TONE_REINHARD, BRZ_TONE_ACES } brz_tone_map;
typedef enum brz_alpha { BRZ_STRAIGHT_ALPHA, BRZ_PREMULTIPLIED_ALPHA } brz_alpha;
typedef enum brz_quality { BRZ_QUALITY_DRAFT, BRZ_QUALITY_STANDARD, BRZ_QUALITY_FINAL } brz_quality;

typedef struct brz_motion_blur {
    double shutter;
    int samples;
} brz_motion_blur;

typedef struct brz_output_settings {
    float exposure;
    brz_tone_map tone_map;
    bool dither;
    brz_alpha alpha;
    brz_quality quality;
    const brz_motion_blur *motion_blur; /* or NULL */
} brz_output_settings;

extern const brz_table brz_output_table;

#endif
