/* Objects of the type "include". */
#ifndef BRZ_LOAD_INCLUDE_H
#define BRZ_LOAD_INCLUDE_H

#include "base/sources.h"
#include "scene/json.h"

/* Turns each into a group that holds its file's objects, and adds that file's materials to the
   scene as "FILE/NAME". What is not a well-formed include is left for the reader to refuse. */
bool brz_expand_includes(brz_sources *sources, const char *file, cJSON *scene, brz_error *error);

#endif
