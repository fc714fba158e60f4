/* A snapshot's mesh objects, as triangles in render space. */
#ifndef BRZ_LIGHT_INSTANCES_H
#define BRZ_LIGHT_INSTANCES_H

#include "geometry/shell.h"
#include "sim/snapshot.h"

typedef struct brz_placed_mesh {
    brz_pose pose;
    const brz_mesh_keys *keys;
    int first; /* its first triangle's `source` */
} brz_placed_mesh;

/* Start from {0}. While nothing moves, updating costs nothing. */
typedef struct brz_instances {
    brz_shell visible, occluding;
    BRZ_ARRAY(brz_placed_mesh) placed; /* one for each of the snapshot's instances */
    uint64_t scene_hash;
} brz_instances;

void brz_instances_update(brz_instances *instances, const brz_scene *scene,
                          const brz_snapshot *snapshot);
void brz_instances_free(brz_instances *instances);

/* The instance that a polygon's `source` belongs to. */
int brz_instance_of(const brz_instances *instances, int source);

#endif
