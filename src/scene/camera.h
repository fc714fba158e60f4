#ifndef BRZ_SCENE_CAMERA_H
#define BRZ_SCENE_CAMERA_H

#include "scene/fields.h"

typedef struct brz_camera_keys {
    brz_value position, look_at, up, rotation, fov, ortho_height;
    float near, far;
} brz_camera_keys;

extern const brz_table brz_camera_table;

#endif
