/* The things in a scene, as a tree. */
#ifndef BRZ_SCENE_OBJECT_H
#define BRZ_SCENE_OBJECT_H

#include "scene/emitter.h"
#include "scene/lights.h"
#include "scene/object_type.h"
#include "scene/world.h"

typedef struct brz_object {
    brz_object_type type;
    const char *name;
    brz_value position, rotation, scale, active;
    BRZ_ITEMS(struct brz_object) children;
    union {
        brz_emitter_keys emitter;
        brz_light_keys light;
        brz_tint_keys tint;
        brz_fog_keys fog;
        brz_mesh_keys mesh;
    };
} brz_object;

extern const brz_table brz_object_table;

#endif
