/* Loads any input: a scene as it is, and an effect or a world on a stage. */
#ifndef BRZ_API_LOAD_H
#define BRZ_API_LOAD_H

#include "base/sources.h"
#include "scene/json.h"

/* Loads the effect or world `path` as the scene in the file `scene`, with its assets provided to
   `sources` in `folder` beside that. The caller deletes `*json`, which is that scene's. */
brz_scene *brz_load_staged(brz_sources *sources, const char *path, const char *scene,
                           const char *folder, cJSON **json, brz_error *error);

#endif
