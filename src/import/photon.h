/* Effects made with Photon 2, the Minecraft mod: .fx, .fxproj and .fxpack. */
#ifndef BRZ_IMPORT_PHOTON_H
#define BRZ_IMPORT_PHOTON_H

#include "base/sources.h"
#include "scene/json.h"

/* What staging needs to know before it runs the effect. Times are seconds. */
typedef struct brz_effect_traits {
    double cycle;  /* the longest of what repeats; 0 if nothing does */
    double length; /* when the last of what does not repeat stops emitting or changing */
    bool needs_motion, falls, collides, lies_flat;
} brz_effect_traits;

/* Gives {"materials": ..., "objects": ...}. Its assets are provided to `sources`, in `folder`
   beside the file `scene`; what was replaced or lost is told to `sources` too. */
cJSON *brz_photon_import(brz_sources *sources, const char *path, const char *scene,
                         const char *folder, brz_effect_traits *traits, brz_error *error);

#endif
