/* The voxel world's surface, as merged rectangles. */
#ifndef BRZ_GEOMETRY_WORLD_FACES_H
#define BRZ_GEOMETRY_WORLD_FACES_H

#include "geometry/shell.h"
#include "geometry/voxels.h"

/* Those that are drawn and those that cast shadows, together. */
enum { BRZ_MAX_WORLD_FACES = 12000000 };

typedef struct brz_cell_kind {
    bool see_through; /* the faces of other kinds of block show behind it */
    bool occludes;
} brz_cell_kind;

/* `kinds` has one item for each palette entry. `visible` gets what is drawn, and `occluding` the
   boundary of all that casts shadows. Both are placed relative to the block `origin`. */
bool brz_world_faces(const brz_voxels *voxels, const brz_cell_kind *kinds, const int origin[3],
                     brz_shell *visible, brz_shell *occluding, brz_error *error);

#endif
