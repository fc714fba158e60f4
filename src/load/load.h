/* From a file's name to a constant scene. */
#ifndef BRZ_LOAD_LOAD_H
#define BRZ_LOAD_LOAD_H

#include "base/sources.h"
#include "scene/scene.h"

#include <brazier/scene.h>

/* The steps of brz_scene_load, after the scene has been read. */
bool brz_load_assets(brz_scene *scene, brz_sources *sources, brz_error *error);
bool brz_load_world(brz_scene *scene, brz_sources *sources, brz_error *error);

#endif
