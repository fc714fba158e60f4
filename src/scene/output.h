/* The keys of "render" that turn light into stored pixels. */
#ifndef BRZ_SCENE_OUTPUT_H
#define BRZ_SCENE_OUTPUT_H

#include "scene/fields.h"

typedef struct brz_output_settings {
    float exposure;
} brz_output_settings;

extern const brz_table brz_output_table;

#endif
