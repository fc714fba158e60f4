/* Finds where something that moves in a straight line first meets a surface. */
#ifndef BRZ_GEOMETRY_SWEEP_H
#define BRZ_GEOMETRY_SWEEP_H

#include "base/linear.h"
#include "geometry/voxels.h"

/* Start with a `share` above 1. Each sweep changes it only for an earlier hit, and says so. */
typedef struct brz_hit {
    float share; /* of the move, 0 to 1 */
    vec3s normal;
} brz_hit;

typedef struct brz_sweep {
    vec3s from, move;
    float radius; /* it stops this far short; a centre that is already inside passes out freely */
} brz_sweep;

/* The sweep is relative to the block `origin`. The centre never passes through a solid cell or
   between two that share an edge. */
bool brz_sweep_voxels(const brz_voxels *voxels, const int origin[3], const brz_sweep *sweep,
                      brz_hit *hit);

/* `inverse` leads into the shape's own axes, where the plane is y = 0 and faces +Y, and the box
   and the sphere are 1 across. */
bool brz_sweep_plane(const brz_pose *inverse, const brz_sweep *sweep, brz_hit *hit);
bool brz_sweep_box(const brz_pose *inverse, const brz_sweep *sweep, brz_hit *hit);
bool brz_sweep_sphere(const brz_pose *inverse, const brz_sweep *sweep, brz_hit *hit);

#endif
