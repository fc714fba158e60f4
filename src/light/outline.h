/* Soft shadows of meshes, from their outlines. For kernels.

   The number of triangles that a ray meets changes only where it crosses an edge that is on a
   mesh's outline. So one ray is traced from a point, and the count for each sample of the light's
   disc follows from the outline's edges between that ray and the sample's. Where the rays end
   inside a mesh, the line along which they cut it is part of the outline. */
#ifndef BRZ_LIGHT_OUTLINE_H
#define BRZ_LIGHT_OUTLINE_H

#include "light/caster.h"
#include "light/disc.h"

/* Edges side by side, each with the triangles on its two sides. Where there is just one, the
   second has a normal of zero. */
typedef struct brz_edge_batch {
    float from[3][BRZ_MAX_LANES], to[3][BRZ_MAX_LANES];
    float normals[2][3][BRZ_MAX_LANES];
    float from_behind[2][BRZ_MAX_LANES]; /* −1 for a triangle that casts from both sides, else 0 */
} brz_edge_batch;

typedef struct brz_triangle_batch {
    float corners[3][3][BRZ_MAX_LANES];
    const brz_polygon *triangles[BRZ_MAX_LANES];
} brz_triangle_batch;

/* The edges that may be on an outline between some points and a lamp. Start from {0}. */
typedef struct brz_outline {
    const brz_shell *shell;
    BRZ_ARRAY(brz_edge_batch) edges;
    BRZ_ARRAY(brz_triangle_batch) at_end; /* those that the rays' ends may cut */
    int edge_count, at_end_count;
    bool uniform; /* all the points have the same count for every sample */
} brz_outline;

/* False if the edges outnumber the triangles, as among leaves: those are then quicker to trace. */
#define brz_outline_find BRZ_KERNEL(brz_outline_find)
bool brz_outline_find(brz_outline *outline, const brz_shell *shell, const brz_lamp *lamp,
                      brz_box points);

/* The ray from `point` to the sample (x, y) of the disc is towards + x·u + y·v. */
typedef struct brz_disc_rays {
    vec3s point, towards, u, v;
    float reach; /* the share of each ray on which polygons count */
} brz_disc_rays;

/* A bit for each of brz_disc()'s points that the meshes hide. */
#define brz_outline_hides BRZ_KERNEL(brz_outline_hides)
brz_disc_bits brz_outline_hides(const brz_outline *outline, const brz_disc_rays *rays);

#endif
