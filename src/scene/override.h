/* --set: edits a scene's JSON before it is read, as if the file had said so. */
#ifndef BRZ_SCENE_OVERRIDE_H
#define BRZ_SCENE_OVERRIDE_H

#include "scene/reader.h"

/* Applies "PATH=VALUE", and notes the place in `reader`, so that messages about it blame the
   override and not the file. */
bool brz_override(brz_reader *reader, cJSON *scene, const char *assignment);

#endif
