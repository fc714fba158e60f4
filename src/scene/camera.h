#ifndef BRZ_SCENE_CAMERA_H
#define BRZ_SCENE_CAMERA_H

#include "scene/fields.h"

/* A point or an object to look at. */
typedef struct brz_aim {
    brz_value point;
    brz_reference object;
} brz_aim;

static inline bool brz_aim_given(const brz_aim *aim)
{
    return aim->point.width || aim->object.name;
}

brz_field_reader brz_read_aim;
#define BRZ_AIM_READER                                                                             \
    .read = brz_read_aim, .called = "[x, y, z] or name",                                           \
    .schema = "{\"type\": [\"string\", \"array\", \"object\"]}"

typedef struct brz_camera_keys {
    brz_aim aim;
    brz_value position, up, rotation, roll, fov, ortho_height, orbit;
    float orbit_speed, lag, near, far;
    brz_reference follow;
    bool follow_rotation;
    const brz_reference *last_reference; /* see brz_object */
} brz_camera_keys;

extern const brz_table brz_camera_table;

#endif
