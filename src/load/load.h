/* From a file's name to a constant scene. */
#ifndef BRZ_LOAD_LOAD_H
#define BRZ_LOAD_LOAD_H

#include "base/sources.h"
#include "scene/scene.h"

#include <brazier/scene.h>

/* Everything that follows brz_load_input. `json` is changed: includes are expanded in it, and
   overrides applied. */
brz_scene *brz_load_json(brz_sources *sources, const char *file, cJSON *json, brz_error *error);

#endif
