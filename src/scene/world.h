/* The scene's "world" section, and the keys of mesh objects: everything opaque. */
#ifndef BRZ_SCENE_WORLD_H
#define BRZ_SCENE_WORLD_H

#include "geometry/shell.h"
#include "geometry/voxels.h"
#include "image/texture.h"
#include "scene/fields.h"

enum { BRZ_MAX_PALETTE = 16384, BRZ_MAX_COORDINATE = 100000000 };

typedef struct brz_block {
    const char *name;
    float color[3];
    brz_asset texture, top_texture, bottom_texture;
    brz_filter filter;
    bool occludes;
    bool cutout; /* texels with alpha below a half are holes */
    float specular[3], shininess;
    float emission[3];
} brz_block;

typedef struct brz_fill {
    double min[3], max[3]; /* after reading, min ≤ max */
    brz_reference block;
} brz_fill;

typedef struct brz_sky {
    float zenith[3], horizon[3], ground[3];
} brz_sky;

typedef struct brz_distance_fog {
    float color[3], start, end;
    bool color_given;
} brz_distance_fog;

typedef struct brz_world {
    brz_value ambient, daylight;
    bool face_shade;
    bool visible; /* false: it only hides particles and catches light */
    float ambient_occlusion;
    const brz_sky *sky;
    const brz_distance_fog *distance_fog;
    BRZ_ITEMS(brz_block) palette;
    BRZ_ITEMS(brz_fill) fill;
    brz_asset file;
    double file_position[3];

    /* Made by src/load. The shells are relative to the scene's origin; the voxels are not. */
    brz_voxels voxels;
    brz_shell faces, occluders;
} brz_world;

typedef enum brz_normals { BRZ_NORMALS_SMOOTH, BRZ_NORMALS_FLAT } brz_normals;

typedef struct brz_mesh_keys {
    brz_asset mesh, texture;
    brz_filter filter;
    brz_normals normals;
    brz_value color, emission;
    float specular[3], shininess;
    bool specular_given, shininess_given;
    bool cast_shadows;
} brz_mesh_keys;

extern const brz_table brz_world_table, brz_block_table, brz_mesh_table;

#endif
