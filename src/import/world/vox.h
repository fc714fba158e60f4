/* What a MagicaVoxel file holds, in its own axes: right-handed, with Z up. */
#ifndef BRZ_IMPORT_WORLD_VOX_H
#define BRZ_IMPORT_WORLD_VOX_H

#include "import/world/formats.h"

typedef struct brz_vox_model {
    int size[3];
    int low[3], high[3];        /* the lowest and highest coordinates in use */
    const uint8_t (*voxels)[4]; /* x, y, z, colour */
    int count;
} brz_vox_model;

/* Takes p to the point whose coordinate i is sign[i]·p[axis[i]] + shift[i]. */
typedef struct brz_vox_pose {
    int axis[3], sign[3];
    int64_t shift[3];
} brz_vox_pose;

#define BRZ_VOX_UNMOVED ((brz_vox_pose){{0, 1, 2}, {1, 1, 1}, {0, 0, 0}})

/* A transform, a group or a shape. */
typedef struct brz_vox_node {
    brz_vox_pose pose;
    const uint8_t *children; /* the ids of nodes, or for a shape the number of its model */
    int child_count, layer;
    bool shape, hidden;
} brz_vox_node;

typedef struct brz_vox {
    BRZ_ARRAY(brz_vox_model) models;
    BRZ_ARRAY(brz_vox_node) nodes;
    brz_index node_ids; /* numbers `nodes` */
    brz_index hidden_layers;
    int frames;
} brz_vox;

/* Reads the chunks that follow the file's header. `colors` has 256 items. */
bool brz_vox_read_chunks(const uint8_t *data, size_t size, brz_vox *vox, brz_vox_color *colors,
                         brz_error *error);

static inline int32_t brz_vox_int(const uint8_t *bytes)
{
    return (int32_t)(bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24);
}

#endif
