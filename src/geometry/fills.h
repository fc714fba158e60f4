/* Fills boxes of the voxel world. A short list of them can cut every chunk of the largest world, so
   chunks that are cut alike are filled once and share their blocks. */
#ifndef BRZ_GEOMETRY_FILLS_H
#define BRZ_GEOMETRY_FILLS_H

#include "geometry/voxels.h"

/* From `low` up to but not including `high`, in half blocks. */
typedef struct brz_cell_box {
    int low[3], high[3];
    int cell;
} brz_cell_box;

/* The boxes lie inside the bounds, and later ones overwrite earlier ones. No block may be changed
   after this. */
bool brz_voxels_fill(brz_voxels *voxels, const brz_cell_box *boxes, int count, brz_error *error);

#endif
