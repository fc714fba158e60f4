/* The scene's "golden" section: what `brazier test` renders. */
#ifndef BRZ_SCENE_GOLDEN_H
#define BRZ_SCENE_GOLDEN_H

#include "scene/fields.h"

typedef struct brz_golden_keys {
    const char *frames;
} brz_golden_keys;

extern const brz_table brz_golden_table;

#endif
