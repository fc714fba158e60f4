/* Meshes that need no file. Each is centred on the origin and one block across. */
#ifndef BRZ_GEOMETRY_MESH_SHAPES_H
#define BRZ_GEOMETRY_MESH_SHAPES_H

#include "geometry/mesh.h"

typedef enum brz_mesh_shape {
    BRZ_MESH_PLANE, /* faces +Y */
    BRZ_MESH_CUBE,
    BRZ_MESH_SPHERE,
    BRZ_MESH_CYLINDER, /* about Y */
    BRZ_MESH_SHAPES,
} brz_mesh_shape;

extern const char *const brz_mesh_shape_names[BRZ_MESH_SHAPES];

const brz_mesh *brz_mesh_of_shape(brz_arena *arena, brz_mesh_shape shape);

#endif
