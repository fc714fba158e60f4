#include "geometry/mesh_shapes.h"

enum { SEGMENTS = 32, SPHERE_BANDS = 16 };

const char *const brz_mesh_shape_names[] = {"plane", "cube", "sphere", "cylinder"};

static uint32_t add_vertex(brz_mesh_builder *mesh, vec3s position, vec3s normal, float u, float v)
{
    *BRZ_PUSH(&mesh->vertices) = (brz_mesh_vertex){position, normal, {u, v}};
    return (uint32_t)mesh->vertices.count - 1;
}

/* Textured like a block's face: `down` is the way v runs. */
static void add_square(brz_mesh_builder *mesh, vec3s normal, vec3s down, float distance)
{
    vec3s right = glms_vec3_cross(normal, down), centre = glms_vec3_scale(normal, distance);
    uint32_t corners[4];
    for (int i = 0; i < 4; i++) {
        float u = i >= 2, v = i == 1 || i == 2;
        vec3s position = brz_along(brz_along(centre, right, u - 0.5f), down, v - 0.5f);
        corners[i] = add_vertex(mesh, position, normal, u, v);
    }
    brz_mesh_add_polygon(mesh, corners, 4, 0);
}

static void add_cube(brz_mesh_builder *mesh)
{
    for (int face = 0; face < 6; face++) {
        vec3s normal = {0};
        normal.raw[face / 2] = face % 2 ? 1 : -1;
        add_square(mesh, normal, face / 2 == 1 ? brz_vec3(0, 0, normal.y) : brz_vec3(0, -1, 0),
                   0.5f);
    }
}

/* The seam is at the back, so that the middle of a texture faces +Z. */
static vec3s outward(int segment)
{
    double turns = (double)(segment % SEGMENTS) / SEGMENTS;
    return brz_vec3(-brz_sin_turns(turns), 0, -brz_cos_turns(turns));
}

/* A ring of vertices whose normals lean `rise` upwards and `spread` outwards. */
static void add_ring(brz_mesh_builder *mesh, float y, float spread, float rise, float v)
{
    for (int i = 0; i <= SEGMENTS; i++) {
        vec3s out = glms_vec3_scale(outward(i), spread);
        add_vertex(mesh, brz_vec3(out.x / 2, y, out.z / 2), brz_vec3(out.x, rise, out.z),
                   (float)i / SEGMENTS, v);
    }
}

/* Joins the last two rings. One that is a pole has no width to span. */
static void join_rings(brz_mesh_builder *mesh, bool upper_is_pole, bool lower_is_pole)
{
    uint32_t lower = (uint32_t)mesh->vertices.count - SEGMENTS - 1, upper = lower - SEGMENTS - 1;
    for (int i = 0; i < SEGMENTS; i++, upper++, lower++) {
        if (!lower_is_pole)
            *BRZ_PUSH(&mesh->triangles) = (brz_mesh_triangle){{upper, lower, lower + 1}, 0};
        if (!upper_is_pole)
            *BRZ_PUSH(&mesh->triangles) = (brz_mesh_triangle){{upper, lower + 1, upper + 1}, 0};
    }
}

static void add_sphere(brz_mesh_builder *mesh)
{
    for (int ring = 0; ring <= SPHERE_BANDS; ring++) {
        float v = (float)ring / SPHERE_BANDS, rise = brz_cos_turns(v / 2);
        add_ring(mesh, rise / 2, ring % SPHERE_BANDS ? brz_sin_turns(v / 2) : 0, rise, v);
        if (ring > 0)
            join_rings(mesh, ring == 1, ring == SPHERE_BANDS);
    }
}

static void add_cylinder(brz_mesh_builder *mesh)
{
    add_ring(mesh, 0.5f, 1, 0, 0);
    add_ring(mesh, -0.5f, 1, 0, 1);
    join_rings(mesh, false, false);
    for (int up = -1; up <= 1; up += 2) {
        uint32_t corners[SEGMENTS];
        for (int i = 0; i < SEGMENTS; i++) {
            vec3s rim = glms_vec3_scale(outward(up > 0 ? i : SEGMENTS - i), 0.5f);
            corners[i] = add_vertex(mesh, brz_vec3(rim.x, 0.5f * up, rim.z), brz_vec3(0, up, 0),
                                    0.5f + rim.x, 0.5f + rim.z * up);
        }
        brz_mesh_add_polygon(mesh, corners, SEGMENTS, 0);
    }
}

const brz_mesh *brz_mesh_of_shape(brz_arena *arena, brz_mesh_shape shape)
{
    brz_mesh_builder builder = {0};
    if (shape == BRZ_MESH_PLANE)
        add_square(&builder, brz_vec3(0, 1, 0), brz_vec3(0, 0, 1), 0);
    else if (shape == BRZ_MESH_CUBE)
        add_cube(&builder);
    else if (shape == BRZ_MESH_SPHERE)
        add_sphere(&builder);
    else
        add_cylinder(&builder);
    const brz_mesh *mesh = brz_mesh_finish(&builder, arena);
    brz_mesh_builder_free(&builder);
    return mesh;
}
