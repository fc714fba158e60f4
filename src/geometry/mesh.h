/* Indexed triangles, counter-clockwise seen from outside. */
#ifndef BRZ_GEOMETRY_MESH_H
#define BRZ_GEOMETRY_MESH_H

#include "base/linear.h"
#include "image/texture.h"

typedef struct brz_mesh_vertex {
    vec3s position;
    vec3s normal; /* unit: the file's, or else smoothed from the faces around */
    float uv[2];  /* v = 0 is a texture's top row */
} brz_mesh_vertex;

typedef struct brz_mesh_triangle {
    uint32_t vertices[3];
    uint32_t material;
} brz_mesh_triangle;

typedef struct brz_mesh_material {
    float color[3], specular[3], emission[3];
    float shininess;
    const brz_texture *texture; /* or NULL */
} brz_mesh_material;

typedef struct brz_mesh {
    brz_mesh_vertex *vertices;
    brz_mesh_triangle *triangles;
    brz_mesh_material *materials; /* at least one */
    int vertex_count, triangle_count, material_count;
    bool closed; /* watertight and wound outwards, so no back face can be seen from outside */
} brz_mesh;

#endif
