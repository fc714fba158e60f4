#include "geometry/mesh.h"

#include "base/index.h"

/* Faces that meet at more than 50 degrees keep a sharp edge, so a cube stays a cube. */
#define CREASE_COSINE 0.64f
/* No search looks further than this round one point, to stay linear in the mesh's size. */
enum { MOST_NEIGHBOURS = 256 };

/* Which triangles meet where. Vertices at one position are one point, whatever their UVs. Corner
   c is corner c % 3 of triangle c / 3. */
typedef struct topology {
    int *points; /* of each vertex */
    int *first;  /* a corner at each point, or -1 */
    int *next;   /* for each corner, another at its point, or -1 */
} topology;

static uint32_t *corner_vertex(const brz_mesh_builder *mesh, int corner, int onward)
{
    return &mesh->triangles.items[corner / 3].vertices[(corner + onward) % 3];
}

static vec3s corner_position(const brz_mesh_builder *mesh, int corner, int onward)
{
    return mesh->vertices.items[*corner_vertex(mesh, corner, onward)].position;
}

/* A millionth of the mesh's size: enough to close a seam that rounding has left open. */
static double weld_step(const brz_mesh_builder *mesh)
{
    brz_box box = brz_box_empty();
    for (size_t i = 0; i < mesh->vertices.count; i++)
        box = brz_box_with(box, mesh->vertices.items[i].position);
    return glms_vec3_max(glms_vec3_sub(box.high, box.low)) * 0x1p-20;
}

/* Positions are rounded to multiples of `step`, unless it is 0. */
static topology link_corners(const brz_mesh_builder *mesh, double step, brz_arena *scratch)
{
    int corners = 3 * (int)mesh->triangles.count;
    topology made = {brz_arena_alloc(scratch, mesh->vertices.count, sizeof(int)),
                     brz_arena_alloc(scratch, mesh->vertices.count, sizeof(int)),
                     brz_arena_alloc(scratch, corners, sizeof(int))};
    brz_index positions = {0};
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        vec3s position = mesh->vertices.items[i].position;
        for (int axis = 0; step > 0 && axis < 3; axis++)
            position.raw[axis] = (float)(rint(position.raw[axis] / step) * step);
        position = glms_vec3_adds(position, 0); /* −0 becomes 0 */
        made.points[i] = brz_index_add(&positions, &position, sizeof position);
        made.first[i] = -1;
    }
    brz_index_free(&positions);
    for (int corner = 0; corner < corners; corner++) {
        int *first = &made.first[made.points[*corner_vertex(mesh, corner, 0)]];
        made.next[corner] = *first;
        *first = corner;
    }
    return made;
}

static int corner_point(const brz_mesh_builder *mesh, const topology *links, int corner, int onward)
{
    return links->points[*corner_vertex(mesh, corner, onward)];
}

/* Such a triangle, as at a sphere's pole, must not stand between two others. */
static bool is_collapsed(const brz_mesh_builder *mesh, const topology *links, int corner)
{
    int a = corner_point(mesh, links, corner, 0), b = corner_point(mesh, links, corner, 1),
        c = corner_point(mesh, links, corner, 2);
    return a == b || b == c || c == a;
}

static int32_t *across(brz_neighbours *neighbours, int corner)
{
    return &neighbours[corner / 3].across[corner % 3];
}

/* Pairs each edge with a free one that runs the other way. Returns whether all found one. */
static bool pair_edges(const brz_mesh_builder *mesh, const topology *links,
                       brz_neighbours *neighbours)
{
    int corners = 3 * (int)mesh->triangles.count, unpaired = 0;
    memset(neighbours, -1, mesh->triangles.count * sizeof *neighbours);
    for (int corner = 0; corner < corners; corner++) {
        if (is_collapsed(mesh, links, corner))
            continue;
        unpaired++;
        int from = corner_point(mesh, links, corner, 0);
        int other = links->first[corner_point(mesh, links, corner, 1)];
        for (int seen = 0; *across(neighbours, corner) < 0 && other >= 0 && seen < MOST_NEIGHBOURS;
             seen++, other = links->next[other]) {
            if (corner_point(mesh, links, other, 1) != from || *across(neighbours, other) >= 0 ||
                is_collapsed(mesh, links, other))
                continue;
            *across(neighbours, corner) = other / 3;
            *across(neighbours, other) = corner / 3;
            unpaired -= 2;
        }
    }
    return unpaired == 0;
}

static bool is_wound_outwards(const brz_mesh_builder *mesh)
{
    double volume = 0;
    for (int corner = 0; corner < 3 * (int)mesh->triangles.count; corner += 3) {
        vec3s origin = mesh->vertices.items[0].position, arms[3];
        for (int i = 0; i < 3; i++)
            arms[i] = glms_vec3_sub(corner_position(mesh, corner, i), origin);
        volume += glms_vec3_dot(arms[0], glms_vec3_cross(arms[1], arms[2]));
    }
    return volume > 0;
}

/* Whether all of triangle `other` is on or behind the plane of `own`. */
static bool bends_inward(const brz_mesh_builder *mesh, int own, int other)
{
    vec3s origin = corner_position(mesh, 3 * own, 0);
    vec3s side = glms_vec3_sub(corner_position(mesh, 3 * own, 1), origin);
    vec3s normal =
        brz_unit(glms_vec3_cross(side, glms_vec3_sub(corner_position(mesh, 3 * own, 2), origin)),
                 brz_vec3(0, 0, 0));
    for (int i = 0; i < 3; i++)
        if (glms_vec3_dot(normal, glms_vec3_sub(corner_position(mesh, 3 * other, i), origin)) >
            1e-3f * glms_vec3_norm(side))
            return false;
    return true;
}

/* For a closed mesh: whether a walk from one triangle reaches all, and meets no dent. */
static bool is_convex(const brz_mesh_builder *mesh, const brz_neighbours *neighbours,
                      brz_arena *scratch)
{
    int count = (int)mesh->triangles.count, queued = 0;
    int *queue = brz_arena_aligned(scratch, count, sizeof *queue);
    bool *reached = brz_arena_alloc(scratch, count, sizeof *reached);
    for (int start = 0; start < count; start++) {
        if (reached[start] || neighbours[start].across[0] < 0)
            continue;
        if (queued)
            return false;
        reached[queue[queued++] = start] = true;
        for (int i = 0; i < queued; i++) {
            for (int edge = 0; edge < 3; edge++) {
                int other = neighbours[queue[i]].across[edge];
                if (!bends_inward(mesh, queue[i], other))
                    return false;
                if (!reached[other])
                    reached[queue[queued++] = other] = true;
            }
        }
    }
    return true;
}

static bool lacks_normal(const brz_mesh_vertex *vertex)
{
    return glms_vec3_eq(vertex->normal, 0);
}

/* Weights faces by their angles, which makes the result the same however they were cut. */
static void make_normals(brz_mesh_builder *mesh, brz_arena *scratch)
{
    /* Welding would blur the fine parts of a large mesh. */
    topology links = link_corners(mesh, 0, scratch);
    int corners = 3 * (int)mesh->triangles.count;
    vec3s *faces = brz_arena_alloc(scratch, mesh->triangles.count, sizeof *faces);
    float *angles = brz_arena_alloc(scratch, corners, sizeof *angles);
    for (int corner = 0; corner < corners; corner++) {
        vec3s at = corner_position(mesh, corner, 0);
        vec3s a = glms_vec3_sub(corner_position(mesh, corner, 1), at);
        vec3s b = glms_vec3_sub(corner_position(mesh, corner, 2), at);
        vec3s across = glms_vec3_cross(a, b);
        if (corner % 3 == 0)
            faces[corner / 3] = brz_unit(across, brz_vec3(0, 0, 0));
        angles[corner] = brz_atan2(glms_vec3_dot(across, faces[corner / 3]), glms_vec3_dot(a, b));
    }
    brz_mesh_builder made = {0};
    brz_index distinct = {0};
    for (int corner = 0; corner < corners; corner++) {
        uint32_t *number = corner_vertex(mesh, corner, 0);
        brz_mesh_vertex vertex = mesh->vertices.items[*number];
        if (lacks_normal(&vertex)) {
            vec3s own = faces[corner / 3], sum = {0};
            int other = links.first[links.points[*number]];
            for (int seen = 0; other >= 0 && seen < MOST_NEIGHBOURS;
                 seen++, other = links.next[other])
                if (glms_vec3_dot(own, faces[other / 3]) > CREASE_COSINE)
                    sum = brz_along(sum, faces[other / 3], angles[other]);
            vertex.normal = brz_unit(sum, brz_unit(own, brz_vec3(0, 1, 0)));
        }
        *number = brz_index_add(&distinct, &vertex, sizeof vertex);
        if (*number == made.vertices.count)
            *BRZ_PUSH(&made.vertices) = vertex;
    }
    brz_index_free(&distinct);
    free(mesh->vertices.items);
    mesh->vertices = made.vertices;
}

static void *copy_items(brz_arena *arena, const void *items, size_t count, size_t size)
{
    void *copy = brz_arena_aligned(arena, count, size);
    return count ? memcpy(copy, items, count * size) : copy;
}

const brz_mesh *brz_mesh_finish(brz_mesh_builder *builder, brz_arena *arena)
{
    brz_arena scratch = {0};
    topology links = link_corners(builder, weld_step(builder), &scratch);
    brz_neighbours *neighbours =
        brz_arena_aligned(arena, builder->triangles.count, sizeof *neighbours);
    bool closed = pair_edges(builder, &links, neighbours) && is_wound_outwards(builder);
    bool convex = closed && is_convex(builder, neighbours, &scratch), complete = true;
    for (size_t i = 0; i < builder->vertices.count; i++)
        complete &= !lacks_normal(&builder->vertices.items[i]);
    brz_arena_free(&scratch);
    if (!complete)
        make_normals(builder, &scratch);
    brz_arena_free(&scratch);
    if (!builder->materials.count)
        *BRZ_PUSH(&builder->materials) = BRZ_PLAIN_MESH_MATERIAL;

#define COPY(array) copy_items(arena, (array).items, (array).count, sizeof *(array).items)
    brz_mesh *mesh = brz_arena_alloc(arena, 1, sizeof *mesh);
    *mesh = (brz_mesh){COPY(builder->vertices),
                       COPY(builder->triangles),
                       neighbours,
                       COPY(builder->materials),
                       (int)builder->vertices.count,
                       (int)builder->triangles.count,
                       (int)builder->materials.count,
                       closed,
                       convex};
    return mesh;
}

void brz_mesh_builder_free(brz_mesh_builder *builder)
{
    free(builder->vertices.items);
    free(builder->triangles.items);
    free(builder->materials.items);
    *builder = (brz_mesh_builder){0};
}
