/* Indexed triangles, counter-clockwise seen from outside. */
#ifndef BRZ_GEOMETRY_MESH_H
#define BRZ_GEOMETRY_MESH_H

#include "geometry/shell.h"
#include "image/texture.h"

enum { BRZ_MAX_TRIANGLES = 4000000, BRZ_MAX_POLYGON_CORNERS = 1024 };

typedef struct brz_mesh_vertex {
    vec3s position;
    vec3s normal; /* unit: the file's, or else smoothed from the faces around, up to creases */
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
    /* Of each triangle. Corners within a millionth of the mesh's size count as one point, and a
       triangle with two at one point has none. */
    brz_neighbours *neighbours;
    brz_mesh_material *materials; /* at least one */
    int vertex_count, triangle_count, material_count;
    bool closed; /* watertight and wound outwards, so no back face can be seen from outside */
    bool convex; /* closed, in one piece and without a dent */
} brz_mesh;

/* A mesh in the making. Start from {0}. A vertex whose normal is zero has yet to get one. */
typedef struct brz_mesh_builder {
    BRZ_ARRAY(brz_mesh_vertex) vertices;
    BRZ_ARRAY(brz_mesh_triangle) triangles;
    BRZ_ARRAY(brz_mesh_material) materials;
} brz_mesh_builder;

#define BRZ_PLAIN_MESH_MATERIAL ((brz_mesh_material){.color = {1, 1, 1}, .shininess = 32})

/* Adds a flat polygon, convex or not, as `count` − 2 triangles. Reorders `corners`. */
void brz_mesh_add_polygon(brz_mesh_builder *builder, uint32_t *corners, int count,
                          uint32_t material);

/* Makes the missing normals, and copies the result to the arena. */
const brz_mesh *brz_mesh_finish(brz_mesh_builder *builder, brz_arena *arena);

void brz_mesh_builder_free(brz_mesh_builder *builder);

#endif
