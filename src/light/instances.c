#include "light/instances.h"

#include "base/parallel.h"

/* Its normal is zero if it has no area. */
static brz_polygon place_triangle(const brz_placed_mesh *placed, int number, bool mirrored)
{
    const brz_mesh *mesh = placed->keys->mesh.data;
    const brz_mesh_triangle *triangle = &mesh->triangles[number];
    const brz_texture *texture = placed->keys->texture.data
                                     ? placed->keys->texture.data
                                     : mesh->materials[triangle->material].texture;
    brz_polygon polygon = {.source = placed->first + number,
                           .triangle = 1,
                           .two_sided = !mesh->closed || (texture && texture->has_holes)};
    vec3s *p = polygon.corners;
    for (int k = 0; k < 3; k++)
        p[mirrored ? (3 - k) % 3 : k] =
            brz_pose_point(&placed->pose, mesh->vertices[triangle->vertices[k]].position);
    p[3] = p[0];
    polygon.normal = brz_unit(glms_vec3_cross(glms_vec3_sub(p[1], p[0]), glms_vec3_sub(p[2], p[0])),
                              brz_vec3(0, 0, 0));
    return polygon;
}

static bool has_edge(const brz_polygon *triangle, vec3s from, vec3s to)
{
    for (int i = 0; i < 3; i++)
        if (glms_vec3_eqv(triangle->corners[i], from))
            return glms_vec3_eqv(triangle->corners[i + 1], to);
    return false;
}

/* `places` has where each of the mesh's triangles is in the shell, or −1. Unlike a mesh's, these
   neighbours share their edge exactly: a ray can pass through a seam that is open by rounding. */
static void add_neighbours(brz_shell *shell, const brz_mesh *mesh, const int32_t *places,
                           bool mirrored)
{
    const brz_polygon *triangles = shell->polygons.items;
    for (int i = 0; i < mesh->triangle_count; i++) {
        if (places[i] < 0)
            continue;
        const vec3s *own = triangles[places[i]].corners;
        brz_neighbours *neighbours = BRZ_PUSH(&shell->neighbours);
        for (int edge = 0; edge < 3; edge++) {
            int32_t other = mesh->neighbours[i].across[mirrored ? 2 - edge : edge];
            other = other < 0 ? -1 : places[other];
            neighbours->across[edge] =
                other >= 0 && has_edge(&triangles[other], own[edge + 1], own[edge]) ? other : -1;
        }
    }
}

static void add_mesh(brz_instances *instances, const brz_placed_mesh *placed)
{
    const brz_mesh *mesh = placed->keys->mesh.data;
    brz_shell *occluding = placed->keys->cast_shadows ? &instances->occluding : NULL;
    /* A mirror reverses the winding, which exchanging two corners puts right. */
    bool mirrored = glms_mat3_det(placed->pose.axes) < 0;
    int32_t *places = brz_alloc(mesh->triangle_count, sizeof *places);
    for (int i = 0; i < mesh->triangle_count; i++) {
        brz_polygon polygon = place_triangle(placed, i, mirrored);
        places[i] = -1;
        if (glms_vec3_norm2(polygon.normal) == 0)
            continue;
        *BRZ_PUSH(&instances->visible.polygons) = polygon;
        if (occluding) {
            places[i] = (int32_t)occluding->polygons.count;
            *BRZ_PUSH(&occluding->polygons) = polygon;
        }
    }
    if (occluding)
        add_neighbours(occluding, mesh, places, mirrored);
    free(places);
}

static bool unchanged(const brz_instances *instances, const brz_scene *scene,
                      const brz_snapshot *snapshot)
{
    if (instances->scene_hash != scene->hash ||
        instances->placed.count != snapshot->instances.count)
        return false;
    for (size_t i = 0; i < instances->placed.count; i++) {
        const brz_placed_mesh *placed = &instances->placed.items[i];
        const brz_instance *instance = &snapshot->instances.items[i];
        if (placed->keys != instance->keys ||
            !glms_vec3_eqv(placed->pose.position, instance->pose.position))
            return false;
        for (int axis = 0; axis < 3; axis++)
            if (!glms_vec3_eqv(placed->pose.axes.col[axis], instance->pose.axes.col[axis]))
                return false;
    }
    return true;
}

static void build(void *context, int index, int worker)
{
    (void)worker;
    brz_instances *instances = context;
    brz_shell_build(index ? &instances->occluding : &instances->visible);
}

/* The trees are built anew and never refitted from an earlier frame's: their order settles ties in
   depth, and so must not depend on which frames came before. */
void brz_instances_update(brz_instances *instances, const brz_scene *scene,
                          const brz_snapshot *snapshot)
{
    if (unchanged(instances, scene, snapshot))
        return;
    instances->scene_hash = scene->hash;
    instances->placed.count = instances->visible.polygons.count = 0;
    instances->occluding.polygons.count = instances->occluding.neighbours.count = 0;
    int first = 0;
    for (size_t i = 0; i < snapshot->instances.count; i++) {
        const brz_instance *instance = &snapshot->instances.items[i];
        brz_placed_mesh *placed = BRZ_PUSH(&instances->placed);
        *placed = (brz_placed_mesh){instance->pose, instance->keys, first};
        add_mesh(instances, placed);
        first += ((const brz_mesh *)instance->keys->mesh.data)->triangle_count;
    }
    brz_parallel_for(2, build, instances);
}

int brz_instance_of(const brz_instances *instances, int source)
{
    int found = 0;
    for (int left = (int)instances->placed.count; left > 1; left -= left / 2)
        found += instances->placed.items[found + left / 2].first <= source ? left / 2 : 0;
    return found;
}

void brz_instances_free(brz_instances *instances)
{
    brz_shell_free(&instances->visible);
    brz_shell_free(&instances->occluding);
    free(instances->placed.items);
}
