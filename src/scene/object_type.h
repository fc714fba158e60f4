#ifndef BRZ_SCENE_OBJECT_TYPE_H
#define BRZ_SCENE_OBJECT_TYPE_H

typedef enum brz_object_type {
    BRZ_GROUP_OBJECT,
    BRZ_EMITTER,
    BRZ_POINT_LIGHT,
    BRZ_SPOT_LIGHT,
    BRZ_DIRECTIONAL_LIGHT,
    BRZ_AREA_LIGHT,
    BRZ_GEOMETRY_LIGHT,
    BRZ_FOG,
    BRZ_MESH,
    BRZ_TRAIL,
    BRZ_BEAM,
    BRZ_FORCE_FIELD,
    BRZ_COLLIDER,
    BRZ_INCLUDE, /* src/load turns each into a group */
} brz_object_type;

#define BRZ_OBJECT_TYPE_NAMES                                                                      \
    "group", "emitter", "point_light", "spot_light", "directional_light", "area_light",            \
        "geometry_light", "fog", "mesh", "trail", "beam", "force_field", "collider", "include"

#endif
