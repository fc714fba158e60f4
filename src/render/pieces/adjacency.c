/* Finds which triangles meet, by position: vertices are often split along seams and creases. */
#include "render/pieces/store.h"

typedef struct edge {
    uint64_t from, to; /* equal in an empty slot */
    uint32_t triangle;
} edge;

/* Each vertex's place on a grid of a million steps a side, as one number. */
static const uint64_t *weld(const brz_mesh *mesh, brz_arena *arena)
{
    float reach = 1e-30f;
    for (int i = 0; i < mesh->vertex_count; i++)
        reach = fmaxf(reach, glms_vec3_max(glms_vec3_abs(mesh->vertices[i].position)));
    uint64_t *keys = brz_arena_alloc(arena, mesh->vertex_count, sizeof *keys);
    for (int i = 0; i < mesh->vertex_count; i++)
        for (int axis = 0; axis < 3; axis++)
            keys[i] =
                keys[i] << 21 |
                (uint64_t)((mesh->vertices[i].position.raw[axis] / reach + 1.0) * 0x1p19 + 0.5);
    return keys;
}

/* The edge's slot, or the empty one where it belongs. `size` is a power of two. */
static edge *find_edge(edge *table, size_t size, uint64_t from, uint64_t to)
{
    size_t slot = ((from * 0x9e3779b97f4a7c15u + to) * 0x9e3779b97f4a7c15u) >> 32;
    for (;; slot++) {
        edge *found = &table[slot & (size - 1)];
        if (found->from == found->to || (found->from == from && found->to == to))
            return found;
    }
}

/* Whether all of triangle `other` is on or behind the plane of `own`. */
static bool bends_inward(const brz_mesh *mesh, uint32_t own, uint32_t other)
{
    vec3s points[2][3];
    for (int i = 0; i < 3; i++) {
        points[0][i] = mesh->vertices[mesh->triangles[own].vertices[i]].position;
        points[1][i] = mesh->vertices[mesh->triangles[other].vertices[i]].position;
    }
    vec3s side = glms_vec3_sub(points[0][1], points[0][0]);
    vec3s normal = brz_unit(glms_vec3_cross(side, glms_vec3_sub(points[0][2], points[0][0])),
                            brz_vec3(0, 0, 0));
    for (int i = 0; i < 3; i++)
        if (glms_vec3_dot(normal, glms_vec3_sub(points[1][i], points[0][0])) >
            1e-3f * glms_vec3_norm(side))
            return false;
    return true;
}

brz_adjacency brz_find_adjacency(const brz_mesh *mesh, brz_arena *arena)
{
    const uint64_t *keys = weld(mesh, arena);
    size_t size = 16;
    while (size < 5 * (size_t)mesh->triangle_count)
        size *= 2;
    edge *table = brz_alloc(size, sizeof *table);
    uint32_t(*neighbours)[3] = brz_arena_alloc(arena, mesh->triangle_count, sizeof *neighbours);
    bool convex = mesh->closed;
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < (uint32_t)mesh->triangle_count; i++) {
            const uint32_t *at = mesh->triangles[i].vertices;
            uint64_t ends[4] = {keys[at[0]], keys[at[1]], keys[at[2]], keys[at[0]]};
            /* A triangle without area, as at a sphere's pole, must not stand between two others. */
            bool collapsed = ends[0] == ends[1] || ends[1] == ends[2] || ends[2] == ends[0];
            for (int n = 0; n < 3 && pass == 0; n++) {
                neighbours[i][n] = i;
                if (!collapsed)
                    *find_edge(table, size, ends[n], ends[n + 1]) = (edge){ends[n], ends[n + 1], i};
            }
            for (int n = 0; n < 3 && pass == 1 && !collapsed; n++) {
                const edge *twin = find_edge(table, size, ends[n + 1], ends[n]);
                if (twin->from != twin->to)
                    neighbours[i][n] = twin->triangle;
                convex = convex && bends_inward(mesh, i, neighbours[i][n]);
            }
        }
    }
    free(table);
    return (brz_adjacency){(const uint32_t(*)[3])neighbours, convex};
}
