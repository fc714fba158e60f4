/* The scene's "golden" section: what `brazier test` renders. */
#ifndef BRZ_SCENE_GOLDEN_H
#define BRZ_SCENE_GOLDEN_H

#include "scene/fields.h"

#include <brazier/compare.h>

typedef struct brz_golden_keys {
    const char *frames; /* as for --frames; NULL if absent */
    int size[2];        /* zeros if absent */
    brz_tolerance tolerance;
    bool allow_blank, skip;
} brz_golden_keys;

extern const brz_table brz_golden_table;

#endif
