/* A file's name to scene JSON, whatever its format. */
#ifndef BRZ_LOAD_INPUT_H
#define BRZ_LOAD_INPUT_H

#include "base/sources.h"
#include "scene/json.h"

cJSON *brz_load_json_file(brz_sources *sources, const char *path, brz_error *error);

/* Reads a scene. An effect gives its "materials" and "objects", and provides its assets to
   `sources`. Paths in the result are relative to `path`. */
cJSON *brz_load_input(brz_sources *sources, const char *path, brz_error *error);

/* Whether a --set names this path, or one below it. */
bool brz_is_overridden(const brz_sources *sources, const char *path);

#endif
