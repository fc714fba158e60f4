/* Where an emitter's particles start, and which way they leave. */
#ifndef BRZ_SCENE_SHAPE_H
#define BRZ_SCENE_SHAPE_H

#include "scene/fields.h"

typedef enum brz_shape_type {
    BRZ_SHAPE_CONE,
    BRZ_SHAPE_POINT,
    BRZ_SHAPE_SPHERE,
    BRZ_SHAPE_HEMISPHERE,
    BRZ_SHAPE_CIRCLE,
    BRZ_SHAPE_CYLINDER,
    BRZ_SHAPE_TORUS,
    BRZ_SHAPE_BOX,
    BRZ_SHAPE_LINE,
    BRZ_SHAPE_MESH,
} brz_shape_type;

typedef enum brz_arc_mode {
    BRZ_ARC_RANDOM,
    BRZ_ARC_LOOP,
    BRZ_ARC_PING_PONG,
    BRZ_ARC_EVEN
} brz_arc_mode;

/* Each but the last is also the number of dimensions that it has. */
typedef enum brz_shape_part {
    BRZ_FROM_VERTICES,
    BRZ_FROM_EDGES,
    BRZ_FROM_SURFACE,
    BRZ_FROM_VOLUME
} brz_shape_part;

typedef struct brz_shape {
    brz_shape_type type;
    brz_value radius, angle, length, size, arc, arc_speed;
    float thickness, tube_radius, arc_step;
    brz_arc_mode arc_mode;
    brz_shape_part from;
    brz_asset mesh;
    brz_value position, rotation, scale, direction;
    float scatter, snap_to_ground;
} brz_shape;

extern const brz_table brz_shape_table;

#endif
