/* Finds the faces of one chunk of the voxel world. */
#ifndef BRZ_GEOMETRY_CHUNK_FACES_H
#define BRZ_GEOMETRY_CHUNK_FACES_H

#include "geometry/world_faces.h"

/* A rectangle across `axis`, in sixteenths from its chunk's corner; u and v are the two axes that
   follow. It is this small so that a world with too many is found out cheaply. */
typedef struct brz_chunk_face {
    unsigned plane : 10, u : 9, v : 9, axis : 2, up : 1;
    unsigned last_u : 9, last_v : 9; /* its width and height, less 1 */
    unsigned palette_index : 14;
} brz_chunk_face;

typedef BRZ_ARRAY(brz_chunk_face) brz_chunk_faces;

/* Working memory for one thread. Release it with free(). */
typedef struct brz_mesher brz_mesher;

brz_mesher *brz_mesher_create(const brz_voxels *voxels, const brz_cell_kind *kinds);

/* `first` is the chunk's lowest block, counted from the world's. Adds what is drawn to faces[0],
   and the boundary of what casts shadows to faces[1]. */
void brz_find_chunk_faces(brz_mesher *mesher, const int first[3], brz_chunk_faces faces[2]);

#endif
